//! The input of a design problem, in which a class is judged on a list of calls.
//!
//! A case holds two values: the names, such as `["Stack", "push"]`, and a list of arguments for
//! each, such as `[[], [1]]`. The first call is the constructor.

use super::Value;
use crate::text::show;

/// Maximum number of final calls that a preview shows after the constructor.
const MAX_CALLS_SHOWN: usize = 12;

pub struct CallList<'a> {
    pub calls: Vec<ListedCall<'a>>,
}

#[derive(Clone, Copy)]
pub struct ListedCall<'a> {
    pub name: &'a str,
    pub arguments: &'a [Value],
}

impl<'a> CallList<'a> {
    /// Parses the values of a case, if they have the shape of a call list.
    pub fn of(values: &'a [Value]) -> Option<CallList<'a>> {
        let [Value::List(names), Value::List(arguments)] = values else {
            return None;
        };
        let is_class = names.first()?.as_str()?.starts_with(char::is_uppercase);
        if !is_class || names.len() != arguments.len() {
            return None;
        }
        let mut calls = Vec::new();
        for (name, arguments) in names.iter().zip(arguments) {
            calls.push(ListedCall {
                name: name.as_str()?,
                arguments: arguments.as_list()?,
            });
        }
        Some(CallList { calls })
    }

    pub fn class(&self) -> &'a str {
        self.calls[0].name
    }

    /// Returns a preview of the calls in a few lines.
    pub fn preview(calls: &[ListedCall]) -> Vec<String> {
        let first_shown = calls.len().saturating_sub(MAX_CALLS_SHOWN).max(1);
        let mut parts = Vec::from_iter(calls.first().map(ListedCall::to_string));
        if first_shown > 1 {
            parts.push(format!("… {} more …", first_shown - 1));
        }
        parts.extend(calls.iter().skip(first_shown).map(ListedCall::to_string));
        let mut lines: Vec<String> = Vec::new();
        for part in parts {
            match lines.last_mut() {
                Some(line) if show::columns(line) + show::columns(&part) < show::line_width() => {
                    *line += &format!(" {part}");
                }
                _ => lines.push(part),
            }
        }
        lines
    }

    /// Converts calls to the two values of a case.
    pub fn values_of(calls: &[ListedCall]) -> Vec<Value> {
        let names = calls.iter().map(|call| Value::Str(call.name.to_owned()));
        let arguments = calls
            .iter()
            .map(|call| Value::list(call.arguments.to_vec()));
        vec![
            Value::List(names.collect()),
            Value::List(arguments.collect()),
        ]
    }
}

impl std::fmt::Display for ListedCall<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let arguments: Vec<String> = self.arguments.iter().map(Value::brief).collect();
        write!(f, "{}({})", self.name, arguments.join(", "))
    }
}
