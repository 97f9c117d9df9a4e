//! Turns what a clause says of its subjects into facts.

mod arrangement;
mod members;

pub use members::Member;

use super::formula::compare;
use super::phrases::{DIGITS, Meaning};
use super::subject::Subject;
use crate::import::constraints::fact::{Fact, Place, Property, Quantity, Term};
use crate::import::constraints::inputs::{Inputs, Kind};
use crate::inputs::forms::Direction;
use crate::inputs::{Comparison, Operator};

#[derive(Default)]
pub struct Predicates {
    pub bounds: Vec<(Comparison, Term)>,
    pub members: Vec<Member>,
    pub words: Vec<Meaning>,
    /// Words that come with a term, as "a multiple of" does.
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
                inputs.has_edges(place)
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
            // A first line on "the two numbers" can only mean the parameters.
            if context.is_empty() && inputs.roots().all(|it| inputs.kind(&it) == Kind::Integer) {
                subjects = inputs.roots().map(Subject::at).collect();
            }
            for subject in subjects
                .iter_mut()
                .filter(|it| is_about_items && it.is_length())
            {
                *subject = Subject::at(subject.place().items());
            }
            return subjects;
        }
        let mut places: Vec<Place> = inputs.inputs_of_one_test();
        places.retain(fits);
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
            Meaning::Signed(min) => compare(
                &self.number_of(subject, inputs),
                Comparison::AtLeast,
                &Term::Number(min),
                inputs,
            ),
            Meaning::NonZero => compare(
                &self.number_of(subject, inputs),
                Comparison::Unequal,
                &Term::Number(0),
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
            Meaning::Distinct
                if subject.is_characters
                    || self.members.iter().any(|it| matches!(it, Member::Class(_))) =>
            {
                self.on_word(Meaning::DistinctCharacters, subject, all, inputs)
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
            // As in "is in the range" or "is in increasing order".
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
                let mut lists = inputs.inputs_of_one_test().into_iter();
                is(
                    &lists.find(|list| place.0.starts_with(&list.0))?,
                    Property::Edges(network),
                )
            }
            Meaning::NoLeadingZero | Meaning::Multiple | Meaning::Divisor | Meaning::By => None,
            _ => Some(Vec::new()),
        }
    }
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
        // This gives only permutations of a list that has no repeats, and no other is generated.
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
