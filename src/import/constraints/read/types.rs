//! Corrects the types that the examples suggest, by what the statement says.

use crate::import::document::{Document, Section};
use crate::inputs::forms::FormMeasure;
use crate::inputs::{Declaration, Form};
use crate::text::regex;
use crate::value::{NodeKind, Signature, Type};

/// Makes trees of the lists of numbers, where the constraints count the nodes of trees. An example
/// shows a tree only if it happens to have a null.
pub fn find_trees(signature: &mut Signature, document: &Document) {
    let counts_nodes = regex!(r"(?i)nodes in (both|each|the two|the given) (binary )?trees?");
    let has_trees = document
        .lines_in(Section::Constraints)
        .any(|line| counts_nodes.is_match(&line.plain()));
    for parameter in &mut signature.parameters {
        if has_trees || parameter.name.ends_with("Root") {
            parameter.kind = parameter
                .kind
                .clone()
                .or_node(Some(Type::Node(NodeKind::Tree)));
        }
    }
}

/// Widens the integers that the constraints let go beyond 32 bits. Nothing bounds the result, so it
/// is widened where it is a sum, a product or a count that the two largest numbers could overflow.
pub fn widen(signature: &mut Signature, declaration: &Declaration, document: &Document) {
    let mut numbers = Vec::new();
    for parameter in &mut signature.parameters {
        let mut entries = declaration.entries().iter();
        if let Some(entry) = entries.find(|entry| entry.name == parameter.name) {
            let magnitude = magnitude_of(&entry.form);
            widen_to(&mut parameter.kind, magnitude);
            numbers.push(magnitude);
            numbers.extend(entry.form.survey().lengths.iter().map(|it| it.max_length()));
        }
    }
    numbers.sort();
    let is_reduced =
        regex!(r"(?i)modulo|\bmod\b|나눈 나머지|32-bit").is_match(&document.plain_text());
    let adds_up =
        regex!(r"(?i)return.*\b(sum|product|total)\b|(합|곱|개수|금액|시간|최솟?값).*return");
    let factors = if document
        .lines_in(Section::Description)
        .any(|line| adds_up.is_match(&line.plain()))
    {
        2
    } else {
        1
    };
    if !is_reduced && !signature.result.is_written_as_list() {
        let largest = numbers.into_iter().rev().take(factors);
        widen_to(&mut signature.result, largest.fold(1, i128::saturating_mul));
    }
}

/// Returns the largest integer in a form. The minimum of a signed type counts as its maximum.
fn magnitude_of(form: &Form) -> i128 {
    match (form, form.rules().measure(), form.rules().item_form()) {
        (_, Some(FormMeasure::Integer(extent)), _) => extent.max.max(-(extent.min + 1)),
        (Form::Record(record), ..) => record
            .fields
            .iter()
            .map(|it| magnitude_of(&it.form))
            .max()
            .unwrap_or(0),
        (_, _, Some(item)) => magnitude_of(&item),
        _ => 0,
    }
}

fn widen_to(kind: &mut Type, magnitude: i128) {
    match kind {
        Type::Int { bits, .. } if *bits < 64 && magnitude > i32::MAX.into() => {
            *kind = Type::integer(64)
        }
        Type::List(item) => widen_to(item, magnitude),
        _ => {}
    }
}
