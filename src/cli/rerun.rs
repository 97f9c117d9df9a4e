//! Writes the command that a report offers for judging a case again.
//!
//! It repeats the flags that make up the problem, since those can change a verdict, and no others.

use super::{is_given, levels};
use crate::problem::settings::{ProblemSettings, Settings};
use crate::text::show::shell_quoted;
use clap::{Arg, ArgMatches};

pub fn command(matches: &ArgMatches) -> String {
    let mut words = vec![own_name()];
    let options = ProblemSettings::options();
    for level in levels(matches) {
        for option in &options {
            if is_given(option, level) {
                words.extend(words_of(option, level));
            }
        }
    }
    words.join(" ")
}

fn words_of(option: &Arg, level: &ArgMatches) -> Vec<String> {
    let mut words = match option.get_short() {
        Some(letter) => vec![format!("-{letter}")],
        None => vec![format!("--{}", option.get_long().unwrap_or_default())],
    };
    if option.get_action().takes_values() {
        for value in level.get_raw(option.get_id().as_str()).unwrap_or_default() {
            words.push(shell_quoted(&value.to_string_lossy()));
        }
    }
    if option.is_require_equals_set() {
        // Such an option means `true` when it stands alone.
        words.retain(|word| word != "true");
        return vec![words.join("=")];
    }
    words
}

/// Returns what the user types to start this program.
pub fn own_name() -> String {
    // `cargo run` passes on the name of the package that it runs.
    if std::env::var("CARGO_PKG_NAME").is_ok_and(|package| package == env!("CARGO_PKG_NAME")) {
        return "cargo run --".to_owned();
    }
    shell_quoted(
        &std::env::args_os()
            .next()
            .unwrap_or_default()
            .to_string_lossy(),
    )
}
