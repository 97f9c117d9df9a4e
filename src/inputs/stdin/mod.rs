//! Converts between the entries of the `[input]` table and the text that a program reads.
//!
//! The declaration's `lines` say which entries share a line. A list of words takes one line, and a
//! list of anything else takes a line for each item.

mod reader;
mod writer;

pub use reader::StdinReader;
pub use writer::{continue_line, write_value};

use super::generate::Repairer;
use super::{Declaration, Form};
use crate::value::Value;

pub fn write(declaration: &Declaration, values: &[Value]) -> String {
    let mut text = String::new();
    for line in &declaration.lines {
        let start = text.len();
        for &index in line {
            if text.len() > start {
                continue_line(&mut text);
            }
            let form = &declaration.entries()[index].form;
            form.rules().write(&values[index], &mut text);
        }
        if line.is_empty() {
            text.push('\n');
        }
    }
    text
}

/// Returns the value of each entry that the text holds, or `None` if the text has another shape.
pub fn read(declaration: &Declaration, text: &str) -> Option<Vec<Option<Value>>> {
    let entries = declaration.entries();
    let mut reader = StdinReader {
        rest: text,
        repairer: Repairer::default(),
    };
    let mut values: Vec<Option<Value>> = vec![None; entries.len()];
    for line in &declaration.lines {
        for &index in line {
            // The lines may give the entries in another order, so the scope is filled as needed.
            let scope = &mut reader.repairer.scope;
            scope.take_from(scope.next_slot().min(index));
            for earlier in scope.next_slot()..index {
                let value = values[earlier].clone().unwrap_or(Value::Null);
                entries[earlier].form.push_value(value, scope);
            }
            let form = &entries[index].form;
            // A string that has its line to itself may hold spaces, or be empty.
            values[index] = Some(match line.len() {
                1 if form.is_string() => Value::Str(reader.line().to_owned()),
                1 => read_entry_on_own_line(form, &mut reader)?,
                _ => form.rules().read(&mut reader)?,
            });
        }
    }
    if reader.has_more() {
        None
    } else {
        Some(values)
    }
}

/// Reads an entry that has a line to itself. A list whose count is zero has nothing to read, but
/// may have been given an empty line.
fn read_entry_on_own_line(form: &Form, reader: &mut StdinReader) -> Option<Value> {
    let length_before = reader.rest.len();
    let value = form.rules().read(reader)?;
    if reader.rest.len() == length_before {
        let mut written = String::new();
        form.rules().write(&value, &mut written);
        if written == "\n" {
            reader.end_line_if_blank();
        }
    }
    Some(value)
}
