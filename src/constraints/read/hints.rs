//! Adds what the examples share to what the constraints say, where there is a reason to believe it.
//!
//! A description often says "given a sorted list", and its constraints never repeat that. The word
//! alone does not tell which list it means, or whether it means the result, but the examples do.

use super::lines::ReadLine;
use super::phrases::{self, Hint, Sentence};
use super::sections::{self, Passage};
use crate::constraints::fact::{Fact, Place, Property, Quantity, Term};
use crate::constraints::inputs::Inputs;
use crate::declaration::{Comparison, Operator};
use crate::text::regex;
use std::collections::BTreeSet;

/// Strings are the rows of a map if the examples have this many, with no more symbols than this.
const FEWEST_ROWS_OF_MAP: usize = 4;
const MOST_SYMBOLS_OF_MAP: usize = 6;

/// A sentence of the description, with the facts that it may mean.
pub struct Hinted {
    pub line: ReadLine,
    /// At least one of the facts must hold, or else the sentence is unread.
    pub is_claim: bool,
}

pub fn hinted(description: &[Passage], shared: &[Fact], inputs: &Inputs) -> Vec<Hinted> {
    let mut seen = Vec::new();
    let mut all = Vec::new();
    for sentence in description
        .iter()
        .flat_map(|it| sections::sentences(&it.written))
    {
        // What follows such a word is about the result.
        let about_input = regex!(r"(?i)\b(return|find|determine|convert|make|check)\b")
            .split(sentence)
            .next();
        for kind in phrases::hints_in(about_input.unwrap_or(sentence)) {
            let (facts, is_claim) = match kind {
                _ if seen.contains(&kind) => continue,
                Sentence::Hints(hint @ Hint::Edges(_)) => (claimed(hint, inputs), false),
                Sentence::Hints(hint) => (borne_out(hint, shared), false),
                Sentence::Claims(hint) => (claimed(hint, inputs), true),
                _ => continue,
            };
            seen.push(kind);
            if !facts.is_empty() {
                let line = ReadLine {
                    written: sentence.to_owned(),
                    facts,
                    is_understood: true,
                };
                all.push(Hinted { line, is_claim });
            }
        }
    }
    all
}

/// Says it of every list that it could be about. The examples will rule out most of the wrong ones.
fn claimed(hint: Hint, inputs: &Inputs) -> Vec<Fact> {
    let mut facts = Vec::new();
    for list in inputs.roots().filter(|root| inputs.has_items(root)) {
        let has_rows = inputs.has_items(&list.items());
        let has_pairs = has_rows && matches!(inputs.width(&list.items()), Some(2 | 3));
        // In a grid, or a list of lists, it is the rows that are sorted.
        let sequence = if has_rows && !has_pairs {
            list.items()
        } else {
            list.clone()
        };
        match hint {
            Hint::Sorted(direction) => {
                facts.push(Fact::Is(sequence, Property::Sorted(None, direction)))
            }
            Hint::Distinct => facts.push(Fact::Is(sequence, Property::Distinct(None))),
            Hint::Edges(network) if has_pairs => {
                facts.push(Fact::Is(list, Property::Edges(network)))
            }
            Hint::EvenLength => {
                let rest = Term::length(&list).combine(Operator::Remainder, Term::Number(2));
                facts.push(Fact::Compare(rest, Comparison::Equal, Term::Number(0)));
            }
            Hint::Edges(_) | Hint::EqualLengths => {}
        }
    }
    facts
}

/// Returns those of the shared facts that a hint is about.
fn borne_out(hint: Hint, shared: &[Fact]) -> Vec<Fact> {
    let is_hinted = |fact: &&Fact| match fact {
        Fact::Is(_, Property::Sorted(_, direction)) => hint == Hint::Sorted(*direction),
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
            (Some(Quantity::Length(_)), Fact::Compare(_, _, length))
                if length.leaves().contains(&&Term::Index) =>
            {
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
