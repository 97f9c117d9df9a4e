//! Runs a program that reads and writes files with fixed names instead of its standard streams.
//!
//! Each case gets a scratch folder of its own, so cases that run together never share a file, and
//! nothing is left among the user's files.

use crate::process::{Command, Limit, Limits, Outcome, Runner};
use crate::text::regex;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::path::Path;
use std::str::FromStr;
use std::{fmt, fs};

/// The name of a file, with no folder.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct PlainName(String);

impl FromStr for PlainName {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<PlainName, Self::Err> {
        let has_invalid_char = name.contains(|ch: char| ch.is_control() || "/\\:".contains(ch));
        if has_invalid_char || matches!(name, "" | "." | "..") {
            return Err("expected a file's name with no folder, such as input.txt");
        }
        Ok(PlainName(name.to_owned()))
    }
}

impl TryFrom<String> for PlainName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<PlainName, Self::Error> {
        name.parse()
    }
}

/// The files that a program reads and writes. `None` means the standard stream.
#[derive(Clone, Debug, Default)]
pub struct NamedFiles {
    pub input: Option<PlainName>,
    pub output: Option<PlainName>,
    /// Whether the program may use the standard streams instead, as a reference may.
    pub are_optional: bool,
}

impl fmt::Display for NamedFiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}/{}",
            self.input_name().unwrap_or("stdin"),
            self.output_name().unwrap_or("stdout")
        )
    }
}

impl NamedFiles {
    pub fn are_used(&self) -> bool {
        self.input.is_some() || self.output.is_some()
    }

    fn input_name(&self) -> Option<&str> {
        Some(&self.input.as_ref()?.0)
    }

    pub(super) fn output_name(&self) -> Option<&str> {
        Some(&self.output.as_ref()?.0)
    }

    /// Puts any input file into `folder`. Returns the command that runs there, and its standard
    /// input.
    pub(super) fn prepare<'a>(
        &self,
        folder: &Path,
        command: &Command,
        input: &'a [u8],
    ) -> Result<(Command, &'a [u8])> {
        if !self.are_used() {
            return Ok((command.clone(), input));
        }
        let mut stdin = input;
        if let Some(name) = self.input_name() {
            fs::write(folder.join(name), input)
                .context("cannot write the input in the temporary folder")?;
            if !self.are_optional {
                stdin = b"";
            }
        }
        let names = Vec::from_iter(self.input_name().into_iter().chain(self.output_name()));
        Ok((command.clone().moved_to(folder, &names), stdin))
    }

    /// Runs a program, and puts its answer in the outcome's `stdout`. Also returns the name of the
    /// output file if the program did not write it.
    pub(super) fn run(
        &self,
        runner: &mut Runner,
        command: &Command,
        input: &[u8],
        limits: &Limits,
    ) -> Result<(Outcome, Option<&str>)> {
        if !self.are_used() {
            return Ok((runner.run(command, input, limits)?, None));
        }
        let folder = tempfile::tempdir_in(runner.scratch_folder()?)?;
        let (command, stdin) = self.prepare(folder.path(), command, input)?;
        let mut outcome = runner.run(&command, stdin, limits)?;
        let Some(name) = self.output_name() else {
            return Ok((outcome, None));
        };

        let path = folder.path().join(name);
        match path.metadata() {
            Ok(file) if file.len() > limits.output => outcome.stats.mark_exceeded(Limit::Output),
            Ok(file) if file.is_file() => {
                runner.ensure_scratch_has_room()?;
                outcome.stdout = fs::read(path)?;
            }
            _ if self.are_optional => {}
            _ => return Ok((outcome, Some(name))),
        }
        Ok((outcome, None))
    }
}

/// Returns the flags for any input and output files that a source seems to name. A heuristic.
pub(super) fn flags_suggested_by(source: &str) -> Option<String> {
    let input = regex!(r#"["'](?<name>[\w-]+\.inp?|input\.txt)["']"#).captures(source);
    let output = regex!(r#"["'](?<name>[\w-]+\.out|output\.txt)["']"#).captures(source);
    let mut flags = Vec::new();
    flags.extend(input.map(|found| format!("--input-file {}", &found["name"])));
    flags.extend(output.map(|found| format!("--output-file {}", &found["name"])));
    if flags.is_empty() {
        None
    } else {
        Some(flags.join(" "))
    }
}
