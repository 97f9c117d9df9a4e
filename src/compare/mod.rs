//! Compares an actual answer with the expected one, and finds their first difference.
//!
//! A program's answer is text and a function's is a value; each has its own module. One [`Rule`]
//! covers both: which whitespace counts, whether case and order matter, and the numeric tolerance.
//! For a wrong answer, a hint names any looser rule that would accept it.

mod difference;
mod hints;
mod judge;
mod rule;
mod text;
mod tolerance;
mod unordered;
mod values;

pub use rule::{FreeOrder, Rule, Whitespace};
pub use tolerance::Tolerance;
