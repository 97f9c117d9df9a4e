//! The system's shell, which runs the command lines that are more than plain words.

mod cmd;

use super::{Exit, Outcome};
use crate::text::regex;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

pub const PROGRAM: &str = if cfg!(windows) { "cmd" } else { "/bin/sh" };

const SPECIAL_CHARACTERS: &str = if cfg!(windows) {
    "|&<>^%\n"
} else {
    "|&;<>()$`*?[]{}~#!\n"
};

/// `sh` and `cmd` exit with one of these when a line is malformed, or its program is missing.
const CODES_OF_FAILURE_TO_START: [i32; 6] = [1, 2, 126, 127, 255, 9009];

pub fn is_needed_for(line: &str) -> bool {
    line.contains(|symbol| SPECIAL_CHARACTERS.contains(symbol))
}

/// Splits a line at its spaces, honouring quotes. A quote that is left open gives `None`.
pub fn split_words(line: &str) -> Option<Vec<String>> {
    if cfg!(windows) {
        cmd::split_words(line)
    } else {
        shlex::split(line)
    }
}

/// Tells the shell to run `line`, with `args` after it just as they are.
#[cfg(not(windows))]
pub fn pass_line(shell: &mut Command, line: &str, args: &[OsString]) {
    let mut script = line.trim_end().to_owned();
    if !args.is_empty() {
        script += r#" "$@""#;
    }
    // The word after the script is the name that the shell uses in its own messages.
    shell.arg("-c").arg(script).arg("sh").args(args);
}

/// Tells the shell to run `line`, with `args` after it just as they are.
#[cfg(windows)]
pub fn pass_line(shell: &mut Command, line: &str, args: &[OsString]) {
    use std::os::windows::process::CommandExt;
    let mut script = line.trim_end().to_owned();
    // An argument comes through a variable, since `cmd` would expand a `%` in it, even in quotes.
    for (number, arg) in args.iter().enumerate() {
        shell.env(
            format!("PREJUDGE_ARG{number}"),
            crate::text::show::for_double_quotes(&arg.to_string_lossy()),
        );
        script += &format!(r#" "%PREJUDGE_ARG{number}%""#);
    }
    // With `/S`, it takes off just the outer quotes, and leaves those of the line.
    shell.raw_arg(format!(r#"/D /S /C "{script}""#));
}

/// Says why the shell could not start a line's program, if it could not. That is no verdict on it.
pub fn failure_to_start(line: &str, folder: &Path, outcome: &Outcome) -> Option<String> {
    let Exit::Code(code) = outcome.stats.exit else {
        return None;
    };
    if !CODES_OF_FAILURE_TO_START.contains(&code) {
        return None;
    }
    if cfg!(windows) {
        return cmd::fault_in(line, |name| {
            super::paths::find_program(name, folder).is_some()
        });
    }
    let from_sh =
        regex!(r"(?m)^sh: .*(not found|denied|No such file|[Ss]yntax error|cannot execute).*");
    Some(from_sh.find(&outcome.stderr)?.as_str().to_owned())
}

/// Says whether a shell complained that its script is missing or malformed.
pub fn reports_broken_script(stderr: &str) -> bool {
    regex!(r"(?m)^(\S*/)?(ba|da|z)?sh: .*(open|No such file)").is_match(stderr)
        || regex!(r": (line )?\d+: [Ss]yntax error").is_match(stderr)
}
