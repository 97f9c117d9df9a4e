//! One fixed value among the options of `one_of`, such as `"up"`.

use super::{FormMeasure, Layout, Rules};
use crate::inputs::Interval;
use crate::inputs::generate::{Editor, Generator, Repairer};
use crate::inputs::stdin::StdinReader;
use crate::value::{Value, plain_text};
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct LiteralForm(pub Value);

impl Rules for LiteralForm {
    fn generate(&self, _generator: &mut Generator) -> Option<Value> {
        Some(self.0.clone())
    }

    fn repair(&self, value: Value, _repairer: &mut Repairer) -> Option<Value> {
        if value.is_scalar() {
            Some(self.0.clone())
        } else {
            None
        }
    }

    fn allows(&self, value: &Value, _repairer: &mut Repairer) -> bool {
        *value == self.0
    }

    fn list_edits<'a>(&'a self, _value: &Value, _editor: &mut Editor<'a>) {}

    fn layout(&self) -> Layout {
        Layout::Word
    }

    fn read(&self, reader: &mut StdinReader) -> Option<Value> {
        for word in plain_text::word(&self.0).split_whitespace() {
            if reader.word() != word {
                return None;
            }
        }
        Some(self.0.clone())
    }

    fn measure(&self) -> Option<FormMeasure> {
        Interval::spanning(&[self.0.as_int()?]).map(FormMeasure::Integer)
    }
}

impl fmt::Display for LiteralForm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Value::Str(text) if text.chars().all(is_plain) => write!(f, "'{text}'"),
            other => write!(f, "{other}"),
        }
    }
}

pub fn character_literal(ch: char) -> String {
    LiteralForm(Value::Str(ch.into())).to_string()
}

/// Returns whether a character can stand between single quotes as it is.
fn is_plain(ch: char) -> bool {
    !ch.is_control() && ch != '\'' && ch != '\\'
}
