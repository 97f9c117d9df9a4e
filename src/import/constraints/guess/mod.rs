//! Guesses facts from what all the cases share.
//!
//! The heuristics find widths, order, distinctness, an index within a length, and a string's
//! pattern. A guess that is too narrow only misses some failures, while one that is too wide raises
//! false alarms. So whatever is shared is kept, as soon as there is a little evidence for it.

mod counts;
mod text;

use super::build::build_with_compatible;
use super::fact::{Fact, Network, Place, Property, Quantity, Term};
use super::inputs::{Inputs, Kind, common};
use super::{Draft, calls, grid};
use crate::inputs::forms::{Direction, values_in_order};
use crate::inputs::{Comparison, order};
use crate::value::{Signature, Value};
use anyhow::{Context, Result, bail};
use std::collections::HashSet;

/// Minimum length of a list that counts as evidence of order or distinctness.
const MIN_EVIDENCE_ITEMS: usize = 3;

/// Guesses a declaration for a function or a class. `cases` holds the arguments of each case.
pub fn guess(signature: &Signature, cases: &[Vec<Value>]) -> Result<Draft> {
    if signature.is_class() {
        return guess_calls(signature, cases);
    }
    let mut parameters = signature.parameters.clone();
    parameters.retain(|parameter| !parameter.optional);
    let inputs = Inputs::new(parameters, cases.to_vec());
    guess_from(&inputs, &shared_facts(&inputs))
}

fn guess_calls(class: &Signature, cases: &[Vec<Value>]) -> Result<Draft> {
    let inputs = calls::pooled_inputs(class, cases);
    let mut facts = Vec::from_iter(shared_facts(&inputs).into_iter().map(limiting_the_later));
    let pooled = guess_from(&inputs, &facts)?;
    if let Some(draft) = calls::split_by_method(pooled, class, calls::DEFAULT_MAX_CALLS) {
        return Ok(draft);
    }
    // Some fact must relate the parameters of different methods, which no call has together.
    facts.retain(|fact| fact.quantities().len() <= 1);
    calls::split_by_method(
        guess_from(&inputs, &facts)?,
        class,
        calls::DEFAULT_MAX_CALLS,
    )
    .context("cannot guess the calls; declare them under [input] in problem.toml")
}

/// Turns `start < end` into `end > start`, since a call's argument sees only those before it.
fn limiting_the_later(fact: Fact) -> Fact {
    match fact {
        Fact::Compare(Term::Of(first), comparison, Term::Of(second))
            if first.place().root() < second.place().root() =>
        {
            Fact::Compare(Term::Of(second), comparison.mirrored(), Term::Of(first))
        }
        other => other,
    }
}

fn guess_from(inputs: &Inputs, facts: &[Fact]) -> Result<Draft> {
    match build_with_compatible(inputs, &[], facts) {
        Some((built, _)) => Ok(Draft::new(built.declaration)),
        None => {
            let mut places = inputs.roots();
            let unknown = places.find(|root| inputs.kind(&inputs.leaf(root)) == Kind::Unknown);
            bail!(
                "cannot guess the values of `{}`; declare them under [input] in problem.toml",
                inputs.parameters[unknown.map_or(0, |place| place.root())].name
            )
        }
    }
}

/// Returns the facts that all the cases share. The first quantity of each is the one that it
/// limits.
pub fn shared_facts(inputs: &Inputs) -> Vec<Fact> {
    let mut guesser = Guesser {
        inputs,
        sizes: Vec::new(),
        facts: Vec::new(),
    };
    for root in inputs.roots() {
        if inputs.kind(&root) == Kind::Integer {
            guesser.add_size(Quantity::Value(root));
        }
    }
    for root in inputs.roots() {
        guesser.guess_lengths(&root);
    }
    for root in inputs.roots() {
        guesser.guess_values(&root);
        guesser.facts.extend(counts::markers(inputs, &root));
    }
    guesser.facts
}

/// A number that an input has one of, with its value in each case.
struct CaseSize {
    quantity: Quantity,
    by_case: Vec<i128>,
}

struct Guesser<'a> {
    inputs: &'a Inputs,
    sizes: Vec<CaseSize>,
    facts: Vec<Fact>,
}

