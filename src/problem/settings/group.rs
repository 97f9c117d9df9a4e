//! The trait shared by all groups of settings.

use clap::{Arg, Args};

/// A group of settings.
pub trait Settings: Args + Default {
    /// Returns these settings, with unset ones taken from `fallback`. An implementation builds its
    /// result field by field, so that forgetting one does not compile.
    fn over(self, fallback: Self) -> Self;

    /// Returns the command-line options of this group.
    fn options() -> Vec<Arg> {
        Self::augment_args(clap::Command::new(""))
            .get_arguments()
            .cloned()
            .collect()
    }
}
