//! Decodes HTML entities, which Markdown may contain too.

use crate::text::regex;
use html5gum::{Token, Tokenizer};
use regex_lite::Captures;

/// Replaces entities such as `&lt;` by their characters.
pub fn decode_entities(text: &str) -> String {
    regex!(r"&#?\w+;")
        .replace_all(text, decode_entity)
        .into_owned()
}

fn decode_entity(entity: &Captures) -> String {
    match Tokenizer::new(&entity[0]).next() {
        Some(Ok(Token::String(text))) => with_plain_spaces(&text),
        _ => entity[0].to_owned(),
    }
}

/// Decodes text, with each no-break space made a plain one. A page writes `&nbsp;` where it means a
/// space that must not collapse.
pub fn with_plain_spaces(text: &[u8]) -> String {
    String::from_utf8_lossy(text).replace('\u{a0}', " ")
}
