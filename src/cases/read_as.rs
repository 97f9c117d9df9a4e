//! The ways to parse a case's files: as a program's text, or as a function's values.

use crate::value::Signature;

/// How a case's files are parsed.
#[derive(Clone, Copy)]
pub enum ReadAs<'a> {
    /// A program's text, with line endings and encoding normalised as on an online judge.
    Text,
    /// A program's text, byte for byte.
    ExactText,
    /// The arguments and result of the given function.
    Values(&'a Signature),
}
