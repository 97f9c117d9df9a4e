//! Infers the entries of the `[input]` table that an input leaves out.
//!
//! With `nums = "[1..=9; n]"`, a function that takes only `nums` is never given `n`. To go from its
//! arguments back to all the entries, `n` is found from the length of `nums`.

use super::forms::{Field, FormMeasure, SeenLength};
use super::{Expression, Scope};
use crate::value::Value;

/// How far above a length the search for `n` starts. For lengths such as `n`, `n - 1`, `2 * n` and
/// `n * n`, `n` is below the length or a little above it.
const SEARCH_MARGIN: i128 = 100;

/// Completes the `given` values. Returns `None` if their lengths disagree.
pub fn fill_in(entries: &[Field], given: Vec<Option<Value>>) -> Option<Vec<Value>> {
    let mut measures = Vec::new();
    for (entry, value) in entries.iter().zip(&given) {
        let value = value.as_ref();
        measures.push(value.and_then(|value| entry.form.rules().measure_of(value)));
    }
    let (mut exact, mut lower_bounds) = (Vec::new(), Vec::new());
    for (slot, value) in given.iter().enumerate() {
        let mut lengths = Vec::new();
        if let Some(value) = value {
            entries[slot].form.rules().note_lengths(value, &mut lengths);
        }
        for SeenLength {
            declared,
            count,
            is_lower_bound,
        } in lengths
        {
            // A length that a record's own field determines says nothing about the entries.
            let Some(declared) = declared.exact().filter(|it| it.is_determined_by(slot)) else {
                continue;
            };
            if is_lower_bound {
                lower_bounds.push((declared, count));
            } else {
                exact.push((declared, count));
            }
        }
    }
    // A length such as `n + m` can be solved only once another has given `n`.
    exact.sort_by_cached_key(|(declared, _)| unknown_slots(declared, &measures).len());
    for (declared, count) in exact {
        if !solve(declared, count as i128, &mut measures) {
            return None;
        }
    }
    for (declared, count) in lower_bounds {
        let min = declared.extent()?.min;
        solve(declared, min.max(count as i128), &mut measures);
    }

    let mut scope = Scope::default();
    for ((entry, value), measure) in entries.iter().zip(given).zip(measures) {
        let value = match (value, measure, entry.form.rules().measure()) {
            (Some(value), _, _) => value,
            (None, Some(size), Some(FormMeasure::Integer(_))) => Value::Int(size),
            // An entry that only bounds others is safest at its maximum.
            (None, _, Some(FormMeasure::Integer(extent))) => {
                let allowed = entry.integer_bounds().and_then(|it| it.evaluate(&scope));
                Value::Int(allowed.unwrap_or(extent).max)
            }
            (None, _, _) => return None,
        };
        entry.form.push_value(value, &mut scope);
    }
    Some(scope.take_from(0))
}

/// Makes `declared` equal `count` by choosing its unknown entry, if it has just one. Returns
/// whether the two are then equal.
fn solve(declared: &Expression, count: i128, measures: &mut [Option<i128>]) -> bool {
    let unknown = match unknown_slots(declared, measures)[..] {
        [] => return declared.evaluate(&Scope::of_measures(measures)) == Some(count),
        [only] => only,
        _ => return false,
    };
    for guess in (0..=count + SEARCH_MARGIN).rev() {
        measures[unknown] = Some(guess);
        if declared.evaluate(&Scope::of_measures(measures)) == Some(count) {
            return true;
        }
    }
    measures[unknown] = None;
    false
}

fn unknown_slots(declared: &Expression, measures: &[Option<i128>]) -> Vec<usize> {
    let variables = declared.variables().into_iter();
    let mut slots = Vec::from_iter(variables.filter_map(Expression::slot));
    slots.retain(|&slot| measures[slot].is_none());
    slots.sort_unstable();
    slots.dedup();
    slots
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{declaration, value};
    use pretty_assertions::assert_eq;

    #[test]
    fn a_length_with_two_unknowns_is_never_guessed() {
        let declared = declaration("n = 1..=5\nm = 1..=5\na = [1; n + m]\nb = [1; n]");
        let entries = declared.entries();
        let [a, b] = ["[1,1,1]", "[1]"].map(|text| Some(value(text)));
        let filled = fill_in(entries, vec![None, None, a.clone(), b]).unwrap();
        assert_eq!(filled[..2], [Value::Int(1), Value::Int(2)]);
        assert_eq!(fill_in(&entries[..3], vec![None, None, a]), None);
    }
}
