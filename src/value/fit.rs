//! Checks that a value fits a type.
//!
//! The text of a case can be ambiguous: `3.0` may be an integer, `{}` an empty list, and a bare
//! word a string. Fitting a value to a type also converts it accordingly.

use super::{NodeKind, Type, Value};
use anyhow::{Result, anyhow};
use std::collections::BTreeMap;
use std::fmt;

/// Bound, a little under 2^53, below which a float holds every integer exactly.
const EXACT_FLOAT_LIMIT: f64 = 9e15;

impl Type {
    /// Checks and converts `value`. An error locates the mismatch, as in `name[2]`.
    pub fn fit(&self, value: &mut Value, name: &str) -> Result<()> {
        fit(self, value).map_err(|mismatch| anyhow!("{name}{}: {}", mismatch.path, mismatch.cause))
    }
}

/// A part of a value that does not fit. The path is built as the error propagates, so success costs
/// nothing.
struct TypeMismatch {
    path: String,
    cause: String,
}

impl TypeMismatch {
    fn new(expected: impl fmt::Display, found: &Value) -> TypeMismatch {
        let cause = format!("expected {expected}, found {}", found.brief());
        TypeMismatch {
            path: String::new(),
            cause,
        }
    }

    /// Prepends an index or key to the path.
    fn under(mut self, index: impl fmt::Debug) -> TypeMismatch {
        self.path.insert_str(0, &format!("[{index:?}]"));
        self
    }
}

fn fit(kind: &Type, value: &mut Value) -> Result<(), TypeMismatch> {
    if let Value::List(list) = value
        && let Some(integers) = list.packed()
        && takes_integers_between(kind, integers.min, integers.max)
    {
        return Ok(());
    }
    convert(kind, value);
    match (kind, &mut *value) {
        (Type::Option(_), Value::Null) => Ok(()),
        (Type::Option(inner), _) => fit(inner, value),
        (Type::AnyOrNode, _) => fit(&Type::Any, value),
        (Type::Any, Value::List(items)) => fit_untyped_items(items),
        (Type::Any, Value::Map(fields)) => fit_fields(&Type::Any, fields),
        (Type::Map(item), Value::Map(fields)) => fit_fields(item, fields),
        (Type::List(item), Value::List(items)) => fit_items(item, items),
        (Type::Array(item, length), Value::List(items)) if items.len() == *length => {
            fit_items(item, items)
        }
        (Type::Tuple(kinds), Value::List(items)) if items.len() == kinds.len() => {
            fit_tuple(kinds, items)
        }
        (Type::Node(NodeKind::List), Value::List(items)) => fit_items(&Type::integer(32), items),
        (Type::Node(NodeKind::Tree), Value::List(items)) => fit_tree(items),
        // The other notations are checked as they are read into nodes.
        (Type::Node(_), Value::List(_)) => fit(&Type::Any, value),
        _ => fit_scalar(kind, value),
    }
}

fn takes_integers_between(kind: &Type, min: i64, max: i64) -> bool {
    let Type::List(item) = kind else {
        return *kind == Type::Any;
    };
    let ends = [min, max].map(|end| Value::Int(end.into()));
    matches!(**item, Type::Int { .. } | Type::Any)
        && ends.iter().all(|end| fit_scalar(item, end).is_ok())
}

/// Converts a value that differs from its type only in notation.
fn convert(kind: &Type, value: &mut Value) {
    match (kind, &mut *value) {
        // A spreadsheet writes 3 as 3.0.
        (Type::Int { .. }, Value::Float(number))
            if number.fract() == 0.0 && number.abs() < EXACT_FLOAT_LIMIT =>
        {
            *value = Value::Int(*number as i128);
        }
        (Type::Float(_), Value::Int(number)) => *value = Value::Float(*number as f64),
        (Type::Float(_), Value::Big(text) | Value::Word(text)) => {
            if let Ok(number) = text.parse() {
                *value = Value::Float(number);
            }
        }
        (Type::Any | Type::Str(_) | Type::Char(_), Value::Word(text)) => {
            *value = Value::Str(std::mem::take(text));
        }
        (_, Value::Map(fields)) if fields.is_empty() && kind.is_written_as_list() => {
            *value = Value::list(Vec::new());
        }
        (Type::Node(_) | Type::AnyOrNode, Value::Null) => {
            *value = Value::list(Vec::new());
        }
        _ => {}
    }
}

fn fit_scalar(kind: &Type, value: &Value) -> Result<(), TypeMismatch> {
    let fits = match (kind, value) {
        (Type::Any, _)
        | (Type::Bool, Value::Bool(_))
        | (Type::Float(_), Value::Float(_))
        | (Type::Str(_), Value::Str(_)) => true,
        (Type::Int { signed, bits, .. }, Value::Int(number)) => fits_in(*number, *bits, *signed),
        (
            Type::Int {
                signed: false,
                bits: 128,
                ..
            },
            Value::Big(digits),
        ) => digits.parse::<u128>().is_ok(),
        (Type::Char(highest), _) => value.as_char().is_some_and(|ch| u32::from(ch) <= *highest),
        (Type::Str(_), _) if value.is_scalar() => {
            return Err(TypeMismatch::new(
                format!("{kind} (put text in quotes)"),
                value,
            ));
        }
        _ => false,
    };
    if fits {
        Ok(())
    } else {
        Err(TypeMismatch::new(kind, value))
    }
}

