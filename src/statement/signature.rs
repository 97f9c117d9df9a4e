//! Infers a function's signature from a statement's examples, so that `new` can write its stub.

use super::Example;
use crate::cases::{Answer, Input};
use crate::text::regex;
use crate::value::{Parameter, Signature, Type, Value};

/// Returns `None` if the examples are a program's.
pub fn infer_signature(examples: &[Example]) -> Option<Signature> {
    let first = examples.first()?;
    let mut argument_columns = vec![Vec::new(); first.argument_count()?];
    let mut results = Vec::new();
    for example in examples {
        let (Input::Arguments(arguments), Answer::Value(result)) =
            (&example.input, &example.expected)
        else {
            return None;
        };
        for (column, argument) in argument_columns.iter_mut().zip(arguments) {
            column.push(argument);
        }
        results.push(result);
    }

    let mut parameters = Vec::new();
    for (index, values) in argument_columns.into_iter().enumerate() {
        let name = parameter_name(&first.argument_names, index);
        let kind = as_node(common_type(values), node_suggested_by(&name));
        parameters.push(Parameter::required(name, kind));
    }
    // A function that takes a linked list and returns a list is likely to return a linked one.
    let takes_linked_list = parameters
        .iter()
        .any(|parameter| parameter.kind == Type::ListNode);
    let suggested = if takes_linked_list {
        Some(Type::ListNode)
    } else {
        None
    };
    Some(Signature::new(
        Signature::SOLUTION_NAME,
        parameters,
        as_node(common_type(results), suggested),
    ))
}

/// Chooses a parameter's name. A statement's text goes into source code, so only a plain and unique
/// name is taken from it.
fn parameter_name(names: &[String], index: usize) -> String {
    match names.get(index) {
        Some(name) if regex!(r"^[A-Za-z]\w*$").is_match(name) && !names[..index].contains(name) => {
            name.clone()
        }
        _ => Parameter::default_name(index),
    }
}

/// Returns the kind of node that a parameter's name suggests. These are the names that LeetCode
/// gives to its nodes.
fn node_suggested_by(name: &str) -> Option<Type> {
    if name.starts_with("root") {
        Some(Type::TreeNode)
    } else if name.starts_with("head") {
        Some(Type::ListNode)
    } else {
        None
    }
}

/// Turns a list type into a linked list or a tree, where it stands for one. A list of integers with
/// nulls is a tree. Without nulls, it is a node only if one is suggested.
fn as_node(kind: Type, suggested: Option<Type>) -> Type {
    if kind == Type::list_of(Type::Option(Box::new(Type::integer(32)))) {
        Type::TreeNode
    } else if kind == Type::list_of(Type::integer(32)) {
        suggested.unwrap_or(kind)
    } else {
        kind
    }
}

/// Returns the narrowest type that all the values have. With no values at all, it is an integer.
fn common_type(mut values: Vec<&Value>) -> Type {
    if values.contains(&&Value::Null) {
        values.retain(|value| **value != Value::Null);
        return Type::Option(Box::new(common_type(values)));
    }
    for bits in [32, 64, 128] {
        let range = i128::MIN >> (i128::BITS - bits)..=i128::MAX >> (i128::BITS - bits);
        if values
            .iter()
            .all(|value| value.as_int().is_some_and(|number| range.contains(&number)))
        {
            return Type::integer(bits);
        }
    }
    if values.iter().all(|value| value.is_number()) {
        Type::Float("a number".to_owned())
    } else if values.iter().all(|value| matches!(value, Value::Bool(_))) {
        Type::Bool
    } else if values.iter().all(|value| matches!(value, Value::Str(_))) {
        Type::Str("a string".to_owned())
    } else if values.iter().all(|value| value.is_list()) {
        Type::list_of(common_type(contents(&values)))
    } else if values.iter().all(|value| matches!(value, Value::Map(_))) {
        Type::Map(Box::new(common_type(contents(&values))))
    } else {
        Type::Any
    }
}

/// Returns the values inside these lists or maps.
fn contents<'a>(containers: &[&'a Value]) -> Vec<&'a Value> {
    let mut contents = Vec::new();
    for container in containers {
        match container {
            Value::List(items) => contents.extend(items),
            Value::Map(fields) => contents.extend(fields.values()),
            _ => {}
        }
    }
    contents
}
