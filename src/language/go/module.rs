//! Lets a source import what its own Go module has, by building in a workspace with that module.

use crate::language::{BuildError, BuildRequest, CompileError};
use crate::process::Command;
use crate::text::regex;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// A `go list` template for the source files of a package outside the standard library.
const LIST_FILES: &str = "{{if not .Standard}}{{range .GoFiles}}{{$.Dir}}/{{.}}\n{{end}}{{end}}";

/// Returns the `go.mod` above the source, if that may supply a package that the build lacked.
pub fn file_to_try(request: &BuildRequest, error: &CompileError) -> Result<Option<PathBuf>> {
    if !regex!("module provid|is not in (std|GOROOT)").is_match(&error.output) {
        return Ok(None);
    }
    let folder = request.source_folder()?;
    let mut files = folder.ancestors().map(|it| it.join("go.mod"));
    Ok(files.find(|file| file.is_file()))
}

/// Makes `folder` a workspace of its own module and the user's. Returns the files of the packages
/// that the source imports.
pub fn join(
    request: &BuildRequest,
    go: &Command,
    go_mod: &Path,
    folder: &Path,
) -> Result<Vec<PathBuf>, BuildError> {
    let go = go.clone().in_folder(folder);
    let init = go.clone().args(["work", "init", "."]);
    let init = init.arg(go_mod.with_file_name(""));
    request
        .compile(&init, "go.work")
        .map_err(BuildError::into_general_error)?;
    let listed = request.run_step(&go.args(["list", "-e", "-deps", "-f", LIST_FILES]))?;
    let listed = String::from_utf8_lossy(&listed.stdout);
    // A downloaded module's folder has its version in its name, and never changes.
    let files = listed.lines().filter(|line| !line.contains("@v"));
    let mut files = Vec::from_iter(files.map(PathBuf::from));
    files.retain(|file| file.is_file() && !file.starts_with(folder));
    files.push(go_mod.to_owned());
    Ok(files)
}
