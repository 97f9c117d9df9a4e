//! Recognises entry points with several functions: a design problem's class, or a round trip.

use crate::cases::{self, Answer, Case, Content, Input, ReadAs};
use crate::function::entry_point::{EntryKind, EntryPoint};
use crate::function::outline::{Function, Outline, Site};
use crate::value::{CallList, Parameter, Signature};
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;

/// Encoder and decoder names. LeetCode decodes on the same object for the first pair, and on a new
/// object for the second.
const ROUND_TRIPS: [(&str, &str, EntryKind); 2] = [
    ("encode", "decode", EntryKind::RoundTrip),
    ("serialize", "deserialize", EntryKind::RoundTripApart),
];

pub struct DesignClass {
    pub entry_point: EntryPoint,
    /// The functions' names as the cases spell them, which may differ from the source.
    pub names: Vec<String>,
}

/// Finds the class that the cases call, if they are lists of calls. Only methods that are called or
/// are in `declared` are included, since a helper may use types that no case can hold.
pub fn design_class(
    outline: &Outline,
    cases: &[Case],
    declared: &[String],
) -> Result<Option<DesignClass>> {
    if outline.site() == Site::Programmers || outline.classes.is_empty() {
        return Ok(None);
    }
    let first_values = cases.first().and_then(Case::values).unwrap_or_default();
    let Some(list) = CallList::of(&first_values) else {
        return Ok(None);
    };
    let class = list.class();
    if !outline.has_class(class) {
        return Ok(None);
    }
    let mut members = Vec::from_iter(&outline.functions);
    members.retain(|function| function.is_in_class(class));
    let (constructors, methods): (Vec<&Function>, _) =
        members.into_iter().partition(|it| it.is_constructor);

    let count = list.calls[0].arguments.len();
    let constructor = best_overload(&constructors, count);
    let mut functions = vec![constructor.unwrap_or_else(|| implicit_constructor(class, count))];
    let mut names = vec![class.to_owned()];
    let mut seen_calls = HashSet::new();
    for values in cases.iter().filter_map(Case::values) {
        for call in CallList::of(&values).map_or(Vec::new(), |list| list.calls) {
            if !seen_calls.insert((call.name.to_owned(), call.arguments.len())) {
                continue;
            }
            let method = best_overload(&named(call.name, &methods), call.arguments.len());
            if let Some(known) = names.iter().position(|name| name == call.name) {
                let count = functions[known].signature.parameters.len();
                ensure!(
                    method.is_none_or(|it| it.signature.parameters.len() == count),
                    "the cases call two overloads of `{}`, which cannot be told apart; \
                     give them different names, there and in {class}",
                    call.name
                );
            } else {
                let missing = || {
                    format!(
                        "the cases call `{}`, and {class} has no such method",
                        call.name
                    )
                };
                functions.push(method.with_context(missing)?);
                names.push(call.name.to_owned());
            }
        }
    }
    for name in declared {
        if let Some(&method) = named(name, &methods).first()
            && !functions.iter().any(|known| known.name() == method.name())
        {
            functions.push(method.clone());
            names.push(name.clone());
        }
    }
    let entry_point = EntryPoint {
        kind: EntryKind::Class,
        site: Site::LeetCode,
        functions,
    };
    Ok(Some(DesignClass { entry_point, names }))
}

/// Returns the overloads of `name`. Rust spells it in snake case, and C# and Go capitalise it.
fn named<'a>(name: &str, functions: &[&'a Function]) -> Vec<&'a Function> {
    let names: Vec<&str> = functions.iter().map(|it| it.name()).collect();
    let found = cases::position_by_name(name, &names).map(|index| names[index]);
    let overloads = functions.iter().filter(|it| Some(it.name()) == found);
    overloads.copied().collect()
}

fn best_overload(overloads: &[&Function], argument_count: usize) -> Option<Function> {
    let distance = |it: &&&Function| it.signature.parameters.len().abs_diff(argument_count);
    overloads.iter().min_by_key(distance).copied().cloned()
}

/// Returns a placeholder for a default or inherited constructor.
fn implicit_constructor(class: &str, argument_count: usize) -> Function {
    let names: Vec<String> = (0..argument_count).map(Parameter::default_name).collect();
    let mut constructor = Function::new(Signature::untyped(class, &names), Some(class));
    constructor.is_constructor = true;
    constructor
}

/// Finds an encoder and its decoder, unless they are just helpers of another function.
pub fn encoder_and_decoder(outline: &Outline, cases: &[Case]) -> Option<EntryPoint> {
    let all = Vec::from_iter(&outline.functions);
    for (encode, decode, kind) in ROUND_TRIPS {
        let (Some(&encoder), Some(&decoder)) =
            (named(encode, &all).first(), named(decode, &all).first())
        else {
            continue;
        };
        let is_other_entry_point = |function: &&Function| {
            let is_in_pair = [encoder.name(), decoder.name()].contains(&function.name());
            !is_in_pair && !all.iter().any(|other| other.calls(function))
        };
        if encoder.class == decoder.class
            && !outline.candidates().iter().any(is_other_entry_point)
            && cases.first().is_none_or(may_expect_its_input)
        {
            return Some(EntryPoint {
                kind,
                site: Site::LeetCode,
                functions: vec![encoder.clone(), decoder.clone()],
            });
        }
    }
    None
}

fn may_expect_its_input(case: &Case) -> bool {
    let anything = Signature::variadic_any(Signature::SOLUTION_NAME);
    match case.read(ReadAs::Values(&anything)) {
        Ok(Content {
            input: Input::Arguments(values),
            expected: Some(Answer::Value(expected)),
        }) => values == [expected],
        _ => true,
    }
}
