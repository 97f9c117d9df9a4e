//! Linear combinations of terms, in which a comparison can be solved for one quantity.

use crate::import::constraints::fact::{Quantity, Term};
use crate::inputs::Operator;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Linear {
    /// The terms and their coefficients. A term is a quantity, or is not linear, such as `n * m`.
    pub parts: Vec<(Term, i128)>,
    pub constant: i128,
}

/// One end of a quantity's range.
pub enum End {
    Low(Linear),
    High(Linear),
}

impl Linear {
    pub fn number(constant: i128) -> Linear {
        Linear {
            parts: Vec::new(),
            constant,
        }
    }

    /// Returns `None` for a fraction, or on an overflow.
    pub fn of(term: &Term) -> Option<Linear> {
        match term {
            Term::Number(number) => return Some(Linear::number(*number)),
            Term::Fraction(_) => return None,
            Term::Operation(left, operator, right) => {
                let (left, right) = (Linear::of(left)?, Linear::of(right)?);
                match (operator, left.as_number(), right.as_number()) {
                    (Operator::Add, ..) => return left.plus(&right, 1),
                    (Operator::Subtract, ..) => return left.plus(&right, -1),
                    (Operator::Multiply, Some(factor), _) => return right.times(factor),
                    (Operator::Multiply, _, Some(factor)) => return left.times(factor),
                    _ => {}
                }
            }
            Term::Of(_) | Term::Total(_) | Term::Index => {}
        }
        Some(Linear {
            parts: vec![(term.clone(), 1)],
            constant: 0,
        })
    }

    pub fn as_number(&self) -> Option<i128> {
        if self.parts.is_empty() {
            Some(self.constant)
        } else {
            None
        }
    }

    /// Adds `factor` times the other.
    pub fn plus(&self, other: &Linear, factor: i128) -> Option<Linear> {
        let mut sum = self.clone();
        sum.constant = sum
            .constant
            .checked_add(other.constant.checked_mul(factor)?)?;
        for (term, own_factor) in &other.parts {
            let added = own_factor.checked_mul(factor)?;
            match sum.parts.iter_mut().find(|(known, _)| known == term) {
                Some((_, known_factor)) => *known_factor = known_factor.checked_add(added)?,
                None => sum.parts.push((term.clone(), added)),
            }
        }
        sum.parts.retain(|(_, factor)| *factor != 0);
        Some(sum)
    }

    fn times(&self, factor: i128) -> Option<Linear> {
        Linear::default().plus(self, factor)
    }

    pub fn quantities(&self) -> Vec<&Quantity> {
        let parts = self.parts.iter();
        parts.flat_map(|(term, _)| term.quantities()).collect()
    }

    /// Solves `self >= 0` for a quantity, unless that is inside a product or the like.
    pub fn solve_for(&self, quantity: &Quantity) -> Option<End> {
        let mut rest = self.clone();
        let wanted = Term::Of(quantity.clone());
        let position = rest.parts.iter().position(|(term, _)| *term == wanted)?;
        let (_, factor) = rest.parts.remove(position);
        if rest.quantities().contains(&quantity) {
            return None;
        }
        if factor < 0 {
            return Some(End::High(rest.divided_by(factor.checked_neg()?)?));
        }
        let rounded_up = Linear::number(factor - 1).plus(&rest, -1)?;
        Some(End::Low(rounded_up.divided_by(factor)?))
    }

    fn divided_by(self, divisor: i128) -> Option<Linear> {
        if divisor == 1 {
            return Some(self);
        }
        Linear::of(
            &self
                .to_term()
                .combine(Operator::Divide, Term::Number(divisor)),
        )
    }

    /// Writes it as people do, with what is added before what is subtracted.
    pub fn to_term(&self) -> Term {
        let mut parts = Vec::from_iter(&self.parts);
        parts.sort_by_key(|(_, factor)| *factor < 0);
        let mut sum = None;
        let mut constant = self.constant;
        for (term, factor) in parts {
            let part = match factor.saturating_abs() {
                1 => term.clone(),
                size => Term::Number(size).combine(Operator::Multiply, term.clone()),
            };
            sum = Some(match sum {
                None if *factor > 0 => part,
                None => {
                    Term::Number(std::mem::take(&mut constant)).combine(Operator::Subtract, part)
                }
                Some(sum) if *factor > 0 => Term::combine(sum, Operator::Add, part),
                Some(sum) => Term::combine(sum, Operator::Subtract, part),
            });
        }
        match sum {
            Some(sum) => sum.plus(constant),
            None => Term::Number(constant),
        }
    }
}
