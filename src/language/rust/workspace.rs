//! Runs rustc in a workspace: a cache folder that keeps one source's incremental state.
//!
//! The finished binary is then moved to the build's own folder.

use super::call::CallSite;
use super::{glue, other_files, outline};
use crate::function::{EntryKind, EntryPoint};
use crate::language::shared::build_file::{BuildFile, binary_in, driver_file, write_files};
use crate::language::shared::cache::{self, CachedFolder};
use crate::language::shared::files_read::in_make_rules;
use crate::language::{BuildError, BuildRequest, CompileError};
use crate::process::Command;
use crate::text::regex;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

/// The dep-info file, which rustc names after the binary.
const RULES_FILE: &str = "solution.d";

/// File name of the copy that is compiled.
pub const COPY_NAME: &str = "__submitted__.rs";

pub const WIRE: BuildFile = driver_file!("wire.rs");

pub const DRIVER: &[BuildFile] = &[
    driver_file!("driver.rs"),
    WIRE,
    driver_file!("leetcode.rs"),
    driver_file!("list_node.rs"),
    driver_file!("tree_node.rs"),
];

/// Returns the source's name in compiler messages, panics and the debugger.
pub fn source_alias(request: &BuildRequest) -> Result<String> {
    let path = request.source_path()?.display().to_string();
    Ok(if other_files::has_module_files(&request.source.text) {
        "<anon>".to_owned()
    } else if path.contains('=') {
        // `--remap-path-prefix` cannot map to a path with `=`.
        COPY_NAME.to_owned()
    } else {
        path
    })
}

/// The copy of the source that is compiled.
pub struct SourceCopy {
    pub text: String,
    /// The copy without the generated `main`, to check whether an error is in the source itself.
    text_without_glue: String,
    /// Crate type for that check: `bin` if it must have a `main`, otherwise `lib`.
    crate_type: &'static str,
}

impl SourceCopy {
    /// Makes the copy, which finds the driver's files in `folder`.
    pub fn of(request: &BuildRequest, folder: &Path) -> Result<SourceCopy> {
        let source =
            &other_files::with_absolute_includes(&request.source.text, &request.source_folder()?);
        match &request.entry_point {
            Some(entry_point) => {
                let calls = calls_of(entry_point, request)?;
                let supplied = glue::with_supplied_code(source, request, folder);
                let file = outline::parse(source)?;
                let text = supplied.clone();
                Ok(SourceCopy {
                    text: glue::with_driver(text, &file, request, entry_point, &calls, folder),
                    text_without_glue: supplied,
                    crate_type: "lib",
                })
            }
            None if outline::parse(source).is_ok() => Ok(SourceCopy {
                text: source.clone(),
                text_without_glue: source.clone(),
                crate_type: "bin",
            }),
            // It may be a function with a typo, which should not also get errors about missing
            // types.
            None => {
                let text = glue::with_supplied_code(source, request, folder);
                Ok(SourceCopy {
                    text_without_glue: text.clone(),
                    text,
                    crate_type: "lib",
                })
            }
        }
    }
}

fn calls_of(entry_point: &EntryPoint, request: &BuildRequest) -> Result<Vec<CallSite>> {
    let text = &request.entry_point_source().text;
    let file = outline::parse(text)?;
    let mut calls = Vec::new();
    for function in &entry_point.functions {
        let call = CallSite::of(function, &file, text)?;
        if let Some(unsupported_feature) = &call.unsupported_feature {
            return Err(request.unsupported(unsupported_feature));
        }
        let has_no_answer = call.returns_nothing && call.changed_argument.is_none();
        if has_no_answer && entry_point.kind == EntryKind::Function {
            return Err(request.unsupported("the result `()` with no `&mut` parameter"));
        }
        calls.push(call);
    }
    Ok(calls)
}

pub struct Workspace<'a> {
    request: &'a BuildRequest,
    rustc: &'a Command,
    folder: CachedFolder,
}

