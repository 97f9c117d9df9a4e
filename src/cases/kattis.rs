//! Decides which files of a Kattis problem package are cases.
//!
//! A package is a folder with `problem.yaml` and `data/`. It also holds invalid inputs, outputs for
//! testing its validator, and submissions, none of which are cases.

use crate::process::paths::parent_folder;
use std::path::{Path, PathBuf};

const VALIDATOR_FOLDERS: [&str; 4] = [
    "invalid_input",
    "invalid_answer",
    "invalid_output",
    "valid_output",
];

/// Returns `folder` if it is a package, or else the package whose `data/` contains it.
pub fn package_of(folder: &Path) -> Option<PathBuf> {
    let real = folder.join(".").canonicalize().ok()?;
    let levels = real.ancestors().position(is_package)?;
    let package = real.ancestors().nth(levels)?;
    if levels > 0 && !real.starts_with(package.join("data")) {
        return None;
    }
    // Keep the user's spelling of the path, since messages show it.
    let mut shown = folder.to_owned();
    for _ in 0..levels {
        shown = parent_folder(&shown);
    }
    Some(shown)
}

fn is_package(folder: &Path) -> bool {
    folder.join("problem.yaml").is_file() && folder.join("data").is_dir()
}

/// Returns whether `folder` is a part of a package that holds no cases.
pub(super) fn holds_no_cases(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let above = parent_folder(folder);
    if is_package(&above) {
        return name != "data";
    }
    let is_for_validators = VALIDATOR_FOLDERS.contains(&name.trim_end_matches('s'));
    (is_for_validators || name.ends_with(".files")) && package_of(&above).is_some()
}

/// Returns whether `file` is an output only shown in the statement. The answer is the `.ans` file.
pub(super) fn is_statement_output(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "out")
        && file.with_extension("ans").exists()
        && file.parent().and_then(package_of).is_some()
}
