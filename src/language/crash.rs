//! Reads a runtime's last words: what went wrong, and on which line of the user's file.

use crate::text::regex;
use regex_lite::{Captures, Regex};

#[derive(Debug, Default)]
pub struct Crash {
    /// The runtime's own message, if it gave one.
    pub cause: Option<String>,
    pub line: Option<usize>,
    /// Standard error, less what `cause` and `line` already say.
    pub remainder: String,
}

impl Crash {
    /// `file` is the user's source, as `stderr` names it.
    pub fn read(stderr: &str, file: Option<&str>) -> Crash {
        let panic = regex!(concat!(
            r"\n?thread '.*'.* ",
            r"(?:panicked at .*:\n(.*)\n(?:note: run with .*\n)?",
            r"|has (overflowed its stack)\n.*\n)",
        ));
        let abort = regex!(
            r"terminate called after throwing an instance of '(.*)'\n(?: +what\(\): +(.*)\n)?"
        );
        // Each group is a part of the cause.
        let patterns: [&Regex; 7] = [
            panic,
            abort,
            regex!(r"(?m)^(memory allocation of \d+ bytes failed)|(JavaScript heap out of memory)"),
            regex!(r"(?m)^.*: (Assertion .* failed)"),
            regex!(r#"Exception in thread "[^"]*" (.*)"#),
            regex!(
                r#"(?s:.*)(?:Traceback \(most recent call last\):\n|  File ".*\n)(?: .*\n)*(\w.*)"#
            ),
            regex!(r"(?m)^((?:Uncaught |\w*Error\b).*)\n(?:.*\n)??(?: +at |$)"),
        ];
        let found = patterns.iter().find_map(|pattern| pattern.captures(stderr));
        let parts = |groups: &Captures| {
            groups
                .iter()
                .skip(1)
                .flatten()
                .map(|part| part.as_str())
                .collect::<Vec<_>>()
                .join(": ")
        };
        let start = found
            .as_ref()
            .and_then(|groups| groups.get(0))
            .map_or(0, |whole| whole.start());
        Crash {
            cause: found
                .as_ref()
                .map(parts)
                .map(|cause| cause.replace("overflowed its stack", "stack overflow")),
            line: file.and_then(|file| Crash::line_in(&stderr[start..], file)),
            remainder: tidied(&abort.replace(&panic.replace(stderr, ""), "")),
        }
    }

    /// Why an interpreter gave up, where its exit code alone would not show that it did.
    pub fn uncaught(stderr: &str) -> Option<String> {
        let sign = regex!(concat!(
            // Python, Java, Node, Rust and the shell, each crashing or missing its file.
            r"(?m)^(Traceback \(most",
            r#"|Exception in thread|Node\.js v|  File ".*", line|Error: Could not find"#,
            r"|.*: can't open file",
            r"|thread '.*panicked|(ba)?sh: .*(open|No such file)|.*: (line )?\d+: [Ss]yntax error)",
        ));
        let last_line = || stderr.lines().last().unwrap_or_default().to_owned();
        sign.is_match(stderr)
            .then(|| Crash::read(stderr, None).cause.unwrap_or_else(last_line))
    }

    /// The innermost line of `file` in a trace: Python lists it last, and the others first.
    pub fn line_in(trace: &str, file: &str) -> Option<usize> {
        let after = |(at, _): (usize, &str)| &trace[at + file.len()..];
        let number = |text: &str| regex!(r"^\d+").find(text)?.as_str().parse().ok();
        let python = trace
            .rmatch_indices(file)
            .map(after)
            .find_map(|rest| number(rest.strip_prefix("\", line ")?));
        python.or_else(|| {
            trace
                .match_indices(file)
                .map(after)
                .find_map(|rest| number(rest.strip_prefix(':')?))
        })
    }

    fn says(&self, pattern: &Regex) -> bool {
        self.cause
            .as_deref()
            .is_some_and(|cause| pattern.is_match(cause))
    }

    pub fn is_out_of_memory(&self) -> bool {
        self.says(regex!(
            r"^(memory allocation|JavaScript heap|\S*MemoryError|std::bad_alloc)"
        ))
    }

    /// Rust's overflow check fired, which a judge's build does not have.
    pub fn is_overflow_check(stderr: &str) -> bool {
        stderr.contains("with overflow\n")
            && Crash::read(stderr, None).says(regex!(
                r"^attempt to (add|subtract|multiply|negate|shift|exponentiate).* with overflow$"
            ))
    }

    pub fn hint(&self) -> Option<&'static str> {
        let hints = [
            (
                regex!("^RecursionError"),
                "Python stops at 1000 nested calls, on the judge too; \
                 `sys.setrecursionlimit` raises that",
            ),
            (
                regex!("^stack overflow|StackOverflowError|Maximum call stack"),
                "the recursion never ends, or needs more than `--stack-limit`",
            ),
            (
                regex!("BigInt"),
                "an integer past 2^53 arrives as a BigInt, so that it stays exact",
            ),
        ];
        hints
            .into_iter()
            .find_map(|(pattern, hint)| self.says(pattern).then_some(hint))
    }
}

/// A recursion repeats one frame many times, and Java indents frames with a tab.
fn tidied(trace: &str) -> String {
    let mut lines: Vec<String> = trace
        .lines()
        .map(|line| line.replacen("\tat ", "    at ", 1))
        .collect();
    lines.dedup_by(|line, above| line == above && line.starts_with("    at "));
    lines.join("\n")
}
