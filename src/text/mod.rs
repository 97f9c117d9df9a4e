//! Helpers for text on its way in and on its way out.
//!
//! `encoding` reads files however an editor saved them, `show` makes users' text safe and short
//! enough to print, and `file` writes files so that they are never seen half written.

pub mod encoding;
pub mod file;
pub mod show;
mod toml_writer;

pub use toml_writer::TomlWriter;

/// A word must be this similar to another, on a scale from 0 to 1, to be suggested for it.
const LEAST_SIMILARITY: f64 = 0.7;

/// Gives a regular expression that is compiled once, on first use.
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

/// Says whether a byte is the second or a later one of a UTF-8 character.
pub fn is_continuation_byte(byte: u8) -> bool {
    byte & 0b1100_0000 == 0b1000_0000
}

/// Says whether a name is one of some words that are separated by spaces.
pub fn is_among(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}

/// Returns "; did you mean `x`?" for the nearest known word, or nothing if none is near.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let mut advice = String::new();
    let mut best = 0.0;
    for other in known {
        let similarity = strsim::jaro_winkler(word, other);
        if similarity > LEAST_SIMILARITY && similarity >= best {
            best = similarity;
            advice = format!("; did you mean `{other}`?");
        }
    }
    advice
}

pub fn is_part_of_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

pub fn starts_word(code: &str, offset: usize) -> bool {
    !code[..offset].ends_with(is_part_of_name)
}

/// Says whether `name` occurs as a whole word.
pub fn mentions(code: &str, name: &str) -> bool {
    code.match_indices(name).any(|(at, _)| {
        starts_word(code, at) && !code[at + name.len()..].starts_with(is_part_of_name)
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
