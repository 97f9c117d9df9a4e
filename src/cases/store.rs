//! Saves new cases, never over an old one.

use super::{Answer, Input, find};
use crate::text::file;
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Writes `PREFIX-N.in` and `.out` under the first free N, and returns the input's path.
pub fn save_numbered(
    folder: &Path,
    prefix: &str,
    input: &Input,
    expected: Option<&Answer>,
) -> Result<PathBuf> {
    let taken: HashSet<String> = find(folder)
        .into_iter()
        .flatten()
        .map(|case| case.name.to_lowercase())
        .collect();
    let name = (1..)
        .map(|number| format!("{prefix}-{number}"))
        .find(|name| !taken.contains(name));
    let path = folder
        .join(name.context("every name is taken")?)
        .with_extension("in");
    file::create(&path, &input.to_bytes())?;
    if let Some(expected) = expected {
        file::create(&path.with_extension("out"), &expected.to_bytes()).inspect_err(|_| {
            let _ = std::fs::remove_file(&path);
        })?;
    }
    Ok(path)
}
