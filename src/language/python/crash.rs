//! Parses Python's traceback for an uncaught exception.

use crate::language::shared::crash::leading_number;
use crate::language::{Crash, Frame};
use crate::text::regex;

/// Hint for a `RecursionError`. It gives no number, since the site and the solution may each have
/// changed the limit.
const RECURSION_HINT: &str =
    "the recursion never ends, or needs a higher `sys.setrecursionlimit`, on the judge too";

/// Finds the exception that ended the run. The cause is the unindented line that ends the last
/// traceback.
pub fn read(stderr: &str) -> Option<Crash> {
    let mut cause = None;
    let mut is_in_traceback = false;
    for line in stderr.lines() {
        if starts_traceback_or_frame(line) {
            is_in_traceback = true;
        } else if is_in_traceback && !line.starts_with(' ') {
            is_in_traceback = false;
            if line.starts_with(|first: char| first.is_alphanumeric() || first == '_') {
                cause = Some(line);
            }
        }
    }
    let cause = cause?;
    // The last frame is the one that counts, so the search can start at the beginning.
    let start = 0;
    let mut crash = Crash::new(cause, start, stderr);
    // Libraries have their own subclasses, such as numpy's `_ArrayMemoryError`.
    crash.is_out_of_memory = regex!(r"^\S*MemoryError").is_match(cause);
    if cause.starts_with("RecursionError") {
        crash.hint = Some(RECURSION_HINT);
    }
    Some(crash)
}

/// Returns whether a line is a traceback's header or one of its frames. A traceback can start on
/// the line of a print that had no line break.
fn starts_traceback_or_frame(line: &str) -> bool {
    line.ends_with("Traceback (most recent call last):") || line.contains("  File \"")
}

/// Returns whether Python stopped on an exception, a syntax error or a missing script.
pub fn reports_fatal_error(stderr: &str) -> bool {
    regex!(r#"(?m)^(Traceback \(most|  File ".*", line|.*: can't open file)"#).is_match(stderr)
}

/// Finds the innermost frame that is in `file`. Python lists the innermost frame last.
pub fn last_frame(trace: &str, file: &str) -> Option<Frame> {
    let (_, rest) = trace.rsplit_once(&format!("File \"{file}\", line "))?;
    Some(Frame {
        depth: rest.len(),
        line: leading_number(rest)?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    const CHAINED: &str = r#"Traceback (most recent call last):
  File "a.py", line 3, in solution
KeyError: 1

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "a.py", line 5, in solution
    return helper()
  File "a.py", line 9, in helper
  File "data.py", line 140, in heappop
IndexError: index out of range
"#;

    #[test]
    fn the_last_exception_and_its_innermost_own_frame_count() {
        assert_eq!(
            read(CHAINED).unwrap().cause,
            "IndexError: index out of range"
        );
        assert_eq!(last_frame(CHAINED, "a.py").unwrap().line, 9);
    }

    #[test]
    fn memory_and_recursion_errors_are_recognised() {
        let ending_in =
            |cause| read(&format!("Traceback (most recent call last):\n{cause}\n")).unwrap();
        assert!(ending_in("MemoryError").is_out_of_memory);
        assert!(!ending_in("ValueError: MemoryError").is_out_of_memory);
        assert_eq!(
            ending_in("RecursionError: too deep").hint,
            Some(RECURSION_HINT)
        );
        assert_eq!(read("ValueError: only a print\n"), None);
    }
}
