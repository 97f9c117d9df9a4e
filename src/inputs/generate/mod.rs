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

pub use edit::{Edit, remove_items};
pub use editor::{Editor, simpler_numbers};
pub use generator::Generator;
pub use repairer::{Cut, Repairer};
pub use search::{Complexity, Goal, search};
pub use spec::{CHARACTERS_PER_VALUE, InputSpec, InputValues, SIZE_LIMIT, Shape};
