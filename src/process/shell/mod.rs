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

/// Exit codes of `sh` and `cmd` for a malformed line or a missing program.
const START_FAILURE_CODES: [i32; 6] = [1, 2, 126, 127, 255, 9009];

pub fn is_needed_for(line: &str) -> bool {
    line.contains(|ch| SPECIAL_CHARACTERS.contains(ch))
}

/// Splits a line into words, honouring quotes. Returns `None` if a quote is unclosed.
pub fn split_words(line: &str) -> Option<Vec<String>> {
    if cfg!(windows) {
        cmd::split_words(line)
    } else {
        shlex::split(line)
    }
}

/// Makes the shell run `line`, followed by `args` verbatim.
#[cfg(not(windows))]
pub fn pass_line(shell: &mut Command, line: &str, args: &[OsString]) {
    let mut script = line.trim_end().to_owned();
    if !args.is_empty() {
        script += r#" "$@""#;
    }
    // The word after the script is the name that the shell uses in its own messages.
    shell.arg("-c").arg(script).arg("sh").args(args);
}

/// Makes the shell run `line`, followed by `args` verbatim.
#[cfg(windows)]
pub fn pass_line(shell: &mut Command, line: &str, args: &[OsString]) {
    use std::os::windows::process::CommandExt;
    let mut script = line.trim_end().to_owned();
    // Pass arguments in variables, since `cmd` expands `%` even inside quotes.
    for (number, arg) in args.iter().enumerate() {
        shell.env(
            format!("PREJUDGE_ARG{number}"),
            crate::text::show::for_double_quotes(&arg.to_string_lossy()),
        );
        script += &format!(r#" "%PREJUDGE_ARG{number}%""#);
    }
    // With `/S`, `cmd` strips only the outer quotes and keeps those of the line.
    shell.raw_arg(format!(r#"/D /S /C "{script}""#));
}

/// Returns why the shell could not start a line's program, if so. That is an error, not a verdict.
pub fn failure_to_start(line: &str, folder: &Path, outcome: &Outcome) -> Option<String> {
    let Exit::Code(code) = outcome.stats.exit else {
        return None;
    };
    if !START_FAILURE_CODES.contains(&code) {
        return None;
    }
    if cfg!(windows) {
        return cmd::error_in(line, |name| {
            super::paths::find_program(name, folder).is_some()
        });
    }
    let from_sh =
        regex!(r"(?m)^sh: .*(not found|denied|No such file|[Ss]yntax error|cannot execute).*");
    Some(from_sh.find(&outcome.stderr)?.as_str().to_owned())
}

/// Returns whether a shell complained that its script is missing or malformed.
pub fn reports_broken_script(stderr: &str) -> bool {
    regex!(r"(?m)^(\S*/)?(ba|da|z)?sh: .*(open|No such file)").is_match(stderr)
        || regex!(r": (line )?\d+: [Ss]yntax error").is_match(stderr)
}
