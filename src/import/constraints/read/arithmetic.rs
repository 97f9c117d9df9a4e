//! Reads arithmetic on numbers and subjects, such as `2 * 10^5` or `min(n, s.length) - 1`.

use super::cursor::TokenCursor;
use super::lexer::Token;
use super::phrases::Meaning;
use crate::import::constraints::fact::Term;
use crate::inputs::Operator;

impl TokenCursor<'_> {
    /// Reads a sum. Its subjects are as they were written, so a list may stand where its items or
    /// its length are meant.
    pub fn term(&mut self) -> Option<Term> {
        self.attempt(|cursor| {
            cursor.operations(
                &[('+', Operator::Add), ('-', Operator::Subtract)],
                TokenCursor::product,
            )
        })
    }

    fn product(&mut self) -> Option<Term> {
        let operators = [
            ('*', Operator::Multiply),
            ('/', Operator::Divide),
            ('%', Operator::Remainder),
        ];
        self.operations(&operators, TokenCursor::power)
    }

    fn operations(
        &mut self,
        operators: &[(char, Operator)],
        operand: fn(&mut Self) -> Option<Term>,
    ) -> Option<Term> {
        let mut term = operand(self)?;
        while let Some((operator, right)) = self.attempt(|cursor| {
            let (_, operator) = operators.iter().find(|(ch, _)| cursor.eat_punct(*ch))?;
            Some((*operator, operand(cursor)?))
        }) {
            term = term.combine(operator, right);
        }
        Some(term)
    }

    fn power(&mut self) -> Option<Term> {
        if self.eat_punct('-') {
            return Some(match self.power()? {
                Term::Fraction(number) => Term::Fraction(-number),
                other => Term::Number(0).combine(Operator::Subtract, other),
            });
        }
        let base = self.atom()?;
        if self.eat_punct('^') {
            return Some(match (base, self.power()?) {
                (Term::Number(base), Term::Number(exponent @ -30..0)) => {
                    Term::Fraction((base as f64).powi(exponent as i32))
                }
                (base, exponent) => base.combine(Operator::Power, exponent),
            });
        }
        // `2N` and `N(N-1)` are products.
        let is_product = match (&base, self.peek()) {
            (Term::Number(_), Some(Token::Name(name))) => name.len() == 1 && name != "x",
            (Term::Of(_), Some(Token::Punct('('))) => true,
            (Term::Number(_), Some(Token::Punct('('))) => true,
            _ => false,
        };
        // Between two plain numbers, an `x` gives the sides of a grid, and is no product.
        let is_before_power = self.tokens.get(self.position + 2) == Some(&Token::Punct('^'));
        let is_times = self.peek() == Some(&Token::Name("x".to_owned()))
            && self.vocabulary.look_up("x").is_none()
            && (base.as_f64().is_none() || is_before_power);
        let factor = self.attempt(|cursor| {
            cursor.position += usize::from(is_times);
            if is_product || is_times {
                cursor.power()
            } else {
                None
            }
        });
        Some(match factor {
            Some(factor) => base.combine(Operator::Multiply, factor),
            None => base,
        })
    }

    fn atom(&mut self) -> Option<Term> {
        if let Some(term) = self.attempt(TokenCursor::call) {
            return Some(term);
        }
        if let Some(mention) = self.attempt(TokenCursor::mention) {
            return match &mention.subjects[..] {
                [only] => Some(only.to_term()),
                _ => None,
            };
        }
        match self.advance()? {
            Token::Number(number) => Some(Term::Number(*number)),
            Token::Fraction(number) => Some(Term::Fraction(*number)),
            Token::Name(name) => self.vocabulary.look_up(name),
            Token::Punct('(') => {
                let term = self.term()?;
                self.expect_punct(')')?;
                Some(term)
            }
            Token::Punct('|') => {
                let mut subject = self.indexed_name()?;
                subject.narrow(Meaning::Length, self.vocabulary.inputs);
                self.expect_punct('|')?;
                if subject.is_length() {
                    Some(subject.to_term())
                } else {
                    None
                }
            }
            _ => None,
        }
    }

    /// Reads `min(a, b)`, `floor(a)`, `sum(a)`, `len(a)` or the like.
    fn call(&mut self) -> Option<Term> {
        let function = self.advance()?;
        self.expect_punct('(')?;
        let term = match function {
            Token::Word(word @ (Meaning::Sum | Meaning::Length)) => {
                let mut subjects = self.mention()?.subjects;
                self.narrow_all(&mut subjects, &[*word]);
                subjects.first()?.to_term()
            }
            Token::Name(name) if name == "floor" => self.term()?,
            Token::Name(name) if name == "min" || name == "max" => {
                let operator = if name == "min" {
                    Operator::Min
                } else {
                    Operator::Max
                };
                let first = self.term()?;
                self.expect_punct(',')?;
                first.combine(operator, self.term()?)
            }
            _ => return None,
        };
        self.expect_punct(')')?;
        Some(term)
    }
}
