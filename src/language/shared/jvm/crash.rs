//! Parses the JVM's report of an uncaught exception.

use crate::language::Crash;
use crate::language::shared::crash::without_repeated_frames;
use crate::text::regex;

pub fn read(stderr: &str) -> Option<Crash> {
    let found = regex!(r#"Exception in thread "[^"]*" (?<cause>.*)"#).captures(stderr)?;
    let cause = &found["cause"];
    // A report would show the tab before each frame as an escape.
    let trace = without_repeated_frames(&stderr.replace("\tat ", "    at "));
    let mut crash = Crash::new(cause, found.get(0)?.start(), &trace);
    crash.is_out_of_memory = cause.starts_with("java.lang.OutOfMemoryError");
    if cause.contains("StackOverflowError") {
        crash.mark_stack_overflow();
    }
    Some(crash)
}

pub fn reports_fatal_error(stderr: &str) -> bool {
    regex!(r"(?m)^(Exception in thread|Error: Could not find)").is_match(stderr)
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_recursion_is_shown_once_and_gets_a_hint() {
        let header = "Exception in thread \"main\" java.lang.StackOverflowError";
        let crash = read(&format!("{header}\n{}", "\tat A.f(A.java:3)\n".repeat(9))).unwrap();
        assert_eq!(crash.cause, "java.lang.StackOverflowError");
        assert_eq!(
            crash.rest_of_stderr,
            format!("{header}\n    at A.f(A.java:3)")
        );
        assert!(crash.is_stack_overflow);
        assert!(!crash.is_out_of_memory);
    }

    #[test]
    fn a_full_heap_is_out_of_memory() {
        let stderr = "Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space\n";
        assert!(read(stderr).unwrap().is_out_of_memory);
    }
}
