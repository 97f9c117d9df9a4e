//! What a bound may use of an earlier entry.

use crate::inputs::{Bounds, Interval};

/// The number that a name stands for in a bound, with the range that it can take.
#[derive(Clone, Copy)]
pub enum FormMeasure {
    Integer(Interval),
    Length(Interval),
}

impl FormMeasure {
    pub(super) fn of_length(length: &Bounds) -> Option<FormMeasure> {
        let extent = length.extent()?;
        Interval::new(extent.min.max(0), extent.max).map(FormMeasure::Length)
    }
}
