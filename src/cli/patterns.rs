//! Expands globs such as `cases\*.in`, which Windows shells leave to each program.

use super::args::Cli;
use std::path::{Path, PathBuf};

pub fn expand_paths(mut cli: Cli) -> Cli {
    cli.judge.paths = expand(&cli.judge.paths);
    cli
}

/// Expands each glob. One that matches nothing is kept, so that the error can name it.
fn expand(paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut expanded = Vec::new();
    for path in paths {
        let matches = matches_of(path);
        if matches.is_empty() {
            expanded.push(path.clone());
        }
        expanded.extend(matches);
    }
    expanded
}

/// Returns the paths that a glob matches. Brackets are literal: a Windows file name may hold those,
/// but not `*` or `?`.
fn matches_of(path: &Path) -> Vec<PathBuf> {
    let text = path.to_string_lossy();
    if path.exists() || !text.contains(['*', '?']) {
        return Vec::new();
    }
    let options = glob::MatchOptions {
        case_sensitive: false,
        ..glob::MatchOptions::new()
    };
    match glob::glob_with(&text.replace('[', "[[]"), options) {
        Ok(matches) => matches.flatten().collect(),
        Err(_) => Vec::new(),
    }
}
