//! Everything about calling a solution's function that does not depend on its language.
//!
//! A language reports a source's functions as an [`Outline`], from which [`choice`] picks the
//! [`EntryPoint`]. A [`Convention`] maps a case to calls and their results to an answer, and
//! [`protocol`] exchanges those with the language's driver. A driver only builds nodes, makes calls
//! and writes the results, so the special cases in [`leetcode`] are handled once for all languages.
//! `docs/drivers.md` describes the protocol.

mod bad_result;
pub mod choice;
mod convention;
mod entry_point;

mod inference;
pub mod leetcode;
pub mod outline;
pub mod protocol;

pub use bad_result::BadResult;
pub use convention::{Convention, NodeRules};
pub use entry_point::{CHECK_NAME, EntryKind, EntryPoint};
pub use inference::function_on_cycle;
pub use leetcode::node_classes::NodeClass;
pub use outline::{Function, Outline, Site};
