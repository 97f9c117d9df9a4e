//! The two operations on paths that differ between systems.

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

/// Makes a folder, and its parents, that only this user can enter.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    builder.recursive(true);
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.create(path)
}
