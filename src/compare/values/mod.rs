//! Compares a function's result with the expected value.
//!
//! Lists and maps are compared item by item. Floats get a small default tolerance, since the order
//! of summation changes their last digits.

mod describe;
#[cfg(test)]
mod tests;

use super::unordered::{Pairings, Unpaired, find_unpaired};
use super::{Difference, FreeOrder, Rule, Tolerance};
use crate::value::Value;
use std::borrow::Cow;
use std::cmp::Ordering;

const DEFAULT_FLOAT_TOLERANCE: f64 = 1e-9;

pub fn difference(rule: &Rule, name: &str, expected: &Value, actual: &Value) -> Option<Difference> {
    // `==` is a fast path: it compares packed lists without visiting each item.
    if expected == actual || same(rule, expected, actual) {
        return None;
    }
    let (expected, actual) = (normalized(rule, expected), normalized(rule, actual));
    match (&*expected, &*actual) {
        (Value::List(expected), Value::List(actual)) if rule.free_order != FreeOrder::None => {
            let unpaired = unpaired_items(rule, expected, actual, Pairings::Every)?;
            Some(unpaired.describe(Value::brief))
        }
        (expected, actual) if same(rule, expected, actual) => None,
        (expected, actual) => Some(describe::mismatch(rule, expected, actual, name)),
    }
}

/// Returns whether the values match, cheaply, for hints. May miss a match that needs an unusual
/// pairing of items.
pub fn surely_matches(rule: &Rule, expected: &Value, actual: &Value) -> bool {
    let (expected, actual) = (normalized(rule, expected), normalized(rule, actual));
    if same(rule, &expected, &actual) {
        return true;
    }
    match (&*expected, &*actual) {
        (Value::List(expected), Value::List(actual)) if rule.free_order != FreeOrder::None => {
            unpaired_items(rule, expected, actual, Pairings::SortedOnly).is_none()
        }
        _ => false,
    }
}

/// Sorts every list in a value, if order is free at every depth.
fn normalized<'a>(rule: &Rule, value: &'a Value) -> Cow<'a, Value> {
    let mut value = Cow::Borrowed(value);
    if rule.free_order == FreeOrder::Deep {
        sort_deeply(rule, value.to_mut());
    }
    value
}

fn sort_deeply(rule: &Rule, value: &mut Value) {
    match value {
        Value::List(items) => {
            for item in items.iter_mut() {
                sort_deeply(rule, item);
            }
            items.sort_by(|a, b| order(rule, a, b));
        }
        Value::Map(fields) => {
            for field in fields.values_mut() {
                sort_deeply(rule, field);
            }
        }
        _ => {}
    }
}

/// Returns whether two values match with their items in the same order.
fn same(rule: &Rule, expected: &Value, actual: &Value) -> bool {
    match (expected, actual) {
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(rule, a, b))
        }
        (Value::Map(a), Value::Map(b)) => {
            a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| same(rule, a, b))
        }
        (Value::Str(a), Value::Str(b)) => rule.same_text(a.as_bytes(), b.as_bytes()),
        _ if expected == actual => true,
        _ => expected.is_number() && actual.is_number() && are_close(rule, expected, actual),
    }
}

fn are_close(rule: &Rule, expected: &Value, actual: &Value) -> bool {
    let absolute = DEFAULT_FLOAT_TOLERANCE.max(rule.float_margin_of_site);
    let tolerance = match (rule.tolerance, expected, actual) {
        (Some(tolerance), _, _) => tolerance,
        (None, Value::Float(_), _) => Tolerance::new(absolute, DEFAULT_FLOAT_TOLERANCE),
        // A float that stands in for a large integer must not be off by one.
        (None, _, Value::Float(_)) => Tolerance::new(absolute, 0.0),
        (None, _, _) => return false,
    };
    tolerance.accepts(
        exact_digits(expected).as_bytes(),
        exact_digits(actual).as_bytes(),
    )
}

/// Formats a number. A whole float gets its exact digits, not the shortest that round-trip.
fn exact_digits(number: &Value) -> String {
    match number {
        Value::Float(whole) if whole.fract() == 0.0 => format!("{whole:.1}"),
        other => other.to_string(),
    }
}

fn unpaired_items<'a>(
    rule: &Rule,
    expected: &'a [Value],
    actual: &'a [Value],
    pairings: Pairings,
) -> Option<Unpaired<&'a Value>> {
    find_unpaired(
        expected.iter().collect(),
        actual.iter().collect(),
        |a, b| order(rule, a, b),
        |a, b| same(rule, a, b),
        pairings,
    )
}

/// Orders values so that matching ones sort together. Numbers come last.
fn order(rule: &Rule, a: &Value, b: &Value) -> Ordering {
    match (NumberKey::of(a), NumberKey::of(b)) {
        (Some(a), Some(b)) => return a.order(&b),
        (Some(_), None) => return Ordering::Greater,
        (None, Some(_)) => return Ordering::Less,
        (None, None) => {}
    }
    match (a, b) {
        (Value::List(a), Value::List(b)) => list_order(rule, a, b),
        (Value::Str(a), Value::Str(b)) if rule.ignore_case => {
            a.to_lowercase().cmp(&b.to_lowercase())
        }
        (Value::Str(a), Value::Str(b)) => a.cmp(b),
        _ => a.to_string().cmp(&b.to_string()),
    }
}

fn list_order(rule: &Rule, a: &[Value], b: &[Value]) -> Ordering {
    for (a_item, b_item) in a.iter().zip(b) {
        let by_item = order(rule, a_item, b_item);
        if by_item.is_ne() {
            return by_item;
        }
    }
    a.len().cmp(&b.len())
}

/// Sort key for integers and floats together: the nearest float, then the rounding error.
struct NumberKey {
    rounded: f64,
    remainder: i128,
}

impl NumberKey {
    fn of(value: &Value) -> Option<NumberKey> {
        match *value {
            Value::Int(number) => {
                let rounded = number as f64;
                Some(NumberKey {
                    rounded,
                    remainder: number - rounded as i128,
                })
            }
            // Adding zero turns -0 into 0.
            Value::Float(number) => Some(NumberKey {
                rounded: number + 0.0,
                remainder: 0,
            }),
            _ => None,
        }
    }

    fn order(&self, other: &NumberKey) -> Ordering {
        self.rounded
            .total_cmp(&other.rounded)
            .then(self.remainder.cmp(&other.remainder))
    }
}
