//! Asks javac's own parser for the methods and classes of a Java source, through our *inspector*.

use super::tools::{INSPECTOR, Tools};
use crate::function::Function;
use crate::language::shared::inspection::{self, Inspection, WrittenFunction};
use crate::language::shared::jvm::run_tool;
use crate::language::{BuildError, BuildRequest, Source};
use crate::process::Command;
use crate::value::Signature;
use anyhow::Result;
use serde::Deserialize;
use std::collections::HashMap;
use std::fs;
use std::path::Path;

const INSPECTOR_CLASS: &str = "PrejudgeInspector";
const SOURCE_FILE: &str = "source.txt";
const RESULT_FILE: &str = "inspection.json";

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
    /// This has each class by its simple name.
    pub loaded_names: HashMap<String, String>,
    /// These are the simple names that are imported one by one.
    pub imported_names: Vec<String>,
}

pub fn inspect(request: &BuildRequest, source: &Source) -> Result<JavaSource, BuildError> {
    let javac = request.compiler("javac")?;
    // The outline is the same whatever is to be built from it.
    let request = BuildRequest {
        source: source.clone(),
        harness: None,
        node_classes: Vec::new(),
        entry_point: None,
        ..request.clone()
    };
    let build = request.cached(&javac, &[&INSPECTOR.text], |folder| {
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
    let tools = Tools::of(request, javac)?;
    // The `java` beside javac is sure to have the compiler's classes, which a bare runtime lacks.
    let java = match which::which(real_javac.with_file_name("java")) {
        Ok(beside_javac) => Command::new(beside_javac),
        Err(_) => request.interpreter("java")?,
    };
    let command = java
        .args(tools.jvm_flags())
        .arg("-cp")
        .arg(&tools.folder.path)
        .arg(INSPECTOR_CLASS)
        .arg(source);
    Ok(run_tool(request, &command)?)
}

/// Outlines a method with no types. The driver finds those by reflection.
pub fn to_function(method: &WrittenFunction, _: &Inspection) -> Function {
    let parameters = method.parameters.iter().flatten();
    let names: Vec<String> = parameters.map(|it| it.name.clone()).collect();
    method.with_signature(Signature::untyped(&method.name, &names))
}
