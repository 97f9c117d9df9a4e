//! Tries the solution on generated inputs, for the commands `stress` and `scale`.
//!
//! [`search()`] looks for an input that fails, among many small ones and then the largest, and
//! [`shrink()`] makes that input small. [`scale()`] times ever larger inputs. Inputs come from the
//! `[input]` declaration or from the user's generator. A validator may rule some out, and a
//! reference solution gives the right answers.

mod batch;
mod caps;
mod check;
mod climb;
pub mod growth;
mod guarded_calls;
mod inputs;
mod largest;
mod progress;
mod recipe;
mod reference;
mod scale;
mod scaling;
mod search;
mod shared_state;
mod shrink;
mod tester;
#[cfg(test)]
mod tests;

pub use caps::InputCaps;
pub use check::Failure;
pub use inputs::InputSource;
pub use progress::{Counterexample, Largest, Search};
pub use reference::Reference;
pub use scale::{plan_scaling, scale};
pub use scaling::{Measurement, Scaling};
pub use search::search;
pub use shrink::shrink;
pub use tester::Tester;
