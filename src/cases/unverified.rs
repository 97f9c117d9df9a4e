//! The file beside a generated input that lists the constraints it may violate.

use crate::text::{encoding, file};
use anyhow::Result;
use std::path::{Path, PathBuf};

const UNVERIFIED_EXTENSION: &str = "unsure";

const MAX_UNVERIFIED_SHOWN: usize = 20;

pub(super) fn unverified_path(input: &Path) -> PathBuf {
    input.with_extension(UNVERIFIED_EXTENSION)
}

/// Saves an input's unverified constraints, one per line. If there are none, removes the file left
/// by any earlier input of the same name.
pub fn save_unverified_constraints(input: &Path, unverified: &[String]) -> Result<()> {
    let path = unverified_path(input);
    if unverified.is_empty() {
        let _ = std::fs::remove_file(path);
        return Ok(());
    }
    file::replace(&path, (unverified.join("\n") + "\n").as_bytes())
}

pub fn read_unverified(input: &Path) -> Vec<String> {
    let path = unverified_path(input);
    let Ok(bytes) = encoding::read_bytes(&path) else {
        return Vec::new();
    };
    let text = encoding::decode_lossily(&bytes).text;
    let mut unverified: Vec<String> = text
        .lines()
        .take(MAX_UNVERIFIED_SHOWN)
        .map(str::to_owned)
        .collect();
    unverified.push(format!("(if it is legal, delete {})", path.display()));
    unverified
}
