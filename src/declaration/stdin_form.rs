//! The *stdin form*: the entries of the `[input]` table as the text that a program reads.
//!
//! The declaration's `lines` say which entries share a line. A list of words takes one line, and a
//! list of lists or tuples takes a line for each row.

use super::{Declaration, Form, ScalarKind};
use crate::value::{Value, plain_text};

pub fn write(declaration: &Declaration, values: &[Value]) -> String {
    let mut text = String::new();
    for line in &declaration.lines {
        let parts: Vec<String> = line
            .iter()
            .map(|&index| plain_text::lines(&values[index]))
            .collect();
        // An empty list of words is an empty line, but no rows make no lines at all.
        if parts == [""] && declaration.entries[line[0]].form.has_rows() {
            continue;
        }
        text += &parts.join(" ");
        text += "\n";
    }
    text
}

/// Returns the value of each entry that the text holds, or `None` if the text has another shape.
pub fn read(declaration: &Declaration, text: &str) -> Option<Vec<Option<Value>>> {
    let mut reader = Reader { rest: text };
    let mut values = vec![None; declaration.entries.len()];
    let mut integers = vec![0; declaration.entries.len()];
    for line in &declaration.lines {
        for &index in line {
            let form = &declaration.entries[index].form;
            // A string that has its line to itself may hold spaces, or be empty.
            let value = if form.is_string() && line.len() == 1 {
                Value::Str(reader.line().to_owned())
            } else {
                reader.value(form, &integers)?
            };
            integers[index] = value.as_int().unwrap_or(0);
            values[index] = Some(value);
        }
    }
    if reader.has_more() {
        None
    } else {
        Some(values)
    }
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn has_more(&self) -> bool {
        !self.rest.trim_start().is_empty()
    }

    /// Reads a word, and also moves past the end of the line if the word is its last.
    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        let rest = rest.trim_start_matches([' ', '\r']);
        self.rest = rest.strip_prefix('\n').unwrap_or(rest);
        word
    }

    fn line(&mut self) -> &'a str {
        let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        self.rest = rest;
        line.trim_end_matches('\r')
    }

    fn value(&mut self, form: &Form, earlier: &[i128]) -> Option<Value> {
        match form {
            Form::Scalar(_, ScalarKind::Integer) => self.word().parse().ok().map(Value::Int),
            Form::Scalar(_, ScalarKind::Decimal { .. }) => {
                self.word().parse().ok().map(Value::Float)
            }
            Form::Scalar(_, ScalarKind::Choice(values)) => {
                let word = self.word();
                values
                    .iter()
                    .find(|value| plain_text::word(value) == word)
                    .cloned()
            }
            _ if form.is_word() => match self.word() {
                "" => None,
                word => Some(Value::Str(word.to_owned())),
            },
            Form::Tuple(fields) => {
                let mut items = Vec::new();
                for field in fields {
                    items.push(self.value(field, earlier)?);
                }
                Some(Value::List(items))
            }
            _ => self.list(form, earlier).map(Value::List),
        }
    }

    /// Reads the items of a list. With no declared count, a list of words runs to the end of its
    /// line, and a list of rows to the end of the text.
    fn list(&mut self, form: &Form, earlier: &[i128]) -> Option<Vec<Value>> {
        let item = form.item_shape()?;
        match form.item_count() {
            Some(count) => {
                // A wrong count could be huge, but the text cannot hold more items than bytes.
                let count = count.evaluate(earlier)?.min(self.rest.len() as i128 + 1);
                (0..count).map(|_| self.value(&item, earlier)).collect()
            }
            None if form.has_rows() => self.remaining_items(&item, earlier),
            None => Reader { rest: self.line() }.remaining_items(&item, earlier),
        }
    }

    fn remaining_items(&mut self, item: &Form, earlier: &[i128]) -> Option<Vec<Value>> {
        // A row of no items consumes nothing, so this loop needs a bound.
        let most = self.rest.len();
        let mut items = Vec::new();
        while self.has_more() && items.len() < most {
            items.push(self.value(item, earlier)?);
        }
        Some(items)
    }
}
