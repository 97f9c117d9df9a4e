//! Finds a Java source's methods and classes with an inspector that uses javac's own parser.

use super::tools::{self, INSPECTOR};
use crate::function::Function;
use crate::language::shared::inspection::{self, InspectedFunction, Inspection};
use crate::language::shared::jvm::{archive, jdk, run_tool};
use crate::language::{BuildError, BuildRequest, Source};
use crate::process::Command;
use crate::value::Signature;
use anyhow::Result;
use serde::Deserialize;
use std::collections::HashMap;
use std::fs;
use std::path::Path;

const INSPECTOR_CLASS: &str = "PrejudgeInspector";
/// A source with no class of its own gets one that is named after this file.
const SOURCE_FILE: &str = "ImplicitMain.java";
const RESULT_FILE: &str = "inspection.json";

/// The inspector's output. Classes are given by their binary names.
#[derive(Deserialize)]
pub struct JavaSource {
    #[serde(flatten)]
    pub inspection: Inspection,
    /// Empty for the default package.
    pub package: String,
    /// Offset, in UTF-16 units, at which an import can be inserted.
    pub imports_start: usize,
    /// Simple name of the public or implicit top-level class, which the file must be named after.
    pub public_class: Option<String>,
    pub main_class: Option<String>,
    /// Binary name of each class, by its simple name.
    pub loaded_names: HashMap<String, String>,
    /// Simple names from single-type imports.
    pub imported_names: Vec<String>,
}

pub fn inspect(request: &BuildRequest, source: &Source) -> Result<JavaSource, BuildError> {
    let javac = tools::javac(request)?;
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
    let tools = tools::folder(request, javac)?;
    // The `java` beside javac is sure to have the compiler's classes, which a bare runtime lacks.
    let java = match jdk::java_beside(&javac.program) {
        Some(java) => java,
        None => request.interpreter("java")?,
    };
    let command = java
        .args(archive::jvm_flags(&tools.path))
        .arg("-cp")
        .arg(&tools.path)
        .arg(INSPECTOR_CLASS)
        .arg(source);
    Ok(run_tool(request, &command)?)
}

/// Outlines a method with no types. The driver finds those by reflection.
pub fn to_function(method: &InspectedFunction, _: &Inspection) -> Function {
    let parameters = method.parameters.iter().flatten();
    let names: Vec<String> = parameters.map(|it| it.name.clone()).collect();
    method.with_signature(Signature::untyped(&method.name, &names))
}
