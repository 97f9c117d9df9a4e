//! Draws and shrinks samples, with no process involved.
//!
//! A *sample* is one input, encoded so that every scalar is an integer within its bounds and every
//! string is a list. Shrinking edits a sample freely, and then *repairs* it to be legal again, so
//! no edit needs to know the rules of every form.

mod draw;
mod edits;
mod minimize;
mod order;
mod repair;
#[cfg(test)]
mod tests;
mod tree;

pub use draw::{Aim, draw};
pub use minimize::{FailureTest, minimize};
pub use repair::is_legal;
