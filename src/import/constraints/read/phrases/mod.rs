//! The words of constraints, in a table for each language. To teach the reader a new phrase, add it
//! to the row of its meaning.

mod english;
mod korean;

use crate::import::constraints::fact::Network;
use crate::inputs::Comparison;
use crate::inputs::forms::Direction;
use crate::text::regex;
use regex_lite::Regex;
use std::collections::HashMap;
use std::sync::LazyLock;

const LANGUAGES: [&Phrases; 2] = [&english::PHRASES, &korean::PHRASES];

/// What one language contributes.
struct Phrases {
    /// Each row lists its phrases with `|` between them. The longest match wins. In a phrase,
    /// `…` stands for a few other words.
    words: &'static [(Meaning, &'static str)],
    /// Each row is a regular expression for sentences of some kind.
    sentences: &'static [(Sentence, &'static str)],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// It adds nothing, as "the" does.
    Filler,
    /// It is a filler that is a word only at the end of another, as most Korean particles are.
    Particle,
    /// It ends the subject, as "is" does.
    Topic,
    And,
    Length,
    /// This is the length of a grid's rows.
    Width,
    Item,
    Sum,
    /// These are the number of nodes of a tree or a linked list, and the value of one.
    Nodes,
    NodeValue,
    /// It says that a value is a number, and no more.
    Numeric,
    /// It says that a value is at least this.
    Signed(i128),
    NonEmpty,
    NonZero,
    /// The comparison stands before its number, as "at most" does, or after it.
    Before(Comparison),
    After(Comparison),
    /// A range follows, as after "between".
    Range,
    /// A range has gone before.
    Between,
    /// It stands between the two ends of a range.
    To,
    Class(Class),
    MadeOf,
    Distinct,
    Each,
    /// It is a filler, but makes an unknown word after it stand for an item.
    Every,
    /// A number had a unit by which things are counted.
    Counted,
    DistinctCharacters,
    SingleSpaced,
    Sorted(Direction),
    /// It says "sorted", which with no direction means ascending.
    Ordered,
    /// It promises something, but only the rest of the clause can say what, as with "valid".
    Vague,
    Strictly,
    By,
    /// Halving leaves this remainder.
    Parity(i128),
    Multiple,
    Divisor,
    Same,
    SameLength,
    Square,
    Rectangular,
    SearchTree,
    NoLeadingZero,
    ExceptZero,
    In,
    Permutation,
    Edges(Network),
}

/// A class of characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    /// These are both cases, unless the same clause names one.
    Letters,
    /// These are the signs that the examples show, since a statement seldom lists them.
    Symbols,
    Ranges(&'static [(char, char)]),
}

pub const LOWER: Class = Class::Ranges(&[('a', 'z')]);
pub const UPPER: Class = Class::Ranges(&[('A', 'Z')]);
pub const BOTH_CASES: Class = Class::Ranges(&[('A', 'Z'), ('a', 'z')]);
pub const DIGITS: Class = Class::Ranges(&[('0', '9')]);
pub const SPACE: Class = Class::Ranges(&[(' ', ' ')]);

/// A kind of sentence that is known by a pattern, without being parsed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sentence {
    /// It explains, permits or instructs, so it rules out no input unless it also `Restricts`.
    Remark,
    Restricts,
    /// It is a remark whatever else it says, as one on what to return is.
    SurelyRemark,
    /// It starts an example or a pointer to another problem, which takes the rest of its line.
    Digression,
    /// It says how often some symbols occur, and nothing else.
    Counts,
    Conditional,
    /// It promises something about the input, though it stands in the description.
    Promise,
    /// It gives the input a quality that nothing can declare, before it turns to the result.
    Qualifies,
    /// It only sounds like a promise, and gives a rule of the game.
    Rule,
    /// The description hints that what the examples share in this respect is no coincidence.
    Hints(Hint),
    /// The description says so of the input outright, so it is unread unless it can be declared.
    Claims(Hint),
    StartsConstraints,
    /// It is a heading after which no constraints follow.
    EndsSection,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hint {
    Sorted(Direction),
    EvenLength,
    PowerOfTwo,
    /// Some symbol occurs exactly once, or at least once.
    Once(Comparison),
    Distinct,
    EqualLengths,
    Square,
    Edges(Network),
}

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

/// Says whether a sentence promises something about the input.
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
