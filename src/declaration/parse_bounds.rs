//! Reads ranges, and the arithmetic in their bounds.

use super::parse::Parser;
use super::{Domain, Expression, Range, Spelling};
use crate::text::suggestion;
use crate::value::{Value, read_value};
use anyhow::Result;

/// Leaves room to subtract any two values.
const NUMBER_LIMIT: i128 = i128::MAX / 4;

impl Parser<'_> {
    pub(super) fn scalar(&mut self) -> Result<Domain> {
        let own = self.tokens[self.next..]
            .iter()
            .map(|token| token.1)
            .take_while(|token| ![",", ";", "]"].contains(token));
        let places = own
            .filter(|token| {
                token.starts_with(|first: char| first.is_ascii_digit()) && token.contains('.')
            })
            .map(decimal_places)
            .max();
        let spelling = match places {
            _ if self.peek().starts_with(['\'', '"']) => Spelling::Character,
            Some(places) => Spelling::Decimal(10_i128.pow((places + 2).clamp(6, 20))),
            None => Spelling::Integer,
        };
        let scale = if let Spelling::Decimal(scale) = spelling {
            scale
        } else {
            1
        };
        Ok(Domain::Scalar(self.range(scale)?, spelling))
    }

    /// A single bound is a range of one. Its ends are multiplied by `scale`.
    pub(super) fn range(&mut self, scale: i128) -> Result<Range> {
        let start = self.next;
        let low = self.sum(scale)?;
        if self.peek() == ".." {
            return Err(self.error(self.next, "write `..=`: both ends count"));
        }
        let range = Range(
            low.clone(),
            if self.eat("..=") {
                self.sum(scale)?
            } else {
                low
            },
        );
        match range.extent(self.earlier) {
            Some((low, high)) if low > high => Err(self.error(start, "this range is empty")),
            Some((low, high)) if -NUMBER_LIMIT < low && high < NUMBER_LIMIT => Ok(range),
            _ => Err(self.error(start, "these bounds are too large")),
        }
    }

    fn sum(&mut self, scale: i128) -> Result<Expression> {
        let mut sum = self.product(scale)?;
        while let Some(operator) = ['+', '-']
            .into_iter()
            .find(|operator| self.eat(&operator.to_string()))
        {
            sum = sum.join(operator, self.product(scale)?);
        }
        Ok(sum)
    }

    /// Only one factor takes the scale: the one with a point, or else the first.
    fn product(&mut self, scale: i128) -> Result<Expression> {
        let mut factors = vec![self.factor(scale)?];
        while self.eat("*") {
            factors.push(self.factor(scale)?);
        }
        let scaled = factors.iter().filter(|(_, is_scaled)| *is_scaled).count();
        if scaled > 1 && scale > 1 {
            return Err(self.error(
                self.next - 1,
                "only one factor of a product may be a fraction",
            ));
        }
        let factors = factors
            .into_iter()
            .map(|(factor, _)| factor)
            .chain((scaled == 0 && scale > 1).then_some(Expression::Number(scale)));
        Ok(factors
            .reduce(|product, factor| product.join('*', factor))
            .unwrap_or(Expression::Number(1)))
    }

    /// Also says whether it has been multiplied by `scale`.
    fn factor(&mut self, scale: i128) -> Result<(Expression, bool)> {
        if self.eat("-") {
            return self
                .factor(scale)
                .map(|(factor, is_scaled)| (Expression::Number(0).join('-', factor), is_scaled));
        }
        if self.peek() == "(" {
            return Ok((self.within("(", ")", |parser| parser.sum(scale))?, true));
        }
        let (at, token) = (self.next, self.peek());
        self.next += 1;
        let number = match token.chars().next() {
            Some('0'..='9') if token.contains('.') => {
                let scaled = token
                    .replace('_', "")
                    .parse::<f64>()
                    .ok()
                    .filter(|_| scale > 1)
                    .map(|number| (number * scale as f64).round() as i128);
                return scaled
                    .map(|number| (Expression::Number(number), true))
                    .ok_or_else(|| self.error(at, "expected a whole number"));
            }
            Some('0'..='9') => whole_number(&token.replace('_', "")).ok_or_else(|| {
                self.error(
                    at,
                    "expected a whole number of up to 37 digits; a fraction needs a point",
                )
            })?,
            Some('\'' | '"') => match read_value(token, 1) {
                Ok(Value::Str(text)) if text.chars().count() == 1 => text
                    .chars()
                    .map(|symbol| i128::from(u32::from(symbol)))
                    .sum(),
                _ => {
                    return Err(
                        self.error(at, "expected one character; for words, use one_of(...)")
                    );
                }
            },
            Some(first) if first.is_alphabetic() || first == '_' => {
                return self.entry(token, at).map(|entry| (entry, false));
            }
            _ => {
                return Err(self.error(
                    at,
                    "expected a number, an earlier name, or a form such as 1..=9",
                ));
            }
        };
        Ok((Expression::Number(number), false))
    }

    fn entry(&self, name: &str, at: usize) -> Result<Expression> {
        let names = || self.earlier.iter().map(|entry| &*entry.name);
        match names().position(|other| other == name) {
            Some(entry) if self.earlier[entry].extent.is_some() => Ok(Expression::Entry(entry)),
            Some(_) => Err(self.error(at, &format!("`{name}` is not an integer"))),
            None => Err(self.error(
                at,
                &format!(
                    "`{name}` is not an earlier entry{}",
                    suggestion(name, names())
                ),
            )),
        }
    }
}

/// Also `1e9`.
fn whole_number(token: &str) -> Option<i128> {
    let (digits, exponent) = token.split_once(['e', 'E']).unwrap_or((token, "0"));
    digits
        .parse::<i128>()
        .ok()?
        .checked_mul(10_i128.checked_pow(exponent.parse().ok()?)?)
}

fn decimal_places(token: &str) -> u32 {
    let plain = token
        .parse::<f64>()
        .map(|number| number.to_string())
        .unwrap_or_default();
    plain
        .split_once('.')
        .map_or(0, |(_, fraction)| fraction.len() as u32)
}
