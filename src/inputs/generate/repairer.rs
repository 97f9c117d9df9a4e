//! Helps the forms to make an edited input legal again.
//!
//! When an edit lowers a size such as `n`, the lists of that length have become too long. A `Cut`
//! says where they lose their items.

use crate::inputs::{Bounds, Scope};
use fastrand::Rng;
use std::ops::Range;

/// Number of nesting depths with a cut position of their own. Deeper lists reuse them.
const DEPTHS: usize = 4;

/// Where lists that are too long lose their items. A position goes from 0, the start, to 1, the
/// end.
#[derive(Clone, Copy)]
pub enum Cut {
    /// One position for all lists.
    At(f64),
    /// One start index for all lists, so that those of equal length stay aligned.
    FromIndex(usize),
    /// A random position, from this seed, for each entry and each depth in it.
    Scattered(u64),
}

pub struct Repairer {
    pub scope: Scope,
    cut: Cut,
    /// Number of lists around the current value.
    depth: usize,
    /// For a scattered cut, the position for each depth of the current entry.
    positions: [f64; DEPTHS],
    random: Rng,
}

impl Default for Repairer {
    fn default() -> Repairer {
        Repairer::new(Cut::FromIndex(0))
    }
}

impl Repairer {
    pub fn new(cut: Cut) -> Repairer {
        let seed = match cut {
            Cut::Scattered(seed) => seed,
            Cut::At(_) | Cut::FromIndex(_) => 0,
        };
        Repairer {
            scope: Scope::default(),
            cut,
            depth: 0,
            positions: [0.0; DEPTHS],
            random: Rng::with_seed(seed),
        }
    }

    pub fn start_field(&mut self) {
        if self.depth == 0 {
            self.positions.fill_with(|| self.random.f64());
        }
    }

    /// Repairs the item of a list that has this index.
    pub fn item<T>(&mut self, index: usize, repair: impl FnOnce(&mut Repairer) -> T) -> T {
        let outer_index = std::mem::replace(&mut self.scope.index, index);
        self.depth += 1;
        let item = repair(self);
        self.depth -= 1;
        self.scope.index = outer_index;
        item
    }

    /// Drops the items beyond the maximum length. Returns `None` if there are too few.
    pub fn cut_to_length<T>(&self, items: &mut Vec<T>, length: &Bounds) -> Option<()> {
        let allowed = length.evaluate_length(&self.scope)?;
        if (items.len() as i128) < allowed.min {
            return None;
        }
        let max = usize::try_from(allowed.max).unwrap_or(usize::MAX);
        items.drain(self.surplus(items.len(), max));
        Some(())
    }

    /// Returns the indices to drop from `count` items, so that at most `max` remain.
    pub fn surplus(&self, count: usize, max: usize) -> Range<usize> {
        let kept = count.min(max);
        let start = match self.cut {
            Cut::FromIndex(index) => index,
            Cut::At(position) => (position * (kept + 1) as f64) as usize,
            Cut::Scattered(_) => (self.positions[self.depth % DEPTHS] * (kept + 1) as f64) as usize,
        };
        start.min(kept)..start.min(kept) + count - kept
    }
}
