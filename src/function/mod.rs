//! Turns a case into calls for a driver, and the driver's reply into an answer.
//!
//! A *driver* only builds nodes from a table, makes calls and writes what they return. All that
//! differs from one kind of problem to the next is done here, once for every language: the
//! *notations* in which cases write nodes, and the *conventions* by which a case's values stand for
//! a function's arguments. `docs/drivers.md` has the protocol.

mod convention;
mod entry_point;
mod inference;
pub mod leetcode;
pub mod outline;
pub mod protocol;

pub use convention::{Convention, NodeRules};
pub use entry_point::{EntryKind, EntryPoint};
pub use inference::function_on_cycle;
pub use leetcode::node_classes::NodeClass;
pub use outline::{Function, Outline, Site};

use crate::verdict::Verdict;

/// What is wrong with a result that cannot be written as an answer at all.
#[derive(Debug, PartialEq)]
pub struct Fault {
    pub verdict: Verdict,
    pub message: String,
}

impl Fault {
    fn wrong(message: impl Into<String>) -> Fault {
        Fault {
            verdict: Verdict::WrongAnswer,
            message: message.into(),
        }
    }

    /// A judge that writes such a result never comes to its end, so this counts as a crash.
    fn cycle(structure: &str) -> Fault {
        Fault {
            verdict: Verdict::RuntimeError,
            message: format!("the {structure} that was returned has a cycle"),
        }
    }
}
