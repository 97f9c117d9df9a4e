//! Tells which files of a Kattis problem package are cases.
//!
//! A package is a folder with `problem.yaml` and `data/`. It also holds inputs that must be
//! refused, outputs for testing its validator, and submissions, none of which are cases.

use crate::process::paths::folder_above;
use std::path::{Path, PathBuf};

const FOLDERS_FOR_VALIDATORS: [&str; 4] = [
    "invalid_input",
    "invalid_answer",
    "invalid_output",
    "valid_output",
];

/// Returns the package that `folder` is, or in whose `data/` it lies at any depth.
pub fn package_of(folder: &Path) -> Option<PathBuf> {
    let real = folder.join(".").canonicalize().ok()?;
    let levels = real.ancestors().position(is_package)?;
    let package = real.ancestors().nth(levels)?;
    if levels > 0 && !real.starts_with(package.join("data")) {
        return None;
    }
    // The result is written as the user wrote the folder, since messages show it.
    let mut shown = folder.to_owned();
    for _ in 0..levels {
        shown = folder_above(&shown);
    }
    Some(shown)
}

fn is_package(folder: &Path) -> bool {
    folder.join("problem.yaml").is_file() && folder.join("data").is_dir()
}

/// Says whether a folder belongs to a package, and holds no cases.
pub(super) fn holds_no_cases(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let above = folder_above(folder);
    if is_package(&above) {
        return name != "data";
    }
    let is_for_validators = FOLDERS_FOR_VALIDATORS.contains(&name.trim_end_matches('s'));
    (is_for_validators || name.ends_with(".files")) && package_of(&above).is_some()
}

/// Says whether a file is only an output for the statement to show. The answer is the `.ans` file.
pub(super) fn is_output_for_statement(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "out")
        && file.with_extension("ans").exists()
        && file.parent().and_then(package_of).is_some()
}
