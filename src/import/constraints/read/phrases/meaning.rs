//! The meanings that the phrase tables give to words and sentences.

use crate::import::constraints::fact::Network;
use crate::inputs::Comparison;
use crate::inputs::forms::Direction;

/// What one language contributes.
pub struct Phrases {
    /// Rows that each list their phrases with `|` between them. The longest match wins. In a
    /// phrase, `…` stands for a few other words.
    pub words: &'static [(Meaning, &'static str)],
    /// A regular expression for each kind of sentence.
    pub sentences: &'static [(Sentence, &'static str)],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// A word that adds nothing, such as "the".
    Filler,
    /// A filler that is a word only at the end of another, as most Korean particles are.
    Particle,
    /// The end of the subject, such as "is".
    Topic,
    And,
    Length,
    /// The length of a grid's rows.
    Width,
    Item,
    Sum,
    /// The number of nodes of a tree or a linked list, and the value of one.
    Nodes,
    NodeValue,
    /// A word that says only that a value is a number.
    Numeric,
    /// A word that gives a value this minimum.
    Signed(i128),
    NonEmpty,
    NonZero,
    /// A comparison that stands before its number, as "at most" does, or after it.
    Before(Comparison),
    After(Comparison),
    /// A word before a range, such as "between".
    Range,
    /// A word after a range.
    Between,
    /// A word between the two ends of a range.
    To,
    Class(Class),
    MadeOf,
    Distinct,
    Each,
    /// A filler that makes an unknown word after it stand for an item.
    Every,
    /// A counting unit after a number.
    Counted,
    DistinctCharacters,
    SingleSpaced,
    Sorted(Direction),
    /// The word "sorted", which with no direction means ascending.
    Ordered,
    /// A promise that only the rest of the clause can explain, such as "valid".
    Vague,
    Strictly,
    By,
    /// The remainder modulo 2.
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
    /// Both cases, unless the same clause names one.
    Letters,
    /// The punctuation that the examples show, since a statement seldom lists it.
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
    /// An explanation, permission or instruction. It rules out no input unless it also `Restricts`.
    Explanation,
    Restricts,
    /// An explanation whatever else it says, such as one on what to return.
    SurelyExplanation,
    /// The start of an example or a pointer to another problem, which takes the rest of its line.
    Digression,
    /// A statement of how often some symbols occur, and nothing else.
    Counts,
    Conditional,
    /// A promise about the input that stands in the description.
    Promise,
    /// A quality of the input that nothing can declare, before the sentence turns to the result.
    Qualifies,
    /// A rule of the game that only sounds like a promise.
    Rule,
    /// A hint that what the examples share in this respect is no coincidence.
    Hints(Hint),
    /// An outright claim about the input, which is unread unless it can be declared.
    Claims(Hint),
    StartsConstraints,
    /// A heading after which no constraints follow.
    EndsSection,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hint {
    Sorted(Direction),
    EvenLength,
    PowerOfTwo,
    /// A symbol that occurs exactly once, or at least once.
    Once(Comparison),
    Distinct,
    EqualLengths,
    Square,
    Edges(Network),
}
