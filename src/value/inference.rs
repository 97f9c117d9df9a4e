//! Infers a type from values, when no source declares one.

use super::fit::fits_in;
use super::{NodeKind, Type, Value};

impl Type {
    /// Returns the narrowest type that fits all the values, or an integer type if there are none.
    pub fn of_values(values: Vec<&Value>) -> Type {
        common_type(values)
    }

    /// Turns a list type into a tree or a linked list if the parameter's name suggests one. This
    /// heuristic follows LeetCode's names, `root` and `head`.
    pub fn or_node_named(self, name: &str) -> Type {
        if name.starts_with("root") {
            self.or_node(Some(Type::Node(NodeKind::Tree)))
        } else if name.starts_with("head") {
            self.or_node(Some(Type::Node(NodeKind::List)))
        } else {
            self.or_node(None)
        }
    }

    /// Turns a list of integers with nulls into a tree, and one without nulls into the `suggested`
    /// node type, if any.
    pub fn or_node(self, suggested: Option<Type>) -> Type {
        if self == Type::list_of(Type::Option(Box::new(Type::integer(32)))) {
            Type::Node(NodeKind::Tree)
        } else if self == Type::list_of(Type::integer(32)) {
            suggested.unwrap_or(self)
        } else {
            self
        }
    }
}

fn common_type(mut values: Vec<&Value>) -> Type {
    if values.contains(&&Value::Null) {
        values.retain(|value| **value != Value::Null);
        return Type::Option(Box::new(common_type(values)));
    }
    for bits in [32, 64, 128] {
        if values.iter().all(|value| {
            value
                .as_int()
                .is_some_and(|number| fits_in(number, bits, true))
        }) {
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
