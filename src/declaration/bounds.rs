//! The bounds of a value or a length, such as `1..=2 * n`.
//!
//! Each end is an `Expression`: arithmetic on numbers and on earlier entries of the declaration.
//! Evaluating one takes `earlier`, which holds the integer value of each of those entries.

use super::Entry;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(i128),
    /// This is the value of the entry with this index.
    Entry(usize),
    Operation(Box<Expression>, Operator, Box<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
}

/// Both ends are included.
#[derive(Clone, Debug, PartialEq)]
pub struct Bounds {
    pub low: Expression,
    pub high: Expression,
}

/// The integers from `least` to `most`, with both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub least: i128,
    pub most: i128,
}

impl Interval {
    /// Returns the smallest interval that holds all the numbers, if there are any.
    pub fn spanning(numbers: &[i128]) -> Option<Interval> {
        Some(Interval {
            least: *numbers.iter().min()?,
            most: *numbers.iter().max()?,
        })
    }

    /// Returns the member that is nearest to `number`.
    pub fn clamp(self, number: i128) -> i128 {
        number.clamp(self.least, self.most)
    }
}

impl Operator {
    fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
        }
    }
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Operator::Add => "+",
            Operator::Subtract => "-",
            Operator::Multiply => "*",
        })
    }
}

impl Expression {
    pub fn combine(self, operator: Operator, right: Expression) -> Expression {
        Expression::Operation(Box::new(self), operator, Box::new(right))
    }

    /// Returns `None` on an overflow.
    pub fn evaluate(&self, earlier: &[i128]) -> Option<i128> {
        match self {
            Expression::Number(number) => Some(*number),
            Expression::Entry(index) => earlier.get(*index).copied(),
            Expression::Operation(left, operator, right) => {
                operator.apply(left.evaluate(earlier)?, right.evaluate(earlier)?)
            }
        }
    }

    /// Returns an interval that holds every value it can take, or `None` if it could overflow.
    fn extent(&self, entries: &[Entry]) -> Option<Interval> {
        match self {
            Expression::Number(number) => Interval::spanning(&[*number]),
            Expression::Entry(index) => entries[*index].extent,
            Expression::Operation(left, operator, right) => {
                // Each operator has its extremes where both operands have theirs.
                let (left, right) = (left.extent(entries)?, right.extent(entries)?);
                Interval::spanning(&[
                    operator.apply(left.least, right.least)?,
                    operator.apply(left.least, right.most)?,
                    operator.apply(left.most, right.least)?,
                    operator.apply(left.most, right.most)?,
                ])
            }
        }
    }

    /// Returns the indices of the entries that it uses.
    pub fn entries_used(&self) -> Vec<usize> {
        match self {
            Expression::Number(_) => Vec::new(),
            Expression::Entry(index) => vec![*index],
            Expression::Operation(left, _, right) => {
                [left.entries_used(), right.entries_used()].concat()
            }
        }
    }

    /// Writes the expression in the usual notation, with these names for the entries.
    pub fn to_text(&self, names: &[String]) -> String {
        match self {
            Expression::Number(number) => number.to_string(),
            Expression::Entry(index) => names[*index].clone(),
            Expression::Operation(left, operator, right) => {
                format!(
                    "{} {operator} {}",
                    left.to_operand(names),
                    right.to_operand(names)
                )
            }
        }
    }

    fn to_operand(&self, names: &[String]) -> String {
        match self {
            Expression::Operation(..) => format!("({})", self.to_text(names)),
            _ => self.to_text(names),
        }
    }
}

impl Bounds {
    pub fn between(low: i128, high: i128) -> Bounds {
        Bounds {
            low: Expression::Number(low),
            high: Expression::Number(high),
        }
    }

    /// Returns the only value, if both ends are the same.
    pub fn exact(&self) -> Option<&Expression> {
        if self.low == self.high {
            Some(&self.low)
        } else {
            None
        }
    }

    /// Returns the values that are allowed, or `None` if the earlier entries leave none.
    pub fn evaluate(&self, earlier: &[i128]) -> Option<Interval> {
        let (least, most) = (self.low.evaluate(earlier)?, self.high.evaluate(earlier)?);
        if least <= most {
            Some(Interval { least, most })
        } else {
            None
        }
    }

    /// Evaluates the bounds as those of a length, which is never negative.
    pub fn evaluate_length(&self, earlier: &[i128]) -> Option<std::ops::RangeInclusive<usize>> {
        let Interval { least, most } = self.evaluate(earlier)?;
        Some(usize::try_from(least.max(0)).ok()?..=usize::try_from(most).ok()?)
    }

    /// Returns the widest that the bounds can be, whatever the earlier entries are.
    pub fn extent(&self, entries: &[Entry]) -> Option<Interval> {
        Some(Interval {
            least: self.low.extent(entries)?.least,
            most: self.high.extent(entries)?.most,
        })
    }

    pub fn entries_used(&self) -> Vec<usize> {
        [self.low.entries_used(), self.high.entries_used()].concat()
    }
}
