//! How far a search has come, and what it has found.

use super::caps::InputCaps;
use super::check::{Failure, InputResult};
use super::recipe::Recipe;
use crate::inputs::generate::Shape;

/// How far a search has come.
#[derive(Default)]
pub struct Search {
    pub seed: u64,
    /// This many rounds have run the solution on a legal input.
    pub runs: usize,
    /// This many inputs were in doubt and crashed the reference. They use up runs too.
    pub skipped: usize,
    /// This says how the first of those crashed it.
    pub(super) first_crash: Option<String>,
    /// A slow reference has kept the rounds within this.
    pub caps: Option<InputCaps>,
    /// The rounds ended early, since the reference kept hanging on inputs that were in doubt.
    pub has_stalled: bool,
    pub largest: Option<Largest>,
    pub failure: Option<Counterexample>,
    /// This is the first input on which the verdict held, but with a warning.
    pub first_warning: Option<Counterexample>,
}

pub struct Counterexample {
    pub failure: Failure,
    pub recipe: Recipe,
}

impl Search {
    pub fn new(seed: u64) -> Search {
        Search {
            seed,
            ..Search::default()
        }
    }

    /// Takes in one input's finding, and says whether the solution was run on it.
    pub(super) fn record(&mut self, recipe: Recipe, result: InputResult) -> bool {
        match result {
            InputResult::Passed | InputResult::Uncompared => {}
            InputResult::Skipped(cause) => {
                self.skipped += 1;
                self.first_crash.get_or_insert(cause);
                return false;
            }
            InputResult::Warned(failure) => {
                let failure = *failure;
                self.first_warning
                    .get_or_insert(Counterexample { failure, recipe });
            }
            InputResult::Failed(failure) => {
                let failure = *failure;
                self.failure = Some(Counterexample { failure, recipe });
            }
        }
        true
    }

    pub(super) fn is_done(&self, wanted_runs: usize) -> bool {
        self.failure.is_some() || self.has_stalled || self.runs + self.skipped >= wanted_runs
    }

    /// Notes what became of a shape at the full size, where it could be made.
    pub(super) fn note_largest(&mut self, shape: Shape, result: Option<&InputResult>) {
        let Some(largest) = &mut self.largest else {
            return;
        };
        match result {
            None | Some(InputResult::Skipped(_)) => largest.missed.push(shape),
            Some(result) => {
                largest.tried.push(shape);
                largest.uncompared += usize::from(matches!(result, InputResult::Uncompared));
            }
        }
    }
}

/// What was tried of the largest inputs.
#[derive(Default)]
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
