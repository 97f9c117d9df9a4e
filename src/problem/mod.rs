//! A problem: its cases, the solution to judge on them, and the rules to judge by.
//!
//! [`Problem::open`] finds the cases folder and the solution, and merges the flags, `problem.toml`
//! and the defaults. Nothing is built until a command asks a [`JudgeBuilder`]. Nothing here prints:
//! notes and progress go to the caller.

pub mod archive;
mod build;
pub mod files;
mod locate;
pub mod settings;
mod tester;
#[cfg(test)]
mod tests;

pub use build::JudgeBuilder;
pub use tester::{InputOptions, build_tester};

use crate::cases::{self, Case, ExampleNotation};
use crate::compare::Rule;
use crate::function::NodeRules;
use crate::function::choice::CallStyle;
use crate::inputs::{Declaration, RawDeclaration, Unverified};
use crate::judge::{NamedFiles, Protocol, Runnable};
use crate::language::{self, FilesRead, Language, Toolchain};
use crate::process::{CAVEAT, Limits};
use anyhow::{Result, bail, ensure};
use settings::{
    CommandLine, CompareSettings, Defaults, FILE_NAME, NamedDefault, Package, ProblemSettings,
    Settings, SettingsFile,
};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Problem {
    /// Folders of cases, or single cases. Never empty.
    paths: Vec<PathBuf>,
    /// The cases folder, which holds `problem.toml` and receives new cases.
    pub folder: PathBuf,
    solution: Solution,
    /// The command that runs once, before anything is judged.
    build: Option<CommandLine>,
    style: Option<CallStyle>,
    pub entry_point: Option<String>,
    harness: Option<PathBuf>,
    node_rules: NodeRules,
    sanitize: Option<bool>,
    named_files: NamedFiles,
    limits: Limits,
    rule: Rule,
    /// The comparison flags, which also override a package's per-case rules.
    compare_flags: CompareSettings,
    /// The rules of another judge's package. Empty for any other problem.
    package: Package,
    checker: Option<CommandLine>,
    pub interactor: Option<CommandLine>,
    protocol: Protocol,
    /// One for every language, so that its builds share what they detect.
    toolchains: BTreeMap<&'static str, Toolchain>,
    /// The unparsed declaration. Only the commands that need it parse it.
    raw_declaration: RawDeclaration,
    unverified: Unverified,
    example_notation: Option<Arc<ExampleNotation>>,
    /// Notes and warnings about the settings, for the command to print.
    pub notes: Vec<String>,
    defaults: Vec<NamedDefault>,
    /// The files that the builds have read.
    pub files_read: FilesRead,
    /// The solution, if it was found where a run from the current folder would not look.
    pub solution_found_elsewhere: Option<PathBuf>,
}

enum Solution {
    Source(PathBuf),
    Command(CommandLine),
    /// None was named or found. Reported only after any error in the cases' path.
    Missing,
}

impl Problem {
    /// Resolves the paths and the flags into a problem. Also returns the settings file, which has
    /// the command's own settings too.
    pub fn open(
        paths: &[PathBuf],
        flags: ProblemSettings,
        defaults: &Defaults,
    ) -> Result<(Problem, SettingsFile)> {
        let paths = paths_or_default(paths, flags.subject.solution.as_deref())?;
        let folder = locate::cases_folder(&paths[0]);
        let (file, defaults) = defaults.fill(settings::read(&folder)?, &flags)?;
        let compare_flags = flags.compare.clone();
        let ProblemSettings {
            subject,
            limits,
            compare,
            checkers,
        } = flags.over(file.problem.clone());
        ensure_same_for_all(&paths, &folder, settings_file_of)?;

        let mut solution_found_elsewhere = None;
        let solution = match (subject.solution, subject.command) {
            (_, Some(line)) => Solution::Command(line),
            (Some(path), None) => Solution::Source(path),
            (None, None) => {
                ensure_same_for_all(&paths, &folder, solution_of)?;
                let found = locate::find_solution(&folder)?;
                let default_solution =
                    locate::find_solution(Path::new(locate::DEFAULT_FOLDER)).unwrap_or_default();
                if found != default_solution {
                    solution_found_elsewhere = found.clone();
                }
                found.map_or(Solution::Missing, Solution::Source)
            }
        };
        let rule = compare.resolve();
        let mut toolchains = file.toolchains.clone();
        for key in language::keys() {
            toolchains.entry(key).or_default();
        }
        let problem = Problem {
            notes: notes_on_settings(&folder, &file, &rule),
            defaults,
            paths,
            folder,
            solution,
            build: subject.build,
            style: subject.style,
            entry_point: subject.entry,
            harness: subject.harness,
            node_rules: NodeRules {
                wants_copy: subject.deep_copy,
                has_circular_lists: subject.circular,
            },
            sanitize: subject.sanitize,
            named_files: NamedFiles {
                input: subject.input_file,
                output: subject.output_file,
                are_optional: false,
            },
            files_read: FilesRead::default(),
            limits: limits.resolve(),
            rule,
            compare_flags,
            package: file.package.clone().unwrap_or_default(),
            checker: checkers.checker,
            interactor: checkers.interactor,
            protocol: checkers.protocol.unwrap_or_default(),
            toolchains,
            raw_declaration: file.declaration.clone(),
            unverified: file.unverified.clone(),
            example_notation: file.example_notation.clone().map(Arc::new),
            solution_found_elsewhere,
        };
        Ok((problem, file))
    }

