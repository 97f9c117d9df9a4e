//! Lists the files that a problem uses, so that they can be watched and kept from being
//! overwritten.

use super::settings::{self, CommandLine, Defaults};
use super::{Problem, Solution};
use crate::{cases, language};
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Bounds on the search for files that a command may read.
const MAX_DEPTH: usize = 4;
const MAX_ENTRIES: usize = 2000;
const MAX_SOURCE_BYTES: u64 = 1 << 20;

/// Leading bytes searched for a NUL, which marks a binary file.
const BYTES_TO_SNIFF: u64 = 512;

const OUTPUT_FOLDERS: [&str; 6] = [
    "bin",
    "build",
    "node_modules",
    "obj",
    "target",
    "__pycache__",
];
const OUTPUT_EXTENSIONS: [&str; 6] = ["d", "err", "log", "out", "tmp", "txt"];

/// Returns the settings, the cases, and the files that the settings name.
pub fn known_files(problem: &Problem) -> Vec<PathBuf> {
    let mut files = vec![
        settings::path_in(&problem.folder),
        problem.package.file.clone(),
    ];
    files.extend(Defaults::file());
    if let Solution::Source(path) = &problem.solution {
        files.push(path.clone());
    }
    files.extend(problem.harness.clone());
    for line in command_lines(problem) {
        // Files that a run writes must not count, so if it may write, take only source files.
        let may_write = problem.build.is_some() || line.text.contains('>');
        let named = line.words_as_paths().into_iter();
        files.extend(
            named.filter(|file| {
                language::for_path(file).is_some() || (!may_write && file.is_file())
            }),
        );
    }
    for path in &problem.paths {
        files.extend(cases::files(if path.is_dir() {
            path
        } else {
            &problem.folder
        }));
    }
    files
}

/// Returns the text files that `--build` or `--command` may read. A heuristic: every nearby file
/// that does not look like output.
pub fn possible_sources(problem: &Problem) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    let mut written = Vec::new();
    for line in own_command_lines(problem) {
        // A line in `problem.toml` runs in the cases folder, and the sources are beside that.
        if line.folder.as_os_str().is_empty() {
            folders.push(PathBuf::from("."));
        } else {
            folders.push(line.folder.join(".."));
        }
        for after_redirect in line.text.split('>').skip(1) {
            written.extend(
                after_redirect
                    .split([' ', ';', '&'])
                    .find(|word| !word.is_empty()),
            );
        }
    }
    folders.dedup();
    let mut files = Vec::new();
    for folder in folders {
        let items = WalkDir::new(folder).max_depth(MAX_DEPTH).into_iter();
        for item in items
            .filter_entry(may_hold_source)
            .flatten()
            .take(MAX_ENTRIES)
        {
            let is_written = written
                .iter()
                .any(|name| Path::new(name).file_name() == Some(item.file_name()));
            if is_small_text(item.path())
                && (!is_written || language::for_path(item.path()).is_some())
            {
                files.push(item.into_path());
            }
        }
    }
    files
}

/// Returns the lines that build and run the solution.
fn own_command_lines(problem: &Problem) -> Vec<&CommandLine> {
    let mut lines = Vec::from_iter(&problem.build);
    if let Solution::Command(line) = &problem.solution {
        lines.push(line);
    }
    lines
}

fn command_lines(problem: &Problem) -> Vec<&CommandLine> {
    let mut lines = own_command_lines(problem);
    lines.extend(problem.checker.iter().chain(&problem.interactor));
    lines
}

fn may_hold_source(item: &DirEntry) -> bool {
    let name = item.file_name().to_string_lossy();
    if item.depth() == 0 || name == "CMakeLists.txt" {
        return true;
    }
    let is_output = if item.file_type().is_dir() {
        OUTPUT_FOLDERS.contains(&name.as_ref())
    } else {
        name.rsplit_once('.')
            .is_some_and(|(_, extension)| OUTPUT_EXTENSIONS.contains(&extension))
    };
    !is_output && !name.starts_with('.')
}

fn is_small_text(path: &Path) -> bool {
    let Ok(metadata) = path.metadata() else {
        return false;
    };
    if !metadata.is_file() || !(1..=MAX_SOURCE_BYTES).contains(&metadata.len()) {
        return false;
    }
    let Ok(file) = std::fs::File::open(path) else {
        return false;
    };
    let mut start = Vec::new();
    file.take(BYTES_TO_SNIFF).read_to_end(&mut start).is_ok() && !start.contains(&0)
}
