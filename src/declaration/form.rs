//! A *form* says which values one line of the `[input]` table may take, as `[1..=9; n]` does.
//!
//! A form also converts between a value and its encoding in a sample, where every scalar is an
//! integer and every string is a list.

use super::bounds::Operator;
use super::{Bounds, Expression};
use crate::value::{Value, characters, plain_text};

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// The bounds are those of the integer that encodes the scalar.
    Scalar(Bounds, ScalarKind),
    List(Box<ListForm>),
    Tuple(Vec<Form>),
    /// The bounds are those of its length.
    Permutation(Bounds),
    /// This is a list of edges. The bounds are those of the number of vertices.
    Tree(Bounds),
}

#[derive(Clone, Debug, PartialEq)]
pub struct ListForm {
    pub item: Form,
    pub length: Bounds,
    /// The items are characters, and the solution sees them as one string.
    pub is_string: bool,
    pub sorted: bool,
    pub distinct: bool,
}

/// What the integer that encodes a scalar stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum ScalarKind {
    Integer,
    /// It is a float, multiplied by this power of ten.
    Decimal {
        scale: i128,
    },
    /// It is a code point.
    Character,
    /// It is an index into these values.
    Choice(Vec<Value>),
}

impl Form {
    pub fn choice(values: Vec<Value>) -> Form {
        Form::Scalar(
            Bounds::between(0, values.len() as i128 - 1),
            ScalarKind::Choice(values),
        )
    }

    /// Returns the bounds of a list's length, or of a tree's number of vertices.
    pub fn length(&self) -> Option<&Bounds> {
        match self {
            Form::List(list) => Some(&list.length),
            Form::Permutation(length) | Form::Tree(length) => Some(length),
            Form::Scalar(..) | Form::Tuple(_) => None,
        }
    }

    /// Returns this form's length and the lengths of all the forms inside it.
    pub fn all_lengths(&self) -> Vec<&Bounds> {
        let mut lengths = Vec::from_iter(self.length());
        match self {
            Form::List(list) => lengths.extend(list.item.all_lengths()),
            Form::Tuple(fields) => lengths.extend(fields.iter().flat_map(Form::all_lengths)),
            Form::Scalar(..) | Form::Permutation(_) | Form::Tree(_) => {}
        }
        lengths
    }

    /// Returns how many items a list has, where the earlier entries settle that.
    pub fn item_count(&self) -> Option<Expression> {
        let length = self.length()?.exact()?.clone();
        match self {
            Form::Tree(_) => Some(length.combine(Operator::Subtract, Expression::Number(1))),
            _ => Some(length),
        }
    }

    /// Returns the shape of the items of any kind of list. It is meant for reading them, so the
    /// numbers of a permutation or a tree come without their true bounds.
    pub fn item_shape(&self) -> Option<Form> {
        let integer = Form::Scalar(Bounds::between(0, 0), ScalarKind::Integer);
        match self {
            Form::List(list) => Some(list.item.clone()),
            Form::Permutation(_) => Some(integer),
            Form::Tree(_) => Some(Form::Tuple(vec![integer.clone(), integer])),
            Form::Scalar(..) | Form::Tuple(_) => None,
        }
    }

    /// Says whether a program gets this as one word.
    pub fn is_word(&self) -> bool {
        matches!(self, Form::Scalar(..)) || self.is_string()
    }

    pub fn is_string(&self) -> bool {
        matches!(self, Form::List(list) if list.is_string)
    }

    /// Says whether a program gets this as a line for each item.
    pub fn has_rows(&self) -> bool {
        match self {
            Form::Tree(_) => true,
            Form::List(list) => !list.item.is_word(),
            Form::Scalar(..) | Form::Tuple(_) | Form::Permutation(_) => false,
        }
    }

    /// Returns the integer that later bounds see under this entry's name. Only an integer may be
    /// named in a bound, so the 0 for anything else is never used.
    pub fn integer_for_bounds(&self, encoded: &Value) -> i128 {
        match self {
            Form::Scalar(..) => self.decode(encoded).as_int().unwrap_or(0),
            _ => 0,
        }
    }

    pub fn decode(&self, encoded: &Value) -> Value {
        match (self, encoded) {
            (Form::Scalar(_, kind), Value::Int(number)) => kind.decode(*number),
            (Form::Tuple(fields), Value::List(items)) => Value::List(
                fields
                    .iter()
                    .zip(items)
                    .map(|(field, item)| field.decode(item))
                    .collect(),
            ),
            (Form::List(list), Value::List(items)) => {
                let items = items.iter().map(|item| list.item.decode(item));
                if list.is_string {
                    Value::Str(items.map(|item| plain_text::word(&item)).collect())
                } else {
                    Value::List(items.collect())
                }
            }
            _ => encoded.clone(),
        }
    }

    /// Returns `None` if the value has another shape.
    pub fn encode(&self, value: &Value) -> Option<Value> {
        match (self, value) {
            (Form::Scalar(_, kind), _) => kind.encode(value).map(Value::Int),
            (Form::Permutation(_) | Form::Tree(_), Value::List(_)) => Some(value.clone()),
            (Form::Tuple(fields), Value::List(items)) => {
                let mut encoded = Vec::new();
                for (field, item) in fields.iter().zip(items) {
                    encoded.push(field.encode(item)?);
                }
                Some(Value::List(encoded))
            }
            (Form::List(list), Value::Str(text)) => list.item.encode_each(&characters(text)),
            (Form::List(list), Value::List(items)) => list.item.encode_each(items),
            _ => None,
        }
    }

    fn encode_each(&self, items: &[Value]) -> Option<Value> {
        let encoded: Option<Vec<Value>> = items.iter().map(|item| self.encode(item)).collect();
        Some(Value::List(encoded?))
    }
}

impl ScalarKind {
    fn decode(&self, number: i128) -> Value {
        match self {
            ScalarKind::Integer => Value::Int(number),
            ScalarKind::Decimal { scale } => Value::Float(number as f64 / *scale as f64),
            ScalarKind::Character => {
                Value::Str(char::from_u32(number as u32).unwrap_or('?').into())
            }
            ScalarKind::Choice(values) => values[number as usize].clone(),
        }
    }

    fn encode(&self, value: &Value) -> Option<i128> {
        match (self, value) {
            (ScalarKind::Integer, _) => value.as_int(),
            (ScalarKind::Decimal { scale }, Value::Float(number)) => {
                Some((number * *scale as f64).round() as i128)
            }
            (ScalarKind::Decimal { scale }, _) => value.as_int()?.checked_mul(*scale),
            (ScalarKind::Character, _) => Some(u32::from(value.as_char()?).into()),
            (ScalarKind::Choice(values), _) => {
                Some(values.iter().position(|choice| choice == value)? as i128)
            }
        }
    }
}
