//! Turns what a clause says of its subjects into facts.

use super::cursor::Subject;
use super::formula::compare;
use super::phrases::{BOTH_CASES, Class, DIGITS, Meaning};
use crate::constraints::fact::{Fact, Place, Property, Quantity, Term};
use crate::constraints::inputs::{Inputs, Kind};
use crate::declaration::forms::{Alphabet, Direction, LiteralForm};
use crate::declaration::{Bounds, Comparison, Form, Operator, Step};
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

#[derive(Default)]
pub struct Predicates {
    pub bounds: Vec<(Comparison, Term)>,
    pub members: Vec<Member>,
    pub words: Vec<Meaning>,
    /// These words come with a term, as "a multiple of" does.
    pub objects: Vec<(Meaning, Term)>,
    pub lists_fields: bool,
}

impl Predicates {
    pub fn is_empty(&self) -> bool {
        let says_something = |word: &Meaning| {
            !matches!(
                word,
                Meaning::Item
                    | Meaning::Numeric
                    | Meaning::Each
                    | Meaning::MadeOf
                    | Meaning::Counted
                    | Meaning::Every
                    | Meaning::Vague
            )
        };
        self.bounds.is_empty()
            && self.members.is_empty()
            && self.objects.is_empty()
            && !self.words.iter().any(says_something)
    }

    fn has(&self, word: Meaning) -> bool {
        self.words.contains(&word)
    }

    fn is_about_text(&self) -> bool {
        [
            Meaning::NoLeadingZero,
            Meaning::SingleSpaced,
            Meaning::DistinctCharacters,
        ]
        .iter()
        .any(|it| self.has(*it))
            || self.members.iter().any(|it| !it.is_numeric())
    }

    /// Chooses subjects for a clause that names none: those of the clause before if they fit, and
    /// else the parameters that do.
    pub fn implied_subjects(&self, context: &[Subject], inputs: &Inputs) -> Vec<Subject> {
        let is_about_numbers = !self.bounds.is_empty()
            || self.words.iter().any(|it| matches!(it, Meaning::Parity(_)))
            || self.members.iter().any(Member::is_numeric);
        let fits = |place: &Place| {
            if self.is_about_text() {
                inputs.kind(&inputs.leaf(place)) == Kind::Text
            } else if self.words.iter().any(|it| matches!(it, Meaning::Edges(_))) {
                matches!(inputs.width(&place.items()), Some(2 | 3))
            } else {
                inputs.has_items(place)
            }
        };
        let has_text = inputs
            .roots()
            .any(|it| inputs.kind(&inputs.leaf(&it)) == Kind::Text);
        if self.is_empty() || (is_about_numbers && !(self.is_about_text() && has_text)) {
            // "Each value" is not the length that the clause before may have spoken of.
            let is_about_items =
                self.has(Meaning::Item) || self.members.contains(&Member::Class(DIGITS));
            let mut subjects = context.to_vec();
            for subject in subjects
                .iter_mut()
                .filter(|it| is_about_items && it.is_length())
            {
                *subject = Subject::at(subject.place().items());
            }
            return subjects;
        }
        let mut places: Vec<Place> = inputs.roots().filter(fits).collect();
        let means_all_text =
            self.is_about_text() && (context.is_empty() || self.has(Meaning::Every));
        if places.len() > 1 && !means_all_text {
            let in_context =
                |place: &Place| context.iter().any(|it| it.place().root() == place.root());
            if places.iter().any(in_context) || !self.is_about_text() {
                places.retain(in_context);
            }
        }
        places.into_iter().map(Subject::at).collect()
    }

    /// Returns `None` if something that was said does not fit the subjects.
    pub fn facts(&self, subjects: &[Subject], inputs: &Inputs) -> Option<Vec<Fact>> {
        let mut facts = Vec::new();
        if self.is_empty() {
            return if self.has(Meaning::Vague) && !self.lists_fields {
                None
            } else {
                Some(facts)
            };
        }
        subjects.first()?;
        for subject in subjects {
            facts.extend(self.on_numbers(subject, inputs)?);
            facts.extend(self.on_members(subject, inputs)?);
            for word in &self.words {
                facts.extend(self.on_word(*word, subject, subjects, inputs)?);
            }
            for (word, term) in &self.objects {
                facts.extend(on_object(*word, term, subject, inputs)?);
            }
        }
        Some(facts)
    }

