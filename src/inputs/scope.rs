//! The values that a form may refer to.
//!
//! Those are the entries above it, and the earlier fields of each enclosing record. They form a
//! stack, and a value's position in it is its slot.

use super::order;
use crate::value::Value;
use std::cell::OnceCell;
use std::collections::HashSet;

/// The values in scope, as one input is generated, repaired or read.
#[derive(Default)]
pub struct Scope {
    bindings: Vec<Binding>,
    /// The index of the current item in the innermost list.
    pub index: usize,
}

struct Binding {
    value: Value,
    /// The cached measure, since counting a long string's characters for every bound would be slow.
    measure: Option<i128>,
    item_fingerprints: OnceCell<HashSet<u128>>,
}

impl Scope {
    /// Makes a scope for evaluating expressions, in which an unknown number counts as 0.
    pub fn of_measures(measures: &[Option<i128>]) -> Scope {
        let bindings = measures.iter().map(|measure| Binding {
            value: Value::Null,
            measure: Some(measure.unwrap_or(0)),
            item_fingerprints: OnceCell::new(),
        });
        Scope {
            bindings: bindings.collect(),
            index: 0,
        }
    }

    /// Binds the next slot. `measure` is the number that the value stands for in a bound.
    pub fn push(&mut self, value: Value, measure: Option<i128>) {
        self.bindings.push(Binding {
            value,
            measure,
            item_fingerprints: OnceCell::new(),
        });
    }

    pub fn next_slot(&self) -> usize {
        self.bindings.len()
    }

    /// Removes the values from this slot on, and returns them.
    pub fn take_from(&mut self, slot: usize) -> Vec<Value> {
        let taken = self.bindings.drain(slot..);
        taken.map(|binding| binding.value).collect()
    }

    pub fn value(&self, slot: usize) -> Option<&Value> {
        Some(&self.bindings.get(slot)?.value)
    }

    /// Returns the integer in this slot, or the length of the list or string.
    pub fn measure(&self, slot: usize) -> Option<i128> {
        self.bindings.get(slot)?.measure
    }

    /// Returns whether the list in this slot holds the item.
    pub fn has_item(&self, slot: usize, item: &Value) -> bool {
        let Some(binding) = self.bindings.get(slot) else {
            return false;
        };
        let fingerprints = binding.item_fingerprints.get_or_init(|| {
            let items = binding.value.as_list().unwrap_or_default();
            items.iter().map(order::fingerprint).collect()
        });
        fingerprints.contains(&order::fingerprint(item))
    }
}

/// Returns an integer's value, or the length of a list or a string.
pub fn measure_of(value: &Value) -> Option<i128> {
    match value {
        Value::Int(number) => Some(*number),
        Value::List(items) => Some(items.len() as i128),
        Value::Str(text) => Some(text.chars().count() as i128),
        _ => None,
    }
}
