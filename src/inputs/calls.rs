//! Converts between the entries that declare a design problem and the two values of its cases.
//!
//! The constructor's parameters have an entry each. `calls` is a list whose items are each a
//! method's name followed by its arguments, or just that name.

use super::forms::{Form, LiteralForm};
use crate::value::{CallList, ListedCall, Value};

pub const CALLS_ENTRY: &str = "calls";

/// Converts the entries, which are the constructor's arguments and then the calls, to a case.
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

/// Collects the strings that the calls of a form can start with.
pub fn collect_method_names(form: &Form, names: &mut Vec<String>) {
    match form {
        Form::Literal(LiteralForm(Value::Str(name))) => names.push(name.clone()),
        Form::List(list) => collect_method_names(&list.item, names),
        Form::Choice(choice) => {
            for option in &choice.options {
                collect_method_names(option, names);
            }
        }
        Form::Record(record) => {
            if let Some(first) = record.fields.first() {
                collect_method_names(&first.form, names);
            }
        }
        _ => {}
    }
}
