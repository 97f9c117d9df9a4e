//! Parses Node's report of an uncaught error or a full heap.

use crate::language::Crash;
use crate::language::shared::crash::without_repeated_frames;
use crate::text::regex;

const FULL_HEAP: &str = "JavaScript heap out of memory";

pub fn read(stderr: &str) -> Option<Crash> {
    if let Some(start) = stderr.find(FULL_HEAP) {
        return Some(Crash {
            is_out_of_memory: true,
            ..Crash::new(FULL_HEAP, start, stderr)
        });
    }
    let error = regex!(
        r"(?mx)
        ^ (?<cause> (?:Uncaught\x20|\w*Error\b) .* ) \n
        (?:.*\n)??                  # a message may have a second line
        (?:\x20+at\x20|$)           # then comes the first frame, or nothing
        "
    );
    let cause = error.captures(stderr)?.name("cause")?;
    let mut crash = Crash::new(
        cause.as_str(),
        cause.start(),
        &without_repeated_frames(stderr),
    );
    if crash.cause.contains("Maximum call stack") {
        crash.mark_stack_overflow();
    } else if crash.cause.contains("BigInt") {
        crash.hint = Some("an integer past 2^53 arrives as a BigInt, so that it stays exact");
    }
    Some(crash)
}

/// Returns whether Node stopped on an error, in which case it prints its version last.
pub fn reports_fatal_error(stderr: &str) -> bool {
    stderr.lines().any(|line| line.starts_with("Node.js v"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn the_cause_is_the_line_above_the_frames() {
        let crash =
            read("mine\nTypeError: Cannot mix BigInt and other types\n    at f (a.js:2:9)\n")
                .unwrap();
        assert_eq!(crash.cause, "TypeError: Cannot mix BigInt and other types");
        assert_eq!(crash.start, "mine\n".len());
        assert!(crash.hint.unwrap().contains("2^53"));
    }

    #[test]
    fn only_a_full_heap_is_out_of_memory() {
        assert!(
            read("FATAL ERROR: Allocation failed - JavaScript heap out of memory\n")
                .unwrap()
                .is_out_of_memory
        );
        assert!(!read("Uncaught 7\n").unwrap().is_out_of_memory);
        assert_eq!(read("just a debug print\n"), None);
    }
}
