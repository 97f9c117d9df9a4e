//! A range of integers, floats or characters, such as `1..=n`.

use super::literal::character_literal;
use super::{FormMeasure, Layout, Rules};
use crate::inputs::generate::{Editor, Generator, Repairer, simpler_numbers};
use crate::inputs::stdin::StdinReader;
use crate::inputs::{Bounds, Expression, Scope};
use crate::value::Value;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct ScalarForm {
    /// The bounds as integers, which `kind` interprets.
    pub bounds: Bounds,
    pub kind: ScalarKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScalarKind {
    Integer,
    /// A float, multiplied by `scale`, which is a power of ten.
    Decimal {
        scale: i128,
    },
    /// A code point.
    Character,
}

impl ScalarKind {
    pub fn value_of(self, number: i128) -> Value {
        match self {
            ScalarKind::Integer => Value::Int(number),
            ScalarKind::Decimal { scale } => Value::Float(number as f64 / scale as f64),
            ScalarKind::Character => {
                Value::Str(char::from_u32(number as u32).unwrap_or('?').into())
            }
        }
    }

    fn number_of(self, value: &Value) -> Option<i128> {
        match self {
            ScalarKind::Integer => value.as_int(),
            ScalarKind::Decimal { scale } => Some((value.to_f64()? * scale as f64).round() as i128),
            ScalarKind::Character => Some(u32::from(value.as_char()?).into()),
        }
    }

    fn write_bound(self, bound: &Expression) -> String {
        match (self.value_of(0), bound.evaluate(&Scope::default())) {
            (Value::Float(_), Some(number)) => {
                let text = self.value_of(number).to_f64().unwrap_or(0.0).to_string();
                if text.contains('.') {
                    text
                } else {
                    text + ".0"
                }
            }
            (Value::Str(_), Some(number)) => {
                character_literal(self.value_of(number).as_char().unwrap_or('?'))
            }
            _ => bound.to_string(),
        }
    }
}

impl Rules for ScalarForm {
    fn generate(&self, generator: &mut Generator) -> Option<Value> {
        let mut allowed = generator.allowed(&self.bounds)?;
        if self.kind == ScalarKind::Integer {
            allowed = generator.within_max_abs(allowed);
        }
        let number = generator.integer(allowed);
        generator.spend(&self.bounds, number);
        Some(self.kind.value_of(number))
    }

    fn repair(&self, value: Value, repairer: &mut Repairer) -> Option<Value> {
        let allowed = self.bounds.evaluate(&repairer.scope)?;
        let number = self.kind.number_of(&value)?;
        if allowed.contains(number) {
            Some(value)
        } else {
            Some(self.kind.value_of(allowed.clamp(number)))
        }
    }

    fn list_edits<'a>(&'a self, value: &Value, editor: &mut Editor<'a>) {
        let allowed = self.bounds.evaluate(&editor.repairer.scope);
        let (Some(allowed), Some(number)) = (allowed, self.kind.number_of(value)) else {
            return;
        };
        let simpler = simpler_numbers(number, allowed).into_iter();
        editor.simplify(value, simpler.map(|number| self.kind.value_of(number)));
    }

    fn layout(&self) -> Layout {
        Layout::Word
    }

    fn read(&self, reader: &mut StdinReader) -> Option<Value> {
        match self.kind {
            ScalarKind::Integer => reader.word().parse().ok().map(Value::Int),
            ScalarKind::Decimal { .. } => reader.word().parse().ok().map(Value::Float),
            ScalarKind::Character => reader.string(),
        }
    }

    fn measure(&self) -> Option<FormMeasure> {
        match self.kind {
            ScalarKind::Integer => self.bounds.extent().map(FormMeasure::Integer),
            ScalarKind::Decimal { .. } | ScalarKind::Character => None,
        }
    }
}

impl fmt::Display for ScalarForm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.kind.write_bound(&self.bounds.low))?;
        if self.bounds.exact().is_none() {
            write!(f, "..={}", self.kind.write_bound(&self.bounds.high))?;
        }
        Ok(())
    }
}
