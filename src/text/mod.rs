//! Helpers for reading, showing and writing text.
//!
//! [`encoding`] reads and decodes files, [`show`] makes users' text safe and short enough to print,
//! and [`mod@file`] writes files atomically.

pub mod encoding;
pub mod file;
pub mod show;
mod toml_writer;

pub use toml_writer::TomlWriter;

/// Similarity, from 0 to 1, that a word must exceed to be suggested.
const MIN_SIMILARITY: f64 = 0.7;

/// Expands to a regular expression that is compiled once, on first use.
macro_rules! regex {
    ($pattern:expr) => {{
        static COMPILED: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("a valid pattern"));
        &*COMPILED
    }};
}
pub(crate) use regex;

/// Returns the number of the line that `offset` is on, counted from 1.
pub fn line_at(text: &[u8], offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text[..offset]).count() + 1
}

/// Returns whether `byte` is a UTF-8 continuation byte.
pub fn is_continuation_byte(byte: u8) -> bool {
    byte & 0b1100_0000 == 0b1000_0000
}

/// Returns whether `name` is one of the space-separated `words`.
pub fn is_among(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}

/// Returns "; did you mean `x`?" for the nearest known word, or nothing if none is near.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let mut advice = String::new();
    let mut best = 0.0;
    for other in known {
        let similarity = strsim::jaro_winkler(word, other);
        if similarity > MIN_SIMILARITY && similarity >= best {
            best = similarity;
            advice = format!("; did you mean `{other}`?");
        }
    }
    advice
}

pub fn is_identifier_char(ch: char) -> bool {
    ch.is_alphanumeric() || ch == '_'
}

pub fn starts_word(code: &str, offset: usize) -> bool {
    !code[..offset].ends_with(is_identifier_char)
}

/// Returns whether `name` occurs as a whole word.
pub fn mentions(code: &str, name: &str) -> bool {
    code.match_indices(name).any(|(at, _)| {
        starts_word(code, at) && !code[at + name.len()..].starts_with(is_identifier_char)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn only_a_near_word_is_suggested() {
        let known = ["scale", "stress"];
        assert_eq!(suggestion("stres", known), "; did you mean `stress`?");
        assert_eq!(suggestion("output", known), "");
    }
}
