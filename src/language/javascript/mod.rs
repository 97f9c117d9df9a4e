//! JavaScript, on Node. The driver loads the source as the body of a function, and calls into it.

mod crash;
mod outline;
mod stub;

use super::request::BuildFile;
use super::script::Script;
use super::{BuildError, BuildRequest, Crash, Executable, Language, Names, Outline};
use crate::value::Signature;
use anyhow::Result;

const DRIVER: BuildFile = BuildFile {
    name: "driver.cjs",
    text: include_str!("driver.cjs"),
};

const SMALLEST_HEAP_MEBIBYTES: u64 = 16;

pub struct JavaScript;

impl Language for JavaScript {
    fn names(&self) -> &'static Names {
        &Names {
            title: "JavaScript",
            key: "javascript",
            extensions: &["js", "cjs", "mjs"],
            solution_file: "solution.js",
            project_solution: None,
        }
    }

    fn outline(&self, text: &str) -> Outline {
        outline::outline(text)
    }

    fn build(&self, request: &BuildRequest) -> Result<Executable, BuildError> {
        let script = Script::prepare(request, DRIVER)?;
        let heap_mebibytes = (request.limits.memory >> 20).max(SMALLEST_HEAP_MEBIBYTES);
        // This is short of the real stack, so that Node throws before the system kills it.
        let stack_kibibytes = (request.limits.stack >> 10) / 4 * 3;
        let node = request
            .interpreter("node")?
            .arg(format!("--max-old-space-size={heap_mebibytes}"))
            .arg(format!("--stack-size={stack_kibibytes}"))
            .args(&request.toolchain.flags);
        request.compile(
            &node.clone().arg("--check").arg(&script.path),
            &script.alias(),
        )?;
        Ok(script.into_executable(node, request))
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
        Ok(stub::function(signature))
    }
}
