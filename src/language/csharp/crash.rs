//! Parses the report of an uncaught exception, from .NET or Mono.

use crate::language::shared::crash::{self, without_repeated_frames};
use crate::language::{Crash, Frame};
use crate::text::regex;

pub fn read(stderr: &str) -> Option<Crash> {
    let heading =
        regex!(r"\n?(?:Unhandled [Ee]xception[:.]\s+(?<cause>.*)|(?<overflow>Stack overflow).*)");
    let found = heading.captures(stderr)?;
    let cause = found.name("cause").or(found.name("overflow"))?.as_str();
    let cause = cause.split(" ---> ").last()?;
    // Mono prints the whole report a second time, and gives each frame its address.
    let once = stderr.split("[ERROR] FATAL UNHANDLED").next()?;
    let trace = regex!(r"(?m)^  at (?<call>.*?) [\[<]0x\S+( \+ \S+)? in ")
        .replace_all(once, "    at $call in ");
    // .NET's report of a stack overflow goes on into the driver.
    let trace =
        regex!(r"(?m)^   at (System\.Reflection\.|PrejudgeDriver\.).*\n?").replace_all(&trace, "");
    let start = found.get(0)?.start();
    let mut crash = Crash::new(cause, start, &without_repeated_frames(&trace));
    crash.is_out_of_memory = cause.contains("OutOfMemoryException");
    if regex!("Stack ?[oO]verflow").is_match(cause) {
        crash.mark_stack_overflow();
    }
    Some(crash)
}

/// Finds the innermost frame of `file`. .NET writes `FILE:line 3`, and Mono `FILE:3`.
pub fn first_frame(trace: &str, file: &str) -> Option<Frame> {
    crash::first_frame(&trace.replace(":line ", ":"), file)
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn the_report_is_shown_once_and_without_addresses() {
        let report = "System.Exception: no\n  at A.F () [0x00001] in a.cs:3 \n";
        let stderr =
            format!("\nUnhandled Exception:\n{report}[ERROR] FATAL UNHANDLED EXCEPTION: {report}");
        let crash = read(&stderr).unwrap();
        assert_eq!(crash.cause, "System.Exception: no");
        assert!(
            crash
                .rest_of_stderr
                .ends_with("no\n    at A.F () in a.cs:3 ")
        );
    }
}
