//! Text on its way in (encodings) and on its way out (escaping, units, atomic files).

pub mod encoding;
pub mod file;
pub mod show;

/// A regular expression that is compiled once, on first use.
macro_rules! regex {
    ($pattern:expr) => {{
        static COMPILED: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("a valid pattern"));
        &*COMPILED
    }};
}
pub(crate) use regex;

/// The line that `offset` is on, counted from 1.
pub fn line_at(text: &[u8], offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text[..offset]).count() + 1
}

/// "; did you mean `x`?" for the nearest known word, or nothing if none is near.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let scored = known
        .into_iter()
        .map(|other| (strsim::jaro_winkler(word, other), other));
    let nearest = scored
        .filter(|(score, _)| *score > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    nearest
        .map(|(_, other)| format!("; did you mean `{other}`?"))
        .unwrap_or_default()
}
