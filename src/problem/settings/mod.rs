//! The settings that the user gave, in flags or in files, before built-in defaults apply.
//!
//! They come in small groups, and each command takes only the groups that it uses. A group is
//! declared once, for both clap and serde, so every option is also a key of the file. Flags
//! override `problem.toml`, which overrides the user's `config.toml`. The merged settings resolve
//! into a [`Problem`](super::Problem) and the command's own options.

mod command_line;
mod defaults;
mod document;
mod file;
mod for_commands;
mod for_problem;
mod group;
mod package;
mod units;

pub use command_line::CommandLine;
pub use defaults::{Defaults, NamedDefault};
pub use file::SettingsFile;
pub use for_commands::{
    ExportSettings, InputSettings, JudgeSettings, RunSettings, StressSettings, thread_count,
};
pub use for_problem::{
    CheckerSettings, CompareSettings, LimitSettings, ProblemSettings, SubjectSettings,
};
pub use group::Settings;
pub use package::Package;

use crate::text::encoding;
use anyhow::Result;
use document::Document;
use std::path::Path;

pub const FILE_NAME: &str = "problem.toml";

/// Reads a cases folder's `problem.toml`, or with none, the rules of another judge's package.
pub fn read(cases_folder: &Path) -> Result<SettingsFile> {
    let path = cases_folder.join(FILE_NAME);
    if !path.exists() {
        return package::read(cases_folder);
    }
    let text = encoding::read_text(&path)?;
    let mut file = Document {
        path: &path,
        text: &text,
        extra_keys: &[],
    }
    .parse()?;
    file.make_relative_to(cases_folder);
    for toolchain in file.toolchains.values_mut() {
        toolchain.anchor_dependencies(cases_folder);
    }
    Ok(file)
}
