//! Parses a range such as `1..=2 * n`, and the arithmetic in its bounds.
//!
//! Bounds are always integers. A range of floats has a scale, a power of ten by which both its
//! bounds are multiplied, so that `0.5..=2.0` is held as 500,000 to 2,000,000 millionths.

use super::parser::Parser;
use crate::inputs::forms::{ScalarForm, ScalarKind};
use crate::inputs::{Bounds, Expression, Form, Operator};
use crate::text::suggestion;
use crate::value::read_value;
use anyhow::Result;

/// Limit on the magnitude of a bound, which leaves room to subtract any two values.
const NUMBER_LIMIT: i128 = i128::MAX / 4;

/// Decimal places that floats get beyond those of their bounds, and the limits on the total.
const EXTRA_PLACES: u32 = 2;
const MIN_PLACES: u32 = 6;
const MAX_PLACES: u32 = 20;

const UNSCALED: i128 = 1;

pub const FUNCTIONS: [&str; 8] = [
    "count", "piece", "min", "max", "len", "index", "total", "sum",
];

/// One factor of a product.
struct Factor {
    expression: Expression,
    /// Whether it has been multiplied by the scale already.
    is_scaled: bool,
}

impl Factor {
    fn whole(expression: Expression) -> Factor {
        Factor {
            expression,
            is_scaled: false,
        }
    }

    fn scaled_by(self, scale: i128) -> Expression {
        if self.is_scaled || scale == UNSCALED {
            return self.expression;
        }
        let scale = Expression::Number(scale);
        self.expression.combine(Operator::Multiply, scale)
    }
}