    /// Returns the number that bounds are about: a list stands for its items if those are named.
    fn number_of(&self, subject: &Subject, inputs: &Inputs) -> Term {
        let names_items = self.words.iter().any(|word| {
            matches!(
                word,
                Meaning::Item | Meaning::Numeric | Meaning::Signed(_) | Meaning::MadeOf
            )
        });
        let names_items = names_items || self.members.contains(&Member::Class(DIGITS));
        match &subject.quantity {
            Quantity::Value(place)
                if self.has(Meaning::Counted)
                    && !names_items
                    && place.is_parameter()
                    && inputs.has_length(place) =>
            {
                Term::length(place)
            }
            Quantity::Value(place) if names_items && !subject.is_total => {
                Term::value(&inputs.leaf(place))
            }
            _ => subject.to_term(),
        }
    }

    fn on_numbers(&self, subject: &Subject, inputs: &Inputs) -> Option<Vec<Fact>> {
        let mut facts = Vec::new();
        for (comparison, term) in &self.bounds {
            // "Made of at least one letter" says something else than a length.
            let is_text = inputs.kind(&inputs.leaf(subject.place())) == Kind::Text;
            if self.is_about_text() && is_text && !subject.is_length() {
                return None;
            }
            facts.extend(compare(
                &self.number_of(subject, inputs),
                *comparison,
                term,
                inputs,
            )?);
        }
        Some(facts)
    }

