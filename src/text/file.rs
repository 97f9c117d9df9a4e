//! Writes files so that they appear whole or not at all.

use anyhow::{Context, Result};
use std::io::Write;
use std::path::Path;
use tempfile::NamedTempFile;

/// Fails if the file exists.
pub fn create(path: &Path, content: &[u8]) -> Result<()> {
    write(path, content, |staged| staged.persist_noclobber(path))
}

pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    write(path, content, |staged| staged.persist(path))
}

fn write(
    path: &Path,
    content: &[u8],
    publish: impl FnOnce(NamedTempFile) -> Result<std::fs::File, tempfile::PersistError>,
) -> Result<()> {
    let attempt = || -> std::io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new(""));
        std::fs::create_dir_all(folder)?;
        // Opened by us, so that it gets the user's usual permissions and not a temporary file's.
        let mut staged =
            tempfile::Builder::new().make_in(folder, |at| std::fs::File::create_new(at))?;
        staged.write_all(content)?;
        publish(staged)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}
