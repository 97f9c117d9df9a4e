//! Whether two numbers are close, decided on their decimal digits so that none is rounded away.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    absolute: f64,
    relative: f64,
    /// Whether two integers may differ too.
    for_integers: bool,
}

impl Tolerance {
    pub fn new(absolute: f64, relative: f64) -> Tolerance {
        Tolerance {
            absolute,
            relative,
            for_integers: true,
        }
    }

    /// For hints: 1000 for 1001 is a wrong answer, and no matter of precision.
    pub(super) fn for_fractions(error: f64) -> Tolerance {
        Tolerance {
            absolute: error,
            relative: error,
            for_integers: false,
        }
    }

    /// False unless both are plain finite numbers.
    pub(super) fn accepts(&self, expected: &[u8], actual: &[u8]) -> bool {
        let (Some(wanted), Some(found)) = (Decimal::parse(expected), Decimal::parse(actual)) else {
            return false;
        };
        let are_integers = expected
            .iter()
            .chain(actual)
            .all(|byte| !b".eE".contains(byte));
        let allowed = self.absolute.max(self.relative * wanted.rounded.abs());
        (self.for_integers || !are_integers) && wanted.distance(&found) <= allowed
    }
}

/// `digits` × 10^`exponent`, with no zero at either end of the digits.
struct Decimal {
    digits: String,
    exponent: i32,
    rounded: f64,
}

impl Decimal {
    fn parse(token: &[u8]) -> Option<Decimal> {
        let token = str::from_utf8(token).ok()?;
        let rounded = token
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())?;
        let (mantissa, exponent) = token.split_once(['e', 'E']).unwrap_or((token, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let all = format!("{}{fraction}", whole.trim_start_matches(['+', '-']));
        let digits = all.trim_end_matches('0');
        let shift = (all.len() - digits.len()) as i32 - fraction.len() as i32;
        let exponent = if digits.is_empty() {
            0
        } else {
            exponent.parse::<i32>().ok()?.checked_add(shift)?
        };
        Some(Decimal {
            digits: digits.trim_start_matches('0').to_owned(),
            exponent,
            rounded,
        })
    }

    fn scaled_to(&self, exponent: i32) -> Option<i128> {
        let digits: i128 = if self.digits.is_empty() {
            0
        } else {
            self.digits.parse().ok()?
        };
        let size = digits.checked_mul(10_i128.checked_pow(self.exponent.abs_diff(exponent))?)?;
        Some(if self.rounded.is_sign_negative() {
            -size
        } else {
            size
        })
    }

    fn distance(&self, other: &Decimal) -> f64 {
        let exponent = self.exponent.min(other.exponent);
        if let (Some(ours), Some(theirs)) = (self.scaled_to(exponent), other.scaled_to(exponent)) {
            return format!("{}e{exponent}", ours.abs_diff(theirs))
                .parse()
                .unwrap_or(f64::INFINITY);
        }
        // Past 38 digits floats must do, but numbers that differ are never at distance zero.
        let same_digits = (&self.digits, self.exponent) == (&other.digits, other.exponent);
        let doubt = if same_digits {
            0.0
        } else {
            self.rounded.abs().next_up() - self.rounded.abs()
        };
        (self.rounded - other.rounded).abs().max(doubt)
    }
}
