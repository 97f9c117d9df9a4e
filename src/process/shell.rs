//! The system's shell, which runs the command lines that are more than plain words.

use super::{Exit, Outcome};
use crate::text::regex;
use std::ffi::OsString;
use std::process::Command;

pub const PROGRAM: &str = if cfg!(windows) { "cmd" } else { "/bin/sh" };

const SPECIAL_CHARACTERS: &str = "|&;<>()$`*?[]{}~#!\n";

/// `sh` and `cmd` exit with one of these when a line is malformed, or its program is missing.
const CODES_OF_FAILURE_TO_START: [i32; 5] = [1, 2, 126, 127, 9009];

pub fn is_needed_for(line: &str) -> bool {
    line.contains(|symbol| SPECIAL_CHARACTERS.contains(symbol))
}

/// Splits a line at its spaces, honouring quotes. A quote that is left open gives `None`.
pub fn split_words(line: &str) -> Option<Vec<String>> {
    if cfg!(windows) {
        // There a backslash is part of a path, and no escape.
        shlex::split(&line.replace('\\', r"\\"))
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
    shell.arg("/C").raw_arg(line).args(args);
}

/// Returns the shell's own message that it could not start the program, which is no verdict on it.
pub fn failure_to_start(outcome: &Outcome) -> Option<&str> {
    let Exit::Code(code) = outcome.stats.exit else {
        return None;
    };
    if !CODES_OF_FAILURE_TO_START.contains(&code) {
        return None;
    }
    let from_sh =
        regex!(r"(?m)^sh: .*(not found|denied|No such file|[Ss]yntax error|cannot execute).*");
    let from_cmd = regex!(r".* is not recognized as an internal .*");
    let message = from_sh
        .find(&outcome.stderr)
        .or(from_cmd.find(&outcome.stderr))?;
    Some(message.as_str())
}

/// Says whether a shell complained that its script is missing or malformed.
pub fn reports_broken_script(stderr: &str) -> bool {
    regex!(r"(?m)^(ba)?sh: .*(open|No such file)").is_match(stderr)
        || regex!(r": (line )?\d+: [Ss]yntax error").is_match(stderr)
}
