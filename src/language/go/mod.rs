//! Go. A function is compiled together with a driver that finds its types by reflection.

mod build;
mod crash;
mod module;
mod outline;
mod templates;

use super::shared::gap::{self, Gap};
use super::shared::stub::Stubs;
use super::{
    BuildError, BuildRequest, CompileError, Crash, DebugTarget, Executable, Language, LanguageNames,
};
use crate::function::Outline;
use crate::process::DebugSession;
use anyhow::Result;

const GAPS: &[Gap] = &[
    Gap::new(
        r"no required module provides package (?<package>[^\s;:]+)|cannot find module providing package (?<other>[^\s;:]+)",
        "it imports $package$other; if the judge has that, `go get` it in a module that holds the source",
    ),
    Gap::on_leetcode(
        r"undefined: (arrayqueue|arraystack|avltree|binaryheap|hashset|linkedlistqueue|priorityqueue|redblacktree|treemap|treeset)\b",
        "LeetCode has github.com/emirpasic/gods; `go get` it in a module that holds the source, and import it",
    ),
    Gap::new(
        r"(?m)package (slices|maps|cmp|iter|math/rand/v2) is not in|undefined: (min|max|clear)$|cannot range over .*\bint\w*( constant)?\)",
        "it uses a newer Go",
    ),
];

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

    fn toolchain_gap(&self, messages: &str, request: &BuildRequest) -> Option<String> {
        gap::find(GAPS, messages, request.site())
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