pub(super) fn fits_in(number: i128, bits: u32, signed: bool) -> bool {
    let unused_bits = i128::BITS - bits;
    if signed {
        (i128::MIN >> unused_bits..=i128::MAX >> unused_bits).contains(&number)
    } else {
        number >= 0 && number as u128 <= u128::MAX >> unused_bits
    }
}

fn fit_items(kind: &Type, items: &mut [Value]) -> Result<(), TypeMismatch> {
    for (index, item) in items.iter_mut().enumerate() {
        fit(kind, item).map_err(|mismatch| mismatch.under(index))?;
    }
    Ok(())
}

fn fit_tuple(kinds: &[Type], items: &mut [Value]) -> Result<(), TypeMismatch> {
    for (index, item) in items.iter_mut().enumerate() {
        fit(&kinds[index], item).map_err(|mismatch| mismatch.under(index))?;
    }
    Ok(())
}

fn fit_fields(kind: &Type, fields: &mut BTreeMap<String, Value>) -> Result<(), TypeMismatch> {
    for (key, field) in fields {
        fit(kind, field).map_err(|mismatch| mismatch.under(key))?;
    }
    Ok(())
}

/// Fits the items of an untyped list. As a heuristic, a bare word among numbers is a typo rather
/// than a string. The exception is `#`, which ends a tree level on LeetCode.
fn fit_untyped_items(items: &mut [Value]) -> Result<(), TypeMismatch> {
    if let Some(index) = items
        .iter()
        .position(|item| matches!(item, Value::Word(word) if word != "#"))
        && items.iter().any(Value::is_number)
    {
        return Err(TypeMismatch::new("a number or quoted text", &items[index]).under(index));
    }
    fit_items(&Type::Any, items)
}

/// Fits a binary tree in level order, where each node's children take the next two free slots.
fn fit_tree(items: &mut Vec<Value>) -> Result<(), TypeMismatch> {
    while items.last() == Some(&Value::Null) {
        items.pop();
    }
    let node = Type::Int {
        name: "an integer or null".to_owned(),
        signed: true,
        bits: 32,
    };
    fit_items(&Type::Option(Box::new(node)), items)?;
    let mut slots = 1;
    for (index, item) in items.iter().enumerate() {
        if *item == Value::Null {
            continue;
        }
        if index >= slots {
            return Err(
                TypeMismatch::new("no node here, where it has no parent", item).under(index),
            );
        }
        slots += 2;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::read_value;
    use pretty_assertions::assert_eq;

    /// Returns the fitted value, or the error.
    fn fitted(kind: &Type, text: &str) -> String {
        let mut value = read_value(text, 1).unwrap();
        match kind.fit(&mut value, "v") {
            Ok(()) => value.to_string(),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn an_integer_must_be_within_its_bits() {
        assert!(fits_in(-128, 8, true) && fits_in(127, 8, true) && fits_in(255, 8, false));
        assert!(!fits_in(-129, 8, true) && !fits_in(128, 8, true) && !fits_in(256, 8, false));
        assert!(fits_in(i128::MIN, 128, true) && !fits_in(-1, 128, false));
    }

    #[test]
    fn the_type_resolves_ambiguous_text() {
        let integers = Type::list_of(Type::integer(32));
        assert_eq!(fitted(&integers, "{3.0, 4}"), "[3,4]");
        assert_eq!(fitted(&integers, "{}"), "[]");
        assert_eq!(fitted(&Type::Float("f64".into()), "2"), "2.0");
        assert_eq!(fitted(&Type::Node(NodeKind::Tree), "null"), "[]");
        assert_eq!(
            fitted(&Type::Node(NodeKind::Tree), "[1,null,2,null]"),
            "[1,null,2]"
        );
    }

    #[test]
    fn a_mismatch_gives_its_path() {
        let grid = Type::list_of(Type::list_of(Type::integer(32)));
        assert_eq!(
            fitted(&grid, "[[], [1.5]]"),
            "v[1][0]: expected an integer, found 1.5"
        );
        assert_eq!(
            fitted(&grid, "[[1,000]]"),
            "v[0][1]: expected an integer, found \"000\""
        );
        assert_eq!(
            fitted(&Type::Any, "{a: [1, x]}"),
            "v[\"a\"][1]: expected a number or quoted text, found \"x\""
        );
        assert_eq!(
            fitted(&Type::Node(NodeKind::Tree), "[1,null,null,2]"),
            "v[3]: expected no node here, where it has no parent, found 2"
        );
    }
}
