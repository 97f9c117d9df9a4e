//! Tries the largest input in each shape that the declaration has, as a judge's last tests do.
//!
//! They run one at a time, so that memory holds only one, and nothing competes with its timing.

use super::check::{Finding, Wanted};
use super::inputs::{Origin, weight_of};
use super::reference::Reliance;
use super::search::UNDECLARED_SIZE;
use super::{Search, Tester, input_seed};
use crate::cases::Input;
use crate::inputs::generate::{InputSpec, Shape};
use crate::process::Runner;
use anyhow::Result;

/// A shape is drawn this many times before a legal input of half the size is tried instead.
const TRIES_PER_SIZE: u64 = 2;
const HALVINGS: u32 = 3;

/// Inputs with no more values than this in all are run together, which saves starting processes.
const VALUES_TOGETHER: usize = 5000;

/// What was tried of the largest inputs.
pub struct Largest {
    pub size: u64,
    /// This is greater than `size` where such inputs would hold too many values.
    pub declared_size: u64,
    pub tried: Vec<Shape>,
    /// No legal input of these shapes was found at that size.
    pub missed: Vec<Shape>,
    /// This many were not compared, since the reference could not cope with them.
    pub uncompared: usize,
}

impl Tester {
    pub(super) fn plan_largest(&self) -> Result<Largest> {
        let (mut size, mut declared_size) = (UNDECLARED_SIZE, UNDECLARED_SIZE);
        if let Some(declaration) = &self.declaration {
            let fixed_size = if self.generator.is_some() { size } else { 1 };
            declared_size = declaration.size_range().map_or(fixed_size, |it| *it.end());
            size = declared_size;
            if self.generator.is_none() {
                size = declaration.largest_feasible_size(declared_size)?;
            }
        }
        Ok(Largest {
            size,
            declared_size,
            tried: Vec::new(),
            missed: Vec::new(),
            uncompared: 0,
        })
    }

    /// Returns the shapes to try. A generator knows none.
    pub(super) fn shapes(&self) -> Vec<Shape> {
        match &self.declaration {
            Some(declaration) if self.generator.is_none() => declaration.shapes(),
            _ => vec![Shape::Random],
        }
    }

    pub(super) fn try_largest(
        &self,
        search: &mut Search,
        largest: Largest,
        on_progress: &dyn Fn(&Search),
    ) -> Result<()> {
        let (size, declared_size) = (largest.size, largest.declared_size);
        search.largest = Some(largest);
        let runner = &mut Runner::default();
        let mut reliance = match search.caution {
            Some(_) => Reliance::Unused,
            None => Reliance::IfItCopes,
        };
        let mut shapes = self.shapes().into_iter().peekable();
        let (mut origins, mut inputs) = (Vec::new(), Vec::new());
        while search.failure.is_none() && (shapes.peek().is_some() || !inputs.is_empty()) {
            on_progress(search);
            while inputs.iter().map(weight_of).sum::<usize>() < VALUES_TOGETHER
                && let Some(shape) = shapes.next()
            {
                match self.large_input(runner, search.seed, shape, size, declared_size)? {
                    Some((origin, input)) => {
                        origins.push(origin);
                        inputs.push(input);
                    }
                    None => search.note_largest(shape, None),
                }
            }
            let checked =
                self.check_inputs(runner, &inputs, Wanted::AnyFailure, reliance, &|| false)?;
            let done = checked.slow_at.map_or(inputs.len(), |index| index + 1);
            for (index, finding) in checked.findings {
                if checked.slow_at == Some(index) && matches!(finding, Finding::Uncompared) {
                    reliance = Reliance::Unused;
                }
                if let InputSpec::Shaped {
                    shape, size: made, ..
                } = origins[index].spec
                {
                    let at_full_size = if made == size { Some(&finding) } else { None };
                    search.note_largest(shape, at_full_size);
                }
                if !matches!(finding, Finding::Skipped(_)) {
                    search.record(origins[index], finding);
                }
            }
            origins.drain(..done);
            inputs.drain(..done);
        }
        Ok(())
    }

    /// Makes a legal input of a shape, at this size if it can and else at a smaller one.
    fn large_input(
        &self,
        runner: &mut Runner,
        seed: u64,
        shape: Shape,
        size: u64,
        largest: u64,
    ) -> Result<Option<(Origin, Input)>> {
        for halvings in 0..=HALVINGS {
            for attempt in 0..TRIES_PER_SIZE {
                let origin = Origin {
                    seed: input_seed(seed, u64::MAX - attempt),
                    spec: InputSpec::Shaped {
                        shape,
                        size: size >> halvings,
                        largest,
                    },
                };
                let mut made = Vec::from_iter(self.make_input(runner, origin)?);
                if !self.legal_indices(runner, &made)?.is_empty() {
                    return Ok(Some((origin, made.swap_remove(0))));
                }
            }
        }
        Ok(None)
    }
}

impl Search {
    /// Notes what became of a shape at the full size, where it could be made.
    fn note_largest(&mut self, shape: Shape, finding: Option<&Finding>) {
        let Some(largest) = &mut self.largest else {
            return;
        };
        match finding {
            None | Some(Finding::Skipped(_)) => largest.missed.push(shape),
            Some(finding) => {
                largest.tried.push(shape);
                largest.uncompared += usize::from(matches!(finding, Finding::Uncompared));
            }
        }
    }
}
