//! The *settings*: what the user has asked for, in flags or in `problem.toml`, before any default.
//!
//! They come in small groups, and each command takes only the groups that it uses. A group is
//! declared once, for both clap and serde, so every option is also a key of the file. A flag wins
//! over the file, and that over the user's own `config.toml`. Once they are merged, the settings *resolve* into a `Problem` and the command's
//! own options.

mod command_line;
mod defaults;
mod file;
mod for_commands;
mod for_problem;
mod package;
mod units;

pub use command_line::CommandLine;
pub use defaults::{Defaults, NamedDefault};
pub use file::{FILE_NAME, SettingsFile};
pub use for_commands::{
    ExportSettings, InputSettings, JudgeSettings, RunSettings, StressSettings, thread_count,
};
pub use for_problem::{CheckerSettings, CompareSettings, ProblemSettings};
pub use package::Package;

use clap::{Arg, Args};

/// A group of settings.
pub trait Settings: Args + Default {
    /// Returns these settings, with `weaker` filling their gaps. An implementation builds its
    /// result field by field, so that forgetting one does not compile.
    fn over(self, weaker: Self) -> Self;

    /// Returns the command-line options of this group.
    fn options() -> Vec<Arg> {
        Self::augment_args(clap::Command::new(""))
            .get_arguments()
            .cloned()
            .collect()
    }
}

/// Returns the options of all groups. One that several groups have comes several times.
pub fn all_options() -> Vec<Arg> {
    [
        ProblemSettings::options(),
        JudgeSettings::options(),
        RunSettings::options(),
        InputSettings::options(),
        StressSettings::options(),
        ExportSettings::options(),
    ]
    .concat()
}
