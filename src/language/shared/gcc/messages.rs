//! Parses the output of the compiler, its sanitizers and the C library.

use crate::language::shared::scan;
use crate::language::{CompileError, Crash, Source};
use crate::text::{line_at, regex};
use anyhow::{Result, ensure};

/// Flags for the relevant warnings that are off by default. GCC and Clang both accept them.
pub const WARNING_FLAGS: [&str; 5] = [
    "-Wreturn-type",
    "-Wuninitialized",
    "-Warray-bounds",
    "-Wformat",
    "-Wsequence-point",
];

/// Warnings about code that has undefined behaviour or is clearly a mistake.
const RELEVANT_WARNINGS: [&str; 11] = [
    "return-type",
    "uninitialized",
    "array-bounds",
    "format",
    "sequence-point",
    "overflow",
    "div-by-zero",
    "shift-count-overflow",
    "aggressive-loop-optimizations",
    "return-local-addr",
    "unsequenced",
];

const MAX_WARNINGS: usize = 2;

/// Picks the warnings about the source that may explain a failure. Messages call the source
/// `alias`.
pub fn relevant_warnings(messages: &str, alias: &str, source: &Source) -> Vec<String> {
    let pattern = regex!(r"^:(?<line>\d+):\d+: warning: (?<text>.*) \[-W(?<kind>[a-z-]+)[=\d]*\]$");
    let mut warnings = Vec::new();
    // A `main` needs no `return`, but once it is renamed the compiler warns about that.
    let end_of_main = last_line_of_main(&source.text).to_string();
    for line in messages.lines() {
        if let Some(found) = line
            .strip_prefix(alias)
            .and_then(|rest| pattern.captures(rest))
            && RELEVANT_WARNINGS.contains(&&found["kind"])
            && !(&found["kind"] == "return-type" && found["line"] == end_of_main)
        {
            warnings.push(format!(
                "{}:{}: {}",
                source.path.display(),
                &found["line"],
                &found["text"]
            ));
        }
    }
    warnings.dedup();
    warnings.truncate(MAX_WARNINGS);
    warnings
}

/// Returns the number of the line that closes `main`, or 0 if there is none.
fn last_line_of_main(text: &str) -> usize {
    let code = scan::c_like_code(text);
    let functions = scan::functions(&code, 0..code.len());
    let main = functions.iter().find(|function| function.name == "main");
    main.map_or(0, |main| line_at(code.as_bytes(), main.body.end))
}

pub fn ensure_sanitizers_are_installed(messages: &str) -> Result<()> {
    let missing = regex!(r"cannot (find|open) .*(asan|ubsan)|unsupported .*-fsanitize");
    ensure!(
        !missing.is_match(messages),
        "the compiler lacks its sanitizers; install libasan and libubsan, \
         or judge without them with --sanitize=false"
    );
    Ok(())
}

pub fn lacks_only_main(error: &CompileError) -> bool {
    regex!(r"undefined.*main|_main|WinMain").is_match(&error.output)
}

pub fn read_crash(stderr: &str) -> Option<Crash> {
    read_failed_assertion(stderr).or_else(|| read_sanitizer_report(stderr))
}

fn read_failed_assertion(stderr: &str) -> Option<Crash> {
    let found = regex!(r"(?m)^(.*: )?(?<cause>Assertion .* failed|Assertion failed: .*?)(, (file|function) .*|\.)?$").captures(stderr)?;
    Some(Crash::new(
        &found["cause"],
        found.get(0)?.start(),
        without_sanitizer_report(stderr),
    ))
}

fn read_sanitizer_report(stderr: &str) -> Option<Crash> {
    let undefined = regex!(r"(?m)^.*:\d+:\d+: runtime error: (?<cause>.*)");
    let address = regex!(r"ERROR: (?<cause>AddressSanitizer: .*?)(?: on | \(|:|\n)");
    let found = undefined
        .captures(stderr)
        .or_else(|| address.captures(stderr))?;
    let cause = &found["cause"];
    let mut crash = Crash::new(
        cause,
        found.get(0)?.start(),
        without_sanitizer_report(stderr),
    );
    crash.is_out_of_memory = regex!("out.of.memory|requested allocation size").is_match(cause);
    if cause.ends_with(": stack-overflow") {
        crash.mark_stack_overflow();
    }
    Some(crash)
}

/// Returns what was printed before a sanitizer's report, which is mostly addresses.
pub fn without_sanitizer_report(stderr: &str) -> &str {
    let start = regex!(r"(?m)^(={9,}$|==\d+==|AddressSanitizer:|.*:\d+:\d+: runtime error: )");
    &stderr[..start
        .find(stderr)
        .map_or(stderr.len(), |found| found.start())]
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_sanitizers_report_is_cut_down_to_its_cause() {
        let stderr =
            "mine\n==========\n==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1\n";
        let crash = read_crash(stderr).unwrap();
        assert_eq!(crash.cause, "AddressSanitizer: heap-buffer-overflow");
        assert_eq!(crash.rest_of_stderr, "mine\n");
    }
}
