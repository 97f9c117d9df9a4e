//! Accepts the options that a command does not use, and warns about them.
//!
//! Scripts may pass one set of flags to every command that judges, and those scripts must keep
//! working. So each such command takes all the options, and hides from its help the ones it
//! ignores.

use super::{is_given, levels};
use crate::problem::settings::{CheckerSettings, CompareSettings, Settings, all_options};
use clap::{Arg, ArgMatches, Command};

pub fn accept_all_options(top_level: Command) -> Command {
    with_other_options_hidden(top_level)
        .mut_subcommand("stress", with_other_options_hidden)
        // `run` and `scale` compare no answers.
        .mut_subcommand("run", |run| {
            let mut ignored = [CompareSettings::options(), CheckerSettings::options()].concat();
            ignored.push(Arg::new("output_limit"));
            hide(with_other_options_hidden(run), ignored)
        })
        .mut_subcommand("scale", |scale| {
            hide(with_other_options_hidden(scale), CompareSettings::options())
        })
        // `export` needs a source.
        .mut_subcommand("export", |export| {
            hide(with_other_options_hidden(export), vec![Arg::new("command")])
        })
}

fn with_other_options_hidden(mut command: Command) -> Command {
    for option in all_options() {
        if find(&command, &option).is_none() {
            command = command.arg(option.hide(true));
        }
    }
    command
}

fn hide(mut command: Command, options: Vec<Arg>) -> Command {
    for option in options {
        command = command.mut_arg(option.get_id(), |option| option.hide(true));
    }
    command
}

fn find<'a>(command: &'a Command, option: &Arg) -> Option<&'a Arg> {
    command
        .get_arguments()
        .find(|other| other.get_id() == option.get_id())
}

fn uses(command: &Command, option: &Arg) -> bool {
    find(command, option).is_some_and(|option| !option.is_hide_set())
}

pub fn warnings(top_level: &Command, matches: &ArgMatches) -> Vec<String> {
    let subcommand = matches
        .subcommand_name()
        .and_then(|name| top_level.find_subcommand(name));
    let command = subcommand.unwrap_or(top_level);
    let mut warnings = Vec::new();
    // The top level has every option, and each of them once.
    for option in top_level.get_arguments() {
        let was_given = levels(matches).iter().any(|level| is_given(option, level));
        if !was_given || uses(command, option) {
            continue;
        }
        let name = name_of(command, top_level);
        warnings.push(match option.get_long() {
            Some(long) => format!(
                "{name} does not use --{long}, which is for {}",
                users_of(option, top_level)
            ),
            None => format!("{name} does not use a PATH that comes before its name"),
        });
    }
    warnings
}

fn users_of(option: &Arg, top_level: &Command) -> String {
    let mut names = Vec::new();
    for command in std::iter::once(top_level).chain(top_level.get_subcommands()) {
        if uses(command, option) {
            names.push(name_of(command, top_level));
        }
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() {
        last
    } else {
        format!("{} and {last}", names.join(", "))
    }
}

fn name_of(command: &Command, top_level: &Command) -> String {
    if command.get_name() == top_level.get_name() {
        "a plain run".to_owned()
    } else {
        format!("`{}`", command.get_name())
    }
}
