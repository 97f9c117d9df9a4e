//! Expands a path such as `cases\*.in`. No shell on Windows does that, so it is left to each program.

use super::args::Cli;
use std::path::{Path, PathBuf};

pub fn expand_paths(mut cli: Cli) -> Cli {
    cli.judge.paths = expand(&cli.judge.paths);
    cli
}

/// A pattern that matches nothing stays, so that the error can name it.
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

/// A name on Windows cannot hold `*` or `?`, but it may well hold a bracket.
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
