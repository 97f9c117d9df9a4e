//! Turns a source file into a command. A language is one module here, plus its driver.

mod cache;
mod cpp;
mod crash;
mod java;
mod javascript;
mod job;
mod python;
pub mod rust;
mod scan;
mod script;

pub use crash::Crash;
pub use job::{CompileError, Job, Toolchain};

use crate::process::Command;
use crate::text::{encoding, regex};
use crate::value::Signature;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const LANGUAGES: [&dyn Language; 6] = [
    &rust::Rust,
    &python::Python,
    &javascript::JavaScript,
    &cpp::CPP,
    &cpp::C,
    &java::Java,
];

/// The variable that tells a driver which file to append its results to.
pub const RESULTS_VARIABLE: &str = "PREJUDGE_RESULTS";

#[derive(Clone, Copy)]
pub struct Identity {
    /// As people write it.
    pub name: &'static str,
    /// Its table in `problem.toml`, and its name for `--lang`.
    pub key: &'static str,
    /// The first is the usual one.
    pub extensions: &'static [&'static str],
}

pub trait Language: Sync {
    fn identity(&self) -> Identity;

    /// What can be told from the text alone.
    fn outline(&self, text: &str) -> Outline;

    /// Builds the job's entry behind a driver, or with no entry, the source as a program.
    fn build(&self, job: &Job) -> Result<Executable>;

    /// Whether [`Variant::Traced`] can tell more than the usual build.
    fn can_trace(&self) -> bool {
        false
    }

    /// A file to start from: a function with this signature, or with none, a program.
    fn stub(&self, signature: Option<&Signature>) -> Result<String>;

    fn stub_file_name(&self) -> String {
        format!("solution.{}", self.identity().extensions[0])
    }
}

pub fn for_path(path: &Path) -> Option<&'static dyn Language> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    LANGUAGES
        .into_iter()
        .find(|language| language.identity().extensions.contains(&&*extension))
}

/// Each `solution.EXT` or `Solution.java` in a folder.
pub fn solutions_in(folder: &Path) -> Vec<PathBuf> {
    let files = std::fs::read_dir(folder.join("."))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| folder.join(entry.file_name()));
    let is_solution = |file: &PathBuf| {
        file.file_stem()
            .is_some_and(|stem| stem.eq_ignore_ascii_case("solution"))
            && for_path(file).is_some()
    };
    let mut found: Vec<PathBuf> = files.filter(is_solution).collect();
    found.sort();
    found
}

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    pub language: &'static dyn Language,
}

impl Source {
    pub fn read(path: &Path) -> Result<Source> {
        let bytes = encoding::read_bytes(path)?;
        let language = for_path(path).with_context(|| {
            let known = LANGUAGES
                .map(|language| language.identity().extensions[0])
                .join(", ");
            format!(
                "{} is in no language that I can build ({known}); run it with --command",
                path.display()
            )
        })?;
        // A comment in some other encoding is no reason to refuse a file.
        let text = encoding::decode(bytes.clone())
            .unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
        Ok(Source {
            path: path.to_owned(),
            text,
            language,
        })
    }
}

#[derive(Default)]
pub struct Outline {
    /// `solution` if there is one, or else every function that a LeetCode judge might call.
    pub entries: Vec<Entry>,
    /// It does something when run as a program.
    pub has_main: bool,
    pub reads_stdin: bool,
}

impl Outline {
    /// A `main` that only tries the function on constants does not make a program.
    pub fn is_program(&self) -> bool {
        self.has_main
            && (self.reads_stdin
                || self
                    .entries
                    .iter()
                    .all(|entry| entry.signature.parameters.is_empty()))
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// A compiled language fills in the types when it builds.
    pub signature: Signature,
    /// It belongs to a `Solution` class.
    pub is_method: bool,
    /// The source says what it returns, if only that it is nothing.
    pub declares_result: bool,
    /// Its code, without comments and strings.
    pub body: String,
}

impl Entry {
    /// LeetCode supplies imports that Programmers does not.
    fn is_leetcode(&self) -> bool {
        self.signature.name != "solution"
    }

    pub fn calls(&self, other: &Entry) -> bool {
        let mut calls = regex!(r"([\w$]+)\s*\(").captures_iter(&self.body);
        self.signature.name != other.signature.name
            && calls.any(|call| call[1] == other.signature.name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    Usual,
    /// Without overflow checks, as a judge builds Rust.
    Unchecked,
    /// Slow, but says on which line it crashed.
    Traced,
}

pub struct Executable {
    pub command: Command,
    /// Present for a function.
    pub signature: Option<Signature>,
    /// The most that starting the driver may add to a function's time.
    pub startup: Duration,
    /// One run can take many inputs, and gives each of them fresh global state.
    pub takes_batches: bool,
    /// What its error messages call the user's file.
    known_as: String,
    _lease: Option<cache::Lease>,
}

impl Executable {
    pub fn of_command(command: Command) -> Executable {
        Executable {
            command,
            signature: None,
            startup: Duration::ZERO,
            takes_batches: false,
            known_as: String::new(),
            _lease: None,
        }
    }

    /// Gives the user's file its own name again.
    pub fn restore_name(&self, text: &str, source: &Source) -> String {
        text.replace(&self.known_as, &source.path.to_string_lossy())
    }
}
