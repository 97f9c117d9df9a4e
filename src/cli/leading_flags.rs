//! Lets flags stand before a command's name, as in `prejudge -s a.py run example-1`.

use clap::{Arg, Command};
use std::ffi::OsString;

/// Moves the command's name ahead of any flags, so that clap reads those as the command's own.
pub fn move_command_first(top_level: &Command, mut words: Vec<OsString>) -> Vec<OsString> {
    let commands = std::iter::once(top_level).chain(top_level.get_subcommands());
    let mut with_values = Vec::from_iter(commands.flat_map(Command::get_arguments));
    with_values.retain(|it| it.get_action().takes_values() && !it.is_require_equals_set());

    let mut index = 1;
    while let Some(word) = words.get(index).map(|it| it.to_string_lossy())
        && word.starts_with('-')
        && word != "--"
    {
        index += if takes_next_word(&word, &with_values) {
            2
        } else {
            1
        };
    }
    if words
        .get(index)
        .is_some_and(|word| top_level.find_subcommand(word).is_some())
    {
        words[1..=index].rotate_right(1);
    }
    words
}

fn takes_next_word(flag: &str, with_values: &[&Arg]) -> bool {
    if let Some(name) = flag.strip_prefix("--") {
        return with_values.iter().any(|it| it.get_long() == Some(name));
    }
    // In a cluster such as `-wt2`, the rest of the word is the value.
    let has_value = |letter| with_values.iter().any(|it| it.get_short() == Some(letter));
    flag.find(has_value) == Some(flag.len() - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::args::Cli;
    use clap::CommandFactory;
    use pretty_assertions::assert_eq;

    #[test]
    fn only_the_first_positional_word_can_be_a_command() {
        let mut command = Cli::command();
        command.build();
        for (given, moved) in [
            ("-s a.py -t2 run x", "run -s a.py -t2 x"),
            ("--any-order --seed=1 stress", "stress --any-order --seed=1"),
            ("-sa.c run", "run -sa.c"),
            ("-wc run", "-wc run"),
            ("--command run run", "run --command run"),
            ("cases -t 2 run", "cases -t 2 run"),
            ("-- run", "-- run"),
            ("-t", "-t"),
        ] {
            let words = |line| Vec::from_iter(format!("p {line}").split(' ').map(OsString::from));
            assert_eq!(move_command_first(&command, words(given)), words(moved));
        }
    }
}
