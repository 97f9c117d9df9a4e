//! Recognises a compile error that is due to a crate or a compiler that a judge may have.

use crate::function::Site;
use crate::language::BuildRequest;
use crate::language::shared::gap::{self, Gap};
use crate::text::{is_among, regex};
use std::collections::BTreeSet;

/// A path that starts with one of these has lost its `use std::...`, and needs no crate.
const STANDARD_MODULES: &str = "array borrow boxed cell cmp collections convert env fmt fs hash io \
                                iter mem ops process ptr rc slice string sync thread time vec";

/// The judges' crates whose name on the registry has dashes.
const CRATES_WITH_DASHES: &str =
    "im_rc num_bigint num_integer num_rational num_traits ordered_float rustc_hash";

const GAPS: &[Gap] = &[
    Gap::new(
        "Rust 2024",
        "it needs a later edition; add `flags = ['--edition=2024']` under [rust] in problem.toml",
    ),
    Gap::new(
        r"error\[E0658\]",
        "this rustc has that only as an unstable feature; if the judge's is newer, run `rustup update`",
    ),
];

pub fn find(messages: &str, request: &BuildRequest) -> Option<String> {
    let missing = missing_crates(messages);
    if missing.is_empty() {
        return gap::find(GAPS, messages, request.site());
    }
    let mut remedy = "if the judge has these crates, add this to problem.toml:\n  \
                      [rust.dependencies]"
        .to_owned();
    for name in missing {
        remedy += &match name.as_str() {
            "ac_library" => "\n  ac-library-rs = \"*\"".to_owned(),
            "rand" if request.site() == Some(Site::LeetCode) => "\n  rand = \"0.8\"".to_owned(),
            _ if is_among(CRATES_WITH_DASHES, &name) => {
                format!("\n  {} = \"*\"", name.replace('_', "-"))
            }
            _ => format!("\n  {name} = \"*\""),
        };
    }
    Some(remedy)
}

pub fn missing_crates(messages: &str) -> BTreeSet<String> {
    let pattern = regex!(
        r"(?:unlinked crate|undeclared crate or module|find crate for|missing crate|no external crate) `(?<name>\w+)`"
    );
    let matches = pattern.captures_iter(messages);
    let names = matches.map(|found| found["name"].to_owned());
    let is_slip =
        |name: &str| is_among(STANDARD_MODULES, name) || regex!(r"^[iuf]\d+$").is_match(name);
    names.filter(|name| !is_slip(name)).collect()
}
