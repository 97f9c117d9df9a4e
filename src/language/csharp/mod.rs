//! C#, on .NET or Mono. A function is compiled together with a driver that finds its types by
//! reflection.

mod build;
mod crash;
mod dotnet;
mod outline;
mod platform;
mod templates;

use super::shared::stub::Stubs;
use super::{
    BuildError, BuildRequest, CompileError, Crash, Executable, Frame, Language, LanguageNames,
};
use crate::function::Outline;
use anyhow::Result;

pub struct CSharp;

impl Language for CSharp {
    fn names(&self) -> &'static LanguageNames {
        &LanguageNames {
            title: "C#",
            key: "csharp",
            extensions: &["cs"],
            solution_file: "solution.cs",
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
        // The error code for a program with no `Main`.
        error.output.contains("CS5001")
    }

    fn read_crash(&self, stderr: &str) -> Option<Crash> {
        crash::read(stderr)
    }

    fn reports_fatal_error(&self, stderr: &str) -> bool {
        crash::read(stderr).is_some()
    }

    fn frame_in_trace(&self, trace: &str, file: &str) -> Option<Frame> {
        crash::first_frame(trace, file)
    }

    fn stubs(&self) -> &'static Stubs {
        &templates::STUBS
    }
}
