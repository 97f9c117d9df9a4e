//! How a command ended or why it stopped early, and the exit code for that.

use crate::language::{BuildError, CompileError};
use std::process::ExitCode;

/// How a command ended. The numbers are its exit codes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    CouldNotJudge = 2,
    DoesNotCompile = 3,
    Interrupted = 130,
}

impl Status {
    pub fn passed_if(has_passed: bool) -> Status {
        if has_passed {
            Status::Passed
        } else {
            Status::Failed
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(status as u8)
    }
}

/// Why a command stopped before it had a result.
pub enum CommandError {
    DoesNotCompile(CompileError),
    Other(anyhow::Error),
}

impl From<BuildError> for CommandError {
    fn from(error: BuildError) -> CommandError {
        match error {
            BuildError::DoesNotCompile(error) => CommandError::DoesNotCompile(error),
            BuildError::CouldNotBuild(error) => CommandError::Other(error),
        }
    }
}

impl<E: Into<anyhow::Error>> From<E> for CommandError {
    fn from(error: E) -> CommandError {
        CommandError::Other(error.into())
    }
}

pub type CommandResult = Result<Status, CommandError>;