impl Guesser<'_> {
    fn one_per_case(&self, quantity: &Quantity) -> Option<Vec<i128>> {
        let by_case = self.inputs.numbers(quantity);
        by_case.iter().map(|numbers| common(numbers)).collect()
    }

    fn add_size(&mut self, quantity: Quantity) {
        if let Some(by_case) = self.one_per_case(&quantity)
            && !by_case.is_empty()
        {
            self.sizes.push(CaseSize { quantity, by_case });
        }
    }

    fn compare(&mut self, quantity: &Quantity, comparison: Comparison, other: Term) {
        let subject = Term::Of(quantity.clone());
        self.facts.push(Fact::Compare(subject, comparison, other));
    }

    fn guess_lengths(&mut self, place: &Place) {
        if !self.inputs.has_length(place) {
            return;
        }
        if self.inputs.kind(place) != Kind::Tuple {
            self.guess_length(place);
        }
        if self.inputs.kind(place) == Kind::List {
            self.guess_lengths(&place.items());
        }
    }

    fn guess_length(&mut self, place: &Place) {
        let length = Quantity::Length(place.clone());
        let seen = self.inputs.numbers(&length);
        let width = self.inputs.width(place).filter(|_| seen.concat().len() > 1);
        let by_case = self.one_per_case(&length);
        let is_triangle = seen.iter().any(|rows| rows.len() >= MIN_EVIDENCE_ITEMS)
            && seen
                .iter()
                .all(|rows| (1..).zip(rows).all(|(row, &items)| row == items));

        // Pairs stay pairs, though some case may happen to have two of them.
        let is_pair = !place.is_parameter() && width.is_some_and(|it| it <= 2) && seen.len() > 1;
        if let Some(by_case) = &by_case
            && !is_pair
            && let Some(size) = self.size_equal_to(by_case)
        {
            self.compare(&length, Comparison::Equal, size);
        } else if let Some(width) = width {
            self.compare(&length, Comparison::Equal, Term::Number(width as i128));
        } else if is_triangle {
            self.compare(&length, Comparison::Equal, Term::Index.plus(1));
        } else if place.is_parameter() {
            self.add_size(length);
        } else if seen.iter().any(|rows| rows.len() > 1)
            && seen
                .iter()
                .all(|rows| rows.is_empty() || common(rows).is_some())
        {
            self.facts
                .push(Fact::Is(place.clone(), Property::EquallyLong));
            self.add_size(length);
        }
    }

    /// Finds a size that these lengths equal, or are always one less than.
    fn size_equal_to(&self, lengths: &[i128]) -> Option<Term> {
        let offsets: &[i128] = if lengths.len() > 1 { &[0, -1] } else { &[0] };
        for &offset in offsets {
            for size in &self.sizes {
                let mut pairs = size.by_case.iter().zip(lengths);
                if pairs.all(|(size, length)| size.checked_add(offset) == Some(*length)) {
                    return Some(Term::Of(size.quantity.clone()).plus(offset));
                }
            }
        }
        None
    }

    fn guess_values(&mut self, place: &Place) {
        match self.inputs.kind(place) {
            Kind::Integer => self.guess_integer(place),
            Kind::Text => self.facts.extend(text::shared_fact(self.inputs, place)),
            Kind::List | Kind::Tuple | Kind::Tree => match self.record_width(place) {
                Some(width) => self.guess_fields(place, width),
                None => {
                    self.guess_values(&place.items());
                    self.guess_arrangement(place);
                }
            },
            Kind::Float | Kind::Bool | Kind::Unknown => {}
        }
    }

    fn record_width(&self, row: &Place) -> Option<usize> {
        grid::guessed_record_width(row, &self.facts, self.inputs)
    }

    fn guess_fields(&mut self, row: &Place, width: usize) {
        let columns: Vec<Quantity> = (0..width)
            .map(|it| Quantity::Value(row.field(it)))
            .collect();
        for column in &columns {
            self.guess_values(column.place());
        }
        if width < 2
            || columns
                .iter()
                .any(|it| self.inputs.kind(it.place()) != Kind::Integer)
        {
            return;
        }
        // A row of four is two corners, and any other starts with a span or an edge.
        let pairs: &[(usize, usize)] = if width == 4 {
            &[(0, 2), (1, 3)]
        } else {
            &[(0, 1)]
        };
        for &(first, second) in pairs {
            let firsts = self.inputs.numbers(&columns[first]).concat();
            let seconds = self.inputs.numbers(&columns[second]).concat();
            let shared = [
                Comparison::Greater,
                Comparison::AtLeast,
                Comparison::Unequal,
            ]
            .into_iter()
            .find(|it| seconds.iter().zip(&firsts).all(|(b, a)| it.holds(*b, *a)));
            if let Some(comparison) = shared {
                self.compare(
                    &columns[second],
                    comparison,
                    Term::Of(columns[first].clone()),
                );
            }
        }
    }

    /// Keeps an integer within a size that it never exceeds, as an index or a count does not.
    fn guess_integer(&mut self, place: &Place) {
        let value = Quantity::Value(place.clone());
        let seen = self.inputs.numbers(&value);
        if seen.concat().is_empty() || seen.concat().iter().any(|&number| number < 0) {
            return;
        }
        let mut limits = Vec::new();
        for size in &self.sizes {
            let is_plain_pair = place.is_parameter() && matches!(size.quantity, Quantity::Value(_));
            if size.quantity == value || (is_plain_pair && seen.len() < 2) {
                continue;
            }
            let cases = seen.iter().zip(&size.by_case);
            let gaps =
                cases.flat_map(|(numbers, size)| numbers.iter().map(|it| size.saturating_sub(*it)));
            if let Some(gap @ 0..) = gaps.min() {
                limits.push((gap, size.quantity.clone()));
            }
        }
        // Flags and the cells of a grid are below a size only by chance.
        let are_flags = !place.is_parameter() && seen.concat().iter().all(|&it| it <= 1);
        let is_cell = are_flags || grid::is_cell(place);
        if let Some((gap, size)) = limits.into_iter().min()
            && !is_cell
        {
            let starts_at_one = seen.concat().iter().all(|&number| number > 0);
            let is_below = gap > 0 && !starts_at_one;
            let limit = Term::Of(size).plus(-i128::from(is_below));
            self.compare(&value, Comparison::AtMost, limit);
            if let Some(&max) = seen.concat().iter().max()
                && !place.is_parameter()
                && gap > 1
            {
                self.compare(&value, Comparison::AtMost, Term::Number(max.max(1)));
            }
        }
    }

    fn guess_arrangement(&mut self, place: &Place) {
        let mut lists: Vec<Vec<Value>> = Vec::new();
        for value in self.inputs.values(place) {
            lists.extend(match self.inputs.kind(place) {
                Kind::Tree => values_in_order(value),
                _ => value.as_list().map(<[Value]>::to_vec),
            });
        }
        let has_records = self.record_width(&place.items()).is_some();
        let is_grid = self.inputs.has_items(&place.items()) && !has_records;
        if is_grid || !lists.iter().any(|list| list.len() >= MIN_EVIDENCE_ITEMS) {
            return;
        }
        let is_distinct = lists.iter().all(|list| {
            list.iter()
                .map(order::fingerprint)
                .collect::<HashSet<u128>>()
                .len()
                == list.len()
        });
        let is_sorted = lists
            .iter()
            .all(|list| list.is_sorted_by(|a, b| order::compare(a, b).is_le()));
        let is_edge_count = |fact: &Fact| match fact {
            Fact::Compare(length, Comparison::Equal, Term::Operation(..)) => {
                *length == Term::length(place)
            }
            _ => false,
        };
        let mut shared = Vec::new();
        if is_distinct {
            shared.push(Property::Distinct(Vec::new()));
        }
        if is_sorted {
            shared.push(Property::Sorted(None, Direction::Ascending));
        }
        if has_records && self.facts.iter().any(is_edge_count) {
            self.guess_tree(place);
        }
        self.facts
            .extend(shared.into_iter().map(|it| Fact::Is(place.clone(), it)));
    }

    /// Guesses that a list with one row fewer than some size is a tree's edges, in place of what
    /// was guessed of their ends. The builder drops that if a case is not a tree.
    fn guess_tree(&mut self, place: &Place) {
        let ends = [0, 1].map(|index| Quantity::Value(place.items().field(index)));
        let labels = ends
            .iter()
            .flat_map(|end| self.inputs.numbers(end).concat());
        let Some(first @ 0..=1) = labels.min() else {
            return;
        };
        self.facts
            .retain(|fact| !ends.iter().any(|end| fact.quantities().contains(end)));
        for end in &ends {
            self.compare(end, Comparison::AtLeast, Term::Number(first));
            self.compare(end, Comparison::AtMost, Term::length(place).plus(first));
        }
        self.facts
            .push(Fact::Is(place.clone(), Property::Edges(Network::Tree)));
    }
}

#[cfg(test)]
mod tests;
