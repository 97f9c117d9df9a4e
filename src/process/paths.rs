//! Operations on paths that depend on the system or on its links.

use std::fs::DirBuilder;
use std::io;
use std::path::{Path, PathBuf};

/// Makes a path absolute and resolves its links. Windows keeps its links, since few programs there
/// take the kind of path that resolving gives.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    if cfg!(windows) {
        std::path::absolute(path)
    } else {
        path.canonicalize()
    }
}

/// Writes an absolute path from the current folder on, if it lies below that.
pub fn from_current_folder(path: &Path) -> PathBuf {
    let path = real_path(path).unwrap_or(path.to_owned());
    let here = real_path(Path::new(".")).unwrap_or_default();
    path.strip_prefix(here).unwrap_or(&path).to_owned()
}

/// Makes a folder, and its parents, that only this user can enter.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    builder.recursive(true);
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.create(path)
}

/// Joins two paths as a person would: `cases` and `../a.py` make `a.py`, unless `cases` is a link.
pub fn join_simply(folder: &Path, file: &Path) -> PathBuf {
    if let Ok(rest) = file.strip_prefix("..")
        && let Some(parent) = folder.parent()
        && folder.file_name().is_some()
        && !without_final_slash(folder).is_symlink()
    {
        return join_simply(parent, rest);
    }
    folder.join(file)
}

/// Returns the folder above another, also where that is `.`, `..` or a link.
pub fn folder_above(folder: &Path) -> PathBuf {
    join_simply(folder, Path::new(".."))
}

pub fn without_final_slash(path: &Path) -> &Path {
    path.components().as_path()
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize()
        .is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Looks for a program as a shell in `folder` would.
pub(super) fn find_program(name: &str, folder: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(folder.join(".")).ok()?;
    which::which_in(name, std::env::var_os("PATH"), folder).ok()
}
