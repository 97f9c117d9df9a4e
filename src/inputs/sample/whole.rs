//! Draws, repairs and edits a whole sample.

use super::resemble::draw_resembling;
use super::{Aim, Cut, Drawer, Edit, Editor, Repairer, SIZE_LIMIT, Sample, Shape};
use crate::inputs::Declaration;
use crate::inputs::forms::{Form, Rules};
use crate::value::Value;
use anyhow::{Result, ensure};

const DRAWS_FOR_DIAGNOSIS: u64 = 64;

impl Declaration {
    /// Returns `None` where the values that were drawn first leave a later one none, or where the
    /// input would be too large.
    pub fn draw(&self, seed: u64, aim: Aim) -> Option<Sample> {
        self.draw_with(&mut self.drawer(seed, aim), aim)
    }

    fn drawer(&self, seed: u64, aim: Aim) -> Drawer {
        let room = if self.always_fits() {
            usize::MAX
        } else {
            SIZE_LIMIT
        };
        Drawer::new(seed, aim, room)
    }

    fn always_fits(&self) -> bool {
        self.record.most_values() <= SIZE_LIMIT as i128
    }

    fn draw_with(&self, drawer: &mut Drawer, aim: Aim) -> Option<Sample> {
        let integers_are_sizes = matches!(aim, Aim::Shaped { .. }) && !self.has_lengths();
        let mut earlier: Vec<&Form> = Vec::new();
        for entry in self.entries() {
            drawer.start_entry();
            entry.draw_with(drawer, |drawer| match entry.integer_bounds() {
                Some(bounds) if integers_are_sizes => drawer.size(bounds).map(Value::Int),
                _ if entry.is_size => entry.draw_value(drawer),
                _ => draw_resembling(&entry.form, &earlier, drawer)
                    .or_else(|| entry.draw_value(drawer)),
            })?;
            earlier.push(&entry.form);
        }
        Some(drawer.scope.take_from(0))
    }

    fn is_too_large_at(&self, size: u64, largest: u64) -> bool {
        let aim = Aim::Shaped {
            shape: Shape::Random,
            size,
            largest,
        };
        let mut drawer = self.drawer(0, aim);
        self.draw_with(&mut drawer, aim).is_none() && drawer.has_run_out_of_room()
    }

    /// Returns the largest size, up to the declared one, whose inputs are within the limit on
    /// values.
    pub fn largest_drawable_size(&self, declared: u64) -> Result<u64> {
        if self.always_fits() {
            return Ok(declared);
        }
        ensure!(
            !self.is_too_large_at(0, declared),
            "even the least input under [input] would hold over {SIZE_LIMIT} values; \
             lower its lengths"
        );
        // Going up from below costs only twice the last draw.
        let mut drawable = 0;
        for halvings in (0..=declared.max(1).ilog2()).rev() {
            if self.is_too_large_at(declared >> halvings, declared) {
                break;
            }
            drawable = declared >> halvings;
        }
        Ok(drawable)
    }

    /// Returns the name of the entry at which small draws most often fail, if any does.
    pub fn hardest_entry(&self) -> Option<&str> {
        let mut failures = vec![0; self.entries().len()];
        for seed in 0..DRAWS_FOR_DIAGNOSIS {
            let aim = Aim::awkward(seed % 8);
            let mut drawer = self.drawer(seed, aim);
            if self.draw_with(&mut drawer, aim).is_none() {
                failures[drawer.scope.next_slot()] += 1;
            }
        }
        let (entry, count) = self.entries().iter().zip(failures).max_by_key(|it| it.1)?;
        if count > 0 { Some(&entry.name) } else { None }
    }

    /// Returns `None` if the sample cannot be made legal. A legal sample comes back unchanged.
    pub fn repair(&self, edited: Sample, cut: Cut) -> Option<Sample> {
        match self
            .record
            .repair(Value::list(edited), &mut Repairer::new(cut))?
        {
            Value::List(sample) => Some(sample.into()),
            _ => None,
        }
    }

    pub fn allows(&self, sample: &Sample) -> bool {
        self.repair(sample.clone(), Cut::FromIndex(0)).as_ref() == Some(sample)
    }

    /// Lists the edits that might make a sample smaller, the boldest first.
    pub fn simplifying_edits(&self, sample: &Sample) -> Vec<Edit<'_>> {
        let mut editor = Editor::default();
        self.record
            .list_edits(&Value::list(sample.clone()), &mut editor);
        editor.into_edits()
    }
}
