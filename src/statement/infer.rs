//! The signature that a statement's examples call for.

use super::Example;
use crate::cases::{Answer, Input};
use crate::text::regex;
use crate::value::{Signature, Type, Value};

/// `None` if the examples are a program's.
pub fn signature(examples: &[Example]) -> Option<Signature> {
    let calls: Vec<(&[Value], &Value)> = examples
        .iter()
        .map(|example| match (&example.input, &example.expected) {
            (Input::Arguments(arguments), Answer::Value(result)) => Some((&arguments[..], result)),
            _ => None,
        })
        .collect::<Option<_>>()?;
    let given = &examples.first()?.names;
    // A statement's text goes into source code, so only a plain and unique name is taken.
    let name = |index: usize| {
        let plain = given.get(index).filter(|name| {
            regex!(r"^[A-Za-z]\w*$").is_match(name) && !given[..index].contains(name)
        });
        plain
            .cloned()
            .unwrap_or_else(|| format!("argument{}", index + 1))
    };
    let mut signature = Signature::untyped(
        "solution",
        &(0..calls.first()?.0.len()).map(name).collect::<Vec<_>>(),
    );
    for (index, parameter) in signature.parameters.iter_mut().enumerate() {
        let kind = common_type(
            calls
                .iter()
                .map(|(arguments, _)| &arguments[index])
                .collect(),
        );
        parameter.kind = as_node(
            kind,
            parameter.name.starts_with("root"),
            parameter.name.starts_with("head"),
        );
    }
    let takes = |node: Type| {
        signature
            .parameters
            .iter()
            .any(|parameter| parameter.kind == node)
    };
    signature.result = as_node(
        common_type(calls.iter().map(|(_, result)| *result).collect()),
        false,
        takes(Type::ListNode),
    );
    Some(signature)
}

/// LeetCode writes a tree as a list with nulls, and its names tell the rest.
fn as_node(kind: Type, is_tree: bool, is_linked: bool) -> Type {
    match &kind {
        Type::List(item) => match &**item {
            Type::Option(inner) if matches!(**inner, Type::Int { bits: 32, .. }) => Type::TreeNode,
            Type::Int { bits: 32, .. } if is_tree => Type::TreeNode,
            Type::Int { bits: 32, .. } if is_linked => Type::ListNode,
            _ => kind,
        },
        _ => kind,
    }
}

fn common_type(mut values: Vec<&Value>) -> Type {
    if values.contains(&&Value::Null) {
        values.retain(|value| **value != Value::Null);
        return Type::Option(Box::new(common_type(values)));
    }
    let all = |test: fn(&Value) -> bool| values.iter().all(|value| test(value));
    let within = |bits: u32| {
        values.iter().all(|value| {
            value
                .as_int()
                .is_some_and(|number| [0, -1].contains(&(number >> (bits - 1))))
        })
    };
    if let Some(bits) = [32, 64, 128].into_iter().find(|&bits| within(bits)) {
        Type::integer(bits)
    } else if all(Value::is_number) {
        Type::Float("a number".to_owned())
    } else if all(|value| matches!(value, Value::Bool(_))) {
        Type::Bool
    } else if all(|value| matches!(value, Value::Str(_))) {
        Type::Str("a string".to_owned())
    } else if all(|value| matches!(value, Value::List(_))) {
        Type::List(Box::new(common_type(
            values
                .iter()
                .filter_map(|value| value.as_list())
                .flatten()
                .collect(),
        )))
    } else if all(|value| matches!(value, Value::Map(_))) {
        let entries = values.iter().filter_map(|value| {
            if let Value::Map(entries) = value {
                Some(entries.values())
            } else {
                None
            }
        });
        Type::Map(Box::new(common_type(entries.flatten().collect())))
    } else {
        Type::Any
    }
}
