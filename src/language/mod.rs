//! Turns a source file into a command that can be run.
//!
//! A source is either a *program*, which reads standard input, or it has an *entry point*: a
//! function that is called with a case's arguments. A function is run by a *driver*, a small source
//! file of ours in the same language.
//!
//! Each language has a folder here that implements [`Language`]. Beyond the list in `LANGUAGES`,
//! nothing outside that folder knows about it. The other files here are what languages share.

mod artifact;
mod build;
mod c;
mod cpp;
mod csharp;
mod go;
mod java;
mod javascript;
mod kotlin;
mod python;
mod rust;
mod shared;

pub use artifact::Artifact;
pub use build::{build, build_checker};
pub use shared::cache::workspace;
pub use shared::crash::{self, Crash, Frame};
pub use shared::debugger::DebugTarget;
pub use shared::error::{BuildError, CompileError};
pub use shared::executable::Executable;
pub use shared::files_read::{FilesRead, hash_of_file, was_modified_since};
pub use shared::program_folder::{ProgramFolder, build_with_scripts};
pub use shared::request::{BuildRequest, Profile};
pub use shared::source::{Source, describe_solution_files, project_solution_in, solutions_in};
pub use shared::stub::{Stubs, write_stub};
pub use shared::toolchain::Toolchain;

use crate::function::{Function, Outline};
use crate::inputs::InputFormat;
use crate::process::DebugSession;
use anyhow::Result;
use std::path::Path;

/// The first of these is the one that `new` writes by default.
pub const LANGUAGES: &[&dyn Language] = &[
    &rust::Rust,
    &python::Python,
    &cpp::Cpp,
    &c::C,
    &java::Java,
    &javascript::JavaScript,
    &csharp::CSharp,
    &kotlin::Kotlin,
    &go::Go,
];

/// The names by which a language and its files are known.
pub struct LanguageNames {
    /// This is the name as people write it.
    pub title: &'static str,
    /// This names its table in `problem.toml`, and is its value for `--lang`.
    pub key: &'static str,
    /// The first of these is the usual one.
    pub extensions: &'static [&'static str],
    /// This is what `new` calls the file that it writes.
    pub solution_file: &'static str,
    /// A project in this language may also keep its solution here, below its own folder.
    pub project_solution: Option<&'static str>,
}

pub trait Language: Sync {
    fn names(&self) -> &'static LanguageNames;

    fn is(&self, other: &dyn Language) -> bool {
        self.names().key == other.names().key
    }

    /// Finds a source's functions and its `main`, by asking the language's own tools. The request
    /// names no entry point yet.
    fn outline(&self, request: &BuildRequest) -> Result<Outline, BuildError>;

    /// Builds the requested entry point behind a driver, or with none, the source as a program.
    fn build(&self, request: &BuildRequest) -> Result<Executable, BuildError>;

    /// Says whether a compiler's only complaint is that a program has no `main`.
    fn lacks_only_main(&self, _error: &CompileError) -> bool {
        false
    }

    /// Says what LeetCode's compiler has and this one lacks, if that may be why a build failed.
    fn lacks_what_leetcode_has(&self, _error: &CompileError) -> Option<&'static str> {
        None
    }

    /// Recognises what this language's runtime prints when it crashes.
    fn read_crash(&self, stderr: &str) -> Option<Crash>;

    /// Says whether the runtime stopped a program, which its exit code alone does not always show.
    fn reports_fatal_error(&self, _stderr: &str) -> bool {
        false
    }

    /// Finds the innermost frame of `file` in a stack trace.
    fn frame_in_trace(&self, trace: &str, file: &str) -> Option<Frame> {
        crash::first_frame(trace, file)
    }

    /// Says whether a [`Profile::Traced`] build can find a crash's line where the usual one cannot.
    fn has_traced_profile(&self) -> bool {
        false
    }

    /// If a run failed a check that an online judge's build does not have, returns a warning about
    /// that. The case is then judged again in a [`Profile::Unchecked`] build.
    fn failed_extra_check(&self, _stderr: &str) -> Option<String> {
        None
    }

    /// Returns what runs a solution under this language's debugger, stopped at its entry point.
    fn debug_session(&self, _target: DebugTarget) -> Result<DebugSession> {
        anyhow::bail!("--debug knows no debugger for {}", self.names().title)
    }

    /// Returns the compiler's flag that makes it look for included files in a folder.
    fn include_flag(&self, _folder: &Path) -> Option<String> {
        None
    }

    /// Says whether the language's table may have `dependencies`.
    fn takes_dependencies(&self) -> bool {
        false
    }

    /// Returns the compiler's flag that links another source into a program, unless the program
    /// finds that source by itself.
    fn flag_to_link(&self, _source: &Path) -> Option<String> {
        None
    }

    /// Says whether two links may lead to the same node of a linked list.
    fn can_share_list_nodes(&self) -> bool {
        true
    }

    /// Returns the templates for the source that `new` starts with.
    fn stubs(&self) -> &'static Stubs;

    /// Makes one file of a source that was built from several. Returns `None` if the source is that
    /// file already, or if this language has no way to.
    fn bundle(&self, _request: &BuildRequest) -> Result<Option<Bundle>> {
        Ok(None)
    }

    /// Returns what writes this language's file for `export`. This is absent where online judges
    /// take the source just as it is.
    fn exporter(&self) -> Option<&dyn Exporter> {
        None
    }
}

/// A solution as one file.
pub struct Bundle {
    pub text: String,
    /// This is what is left of the user's settings on a judge, and the file is checked with it.
    pub toolchain: Toolchain,
    /// The judge must have these libraries.
    pub needs: Vec<String>,
}

/// A function in one language, carried inside a source of another.
pub struct Translation {
    pub text: String,
    /// With these flags, the other language's runtime is as it is on a judge.
    pub flags: Vec<String>,
    /// The user must be told this.
    pub caveat: &'static str,
}

/// Writes the one file that an online judge takes, where that is not the source itself.
pub trait Exporter: Sync {
    /// Wraps a function in a program that reads `format` and prints the result.
    fn export_function(
        &self,
        source: &Source,
        function: &Function,
        format: InputFormat,
    ) -> Result<String>;

    /// Carries a function into a language that its judge takes. The request has its bundled source.
    fn translate(&self, request: &BuildRequest, into: &dyn Language) -> Result<Translation>;

    /// Says how to print for debugging without spoiling a program's answer.
    fn advice_on_debug_prints(&self) -> &'static str;
}

pub fn for_key(key: &str) -> Option<&'static dyn Language> {
    LANGUAGES
        .iter()
        .copied()
        .find(|language| language.names().key == key)
}

/// Finds a language by its key or by an extension, as `javascript` or `js`.
pub fn for_name(name: &str) -> Option<&'static dyn Language> {
    for_key(name).or_else(|| for_extension(name))
}

pub fn for_path(path: &Path) -> Option<&'static dyn Language> {
    for_extension(&path.extension()?.to_str()?.to_lowercase())
}

fn for_extension(extension: &str) -> Option<&'static dyn Language> {
    LANGUAGES
        .iter()
        .copied()
        .find(|language| language.names().extensions.contains(&extension))
}

pub fn keys() -> Vec<&'static str> {
    LANGUAGES
        .iter()
        .map(|language| language.names().key)
        .collect()
}
