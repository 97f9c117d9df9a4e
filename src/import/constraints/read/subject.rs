//! Reads a subject: the part of the input that a clause speaks of.
//!
//! Examples are "the length of each item of `words`" or `grid[i][j]`.

use super::cursor::TokenCursor;
use super::lexer::Token;
use super::phrases::Meaning;
use crate::import::constraints::fact::{Place, Quantity, Term};
use crate::import::constraints::inputs::{Inputs, Kind};
use crate::value::{NodeKind, Type};

#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub quantity: Quantity,
    pub is_total: bool,
    /// Whether it was reached by a word such as "elements", and not by an index.
    pub is_by_word: bool,
    /// Whether it is the characters of the string at its place.
    pub is_characters: bool,
}

impl Subject {
    pub fn at(place: Place) -> Subject {
        Subject {
            quantity: Quantity::Value(place),
            is_total: false,
            is_by_word: false,
            is_characters: false,
        }
    }

    pub fn place(&self) -> &Place {
        self.quantity.place()
    }

    pub fn is_length(&self) -> bool {
        matches!(self.quantity, Quantity::Length(_))
    }

    pub fn to_term(&self) -> Term {
        if self.is_total {
            Term::Total(self.quantity.clone())
        } else {
            Term::Of(self.quantity.clone())
        }
    }

    /// Applies a word such as "length". One that makes no sense here leaves the subject as it is.
    pub fn narrow(&mut self, word: Meaning, inputs: &Inputs) {
        let place = self.place().clone();
        match word {
            Meaning::Length | Meaning::Nodes if inputs.has_length(&place) => {
                self.quantity = Quantity::Length(place);
            }
            Meaning::Width if inputs.has_length(&place.items()) => {
                self.quantity = Quantity::Length(place.items());
            }
            Meaning::Item | Meaning::NodeValue if !self.is_length() => {
                self.is_characters = inputs.kind(&place) == Kind::Text && !self.is_by_word;
                if inputs.has_items(&place) {
                    self.quantity = Quantity::Value(place.items());
                }
                self.is_by_word = true;
            }
            Meaning::Sum => {
                if !self.is_length() {
                    self.quantity = Quantity::Value(inputs.leaf(&place));
                }
                self.is_total = true;
            }
            _ => {}
        }
    }
}

/// One name as a clause mentions it, with words such as "length" before and after it.
pub struct Mention {
    before: Vec<Meaning>,
    pub subjects: Vec<Subject>,
    after: Vec<Meaning>,
}

