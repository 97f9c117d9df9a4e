//! The arithmetic in a bound or a condition, such as `min(n, 100) - 1`.

use super::{Interval, Scope};
use crate::value::Value;
use std::fmt;

/// Upper bound on the length of any list, and so on `index()`.
const MAX_ITEMS: i128 = 10_000_000;

/// Smallest number that is printed in groups of three digits.
const MIN_GROUPED: u128 = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(i128),
    /// The value of an earlier integer.
    Integer(Name),
    /// The length of an earlier list or string.
    Length(Name),
    /// The zero-based index of the current item in the enclosing list.
    Index,
    Total(Total),
    Operation(Box<Expression>, Operator, Box<Expression>),
}

/// A reference to an earlier entry or field.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub text: String,
    /// Its slot in the scope.
    pub slot: usize,
    /// The range that its value or its length can take.
    pub extent: Interval,
}

/// The sum of the integers, or of the lengths, at one path within an entry.
#[derive(Clone, Debug, PartialEq)]
pub struct Total {
    /// Source text, such as `total(n)`.
    pub text: String,
    pub entry: usize,
    pub steps: Vec<PathStep>,
}

/// One step from a value to the values inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PathStep {
    EachItem,
    Field(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Floor division.
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

impl Operator {
    /// Returns `None` on an overflow, a division by zero or a negative exponent.
    pub fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide if right < 0 => {
                left.checked_neg()?.checked_div_euclid(right.checked_neg()?)
            }
            Operator::Divide => left.checked_div_euclid(right),
            Operator::Remainder => left.checked_rem_euclid(right),
            Operator::Power => left.checked_pow(u32::try_from(right).ok()?),
            Operator::Min => Some(left.min(right)),
            Operator::Max => Some(left.max(right)),
        }
    }

    /// Returns an interval that holds every result, or `None` if one could overflow.
    fn extent(self, left: Interval, mut right: Interval) -> Option<Interval> {
        match self {
            Operator::Remainder => return Interval::new(0, right.magnitude()? - 1),
            Operator::Divide if right.contains(0) => {
                return Interval::new(-left.magnitude()?, left.magnitude()?);
            }
            Operator::Power if left.min < 0 => {
                let max = self.apply(left.magnitude()?, right.max)?;
                return Interval::new(-max, max);
            }
            Operator::Power => right = Interval::new(right.min.max(0), right.max)?,
            _ => {}
        }
        // The other operators reach their extremes at the extremes of both operands.
        Interval::spanning(&[
            self.apply(left.min, right.min)?,
            self.apply(left.min, right.max)?,
            self.apply(left.max, right.min)?,
            self.apply(left.max, right.max)?,
        ])
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Operator::Add => "+",
            Operator::Subtract => "-",
            Operator::Multiply => "*",
            Operator::Divide => "/",
            Operator::Remainder => "%",
            Operator::Power => "^",
            Operator::Min => "min",
            Operator::Max => "max",
        }
    }

    fn precedence(self) -> Precedence {
        match self {
            Operator::Add | Operator::Subtract => Precedence::Sum,
            Operator::Multiply | Operator::Divide | Operator::Remainder => Precedence::Product,
            Operator::Power => Precedence::Power,
            Operator::Min | Operator::Max => Precedence::Atom,
        }
    }
}

/// Operator precedence, from lowest to highest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Sum,
    Product,
    Power,
    Atom,
}

impl Expression {
    pub fn combine(self, operator: Operator, right: Expression) -> Expression {
        Expression::Operation(Box::new(self), operator, Box::new(right))
    }

    /// Returns `None` where the arithmetic has no result.
    pub fn evaluate(&self, scope: &Scope) -> Option<i128> {
        match self {
            Expression::Number(number) => Some(*number),
            Expression::Integer(name) | Expression::Length(name) => scope.measure(name.slot),
            Expression::Index => Some(scope.index as i128),
            Expression::Total(total) => sum_at(scope.value(total.entry)?, &total.steps),
            Expression::Operation(left, operator, right) => {
                operator.apply(left.evaluate(scope)?, right.evaluate(scope)?)
            }
        }
    }

