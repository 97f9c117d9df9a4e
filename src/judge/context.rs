//! An input, with everything needed to check an answer to it.

use crate::cases::{Answer, Input};
use crate::compare::Rule;

/// How an answer is checked.
pub struct Checking {
    pub rule: Rule,
    /// Extra arguments for the checker or interactor, after those of its protocol.
    pub checker_arguments: Vec<String>,
}

/// An input, its expected answer, and the rules for checking an answer.
#[derive(Clone, Copy)]
pub struct CheckContext<'a> {
    pub input: &'a Input,
    pub expected: Option<&'a Answer>,
    pub checking: &'a Checking,
}
