//! `count(NAME, VALUE)` in a condition: how often a value, or a character, occurs in an entry.
//!
//! A random grid never has exactly one start and one exit, so a count is met by changing cells.

use super::forms::LiteralForm;
use super::{Comparison, Name};
use crate::value::Value;
use fastrand::Rng;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    pub within: Name,
    pub wanted: Value,
    pub comparison: Comparison,
    pub limit: i128,
}

/// Returns the scalars within a value, with each string split into its characters if asked.
pub fn cells_of(value: &Value, splits_strings: bool) -> Vec<Value> {
    match value {
        Value::List(items) => items
            .iter()
            .flat_map(|it| cells_of(it, splits_strings))
            .collect(),
        Value::Str(text) if splits_strings => crate::value::characters(text),
        scalar => vec![scalar.clone()],
    }
}

/// Puts back cells that `cells_of` took out.
fn set_cells(value: &mut Value, splits_strings: bool, cells: &mut impl Iterator<Item = Value>) {
    match value {
        Value::List(items) => {
            for item in items {
                set_cells(item, splits_strings, cells);
            }
        }
        Value::Str(text) if splits_strings => {
            let chars = cells.take(text.chars().count());
            *text = chars.filter_map(|ch| ch.as_char()).collect();
        }
        scalar => *scalar = cells.next().unwrap_or(Value::Null),
    }
}

impl Count {
    fn is_of_character(&self) -> bool {
        self.wanted.as_char().is_some()
    }

    pub fn holds_for(&self, value: &Value) -> bool {
        self.comparison
            .holds(self.occurrences(value) as i128, self.limit)
    }

    fn occurrences(&self, value: &Value) -> usize {
        match (value, self.wanted.as_char()) {
            (Value::List(items), _) => items.iter().map(|item| self.occurrences(item)).sum(),
            (Value::Str(text), Some(ch)) => text.matches(ch).count(),
            (scalar, _) => usize::from(*scalar == self.wanted),
        }
    }

    /// Changes random cells until the count is met, if it can be. The `reserved` values, which some
    /// condition counts, are neither overwritten nor copied.
    pub fn meet(&self, value: &mut Value, reserved: &[&Value], random: &mut Rng) {
        let mut count = self.occurrences(value) as i128;
        if self.comparison.holds(count, self.limit) {
            return;
        }
        let mut cells = cells_of(value, self.is_of_character());
        let mut order: Vec<usize> = (0..cells.len()).collect();
        random.shuffle(&mut order);
        let free: Vec<Value> = cells
            .iter()
            .filter(|it| !reserved.contains(it))
            .cloned()
            .collect();
        let has_too_many = match self.comparison {
            Comparison::Less | Comparison::AtMost => true,
            _ => count > self.limit,
        };
        for index in order {
            if self.comparison.holds(count, self.limit) || free.is_empty() {
                break;
            }
            if has_too_many && cells[index] == self.wanted {
                cells[index] = free[random.usize(..free.len())].clone();
                count -= 1;
            } else if !has_too_many && !reserved.contains(&&cells[index]) {
                cells[index] = self.wanted.clone();
                count += 1;
            }
        }
        set_cells(value, self.is_of_character(), &mut cells.into_iter());
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (name, wanted) = (&self.within.text, LiteralForm(self.wanted.clone()));
        write!(
            f,
            "count({name}, {wanted}) {} {}",
            self.comparison.operator(),
            self.limit
        )
    }
}