    /// Describes what is judged and how, for the first line of a report.
    pub fn describe(&self, solution: &Runnable) -> String {
        match self.defaults_in_effect() {
            Some(defaults) => format!("{} ({defaults})", solution.description()),
            None => solution.description(),
        }
    }

    /// Lists the user's defaults that can change a verdict of this solution.
    pub fn defaults_in_effect(&self) -> Option<String> {
        let language = self.source_path().ok().and_then(language::for_path);
        let key = language.map(|language| language.names().key);
        let mut named = Vec::new();
        for default in &self.defaults {
            if default.language.is_none() || default.language == key {
                named.push(default.written.as_str());
            }
        }
        if named.is_empty() {
            return None;
        }
        Some(format!("config.toml: {}", named.join(", ")))
    }

    /// Returns the problem's cases. It is an error to have none.
    pub fn cases(&self) -> Result<Vec<Case>> {
        Ok(self.with_settings_applied(self.cases_at_paths()?))
    }

    /// Returns the solution's stem, if the cases folder has cases that are named for it and for
    /// other sources too. A new case must then be named for it as well.
    pub fn owner_of_new_cases(&self) -> Option<String> {
        let source = self.source_path().ok()?;
        let mut cases = cases::find(&self.folder).ok()?;
        cases.retain(|case| case.owner.is_some());
        let own = cases.iter().find(|case| locate::is_for(source, case))?;
        if cases.iter().all(|case| case.owner == own.owner) {
            return None;
        }
        own.owner.clone()
    }

    /// Returns the cases in the cases folder, for a command that can do without them.
    pub fn cases_if_any(&self) -> Vec<Case> {
        self.with_settings_applied(cases::find(&self.folder).unwrap_or_default())
    }

    fn with_settings_applied(&self, mut cases: Vec<Case>) -> Vec<Case> {
        // In a folder that holds the cases of several sources, the solution gets only its own.
        if let Solution::Source(source) = &self.solution
            && cases.iter().any(|case| locate::is_for(source, case))
        {
            cases.retain(|case| case.owner.is_none() || locate::is_for(source, case));
        }
        if let Some(form) = &self.example_notation {
            for case in &mut cases {
                case.attach_notation(form);
            }
        }
        cases
    }

    fn cases_at_paths(&self) -> Result<Vec<Case>> {
        if let [path] = &self.paths[..] {
            return locate::cases_at(path);
        }
        let mut cases = Vec::new();
        let mut full_names = Vec::new();
        let mut seen_paths = HashSet::new();
        for path in &self.paths {
            let folder = locate::own_folder(path);
            for case in locate::cases_at(path)? {
                if seen_paths.insert(case.path.clone()) {
                    full_names.push(folder.join(&case.name).to_string_lossy().replace('\\', "/"));
                    cases.push(case);
                }
            }
        }
        // Cases from different folders may have the same name, and then all are named in full.
        let names: HashSet<&str> = cases.iter().map(|case| case.name.as_str()).collect();
        if names.len() < cases.len() {
            for (case, full_name) in cases.iter_mut().zip(full_names) {
                case.name = full_name;
            }
        }
        Ok(cases)
    }

