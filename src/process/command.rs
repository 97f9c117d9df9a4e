//! A command to run, and how a user's command line becomes one.

use super::{Exit, Outcome};
use crate::text::regex;
use serde::{Deserialize, Serialize};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Command {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    env: Vec<(String, OsString)>,
    folder: Option<PathBuf>,
    through_shell: bool,
}

impl Command {
    pub fn new(program: impl Into<PathBuf>) -> Command {
        Command {
            program: program.into(),
            ..Command::default()
        }
    }

    /// A user's command line, to run in `folder`. Arguments added later reach it as they are.
    ///
    /// A line of plain words skips the shell, whose time and memory are not the program's.
    pub fn from_line(line: &str, folder: &Path) -> Command {
        let plain = !line.contains(|symbol| "|&;<>()$`*?[]{}~#!\n".contains(symbol));
        let direct = Command::from_words(line, folder).filter(|_| plain);
        direct.unwrap_or_else(|| shell(line).in_folder(folder))
    }

    /// A program and its arguments, or `None` if the program is not to be found.
    pub fn from_words(line: &str, folder: &Path) -> Option<Command> {
        let find = |name: &str| {
            which::which_in(
                name,
                std::env::var_os("PATH"),
                std::path::absolute(folder.join(".")).ok()?,
            )
            .ok()
        };
        // A path with spaces, given whole, needs no quotes.
        let command = find(line).map(Command::new).or_else(|| {
            let words = shlex::split(&if cfg!(windows) {
                line.replace('\\', r"\\")
            } else {
                line.to_owned()
            })?;
            Some(Command::new(find(words.first()?)?).args(&words[1..]))
        });
        Some(command?.in_folder(folder))
    }

    pub fn arg(mut self, arg: impl AsRef<OsStr>) -> Command {
        self.args.push(arg.as_ref().to_owned());
        self
    }

    pub fn args(self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        args.into_iter().fold(self, Command::arg)
    }

    /// Adds the arguments of a checker or generator, after whatever its line holds.
    pub fn with_operands(&self, operands: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut command = self.clone();
        if self.through_shell && cfg!(unix) {
            command.args[1].push(r#" "$@""#);
        }
        command.args(operands)
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Command {
        self.env.push((name.to_owned(), value.as_ref().to_owned()));
        self
    }

    /// An empty path means the current folder.
    pub fn in_folder(self, folder: &Path) -> Command {
        Command {
            folder: Some(folder.to_owned()).filter(|folder| folder != Path::new("")),
            ..self
        }
    }

    pub(super) fn to_std(&self) -> std::process::Command {
        let mut command = std::process::Command::new(&self.program);
        let mut args = &self.args[..];
        if self.through_shell {
            #[cfg(windows)]
            std::os::windows::process::CommandExt::raw_arg(command.arg(&args[0]), &args[1]);
            args = &args[if cfg!(windows) { 2 } else { 0 }..];
        }
        command.args(args).envs(self.env.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// The shell's own word that it could not start the program, which is no verdict on it.
    pub(super) fn shell_complaint<'a>(&self, outcome: &'a Outcome) -> Option<&'a str> {
        let refused = self.through_shell
            && matches!(outcome.facts.exit, Exit::Code(1 | 2 | 126 | 127 | 9009));
        let complaint = || {
            let pattern = regex!(concat!(
                r"(?m)^sh: .*(not found|denied|No such file|[Ss]yntax error|cannot execute).*",
                r"|.* is not recognized as an internal .*",
            ));
            pattern.find(&outcome.stderr).map(|found| found.as_str())
        };
        refused.then(complaint).flatten()
    }
}

fn shell(line: &str) -> Command {
    let command = if cfg!(windows) {
        Command::new("cmd").args(["/C", line])
    } else {
        Command::new("/bin/sh").args(["-c", line.trim_end(), "sh"])
    };
    Command {
        through_shell: true,
        ..command
    }
}
