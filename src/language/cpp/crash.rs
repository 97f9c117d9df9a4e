//! Parses the C++ library's report of an uncaught exception.

use crate::language::Crash;
use crate::language::shared::gcc;
use crate::text::regex;

pub fn read_uncaught_exception(stderr: &str) -> Option<Crash> {
    let of_libstdcxx = regex!(
        r"terminate called after throwing an instance of '(?<type>.*)'\n(?: +what\(\): +(?<what>.*)\n)?"
    );
    let of_libcxx =
        regex!(r"libc\+\+abi\S* terminating .* exception of type (?<type>.*?)(?:: (?<what>.*))?\n");
    let pattern = [of_libstdcxx, of_libcxx]
        .into_iter()
        .find(|it| it.is_match(stderr))?;
    let found = pattern.captures(stderr)?;
    let cause = match found.name("what") {
        Some(what) => format!("{}: {}", &found["type"], what.as_str()),
        None => found["type"].to_owned(),
    };
    let mut crash = Crash::new(
        &cause,
        found.get(0)?.start(),
        gcc::without_sanitizer_report(&pattern.replace(stderr, "")),
    );
    crash.is_out_of_memory = &found["type"] == "std::bad_alloc";
    Some(crash)
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn the_cause_is_the_type_and_its_message() {
        let stderr = "mine\nterminate called after throwing an instance of 'std::out_of_range'\n  what():  at\n";
        let crash = read_uncaught_exception(stderr).unwrap();
        assert_eq!(crash.cause, "std::out_of_range: at");
        assert_eq!(crash.rest_of_stderr, "mine\n");
        assert!(!crash.is_out_of_memory);
    }

    #[test]
    fn libcxx_words_it_differently() {
        let stderr =
            "libc++abi: terminating due to uncaught exception of type std::out_of_range: vector\n";
        let crash = read_uncaught_exception(stderr).unwrap();
        assert_eq!(crash.cause, "std::out_of_range: vector");
    }

    #[test]
    fn a_failed_allocation_is_out_of_memory() {
        let stderr = "terminate called after throwing an instance of 'std::bad_alloc'\n";
        assert!(read_uncaught_exception(stderr).unwrap().is_out_of_memory);
    }
}
