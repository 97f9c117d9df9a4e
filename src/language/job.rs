//! One build, and the steps that all languages share.

use super::cache::{self, Lease};
use super::{Entry, RESULTS_VARIABLE, Source, Variant};
use crate::process::{Command, Exit, Limits, Outcome, Runner};
use crate::text::regex;
use crate::value::{Signature, Type};
use anyhow::{Context, Result, bail};
use serde::Deserialize;
use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

const BUILD_TIME: Duration = Duration::from_secs(300);

/// A language's table in `problem.toml`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Toolchain {
    compiler: Option<String>,
    interpreter: Option<String>,
    /// For the compiler where there is one, and otherwise for the interpreter.
    #[serde(default)]
    pub(super) flags: Vec<String>,
}

impl Toolchain {
    pub fn with_flag(flag: String) -> Toolchain {
        Toolchain {
            flags: vec![flag],
            ..Toolchain::default()
        }
    }
}

/// The source is at fault, and this is what its compiler said.
#[derive(Debug)]
pub struct CompileError {
    pub headline: String,
    pub output: String,
}

impl CompileError {
    /// It says more than that there is no `main`.
    pub fn is_about_the_text(&self) -> bool {
        !regex!(r"E0601|undefined.*main|_main").is_match(&self.output)
    }
}

impl std::fmt::Display for CompileError {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}\n{}", self.headline, self.output.trim_end())
    }
}

impl std::error::Error for CompileError {}

#[derive(Clone)]
pub struct Job {
    pub source: Source,
    pub entry: Option<Entry>,
    pub variant: Variant,
    pub toolchain: Toolchain,
    /// What paths in the toolchain's settings are relative to.
    pub folder: PathBuf,
    /// For runtimes that must be told their heap and stack.
    pub limits: Limits,
}

#[derive(Deserialize)]
struct Description {
    parameters: Vec<Type>,
    result: Type,
}

impl Job {
    pub(super) fn compiler(&self, usual: &str) -> Result<Command> {
        self.find(
            "compiler",
            self.toolchain.compiler.as_deref().unwrap_or(usual),
        )
    }

    /// It runs where the user is, as a binary does: among the cases it could overwrite one.
    pub(super) fn interpreter(&self, usual: &str) -> Result<Command> {
        let found = self.find(
            "interpreter",
            self.toolchain.interpreter.as_deref().unwrap_or(usual),
        );
        Ok(found?.in_folder(Path::new("")))
    }

    fn find(&self, role: &str, line: &str) -> Result<Command> {
        Command::from_words(line, &self.folder).with_context(|| {
            let (path, key) = (
                self.source.path.display(),
                self.source.language.identity().key,
            );
            format!(
                "{path} needs `{line}`, which was not found; \
             install it, or set `{role}` under [{key}] in problem.toml"
            )
        })
    }

    /// Runs a compiler or a check.
    pub(super) fn run(&self, command: &Command) -> Result<Outcome> {
        // One runner serves every step, since starting one takes longer than some of them.
        thread_local!(static RUNNER: RefCell<Runner> = RefCell::default());
        let limits = Limits::roomy(BUILD_TIME);
        let outcome = RUNNER.with_borrow_mut(|runner| runner.run(command, b"", &limits))?;
        if outcome.stats.exceeded.is_some() {
            bail!(
                "{} {}",
                command.program.display(),
                outcome.describe_ending()
            );
        }
        Ok(outcome)
    }

    /// Blames the source if the command fails. Its messages call the source `known_as`.
    pub(super) fn compile(&self, command: &Command, known_as: &str) -> Result<Outcome> {
        let outcome = self.run(command)?;
        if outcome.succeeded() {
            return Ok(outcome);
        }
        let path = self.source.path.to_string_lossy();
        let output =
            (String::from_utf8_lossy(&outcome.stdout) + &*outcome.stderr).replace(known_as, &path);
        // A compiler that rejects its flags, or is broken, never gets to the source.
        if !output.contains(&*path)
            && !regex!("ld returned|linker command|undefined").is_match(&output)
        {
            bail!(
                "{} {}:\n{}",
                command.program.display(),
                outcome.describe_ending(),
                output.trim_end()
            );
        }
        Err(CompileError {
            headline: format!("{path} does not compile"),
            output,
        }
        .into())
    }

    /// The folder that `build` fills, which is kept for as long as all of these stay the same.
    pub(super) fn cached(
        &self,
        compiler: &Command,
        parts: &[&str],
        build: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<Lease> {
        let installed = fs::metadata(&compiler.program)
            .map(|file| (file.len(), file.modified().ok()))
            .ok();
        let entry = self.entry.as_ref().map(|entry| entry.signature.to_string());
        let setting = format!(
            "{:?}",
            (
                &compiler.program,
                &compiler.args,
                installed,
                entry,
                self.variant
            )
        );
        cache::entry(&[&[&*setting, &self.source.text], parts].concat(), build)
    }

    /// Asks a compiled driver for the types, and keeps its answer in the build.
    pub(super) fn describe(&self, driver: &Command, folder: &Path) -> Result<()> {
        let command = driver
            .clone()
            .env("PREJUDGE_DESCRIBE", "1")
            .env(RESULTS_VARIABLE, folder.join("signature.json"));
        let outcome = self.run(&command)?;
        match outcome.stats.exit {
            Exit::Code(0) => Ok(()),
            // The driver names a type that it cannot carry.
            Exit::Code(2) => Err(self.unsupported(&format!(
                "the type `{}`",
                outcome.stderr.lines().last().unwrap_or_default()
            ))),
            _ => bail!(
                "the driver for {} {}:\n{}",
                self.source.path.display(),
                outcome.describe_ending(),
                outcome.stderr
            ),
        }
    }

    /// The entry's signature, with the types that [`Job::describe`] found.
    pub(super) fn described(&self, folder: &Path) -> Result<Option<Signature>> {
        let Some(entry) = &self.entry else {
            return Ok(None);
        };
        let description: Description =
            serde_json::from_slice(&fs::read(folder.join("signature.json"))?)?;
        let mut signature = Signature {
            result: description.result,
            ..entry.signature.clone()
        };
        for (parameter, kind) in signature.parameters.iter_mut().zip(description.parameters) {
            parameter.kind = kind;
        }
        Ok(Some(signature))
    }

    pub(super) fn unsupported(&self, what: &str) -> anyhow::Error {
        let name = self
            .entry
            .as_ref()
            .map_or("solution", |entry| &entry.signature.name);
        anyhow::anyhow!(
            "{}: `{name}` uses {what}, which a case cannot hold; \
             use numbers, booleans, characters, strings and lists of them",
            self.source.path.display()
        )
    }
}

pub(super) fn write_all(folder: &Path, files: &[(&str, &str)]) -> Result<()> {
    let write = |(name, text): &(&str, &str)| fs::write(folder.join(name), text);
    files
        .iter()
        .try_for_each(write)
        .with_context(|| format!("cannot write in {}", folder.display()))
}
