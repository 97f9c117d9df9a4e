//! The set of characters that a string may contain.
//!
//! A character's rank is its index in the set, in order of code points.

use super::{ChoiceForm, Form, LiteralForm, ScalarForm, ScalarKind};
use crate::inputs::generate::{Generator, simpler_numbers};
use crate::inputs::{Bounds, Interval, Scope};
use crate::value::Value;

/// Minimum length of a run of characters that is written as a range, and not one by one.
const MIN_WRITTEN_RANGE: i128 = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Alphabet {
    /// Sorted ranges of code points, with gaps between them.
    ranges: Vec<Interval>,
}

impl Alphabet {
    pub fn of_ranges(ranges: impl IntoIterator<Item = (char, char)>) -> Alphabet {
        let ranges = ranges.into_iter();
        let ranges = ranges.filter_map(|(first, last)| Interval::new(code(first), code(last)));
        Alphabet::merging(ranges.collect())
    }

    pub fn of_characters(chars: impl IntoIterator<Item = char>) -> Alphabet {
        Alphabet::of_ranges(chars.into_iter().map(|ch| (ch, ch)))
    }

    /// Returns the characters that a form gives in this scope, or `None` if it gives anything else.
    pub fn of_form(form: &Form, scope: &Scope) -> Option<Alphabet> {
        match form {
            Form::Scalar(scalar) if scalar.kind == ScalarKind::Character => Some(Alphabet {
                ranges: Vec::from_iter(scalar.bounds.evaluate(scope)),
            }),
            Form::Literal(LiteralForm(value)) => Some(Alphabet::of_characters([value.as_char()?])),
            Form::Choice(choice) => {
                let mut ranges = Vec::new();
                for option in &choice.options {
                    ranges.extend(Alphabet::of_form(option, scope)?.ranges);
                }
                Some(Alphabet::merging(ranges))
            }
            _ => None,
        }
    }

    fn merging(mut ranges: Vec<Interval>) -> Alphabet {
        ranges.sort();
        let mut merged: Vec<Interval> = Vec::new();
        for range in ranges {
            match merged.last_mut() {
                Some(last) if range.min <= last.max + 1 => last.max = last.max.max(range.max),
                _ => merged.push(range),
            }
        }
        Alphabet { ranges: merged }
    }

    pub fn union(&self, other: &Alphabet) -> Alphabet {
        Alphabet::merging([&self.ranges[..], &other.ranges[..]].concat())
    }

    pub fn overlap(&self, other: &Alphabet) -> Alphabet {
        let mut ranges = Vec::new();
        for ours in &self.ranges {
            ranges.extend(other.ranges.iter().filter_map(|range| ours.overlap(*range)));
        }
        Alphabet::merging(ranges)
    }

    /// Returns `None` if the alphabet is empty.
    pub fn ranks(&self) -> Option<Interval> {
        let count: i128 = self.ranges.iter().map(|range| range.count()).sum();
        Interval::new(0, count - 1)
    }

    pub fn character(&self, mut rank: i128) -> char {
        for range in &self.ranges {
            if rank < range.count() {
                return char_of(range.min + rank);
            }
            rank -= range.count();
        }
        '?'
    }

    fn rank(&self, ch: char) -> Option<i128> {
        let mut before = 0;
        for range in &self.ranges {
            if range.contains(code(ch)) {
                return Some(before + code(ch) - range.min);
            }
            before += range.count();
        }
        None
    }

    pub fn contains(&self, ch: char) -> bool {
        self.rank(ch).is_some()
    }

    pub(super) fn generate(&self, generator: &mut Generator) -> Option<char> {
        Some(self.character(generator.integer(self.ranks()?)))
    }

    /// Returns the characters to try in place of this one.
    pub(super) fn simpler_than(&self, ch: char) -> Vec<char> {
        let (Some(rank), Some(ranks)) = (self.rank(ch), self.ranks()) else {
            return Vec::new();
        };
        let simpler = simpler_numbers(rank, ranks).into_iter();
        simpler.map(|rank| self.character(rank)).collect()
    }

    /// Returns the form of one of its characters. The alphabet must not be empty.
    pub fn to_form(&self) -> Form {
        let mut options = Vec::new();
        for &Interval { min, max } in &self.ranges {
            if max - min + 1 >= MIN_WRITTEN_RANGE {
                options.push(Form::Scalar(ScalarForm {
                    bounds: Bounds::between(min, max),
                    kind: ScalarKind::Character,
                }));
            } else {
                let values = (min..=max).map(|point| Value::Str(char_of(point).into()));
                options.extend(values.map(LiteralForm).map(Form::Literal));
            }
        }
        match &options[..] {
            [range @ Form::Scalar(_)] => range.clone(),
            _ => Form::Choice(ChoiceForm { options }),
        }
    }

    /// Writes the alphabet as a class of a regular expression.
    pub fn to_class(&self) -> String {
        let mut class = String::new();
        for range in &self.ranges {
            class += &regex_syntax::escape(&char_of(range.min).to_string());
            if range.count() > 2 {
                class.push('-');
            }
            if range.count() > 1 {
                class += &regex_syntax::escape(&char_of(range.max).to_string());
            }
        }
        match self.ranks() {
            Some(Interval { max: 0, .. }) => class,
            _ => format!("[{class}]"),
        }
    }
}

fn code(ch: char) -> i128 {
    u32::from(ch).into()
}

fn char_of(code: i128) -> char {
    char::from_u32(code as u32).unwrap_or('?')
}
