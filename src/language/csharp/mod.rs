//! C#, on Mono as Programmers has it. A function is compiled together with a driver that finds its
//! types by reflection.

mod build;
mod crash;
mod outline;
mod templates;

use super::shared::stub::Stubs;
use super::{BuildError, BuildRequest, CompileError, Crash, Executable, Language, LanguageNames};
use crate::function::Outline;
use crate::text::regex;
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

    fn missing_leetcode_feature(&self, error: &CompileError) -> Option<&'static str> {
        // The error codes for unknown syntax and unknown names.
        if !regex!(r"CS(1525|1519|1644|0117|0234|0246|1061)").is_match(&error.output) {
            return None;
        }
        Some("Mono knows only part of C# 7 and its library, so the source may be correct")
    }

    fn read_crash(&self, stderr: &str) -> Option<Crash> {
        crash::read(stderr)
    }

    fn reports_fatal_error(&self, stderr: &str) -> bool {
        crash::read(stderr).is_some()
    }

    fn stubs(&self) -> &'static Stubs {
        &templates::STUBS
    }
}
