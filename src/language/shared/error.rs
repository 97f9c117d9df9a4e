//! Why a build failed, and whether that is a compile error.

use std::fmt;

/// Why there is nothing to run.
///
/// This deliberately does not implement `std::error::Error`, so `?` cannot turn it into a general
/// error. Each caller must decide what a compile error means: the solution's has its own exit code,
/// but a checker's does not.
#[derive(Debug)]
pub enum BuildError {
    DoesNotCompile(CompileError),
    /// Any other failure, such as a missing compiler or a type that a case cannot hold.
    CouldNotBuild(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for BuildError {
    fn from(error: E) -> BuildError {
        BuildError::CouldNotBuild(error.into())
    }
}

impl BuildError {
    /// Converts to a general error, for a source other than the user's solution.
    pub fn into_general_error(self) -> anyhow::Error {
        match self {
            BuildError::DoesNotCompile(error) => anyhow::anyhow!("{error}"),
            BuildError::CouldNotBuild(error) => error,
        }
    }
}

/// The compiler's output for a source that it rejected.
#[derive(Debug)]
pub struct CompileError {
    /// Summary line, followed by any advice.
    pub headline: String,
    pub output: String,
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n{}", self.headline, self.output.trim_end())
    }
}