    fn on_members(&self, subject: &Subject, inputs: &Inputs) -> Option<Vec<Fact>> {
        let leaf = inputs.leaf(subject.place());
        let is_text = inputs.kind(&leaf) == Kind::Text;
        let mut members = self.members.clone();
        let mut facts = Vec::new();
        match &members[..] {
            // This is "made of the items of another list".
            [Member::Term(list @ Term::Of(Quantity::Value(place)))]
                if self.has(Meaning::MadeOf) && !place.is_parameter() =>
            {
                return on_object(Meaning::In, list, subject, inputs);
            }
            // This is "an n by m grid".
            [Member::Term(Term::Operation(rows, Operator::Multiply, columns))]
                if inputs.has_length(&subject.place().items()) =>
            {
                let grid = subject.place();
                facts.extend(compare(
                    &Term::length(grid),
                    Comparison::Equal,
                    rows,
                    inputs,
                )?);
                facts.extend(compare(
                    &Term::length(&grid.items()),
                    Comparison::Equal,
                    columns,
                    inputs,
                )?);
                return Some(facts);
            }
            _ => {}
        }
        if !is_text {
            members.retain(|member| *member != Member::Class(DIGITS));
        } else if !subject.is_length() {
            facts.extend(self.on_text(&leaf, &std::mem::take(&mut members), subject, inputs)?);
        } else if members.iter().any(|it| !it.is_numeric()) || self.has(Meaning::MadeOf) {
            // In "of length 5, made of 0 and 1", only the first number is the length.
            let is_length =
                self.bounds.is_empty() && members.first().is_some_and(Member::is_numeric);
            let rest = members.split_off(usize::from(is_length));
            facts.extend(self.on_text(&leaf, &rest, subject, inputs)?);
        }

        let number = match &subject.quantity {
            Quantity::Value(_) if !subject.is_total => Term::value(&leaf),
            _ => subject.to_term(),
        };
        let (low, high) = match &members[..] {
            [] => return Some(facts),
            [Member::Term(term)] => {
                let is_whole_list = !subject.is_length() && inputs.has_items(subject.place());
                let number = match is_whole_list {
                    false => number,
                    // This is "a row of 3 integers".
                    true if self.has(Meaning::Counted) => Term::length(subject.place()),
                    true => return None,
                };
                facts.extend(compare(&number, Comparison::Equal, term, inputs)?);
                return Some(facts);
            }
            [Member::Range(low, high)] => (low.clone(), high.clone()),
            several => {
                let mut ranges: Vec<(i128, i128)> =
                    several.iter().map(Member::ends).collect::<Option<_>>()?;
                ranges.sort();
                if ranges
                    .windows(2)
                    .any(|pair| pair[0].1.checked_add(1) != Some(pair[1].0))
                {
                    let forms = ranges
                        .into_iter()
                        .map(|(low, high)| Form::integer(Bounds::between(low, high)));
                    facts.push(Fact::Is(leaf.clone(), Property::OneOf(forms.collect())));
                    return if number == Term::value(&leaf) {
                        Some(facts)
                    } else {
                        None
                    };
                }
                (
                    Term::Number(ranges.first()?.0),
                    Term::Number(ranges.last()?.1),
                )
            }
        };
        facts.extend(compare(&low, Comparison::AtMost, &number, inputs)?);
        facts.extend(compare(&number, Comparison::AtMost, &high, inputs)?);
        Some(facts)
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
        // A quoted run of signs lists characters, as `'()[]'` does.
        let mut split = Vec::new();
        for member in members {
            match member {
                Member::Text(text)
                    if self.has(Meaning::MadeOf)
                        && text.len() > 2
                        && !text.contains(char::is_alphanumeric) =>
                {
                    split.extend(text.chars().map(|sign| Member::Text(sign.into())));
                }
                Member::Class(Class::Symbols)
                    if members.iter().all(|it| !matches!(it, Member::Text(_))) =>
                {
                    let seen = inputs.texts(place).concat();
                    let signs: BTreeSet<char> =
                        seen.chars().filter(char::is_ascii_punctuation).collect();
                    split.extend(signs.into_iter().map(|sign| Member::Text(sign.into())));
                }
                other => split.push(other.clone()),
            }
        }
        let members = &split[..];
        let has_words = members
            .iter()
            .any(|it| matches!(it, Member::Text(text) if text.chars().count() != 1));
        if has_words {
            let mut options = Vec::new();
            for member in members {
                let Member::Text(text) = member else {
                    return None;
                };
                options.push(Form::Literal(LiteralForm(Value::Str(text.clone()))));
            }
            return Some(vec![Fact::Is(place.clone(), Property::OneOf(options))]);
        }
        let mut facts = vec![Fact::Is(
            place.clone(),
            Property::MadeOf(alphabet_of(members)?),
        )];
        let is_one_character = inputs.width(place) == Some(1) && !self.has(Meaning::MadeOf);
        if is_one_character && !subject.is_length() {
            facts.push(Fact::Compare(
                Term::length(place),
                Comparison::Equal,
                Term::Number(1),
            ));
        }
        Some(facts)
    }

