//! Parses a range such as `1..=2 * n`, and the arithmetic in its bounds.
//!
//! Bounds are always integers. A range of floats has a *scale*, a power of ten by which both its
//! bounds are multiplied, so that `0.5..=2.0` is held as 500,000 to 2,000,000 millionths.

use super::{Parser, suggest_entry};
use crate::declaration::bounds::Operator;
use crate::declaration::{Bounds, Expression, Form, ScalarKind};
use crate::value::read_value;
use anyhow::Result;

/// This leaves room to subtract any two values.
const NUMBER_LIMIT: i128 = i128::MAX / 4;

/// Floats get this many more decimal places than their bounds have, within these limits.
const EXTRA_PLACES: u32 = 2;
const FEWEST_PLACES: u32 = 6;
const MOST_PLACES: u32 = 20;

const UNSCALED: i128 = 1;

/// One factor of a product.
struct Factor {
    expression: Expression,
    /// It has been multiplied by the scale already.
    is_scaled: bool,
}

impl Parser<'_> {
    pub fn scalar(&mut self) -> Result<Form> {
        if self.peek().starts_with(['\'', '"']) {
            return Ok(Form::Scalar(self.integer_bounds()?, ScalarKind::Character));
        }
        match self.decimal_places_ahead() {
            Some(places) => {
                let scale = 10_i128.pow((places + EXTRA_PLACES).clamp(FEWEST_PLACES, MOST_PLACES));
                Ok(Form::Scalar(
                    self.bounds(scale)?,
                    ScalarKind::Decimal { scale },
                ))
            }
            None => Ok(Form::Scalar(self.integer_bounds()?, ScalarKind::Integer)),
        }
    }

    /// Returns the most decimal places in the range that comes next, if it has a point at all.
    fn decimal_places_ahead(&self) -> Option<u32> {
        let range = self
            .remaining()
            .take_while(|token| !matches!(*token, "," | ";" | "]"));
        range
            .filter(|token| is_fraction(token))
            .map(decimal_places)
            .max()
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
        let bounds = Bounds { low, high };
        match bounds.extent(self.earlier) {
            Some(extent) if extent.least > extent.most => {
                Err(self.error_at(start, "this range is empty"))
            }
            Some(extent) if -NUMBER_LIMIT < extent.least && extent.most < NUMBER_LIMIT => {
                Ok(bounds)
            }
            _ => Err(self.error_at(start, "these bounds are too large")),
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
        let Factor {
            expression: mut product,
            mut is_scaled,
        } = self.factor(scale)?;
        while self.eat("*") {
            let factor = self.factor(scale)?;
            if is_scaled && factor.is_scaled && scale != UNSCALED {
                let cause = "only one factor of a product may be a fraction";
                return Err(self.error_at(self.position - 1, cause));
            }
            is_scaled |= factor.is_scaled;
            product = product.combine(Operator::Multiply, factor.expression);
        }
        if !is_scaled && scale != UNSCALED {
            product = product.combine(Operator::Multiply, Expression::Number(scale));
        }
        Ok(product)
    }

    fn factor(&mut self, scale: i128) -> Result<Factor> {
        if self.eat("-") {
            let factor = self.factor(scale)?;
            let expression = Expression::Number(0).combine(Operator::Subtract, factor.expression);
            return Ok(Factor {
                expression,
                ..factor
            });
        }
        if self.peek() == "(" {
            self.open("(")?;
            let expression = self.sum(scale)?;
            self.close(")")?;
            return Ok(Factor {
                expression,
                is_scaled: true,
            });
        }
        let token = self.peek();
        let expression = match token.chars().next() {
            Some('0'..='9') if is_fraction(token) => self.fraction(token, scale)?,
            Some('0'..='9') => self.integer(token)?,
            Some('\'' | '"') => self.character(token)?,
            Some(first) if first.is_alphabetic() || first == '_' => self.earlier_entry(token)?,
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
            Some(symbol) => Ok(Expression::Number(u32::from(symbol).into())),
            None => Err(self.error_here("expected one character; for words, use one_of(...)")),
        }
    }

    fn earlier_entry(&self, name: &str) -> Result<Expression> {
        match self.earlier.iter().position(|entry| entry.name == name) {
            Some(index) if self.earlier[index].extent.is_some() => Ok(Expression::Entry(index)),
            Some(_) => Err(self.error_here(&format!("`{name}` is not an integer"))),
            None => {
                let advice = suggest_entry(name, self.earlier);
                Err(self.error_here(&format!("`{name}` is not an earlier entry{advice}")))
            }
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
