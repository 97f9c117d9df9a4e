//! Rust. A copy of the source gets a `main` that calls the driver, and is built incrementally.
//!
//! Unlike an online judge's build, this one checks for overflow, so that prejudge can warn about
//! it.

mod build;
mod call;
mod crash;
mod crates;
mod debug;
mod export;
mod gaps;
mod glue;
mod other_files;
mod outline;
mod rustup;
mod templates;
mod workspace;

use super::shared::stub::Stubs;
use super::{
    BuildError, BuildRequest, Bundle, CompileError, Crash, DebugTarget, Executable, Exporter,
    Language, LanguageNames,
};
use crate::function::Outline;
use crate::process::DebugSession;
use anyhow::Result;

pub struct Rust;

impl Language for Rust {
    fn names(&self) -> &'static LanguageNames {
        &LanguageNames {
            title: "Rust",
            key: "rust",
            extensions: &["rs"],
            solution_file: "solution.rs",
            project_solution: Some("src/solution.rs"),
        }
    }

    fn outline(&self, request: &BuildRequest) -> Result<Outline, BuildError> {
        Ok(outline::outline(&request.source.text))
    }

    fn build(&self, request: &BuildRequest) -> Result<Executable, BuildError> {
        build::build(request)
    }

    fn lacks_only_main(&self, error: &CompileError) -> bool {
        // The error code for "`main` function not found".
        error.output.contains("E0601")
    }

    fn toolchain_gap(&self, messages: &str, request: &BuildRequest) -> Option<String> {
        gaps::find(messages, request)
    }

    fn read_crash(&self, stderr: &str) -> Option<Crash> {
        crash::read(stderr)
    }

    fn reports_fatal_error(&self, stderr: &str) -> bool {
        crash::has_panicked(stderr)
    }

    fn has_traced_profile(&self) -> bool {
        true
    }

    fn failed_extra_check(&self, stderr: &str) -> Option<String> {
        let cause = crash::overflow(stderr)?;
        Some(format!("{cause}; judged with wrapping, as on a judge"))
    }

    fn takes_dependencies(&self) -> bool {
        true
    }

    fn can_share_list_nodes(&self) -> bool {
        false
    }

    fn debug_session(&self, target: DebugTarget) -> Result<DebugSession> {
        debug::session(&target)
    }

    fn stubs(&self) -> &'static Stubs {
        &templates::STUBS
    }

    fn bundle(&self, request: &BuildRequest) -> Result<Option<Bundle>> {
        export::bundle(request).map(Some)
    }

    fn exporter(&self) -> Option<&dyn Exporter> {
        Some(&export::RustExporter)
    }
}
