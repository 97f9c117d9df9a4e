//! The items of a list value.

use super::Value;
use super::packed::PackedIntegers;
use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

/// The items of a [`Value::List`]. Dereferences to a `Vec<Value>`.
///
/// A long list of integers stays as the text that was read until an item is asked for. Most such
/// lists are only passed to a driver or found equal to its reply, and neither needs the items.
#[derive(Clone)]
pub struct List(ListStorage);

#[derive(Clone)]
enum ListStorage {
    Plain(Vec<Value>),
    Packed(Box<(PackedIntegers, OnceLock<Vec<Value>>)>),
}

impl List {
    /// Returns the number of items. Never unpacks the list.
    pub fn len(&self) -> usize {
        self.packed()
            .map_or_else(|| self.deref().len(), |it| it.length)
    }

    /// Returns the items that are lists or maps. Never unpacks the list.
    pub fn nested(&self) -> impl Iterator<Item = &Value> {
        let items: &[Value] = match &self.0 {
            ListStorage::Plain(items) => items,
            ListStorage::Packed(_) => &[],
        };
        items.iter().filter(|item| !item.is_scalar())
    }

    /// Like [`List::nested`], but mutable.
    pub fn nested_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let items: &mut [Value] = match &mut self.0 {
            ListStorage::Plain(items) => items,
            ListStorage::Packed(_) => &mut [],
        };
        items.iter_mut().filter(|item| !item.is_scalar())
    }

    pub(super) fn packed(&self) -> Option<&PackedIntegers> {
        match &self.0 {
            ListStorage::Plain(_) => None,
            ListStorage::Packed(packed) => Some(&packed.0),
        }
    }
}

fn unpack(integers: &PackedIntegers) -> Vec<Value> {
    let mut items = Vec::with_capacity(integers.length);
    integers.for_each(|number| items.push(Value::Int(number.into())));
    items
}

impl Deref for List {
    type Target = Vec<Value>;

    fn deref(&self) -> &Vec<Value> {
        match &self.0 {
            ListStorage::Plain(items) => items,
            ListStorage::Packed(packed) => packed.1.get_or_init(|| unpack(&packed.0)),
        }
    }
}

impl DerefMut for List {
    fn deref_mut(&mut self) -> &mut Vec<Value> {
        if let ListStorage::Packed(packed) = &mut self.0 {
            let items = packed.1.take().unwrap_or_else(|| unpack(&packed.0));
            self.0 = ListStorage::Plain(items);
        }
        match &mut self.0 {
            ListStorage::Plain(items) => items,
            ListStorage::Packed(_) => unreachable!("the list was just unpacked"),
        }
    }
}

impl PartialEq for List {
    fn eq(&self, other: &List) -> bool {
        match (self.packed(), other.packed()) {
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => **self == **other,
        }
    }
}

impl fmt::Debug for List {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl From<PackedIntegers> for List {
    fn from(integers: PackedIntegers) -> List {
        List(ListStorage::Packed(Box::new((integers, OnceLock::new()))))
    }
}

impl From<Vec<Value>> for List {
    fn from(items: Vec<Value>) -> List {
        List(ListStorage::Plain(items))
    }
}

impl From<List> for Vec<Value> {
    fn from(mut list: List) -> Vec<Value> {
        std::mem::take(&mut list)
    }
}

impl FromIterator<Value> for List {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> List {
        Vec::from_iter(items).into()
    }
}

impl<'a> IntoIterator for &'a List {
    type Item = &'a Value;
    type IntoIter = std::slice::Iter<'a, Value>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a> IntoIterator for &'a mut List {
    type Item = &'a mut Value;
    type IntoIter = std::slice::IterMut<'a, Value>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