    /// Returns an interval that holds every value it can take, or `None` if it could overflow.
    pub fn extent(&self) -> Option<Interval> {
        match self {
            Expression::Number(number) => Interval::new(*number, *number),
            Expression::Integer(name) | Expression::Length(name) => Some(name.extent),
            Expression::Index => Interval::new(0, MAX_ITEMS),
            Expression::Total(_) => None,
            Expression::Operation(left, operator, right) => {
                operator.extent(left.extent()?, right.extent()?)
            }
        }
    }

    /// Returns the parts of it that are neither numbers nor operations.
    pub fn variables(&self) -> Vec<&Expression> {
        match self {
            Expression::Number(_) => Vec::new(),
            Expression::Operation(left, _, right) => [left.variables(), right.variables()].concat(),
            variable => vec![variable],
        }
    }

    /// Returns the slot that a variable reads.
    pub fn slot(&self) -> Option<usize> {
        match self {
            Expression::Integer(name) | Expression::Length(name) => Some(name.slot),
            Expression::Total(total) => Some(total.entry),
            Expression::Number(_) | Expression::Index | Expression::Operation(..) => None,
        }
    }

    /// Returns whether the first `slots` values in scope determine it.
    pub fn is_determined_by(&self, slots: usize) -> bool {
        let variables = self.variables();
        variables
            .iter()
            .all(|variable| variable.slot().is_some_and(|slot| slot < slots))
    }

    fn precedence(&self) -> Precedence {
        match self {
            Expression::Operation(_, operator, _) => operator.precedence(),
            Expression::Number(..0) => Precedence::Product,
            _ => Precedence::Atom,
        }
    }

    fn parenthesised_if(&self, is_needed: bool) -> String {
        if is_needed {
            format!("({self})")
        } else {
            self.to_string()
        }
    }
}

fn sum_at(value: &Value, steps: &[PathStep]) -> Option<i128> {
    match steps.split_first() {
        None => super::scope::measure_of(value),
        Some((PathStep::Field(index), rest)) => sum_at(value.as_list()?.get(*index)?, rest),
        Some((PathStep::EachItem, rest)) => {
            let mut sum: i128 = 0;
            for item in value.as_list()? {
                sum = sum.checked_add(sum_at(item, rest)?)?;
            }
            Some(sum)
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Expression::Number(number) => f.write_str(&grouped(*number)),
            Expression::Integer(name) => f.write_str(&name.text),
            Expression::Length(name) => write!(f, "len({})", name.text),
            Expression::Index => f.write_str("index()"),
            Expression::Total(total) => f.write_str(&total.text),
            Expression::Operation(left, operator @ (Operator::Min | Operator::Max), right) => {
                write!(f, "{}({left}, {right})", operator.symbol())
            }
            Expression::Operation(left, Operator::Power, right) => {
                let base = left.parenthesised_if(left.precedence() < Precedence::Atom);
                let exponent = right.parenthesised_if(right.precedence() < Precedence::Atom);
                write!(f, "{base}^{exponent}")
            }
            Expression::Operation(left, operator, right) => {
                let left = left.parenthesised_if(left.precedence() < operator.precedence());
                let right = right.parenthesised_if(right.precedence() <= operator.precedence());
                write!(f, "{left} {} {right}", operator.symbol())
            }
        }
    }
}

/// Writes a large number as `100_000`.
fn grouped(number: i128) -> String {
    let mut text = number.unsigned_abs().to_string();
    if number.unsigned_abs() >= MIN_GROUPED {
        for position in (1..text.len()).rev().skip(2).step_by(3) {
            text.insert(position, '_');
        }
    }
    if number < 0 {
        text.insert(0, '-');
    }
    text
}