impl TokenCursor<'_> {
    /// Reads subjects with commas or "and" between them. In `a, b의 길이` the words after the last
    /// apply to all, as those before the first do in "the lengths of a and b".
    pub fn subjects(&mut self) -> Option<Vec<Subject>> {
        let Mention {
            before,
            mut subjects,
            after,
        } = self.attempt(TokenCursor::mention)?;
        // The subjects from this one on have had no word after them.
        let mut first_bare = if after.is_empty() { 0 } else { subjects.len() };
        while let Some(mut next) = self.attempt(TokenCursor::further_mention) {
            if next.before.is_empty() && next.after.is_empty() {
                self.narrow_all(&mut next.subjects, &before);
            }
            self.narrow_all(&mut subjects[first_bare..], &next.after);
            subjects.extend(next.subjects);
            if !next.after.is_empty() {
                first_bare = subjects.len();
            }
        }
        Some(subjects)
    }

    fn further_mention(&mut self) -> Option<Mention> {
        let has_comma = self.eat_punct(',');
        if !self.eat(&Token::Word(Meaning::And)) && !has_comma {
            return None;
        }
        let mention = self.mention()?;
        if self.is_at_operator() {
            None
        } else {
            Some(mention)
        }
    }

    pub fn narrow_all(&self, subjects: &mut [Subject], words: &[Meaning]) {
        for subject in subjects {
            for word in words {
                subject.narrow(*word, self.vocabulary.inputs);
            }
        }
    }

    /// Reads one mention. A tree's nodes need no name, and then stand for those of every tree.
    pub fn mention(&mut self) -> Option<Mention> {
        use Meaning::{Item, Length, NodeValue, Nodes, Numeric, Sum, Width};
        let mut before = Vec::new();
        while let Some(word) = self.word(|it| {
            matches!(
                it,
                Length | Width | Item | Sum | Nodes | NodeValue | Numeric
            )
        }) {
            before.insert(0, if word == Numeric { Item } else { word });
        }
        let is_name_next = matches!(self.peek(), Some(Token::Name(_)));
        let named = self.attempt(|cursor| {
            cursor.skip_fillers();
            cursor.indexed_name()
        });
        let mut subjects = match named {
            Some(subject) => vec![subject],
            None if before.iter().any(|it| matches!(it, Nodes | NodeValue)) => {
                self.word(|it| it == Meaning::SearchTree);
                self.linked_parameters()?
            }
            None => return None,
        };
        // "The elements `a[i]`" are not the elements of `a[i]`.
        if is_name_next && !subjects[0].place().is_parameter() {
            before.retain(|word| *word != Item);
        }
        if before.contains(&Item) && before.contains(&Nodes) {
            before.retain(|word| *word != Nodes);
        }
        let mut after = Vec::new();
        while let Some(word) = self
            .word(|it| matches!(it, Length | Width | Item | Sum))
            .or_else(|| self.attempt(TokenCursor::word_for_item))
        {
            // "The value of each item" goes no deeper than the item.
            if word != Item || after.last() != Some(&Item) {
                after.push(word);
            }
        }
        before.dedup();
        self.narrow_all(&mut subjects, &after);
        self.narrow_all(&mut subjects, &before);
        Some(Mention {
            before,
            subjects,
            after,
        })
    }

    /// Reads a word that we do not know but can only mean an item, as in `prices의 각 가격은`.
    fn word_for_item(&mut self) -> Option<Meaning> {
        self.eat(&Token::Word(Meaning::Filler));
        match self.tokens[self.position..] {
            [
                Token::Word(Meaning::Every),
                Token::Unknown(_),
                Token::Word(Meaning::Topic),
                ..,
            ] => {
                self.position += 2;
                Some(Meaning::Item)
            }
            _ => None,
        }
    }

    /// Returns the trees among the parameters, or else the linked lists, or else all lists of
    /// numbers.
    fn linked_parameters(&self) -> Option<Vec<Subject>> {
        let inputs = self.vocabulary.inputs;
        let mut roots: Vec<Place> = inputs.roots().collect();
        for node in [Type::Node(NodeKind::Tree), Type::Node(NodeKind::List)].map(Some) {
            if roots.iter().any(|root| inputs.type_at(root) == node) {
                roots.retain(|root| inputs.type_at(root) == node);
            }
        }
        roots.retain(|root| inputs.kind(&root.items()) == Kind::Integer);
        roots.first()?;
        Some(roots.into_iter().map(Subject::at).collect())
    }

    pub fn indexed_name(&mut self) -> Option<Subject> {
        let inputs = self.vocabulary.inputs;
        let Token::Name(name) = self.advance()? else {
            return None;
        };
        // A statement may call its only list by another name than its examples do.
        let is_used_as_list = name.len() > 2
            && matches!(
                self.tokens[self.position..],
                [Token::Punct('['), Token::Name(_), Token::Punct(']'), ..]
            );
        let mut lists = inputs.roots().filter(|root| inputs.has_items(root));
        let quantity = match (self.vocabulary.look_up(name), lists.next(), lists.next()) {
            (Some(Term::Of(quantity)), ..) => quantity,
            (None, Some(only), None) if is_used_as_list => Quantity::Value(only),
            (None, ..)
                if inputs.parameters.len() == 1 && ["str", "arr"].contains(&name.as_str()) =>
            {
                Quantity::Value(Place::parameter(0))
            }
            _ => return None,
        };
        let mut subject = Subject {
            quantity,
            ..Subject::at(Place::parameter(0))
        };
        let mut indices = Vec::new();
        while let [Token::Punct('['), index, Token::Punct(']'), rest @ ..] =
            &self.tokens[self.position..]
        {
            let place = &subject.place().clone();
            subject.is_characters = inputs.kind(place) == Kind::Text;
            let is_any_row = rest.first() == Some(&Token::Word(Meaning::Length));
            subject.quantity = Quantity::Value(match index {
                // The diagonal of a grid is no place that a fact could name.
                Token::Name(_) if indices.contains(&index) => return None,
                Token::Name(_) if inputs.kind(place) == Kind::Text => place.clone(),
                _ if !inputs.has_items(place) => return None,
                Token::Number(0) if is_any_row && place.is_parameter() => place.items(),
                Token::Number(number) => place.field(usize::try_from(*number).ok()?),
                Token::Name(name) if name.len() == 1 => place.items(),
                _ => return None,
            });
            indices.push(index);
            self.position += 3;
        }
        // `a[i + 1]` is not understood, and must not be taken for `a`.
        if let [
            Token::Punct('['),
            Token::Name(_),
            Token::Punct('+' | '-' | '.'),
            ..,
        ] = self.tokens[self.position..]
        {
            return None;
        }
        Some(subject)
    }
}