    fn on_word(
        &self,
        word: Meaning,
        subject: &Subject,
        all: &[Subject],
        inputs: &Inputs,
    ) -> Option<Vec<Fact>> {
        let place = subject.place();
        let is = |place: &Place, property| Some(vec![Fact::Is(place.clone(), property)]);
        let has_low = self
            .bounds
            .iter()
            .any(|(it, _)| matches!(it, Comparison::AtLeast | Comparison::Greater));
        match word {
            Meaning::Signed(_)
                if has_low || (!self.members.is_empty() && !self.has(Meaning::Counted)) =>
            {
                Some(Vec::new())
            }
            Meaning::Signed(least) => compare(
                &self.number_of(subject, inputs),
                Comparison::AtLeast,
                &Term::Number(least),
                inputs,
            ),
            Meaning::NonEmpty => compare(
                &Term::length(place),
                Comparison::AtLeast,
                &Term::Number(1),
                inputs,
            ),
            Meaning::Parity(remainder) => {
                let rest = subject
                    .to_term()
                    .combine(Operator::Remainder, Term::Number(2));
                compare(&rest, Comparison::Equal, &Term::Number(remainder), inputs)
            }
            Meaning::Distinct => self.distinct(subject, all, inputs),
            Meaning::DistinctCharacters | Meaning::SingleSpaced
                if inputs.kind(&inputs.leaf(place)) != Kind::Text =>
            {
                None
            }
            Meaning::DistinctCharacters => is(&inputs.leaf(place), Property::Distinct(None)),
            Meaning::SingleSpaced => is(&inputs.leaf(place), Property::SingleSpaced),
            Meaning::Sorted(direction) => {
                let (list, column) = self.list_and_column(subject, inputs)?;
                let mut facts = vec![Fact::Is(list.clone(), Property::Sorted(column, direction))];
                if self.has(Meaning::Strictly) {
                    facts.push(Fact::Is(list, Property::Distinct(column)));
                }
                Some(facts)
            }
            Meaning::Ordered if !self.words.iter().any(|it| matches!(it, Meaning::Sorted(_))) => {
                self.on_word(Meaning::Sorted(Direction::Ascending), subject, all, inputs)
            }
            Meaning::Same if !self.members.is_empty() => Some(Vec::new()),
            Meaning::Same if !subject.is_length() => None,
            Meaning::Same | Meaning::SameLength if all.len() > 1 => compare(
                &Term::length(place),
                Comparison::Equal,
                &Term::length(all[0].place()),
                inputs,
            ),
            Meaning::Same | Meaning::SameLength | Meaning::Rectangular => is(
                &Place::parameter(place.root()).items(),
                Property::EquallyLong,
            ),
            Meaning::Square => {
                let grid = Place::parameter(place.root());
                compare(
                    &Term::length(&grid.items()),
                    Comparison::Equal,
                    &Term::length(&grid),
                    inputs,
                )
            }
            Meaning::SearchTree if self.has(Meaning::In) => Some(Vec::new()),
            Meaning::SearchTree => {
                let tree = Place::parameter(place.root());
                let properties = [
                    Property::Sorted(None, Direction::Ascending),
                    Property::Distinct(None),
                ];
                Some(Vec::from(properties.map(|it| Fact::Is(tree.clone(), it))))
            }
            Meaning::NoLeadingZero if inputs.kind(&inputs.leaf(place)) == Kind::Text => {
                let leaf = inputs.leaf(place);
                let allows_zero =
                    self.has(Meaning::ExceptZero) || inputs.texts(&leaf).contains(&"0");
                is(&leaf, Property::WithoutLeadingZero { allows_zero })
            }
            // This is "is in the range" or "is in increasing order".
            Meaning::In
                if !self.members.is_empty()
                    || self.words.iter().any(|it| matches!(it, Meaning::Sorted(_))) =>
            {
                Some(Vec::new())
            }
            Meaning::In => {
                let tree = inputs
                    .roots()
                    .find(|root| inputs.kind(root) == Kind::Tree)?;
                on_object(word, &Term::value(&tree), subject, inputs)
            }
            Meaning::Permutation => {
                let [Member::Range(low, high)] = &self.members[..] else {
                    return None;
                };
                let count = high
                    .clone()
                    .combine(Operator::Subtract, low.clone())
                    .plus(1);
                let mut facts = vec![Fact::Is(place.clone(), Property::Distinct(None))];
                facts.extend(compare(
                    &Term::length(place),
                    Comparison::Equal,
                    &count,
                    inputs,
                )?);
                Some(facts)
            }
            Meaning::Edges(network) => {
                is(&Place::parameter(place.root()), Property::Edges(network))
            }
            Meaning::NoLeadingZero | Meaning::Multiple | Meaning::Divisor | Meaning::By => None,
            _ => Some(Vec::new()),
        }
    }

