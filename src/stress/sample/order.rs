//! Sorts the encoded items of a drawn list in the order of the values that they stand for.
//!
//! That differs from the order of their encodings where `one_of` lists its choices out of order.

use crate::declaration::{Form, ScalarKind};
use crate::value::Value;
use std::cmp::Ordering;

/// Sorts the items of a list. `form` is that of each item.
pub fn sort(form: &Form, items: &mut [Value]) {
    items.sort_by(|a, b| order(form, a, b));
}

fn order(form: &Form, a: &Value, b: &Value) -> Ordering {
    match (form, a, b) {
        (Form::Scalar(_, ScalarKind::Choice(choices)), Value::Int(a), Value::Int(b)) => {
            literal_order(&choices[*a as usize], &choices[*b as usize])
        }
        (_, Value::List(a), Value::List(b)) => list_order(form, a, b),
        _ => a.as_int().cmp(&b.as_int()),
    }
}

fn list_order(form: &Form, a: &[Value], b: &[Value]) -> Ordering {
    for (index, (a_item, b_item)) in a.iter().zip(b).enumerate() {
        let item_form = match form {
            Form::Tuple(fields) => &fields[index],
            Form::List(list) => &list.item,
            // A permutation or a tree holds plain integers, which need no form to be sorted.
            other => other,
        };
        let by_item = order(item_form, a_item, b_item);
        if by_item.is_ne() {
            return by_item;
        }
    }
    a.len().cmp(&b.len())
}

fn literal_order(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Str(a), Value::Str(b)) => a.cmp(b),
        _ => as_number(a).total_cmp(&as_number(b)),
    }
}

fn as_number(literal: &Value) -> f64 {
    match literal {
        Value::Bool(true) => 1.0,
        other => other.to_f64().unwrap_or(0.0),
    }
}
