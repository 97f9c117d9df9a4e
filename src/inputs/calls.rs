//! Converts between the entries that declare a design problem and the two values of its cases.
//!
//! The constructor's parameters have an entry each. `calls` is a list whose items are each a
//! method's name followed by its arguments, or just that name.

use crate::value::{CallList, ListedCall, Value};

pub const CALLS_ENTRY: &str = "calls";

/// `entries` has the constructor's arguments, and then the calls.
pub fn to_case(class: &str, entries: &[Value]) -> Option<Vec<Value>> {
    let (items, arguments) = entries.split_last()?;
    let name = class;
    let mut calls = vec![ListedCall { name, arguments }];
    for item in items.as_list()? {
        let parts = item.as_list().unwrap_or(std::slice::from_ref(item));
        let (name, arguments) = parts.split_first()?;
        let name = name.as_str()?;
        calls.push(ListedCall { name, arguments });
    }
    Some(CallList::values_of(&calls))
}

pub fn from_case(values: &[Value]) -> Option<Vec<Value>> {
    let list = CallList::of(values)?;
    let mut items = Vec::new();
    for call in &list.calls[1..] {
        let name = Value::Str(call.name.to_owned());
        items.push(Value::list([&[name], call.arguments].concat()));
    }
    Some([list.calls[0].arguments, &[Value::list(items)]].concat())
}
