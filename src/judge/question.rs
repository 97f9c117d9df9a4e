//! An input, and what an answer to it is checked by.

use crate::cases::{Answer, Input};
use crate::compare::Rule;

/// How an answer is checked.
pub struct Checking {
    pub rule: Rule,
    /// These follow the usual arguments of the checker or the interactor.
    pub checker_arguments: Vec<String>,
}

/// An input, and what an answer to it is held against.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub input: &'a Input,
    pub expected: Option<&'a Answer>,
    pub checking: &'a Checking,
}