    /// Returns the solution's source file, or an error that says how to name one.
    pub fn source_path(&self) -> Result<&Path> {
        match &self.solution {
            Solution::Source(path) => Ok(path),
            Solution::Command(_) => {
                bail!("this needs a source file, and not a command; name one with -s")
            }
            Solution::Missing => bail!(
                "found no {} beside {} or here; name a file with -s, or a command with -c",
                language::describe_solution_files(),
                self.paths[0].display()
            ),
        }
    }

    pub fn toolchain_of(&self, language: &dyn Language) -> Toolchain {
        self.toolchains
            .get(language.names().key)
            .cloned()
            .unwrap_or_default()
    }

    /// Returns the methods that the `[input]` table may call. Only `stress` reports a mistake in
    /// it.
    fn declared_methods(&self) -> Vec<String> {
        match self.declaration() {
            Ok(Some(declaration)) => declaration.method_names(),
            Ok(None) | Err(_) => Vec::new(),
        }
    }

    /// Parses the `[input]` table, if there is one.
    pub fn declaration(&self) -> Result<Option<Declaration>> {
        let written = &self.raw_declaration;
        if written.entries.is_empty() && written.conditions.is_empty() {
            return Ok(None);
        }
        Ok(Some(Declaration::parse(written)?))
    }
}

fn paths_or_default(paths: &[PathBuf], solution: Option<&Path>) -> Result<Vec<PathBuf>> {
    if paths.is_empty() {
        return Ok(vec![locate::default_path(solution)]);
    }
    // A misspelt command would otherwise be reported as a path that belongs to another problem.
    if paths.len() > 1 {
        for path in paths.iter().filter(|path| !path.is_dir()) {
            locate::cases_at(path)?;
        }
    }
    Ok(paths.to_vec())
}

/// Checks that `file_of` gives the same file for every path as for the first, whose cases folder is
/// `first_folder`.
fn ensure_same_for_all(
    paths: &[PathBuf],
    first_folder: &Path,
    file_of: fn(&Path) -> Result<Option<PathBuf>>,
) -> Result<()> {
    for other in &paths[1..] {
        let folder = locate::cases_folder(other);
        ensure!(
            folder == first_folder || file_of(&folder)? == file_of(first_folder)?,
            "{} and {} have different solutions or settings; judge them one at a time",
            paths[0].display(),
            other.display()
        );
    }
    Ok(())
}

fn settings_file_of(cases_folder: &Path) -> Result<Option<PathBuf>> {
    let file = match settings::read(cases_folder)?.package {
        Some(package) => package.file,
        None => cases_folder.join(FILE_NAME),
    };
    Ok(file.canonicalize().ok())
}

fn solution_of(cases_folder: &Path) -> Result<Option<PathBuf>> {
    Ok(locate::find_solution(cases_folder)?.and_then(|path| path.canonicalize().ok()))
}

fn notes_on_settings(cases_folder: &Path, file: &SettingsFile, rule: &Rule) -> Vec<String> {
    let mut notes = Vec::from_iter(CAVEAT.map(|caveat| format!("note: {caveat}")));
    if let Some(package) = &file.package {
        notes.push(format!(
            "note: using the limits and checking of {}",
            package.file.display()
        ));
    } else if let Some(package) = cases::kattis_package_of(cases_folder) {
        let package = package.join("problem.yaml");
        notes.push(format!(
            "note: {FILE_NAME} is used in place of {}",
            package.display()
        ));
    }
    if rule
        .tolerance
        .is_some_and(|tolerance| tolerance.is_suspiciously_wide())
    {
        notes.push(
            "warning: a tolerance of 1 or more accepts wrong answers; six places is 1e-6"
                .to_owned(),
        );
    }
    if let Some(stray) = locate::misplaced_settings(cases_folder) {
        let proper = cases_folder.join(FILE_NAME);
        notes.push(format!(
            "warning: {} is not read; settings go in {}",
            stray.display(),
            proper.display()
        ));
    }
    notes
}
