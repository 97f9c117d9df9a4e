//! Adds what the examples share to the constraints, where the description hints at it.
//!
//! A description often says "given a sorted list", and its constraints never repeat that. The word
//! alone does not tell which list it means, or whether it means the result, but the examples do.

use super::lines::ReadLine;
use super::phrases::{self, Hint, Sentence};
use super::sections::{self, Passage};
use crate::import::constraints::build::BuiltDeclaration;
use crate::import::constraints::fact::{Fact, Place, Property, Quantity, Term};
use crate::import::constraints::grid;
use crate::import::constraints::guess::shared_counts;
use crate::import::constraints::inputs::{Inputs, Kind};
use crate::inputs::{Comparison, Operator};
use crate::text::regex;
use crate::value::plain_text;

/// Maximum number of symbols that a sentence which names none is taken to be about.
const MAX_UNNAMED_SYMBOLS: usize = 4;

/// A sentence of the description, with the facts that it may mean.
pub struct Hinted {
    pub line: ReadLine,
    /// Whether the sentence is unread unless at least one of the facts holds.
    pub is_claim: bool,
}

/// Finds the hints in the description and in the unread lines. Those stay unread, but their inputs
/// become more often legal.
pub fn hinted(
    description: &[Passage],
    unread: &[String],
    shared: &[Fact],
    inputs: &Inputs,
) -> Vec<Hinted> {
    let mut seen = Vec::new();
    let mut all = Vec::new();
    let lines = description.iter().map(|it| &it.written).chain(unread);
    for sentence in lines.flat_map(|line| sections::sentences(line)) {
        for kind in phrases::hints_in(sentence) {
            let (facts, is_claim) = match kind {
                _ if seen.contains(&kind) => continue,
                Sentence::Hints(hint @ (Hint::Edges(_) | Hint::Square)) => {
                    (claimed(hint, inputs), false)
                }
                // These would narrow the inputs too much on the strength of a word in passing.
                Sentence::Hints(Hint::Once(_) | Hint::PowerOfTwo)
                    if !unread.iter().any(|line| line.contains(sentence)) =>
                {
                    continue;
                }
                Sentence::Hints(Hint::Once(comparison)) => {
                    (occurring(comparison, sentence, inputs), false)
                }
                Sentence::Hints(Hint::PowerOfTwo) => (powers_of_two(inputs), false),
                Sentence::Hints(hint @ Hint::EqualLengths) => (
                    [confirmed(hint, shared), claimed(hint, inputs)].concat(),
                    false,
                ),
                Sentence::Hints(hint) => (confirmed(hint, shared), false),
                Sentence::Claims(hint) => (claimed(hint, inputs), true),
                _ => continue,
            };
            seen.push(kind);
            // A claim that fits no list is unread, unless a binary tree already satisfies it.
            let is_about_graph = matches!(kind, Sentence::Claims(Hint::Edges(_)));
            let is_about_tree = inputs.roots().any(|root| inputs.kind(&root) == Kind::Tree);
            if !facts.is_empty() || (is_claim && !(is_about_graph && is_about_tree)) {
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

/// Proposes the hint for every list that it could be about. The examples will rule out most of the
/// wrong ones.
fn claimed(hint: Hint, inputs: &Inputs) -> Vec<Fact> {
    let mut facts = Vec::new();
    for list in inputs.inputs_of_one_test() {
        if !inputs.has_items(&list) {
            continue;
        }
        let has_rows = inputs.has_items(&list.items());
        let has_pairs = inputs.has_edges(&list);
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
            Hint::EqualLengths if inputs.has_length(&list.items()) => {
                facts.push(Fact::Is(list.items(), Property::EquallyLong));
            }
            Hint::Square if inputs.has_length(&list.items()) => {
                facts.push(Fact::Compare(
                    Term::length(&list.items()),
                    Comparison::Equal,
                    Term::length(&list),
                ));
            }
            Hint::Square
            | Hint::Edges(_)
            | Hint::EqualLengths
            | Hint::PowerOfTwo
            | Hint::Once(_) => {}
        }
    }
    facts
}

/// Returns the symbols that occur so often in every example: those that the sentence names, if it
/// names any.
fn occurring(wanted: Comparison, sentence: &str, inputs: &Inputs) -> Vec<Fact> {
    let (mut named, mut others) = (Vec::new(), Vec::new());
    for fact in inputs.roots().flat_map(|root| shared_counts(inputs, &root)) {
        let Fact::Is(place, Property::Holds(symbol, shared, _)) = fact else {
            continue;
        };
        let mut words = regex!(r"\w+").find_iter(sentence);
        let is_named = words.any(|word| word.as_str() == plain_text::word(&symbol));
        if shared == wanted || wanted == Comparison::AtLeast {
            let fact = Fact::Is(place, Property::Holds(symbol, wanted, 1));
            if is_named {
                named.push(fact)
            } else {
                others.push(fact)
            }
        }
    }
    // With every symbol of a long text required, no short one would be generated.
    if named.is_empty() && others.len() <= MAX_UNNAMED_SYMBOLS {
        others
    } else {
        named
    }
}

/// Returns whether a line only counts some symbols, each of which has its fact now.
pub fn is_all_counted(line: &ReadLine) -> bool {
    let symbol = regex!(r#"'[^']'|"[^"]"|\b(\d+|true|false)\b"#);
    let is_count = |fact: &&Fact| matches!(fact, Fact::Is(_, Property::Holds(..)));
    let counts = line.facts.iter().filter(is_count).count();
    counts > 0
        && Sentence::Counts.fits(&line.written)
        && symbol.find_iter(&line.written).count() == counts
}

/// Proposes that each parameter's size is a power of two. The examples will rule out most.
fn powers_of_two(inputs: &Inputs) -> Vec<Fact> {
    let sizes = inputs.roots().map(|root| {
        if inputs.has_length(&root) {
            Quantity::Length(root)
        } else {
            Quantity::Value(root)
        }
    });
    sizes.map(Fact::PowerOfTwo).collect()
}

/// Returns those of the shared facts that a hint is about.
fn confirmed(hint: Hint, shared: &[Fact]) -> Vec<Fact> {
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
    built: &BuiltDeclaration,
    has_unread_lines: bool,
    inputs: &Inputs,
) -> Vec<Fact> {
    let stated: Vec<Quantity> = stated
        .iter()
        .filter(|fact| !matches!(fact, Fact::Named(..) | Fact::DefinesAlias(_)))
        .flat_map(Fact::quantities)
        .collect();
    let mut facts = Vec::new();
    for fact in shared {
        match (fact.quantities().first(), fact) {
            (Some(length @ Quantity::Length(_)), _) if !stated.contains(length) => {
                facts.push(fact.clone())
            }
            (Some(Quantity::Length(rows)), Fact::Is(..) | Fact::Compare(_, _, Term::Of(_)))
                if !rows.is_parameter() && grid::is_rectangular_by_design(rows, inputs) =>
            {
                facts.push(Fact::Is(rows.clone(), Property::EquallyLong));
            }
            (Some(Quantity::Length(_)), Fact::Compare(_, _, length))
                if length.leaves().contains(&&Term::Index) =>
            {
                facts.push(fact.clone())
            }
            (_, Fact::Is(_, Property::Holds(..))) => facts.push(fact.clone()),
            // An unread line is often the one that gives the format of commands.
            (_, Fact::Is(items, Property::Matching(_)))
                if has_unread_lines && !items.is_parameter() =>
            {
                facts.push(fact.clone())
            }
            (Some(Quantity::Value(place)), Fact::Compare(_, Comparison::AtMost, _))
                if built.unbounded.contains(place) =>
            {
                facts.push(fact.clone())
            }
            (Some(Quantity::Value(place)), _)
                if built.unstated.iter().any(|it| overlaps(it, place)) =>
            {
                facts.push(fact.clone());
            }
            _ => {}
        }
    }
    facts
}

/// Returns whether an unstated place lies at or within another, whose fields may stand for its
/// items.
fn overlaps(unstated: &Place, place: &Place) -> bool {
    let is_field_of_it = place
        .parent()
        .is_some_and(|(row, _)| row.items() == *unstated);
    unstated.0.starts_with(&place.0) || is_field_of_it
}
