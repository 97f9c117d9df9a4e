//! A command that the user gave as a setting, such as a checker, with the folder that it runs in.

use crate::language;
use crate::process::paths::join_normalized;
use crate::process::{Command, shell};
use serde::Deserialize;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "String")]
pub struct CommandLine {
    pub text: String,
    /// The folder of the settings file that gave the line. Empty for a flag.
    pub folder: PathBuf,
}

impl From<String> for CommandLine {
    fn from(text: String) -> CommandLine {
        CommandLine {
            text,
            folder: PathBuf::new(),
        }
    }
}

impl CommandLine {
    pub fn of_file(path: &Path) -> CommandLine {
        CommandLine::from(path.display().to_string())
    }

    pub fn to_command(&self) -> Command {
        Command::from_line(&self.text, &self.folder)
    }

    /// Returns each word as a path. The whole line may also be one path with spaces in it.
    pub fn words_as_paths(&self) -> Vec<PathBuf> {
        let mut words = shell::split_words(&self.text).unwrap_or_default();
        words.push(self.text.clone());
        words.iter().map(|word| self.folder.join(word)).collect()
    }

    /// Returns the folder of a program, if the line is nothing but its path.
    pub fn program_folder(&self) -> Option<PathBuf> {
        let path = join_normalized(&self.folder, Path::new(&self.text));
        // A bare word may also be a program on the PATH, such as `diff` or `test`.
        let is_a_path =
            self.text.contains(std::path::is_separator) || which::which(&self.text).is_err();
        if is_a_path && !self.text.is_empty() && path.is_dir() {
            Some(path)
        } else {
            None
        }
    }

    /// Returns the file to build, if the line is nothing but the path of a source file.
    pub fn source_file(&self) -> Option<PathBuf> {
        let path = join_normalized(&self.folder, Path::new(&self.text));
        // A single word is taken for a file even if it is missing, so that the error can say so.
        let is_a_path = path.is_file() || !self.text.contains(' ');
        if is_a_path && language::for_path(&path).is_some() {
            Some(path)
        } else {
            None
        }
    }
}
