//! Draws and edits samples, with no process involved.
//!
//! A *sample* is one input as the values of the declaration's entries. An *edit* changes a sample
//! freely, and then *repairs* it to be legal again, so no edit needs to know the rules of every
//! form. The `Drawer`, the `Repairer` and the `Editor` hold what all the forms share while they do
//! that.

mod aim;
mod drawer;
mod edit;
mod editor;
mod repairer;
mod resemble;
mod search;
#[cfg(test)]
mod tests;
mod whole;

pub use aim::{Aim, Shape};
pub use drawer::Drawer;
pub use edit::Edit;
pub use editor::{Editor, simpler_numbers};
pub use repairer::{Cut, Repairer};
pub use search::{Complexity, Goal, search};

/// A sample has one value for each entry.
pub type Sample = Vec<crate::value::Value>;

/// One input may hold this many values. Where the declaration allows more, its largest inputs are
/// scaled down.
pub const SIZE_LIMIT: usize = 10_000_000;

/// This many characters of a string count as one value, since they take far less memory.
pub const CHARACTERS_PER_VALUE: usize = 8;
