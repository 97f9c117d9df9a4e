//! Fills what a statement leaves open from what its examples share.

use crate::import::constraints::build::BuiltDeclaration;
use crate::import::constraints::fact::{Fact, Network, Place, Property, Quantity, Term};
use crate::import::constraints::grid;
use crate::import::constraints::guess::shared_facts;
use crate::import::constraints::inputs::Inputs;
use crate::inputs::{Comparison, Operator};

/// Returns the names of the parameters that have a limit which only the examples gave.
pub fn guessed_names(stated: &BuiltDeclaration, facts: &[Fact], inputs: &Inputs) -> Vec<String> {
    // Rows that are pairs in every example are pairs, and cells of one character are characters.
    let has_fixed_width = |place: &Place| {
        let is_short = |width: usize| {
            width == 1 || (inputs.has_items(place) && width <= grid::MAX_STATED_RECORD_WIDTH)
        };
        !place.is_parameter() && inputs.width(place).is_some_and(is_short)
    };
    let is_tree =
        |edges: &Place| facts.contains(&Fact::Is(edges.clone(), Property::Edges(Network::Tree)));
    let is_open = |it: &&Quantity| !matches!(it, Quantity::Length(place) if has_fixed_width(place) || is_tree(place));
    let open = stated.unbounded.iter().filter(is_open).map(Quantity::place);
    let mut roots = Vec::from_iter(open.chain(&stated.unstated).map(Place::root));
    roots.sort();
    roots.dedup();
    roots
        .iter()
        .map(|&root| inputs.parameters[root].name.clone())
        .collect()
}

/// Returns the lists of edges that are one fewer than something, and not yet declared as trees.
/// There are many ways to say "tree" without the word.
pub fn likely_trees(facts: &[Fact], inputs: &Inputs) -> Vec<Place> {
    let mut lists = Vec::new();
    for fact in facts {
        if let Fact::Compare(
            Term::Of(Quantity::Length(edges)),
            Comparison::Equal,
            Term::Operation(_, Operator::Subtract, one),
        ) = fact
            && **one == Term::Number(1)
            && inputs.has_edges(edges)
            && !facts.contains(&Fact::Is(edges.clone(), Property::Edges(Network::Tree)))
        {
            lists.push(edges.clone());
        }
    }
    lists
}

/// Returns the shared facts about the values and the lengths of which nothing was stated. The rows
/// of a grid that are equally long in every example stay so, whatever was stated.
pub fn from_examples(
    stated: &[Fact],
    built: &BuiltDeclaration,
    has_unread: bool,
    inputs: &Inputs,
) -> Vec<Fact> {
    let is_limit = |fact: &&Fact| !matches!(fact, Fact::Named(..) | Fact::DefinesAlias(_));
    let stated = Vec::from_iter(stated.iter().filter(is_limit).flat_map(Fact::quantities));
    let mut facts = Vec::new();
    for fact in shared_facts(inputs) {
        let is_wanted = match (fact.quantities().first(), &fact) {
            (Some(length @ Quantity::Length(_)), _) if !stated.contains(length) => true,
            (Some(Quantity::Length(rows)), Fact::Is(..) | Fact::Compare(_, _, Term::Of(_)))
                if !rows.is_parameter() && grid::is_rectangular_by_design(rows, inputs) =>
            {
                facts.push(Fact::Is(rows.clone(), Property::EquallyLong));
                false
            }
            (Some(Quantity::Length(_)), Fact::Compare(_, _, length)) => {
                length.leaves().contains(&&Term::Index)
            }
            // An unread sentence is often the one that gives a maze its start, or commands a format.
            (_, Fact::Is(_, Property::Holds(..))) => has_unread,
            (_, Fact::Is(items, Property::Matching(_))) if has_unread && !items.is_parameter() => {
                true
            }
            (Some(value), Fact::Compare(_, Comparison::AtMost, _))
                if built.unbounded.contains(value) =>
            {
                true
            }
            (Some(Quantity::Value(place)), _) => {
                built.unstated.iter().any(|it| overlaps(it, place))
            }
            _ => false,
        };
        if is_wanted {
            facts.push(fact);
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
