//! Reads a Library Checker problem, which has an `info.toml` among its cases.

use super::rules::Package;
use crate::language::{self, Toolchain};
use crate::problem::settings::units::Time;
use crate::problem::settings::{CommandLine, SettingsFile};
use crate::text::encoding;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::path::Path;

#[derive(Deserialize)]
struct Info {
    timelimit: Option<Time>,
}

pub fn read(folder: &Path) -> Result<SettingsFile> {
    let path = folder.join("info.toml");
    let mut file = SettingsFile::default();
    // Other things have files of this name too.
    let bytes = encoding::read_bytes(&path).unwrap_or_default();
    if !encoding::decode_lossily(&bytes).text.contains("timelimit") {
        return Ok(file);
    }
    let text = encoding::read_text(&path)?;
    let info: Info = toml::from_str(&text).with_context(|| path.display().to_string())?;
    file.package = Some(Package {
        file: path,
        ..Package::default()
    });
    file.problem.limits.time_limit = info.timelimit;

    let checker = folder.join("checker.cpp");
    if checker.is_file() {
        file.problem.checkers.checker = Some(CommandLine::of_file(&checker));
    }
    // The checker finds testlib.h in a folder at the top of the repository.
    if let Ok(common) = std::path::absolute(folder.join("../../common"))
        && common.is_dir()
        && let Some(language) = language::for_path(&checker)
    {
        let flags = Vec::from_iter(language.include_flag(&common));
        file.toolchains.insert(
            language.names().key,
            Toolchain {
                flags,
                ..Toolchain::default()
            },
        );
    }
    Ok(file)
}
