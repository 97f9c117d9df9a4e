//! Builds a declaration from facts.
//!
//! The integer parameters come first, together with an auxiliary entry for each length that
//! something else refers to. These are the leading quantities. The lists and strings follow.

mod entries;
mod facts;
mod forms;
mod graphs;
mod linear;
mod ranges;

pub use entries::BuiltDeclaration;
pub use linear::Linear;

use super::fact::{Fact, Network, Property};
use super::inputs::Inputs;
use crate::cases::Input;
use crate::inputs::{PathStep, Recipient};
use crate::value::{Signature, Type};

/// Builds a declaration from the `accepted` facts, and from as many of the others as can be
/// declared and leave every case legal. Also returns which of the others those are. Returns `None`
/// if a parameter has no form at all.
pub fn build_with_compatible(
    inputs: &Inputs,
    accepted: &[Fact],
    facts: &[Fact],
) -> Option<(BuiltDeclaration, Vec<bool>)> {
    if let Some(built) = build_if_legal(inputs, &Vec::from_iter(accepted.iter().chain(facts))) {
        return Some((built, vec![true; facts.len()]));
    }
    let mut order: Vec<usize> = (0..facts.len()).collect();
    order.sort_by_cached_key(|&index| complexity(&facts[index]));
    let mut kept = Vec::from_iter(accepted);
    // A case may hold what no form can, such as a null, and then no further fact is kept.
    let mut built = entries::build(inputs, &kept)?;
    let mut is_kept = vec![false; facts.len()];
    for index in order {
        kept.push(&facts[index]);
        match build_if_legal(inputs, &kept) {
            Some(better) => (built, is_kept[index]) = (better, true),
            None => drop(kept.pop()),
        }
    }
    Some((built, is_kept))
}

/// Sort key: the simpler constraint wins a conflict. Earlier fields count for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FactComplexity {
    needs_another_fact: bool,
    claims_property: bool,
    singles_out_part: bool,
    arranges_items: bool,
}

fn complexity(fact: &Fact) -> FactComplexity {
    let quantities = fact.quantities();
    let mut inner_steps = quantities.iter().flat_map(|it| &it.place().0[1..]);
    FactComplexity {
        needs_another_fact: matches!(
            fact,
            Fact::Is(
                _,
                Property::PointsToVertices | Property::Edges(Network::Rooted | Network::Binary)
            )
        ),
        claims_property: matches!(fact, Fact::Is(_, it) if *it != Property::EquallyLong),
        singles_out_part: inner_steps.any(|step| *step != PathStep::EachItem),
        arranges_items: matches!(
            fact,
            Fact::Is(_, Property::Distinct(_) | Property::Sorted(..))
        ),
    }
}

fn build_if_legal(inputs: &Inputs, facts: &[&Fact]) -> Option<BuiltDeclaration> {
    let built = entries::build(inputs, facts)?;
    let signature = Signature::new("", inputs.parameters.clone(), Type::Any);
    for case in &inputs.cases {
        let arguments = inputs
            .roots()
            .zip(case)
            .map(|(root, it)| inputs.as_written(&root, it));
        let input = Input::Arguments(arguments.collect());
        let values = built
            .declaration
            .read_input(&input, Recipient::Function(&signature));
        if !built.declaration.allows(&values.ok()?) {
            return None;
        }
    }
    Some(built)
}
