//! `item_of(NAME)`: an item of an earlier list.

use super::{Form, FormMeasure, Layout, Rules};
use crate::inputs::generate::{Editor, Generator, Repairer};
use crate::inputs::stdin::StdinReader;
use crate::inputs::{Expression, Interval, Name, Scope};
use crate::value::Value;
use std::fmt;

/// Number of the list's first items that shrinking tries in place of a value.
const SIMPLER_ITEMS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct ItemOfForm {
    pub list: Name,
    /// The form of that list's items.
    pub item: Form,
}

impl ItemOfForm {
    fn items<'a>(&self, scope: &'a Scope) -> &'a [Value] {
        let list = scope.value(self.list.slot).and_then(Value::as_list);
        list.unwrap_or_default()
    }

    /// Returns the first item from this position on that is not a null in a binary tree.
    fn item_from(&self, index: usize, scope: &Scope) -> Option<Value> {
        let mut items = self.items(scope).iter().skip(index);
        items.find(|item| **item != Value::Null).cloned()
    }
}

impl Rules for ItemOfForm {
    fn generate(&self, generator: &mut Generator) -> Option<Value> {
        let index = generator.integer(Interval::indices(self.items(&generator.scope).len())?);
        self.item_from(index as usize, &generator.scope)
    }

    fn repair(&self, value: Value, repairer: &mut Repairer) -> Option<Value> {
        if value != Value::Null && repairer.scope.has_item(self.list.slot, &value) {
            Some(value)
        } else {
            self.item_from(0, &repairer.scope)
        }
    }

    fn list_edits<'a>(&'a self, value: &Value, editor: &mut Editor<'a>) {
        let items = self.items(&editor.repairer.scope).iter();
        let first_items: Vec<Value> = items.take(SIMPLER_ITEMS).cloned().collect();
        editor.simplify(value, first_items);
    }

    fn layout(&self) -> Layout {
        self.item.rules().layout()
    }

    fn read(&self, reader: &mut StdinReader) -> Option<Value> {
        self.item.rules().read(reader)
    }

    fn write(&self, value: &Value, text: &mut String) {
        self.item.rules().write(value, text);
    }

    fn max_values(&self) -> i128 {
        self.item.rules().max_values()
    }

    fn measure(&self) -> Option<FormMeasure> {
        self.item.rules().measure()
    }

    fn item_form(&self) -> Option<Form> {
        self.item.rules().item_form()
    }

    fn item_count(&self) -> Option<Expression> {
        self.item.rules().item_count()
    }
}

impl fmt::Display for ItemOfForm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "item_of({})", self.list.text)
    }
}
