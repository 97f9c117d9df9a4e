//! A command that the user gave as a setting, such as a checker, with the folder that it runs in.

use crate::language;
use crate::process::Command;
use crate::process::paths::join_simply;
use serde::Deserialize;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub struct CommandLine {
    pub text: String,
    /// This is the folder of `problem.toml` for a line from there, and empty for a flag.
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

    /// Returns the file to build, if the line is nothing but the path of a source file.
    pub fn source_file(&self) -> Option<PathBuf> {
        let path = join_simply(&self.folder, Path::new(&self.text));
        // A single word is taken for a file even if it is missing, so that the error can say so.
        let is_a_path = path.is_file() || !self.text.contains(' ');
        if is_a_path && language::for_path(&path).is_some() {
            Some(path)
        } else {
            None
        }
    }
}
