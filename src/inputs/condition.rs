//! One comparison from the `where` list, such as `n * m <= 10^5`.
//!
//! A condition is stored with the last entry or field that it names, and checked as soon as that
//! has a value. So a condition on the fields of a record holds for every such record.

use super::{Comparison, Count, Expression, FixedCell, Name, Scope};
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Numbers(Expression, Comparison, Expression),
    /// Inequality of two lists or strings.
    Differ(Name, Name),
    Count(Count),
    Cell(FixedCell),
}

impl Condition {
    pub fn holds(&self, scope: &Scope) -> bool {
        match self {
            Condition::Numbers(left, comparison, right) => {
                match (left.evaluate(scope), right.evaluate(scope)) {
                    (Some(left), Some(right)) => comparison.holds(left, right),
                    _ => false,
                }
            }
            Condition::Count(count) => scope
                .value(count.within.slot)
                .is_some_and(|it| count.holds_for(it)),
            Condition::Cell(cell) => scope
                .value(cell.within.slot)
                .is_some_and(|it| cell.holds_for(it, scope)),
            Condition::Differ(left, right) => scope.value(left.slot) != scope.value(right.slot),
        }
    }

    /// Returns how far apart the two sides of an equation are.
    pub fn shortfall(&self, scope: &Scope) -> Option<i128> {
        match self {
            Condition::Numbers(left, Comparison::Equal, right) => {
                left.evaluate(scope)?.checked_sub(right.evaluate(scope)?)
            }
            _ => None,
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Condition::Numbers(left, comparison, right) => {
                write!(f, "{left} {} {right}", comparison.operator())
            }
            Condition::Count(count) => count.fmt(f),
            Condition::Cell(cell) => cell.fmt(f),
            Condition::Differ(left, right) => write!(f, "{} != {}", left.text, right.text),
        }
    }
}
