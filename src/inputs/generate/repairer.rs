//! Helps the forms to make an edited sample legal again.
//!
//! When an edit lowers a size such as `n`, the lists of that length have become too long. A `Cut`
//! says where they lose their items.

use crate::inputs::{Bounds, Scope};
use fastrand::Rng;
use std::ops::Range;

/// Lists have a cutting place of their own down to this depth, and then the places repeat.
const DEPTHS: usize = 4;

/// Where lists that are too long lose their items. A place goes from 0, the start, to 1, the end.
#[derive(Clone, Copy)]
pub enum Cut {
    /// All lists are cut at this place.
    At(f64),
    /// All lists are cut from this index on, so that those of one length stay in step.
    FromIndex(usize),
    /// Each entry, and each depth in it, is cut at a place that is drawn from this seed.
    Scattered(u64),
}

pub struct Repairer {
    pub scope: Scope,
    cut: Cut,
    /// This many lists lie around the value in hand.
    depth: usize,
    /// If the cut is scattered, this has the place for each depth of the entry in hand.
    places: [f64; DEPTHS],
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
            places: [0.0; DEPTHS],
            random: Rng::with_seed(seed),
        }
    }

    pub fn start_field(&mut self) {
        if self.depth == 0 {
            self.places.fill_with(|| self.random.f64());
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

    /// Returns `None` if there are too few items.
    pub fn cut_to_length<T>(&self, items: &mut Vec<T>, length: &Bounds) -> Option<()> {
        let allowed = length.evaluate_length(&self.scope)?;
        if (items.len() as i128) < allowed.least {
            return None;
        }
        let most = usize::try_from(allowed.most).unwrap_or(usize::MAX);
        items.drain(self.surplus(items.len(), most));
        Some(())
    }

    /// Returns the indices to drop from `count` items, so that at most `most` remain.
    pub fn surplus(&self, count: usize, most: usize) -> Range<usize> {
        let kept = count.min(most);
        let start = match self.cut {
            Cut::FromIndex(index) => index,
            Cut::At(place) => (place * (kept + 1) as f64) as usize,
            Cut::Scattered(_) => (self.places[self.depth % DEPTHS] * (kept + 1) as f64) as usize,
        };
        start.min(kept)..start.min(kept) + count - kept
    }
}
