//! What a bound may use of an earlier entry.

use crate::inputs::{Bounds, Interval};

/// The number that a name stands for in a bound, with the range that it can take.
#[derive(Clone, Copy)]
pub enum Measure {
    Integer(Interval),
    Length(Interval),
}

impl Measure {
    pub(super) fn of_length(length: &Bounds) -> Option<Measure> {
        let extent = length.extent()?;
        Interval::new(extent.least.max(0), extent.most).map(Measure::Length)
    }
}
