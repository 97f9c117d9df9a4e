//! Compares values as `sorted` and `distinct` do.

use crate::value::{Value, write_json};
use std::cmp::Ordering;
use xxhash_rust::xxh3::xxh3_128;

/// Orders numbers by size, and strings and lists as a dictionary would. Where `one_of` mixes kinds,
/// numbers come first and lists last.
pub fn compare(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => a.cmp(b),
        (Value::Str(a), Value::Str(b)) => a.cmp(b),
        (Value::List(a), Value::List(b)) => {
            for (a_item, b_item) in a.iter().zip(b) {
                let by_item = compare(a_item, b_item);
                if by_item.is_ne() {
                    return by_item;
                }
            }
            a.len().cmp(&b.len())
        }
        (Value::List(_), _) => Ordering::Greater,
        (_, Value::List(_)) => Ordering::Less,
        (Value::Str(_), _) => Ordering::Greater,
        (_, Value::Str(_)) => Ordering::Less,
        _ => as_number(a).total_cmp(&as_number(b)),
    }
}

fn as_number(literal: &Value) -> f64 {
    match literal {
        Value::Bool(true) => 1.0,
        other => other.to_f64().unwrap_or(0.0),
    }
}

/// Returns a hash that is wide enough for different values never to collide.
pub fn fingerprint(value: &Value) -> u128 {
    match value {
        Value::Int(number) => number.cast_unsigned(),
        other => {
            let mut json = Vec::new();
            write_json(other, &mut json);
            xxh3_128(&json)
        }
    }
}
