//! Builds a helper that is a folder of files, as a Kattis validator may be.
//!
//! The folder either has its own `build` and `run` scripts, or holds the sources of one program.

use super::cache;
use crate::language::{BuildError, Executable, Source, for_path};
use crate::process::{Command, Limits, Runner};
use crate::text::regex;
use anyhow::{Result, anyhow, bail};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;
use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_128;

const BUILD_SCRIPT_TIMEOUT: Duration = Duration::from_secs(300);

pub enum ProgramFolder {
    Scripted,
    Sources {
        main: Source,
        /// Compiler flags that link the other sources.
        flags: Vec<String>,
    },
}

impl ProgramFolder {
    pub fn read(folder: &Path) -> Result<ProgramFolder> {
        if folder.join("build").is_file() || folder.join("run").is_file() {
            return Ok(ProgramFolder::Scripted);
        }
        let mut sources = Vec::new();
        for path in files_under(folder)? {
            if for_path(&path).is_some() {
                sources.push(Source::read(&path)?);
            }
        }
        let Some(index) = position_of_main(&sources) else {
            bail!(
                "{} has no `run` script, and no single main source in a supported language",
                folder.display()
            );
        };
        let main = sources.remove(index);
        let mut flags = Vec::new();
        for other in sources {
            flags.extend(
                main.language
                    .flag_to_link(&std::path::absolute(other.path)?),
            );
        }
        Ok(ProgramFolder::Sources { main, flags })
    }
}

/// Finds the only source, or else the one named `main`, or else the only one that defines `main`.
fn position_of_main(sources: &[Source]) -> Option<usize> {
    let mut named = Vec::new();
    let mut defining = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        let stem = source.path.file_stem()?.to_string_lossy();
        if sources.len() == 1 || stem.trim_matches('_').eq_ignore_ascii_case("main") {
            named.push(index);
        }
        if regex!(r"\b(int|void|fn) +main *\(|__main__").is_match(&source.text) {
            defining.push(index);
        }
    }
    match (&named[..], &defining[..]) {
        ([index], _) | (_, [index]) => Some(*index),
        _ => None,
    }
}

fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for item in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let item = item?;
        if item.file_type().is_file() {
            files.push(item.into_path());
        }
    }
    Ok(files)
}

/// Runs any `build` script in a copy of the folder, and returns that copy's `run`.
pub fn build_with_scripts(folder: &Path) -> Result<Executable> {
    let files = files_under(folder)?;
    let mut key = String::new();
    for file in &files {
        key += &format!("{} {:x}\n", file.display(), xxh3_128(&fs::read(file)?));
    }
    let cached = cache::get_or_build(&[&key], |cached| {
        let copy = cached.join("program");
        for file in &files {
            let destination = copy.join(file.strip_prefix(folder)?);
            fs::create_dir_all(destination.parent().unwrap_or(&copy))?;
            fs::copy(file, destination)?;
        }
        Ok(run_build_script(&copy, folder)?)
    });
    let cached = cached.map_err(BuildError::into_general_error)?;
    let command = script(&cached.path.join("program/run"));
    Ok(Executable::built(command, Vec::new(), cached))
}

fn run_build_script(copy: &Path, original: &Path) -> Result<()> {
    if copy.join("build").is_file() {
        let command = script(&copy.join("build")).in_folder(copy);
        let outcome =
            Runner::default().run(&command, b"", &Limits::generous(BUILD_SCRIPT_TIMEOUT))?;
        if !outcome.succeeded() {
            let (exit, output) = (outcome.describe_exit(), outcome.all_output());
            return Err(anyhow!(
                "{} {exit}:\n{output}",
                original.join("build").display()
            ));
        }
    }
    if !copy.join("run").is_file() {
        bail!("{} made no `run`", original.join("build").display());
    }
    Ok(())
}

/// Returns the command for a script. Unpacking an archive may have lost its execute permission.
fn script(path: &Path) -> Command {
    match which::which(path) {
        Ok(_) => Command::new(path),
        Err(_) => Command::new("sh").arg(path),
    }
}
