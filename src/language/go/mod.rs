//! Go. A function is compiled together with a driver that finds its types by reflection.

mod build;
mod crash;
mod outline;
mod templates;

use super::shared::stub::Stubs;
use super::{
    BuildError, BuildRequest, CompileError, Crash, DebugTarget, Executable, Language, LanguageNames,
};
use crate::function::Outline;
use crate::process::DebugSession;
use anyhow::Result;

pub struct Go;

impl Language for Go {
    fn names(&self) -> &'static LanguageNames {
        &LanguageNames {
            title: "Go",
            key: "go",
            extensions: &["go"],
            solution_file: "solution.go",
            project_solution: None,
        }
    }

    fn outline(&self, request: &BuildRequest) -> Result<Outline, BuildError> {
        Ok(outline::outline(&request.source.text))
    }

    fn build(&self, request: &BuildRequest) -> Result<Executable, BuildError> {
        build::build(request)
    }

    fn lacks_only_main(&self, error: &CompileError) -> bool {
        error.output.contains("main is undeclared")
    }

    fn read_crash(&self, stderr: &str) -> Option<Crash> {
        crash::read(stderr)
    }

    fn reports_fatal_error(&self, stderr: &str) -> bool {
        crash::read(stderr).is_some()
    }

    fn debug_session(&self, target: DebugTarget) -> Result<DebugSession> {
        build::debug_session(&target)
    }

    fn stubs(&self) -> &'static Stubs {
        &templates::STUBS
    }
}
