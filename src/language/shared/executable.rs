//! The result of one build: the command to run, and what is known about it.

use super::cache::CachedFolder;
use crate::function::protocol::Driver;
use crate::process::Command;
use crate::text::starts_word;
use crate::value::Signature;
use std::path::{Path, PathBuf};

/// A source that is ready to run.
pub struct Executable {
    pub command: Command,
    /// The driver that the command runs. `None` for a program.
    pub driver: Option<Driver>,
    /// The functions that the driver can call, with the types that the build found.
    pub signatures: Vec<Signature>,
    /// The user's files that it was built from, starting with the main source.
    pub files: Vec<OwnFile>,
    /// Compiler warnings that may explain a failure.
    pub warnings: Vec<String>,
    /// Whether the build has checks that cost time or memory, and that an online judge's lacks.
    pub has_extra_checks: bool,
    /// The size of its stack, if that is not the main thread's of the command's program.
    pub(in crate::language) stack: Option<u64>,
    /// Lock that keeps other runs from removing the files that the command needs.
    pub(in crate::language) folder: Option<CachedFolder>,
}

/// One of the files that a solution consists of.
pub struct OwnFile {
    /// Path to show in reports.
    pub path: PathBuf,
    /// Name that the compiler and runtime use, which differs if it is built from a copy.
    pub(in crate::language) alias: String,
}

impl Executable {
    /// Returns the cache folder that it was built in.
    pub(in crate::language) fn folder(&self) -> Option<&Path> {
        Some(&self.folder.as_ref()?.path)
    }

    /// Wraps a command that the user gave, for which nothing was built.
    pub fn of_command(command: Command) -> Executable {
        Executable {
            command,
            driver: None,
            signatures: Vec::new(),
            files: Vec::new(),
            warnings: Vec::new(),
            has_extra_checks: false,
            stack: None,
            folder: None,
        }
    }

    /// Returns the executable of a program that was built in `folder`.
    pub(in crate::language) fn built(
        command: Command,
        files: Vec<OwnFile>,
        folder: CachedFolder,
    ) -> Executable {
        Executable {
            files,
            folder: Some(folder),
            ..Executable::of_command(command)
        }
    }

    /// Replaces the files' aliases in a message with their real paths.
    pub fn restore_file_names(&self, message: &str) -> String {
        let mut message = message.to_owned();
        for file in &self.files {
            let starts: Vec<usize> = message
                .rmatch_indices(&file.alias)
                .map(|(start, _)| start)
                .collect();
            for start in starts {
                if starts_word(&message, start) {
                    message.replace_range(
                        start..start + file.alias.len(),
                        &file.path.to_string_lossy(),
                    );
                }
            }
        }
        message
    }
}
