//! C. It has no driver, so only its programs are judged.

use super::gcc::{self, Gcc};
use super::{BuildError, BuildRequest, CompileError, Crash, Executable, Language, Names, Outline};
use crate::value::Signature;
use anyhow::{Result, anyhow, bail};
use std::path::Path;

pub struct C;

impl Language for C {
    fn names(&self) -> &'static Names {
        &Names {
            title: "C",
            key: "c",
            extensions: &["c"],
            solution_file: "solution.c",
            project_solution: None,
        }
    }

    fn outline(&self, request: &BuildRequest) -> Result<Outline, BuildError> {
        Ok(Gcc::outline(&compiler(request)?.own_code()?))
    }

    fn build(&self, request: &BuildRequest) -> Result<Executable, BuildError> {
        if request.entry_point.is_some() {
            let path = request.source.path.display();
            let error =
                anyhow!("{path}: C is judged only as a program, with a `main` that reads stdin");
            return Err(error.into());
        }
        compiler(request)?.build_program()
    }

    fn lacks_only_main(&self, error: &CompileError) -> bool {
        gcc::lacks_only_main(error)
    }

    fn read_crash(&self, stderr: &str) -> Option<Crash> {
        gcc::read_crash(stderr)
    }

    fn has_traced_profile(&self) -> bool {
        true
    }

    fn flag_to_link(&self, source: &Path) -> Option<String> {
        Some(source.display().to_string())
    }

    fn include_flag(&self, folder: &Path) -> Option<String> {
        Some(gcc::include_flag(folder))
    }

    fn has_driver(&self) -> bool {
        false
    }

    fn program_stub(&self) -> &'static str {
        include_str!("program_stub.txt")
    }

    fn function_stub(&self, _signature: &Signature) -> Result<String> {
        bail!("C is judged only as a program")
    }
}

fn compiler(request: &BuildRequest) -> Result<Gcc<'_>> {
    Gcc::new(request, "gcc", &["gnu17"])
}
