//! Details of a statement's examples that case files cannot hold.
//!
//! A case file holds plain values. `import` therefore records in `problem.toml` their names and
//! whether the statement quoted its strings. This [`ExampleNotation`] applies to the imported cases.

use super::order_by_names;
use crate::value::{Argument, Signature, Type, Value};
use serde::Deserialize;

/// Prefix of an imported case's name, as in `example-1`.
pub const EXAMPLE_PREFIX: &str = "example";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExampleNotation {
    /// Names of an example's input values, in order.
    pub argument_names: Vec<String>,
    /// `None` if the statement's examples contain no strings.
    pub strings: Option<Quoting>,
}

/// How a statement writes its strings.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quoting {
    Quoted,
    Unquoted,
}

impl ExampleNotation {
    /// Reorders an example's arguments to match the parameters, if their names are the same.
    pub(super) fn arrange(&self, arguments: &mut Vec<Argument>, signature: &Signature) {
        let is_as_imported = arguments.len() == self.argument_names.len()
            && arguments.iter().all(|argument| argument.name.is_none());
        if !is_as_imported {
            return;
        }
        if let Some(order) = order_by_names(&self.argument_names, &signature.parameter_names()) {
            let reordered = order
                .into_iter()
                .map(|index| arguments[index].value.clone());
            *arguments = reordered.map(Argument::unnamed).collect();
        }
        for (argument, parameter) in arguments.iter_mut().zip(&signature.parameters) {
            self.quote_if_text(&mut argument.value, &parameter.kind);
        }
    }

    /// Converts `101` to a string where the function declares one, unless the statement quotes its
    /// strings.
    pub(super) fn quote_if_text(&self, value: &mut Value, kind: &Type) {
        if self.strings == Some(Quoting::Quoted) || !holds_text(kind) {
            return;
        }
        match (kind, &mut *value) {
            (Type::Str(_), Value::Int(_) | Value::Big(_)) => *value = Value::Str(value.to_string()),
            (Type::List(item_kind), Value::List(items)) => {
                for item in items {
                    self.quote_if_text(item, item_kind);
                }
            }
            _ => {}
        }
    }
}

fn holds_text(kind: &Type) -> bool {
    match kind {
        Type::List(item) => holds_text(item),
        other => matches!(other, Type::Str(_)),
    }
}
