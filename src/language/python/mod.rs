//! Python. The driver runs the source as a module, just as an online judge imports it.

mod crash;
mod outline;
mod stub;

use super::request::BuildFile;
use super::script::Script;
use super::{BuildError, BuildRequest, Crash, Executable, Language, Names, Outline};
use crate::value::Signature;
use anyhow::Result;

const DRIVER: BuildFile = BuildFile {
    name: "driver.py",
    text: include_str!("driver.py"),
};

const USUAL_INTERPRETER: &str = if cfg!(windows) { "python" } else { "python3" };

pub struct Python;

impl Language for Python {
    fn names(&self) -> &'static Names {
        &Names {
            title: "Python",
            key: "python",
            extensions: &["py"],
            solution_file: "solution.py",
            project_solution: None,
        }
    }

    fn outline(&self, text: &str) -> Outline {
        outline::outline(text)
    }

    fn build(&self, request: &BuildRequest) -> Result<Executable, BuildError> {
        let script = Script::prepare(request, DRIVER)?;
        let interpreter = request.interpreter(USUAL_INTERPRETER)?;
        // One with arguments, such as `uv run python`, may do more than start the interpreter.
        let may_be_bypassed = interpreter.args.is_empty();
        let mut python = interpreter
            .args(&request.toolchain.flags)
            .env("PYTHONUTF8", "1")
            .env("PYTHONDONTWRITEBYTECODE", "1");

        let check_syntax = python.clone().arg(&script.driver).arg(&script.path);
        let printed = request.compile(&check_syntax, &script.alias())?.stdout;
        // The check prints the path of the real interpreter, which spares each case a pyenv shim.
        if may_be_bypassed
            && let Ok(printed) = str::from_utf8(&printed)
            && let Some(real_interpreter) = printed.lines().last()
        {
            python.program = real_interpreter.into();
        }
        Ok(script.into_executable(python, request))
    }

    fn read_crash(&self, stderr: &str) -> Option<Crash> {
        crash::read(stderr)
    }

    fn reports_fatal_error(&self, stderr: &str) -> bool {
        crash::reports_fatal_error(stderr)
    }

    fn line_in_trace(&self, trace: &str, file: &str) -> Option<usize> {
        crash::last_line_number(trace, file)
    }

    fn program_stub(&self) -> &'static str {
        include_str!("program_stub.txt")
    }

    fn function_stub(&self, signature: &Signature) -> Result<String> {
        Ok(stub::function(signature))
    }
}
