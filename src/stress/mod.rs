//! Makes up inputs and tries the solution on them, for the commands `stress` and `scale`.
//!
//! `search` looks for an input that fails, among many small ones and then the `largest`, and
//! `shrink` makes that input small. `scale` times ever larger ones, and `climb` looks for a slower
//! one. Inputs come from the `[input]` declaration or from the user's *generator*. The user's
//! *validator* may rule some out, and their *reference* gives the right answers.

mod batch;
mod check;
mod climb;
pub mod growth;
mod guarded_calls;
mod inputs;
mod largest;
mod reference;
mod rounds;
mod scale;
mod search;
mod shrink;

pub use check::Failure;
pub use largest::Largest;
pub use rounds::Caution;
pub use scale::{Scaling, Step};
pub use search::{Found, Search};

use crate::cases::Input;
use crate::inputs::{Declaration, Unverified};
use crate::judge::{Judge, Runnable};
use crate::value::Signature;

/// A `Judge`, with all that is needed to make inputs for it. It has a declaration or a generator,
/// or both.
pub struct Tester {
    pub judge: Judge,
    pub declaration: Option<Declaration>,
    pub generator: Option<Runnable>,
    pub reference: Option<Runnable>,
    pub validator: Option<Runnable>,
    /// This says why an input might not be legal, though the declaration allows it.
    pub unverified: Unverified,
}

impl Tester {
    fn solution(&self) -> &Runnable {
        &self.judge.solution
    }

    fn signature(&self) -> Option<&Signature> {
        self.solution().signature()
    }

    /// Makes the error for something that went wrong on one input, and is not the solution's fault.
    fn error_on(&self, input: &Input, cause: &str) -> anyhow::Error {
        let shown = input.preview(self.signature()).join("\n  ");
        anyhow::anyhow!("{cause}\non this input:\n  {shown}")
    }

    /// Says what to look at when hardly any input is legal.
    fn advice_on_illegal_inputs(&self) -> String {
        match &self.validator {
            Some(validator) => format!(
                "`valid` ({}) rejects nearly everything; narrow [input], or write a generator",
                validator.name
            ),
            None => {
                let hardest = self
                    .declaration
                    .as_ref()
                    .and_then(Declaration::hardest_entry);
                format!(
                    "`{}` can rarely be met; look for a range that earlier entries leave empty, \
                     too few values for `distinct`, too many or too few edges for a graph, \
                     or a condition that random values hardly ever meet",
                    hardest.unwrap_or("[input]")
                )
            }
        }
    }
}

/// Derives the seed of one input from the seed of the whole run and that input's number.
fn input_seed(run_seed: u64, number: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(&number.to_le_bytes(), run_seed)
}
