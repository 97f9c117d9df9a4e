//! Saves new cases, and never over an old one.

use super::{Answer, Input, find};
use crate::text::file;
use anyhow::Result;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Writes `PREFIX-N.in` and `.out` under the first free N, and returns the input's path.
pub fn save_numbered(
    folder: &Path,
    prefix: &str,
    input: &Input,
    expected: Option<&Answer>,
) -> Result<PathBuf> {
    let path = folder
        .join(first_free_name(folder, prefix))
        .with_extension("in");
    file::create(&path, &input.to_bytes())?;
    if let Some(expected) = expected
        && let Err(error) = file::create(&path.with_extension("out"), &expected.to_bytes())
    {
        // Half a case would be judged as one with no expected answer.
        let _ = std::fs::remove_file(&path);
        return Err(error);
    }
    Ok(path)
}

fn first_free_name(folder: &Path, prefix: &str) -> String {
    let cases = find(folder).unwrap_or_default();
    // Some file systems do not tell upper from lower case.
    let taken: HashSet<String> = cases.iter().map(|case| case.name.to_lowercase()).collect();
    let mut number = 1;
    while taken.contains(&format!("{prefix}-{number}")) {
        number += 1;
    }
    format!("{prefix}-{number}")
}
