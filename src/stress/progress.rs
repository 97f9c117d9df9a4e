//! The progress and results of a search.

use super::caps::InputCaps;
use super::check::{Failure, InputResult};
use super::recipe::Recipe;
use crate::cases::Content;
use crate::inputs::generate::Shape;

/// The state of a search, which can be reported at any point.
#[derive(Default)]
pub struct Search {
    pub seed: u64,
    /// Rounds run on a legal input.
    pub runs: usize,
    /// Inputs skipped as probably illegal, since the reference failed on them and some constraints
    /// are unverified. They count toward `--runs` too.
    pub skipped: usize,
    /// How the reference failed on the first skipped input.
    pub(super) first_skip_cause: Option<String>,
    /// Inputs that got no verdict, since the machine was too busy.
    pub starved: usize,
    /// The caps on the inputs, if a slow reference tightened them.
    pub caps: Option<InputCaps>,
    /// Whether the rounds ended early because the reference kept hanging on possibly illegal
    /// inputs.
    pub has_stalled: bool,
    pub largest: Option<Largest>,
    pub failure: Option<Counterexample>,
    /// The inputs that must run before the failure's, if it is due to the state that they leave.
    pub earlier_inputs: Vec<Content>,
    /// The first input that passed with a warning.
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

    /// Records one input's result, and returns whether the solution was run on it.
    pub(super) fn record(&mut self, recipe: Recipe, result: InputResult) -> bool {
        match result {
            InputResult::Passed | InputResult::Uncompared => {}
            InputResult::Starved => self.starved += 1,
            InputResult::Skipped(cause) => {
                self.skipped += 1;
                self.first_skip_cause.get_or_insert(cause);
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

    /// Records the result for a shape at the full size. `None` means that no such input could be
    /// generated.
    pub(super) fn record_largest(&mut self, shape: Shape, result: Option<&InputResult>) {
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

/// Coverage of the largest inputs.
#[derive(Default)]
pub struct Largest {
    pub size: u64,
    /// Greater than `size` if inputs of the declared size would hold too many values.
    pub declared_size: u64,
    pub tried: Vec<Shape>,
    /// Shapes for which no legal input of that size was found.
    pub missed: Vec<Shape>,
    /// Inputs whose answer was not compared, since the reference gave none.
    pub uncompared: usize,
}
