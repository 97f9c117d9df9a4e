//! Turns a case into calls for a driver, and the driver's reply into an answer.
//!
//! A *driver* only builds nodes from a table, makes calls and writes what they return. All that
//! differs from one kind of problem to the next is done here, once for every language: the
//! *notations* in which cases write nodes, and the *conventions* by which a case's values stand for
//! a function's arguments. `docs/drivers.md` has the protocol.

pub mod choice;
mod convention;
mod entry_point;
mod fault;
mod inference;
pub mod leetcode;
pub mod outline;
pub mod protocol;

pub use convention::{Convention, NodeRules};
pub use entry_point::{CHECK_NAME, EntryKind, EntryPoint};
pub use fault::Fault;
pub use inference::function_on_cycle;
pub use leetcode::node_classes::NodeClass;
pub use outline::{Function, Outline, Site};
