//! Turns the values that a clause lists into a range, a choice or an alphabet.

use super::{Predicates, on_object};
use crate::import::constraints::fact::{Fact, Place, Property, Quantity, Term};
use crate::import::constraints::inputs::{Inputs, Kind};
use crate::import::constraints::read::formula::compare;
use crate::import::constraints::read::phrases::{BOTH_CASES, Class, DIGITS, Meaning};
use crate::import::constraints::read::subject::Subject;
use crate::inputs::forms::{Alphabet, LiteralForm};
use crate::inputs::{Bounds, Comparison, Form, Operator};
use crate::value::Value;
use std::collections::BTreeSet;

/// One of the things that a subject may be, or may be made of.
#[derive(Clone, Debug, PartialEq)]
pub enum Member {
    Term(Term),
    Range(Term, Term),
    Text(String),
    Characters(char, char),
    Class(Class),
}

impl Member {
    pub fn is_numeric(&self) -> bool {
        matches!(self, Member::Term(_) | Member::Range(..))
    }

    fn ends(&self) -> Option<(i128, i128)> {
        match self {
            Member::Term(Term::Number(number)) => Some((*number, *number)),
            Member::Range(Term::Number(low), Term::Number(high)) if low <= high => {
                Some((*low, *high))
            }
            _ => None,
        }
    }

    /// Returns the characters that it lists, which are none for a class.
    fn characters(&self) -> Option<Alphabet> {
        let digit = |number| char::from_digit(u32::try_from(number).ok()?, 10);
        let range = match self {
            Member::Text(text) => (text.parse().ok()?, text.parse().ok()?),
            Member::Characters(low, high) => (*low, *high),
            Member::Class(_) => return Some(Alphabet::default()),
            Member::Term(_) | Member::Range(..) => (digit(self.ends()?.0)?, digit(self.ends()?.1)?),
        };
        Some(Alphabet::of_ranges([range]))
    }
}

impl Predicates {
    pub(super) fn on_members(&self, subject: &Subject, inputs: &Inputs) -> Option<Vec<Fact>> {
        let place = subject.place();
        match &self.members[..] {
            [] => return Some(Vec::new()),
            // As in "made of the items of another list".
            [Member::Term(list @ Term::Of(Quantity::Value(items)))]
                if self.has(Meaning::MadeOf) && !items.is_parameter() =>
            {
                return on_object(Meaning::In, list, subject, inputs);
            }
            // As in "an n by m grid".
            [Member::Term(Term::Operation(rows, Operator::Multiply, columns))]
                if inputs.has_length(&place.items()) =>
            {
                let height = compare(&Term::length(place), Comparison::Equal, rows, inputs)?;
                let width = Term::length(&place.items());
                return Some(
                    [height, compare(&width, Comparison::Equal, columns, inputs)?].concat(),
                );
            }
            _ => {}
        }

        let leaf = inputs.leaf(place);
        let mut numbers = self.members.clone();
        let mut texts = Vec::new();
        if inputs.kind(&leaf) != Kind::Text {
            numbers.retain(|member| *member != Member::Class(DIGITS));
        } else if !subject.is_length() {
            texts = std::mem::take(&mut numbers);
        } else if self.is_about_text() || self.has(Meaning::MadeOf) {
            // In "of length 5, made of 0 and 1", only the first number is the length.
            let is_length = self.bounds.is_empty() && numbers[0].is_numeric();
            texts = numbers.split_off(usize::from(is_length));
        }
        let mut facts = self.on_listed_numbers(&numbers, subject, inputs)?;
        facts.extend(self.on_text(&leaf, &texts, subject, inputs)?);
        Some(facts)
    }

