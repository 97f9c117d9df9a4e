//! Guesses what the strings at one place share beyond their characters.
//!
//! A string is split into pieces: runs of letters, runs of digits, and the other characters one by
//! one. Where strings are made of pieces in the same way, a pattern mixes the pieces that were
//! seen.

use crate::import::constraints::fact::{Fact, Place, Property};
use crate::import::constraints::grid;
use crate::import::constraints::inputs::Inputs;
use crate::inputs::Form;
use crate::text::regex;
use crate::value::Value;
use std::collections::{BTreeMap, BTreeSet};

/// Maximum number of different strings or pieces that are listed.
const MAX_CHOICES: usize = 24;

/// Maximum length of a string in which a pattern is looked for.
const MAX_TEXT_LENGTH: usize = 200;

pub fn shared_fact(inputs: &Inputs, place: &Place) -> Option<Fact> {
    let texts = inputs.texts(place);
    let different = BTreeSet::from_iter(texts.iter().copied());
    if texts.is_empty() || texts.iter().any(|text| text.len() > MAX_TEXT_LENGTH) {
        return None;
    }
    let is_number = texts
        .iter()
        .all(|it| regex!(r"^(0|[1-9]\d*)$").is_match(it));
    let is_one_char = texts.iter().all(|text| text.chars().count() == 1);
    let property = if !place.is_parameter()
        && different.len() <= MAX_CHOICES
        && (is_one_char || 2 * different.len() <= texts.len())
        && inputs
            .by_case(place)
            .iter()
            .all(|case| case.len() != 1 || texts.len() > 3)
        && !grid::are_maze_rows(&texts)
    {
        let values = different
            .into_iter()
            .map(|text| Value::Str(text.to_owned()));
        match Form::one_of(values) {
            Form::Choice(choice) => Property::OneOf(choice.options),
            _ => return None,
        }
    } else if is_number && !grid::are_maze_rows(&texts) {
        Property::WithoutLeadingZero {
            allows_zero: different.contains("0"),
        }
    } else {
        let commands = if place.is_parameter() {
            None
        } else {
            command_pattern(&texts)
        };
        let pattern = commands.or_else(|| fixed_pattern(&texts));
        Property::Matching(pattern.or_else(|| repeating_pattern(&texts))?)
    };
    Some(Fact::Is(place.clone(), property))
}

fn pieces(text: &str) -> Vec<&str> {
    let found = regex!(r"(?s)-?\d+|[A-Za-z]+|.").find_iter(text);
    found.map(|piece| piece.as_str()).collect()
}

fn is_word(piece: &str) -> bool {
    piece.ends_with(|last: char| last.is_ascii_alphanumeric())
}

/// Finds a pattern for strings with the same number of pieces, such as `09:30` and `17:05`.
fn fixed_pattern(texts: &[&str]) -> Option<String> {
    let all: Vec<Vec<&str>> = texts.iter().map(|text| pieces(text)).collect();
    let first = all.first()?;
    let is_alike = all.iter().all(|other| {
        other.len() == first.len()
            && other
                .iter()
                .zip(first)
                .all(|(a, b)| is_word(a) == is_word(b))
    });
    if !is_alike || all.len() < 2 || first.len() < 2 || !first.iter().any(|it| is_word(it)) {
        return None;
    }
    let mut pattern = String::new();
    for index in 0..first.len() {
        pattern += &any_of(all.iter().map(|pieces| pieces[index]));
    }
    Some(pattern)
}

/// Finds a pattern for commands, such as `push 3` and `pop`, whose first word decides the rest.
fn command_pattern(texts: &[&str]) -> Option<String> {
    let mut by_command: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for text in texts {
        let command = text.split(' ').next()?;
        by_command.entry(command).or_default().insert(text);
    }
    let are_words = by_command
        .keys()
        .all(|it| it.chars().all(char::is_alphabetic));
    if !are_words || 2 * by_command.len() > texts.len() || !texts.iter().any(|it| it.contains(' '))
    {
        return None;
    }
    let mut options = Vec::new();
    for group in by_command.into_values() {
        let group = Vec::from_iter(group);
        options.push(fixed_pattern(&group).unwrap_or_else(|| any_of(group.into_iter())));
    }
    Some(options.join("|"))
}

/// Finds a pattern for words with one separator between them, such as `3 14 15`.
fn repeating_pattern(texts: &[&str]) -> Option<String> {
    let separator = [' ', ',']
        .into_iter()
        .find(|it| texts.iter().any(|text| text.contains(*it)))?;
    let split: Vec<Vec<&str>> = texts
        .iter()
        .map(|it| it.split(separator).collect())
        .collect();
    let words = split.concat();
    if words
        .iter()
        .any(|word| pieces(word).len() != 1 || !is_word(word))
    {
        return None;
    }
    let word = any_of(words.into_iter());
    let min = split.iter().map(Vec::len).min()? - 1;
    let max = split.iter().map(Vec::len).max()? - 1;
    Some(format!("{word}({separator}{word}){{{min},{max}}}"))
}

fn any_of<'a>(pieces: impl Iterator<Item = &'a str>) -> String {
    let different = BTreeSet::from_iter(pieces).into_iter().take(MAX_CHOICES);
    let options: Vec<String> = different.map(regex_syntax::escape).collect();
    match &options[..] {
        [only] => only.clone(),
        _ => format!("({})", options.join("|")),
    }
}
