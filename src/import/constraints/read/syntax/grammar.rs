//! Loads the templates. `templates/formulas.txt` starts by explaining their notation.

use super::Tag;
use super::lexer;
use crate::text::regex;
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};
use std::collections::HashMap;
use std::iter::Peekable;
use std::sync::LazyLock;

const FILES: [&str; 6] = [
    include_str!("templates/formulas.txt"),
    include_str!("templates/english.txt"),
    include_str!("templates/lines.txt"),
    include_str!("templates/korean.txt"),
    include_str!("templates/japanese.txt"),
    include_str!("templates/chinese.txt"),
];

/// The templates of each rule. A rule that stands in several files has those of all.
pub static RULES: LazyLock<HashMap<&str, Vec<Template>>> = LazyLock::new(load);

pub type Template = Vec<Element>;

pub enum Element {
    /// One token, in either case.
    Token(String),
    Rule(&'static str),
    Slot(Slot),
    OneOf(Vec<Template>),
    Optional(Vec<Template>),
    Repeated(Vec<Template>),
    /// A place where this rule must not match. It takes no tokens.
    Not(&'static str),
    Tag(Tag),
    /// Drops the nodes so far, and puts this number in their place, if there is one.
    Replace(Option<&'static str>),
}

/// The rules that are written in Rust.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    Number,
    /// A word that may name something in the input.
    Name,
    /// Any word, as a name.
    Word,
    /// Quoted text, or code.
    Literal,
    /// Literal text with no marks, which pasted text has lost.
    Bare,
    /// A Korean syllable, which is dropped.
    Syllable,
    /// A few Korean words.
    Phrase,
    /// A phrase with no `claim_word`.
    Label,
    /// A label that describes something in the input.
    Noun,
    /// Any token, which is dropped.
    Token,
    /// A place with no space.
    Joined,
    /// A place inside a formula or code.
    Marked,
    Start,
    End,
}

fn load() -> HashMap<&'static str, Vec<Template>> {
    let mut rules: HashMap<&str, Vec<Template>> = HashMap::new();
    let mut rule = "";
    // A template runs on over the lines that are indented further.
    let entry = regex!(r"(?m)^(?<rule>\w+):|^    (?<template>[^\s#].*(?:\n {8}.*)*)");
    for found in FILES.into_iter().flat_map(|file| entry.captures_iter(file)) {
        if let Some(name) = found.name("rule") {
            rule = name.as_str();
        } else if let Some(template) = found.name("template") {
            let piece = regex!(r#""[^"]+"|[()\[\]{}|]|!?<\w+>|[^\s()\[\]{}|]+"#);
            let mut pieces = piece
                .find_iter(template.as_str())
                .map(|it| it.as_str())
                .peekable();
            rules
                .entry(rule)
                .or_default()
                .extend(alternatives(&mut pieces));
            assert!(pieces.peek().is_none(), "unbalanced brackets in `{rule}`");
        }
    }
    rules
}

/// Reads templates with `|` between them, up to and including a closing bracket.
fn alternatives(pieces: &mut Peekable<impl Iterator<Item = &'static str>>) -> Vec<Template> {
    let mut all = Vec::new();
    let mut template = Vec::new();
    while let Some(piece) = pieces.next() {
        match piece {
            ")" | "]" | "}" => break,
            "|" => all.push(std::mem::take(&mut template)),
            "(" => template.push(Element::OneOf(alternatives(pieces))),
            "[" => template.push(Element::Optional(alternatives(pieces))),
            "{" => template.push(Element::Repeated(alternatives(pieces))),
            _ => template.extend(elements(piece)),
        }
    }
    all.push(template);
    all
}

fn elements(piece: &'static str) -> Vec<Element> {
    if let Some(tag) = piece.strip_prefix('@') {
        return vec![match tag {
            "skip" => Element::Replace(None),
            _ if tag.parse::<u64>().is_ok() => Element::Replace(Some(tag)),
            _ => Element::Tag(variant(tag).expect("a known tag")),
        }];
    }
    if let Some(found) = regex!(r"^(!)?<(\w+)>$").captures(piece) {
        let name = found.get(2).map_or("", |it| it.as_str());
        return vec![match variant(name) {
            _ if found.get(1).is_some() => Element::Not(name),
            Ok(slot) => Element::Slot(slot),
            Err(_) => Element::Rule(name),
        }];
    }
    let tokens = lexer::tokens(piece.trim_matches('"')).into_iter();
    tokens.map(|token| Element::Token(token.text)).collect()
}

fn variant<T: Deserialize<'static>>(name: &str) -> Result<T, Error> {
    T::deserialize(StrDeserializer::new(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_that_a_template_names_is_there() {
        for file in FILES {
            let templates = file.lines().filter(|line| line.starts_with("    "));
            for found in templates.flat_map(|line| regex!(r"<(\w+)>").captures_iter(line)) {
                let name = &found[1];
                assert!(
                    RULES.contains_key(name) || variant::<Slot>(name).is_ok(),
                    "{name}"
                );
            }
        }
    }
}
