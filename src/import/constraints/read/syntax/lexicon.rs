//! The words that may refer to the input, which keep a sentence from having too many parses.

use crate::text::regex;
use std::collections::BTreeSet;

#[derive(Clone, Default)]
pub struct Lexicon {
    pub names: BTreeSet<String>,
    /// Korean phrases that describe some part of the input.
    pub labels: Vec<String>,
}

impl Lexicon {
    pub fn knows(&self, noun: &str) -> bool {
        // These end a particle, a verb or a word for any number, and not the name of a thing.
        let is_grammar = regex!(
            "^\\d|([의을를은는에와과다니며고로긴된]|(^| )(정수|배열|이|가))$|^(수|값|원소|길이|문자열)$"
        );
        !is_grammar.is_match(noun)
            && self
                .labels
                .iter()
                .any(|label| similarity(noun, label).is_some())
    }
}

/// Guesses how well a noun fits a label: the number of its words that the label has. That must be
/// at least half of them, and include the last.
pub fn similarity(noun: &str, label: &str) -> Option<usize> {
    let has = |word: &str| match word.chars().count() {
        1 => label.split(' ').any(|it| stem(it) == word),
        _ => label.replace(' ', "").contains(word),
    };
    let mut words = Vec::from_iter(noun.split(' '));
    let last = words.pop()?;
    let score = 1 + words.iter().filter(|word| has(stem(word))).count();
    (has(last.strip_suffix('들').unwrap_or(last)) && 2 * score > words.len()).then_some(score)
}

/// Returns a Korean word without its particle.
fn stem(word: &str) -> &str {
    let stem = word.strip_suffix(['의', '은', '는', '이', '가', '을', '를', '에']);
    let stem = stem.filter(|it| !it.is_empty()).unwrap_or(word);
    stem.strip_suffix('들').unwrap_or(stem)
}
