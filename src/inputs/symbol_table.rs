//! The names in scope while a declaration is parsed or built.
//!
//! Each name has the slot that its value will have in a [`Scope`](super::Scope).

use super::forms::{Form, FormMeasure};
use super::{Expression, Interval, Name};

/// What is known about the names in scope before any value is generated.
#[derive(Default)]
pub struct SymbolTable {
    symbols: Vec<Symbol>,
}

struct Symbol {
    name: String,
    measure: Option<FormMeasure>,
    item: Option<Form>,
}

impl SymbolTable {
    pub fn push(&mut self, name: &str, form: &Form) {
        self.symbols.push(Symbol {
            name: name.to_owned(),
            measure: form.rules().measure(),
            item: form.rules().item_form(),
        });
    }

    /// Returns the slot that the next name will get.
    pub fn next_slot(&self) -> usize {
        self.symbols.len()
    }

    /// Forgets the names from this slot on, once their record has ended.
    pub fn truncate(&mut self, slot: usize) {
        self.symbols.truncate(slot);
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.symbols.iter().map(|symbol| symbol.name.as_str())
    }

    /// Finds a name. A field shadows an entry of the same name.
    pub fn slot_of(&self, name: &str) -> Option<usize> {
        self.symbols.iter().rposition(|symbol| symbol.name == name)
    }

    /// Returns an expression for the integer in this slot, or for the length of the list or string.
    pub fn measure(&self, slot: usize) -> Option<Expression> {
        match self.symbols[slot].measure? {
            FormMeasure::Integer(extent) => Some(Expression::Integer(self.name(slot, extent))),
            FormMeasure::Length(extent) => Some(Expression::Length(self.name(slot, extent))),
        }
    }

    /// Returns the form of the items of the list in this slot.
    pub fn item_form(&self, slot: usize) -> Option<&Form> {
        self.symbols[slot].item.as_ref()
    }

    /// Returns a reference to the whole value in this slot, and not to a number.
    pub fn whole(&self, slot: usize) -> Name {
        self.name(slot, Interval { min: 0, max: 0 })
    }

    fn name(&self, slot: usize, extent: Interval) -> Name {
        Name {
            text: self.symbols[slot].name.clone(),
            slot,
            extent,
        }
    }
}
