//! Finds the problems in an *archive*: a tree of folders, as people keep their solved problems.
//!
//! A problem's folder has sources, under any names, and either cases or a statement.

use super::locate;
use super::settings::{self, SettingsFile};
use crate::cases::{self, Case};
use crate::language;
use crate::process::paths::is_same_file;
use crate::text::is_among;
use anyhow::{Result, ensure};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

const FOLDERS_OF_CASES: [&str; 6] = ["cases", "test", "tests", "samples", "testcases", "data"];

/// Beside the source, a case's files may also be in one of these.
const FOLDERS_OF_INPUTS: [&str; 3] = ["in", "input", ".cph"];

/// A statement has one of these names, of which the first is the likeliest to have examples.
const STEMS_OF_STATEMENTS: [&str; 6] = [
    "statement",
    "problem",
    "question",
    "page",
    "readme_en",
    "readme",
];
const EXTENSIONS_OF_STATEMENTS: [&str; 4] = ["md", "html", "htm", "txt"];

/// A source of such a name is no solution, unless it is the only source.
const STEMS_OF_HELPERS: &str = "check checker gen generator valid validator interactor harness \
                                reference ref slow brute naive";

/// Judges take these languages, and we do not.
const OTHER_EXTENSIONS: &str =
    "sql swift rb scala php ts dart hs ml fs lua pl r jl nim zig d pas ex erl rkt clj cr sh vb";

#[derive(Default)]
pub struct Archive {
    pub problems: Vec<PathBuf>,
    /// This counts the problems' sources in other languages, by their extension.
    pub skipped: BTreeMap<String, usize>,
}

/// What one problem's folder holds.
pub struct ArchivedProblem {
    folder: PathBuf,
    pub sources: Vec<PathBuf>,
    /// This is the cases folder, if there are cases.
    pub cases: Option<PathBuf>,
    /// Any of these may be the statement. The likeliest comes first.
    pub statements: Vec<PathBuf>,
    /// These are the extensions of the sources in other languages.
    others: Vec<String>,
    folders: Vec<PathBuf>,
}

impl Archive {
    /// Adds the problems at and below a folder, in natural order.
    pub fn add(&mut self, root: &Path) -> Result<()> {
        ensure!(
            root.is_dir(),
            "--all takes folders, and {} is none",
            root.display()
        );
        self.walk(root);
        Ok(())
    }

    fn walk(&mut self, folder: &Path) {
        let found = ArchivedProblem::read(folder);
        // With a command, a source in any language can be judged.
        let has_command =
            !found.others.is_empty() && found.settings().problem.subject.command.is_some();
        let has_solution = has_command || !found.sources.is_empty();
        if found.cases.is_some() || !found.statements.is_empty() {
            if has_solution {
                self.problems.push(folder.to_owned());
            }
            if !has_command {
                for extension in found.others {
                    *self.skipped.entry(extension).or_default() += 1;
                }
            }
        }
        for below in found.folders {
            if !has_solution || found.cases.as_ref() != Some(&below) {
                self.walk(&below);
            }
        }
    }
}

impl ArchivedProblem {
    pub fn read(folder: &Path) -> ArchivedProblem {
        let mut found = ArchivedProblem {
            folder: folder.to_owned(),
            sources: Vec::new(),
            cases: None,
            statements: Vec::new(),
            others: Vec::new(),
            folders: Vec::new(),
        };
        for path in visible_items(folder) {
            let extension = lower_case(path.extension());
            if path.is_dir() {
                if !path.is_symlink() && !is_filled_by_a_tool(&path) {
                    found.folders.push(path);
                }
            } else if language::for_path(&path).is_some() {
                found.sources.push(path);
            } else if is_among(OTHER_EXTENSIONS, &extension) {
                found.others.push(extension);
            } else if rank_as_statement(&path).is_some() {
                found.statements.push(path);
            }
        }
        found.statements.sort_by_key(|path| rank_as_statement(path));
        if found.sources.is_empty() {
            found.sources.extend(language::project_solution_in(folder));
        }
        if !found.sources.is_empty() || !found.others.is_empty() {
            found.cases = cases_folder_of(folder);
        }
        found
    }

    /// A mistake in the settings is reported for each solution, when it is judged.
    pub fn settings(&self) -> SettingsFile {
        match &self.cases {
            Some(cases) => settings::read(&locate::cases_folder(cases)).unwrap_or_default(),
            None => SettingsFile::default(),
        }
    }

