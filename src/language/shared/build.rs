//! The outcome of a build: an `Executable`, or a `BuildError` that says who is at fault.

use super::cache::CachedFolder;
use crate::process::Command;
use crate::text::starts_word;
use crate::value::Signature;
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

/// A source that is ready to run.
pub struct Executable {
    pub command: Command,
    /// This is present if the command is a driver that calls a function.
    pub function: Option<DrivenFunction>,
    /// These are the user's files that it was built from. The main source comes first.
    pub files: Vec<OwnFile>,
    /// These are the compiler's warnings that may explain a failure.
    pub warnings: Vec<String>,
    /// The build has checks that cost time or memory, and that the online judge's build lacks.
    pub has_extra_checks: bool,
    /// Holding this keeps other runs from removing the files that the command needs.
    pub(in crate::language) _folder: Option<CachedFolder>,
}

/// One of the files that a solution consists of.
pub struct OwnFile {
    /// This is how a report shows it.
    pub path: PathBuf,
    /// The compiler and the runtime call it this, since it may be built from a copy.
    pub(in crate::language) alias: String,
}

/// A function behind its driver.
pub struct DrivenFunction {
    /// These are the functions that a request can call by their numbers, with their types.
    pub signatures: Vec<Signature>,
    /// Starting the driver takes at most this long.
    pub startup: Duration,
    /// One process can take many inputs, and gives each of them fresh global state.
    pub takes_batches: bool,
    /// The driver keeps the text of its inputs in memory during the call.
    pub holds_input_text: bool,
    /// A list that the function returns has no length, so the driver must be told the expected one.
    pub needs_result_lengths: bool,
}

impl DrivenFunction {
    /// Describes a driver that reads its input as it goes, and takes one input a process.
    pub(in crate::language) fn new(
        signatures: Vec<Signature>,
        startup: Duration,
    ) -> DrivenFunction {
        DrivenFunction {
            signatures,
            startup,
            takes_batches: false,
            holds_input_text: false,
            needs_result_lengths: false,
        }
    }
}

impl Executable {
    /// Wraps a command that the user gave, for which nothing was built.
    pub fn of_command(command: Command) -> Executable {
        Executable {
            command,
            function: None,
            files: Vec::new(),
            warnings: Vec::new(),
            has_extra_checks: false,
            _folder: None,
        }
    }

    /// Makes the executable of a program that was built in `folder`.
    pub(in crate::language) fn built(
        command: Command,
        files: Vec<OwnFile>,
        folder: CachedFolder,
    ) -> Executable {
        Executable {
            files,
            _folder: Some(folder),
            ..Executable::of_command(command)
        }
    }

    /// Rewrites a message so that it calls the user's files by their own names.
    pub fn restore_file_names(&self, message: &str) -> String {
        let mut message = message.to_owned();
        for file in &self.files {
            let starts: Vec<usize> = message
                .rmatch_indices(&file.alias)
                .map(|(start, _)| start)
                .collect();
            for start in starts {
                if starts_word(&message, start) {
                    message.replace_range(
                        start..start + file.alias.len(),
                        &file.path.to_string_lossy(),
                    );
                }
            }
        }
        message
    }
}

/// Why there is nothing to run.
///
/// This is deliberately no `std::error::Error`, so `?` cannot turn it into a general error. A
/// caller has to say what a compile error means: the solution's has an exit code of its own, and a
/// checker's does not.
#[derive(Debug)]
pub enum BuildError {
    DoesNotCompile(CompileError),
    /// Something else went wrong: a compiler is missing, say, or a type cannot be held in a case.
    CouldNotBuild(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for BuildError {
    fn from(error: E) -> BuildError {
        BuildError::CouldNotBuild(error.into())
    }
}

impl BuildError {
    /// Gives the general error, for a source that is not the user's solution.
    pub fn into_general_error(self) -> anyhow::Error {
        match self {
            BuildError::DoesNotCompile(error) => anyhow::anyhow!("{error}"),
            BuildError::CouldNotBuild(error) => error,
        }
    }
}

/// What a compiler said about a source that it rejected.
#[derive(Debug)]
pub struct CompileError {
    /// Any further lines of this give advice.
    pub headline: String,
    pub output: String,
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n{}", self.headline, self.output.trim_end())
    }
}
