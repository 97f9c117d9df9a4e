//! Parses Go's report of a panic or a fatal error.

use crate::language::Crash;
use crate::text::regex;

pub fn read(stderr: &str) -> Option<Crash> {
    let report = regex!(r"(?m)(?:^runtime: .*\n)*(?:panic|fatal error): (?<cause>.*)");
    let found = report.captures(stderr)?;
    let start = found.get(0)?.start();
    if !stderr[start..].contains("\ngoroutine ") {
        return None;
    }
    // The stacks that follow are mostly addresses, and the frames of the runtime and the driver.
    let cause = &found["cause"];
    let mut crash = Crash::new(cause, start, &stderr[..start]);
    crash.is_out_of_memory = cause.contains("out of memory");
    if cause == "stack overflow" {
        crash.mark_stack_overflow();
    }
    Some(crash)
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn only_a_report_with_a_stack_is_a_crash() {
        let crash = read("mine\npanic: no\n\ngoroutine 1 [running]:\nmain.f()\n").unwrap();
        assert_eq!((&*crash.cause, &*crash.rest_of_stderr), ("no", "mine\n"));
        assert_eq!(read("do not panic: only a print\n"), None);
    }
}