impl<'a> Workspace<'a> {
    pub fn open(request: &'a BuildRequest, rustc: &'a Command) -> Result<Workspace<'a>> {
        let source = request.source_path()?;
        let folder = cache::workspace(&[&source.to_string_lossy(), &format!("{:?}", rustc.args)])?;
        Ok(Workspace {
            request,
            rustc,
            folder,
        })
    }

    /// Compiles the copy, and moves its binary to `destination`. Returns the other files that it
    /// read.
    pub fn build(&self, destination: &Path) -> Result<Vec<PathBuf>, BuildError> {
        let copy = &SourceCopy::of(self.request, &self.folder.path)?;
        if self.compile(&copy.text).is_err() {
            // The cause is the source itself, rustc's saved state, or the signature.
            if let Err(BuildError::DoesNotCompile(error)) = self.check(copy) {
                return Err(BuildError::DoesNotCompile(without_cargo_advice(error)));
            }
            self.folder.clear()?;
            self.compile(&copy.text)
                .map_err(|error| self.explain_glue_error(error))?;
        }
        fs::rename(binary_in(&self.folder.path), binary_in(destination))?;

        let beside_source = self.request.source_folder()?;
        let rules = fs::read_to_string(self.folder.path.join(RULES_FILE))?;
        let mut files = Vec::new();
        for name in in_make_rules(&rules) {
            let file = beside_source.join(name);
            if file.is_file() && !file.starts_with(&self.folder.path) {
                files.push(file);
            }
        }
        Ok(files)
    }

    fn compile(&self, text: &str) -> Result<(), BuildError> {
        let folder = &self.folder.path;
        let incremental = format!("-Cincremental={}", folder.join("state").display());
        self.run(
            self.rustc
                .clone()
                .arg(incremental)
                .arg("--emit=link,dep-info")
                .arg("-o")
                .arg(binary_in(folder)),
            text,
        )
    }

    fn check(&self, copy: &SourceCopy) -> Result<(), BuildError> {
        let check = self
            .rustc
            .clone()
            .args(["--emit=metadata", "--crate-type", copy.crate_type]);
        self.run(
            check.arg("--out-dir").arg(&self.folder.path),
            &copy.text_without_glue,
        )
    }

    fn run(&self, rustc: Command, text: &str) -> Result<(), BuildError> {
        let folder = &self.folder.path;
        write_files(folder, DRIVER)?;
        write_files(folder, &[BuildFile::generated(COPY_NAME, text.to_owned())])?;
        let (copy, alias) = (folder.join(COPY_NAME), source_alias(self.request)?);
        let rustc = rustc
            .arg(format!("--remap-path-prefix={}=", folder.display()))
            .arg(format!("--remap-path-prefix={}={alias}", copy.display()));
        let source = &self.request.source.text;
        let (command, stdin) = if other_files::has_module_files(source) {
            (
                rustc.arg("-").in_folder(&self.request.source_folder()?),
                text,
            )
        } else {
            (rustc.arg(copy), "")
        };
        let outcome = self.request.run_step_on(&command, stdin.as_bytes())?;
        self.request.expect_success(outcome, &command, &alias)?;
        Ok(())
    }

    /// Names the unsupported type, if that is why the glue does not compile. The driver supports
    /// only types that implement its `Wire` trait.
    fn explain_glue_error(&self, error: BuildError) -> BuildError {
        if let BuildError::DoesNotCompile(CompileError { output, .. }) = &error
            && let Some(found) = regex!(r"`(?<type>.*): (?:\w+::)*Wire` is not").captures(output)
        {
            return self.request.unsupported_type(&found["type"]).into();
        }
        error
    }
}

/// Drops rustc's suggestion of `cargo add`, which would not help.
fn without_cargo_advice(mut error: CompileError) -> CompileError {
    let advice = regex!(r".*cargo add.*\n");
    error.output = advice.replace_all(&error.output, "").into_owned();
    error
}