    fn on_listed_numbers(
        &self,
        members: &[Member],
        subject: &Subject,
        inputs: &Inputs,
    ) -> Option<Vec<Fact>> {
        let (place, leaf) = (subject.place(), inputs.leaf(subject.place()));
        let is_plain = !subject.is_length() && !subject.is_total;
        let number = if is_plain {
            Term::value(&leaf)
        } else {
            subject.to_term()
        };
        match members {
            [] => Some(Vec::new()),
            [Member::Term(term)] if subject.is_length() || !inputs.has_items(place) => {
                compare(&number, Comparison::Equal, term, inputs)
            }
            // As in "a row of 3 integers".
            [Member::Term(term)] if self.has(Meaning::Counted) => {
                compare(&Term::length(place), Comparison::Equal, term, inputs)
            }
            [Member::Term(_)] => None,
            [Member::Range(low, high)] => between(low, &number, high, inputs),
            several => {
                let mut ranges: Vec<(i128, i128)> =
                    several.iter().map(Member::ends).collect::<Option<_>>()?;
                ranges.sort();
                let has_gap = |pair: &[(i128, i128)]| pair[0].1.checked_add(1) != Some(pair[1].0);
                if !ranges.windows(2).any(has_gap) {
                    let (low, high) = (ranges.first()?.0, ranges.last()?.1);
                    return between(&Term::Number(low), &number, &Term::Number(high), inputs);
                }
                if !is_plain {
                    return None;
                }
                let options = ranges
                    .into_iter()
                    .map(|(low, high)| Bounds::between(low, high));
                Some(vec![Fact::Is(
                    leaf,
                    Property::OneOf(options.map(Form::integer).collect()),
                )])
            }
        }
    }

    fn on_text(
        &self,
        place: &Place,
        members: &[Member],
        subject: &Subject,
        inputs: &Inputs,
    ) -> Option<Vec<Fact>> {
        if members.is_empty() {
            return Some(Vec::new());
        }
        let members = self.with_punctuation_listed(members, place, inputs);
        let is_word = |it: &Member| matches!(it, Member::Text(text) if text.chars().count() != 1);
        if members.iter().any(is_word) {
            let mut options = Vec::new();
            for member in members {
                let Member::Text(text) = member else {
                    return None;
                };
                options.push(Form::Literal(LiteralForm(Value::Str(text))));
            }
            return Some(vec![Fact::Is(place.clone(), Property::OneOf(options))]);
        }
        let alphabet = Property::MadeOf(alphabet_of(&members)?);
        let mut facts = vec![Fact::Is(place.clone(), alphabet)];
        let is_one_character = inputs.width(place) == Some(1) && !self.has(Meaning::MadeOf);
        if is_one_character && !subject.is_length() {
            let length = Term::length(place);
            facts.push(Fact::Compare(length, Comparison::Equal, Term::Number(1)));
        }
        Some(facts)
    }

    /// Splits a quoted run of punctuation such as `'()[]'`, and takes unlisted "symbols" from the
    /// examples.
    fn with_punctuation_listed(
        &self,
        members: &[Member],
        place: &Place,
        inputs: &Inputs,
    ) -> Vec<Member> {
        let lists_any = members.iter().any(|it| matches!(it, Member::Text(_)));
        let mut listed = Vec::new();
        for member in members {
            let chars: BTreeSet<char> = match member {
                Member::Text(text)
                    if self.has(Meaning::MadeOf)
                        && text.len() > 2
                        && !text.contains(char::is_alphanumeric) =>
                {
                    text.chars().collect()
                }
                Member::Class(Class::Symbols) if !lists_any => {
                    let seen = inputs.texts(place).concat();
                    seen.chars().filter(char::is_ascii_punctuation).collect()
                }
                other => {
                    listed.push(other.clone());
                    continue;
                }
            };
            listed.extend(chars.into_iter().map(|ch| Member::Text(ch.into())));
        }
        listed
    }
}

fn between(low: &Term, number: &Term, high: &Term, inputs: &Inputs) -> Option<Vec<Fact>> {
    let above = compare(low, Comparison::AtMost, number, inputs)?;
    Some([above, compare(number, Comparison::AtMost, high, inputs)?].concat())
}

/// Joins classes and characters. A class gives way to characters from within it, as in "the digits
/// 0 and 1", and "letters" to a case that is named.
fn alphabet_of(members: &[Member]) -> Option<Alphabet> {
    let mut alphabet = Alphabet::default();
    for member in members {
        alphabet = alphabet.union(&member.characters()?);
    }
    let listed = alphabet.clone();
    let mut classes = Vec::new();
    for member in members {
        if let Member::Class(Class::Ranges(ranges)) = member {
            classes.push(Alphabet::of_ranges(ranges.iter().copied()));
        }
    }
    let names_a_case = classes
        .iter()
        .any(|class| class.contains('a') || class.contains('A'));
    if let Class::Ranges(ranges) = BOTH_CASES
        && members.contains(&Member::Class(Class::Letters))
        && !names_a_case
    {
        classes.push(Alphabet::of_ranges(ranges.iter().copied()));
    }
    for class in classes {
        if class.overlap(&listed).ranks().is_none() || class.contains('~') {
            alphabet = alphabet.union(&class);
        }
    }
    alphabet.ranks()?;
    Some(alphabet)
}
