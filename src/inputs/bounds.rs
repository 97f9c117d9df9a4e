//! The bounds of a value or a length, such as `1..=2 * n`.

use super::{Expression, Interval, Scope};
use std::fmt;

/// An inclusive range whose ends may depend on earlier values.
#[derive(Clone, Debug, PartialEq)]
pub struct Bounds {
    pub low: Expression,
    pub high: Expression,
    /// The budget that a condition such as `total(n) <= 1000` gives `n`.
    pub budget: Option<Budget>,
}

/// A limit on the sum of all the numbers generated for one field. It only guides generation, which
/// could otherwise make billions of values before the condition rejected them.
#[derive(Clone, Debug, PartialEq)]
pub struct Budget {
    /// Identifier of the budget within its declaration.
    pub key: String,
    pub limit: Expression,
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
        Interval::new(allowed.min.max(0), allowed.max)
    }

    /// Returns the widest that the bounds can be, whatever the earlier values are.
    pub fn extent(&self) -> Option<Interval> {
        Some(Interval {
            min: self.low.extent()?.min,
            max: self.high.extent()?.max,
        })
    }

    /// Returns the maximum of a length with these bounds.
    pub fn max_length(&self) -> i128 {
        self.extent().map_or(i128::MAX, |extent| extent.max.max(0))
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
