//! The bounds of a value or a length, such as `1..=2 * n`.

use super::{Expression, Scope};
use std::fmt;

/// Both ends are included.
#[derive(Clone, Debug, PartialEq)]
pub struct Bounds {
    pub low: Expression,
    pub high: Expression,
    /// A condition such as `total(n) <= 1000` gives `n` this.
    pub budget: Option<Budget>,
}

/// The most that all the numbers drawn for one place may add up to. It only guides the drawing,
/// which could otherwise make billions of values before the condition rejected them.
#[derive(Clone, Debug, PartialEq)]
pub struct Budget {
    /// This tells the budgets of one declaration apart.
    pub key: String,
    pub limit: Expression,
}

/// The integers from `least` to `most`, with both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Interval {
    pub least: i128,
    pub most: i128,
}

impl Interval {
    /// Returns `None` if it would be empty.
    pub fn new(least: i128, most: i128) -> Option<Interval> {
        if least <= most {
            Some(Interval { least, most })
        } else {
            None
        }
    }

    /// Returns the positions of this many things, if there are any.
    pub fn indices(count: usize) -> Option<Interval> {
        Interval::new(0, count as i128 - 1)
    }

    /// Returns the smallest interval that holds all the numbers, if there are any.
    pub fn spanning(numbers: &[i128]) -> Option<Interval> {
        Interval::new(*numbers.iter().min()?, *numbers.iter().max()?)
    }

    /// Returns the member that is nearest to `number`.
    pub fn clamp(self, number: i128) -> i128 {
        number.clamp(self.least, self.most)
    }

    pub fn contains(self, number: i128) -> bool {
        self.least <= number && number <= self.most
    }

    pub fn count(self) -> i128 {
        self.most - self.least + 1
    }

    pub fn middle(self) -> i128 {
        self.least.midpoint(self.most)
    }

    pub fn overlap(self, other: Interval) -> Option<Interval> {
        Interval::new(self.least.max(other.least), self.most.min(other.most))
    }

    /// Returns the members that are within `max_abs` of the one that is nearest to zero.
    pub fn near_zero(self, max_abs: i128) -> Interval {
        let zero = self.clamp(0);
        Interval {
            least: self.clamp(zero.saturating_sub(max_abs)),
            most: self.clamp(zero.saturating_add(max_abs)),
        }
    }

    /// Returns the greatest distance of a member from zero, unless that overflows.
    pub fn magnitude(self) -> Option<i128> {
        Some(self.least.checked_abs()?.max(self.most.checked_abs()?))
    }
}

impl Bounds {
    pub fn new(low: Expression, high: Expression) -> Bounds {
        Bounds {
            low,
            high,
            budget: None,
        }
    }

    pub fn between(low: i128, high: i128) -> Bounds {
        Bounds::new(Expression::Number(low), Expression::Number(high))
    }

    pub fn exactly(value: Expression) -> Bounds {
        Bounds::new(value.clone(), value)
    }

    /// Returns the only value, if both ends are the same.
    pub fn exact(&self) -> Option<&Expression> {
        if self.low == self.high {
            Some(&self.low)
        } else {
            None
        }
    }

    /// Returns the values that are allowed, or `None` if the earlier values leave none.
    pub fn evaluate(&self, scope: &Scope) -> Option<Interval> {
        Interval::new(self.low.evaluate(scope)?, self.high.evaluate(scope)?)
    }

    /// Evaluates the bounds as those of a length, which is never negative.
    pub fn evaluate_length(&self, scope: &Scope) -> Option<Interval> {
        let allowed = self.evaluate(scope)?;
        Interval::new(allowed.least.max(0), allowed.most)
    }

    /// Returns the widest that the bounds can be, whatever the earlier values are.
    pub fn extent(&self) -> Option<Interval> {
        Some(Interval {
            least: self.low.extent()?.least,
            most: self.high.extent()?.most,
        })
    }

    /// Returns the greatest that a length with these bounds can be.
    pub fn longest(&self) -> i128 {
        self.extent().map_or(i128::MAX, |extent| extent.most.max(0))
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.exact() {
            Some(value) => write!(f, "{value}"),
            None => write!(f, "{}..={}", self.low, self.high),
        }
    }
}
