//! The values that functions take and return.
//!
//! A `Value` is much like JSON, but its integers stay exact at any size. `read` makes values from
//! the text of a case, a `Type` says which values a parameter takes, and a `Signature` lists a
//! function's parameters and its result.

mod fit;
mod inference;
mod json;
pub mod plain_text;
mod read;
mod signature;
mod types;

pub use json::write_json;
pub use read::{Argument, read_arguments, read_value};
pub use signature::{Parameter, Signature};
pub use types::Type;

use crate::text::show;
use std::collections::BTreeMap;
use std::fmt;

/// A value takes at most this many columns in a message.
pub const BRIEF_WIDTH: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i128),
    /// This holds the digits of an integer that is too wide for `Int`.
    Big(String),
    Float(f64),
    Str(String),
    /// This is unquoted text. [`Type::fit`] decides whether it may stand for a string.
    Word(String),
    List(Vec<Value>),
    Map(BTreeMap<String, Value>),
}

impl Value {
    pub fn as_list(&self) -> Option<&[Value]> {
        match self {
            Value::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn as_int(&self) -> Option<i128> {
        match self {
            Value::Int(number) => Some(*number),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Value::Str(text) => Some(text),
            _ => None,
        }
    }

    /// Returns the character of a string that has just one.
    pub fn as_char(&self) -> Option<char> {
        self.as_str()?.parse().ok()
    }

    /// Returns any kind of number as the nearest float.
    pub fn to_f64(&self) -> Option<f64> {
        match self {
            Value::Int(number) => Some(*number as f64),
            Value::Big(digits) => digits.parse().ok(),
            Value::Float(number) => Some(*number),
            _ => None,
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Value::Int(_) | Value::Big(_) | Value::Float(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Value::List(_))
    }

    /// Says whether this holds no other values.
    pub fn is_scalar(&self) -> bool {
        !matches!(self, Value::List(_) | Value::Map(_))
    }

    pub fn contains_nan(&self) -> bool {
        match self {
            Value::Float(number) => number.is_nan(),
            Value::List(items) => items.iter().any(Value::contains_nan),
            Value::Map(fields) => fields.values().any(Value::contains_nan),
            _ => false,
        }
    }

    /// Writes the value short enough for a message.
    pub fn brief(&self) -> String {
        show::clipped(self.to_string(), BRIEF_WIDTH)
    }

    /// Writes the value for a case file: JSON, in which each row of a grid has its own line.
    pub fn to_file_text(&self) -> String {
        match self {
            Value::List(rows) if rows.iter().all(Value::is_list) => {
                let rows: Vec<String> = rows.iter().map(Value::to_string).collect();
                format!("[{}]\n", rows.join(",\n "))
            }
            _ => format!("{self}\n"),
        }
    }
}

/// Splits a text into strings of one character each.
pub fn characters(text: &str) -> Vec<Value> {
    text.chars()
        .map(|symbol| Value::Str(symbol.into()))
        .collect()
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut json = Vec::new();
        write_json(self, &mut json);
        f.write_str(&String::from_utf8_lossy(&json))
    }
}
