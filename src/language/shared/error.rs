//! Why a build failed, and whether that is a compile error.

use std::fmt;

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
