//! `count(NAME, VALUE)` and `piece(NAME, VALUE)` in a condition: how often a value or a character
//! occurs in an entry, and how many of its cells hang together.

use super::{cells_of, pieces, set_cells};
use crate::inputs::forms::LiteralForm;
use crate::inputs::{Comparison, Name};
use crate::value::Value;
use fastrand::Rng;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Counted {
    Occurrences,
    /// The cells of the largest group that is joined by edges, in a grid.
    LargestPiece,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    pub counted: Counted,
    pub within: Name,
    pub wanted: Value,
    pub comparison: Comparison,
    pub limit: i128,
}

impl Count {
    fn is_of_character(&self) -> bool {
        self.wanted.as_char().is_some()
    }

    pub fn holds_for(&self, value: &Value) -> bool {
        let count = match self.counted {
            Counted::Occurrences => self.occurrences(value),
            Counted::LargestPiece => pieces::largest(&self.marks(value)),
        };
        self.comparison.holds(count as i128, self.limit)
    }

    /// Returns for each cell of each row whether it has the wanted value.
    fn marks(&self, grid: &Value) -> Vec<Vec<bool>> {
        let mut marks = Vec::new();
        for row in grid.as_list().unwrap_or(std::slice::from_ref(grid)) {
            let cells = cells_of(row, self.is_of_character());
            marks.push(cells.iter().map(|cell| *cell == self.wanted).collect());
        }
        marks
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
    pub(super) fn meet(
        &self,
        value: &mut Value,
        reserved: &[&Value],
        spares: &[Value],
        random: &mut Rng,
    ) {
        if self.holds_for(value) {
            return;
        }
        let mut cells = cells_of(value, self.is_of_character());
        let is_free = |cell: &&Value| !reserved.contains(cell);
        let mut free: Vec<Value> = cells.iter().filter(is_free).cloned().collect();
        if free.is_empty() {
            free.extend(spares.iter().filter(is_free).cloned());
        }
        if free.is_empty() {
            return;
        }
        if self.counted == Counted::LargestPiece {
            let fits = |size: usize| self.comparison.holds(size as i128, self.limit);
            for index in pieces::cells_to_clear(&self.marks(value), fits, random) {
                cells[index] = free[random.usize(..free.len())].clone();
            }
            return set_cells(value, self.is_of_character(), &mut cells.into_iter());
        }
        let mut count = self.occurrences(value) as i128;
        let mut order: Vec<usize> = (0..cells.len()).collect();
        random.shuffle(&mut order);
        let has_too_many = match self.comparison {
            Comparison::Less | Comparison::AtMost => true,
            _ => count > self.limit,
        };
        for index in order {
            if self.comparison.holds(count, self.limit) {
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
        let function = match self.counted {
            Counted::Occurrences => "count",
            Counted::LargestPiece => "piece",
        };
        write!(
            f,
            "{function}({name}, {wanted}) {} {}",
            self.comparison.operator(),
            self.limit
        )
    }
}
