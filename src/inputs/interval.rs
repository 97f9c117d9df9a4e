//! A closed interval of integers.

/// The integers from `min` to `max`, inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Interval {
    pub min: i128,
    pub max: i128,
}

impl Interval {
    /// Returns `None` if it would be empty.
    pub fn new(min: i128, max: i128) -> Option<Interval> {
        if min <= max {
            Some(Interval { min, max })
        } else {
            None
        }
    }

    /// Returns `0..=count - 1`, or `None` if `count` is zero.
    pub fn indices(count: usize) -> Option<Interval> {
        Interval::new(0, count as i128 - 1)
    }

    /// Returns the smallest interval that holds all the numbers, if there are any.
    pub fn spanning(numbers: &[i128]) -> Option<Interval> {
        Interval::new(*numbers.iter().min()?, *numbers.iter().max()?)
    }

    /// Returns the member that is nearest to `number`.
    pub fn clamp(self, number: i128) -> i128 {
        number.clamp(self.min, self.max)
    }

    pub fn contains(self, number: i128) -> bool {
        self.min <= number && number <= self.max
    }

    pub fn count(self) -> i128 {
        self.max - self.min + 1
    }

    pub fn middle(self) -> i128 {
        self.min.midpoint(self.max)
    }

    pub fn overlap(self, other: Interval) -> Option<Interval> {
        Interval::new(self.min.max(other.min), self.max.min(other.max))
    }

    /// Returns the members that are within `max_abs` of the one that is nearest to zero.
    pub fn near_zero(self, max_abs: i128) -> Interval {
        let zero = self.clamp(0);
        Interval {
            min: self.clamp(zero.saturating_sub(max_abs)),
            max: self.clamp(zero.saturating_add(max_abs)),
        }
    }

    /// Returns the maximum absolute value of a member, unless that overflows.
    pub fn magnitude(self) -> Option<i128> {
        Some(self.min.checked_abs()?.max(self.max.checked_abs()?))
    }
}
