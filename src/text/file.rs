//! Writes files atomically.
//!
//! The content goes to a temporary file in the same folder, which is then renamed.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

enum IfExists {
    Fail,
    Replace,
}

/// Writes a new file. Fails if it already exists.
pub fn create(path: &Path, content: &[u8]) -> Result<()> {
    write(path, content, IfExists::Fail).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a file, replacing any existing one.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    write(path, content, IfExists::Replace)
        .with_context(|| format!("cannot write {}", path.display()))
}

fn write(path: &Path, content: &[u8], if_exists: IfExists) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    // Create the file ourselves, so that it gets the default permissions, not private ones.
    let mut temporary = tempfile::Builder::new().make_in(folder, |at| File::create_new(at))?;
    temporary.write_all(content)?;
    match if_exists {
        IfExists::Fail => temporary.persist_noclobber(path)?,
        IfExists::Replace => temporary.persist(path)?,
    };
    Ok(())
}
