//! The cause and location of a crash, as the runtime printed them.
//!
//! Each language parses its own runtime's messages. A `--command` may be in any language, so for it
//! every language is tried in turn.

use crate::language::{LANGUAGES, Language};
use crate::process::shell;
use crate::text::starts_word;

/// Hint for a stack overflow in any language whose stack size prejudge sets.
const ENDLESS_RECURSION_HINT: &str = "the recursion never ends, or needs more than `--stack-limit`";

#[derive(Debug, PartialEq)]
pub struct Crash {
    /// The runtime's own message.
    pub cause: String,
    pub is_out_of_memory: bool,
    pub is_stack_overflow: bool,
    pub hint: Option<&'static str>,
    /// Offset in stderr where the crash report starts. Anything earlier is the solution's output.
    pub start: usize,
    /// Standard error without the parts that only repeat the cause.
    pub rest_of_stderr: String,
}

impl Crash {
    pub(in crate::language) fn new(cause: &str, start: usize, stderr: &str) -> Crash {
        Crash {
            cause: cause.to_owned(),
            is_out_of_memory: false,
            is_stack_overflow: false,
            hint: None,
            start,
            rest_of_stderr: stderr.to_owned(),
        }
    }

    pub(in crate::language) fn mark_stack_overflow(&mut self) {
        self.is_stack_overflow = true;
        self.hint = Some(ENDLESS_RECURSION_HINT);
    }

    /// Recognises a crash in any language, trying the `likeliest` first.
    pub fn read(stderr: &str, likeliest: Option<&dyn Language>) -> Option<Crash> {
        let mut languages = likeliest.into_iter().chain(LANGUAGES.iter().copied());
        languages.find_map(|language| language.read_crash(stderr))
    }
}

/// Returns why a runtime or the shell aborted a script, if one did. Their exit codes overlap with a
/// checker's code for a wrong answer, so only the message can tell them apart.
pub fn fatal_error_in(stderr: &str) -> Option<String> {
    let language = LANGUAGES
        .iter()
        .copied()
        .find(|language| language.reports_fatal_error(stderr));
    if language.is_none() && !shell::reports_broken_script(stderr) {
        return None;
    }
    match Crash::read(stderr, language) {
        Some(crash) => Some(crash.cause),
        None => Some(stderr.lines().last()?.to_owned()),
    }
}

/// A location in a stack trace.
#[derive(Debug, PartialEq)]
pub struct Frame {
    /// Sort key within one trace: lower for an inner frame.
    pub depth: usize,
    pub line: usize,
}

/// Finds the first `file:LINE` in a trace. Most runtimes list the innermost frame first.
pub(in crate::language) fn first_frame(trace: &str, file: &str) -> Option<Frame> {
    for (start, found) in trace.match_indices(&format!("{file}:")) {
        // `a.rs` must not be found in `data.rs`.
        if starts_word(trace, start)
            && let Some(line) = leading_number(&trace[start + found.len()..])
        {
            return Some(Frame { depth: start, line });
        }
    }
    None
}

pub(in crate::language) fn leading_number(text: &str) -> Option<usize> {
    let length = text.bytes().take_while(u8::is_ascii_digit).count();
    text[..length].parse().ok()
}

/// Collapses the identical frames of a recursion into one. Frames are lines that start with `at`.
pub(in crate::language) fn without_repeated_frames(trace: &str) -> String {
    let mut lines: Vec<&str> = trace.lines().collect();
    lines.dedup_by(|line, above| line == above && line.starts_with("    at "));
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn the_line_is_the_first_one_of_the_users_file() {
        let trace = "a.x: note\n at lib.x:9\n at a.x:12:5\n at a.x:30";
        assert_eq!(first_frame(trace, "a.x").unwrap().line, 12);
        assert_eq!(first_frame(trace, "b.x"), None);
    }

    #[test]
    fn a_checkers_own_message_is_no_crash() {
        assert_eq!(fatal_error_in("wrong answer: Error in line 3\n"), None);
        let broken = "check.sh: 1: Syntax error: \"then\" unexpected";
        assert_eq!(fatal_error_in(broken).as_deref(), Some(broken));
    }
}
