//! Deals with unknown Korean words at the start of a clause.
//!
//! They either explain the name that follows them, or stand in for one.

use super::cursor::TokenCursor;
use super::lexer::Token;
use super::phrases::{DIGITS, Meaning};
use super::subject::Subject;
use crate::import::constraints::inputs::Kind;

const TOPIC: Token = Token::Word(Meaning::Topic);

impl TokenCursor<'_> {
    /// Moves past such words if it can tell what they are for. Returns the subject that they stand
    /// for, unless a name follows them.
    pub fn opening_prose(&mut self, context: &[Subject]) -> Option<Subject> {
        let prose = &self.tokens[..self.tokens.iter().take_while(|it| is_prose(it)).count()];
        let last_unknown = prose
            .iter()
            .rposition(|it| matches!(it, Token::Unknown(_)))?;
        let topic = prose.iter().rposition(|token| *token == TOPIC);

        // In "its length is n or less", the name is not the subject.
        let mut after = TokenCursor::new(&self.tokens[prose.len()..], self.vocabulary);
        let is_before_name = after.peek().is_some_and(|it| self.vocabulary.knows(it));
        let has_own_topic =
            after.subjects().is_some() && after.word(|it| it == Meaning::Topic).is_some();
        if is_before_name && (has_own_topic || prose.last() != Some(&TOPIC)) {
            self.position = prose.len();
            return None;
        }
        let topic = topic.filter(|&topic| topic > last_unknown)?;
        let subject = self.subject_meant_by(&prose[..topic], context)?;
        self.position = topic + 1;
        Some(subject)
    }

    fn subject_meant_by(&self, prose: &[Token], context: &[Subject]) -> Option<Subject> {
        let inputs = self.vocabulary.inputs;
        let mut words = Vec::new();
        for token in prose {
            if let Token::Unknown(word) = token {
                words.push(word.as_str());
            }
        }
        let mut rest = self.tokens[prose.len()..].iter();
        let lists_characters = rest.any(|it| matches!(it, Token::Word(Meaning::Class(_))));
        let place = match context.first().map(|it| inputs.leaf(it.place())) {
            Some(text) if lists_characters && inputs.kind(&text) == Kind::Text => text,
            _ => self.vocabulary.by_gloss(&words)?,
        };

        let is_each =
            prose.first() == Some(&Token::Word(Meaning::Every)) && inputs.has_items(&place);
        let is_counted = self.tokens.last() == Some(&Token::Word(Meaning::Counted));
        let steps: &[Meaning] = match prose.last()? {
            Token::Word(Meaning::Length) if is_each => &[Meaning::Item, Meaning::Length],
            _ if is_each => &[Meaning::Item],
            _ if is_counted && !lists_characters => &[Meaning::Length],
            // "The length of a name" is not that of the list of names.
            Token::Word(Meaning::Length) if inputs.kind(&place.items()) == Kind::Text => {
                return None;
            }
            Token::Word(Meaning::Length | Meaning::Numeric) => &[Meaning::Length],
            _ => &[Meaning::Item],
        };
        let mut subject = Subject::at(place);
        for step in steps {
            subject.narrow(*step, inputs);
        }
        Some(subject)
    }
}

fn is_prose(token: &Token) -> bool {
    use Meaning::{And, Class, Each, Every, Filler, Item, Length, Numeric, Topic, Width};
    match token {
        Token::Unknown(_) | Token::Punct(',') | Token::Word(Class(DIGITS)) => true,
        Token::Word(word) => [
            Filler, Topic, And, Length, Width, Item, Numeric, Each, Every,
        ]
        .contains(word),
        _ => false,
    }
}
