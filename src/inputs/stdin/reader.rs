//! Reads words, lines and lists from a program's input.

use crate::inputs::Expression;
use crate::inputs::generate::Repairer;
use crate::value::Value;

pub struct StdinReader<'a> {
    pub rest: &'a str,
    /// Holder of the current value's scope.
    pub repairer: Repairer,
}

impl<'a> StdinReader<'a> {
    pub(super) fn has_more(&self) -> bool {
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

    pub(super) fn end_line_if_blank(&mut self) {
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

    pub(super) fn line(&mut self) -> &'a str {
        let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        self.rest = rest;
        line.trim_end_matches('\r')
    }

    pub fn counted_items(
        &mut self,
        count: &Expression,
        read: impl Fn(&mut Self) -> Option<Value>,
    ) -> Option<Vec<Value>> {
        // A wrong count could be huge, but the text cannot hold more items than bytes.
        let count = usize::try_from(count.evaluate(&self.repairer.scope)?).ok()?;
        let mut items = Vec::new();
        for index in 0..count.min(self.rest.len() + 1) {
            items.push(self.item(index, &read)?);
        }
        Some(items)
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

    pub fn remaining_items(
        &mut self,
        read: impl Fn(&mut Self) -> Option<Value>,
    ) -> Option<Vec<Value>> {
        // A row of no items consumes nothing, so this loop needs a bound.
        let max = self.rest.len();
        let mut items = Vec::new();
        while self.has_more() && items.len() < max {
            items.push(self.item(items.len(), &read)?);
        }
        Some(items)
    }
}
