//! The *scope* of a form is what it may refer to: the entries above it, and the earlier fields of
//! each record around it.
//!
//! They make a stack, and a name's position in that is its *slot*. `Names` is the stack as it is
//! while a declaration is parsed or built, and `Scope` is the same stack with one input's values.

use super::forms::{Form, Measure};
use super::{Expression, Interval, Name, order};
use crate::value::Value;
use std::cell::OnceCell;
use std::collections::HashSet;

/// What is known about the names in scope before any value is drawn.
#[derive(Default)]
pub struct Names {
    known: Vec<Known>,
}

struct Known {
    name: String,
    measure: Option<Measure>,
    item: Option<Form>,
}

impl Names {
    pub fn push(&mut self, name: &str, form: &Form) {
        self.known.push(Known {
            name: name.to_owned(),
            measure: form.rules().measure(),
            item: form.rules().item_form(),
        });
    }

    /// Returns the slot that the next name will get.
    pub fn next_slot(&self) -> usize {
        self.known.len()
    }

    /// Forgets the names from this slot on, once their record has ended.
    pub fn truncate(&mut self, slot: usize) {
        self.known.truncate(slot);
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.known.iter().map(|known| known.name.as_str())
    }

    /// Finds a name. A field hides an entry of the same name.
    pub fn slot_of(&self, name: &str) -> Option<usize> {
        self.known.iter().rposition(|known| known.name == name)
    }

    /// Refers to the value of the integer in this slot, or to the length of the list or string.
    pub fn measure(&self, slot: usize) -> Option<Expression> {
        match self.known[slot].measure? {
            Measure::Integer(extent) => Some(Expression::Integer(self.name(slot, extent))),
            Measure::Length(extent) => Some(Expression::Length(self.name(slot, extent))),
        }
    }

    /// Returns the form of the items of the list in this slot.
    pub fn item_form(&self, slot: usize) -> Option<&Form> {
        self.known[slot].item.as_ref()
    }

    /// Refers to the value in this slot as a whole, and not to a number.
    pub fn whole(&self, slot: usize) -> Name {
        self.name(slot, Interval { least: 0, most: 0 })
    }

    fn name(&self, slot: usize, extent: Interval) -> Name {
        Name {
            text: self.known[slot].name.clone(),
            slot,
            extent,
        }
    }
}

/// The values in scope, as one input is drawn, repaired or read.
#[derive(Default)]
pub struct Scope {
    bindings: Vec<Binding>,
    /// This is the position of the item in hand within the innermost list.
    pub index: usize,
}

struct Binding {
    value: Value,
    /// Counting a long string's characters for every bound that needs them would be slow.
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

    pub fn push(&mut self, form: &Form, value: Value) {
        self.bindings.push(Binding {
            measure: form.rules().measure_of(&value),
            value,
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

    /// Says whether the list in this slot holds the item.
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
