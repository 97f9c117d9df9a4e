//! The words of constraints, in a table for each language.
//!
//! To teach the reader a new phrase, add it to the row of its meaning.

mod english;
mod korean;
mod meaning;

pub use meaning::{BOTH_CASES, Class, DIGITS, Hint, LOWER, Meaning, SPACE, Sentence, UPPER};

use crate::text::regex;
use meaning::Phrases;
use regex_lite::Regex;
use std::collections::HashMap;
use std::sync::LazyLock;

const LANGUAGES: [&Phrases; 2] = [&english::PHRASES, &korean::PHRASES];

/// Returns the phrases that start with this character, in lower case and the longest first.
pub fn starting_with(first: char) -> &'static [(&'static str, Meaning)] {
    static BY_FIRST: LazyLock<HashMap<char, Vec<(&str, Meaning)>>> = LazyLock::new(|| {
        let mut by_first: HashMap<char, Vec<(&str, Meaning)>> = HashMap::new();
        for (meaning, row) in LANGUAGES.iter().flat_map(|language| language.words) {
            for phrase in row.split('|') {
                let first = phrase.chars().next().unwrap_or_default();
                by_first.entry(first).or_default().push((phrase, *meaning));
            }
        }
        for phrases in by_first.values_mut() {
            phrases.sort_by_key(|(phrase, _)| std::cmp::Reverse(phrase.replace(' ', "").len()));
        }
        by_first
    });
    BY_FIRST
        .get(&first.to_ascii_lowercase())
        .map_or(&[], Vec::as_slice)
}

fn sentence_patterns() -> &'static [(Sentence, Regex)] {
    static PATTERNS: LazyLock<Vec<(Sentence, Regex)>> = LazyLock::new(|| {
        let rows = LANGUAGES.iter().flat_map(|language| language.sentences);
        let compile = |pattern| Regex::new(&format!("(?i){pattern}")).expect("a valid pattern");
        rows.map(|(kind, pattern)| (*kind, compile(pattern)))
            .collect()
    });
    &PATTERNS
}

impl Sentence {
    pub fn fits(self, text: &str) -> bool {
        let mut rows = sentence_patterns().iter();
        rows.any(|(kind, pattern)| *kind == self && pattern.is_match(text))
    }
}

/// Returns whether a sentence promises something about the input.
pub fn is_promise(sentence: &str) -> bool {
    let promises =
        Sentence::Promise.fits(sentence) || Sentence::Qualifies.fits(about_input(sentence));
    promises && !Sentence::Rule.fits(sentence)
}

/// Returns a sentence up to the word that turns it to the result.
fn about_input(sentence: &str) -> &str {
    let turn =
        regex!(r"(?i)\b(return|find|determine|convert|make|check|merge|delete|split|write)\b");
    turn.split(sentence).next().unwrap_or(sentence)
}

/// Returns the `Hints` and the `Claims` that a sentence of the description makes.
pub fn hints_in(sentence: &str) -> Vec<Sentence> {
    let text = about_input(sentence);
    let mut hints = Vec::new();
    for (kind, pattern) in sentence_patterns() {
        if matches!(kind, Sentence::Hints(_) | Sentence::Claims(_)) && pattern.is_match(text) {
            hints.push(*kind);
        }
    }
    hints
}

/// Recognises a sentence of a design problem that limits a call by those before it.
pub fn is_about_the_order_of_calls(sentence: &str) -> bool {
    let pattern = regex!(
        r"(?i)guarantee|\bassume|\balways\b|\bnever\b|\bvalid\b|\bbefore\b|\bprevious|increasing|chronolog|\bunique|\bdistinct"
    );
    // What a method returns may speak of earlier calls too, and promise nothing.
    let describes_a_result = regex!(r"\) Returns\b").is_match(sentence)
        && !regex!(r"(?i)guarantee|\bassume").is_match(sentence);
    pattern.is_match(sentence) && !describes_a_result
}
