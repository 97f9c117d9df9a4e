//! Java. javac's own parser outlines a source, and the JVM's driver calls its functions.

mod build;
mod outline;
mod templates;
mod tools;

use super::shared::jvm::{self, crash};
use super::shared::stub::Stubs;
use super::{
    BuildError, BuildRequest, CompileError, Crash, DebugTarget, Executable, Language, LanguageNames,
};
use crate::function::Outline;
use crate::process::DebugSession;
use crate::text::regex;
use anyhow::Result;

pub struct Java;

impl Language for Java {
    fn names(&self) -> &'static LanguageNames {
        &LanguageNames {
            title: "Java",
            key: "java",
            extensions: &["java"],
            solution_file: "Solution.java",
            project_solution: None,
        }
    }

    fn outline(&self, request: &BuildRequest) -> Result<Outline, BuildError> {
        Ok(outline::inspect(request, &request.source)?
            .inspection
            .into_outline(outline::to_function))
    }

    fn build(&self, request: &BuildRequest) -> Result<Executable, BuildError> {
        build::build(request)
    }

    fn missing_leetcode_feature(&self, error: &CompileError) -> Option<&'static str> {
        let missing = regex!(
            r"symbol: +method ((get|add|remove)(First|Last)|reversed)\(.*\n.*\b(List|ArrayList|Deque|Stack|\w*Set)<"
        );
        if !missing.is_match(&error.output) {
            return None;
        }
        Some("that method of a collection needs Java 21")
    }

    fn read_crash(&self, stderr: &str) -> Option<Crash> {
        crash::read(stderr)
    }

    fn reports_fatal_error(&self, stderr: &str) -> bool {
        crash::reports_fatal_error(stderr)
    }

    fn debug_session(&self, target: DebugTarget) -> Result<DebugSession> {
        jvm::debug_session(&target)
    }

    fn stubs(&self) -> &'static Stubs {
        &templates::STUBS
    }
}
