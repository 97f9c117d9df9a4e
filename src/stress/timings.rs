//! The times that `scale` has measured.

use super::recipe::{Recipe, input_seed};
use crate::inputs::generate::{InputSpec, Shape};
use crate::verdict::Judgement;
use std::time::Duration;

/// One time counts as slower than another if it is so by both of these.
const SLOWER_FACTOR: f64 = 1.25;

const SLOWER_MARGIN: Duration = Duration::from_micros(200);

/// The result for one size and shape.
#[derive(Clone)]
pub struct Measurement {
    pub size: u64,
    pub shape: Shape,
    /// If nothing went wrong, this has the median time.
    pub judgement: Judgement,
}

impl Measurement {
    pub fn has_failed(&self) -> bool {
        !self.judgement.is_accepted()
    }

    pub fn time(&self) -> Duration {
        self.judgement.usage.unwrap_or_default().time
    }

    pub(super) fn is_slower_than(&self, other: &Measurement) -> bool {
        self.time() > other.time().mul_f64(SLOWER_FACTOR) + SLOWER_MARGIN
    }
}

/// How far the timing has come.
pub struct Scaling {
    pub seed: u64,
    /// These are evenly spread on a log scale, and end at the largest that can be drawn.
    pub sizes: Vec<u64>,
    pub declared_size: u64,
    /// These all have one shape, and only the last can have failed.
    pub steps: Vec<Measurement>,
    pub shapes_compared: usize,
    /// These are all the failures that were seen, in any shape.
    pub failures: Vec<Measurement>,
    /// This is the slowest input that changing the largest one has led to.
    pub climbed: Option<Measurement>,
}

impl Scaling {
    pub fn largest(&self) -> u64 {
        self.sizes.last().copied().unwrap_or(1)
    }

    pub(super) fn recipe(&self, shape: Shape, size: u64, attempt: u64) -> Recipe {
        Recipe {
            seed: input_seed(self.seed ^ size, attempt),
            spec: InputSpec::Shaped {
                shape,
                size,
                largest: self.declared_size,
            },
        }
    }
}
