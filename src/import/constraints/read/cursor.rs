//! Steps through the tokens of a clause.
//!
//! `subject`, `arithmetic` and `formula` read larger things with it.

use super::lexer::Token;
use super::phrases::Meaning;
use super::vocabulary::Vocabulary;

pub struct TokenCursor<'a> {
    pub tokens: &'a [Token],
    pub position: usize,
    pub vocabulary: &'a Vocabulary<'a>,
}

impl<'a> TokenCursor<'a> {
    pub fn new(tokens: &'a [Token], vocabulary: &'a Vocabulary<'a>) -> TokenCursor<'a> {
        TokenCursor {
            tokens,
            position: 0,
            vocabulary,
        }
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.position)
    }

    pub fn advance(&mut self) -> Option<&'a Token> {
        let token = self.peek()?;
        self.position += 1;
        Some(token)
    }

    pub fn eat(&mut self, token: &Token) -> bool {
        let is_next = self.peek() == Some(token);
        self.position += usize::from(is_next);
        is_next
    }

    pub fn eat_punct(&mut self, ch: char) -> bool {
        self.eat(&Token::Punct(ch))
    }

    pub fn expect_punct(&mut self, ch: char) -> Option<()> {
        if self.eat_punct(ch) { Some(()) } else { None }
    }

    pub fn skip_fillers(&mut self) {
        while let Some(Token::Word(Meaning::Filler | Meaning::Each | Meaning::Every)) = self.peek()
        {
            self.position += 1;
        }
    }

    /// Moves past any fillers and one word that `is_wanted` accepts, or else does not move.
    pub fn word(&mut self, is_wanted: impl Fn(Meaning) -> bool) -> Option<Meaning> {
        self.attempt(|cursor| {
            cursor.skip_fillers();
            match cursor.advance()? {
                Token::Word(meaning) if is_wanted(*meaning) => Some(*meaning),
                _ => None,
            }
        })
    }

    /// Tries to read something, and goes back if that fails.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.position;
        let outcome = read(self);
        if outcome.is_none() {
            self.position = start;
        }
        outcome
    }

    pub fn is_at_operator(&self) -> bool {
        self.peek().is_some_and(Token::is_operator)
    }
}
