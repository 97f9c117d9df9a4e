//! Finds the cases folder that a PATH belongs to, and the solution that goes with it.

use crate::cases::{self, Case};
use crate::language;
use crate::settings::{FILE_NAME, beside};
use crate::text::suggestion;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// How far above a PATH its cases folder may be.
const LEVELS_UP: usize = 4;

/// `cases`, unless that is plainly elsewhere: beside the solution, this very folder, or oj's.
pub fn default_path(solution: Option<&Path>) -> PathBuf {
    let is_inside = std::env::current_dir().is_ok_and(|here| here.ends_with("cases"));
    let others = solution
        .map(|file| file.with_file_name("cases"))
        .into_iter()
        .chain(is_inside.then(|| ".".into()))
        .chain(["test".into()]);
    ["cases".into()]
        .into_iter()
        .chain(others)
        .find(|folder| folder.is_dir())
        .unwrap_or_else(|| "cases".into())
}

/// At least one, or else an error that guesses what was meant.
pub fn cases_at(path: &Path) -> Result<Vec<Case>> {
    let shown = path.display();
    match cases::find(path) {
        Ok(found) if !found.is_empty() => Ok(found),
        _ if language::for_path(path).is_some() => {
            bail!("{shown} is a source file, not a case; judge it with `-s {shown}`")
        }
        Ok(_) => bail!(
            "there are no cases in {shown}; add NAME.in with NAME.out, or use `prejudge import`"
        ),
        Err(error) => match suggestion(
            &path.to_string_lossy(),
            ["stress", "scale", "import", "listen", "export"],
        ) {
            advice if advice.is_empty() || path.ends_with("cases") => {
                bail!("{error}; give the folder of your cases, or start one with `prejudge new`")
            }
            advice => bail!("{error}{advice}"),
        },
    }
}

/// A file that looks meant as the settings of a folder that has none.
pub fn stray_settings(cases: &Path) -> Option<PathBuf> {
    let misnamed =
        ["problems.toml", "problem.toml.txt", "prejudge.toml"].map(|name| cases.join(name));
    let mut places = misnamed
        .into_iter()
        .chain([beside(cases, Path::new("..")).join(FILE_NAME)]);
    places
        .find(|file| file.is_file())
        .filter(|_| !cases.join(FILE_NAME).exists())
}

/// `path` if it is a folder, and otherwise the one that its case is in.
pub fn own_folder(path: &Path) -> &Path {
    if path.is_dir() || cases::find(path).is_err() {
        path
    } else {
        path.ancestors()
            .find(|folder| folder.join(".").is_dir())
            .unwrap_or(path)
    }
}

/// The nearest folder at or above `path` that has settings, is called `cases`, or has a
/// solution beside it.
pub fn cases_folder(path: &Path) -> PathBuf {
    let own = own_folder(path).components().as_path();
    if own.join("cases").is_dir() && !own.join(FILE_NAME).exists() {
        return own.join("cases");
    }
    let (mut below, mut folder) = (own.to_owned(), own.to_owned());
    for _ in 0..=LEVELS_UP {
        let has = |name: &str| folder.join(name).exists();
        if has(FILE_NAME) || folder.ends_with("cases") || (has("info.toml") && has("in")) {
            return folder;
        }
        if folder != own && !language::solutions_in(&folder).is_empty() {
            return below;
        }
        (below, folder) = (folder.clone(), beside(&folder, Path::new("..")));
        // Anyone may leave a file in the temporary folder, and settings can run commands.
        if folder.join(".").canonicalize().ok() == std::env::temp_dir().canonicalize().ok() {
            break;
        }
    }
    own.to_owned()
}

/// Looks beside the cases folder, then in the current one, then among the cases.
pub fn find_solution(cases: &Path) -> Result<Option<PathBuf>> {
    let is_here = cases.file_name().is_none() && !cases.ends_with("..");
    let parent = beside(cases, Path::new(".."));
    let folders = if is_here {
        [Path::new(""), &parent, cases]
    } else {
        [&parent, Path::new(""), cases]
    };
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
