//! A result that is wrong before any comparison, such as a list with a cycle.

use crate::verdict::Verdict;

/// What is wrong with a result that cannot be written as an answer at all.
#[derive(Debug, PartialEq)]
pub struct Fault {
    pub verdict: Verdict,
    pub message: String,
}

impl Fault {
    pub(super) fn wrong(message: impl Into<String>) -> Fault {
        Fault {
            verdict: Verdict::WrongAnswer,
            message: message.into(),
        }
    }

    /// A judge that writes such a result never comes to its end, so this counts as a crash.
    pub(super) fn cycle(structure: &str) -> Fault {
        Fault {
            verdict: Verdict::RuntimeError,
            message: format!("the {structure} that was returned has a cycle"),
        }
    }
}
