//! `grid[0][0] == 0` or `s[0] != '0'` in a condition: the value of one cell or item.

use crate::inputs::forms::LiteralForm;
use crate::inputs::{Expression, Name, Scope};
use crate::value::{Value, characters};
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct FixedCell {
    pub within: Name,
    /// The position from 0 at each depth.
    pub indices: Vec<Expression>,
    /// Whether the cell must have the value, or must not.
    pub is_equal: bool,
    pub value: Value,
}

impl FixedCell {
    fn path(&self, scope: &Scope) -> Option<Vec<usize>> {
        let indices = self.indices.iter();
        indices
            .map(|it| usize::try_from(it.evaluate(scope)?).ok())
            .collect()
    }

    /// A cell that is not there differs from every value.
    pub fn holds_for(&self, whole: &Value, scope: &Scope) -> bool {
        let cell = self.path(scope).and_then(|path| get(whole, &path));
        (cell.as_ref() == Some(&self.value)) == self.is_equal
    }

    pub(super) fn meet(&self, whole: &mut Value, spares: &[Value], scope: &Scope) {
        let wanted = if self.is_equal {
            Some(&self.value)
        } else {
            spares.iter().rfind(|spare| **spare != self.value)
        };
        if !self.holds_for(whole, scope)
            && let (Some(path), Some(wanted)) = (self.path(scope), wanted)
        {
            set(whole, &path, wanted);
        }
    }
}

fn get(value: &Value, path: &[usize]) -> Option<Value> {
    match (value, path) {
        (_, []) => Some(value.clone()),
        (Value::Str(text), [index]) => Some(Value::Str(text.chars().nth(*index)?.into())),
        (_, [index, rest @ ..]) => get(value.as_list()?.get(*index)?, rest),
    }
}

fn set(value: &mut Value, path: &[usize], wanted: &Value) {
    match (value, path) {
        (cell, []) => *cell = wanted.clone(),
        (Value::Str(text), [index]) => {
            let mut cells = characters(text);
            if let Some(cell) = cells.get_mut(*index) {
                *cell = wanted.clone();
            }
            *text = cells.iter().filter_map(Value::as_char).collect();
        }
        (Value::List(items), [index, rest @ ..]) => {
            if let Some(item) = items.into_iter().nth(*index) {
                set(item, rest, wanted);
            }
        }
        _ => {}
    }
}

impl fmt::Display for FixedCell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.within.text)?;
        for index in &self.indices {
            write!(f, "[{index}]")?;
        }
        let operator = if self.is_equal { "==" } else { "!=" };
        write!(f, " {operator} {}", LiteralForm(self.value.clone()))
    }
}
