//! Adds what the examples share to what the constraints say, where there is a reason to believe it.
//!
//! A description often says "given a sorted list", and its constraints never repeat that. The word
//! alone does not tell which list it means, or whether it means the result, but the examples do.

use super::lines::ReadLine;
use super::phrases::{self, Hint};
use super::sections::{self, Passage};
use crate::constraints::fact::{Fact, Place, Property, Quantity, Term};
use crate::constraints::inputs::Inputs;
use crate::declaration::Comparison;
use std::collections::BTreeSet;

/// Strings are the rows of a map if the examples have this many, with no more symbols than this.
const FEWEST_ROWS_OF_MAP: usize = 4;
const MOST_SYMBOLS_OF_MAP: usize = 6;

/// Returns the sentences of the description that bear out some of the shared facts, each with those.
pub fn hinted(description: &[Passage], shared: &[Fact], inputs: &Inputs) -> Vec<ReadLine> {
    let mut seen = Vec::new();
    let mut lines = Vec::new();
    for sentence in description
        .iter()
        .flat_map(|it| sections::sentences(&it.written))
    {
        let mut facts = Vec::new();
        for hint in phrases::hints_in(sentence) {
            if !seen.contains(&hint) {
                seen.push(hint);
                facts.extend(facts_for(hint, shared, inputs));
            }
        }
        if !facts.is_empty() {
            lines.push(ReadLine {
                written: sentence.to_owned(),
                facts,
                is_understood: true,
            });
        }
    }
    lines
}

fn facts_for(hint: Hint, shared: &[Fact], inputs: &Inputs) -> Vec<Fact> {
    if let Hint::Edges(network) = hint {
        let lists = inputs
            .roots()
            .filter(|it| matches!(inputs.width(&it.items()), Some(2 | 3)));
        return lists
            .map(|list| Fact::Is(list, Property::Edges(network)))
            .collect();
    }
    let is_hinted = |fact: &&Fact| match fact {
        Fact::Is(_, Property::Sorted(..)) => hint == Hint::Sorted,
        Fact::Is(_, Property::Distinct(_)) => hint == Hint::Distinct,
        Fact::Compare(Term::Of(Quantity::Length(_)), Comparison::Equal, Term::Of(_)) => {
            hint == Hint::EqualLengths
        }
        _ => false,
    };
    shared.iter().filter(is_hinted).cloned().collect()
}

/// Returns the shared facts about the places and the lengths of which nothing was stated. Rows that
/// are equally long in every example stay so, whatever was stated.
pub fn for_gaps(
    shared: &[Fact],
    stated: &[Fact],
    unstated: &[Place],
    inputs: &Inputs,
) -> Vec<Fact> {
    let stated: Vec<Quantity> = stated
        .iter()
        .filter(|fact| !matches!(fact, Fact::Named(..)))
        .flat_map(Fact::quantities)
        .collect();
    let mut facts = Vec::new();
    for fact in shared {
        match (fact.quantities().first(), fact) {
            (Some(length @ Quantity::Length(_)), _) if !stated.contains(length) => {
                facts.push(fact.clone())
            }
            (Some(Quantity::Length(rows)), Fact::Is(..) | Fact::Compare(_, _, Term::Of(_)))
                if !rows.is_parameter() && is_grid(rows, inputs) =>
            {
                facts.push(Fact::Is(rows.clone(), Property::EquallyLong));
            }
            (Some(Quantity::Length(_)), Fact::Compare(_, _, Term::Operation(..))) => {
                facts.push(fact.clone())
            }
            (Some(Quantity::Value(place)), _) if unstated.iter().any(|it| overlaps(it, place)) => {
                facts.push(fact.clone());
            }
            _ => {}
        }
    }
    facts
}

/// Tells the rows of a grid from words that are equally long by chance.
fn is_grid(rows: &Place, inputs: &Inputs) -> bool {
    let texts = inputs.texts(rows);
    let symbols = BTreeSet::from_iter(texts.iter().flat_map(|text| text.chars()));
    inputs.has_items(rows)
        || (texts.len() >= FEWEST_ROWS_OF_MAP && symbols.len() <= MOST_SYMBOLS_OF_MAP)
}

/// Says whether an unstated place lies at or within another, whose fields may stand for its items.
fn overlaps(unstated: &Place, place: &Place) -> bool {
    let is_field_of_it = place
        .parent()
        .is_some_and(|(row, _)| row.items() == *unstated);
    unstated.0.starts_with(&place.0) || is_field_of_it
}
