//! Infers the class of a design problem from a statement.
//!
//! The types come from its examples, and the names of the parameters from the lines that describe
//! each method.

use super::Example;
use super::signature::parameter_name;
use crate::cases::{Answer, Input};
use crate::text::regex;
use crate::value::{CallList, Parameter, Signature, Type, Value};

/// What the examples show of one constructor or method.
struct Seen<'a> {
    name: &'a str,
    columns: Vec<Vec<&'a Value>>,
    results: Vec<&'a Value>,
}

/// Returns `None` unless the examples list calls, by names that can go into a source.
pub fn infer_class(examples: &[Example], text: &str) -> Option<Signature> {
    let mut members: Vec<Seen> = Vec::new();
    for example in examples {
        let (Input::Arguments(values), Answer::Value(results)) =
            (&example.input, &example.expected)
        else {
            return None;
        };
        for (call, result) in CallList::of(values)?
            .calls
            .into_iter()
            .zip(results.as_list()?)
        {
            if !regex!(r"^[A-Za-z]\w*$").is_match(call.name) {
                return None;
            }
            if !members.iter().any(|member| member.name == call.name) {
                members.push(Seen {
                    name: call.name,
                    columns: vec![Vec::new(); call.arguments.len()],
                    results: Vec::new(),
                });
            }
            let member = members.iter_mut().find(|it| it.name == call.name)?;
            for (column, argument) in member.columns.iter_mut().zip(call.arguments) {
                column.push(argument);
            }
            member.results.push(result);
        }
    }
    if members.is_empty() {
        return None;
    }
    let members = members.into_iter().map(|seen| signature_of(seen, text));
    Some(Signature::of_class(members.collect()))
}

fn signature_of(seen: Seen, text: &str) -> Signature {
    let names = described_parameters(seen.name, seen.columns.len(), text);
    let mut parameters = Vec::new();
    for (index, values) in seen.columns.into_iter().enumerate() {
        let name = parameter_name(&names, index);
        let kind = Type::of_values(values).or_node_named(&name);
        parameters.push(Parameter::required(name, kind));
    }
    let mut signature = Signature::new(seen.name, parameters, Type::Any);
    signature.returns_nothing = seen.results.iter().all(|it| **it == Value::Null);
    if !signature.returns_nothing {
        signature.result = Type::of_values(seen.results);
    }
    signature
}

/// Finds the names in a description such as `void put(int key, int value)`.
fn described_parameters(method: &str, count: usize, text: &str) -> Vec<String> {
    for found in regex!(r"(?<name>\w+) ?\((?<parameters>[^()]+)\)").captures_iter(text) {
        let parameters = found["parameters"].split(',');
        let names = parameters.filter_map(|it| regex!(r"\b[A-Za-z]\w*\s*$").find(it));
        let names: Vec<String> = names.map(|name| name.as_str().trim().to_owned()).collect();
        if &found["name"] == method && names.len() == count {
            return names;
        }
    }
    Vec::new()
}
