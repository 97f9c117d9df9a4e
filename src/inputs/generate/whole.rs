//! Generates, repairs and edits a whole input.

use super::resemble::generate_resembling;
use super::{
    Cut, Edit, Editor, Generator, InputSpec, InputValues, MAX_INPUT_VALUES, Repairer, Shape,
};
use crate::inputs::Declaration;
use crate::inputs::forms::{Form, Rules};
use crate::value::Value;
use anyhow::{Result, ensure};

const DIAGNOSIS_ROUNDS: u64 = 64;

impl Declaration {
    /// Generates an input. Returns `None` if the earlier values leave a later entry no legal value,
    /// or if the input would be too large.
    pub fn generate(&self, seed: u64, spec: InputSpec) -> Option<InputValues> {
        self.generate_with(&mut self.generator(seed, spec), spec)
    }

    fn generator(&self, seed: u64, spec: InputSpec) -> Generator {
        let max_values = if self.always_fits() {
            usize::MAX
        } else {
            MAX_INPUT_VALUES
        };
        Generator::new(seed, spec, max_values)
    }

    fn always_fits(&self) -> bool {
        self.record.max_values() <= MAX_INPUT_VALUES as i128
    }

    fn generate_with(&self, generator: &mut Generator, spec: InputSpec) -> Option<InputValues> {
        let integers_are_sizes = matches!(spec, InputSpec::Shaped { .. }) && !self.has_lengths();
        let mut earlier: Vec<&Form> = Vec::new();
        for entry in self.entries() {
            generator.start_entry();
            entry.generate_with(generator, |generator| match entry.integer_bounds() {
                Some(bounds) if integers_are_sizes => generator.size(bounds).map(Value::Int),
                _ if entry.is_size => entry.generate_value(generator),
                _ => generate_resembling(&entry.form, &earlier, generator)
                    .or_else(|| entry.generate_value(generator)),
            })?;
            earlier.push(&entry.form);
        }
        Some(generator.scope.take_from(0))
    }

    fn is_too_large_at(&self, size: u64, largest: u64) -> bool {
        let spec = InputSpec::Shaped {
            shape: Shape::Random,
            size,
            largest,
        };
        let mut generator = self.generator(0, spec);
        self.generate_with(&mut generator, spec).is_none() && generator.has_hit_size_limit()
    }

    /// Returns the largest size, up to the declared one, whose inputs are within the limit on
    /// values.
    pub fn largest_feasible_size(&self, declared: u64) -> Result<u64> {
        if self.always_fits() {
            return Ok(declared);
        }
        ensure!(
            !self.is_too_large_at(0, declared),
            "even the smallest input under [input] would hold over {MAX_INPUT_VALUES} values; \
             lower its lengths"
        );
        // Doubling from below costs only twice the last input.
        let mut feasible = 0;
        for halvings in (0..=declared.max(1).ilog2()).rev() {
            if self.is_too_large_at(declared >> halvings, declared) {
                break;
            }
            feasible = declared >> halvings;
        }
        Ok(feasible)
    }

    /// Returns the name of the entry at which generating a small input most often fails, if any
    /// does.
    pub fn hardest_entry(&self) -> Option<&str> {
        let mut failures = vec![0; self.entries().len()];
        for seed in 0..DIAGNOSIS_ROUNDS {
            let spec = InputSpec::edge_cases(seed % 8);
            let mut generator = self.generator(seed, spec);
            if self.generate_with(&mut generator, spec).is_none() {
                failures[generator.scope.next_slot()] += 1;
            }
        }
        let (entry, count) = self.entries().iter().zip(failures).max_by_key(|it| it.1)?;
        if count > 0 { Some(&entry.name) } else { None }
    }

    /// Returns `None` if the input cannot be made legal. A legal input comes back unchanged.
    pub fn repair(&self, edited: InputValues, cut: Cut) -> Option<InputValues> {
        match self
            .record
            .repair(Value::list(edited), &mut Repairer::new(cut))?
        {
            Value::List(values) => Some(values.into()),
            _ => None,
        }
    }

    pub fn allows(&self, values: &InputValues) -> bool {
        self.repair(values.clone(), Cut::FromIndex(0)).as_ref() == Some(values)
    }

    /// Lists the edits that might make an input smaller, the largest steps first.
    pub fn simplifying_edits(&self, values: &InputValues) -> Vec<Edit<'_>> {
        let mut editor = Editor::default();
        self.record
            .list_edits(&Value::list(values.clone()), &mut editor);
        editor.into_edits()
    }
}
