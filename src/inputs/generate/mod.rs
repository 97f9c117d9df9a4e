//! Draws and edits samples, with no process involved.
//!
//! A *sample* is one input as the values of the declaration's entries. An *edit* changes a sample
//! freely, and then *repairs* it to be legal again, so no edit needs to know the rules of every
//! form. The `Generator`, the `Repairer` and the `Editor` hold what all the forms share while they do
//! that.

mod edit;
mod editor;
mod generator;
mod repairer;
mod resemble;
mod search;
mod spec;
#[cfg(test)]
mod tests;
mod whole;

pub use super::generate::generator::Generator;
pub use super::generate::spec::{InputSpec, Shape};
pub use edit::Edit;
pub use editor::{Editor, simpler_numbers};
pub use repairer::{Cut, Repairer};
pub use search::{Complexity, Goal, search};

/// A sample has one value for each entry.
pub type InputValues = Vec<crate::value::Value>;

/// One input may hold this many values. Where the declaration allows more, its largest inputs are
/// scaled down.
pub const SIZE_LIMIT: usize = 10_000_000;

/// This many characters of a string count as one value, since they take far less memory.
pub const CHARACTERS_PER_VALUE: usize = 8;
