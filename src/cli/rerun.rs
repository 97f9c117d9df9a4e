//! Writes the commands that a report offers for a failed case.
//!
//! They repeat the flags that can change a verdict, and no others.

use super::args::Cli;
use crate::problem::Problem;
use crate::problem::settings::{ProblemSettings, Settings};
use crate::report::Rerun;
use crate::text::show::shell_quoted;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, CommandFactory};

/// The user's flags, quoted for a shell.
pub struct RerunFlags {
    for_judging: Vec<String>,
    /// The subset that `run` takes.
    for_running: Vec<String>,
}

impl RerunFlags {
    pub fn of(matches: &ArgMatches) -> RerunFlags {
        let given = matches.subcommand().map_or(matches, |(_, it)| it);
        let cli = Cli::command();
        let run = cli.find_subcommand("run").expect("`run` is a command");
        let mut flags = RerunFlags {
            for_judging: Vec::new(),
            for_running: Vec::new(),
        };
        for option in ProblemSettings::options() {
            let id = option.get_id();
            if !given.ids().any(|it| it == id)
                || given.value_source(id.as_str()) != Some(ValueSource::CommandLine)
            {
                continue;
            }
            flags.for_judging.extend(words_of(&option, given));
            if run
                .get_arguments()
                .any(|it| it.get_id() == id && !it.is_hide_set())
            {
                flags.for_running.extend(words_of(&option, given));
            }
        }
        flags
    }

    pub fn commands_for<'a>(&self, problem: &'a Problem) -> Rerun<'a> {
        let command = |flags: &[String]| {
            let mut words = [&[own_name()], flags].concat();
            if let Some(path) = &problem.solution_found_elsewhere {
                words.push(format!("-s {}", shell_quoted(&path.to_string_lossy())));
            }
            words.join(" ")
        };
        Rerun {
            judge: command(&self.for_judging),
            inspect: command(&self.for_running) + " run",
            paths: &problem.paths,
            works_alone: Box::new(|case| problem.is_found_from(case)),
        }
    }
}

fn words_of(option: &Arg, matches: &ArgMatches) -> Vec<String> {
    let mut words = match option.get_short() {
        Some(letter) => vec![format!("-{letter}")],
        None => vec![format!("--{}", option.get_long().unwrap_or_default())],
    };
    if option.get_action().takes_values() {
        for value in matches
            .get_raw(option.get_id().as_str())
            .unwrap_or_default()
        {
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