    /// Drops the cases that are for another of this folder's solutions, as in a contest, or for a
    /// problem in a folder below.
    pub fn keep_cases_of(&self, source: &Path, solutions: &[PathBuf], cases: &mut Vec<Case>) {
        let mut is_other_problem: HashMap<PathBuf, bool> = HashMap::new();
        cases.retain(|case| {
            if !is_named_after(source, case)
                && solutions.iter().any(|other| is_named_after(other, case))
            {
                return false;
            }
            let folder = case.file().with_file_name(".");
            !*is_other_problem
                .entry(folder)
                .or_insert_with_key(|folder| self.is_in_other_problem(folder))
        });
    }

    /// Says whether a folder with cases, or one between it and this problem's, has a solution of its own.
    /// All that is in a separate cases folder belongs to this problem.
    fn is_in_other_problem(&self, folder: &Path) -> bool {
        if self.cases.as_ref() != Some(&self.folder) {
            return false;
        }
        for folder in folder.ancestors() {
            let folder = folder.join(".");
            if is_same_file(&folder, &self.folder) {
                break;
            }
            let is_solution =
                |it: &PathBuf| language::for_path(it).is_some() && !is_named_as_helper(it);
            if visible_items(&folder).iter().any(is_solution) {
                return true;
            }
        }
        false
    }

    /// Returns the sources that are solutions, and not the problem's helpers.
    pub fn solutions(&self, settings: &SettingsFile) -> Vec<PathBuf> {
        if let Some(named) = &settings.problem.subject.solution {
            return vec![named.clone()];
        }
        let helpers = settings.files_of_helpers();
        let mut solutions = self.sources.clone();
        solutions.retain(|source| {
            !is_named_as_helper(source)
                && !helpers.iter().any(|helper| is_same_file(helper, source))
        });
        if solutions.is_empty() {
            return self.sources.clone();
        }
        solutions
    }
}

pub fn is_named_as_helper(source: &Path) -> bool {
    is_among(STEMS_OF_HELPERS, &lower_case(source.file_stem()))
}

fn is_named_after(source: &Path, case: &Case) -> bool {
    locate::is_for(source, case) || source.file_stem() == case.file().file_stem()
}

fn visible_items(folder: &Path) -> Vec<PathBuf> {
    let items = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names = Vec::from_iter(items.map(|item| item.file_name()));
    names.retain(|name| !name.to_string_lossy().starts_with('.'));
    names.sort_by_cached_key(|name| cases::natural_sort_key(&name.to_string_lossy()));
    names.iter().map(|name| folder.join(name)).collect()
}

fn is_filled_by_a_tool(folder: &Path) -> bool {
    folder.ends_with("node_modules")
        || folder.join("CACHEDIR.TAG").exists()
        || folder.join("pyvenv.cfg").exists()
}

fn rank_as_statement(path: &Path) -> Option<usize> {
    let (stem, extension) = (lower_case(path.file_stem()), lower_case(path.extension()));
    if !EXTENSIONS_OF_STATEMENTS.contains(&extension.as_str()) {
        return None;
    }
    match STEMS_OF_STATEMENTS.iter().position(|known| *known == stem) {
        Some(rank) => Some(rank),
        // A text file of another name is more likely an input.
        None if extension == "txt" => None,
        None => Some(STEMS_OF_STATEMENTS.len()),
    }
}

fn cases_folder_of(folder: &Path) -> Option<PathBuf> {
    for name in FOLDERS_OF_CASES {
        let candidate = folder.join(name);
        if candidate.is_dir() && cases::find(&candidate).is_ok_and(|cases| !cases.is_empty()) {
            return Some(candidate);
        }
    }
    let is_own = |case: &Case| match case.file().parent() {
        Some(parent) if FOLDERS_OF_INPUTS.iter().any(|name| parent.ends_with(name)) => true,
        Some(parent) => is_same_file(&parent.join("."), folder),
        None => false,
    };
    // A scratch `input.txt` with no answer does not make a folder one of cases.
    let nearby = cases::find_nearby(folder);
    if nearby
        .iter()
        .any(|case| is_own(case) && case.may_have_answer())
    {
        return Some(folder.to_owned());
    }
    None
}

fn lower_case(part: Option<&std::ffi::OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().to_lowercase()
}
