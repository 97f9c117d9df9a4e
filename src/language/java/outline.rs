//! Asks javac's own parser for the methods and classes of a Java source, through our *inspector*.

use crate::language::inspection::{self, Function, Inspection};
use crate::language::request::{BuildFile, write_files};
use crate::language::{BuildError, BuildRequest, EntryPoint, cache};
use crate::process::Command;
use crate::value::Signature;
use anyhow::{Result, ensure};
use serde::Deserialize;
use std::fs;
use std::path::Path;

const INSPECTOR_CLASS: &str = "PrejudgeInspector";
const INSPECTOR: BuildFile = BuildFile {
    name: "PrejudgeInspector.java",
    text: include_str!("driver/PrejudgeInspector.java"),
};
const SOURCE_FILE: &str = "source.txt";
const RESULT_FILE: &str = "inspection.json";

/// The JDK's tools run too briefly for its optimising compiler to pay off.
pub const QUICK_START: &str = "-XX:TieredStopAtLevel=1";

/// What the inspector says. A class is given by the name that the JVM loads it by.
#[derive(Deserialize)]
pub struct JavaSource {
    #[serde(flatten)]
    pub inspection: Inspection,
    /// This is empty for the default package.
    pub package: String,
    /// This many UTF-16 units of the text come before the place where an import may go.
    pub imports_start: usize,
    /// This is the simple name of the public top-level class, after which the file must be called.
    pub public_class: Option<String>,
    pub main_class: Option<String>,
    pub solution_class: Option<String>,
    /// These are the simple names that are imported one by one.
    pub imported_names: Vec<String>,
}

pub fn inspect(request: &BuildRequest) -> Result<JavaSource, BuildError> {
    let javac = request.compiler("javac")?;
    // The outline is the same whatever is to be built from it.
    let request = BuildRequest {
        entry_point: None,
        ..request.clone()
    };
    let build = request.cached(&javac, &[INSPECTOR.text], |folder| {
        fs::write(folder.join(SOURCE_FILE), &request.source.text)?;
        fs::write(
            folder.join(RESULT_FILE),
            run_inspector(&request, &javac, &folder.join(SOURCE_FILE))?,
        )?;
        Ok(Vec::new())
    })?;
    Ok(inspection::parse(&fs::read(
        build.folder.path.join(RESULT_FILE),
    )?)?)
}

fn run_inspector(
    request: &BuildRequest,
    javac: &Command,
    source: &Path,
) -> Result<Vec<u8>, BuildError> {
    let real_javac = javac.program.canonicalize()?;
    let compiled =
        cache::get_or_build(&[INSPECTOR.text, &real_javac.to_string_lossy()], |folder| {
            write_files(folder, &[INSPECTOR])?;
            run_tool(
                request,
                &Command::new(&javac.program)
                    .arg(format!("-J{QUICK_START}"))
                    .arg(folder.join(INSPECTOR.name)),
            )?;
            Ok(())
        })?;
    // The `java` beside javac is sure to have the compiler's classes, which a bare runtime lacks.
    let java = match which::which(real_javac.with_file_name("java")) {
        Ok(beside_javac) => Command::new(beside_javac),
        Err(_) => request.interpreter("java")?,
    };
    let command = java
        .args([QUICK_START, "-XX:+UseSerialGC", "-cp"])
        .arg(&compiled.path)
        .arg(INSPECTOR_CLASS)
        .arg(source);
    Ok(run_tool(request, &command)?)
}

/// Runs a step that only our own code or the JDK can fail, and returns what it printed.
fn run_tool(request: &BuildRequest, command: &Command) -> Result<Vec<u8>> {
    let outcome = request.run_step(command)?;
    ensure!(
        outcome.succeeded(),
        "{} {}; a JDK of version 11 or later is needed:\n{}",
        command.program.display(),
        outcome.describe_ending(),
        outcome.stderr
    );
    Ok(outcome.stdout)
}

/// Makes an entry point with no types. The driver finds those by reflection.
pub fn to_entry_point(method: &Function, _: &Inspection) -> EntryPoint {
    let names: Vec<String> = method
        .parameters
        .iter()
        .flatten()
        .map(|parameter| parameter.name.clone())
        .collect();
    let mut signature = Signature::untyped(&method.name, &names);
    signature.in_place = method.returns_nothing;
    EntryPoint {
        signature,
        is_method: true,
        states_result_type: true,
        called_names: method.calls.clone(),
    }
}
