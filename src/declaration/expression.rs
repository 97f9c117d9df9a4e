//! Bounds and lengths: arithmetic on numbers and earlier entries.

use super::Entry;

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(i128),
    /// By its position.
    Entry(usize),
    Operation(Box<Expression>, char, Box<Expression>),
}

/// Both ends count.
#[derive(Clone, Debug, PartialEq)]
pub struct Range(pub Expression, pub Expression);

fn apply(left: i128, operator: char, right: i128) -> Option<i128> {
    match operator {
        '+' => left.checked_add(right),
        '-' => left.checked_sub(right),
        _ => left.checked_mul(right),
    }
}

impl Expression {
    pub fn join(self, operator: char, right: Expression) -> Expression {
        Expression::Operation(Box::new(self), operator, Box::new(right))
    }

    /// `numbers` has one for each earlier entry.
    pub fn value(&self, numbers: &[i128]) -> Option<i128> {
        match self {
            Expression::Number(number) => Some(*number),
            Expression::Entry(entry) => numbers.get(*entry).copied(),
            Expression::Operation(left, operator, right) => {
                apply(left.value(numbers)?, *operator, right.value(numbers)?)
            }
        }
    }

    /// Bounds on its value; `None` if it could overflow.
    fn extent(&self, entries: &[Entry]) -> Option<(i128, i128)> {
        match self {
            Expression::Number(number) => Some((*number, *number)),
            Expression::Entry(entry) => entries[*entry].extent,
            Expression::Operation(left, operator, right) => {
                let ((a, b), (c, d)) = (left.extent(entries)?, right.extent(entries)?);
                let corners: Vec<i128> = [(a, c), (a, d), (b, c), (b, d)]
                    .iter()
                    .map(|&(x, y)| apply(x, *operator, y))
                    .collect::<Option<_>>()?;
                corners
                    .iter()
                    .copied()
                    .min()
                    .zip(corners.iter().copied().max())
            }
        }
    }

    pub fn entries(&self) -> Vec<usize> {
        match self {
            Expression::Number(_) => Vec::new(),
            Expression::Entry(entry) => vec![*entry],
            Expression::Operation(left, _, right) => [left.entries(), right.entries()].concat(),
        }
    }

    /// As source code, with `name` standing in for each entry.
    pub fn written(&self, name: &dyn Fn(usize) -> String) -> String {
        let operand = |side: &Expression| match side {
            Expression::Operation(..) => format!("({})", side.written(name)),
            _ => side.written(name),
        };
        match self {
            Expression::Number(number) => number.to_string(),
            Expression::Entry(entry) => name(*entry),
            Expression::Operation(left, operator, right) => {
                format!("{} {operator} {}", operand(left), operand(right))
            }
        }
    }
}

impl Range {
    pub fn between(low: i128, high: i128) -> Range {
        Range(Expression::Number(low), Expression::Number(high))
    }

    pub fn exact(&self) -> Option<&Expression> {
        (self.0 == self.1).then_some(&self.0)
    }

    /// `None` if it is empty.
    pub fn ends(&self, numbers: &[i128]) -> Option<(i128, i128)> {
        self.0
            .value(numbers)
            .zip(self.1.value(numbers))
            .filter(|(low, high)| low <= high)
    }

    /// Its ends as a length.
    pub fn counts(&self, numbers: &[i128]) -> Option<(usize, usize)> {
        let (low, high) = self.ends(numbers)?;
        Some((
            usize::try_from(low.max(0)).ok()?,
            usize::try_from(high).ok()?,
        ))
    }

    pub fn extent(&self, entries: &[Entry]) -> Option<(i128, i128)> {
        Some((self.0.extent(entries)?.0, self.1.extent(entries)?.1))
    }
}