    /// Finds the list that is sorted or distinct, and the column that is so, if it is only one.
    fn list_and_column(
        &self,
        subject: &Subject,
        inputs: &Inputs,
    ) -> Option<(Place, Option<usize>)> {
        let key = self.objects.iter().find_map(|object| match object {
            (Meaning::By, Term::Of(Quantity::Value(key))) => Some(key),
            _ => None,
        });
        let place = key.unwrap_or(subject.place());
        match place.parent() {
            None if inputs.has_length(place) => Some((place.clone(), None)),
            None => None,
            Some((row, Step::Field(column))) => Some((row.parent()?.0, Some(column))),
            // "`rows[i]` is sorted" is about each row, and "the items of `rows` are" about all.
            Some(_)
                if inputs.has_items(place)
                    && !subject.is_by_word
                    && (!self.has(Meaning::Distinct)
                        || self.has(Meaning::MadeOf)
                        || self.has(Meaning::Strictly)) =>
            {
                Some((place.clone(), None))
            }
            Some((list, Step::EachItem)) => Some((list, None)),
        }
    }

    fn distinct(&self, subject: &Subject, all: &[Subject], inputs: &Inputs) -> Option<Vec<Fact>> {
        let is_single = |it: &Subject| it.place().is_parameter() && !inputs.has_items(it.place());
        let is_column = |it: &Subject| matches!(it.place().parent(), Some((_, Step::Field(_))));
        if all.len() > 1
            && (all.iter().all(is_single) || all.iter().all(is_column))
            && !subject.is_by_word
        {
            let others = all.iter().take_while(|other| *other != subject);
            let differs = |other: &Subject| {
                Fact::Compare(other.to_term(), Comparison::Unequal, subject.to_term())
            };
            return Some(others.map(differs).collect());
        }
        let (list, column) = self.list_and_column(subject, inputs)?;
        // Nothing can declare that values differ across lists, or across the rows of a grid.
        let is_across_rows = if column.is_some() || list == *subject.place() && !list.is_parameter()
        {
            false
        } else if list.is_parameter() {
            inputs.has_items(&list.items()) && inputs.width(&list.items()).is_none_or(|it| it > 4)
        } else {
            !subject.is_by_word
        };
        let is_across_lists =
            all.len() > 1 && !self.has(Meaning::Each) && !share_an_item(all, inputs);
        if is_across_rows || is_across_lists {
            return None;
        }
        Some(vec![Fact::Is(list, Property::Distinct(column))])
    }
}

/// Says whether two of these lists have an item in common in some example.
fn share_an_item(lists: &[Subject], inputs: &Inputs) -> bool {
    let [first, second] = [0, 1].map(|index| inputs.by_case(&inputs.leaf(lists[index].place())));
    let mut cases = first.iter().zip(&second);
    cases.any(|(first, second)| {
        let seen: BTreeSet<String> = first.iter().map(|it| it.to_string()).collect();
        second.iter().any(|item| seen.contains(&item.to_string()))
    })
}

fn on_object(word: Meaning, term: &Term, subject: &Subject, inputs: &Inputs) -> Option<Vec<Fact>> {
    let divides = |divisor: Term, number: Term| {
        compare(
            &number.combine(Operator::Remainder, divisor),
            Comparison::Equal,
            &Term::Number(0),
            inputs,
        )
    };
    let place = subject.place();
    match (word, term) {
        (Meaning::Multiple, _) => divides(term.clone(), subject.to_term()),
        (Meaning::Divisor, _) => divides(subject.to_term(), term.clone()),
        (Meaning::By, _) => Some(Vec::new()),
        (Meaning::In, Term::Of(Quantity::Value(list)))
            if inputs.has_items(&Place::parameter(list.root())) =>
        {
            let is_list_of_them =
                inputs.kind(place) != inputs.kind(&Place::parameter(list.root()).items());
            let item = if is_list_of_them {
                place.items()
            } else {
                place.clone()
            };
            Some(vec![Fact::Is(item, Property::ItemOf(list.root()))])
        }
        // This gives only permutations of a list that has no repeats, and no other is drawn.
        (Meaning::Permutation, Term::Of(Quantity::Value(list))) if inputs.has_items(list) => {
            Some(vec![
                Fact::Compare(Term::length(place), Comparison::Equal, Term::length(list)),
                Fact::Is(place.items(), Property::ItemOf(list.root())),
                Fact::Is(place.clone(), Property::Distinct(None)),
                Fact::Is(list.clone(), Property::Distinct(None)),
            ])
        }
        _ => None,
    }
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
