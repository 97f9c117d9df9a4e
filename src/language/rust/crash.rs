//! Parses Rust's report of a panic, a stack overflow or a failed allocation.

use crate::language::Crash;
use crate::text::regex;
use regex_lite::Match;

pub fn read(stderr: &str) -> Option<Crash> {
    let panic = regex!(r"\n?thread '.*'.* panicked at .*:\n(?<cause>.*)\n(?:note: run with .*\n)?");
    if let Some(found) = panic.captures(stderr) {
        return Some(crash_without_report(&found["cause"], found.get(0)?, stderr));
    }
    if let Some(report) = regex!(r"\n?thread '.*'.* has overflowed its stack\n(.*\n)?").find(stderr)
    {
        let mut crash = crash_without_report("stack overflow", report, stderr);
        crash.mark_stack_overflow();
        return Some(crash);
    }
    let report = regex!(r"(?m)^memory allocation of \d+ bytes failed").find(stderr)?;
    Some(Crash {
        is_out_of_memory: true,
        ..Crash::new(report.as_str(), report.start(), stderr)
    })
}

fn crash_without_report(cause: &str, report: Match, stderr: &str) -> Crash {
    let rest = format!("{}{}", &stderr[..report.start()], &stderr[report.end()..]);
    Crash::new(cause, report.start(), &rest)
}

pub fn has_panicked(stderr: &str) -> bool {
    regex!(r"(?m)^thread '.*panicked").is_match(stderr)
}

/// Returns the message of a failed overflow check. Division is not one of them, since it panics in
/// every build.
pub fn overflow(stderr: &str) -> Option<String> {
    // Fast path: this runs after every case, and most can skip the regexes.
    if !stderr.contains("with overflow\n") {
        return None;
    }
    let cause = read(stderr)?.cause;
    let check =
        regex!(r"^attempt to (add|subtract|multiply|negate|shift|exponentiate).* with overflow$");
    if check.is_match(&cause) {
        Some(cause)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    fn panic_with(cause: &str) -> String {
        format!(
            "mine\n\nthread 'main' (7) panicked at a.rs:4:9:\n{cause}\nnote: run with `RUST_BACKTRACE=1`\n"
        )
    }

    #[test]
    fn a_panic_is_taken_out_of_what_the_solution_printed() {
        let crash = read(&panic_with("index out of bounds")).unwrap();
        assert_eq!(crash.cause, "index out of bounds");
        assert_eq!(crash.rest_of_stderr, "mine\n");
    }

    #[test]
    fn a_full_stack_and_a_full_heap_are_told_apart() {
        let stack =
            read("\nthread 'main' has overflowed its stack\nfatal runtime error\n").unwrap();
        assert_eq!(
            (stack.cause.as_str(), stack.is_out_of_memory),
            ("stack overflow", false)
        );
        assert!(
            read("memory allocation of 80 bytes failed\n")
                .unwrap()
                .is_out_of_memory
        );
    }

    #[test]
    fn only_an_overflow_that_wraps_on_a_judge_is_an_extra_check() {
        let addition = "attempt to add with overflow";
        assert_eq!(overflow(&panic_with(addition)).as_deref(), Some(addition));
        assert_eq!(
            overflow(&panic_with("attempt to divide with overflow")),
            None
        );
        assert_eq!(overflow("attempt to add with overflow\n"), None);
    }
}
