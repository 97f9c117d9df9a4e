//! Decides whether two values match, with their items in the same order.

use crate::compare::rule::Rule;
use crate::compare::tolerance::Tolerance;
use crate::value::Value;

const DEFAULT_FLOAT_TOLERANCE: f64 = 1e-9;

/// Returns whether two values match with their items in the same order.
pub fn same(rule: &Rule, expected: &Value, actual: &Value) -> bool {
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
    let absolute = DEFAULT_FLOAT_TOLERANCE.max(rule.site_float_tolerance);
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
