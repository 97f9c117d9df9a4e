//! The *stdin form*: the entries of the `[input]` table as the text that a program reads.
//!
//! The declaration's `lines` say which entries share a line. A list of words takes one line, and a
//! list of anything else takes a line for each item.

use super::generate::Repairer;
use super::{Declaration, Expression, Form};
use crate::value::{Value, plain_text};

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

/// Appends a value as whole lines. Neighbouring words share one, and each list starts its own.
pub fn write_value(value: &Value, text: &mut String) {
    let Value::List(items) = value else {
        *text += &plain_text::word(value);
        return text.push('\n');
    };
    let mut follows_word = false;
    for item in items {
        if follows_word && item.is_scalar() {
            continue_line(text);
        }
        write_value(item, text);
        follows_word = item.is_scalar();
    }
    if items.is_empty() {
        text.push('\n');
    }
}

/// Makes what is written next go on the last line, after a space.
pub fn continue_line(text: &mut String) {
    text.pop();
    text.push(' ');
}

/// Returns the value of each entry that the text holds, or `None` if the text has another shape.
pub fn read(declaration: &Declaration, text: &str) -> Option<Vec<Option<Value>>> {
    let entries = declaration.entries();
    let mut reader = Reader {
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
                scope.push(&entries[earlier].form, value);
            }
            let form = &entries[index].form;
            // A string that has its line to itself may hold spaces, or be empty.
            values[index] = Some(match line.len() {
                1 if form.is_string() => Value::Str(reader.line().to_owned()),
                1 => reader.entry_on_own_line(form)?,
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

pub struct Reader<'a> {
    pub rest: &'a str,
    /// This holds the scope of the value in hand.
    pub repairer: Repairer,
}

impl<'a> Reader<'a> {
    fn has_more(&self) -> bool {
        !self.rest.trim_start().is_empty()
    }

    /// Reads a word, and also moves past the end of the line if the word is its last.
    pub fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        self.rest = rest;
        self.end_line_if_blank();
        word
    }

    /// A list whose count is zero has nothing to read, but may have been given an empty line.
    fn entry_on_own_line(&mut self, form: &Form) -> Option<Value> {
        let length_before = self.rest.len();
        let value = form.rules().read(self)?;
        if self.rest.len() == length_before {
            let mut written = String::new();
            form.rules().write(&value, &mut written);
            if written == "\n" {
                self.end_line_if_blank();
            }
        }
        Some(value)
    }

    fn end_line_if_blank(&mut self) {
        let rest = self.rest.trim_start_matches([' ', '\r']);
        self.rest = rest.strip_prefix('\n').unwrap_or(rest);
    }

    /// Reads a word as a string, if there is one.
    pub fn string(&mut self) -> Option<Value> {
        match self.word() {
            "" => None,
            word => Some(Value::Str(word.to_owned())),
        }
    }

    fn line(&mut self) -> &'a str {
        let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        self.rest = rest;
        line.trim_end_matches('\r')
    }

    /// Reads the items of a list. With no declared count, a list of words runs to the end of its
    /// line, and a list of rows to the end of the text.
    pub fn list(&mut self, item: &Form, count: Option<&Expression>) -> Option<Value> {
        let items = match count {
            Some(count) => {
                // A wrong count could be huge, but the text cannot hold more items than bytes.
                let count = usize::try_from(count.evaluate(&self.repairer.scope)?).ok()?;
                let mut items = Vec::new();
                for index in 0..count.min(self.rest.len() + 1) {
                    items.push(self.item(index, |reader| item.rules().read(reader))?);
                }
                items
            }
            None if item.is_word() => self.rest_of_line(|reader| item.rules().read(reader))?,
            None => self.remaining_items(|reader| item.rules().read(reader))?,
        };
        Some(Value::list(items))
    }

    fn item<T>(&mut self, index: usize, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer_index = std::mem::replace(&mut self.repairer.scope.index, index);
        let item = read(self);
        self.repairer.scope.index = outer_index;
        item
    }

    pub fn rest_of_line(
        &mut self,
        read: impl Fn(&mut Self) -> Option<Value>,
    ) -> Option<Vec<Value>> {
        let line = self.line();
        let after_line = std::mem::replace(&mut self.rest, line);
        let items = self.remaining_items(read);
        self.rest = after_line;
        items
    }

    fn remaining_items(&mut self, read: impl Fn(&mut Self) -> Option<Value>) -> Option<Vec<Value>> {
        // A row of no items consumes nothing, so this loop needs a bound.
        let most = self.rest.len();
        let mut items = Vec::new();
        while self.has_more() && items.len() < most {
            items.push(self.item(items.len(), &read)?);
        }
        Some(items)
    }
}
