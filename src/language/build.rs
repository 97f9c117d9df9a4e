//! The outcome of a build: an `Executable`, or a `BuildError` that says who is at fault.

use super::cache::CachedFolder;
use crate::process::Command;
use crate::value::Signature;
use std::fmt;
use std::path::Path;
use std::time::Duration;

/// A source that is ready to run.
pub struct Executable {
    pub command: Command,
    /// This is present if the command is a driver that calls a function.
    pub function: Option<DrivenFunction>,
    /// A source is often built from a copy, and its messages then call it by this name.
    pub(super) source_alias: Option<String>,
    /// Holding this keeps other runs from removing the files that the command needs.
    pub(super) _folder: Option<CachedFolder>,
}

/// A function behind its driver.
pub struct DrivenFunction {
    pub signature: Signature,
    /// Starting the driver takes at most this long.
    pub startup: Duration,
    /// One process can take many inputs, and gives each of them fresh global state.
    pub takes_batches: bool,
}

impl Executable {
    /// Wraps a command that the user gave, for which nothing was built.
    pub fn of_command(command: Command) -> Executable {
        Executable {
            command,
            function: None,
            source_alias: None,
            _folder: None,
        }
    }

    /// Rewrites a message so that it calls the user's file by its own name.
    pub fn restore_source_name(&self, message: &str, source: &Path) -> String {
        match &self.source_alias {
            Some(alias) => message.replace(alias, &source.to_string_lossy()),
            None => message.to_owned(),
        }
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
    pub headline: String,
    pub output: String,
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n{}", self.headline, self.output.trim_end())
    }
}
