//! Decides whether two numbers are close enough to match.
//!
//! Numbers are compared by their decimal digits, since floats would round different large numbers
//! to the same value.

/// The allowed absolute and relative error. A number within either one matches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    absolute: f64,
    relative: f64,
    integers_may_differ: bool,
}

impl Tolerance {
    pub fn new(absolute: f64, relative: f64) -> Tolerance {
        Tolerance {
            absolute,
            relative,
            integers_may_differ: true,
        }
    }

    /// Creates a tolerance for hints, under which 1000 for 1001 is wrong rather than imprecise.
    pub(super) fn for_fractions(error: f64) -> Tolerance {
        Tolerance {
            absolute: error,
            relative: error,
            integers_may_differ: false,
        }
    }

    /// Returns whether the tolerance is wide enough to be a likely typo, such as `1e6` or `6` for
    /// `1e-6`.
    pub fn is_suspiciously_wide(&self) -> bool {
        self.absolute.max(self.relative) >= 1.0
    }

    /// Returns whether two tokens are finite numbers that are close enough.
    pub(super) fn accepts(&self, expected: &[u8], actual: &[u8]) -> bool {
        if !self.integers_may_differ && is_integer(expected) && is_integer(actual) {
            return false;
        }
        let (Some(expected), Some(actual)) = (Decimal::parse(expected), Decimal::parse(actual))
        else {
            return false;
        };
        let allowed = self.absolute.max(self.relative * expected.as_float.abs());
        expected.distance(&actual) <= allowed
    }
}

fn is_integer(number: &[u8]) -> bool {
    !number.iter().any(|byte| b".eE".contains(byte))
}

/// A number with magnitude `digits` × 10^`exponent`. `digits` has no leading or trailing zero.
struct Decimal {
    digits: String,
    exponent: i32,
    as_float: f64,
}

impl Decimal {
    fn parse(token: &[u8]) -> Option<Decimal> {
        let token = str::from_utf8(token).ok()?;
        let as_float: f64 = token.parse().ok()?;
        if !as_float.is_finite() {
            return None;
        }
        let (mantissa, written_exponent) = token.split_once(['e', 'E']).unwrap_or((token, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let all_digits = format!("{}{fraction}", whole.trim_start_matches(['+', '-']));
        let digits = all_digits.trim_matches('0').to_owned();
        let mut exponent = 0;
        if !digits.is_empty() {
            let trailing_zeros = all_digits.len() - all_digits.trim_end_matches('0').len();
            let shift = trailing_zeros as i32 - fraction.len() as i32;
            exponent = written_exponent.parse::<i32>().ok()?.checked_add(shift)?;
        }
        Some(Decimal {
            digits,
            exponent,
            as_float,
        })
    }

    /// Returns the number in units of 10^`exponent`, or `None` on overflow.
    fn in_units_of(&self, exponent: i32) -> Option<i128> {
        let digits: i128 = if self.digits.is_empty() {
            0
        } else {
            self.digits.parse().ok()?
        };
        let scale = 10_i128.checked_pow(self.exponent.abs_diff(exponent))?;
        let magnitude = digits.checked_mul(scale)?;
        Some(if self.as_float.is_sign_negative() {
            -magnitude
        } else {
            magnitude
        })
    }

    fn distance(&self, other: &Decimal) -> f64 {
        let exponent = self.exponent.min(other.exponent);
        if let (Some(ours), Some(theirs)) =
            (self.in_units_of(exponent), other.in_units_of(exponent))
        {
            let exact = format!("{}e{exponent}", ours.abs_diff(theirs));
            return exact.parse().unwrap_or(f64::INFINITY);
        }
        // Beyond 38 digits, fall back to floats, but keep unequal numbers at a nonzero distance.
        let distance = (self.as_float - other.as_float).abs();
        if self.digits == other.digits && self.exponent == other.exponent {
            return distance;
        }
        let ulp = self.as_float.abs().next_up() - self.as_float.abs();
        distance.max(ulp)
    }
}
