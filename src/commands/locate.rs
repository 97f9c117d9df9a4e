//! Finds the cases folder that a PATH belongs to, and the solution that goes with it.

use crate::cases;
use crate::language;
use crate::settings::{FILE_NAME, beside};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// How far above a PATH its cases folder may be.
const LEVELS_UP: usize = 4;

/// `path` if it is a folder, and otherwise the one that its case is in.
pub fn own_folder(path: &Path) -> &Path {
    if path.is_dir() || cases::find(path).is_err() {
        path
    } else {
        path.ancestors().find(|folder| folder.join(".").is_dir()).unwrap_or(path)
    }
}

/// The nearest folder at or above `path` that has `problem.toml` or is called `cases`.
pub fn cases_folder(path: &Path) -> PathBuf {
    let own = own_folder(path).components().as_path();
    if own.join("cases").is_dir() && !own.join(FILE_NAME).exists() {
        return own.join("cases");
    }
    // Anyone may leave a file in the temporary folder, and settings can run commands.
    let mut above = own
        .ancestors()
        .take(LEVELS_UP + 1)
        .take_while(|folder| *folder == own || *folder != std::env::temp_dir());
    above
        .find(|folder| folder.join(FILE_NAME).exists() || folder.ends_with("cases"))
        .unwrap_or(own)
        .to_owned()
}

/// Looks beside the cases folder, then in the current one, then among the cases.
pub fn find_solution(cases: &Path) -> Result<Option<PathBuf>> {
    let is_here = cases.file_name().is_none() && !cases.ends_with("..");
    let parent = beside(cases, Path::new(".."));
    let folders =
        if is_here { [Path::new(""), &parent, cases] } else { [&parent, Path::new(""), cases] };
    for folder in folders.map(|folder| folder.strip_prefix(".").unwrap_or(folder)) {
        match &language::solutions_in(folder)[..] {
            [] if folder.join("src/solution.rs").is_file() => {
                return Ok(Some(folder.join("src/solution.rs")));
            }
            [] => {}
            [only] => return Ok(Some(only.clone())),
            [first, second, ..] => bail!(
                "both {} and {} are here; choose one with -s",
                first.display(),
                second.display()
            ),
        }
    }
    Ok(None)
}
