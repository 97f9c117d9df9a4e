//! Recognises a compile error that is due to a crate or a compiler that a judge may have.

use crate::function::Site;
use crate::language::BuildRequest;
use crate::language::shared::gap::{self, Gap};
use crate::text::{is_among, regex};
use std::collections::BTreeSet;

/// Crates of the judges. A path that starts with another name is more likely a forgotten `use`.
const JUDGES_CRATES: &str = "ac_library bitvec fixedbitset im_rc indexmap itertools lazy_static maplit \
    nalgebra ndarray num_bigint num_integer num_rational num_traits once_cell ordered_float petgraph \
    proconio rand regex rustc_hash smallvec superslice";

/// Those of them whose name on the registry has dashes.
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
    let is_imported = regex!(r"error\[E04(32|63)\]").is_match(messages);
    if missing.is_empty() || !(is_imported || missing.iter().any(|it| is_among(JUDGES_CRATES, it)))
    {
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
    matches.map(|found| found["name"].to_owned()).collect()
}
