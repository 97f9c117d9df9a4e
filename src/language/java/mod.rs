//! Java. A function is compiled together with a driver that finds its types by reflection.

mod build;
mod crash;
mod outline;
mod stub;

use super::{BuildError, BuildRequest, Crash, Executable, Language, Names, Outline};
use crate::value::Signature;
use anyhow::Result;

pub struct Java;

impl Language for Java {
    fn names(&self) -> &'static Names {
        &Names {
            title: "Java",
            key: "java",
            extensions: &["java"],
            solution_file: "Solution.java",
            project_solution: None,
        }
    }

    fn outline(&self, request: &BuildRequest) -> Result<Outline, BuildError> {
        Ok(outline::inspect(request)?
            .inspection
            .into_outline(outline::to_entry_point))
    }

    fn build(&self, request: &BuildRequest) -> Result<Executable, BuildError> {
        build::build(request)
    }

    fn read_crash(&self, stderr: &str) -> Option<Crash> {
        crash::read(stderr)
    }

    fn reports_fatal_error(&self, stderr: &str) -> bool {
        crash::reports_fatal_error(stderr)
    }

    fn program_stub(&self) -> &'static str {
        include_str!("program_stub.txt")
    }

    fn function_stub(&self, signature: &Signature) -> Result<String> {
        stub::function(signature)
    }
}
