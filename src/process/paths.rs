//! Path operations that depend on the system or on symbolic links.

use std::fs::DirBuilder;
use std::io;
use std::path::{Path, PathBuf};

/// Makes a path absolute and resolves its links. On Windows links are kept, since few programs
/// accept the `\\?\` paths that resolving gives.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    if cfg!(windows) {
        std::path::absolute(path)
    } else {
        path.canonicalize()
    }
}

/// Returns `path` relative to the current folder if it is inside it, and otherwise absolute.
pub fn relative_to_cwd(path: &Path) -> PathBuf {
    let path = real_path(path).unwrap_or(path.to_owned());
    let here = real_path(Path::new(".")).unwrap_or_default();
    path.strip_prefix(here).unwrap_or(&path).to_owned()
}

/// Creates a folder and its parents, accessible only to this user.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    builder.recursive(true);
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.create(path)
}

/// Joins two paths and folds `..`: `cases` and `../a.py` give `a.py`, unless `cases` is a link.
pub fn join_normalized(folder: &Path, file: &Path) -> PathBuf {
    if let Ok(rest) = file.strip_prefix("..")
        && let Some(parent) = folder.parent()
        && folder.file_name().is_some()
        && !without_trailing_slash(folder).is_symlink()
    {
        return join_normalized(parent, rest);
    }
    folder.join(file)
}

/// Returns the parent of `folder`, even if `folder` is `.`, `..` or a link.
pub fn parent_folder(folder: &Path) -> PathBuf {
    join_normalized(folder, Path::new(".."))
}

pub fn without_trailing_slash(path: &Path) -> &Path {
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