impl Parser<'_> {
    pub fn scalar(&mut self) -> Result<Form> {
        let fractions = self.rest_of_part().into_iter().filter(|it| is_fraction(it));
        let (kind, scale) = match fractions.map(decimal_places).max() {
            _ if self.peek().starts_with(['\'', '"']) => (ScalarKind::Character, UNSCALED),
            Some(places) => {
                let scale = 10_i128.pow((places + EXTRA_PLACES).clamp(MIN_PLACES, MAX_PLACES));
                (ScalarKind::Decimal { scale }, scale)
            }
            None => (ScalarKind::Integer, UNSCALED),
        };
        let bounds = self.bounds(scale)?;
        Ok(Form::Scalar(ScalarForm { bounds, kind }))
    }

    pub fn integer_expression(&mut self) -> Result<Expression> {
        self.sum(UNSCALED)
    }

    pub fn integer_bounds(&mut self) -> Result<Bounds> {
        self.bounds(UNSCALED)
    }

    /// Reads a range, or a single bound as a range of one value.
    fn bounds(&mut self, scale: i128) -> Result<Bounds> {
        let start = self.position;
        let low = self.sum(scale)?;
        if self.peek() == ".." {
            return Err(self.error_here("write `..=`: both ends count"));
        }
        let high = if self.eat("..=") {
            self.sum(scale)?
        } else {
            low.clone()
        };
        let bounds = Bounds::new(low, high);
        match bounds.extent() {
            Some(extent) if extent.min > extent.max => {
                Err(self.error_at(start, "this range is empty"))
            }
            Some(extent) if -NUMBER_LIMIT < extent.min && extent.max < NUMBER_LIMIT => Ok(bounds),
            _ => Err(self.error_at(start, "these bounds are too large, or have no value")),
        }
    }

    fn sum(&mut self, scale: i128) -> Result<Expression> {
        let mut sum = self.product(scale)?;
        loop {
            let operator = match self.peek() {
                "+" => Operator::Add,
                "-" => Operator::Subtract,
                _ => return Ok(sum),
            };
            self.advance();
            sum = sum.combine(operator, self.product(scale)?);
        }
    }

    /// Reads a product, which must be multiplied by the scale exactly once.
    fn product(&mut self, scale: i128) -> Result<Expression> {
        let mut product = self.factor(scale)?;
        loop {
            let operator = match self.peek() {
                "*" => Operator::Multiply,
                "/" => Operator::Divide,
                "%" => Operator::Remainder,
                _ => return Ok(product.scaled_by(scale)),
            };
            self.advance();
            let factor = self.factor(scale)?;
            if factor.is_scaled && (product.is_scaled || operator != Operator::Multiply) {
                let cause = "only one factor of a product may be a fraction, and no divisor";
                return Err(self.error_at(self.position - 1, cause));
            }
            product = Factor {
                expression: product.expression.combine(operator, factor.expression),
                is_scaled: product.is_scaled || factor.is_scaled,
            };
        }
    }

    /// Reads a power with any sign before it. As in mathematics, `-2^31` is `-(2^31)`.
    fn factor(&mut self, scale: i128) -> Result<Factor> {
        if self.eat("-") {
            let factor = self.factor(scale)?;
            let expression = match factor.expression {
                Expression::Number(number) => Expression::Number(-number),
                other => Expression::Number(0).combine(Operator::Subtract, other),
            };
            return Ok(Factor {
                expression,
                ..factor
            });
        }
        let base = self.atom(scale)?;
        if !self.eat("^") {
            return Ok(base);
        }
        if base.is_scaled {
            return Err(self.error_at(self.position - 1, "only a whole number has powers"));
        }
        let exponent = self.factor(UNSCALED)?.expression;
        Ok(Factor::whole(
            base.expression.combine(Operator::Power, exponent),
        ))
    }

    fn atom(&mut self, scale: i128) -> Result<Factor> {
        let token = self.peek();
        if token == "(" {
            return self.group(None, scale);
        }
        if FUNCTIONS.contains(&token) && self.remaining().nth(1) == Some("(") {
            return match self.advance() {
                "min" => self.group(Some(Operator::Min), scale),
                "max" => self.group(Some(Operator::Max), scale),
                function => Ok(Factor::whole(self.call(function)?)),
            };
        }
        let expression = match token.chars().next() {
            Some('0'..='9') if is_fraction(token) => self.fraction(token, scale)?,
            Some('0'..='9') => self.integer(token)?,
            Some('\'' | '"') => self.character(token)?,
            Some(first) if first.is_alphabetic() || first == '_' => self.earlier_integer()?,
            _ => {
                let cause = "expected a number, an earlier name, or a form such as 1..=9";
                return Err(self.error_here(cause));
            }
        };
        self.advance();
        Ok(Factor {
            expression,
            is_scaled: is_fraction(token),
        })
    }

    /// Reads a sum in parentheses, or several sums that `joiner` combines.
    fn group(&mut self, joiner: Option<Operator>, scale: i128) -> Result<Factor> {
        let is_scaled = self.inside_parentheses().into_iter().any(is_fraction);
        let scale = if is_scaled { scale } else { UNSCALED };
        self.open("(")?;
        let mut expression = self.sum(scale)?;
        while let Some(operator) = joiner
            && self.eat(",")
        {
            expression = expression.combine(operator, self.sum(scale)?);
        }
        self.close(")")?;
        Ok(Factor {
            expression,
            is_scaled,
        })
    }

    /// Reads the parentheses after `len`, `index`, `total` or `sum`.
    fn call(&mut self, function: &str) -> Result<Expression> {
        if function == "count" {
            let cause = "`count` starts a condition in `where`, as in count(grid, 'S') == 1";
            return Err(self.error_at(self.position - 1, cause));
        }
        self.open("(")?;
        if function == "index" {
            match self.open_lists.last_mut() {
                Some(uses_index) => *uses_index = true,
                None => return Err(self.error_here("`index()` belongs in the item of a list")),
            }
            self.close(")")?;
            return Ok(Expression::Index);
        }
        let expression = if function == "len" {
            match self.names.measure(self.earlier_slot()?) {
                Some(length @ Expression::Length(_)) => length,
                _ => return Err(self.error_here(&format!("`{}` has no length", self.peek()))),
            }
        } else {
            let text = format!("{function}({})", self.peek());
            match self.totals.iter().find(|total| total.text == text) {
                Some(total) => Expression::Total(total.clone()),
                None => return Err(self.error_here(&format!("`{function}` belongs in `where`"))),
            }
        };
        self.advance();
        self.close(")")?;
        Ok(expression)
    }

    fn fraction(&self, token: &str, scale: i128) -> Result<Expression> {
        match token.replace('_', "").parse::<f64>() {
            Ok(number) if scale != UNSCALED => {
                Ok(Expression::Number((number * scale as f64).round() as i128))
            }
            _ => Err(self.error_here("expected a whole number")),
        }
    }

    fn integer(&self, token: &str) -> Result<Expression> {
        match parse_integer(&token.replace('_', "")) {
            Some(number) => Ok(Expression::Number(number)),
            None => Err(self.error_here(
                "expected a whole number of up to 37 digits; a fraction needs a point",
            )),
        }
    }

    fn character(&self, token: &str) -> Result<Expression> {
        match read_value(token, 1).ok().and_then(|text| text.as_char()) {
            Some(ch) => Ok(Expression::Number(u32::from(ch).into())),
            None => Err(self.error_here("expected one character; for words, use one_of(...)")),
        }
    }

    /// Finds the slot of the name that comes next.
    pub fn earlier_slot(&self) -> Result<usize> {
        let name = self.peek();
        match self.names.slot_of(name) {
            Some(slot) if !name.is_empty() => Ok(slot),
            _ => {
                let advice = suggestion(name, self.names.all());
                Err(self.error_here(&format!("`{name}` is not an earlier entry{advice}")))
            }
        }
    }

    fn earlier_integer(&self) -> Result<Expression> {
        let name = self.peek();
        match self.names.measure(self.earlier_slot()?) {
            Some(integer @ Expression::Integer(_)) => Ok(integer),
            Some(_) => {
                let cause = format!("`{name}` is not an integer; its length is len({name})");
                Err(self.error_here(&cause))
            }
            None => Err(self.error_here(&format!("`{name}` is not an integer"))),
        }
    }
}

fn is_fraction(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_digit()) && token.contains('.')
}

/// Parses an integer, which may have an exponent, as `1e9` does.
fn parse_integer(token: &str) -> Option<i128> {
    let (digits, exponent) = token.split_once(['e', 'E']).unwrap_or((token, "0"));
    let power = 10_i128.checked_pow(exponent.parse().ok()?)?;
    digits.parse::<i128>().ok()?.checked_mul(power)
}

fn decimal_places(token: &str) -> u32 {
    // Writing the number out again removes its exponent and its trailing zeros.
    let written_out = token.parse::<f64>().unwrap_or(0.0).to_string();
    match written_out.split_once('.') {
        Some((_, fraction)) => fraction.len() as u32,
        None => 0,
    }
}
