//! Works out the entries of the `[input]` table that an input does not hold.
//!
//! With `nums = "[1..=9; n]"`, a function that takes only `nums` is never given `n`. To go from its
//! arguments back to all the entries, `n` is found from the length of `nums`.

use super::{Entry, Expression, Form};
use crate::value::Value;

/// Lengths such as `n`, `n - 1`, `2 * n` and `n * n` all have their `n` below the length or a
/// little above it. The search for `n` starts this far above.
const SEARCH_MARGIN: i128 = 100;

/// Completes the `given` values. Returns `None` if they do not have the declared shape, or if their
/// lengths disagree.
pub fn fill_in(entries: &[Entry], given: Vec<Option<Value>>) -> Option<Vec<Value>> {
    let mut integers: Vec<Option<i128>> = given
        .iter()
        .map(|value| value.as_ref().and_then(Value::as_int))
        .collect();
    for (entry, value) in entries.iter().zip(&given) {
        if let Some(value) = value
            && !learn_sizes(&entry.form, value, &mut integers)
        {
            return None;
        }
    }
    let mut values = Vec::new();
    for (index, value) in given.into_iter().enumerate() {
        values.push(match (value, integers[index]) {
            (Some(value), _) => value,
            (None, Some(size)) => Value::Int(size),
            // An entry that only bounds others is safest at its greatest.
            (None, None) => Value::Int(entries[index].extent?.most),
        });
    }
    Some(values)
}

/// Sets the unknown `integers` that the lengths in `value` reveal. Says whether the value fits.
fn learn_sizes(form: &Form, value: &Value, integers: &mut [Option<i128>]) -> bool {
    let count = match value {
        Value::List(items) => items.len(),
        Value::Str(text) => text.chars().count(),
        _ => return matches!(form, Form::Scalar(..)),
    };
    if let Some(declared) = form.item_count()
        && !solve(&declared, count as i128, integers)
    {
        return false;
    }
    let items = value.as_list().unwrap_or_default();
    match form {
        Form::List(list) => items
            .iter()
            .all(|item| learn_sizes(&list.item, item, integers)),
        Form::Tuple(fields) => {
            fields.len() == count
                && fields
                    .iter()
                    .zip(items)
                    .all(|(field, item)| learn_sizes(field, item, integers))
        }
        Form::Scalar(..) | Form::Permutation(_) | Form::Tree(_) => true,
    }
}

/// Makes `declared` equal `count` by choosing its unknown entry, if it has one. Says whether the
/// two are then equal.
fn solve(declared: &Expression, count: i128, integers: &mut [Option<i128>]) -> bool {
    let mut trial: Vec<i128> = integers
        .iter()
        .map(|integer| integer.unwrap_or(0))
        .collect();
    let mut used = declared.entries_used().into_iter();
    let Some(unknown) = used.find(|&index| integers[index].is_none()) else {
        return declared.evaluate(&trial) == Some(count);
    };
    for guess in (0..=count + SEARCH_MARGIN).rev() {
        trial[unknown] = guess;
        if declared.evaluate(&trial) == Some(count) {
            integers[unknown] = Some(guess);
            return true;
        }
    }
    false
}
