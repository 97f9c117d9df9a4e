//! The values that functions take and return, their types, and how they are read and written.

mod read;
#[cfg(test)]
mod tests;
mod types;

pub use read::{Item, read_items, read_value};
pub use types::{Parameter, Signature, Type};

use crate::text::show;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i128),
    /// The digits of an integer too wide for `Int`.
    Big(String),
    Float(f64),
    Str(String),
    /// Unquoted text. [`Type::fit`] decides whether it may stand for a string.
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

    pub fn is_number(&self) -> bool {
        matches!(self, Value::Int(_) | Value::Big(_) | Value::Float(_))
    }

    pub fn is_scalar(&self) -> bool {
        !matches!(self, Value::List(_) | Value::Map(_))
    }

    pub fn contains_nan(&self) -> bool {
        match self {
            Value::Float(number) => number.is_nan(),
            Value::List(items) => items.iter().any(Value::contains_nan),
            Value::Map(entries) => entries.values().any(Value::contains_nan),
            _ => false,
        }
    }

    /// Short enough for a message.
    pub fn brief(&self) -> String {
        show::clipped(self.to_string(), 40)
    }

    /// JSON for a case file: a grid has a row a line.
    pub fn laid_out(&self) -> String {
        match self.as_list() {
            Some(rows @ [_, _, ..]) if rows.iter().all(|row| row.as_list().is_some()) => {
                let rows: Vec<String> = rows.iter().map(Value::to_string).collect();
                format!("[{}]\n", rows.join(",\n "))
            }
            _ => format!("{self}\n"),
        }
    }
}

/// Appends one value or a slice of them as compact JSON, which is also what the drivers read.
pub fn write_json(values: &impl Serialize, out: &mut Vec<u8>) {
    let mut serializer = serde_json::Serializer::with_formatter(out, WideNumbers);
    values
        .serialize(&mut serializer)
        .expect("a Vec takes any value");
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut json = Vec::new();
        write_json(self, &mut json);
        f.write_str(&String::from_utf8_lossy(&json))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Null => serializer.serialize_unit(),
            Value::Bool(truth) => truth.serialize(serializer),
            Value::Int(number) => match i64::try_from(*number) {
                Ok(narrow) => narrow.serialize(serializer),
                Err(_) => number.serialize(serializer),
            },
            Value::Big(digits) => serializer.serialize_bytes(digits.as_bytes()),
            Value::Float(number) => match *number {
                f64::INFINITY => serializer.serialize_bytes(b"Infinity"),
                f64::NEG_INFINITY => serializer.serialize_bytes(b"-Infinity"),
                _ if number.is_nan() => serializer.serialize_bytes(b"NaN"),
                _ => number.serialize(serializer),
            },
            Value::Str(text) | Value::Word(text) => text.serialize(serializer),
            Value::List(items) => items.serialize(serializer),
            Value::Map(entries) => entries.serialize(serializer),
        }
    }
}

/// Writes bytes as they are, which carries the numbers that serde has no type for.
struct WideNumbers;

impl serde_json::ser::Formatter for WideNumbers {
    fn write_byte_array<W>(&mut self, out: &mut W, number: &[u8]) -> std::io::Result<()>
    where
        W: ?Sized + std::io::Write,
    {
        out.write_all(number)
    }
}
