//! The meanings that the phrase tables give to words and sentences.

use crate::import::constraints::fact::Network;
use crate::inputs::Comparison;
use crate::inputs::forms::Direction;

/// What one language contributes.
pub struct Phrases {
    /// Each row lists its phrases with `|` between them. The longest match wins. In a phrase,
    /// `…` stands for a few other words.
    pub words: &'static [(Meaning, &'static str)],
    /// Each row is a regular expression for sentences of some kind.
    pub sentences: &'static [(Sentence, &'static str)],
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
