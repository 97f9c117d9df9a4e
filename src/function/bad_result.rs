//! A result that is wrong before any comparison, such as a list with a cycle.

use crate::verdict::Verdict;

/// A result that cannot be written as an answer, and the reason.
#[derive(Debug, PartialEq)]
pub struct BadResult {
    pub verdict: Verdict,
    pub message: String,
}

impl BadResult {
    pub(super) fn wrong(message: impl Into<String>) -> BadResult {
        BadResult {
            verdict: Verdict::WrongAnswer,
            message: message.into(),
        }
    }

    /// Counts as a crash, because an online judge would never finish printing such a result.
    pub(super) fn cycle(structure: &str) -> BadResult {
        BadResult {
            verdict: Verdict::RuntimeError,
            message: format!("the {structure} that was returned has a cycle"),
        }
    }
}
