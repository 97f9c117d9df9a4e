//! Splits the text of a *form*, such as `[1..=9; n]`, into tokens, and steps through them.

use crate::declaration::{Entry, Form};
use crate::text::{regex, show};
use anyhow::{Error, Result, anyhow, ensure};
use regex_lite::Match;

/// These limits keep the parser's recursion shallow.
const TOKEN_LIMIT: usize = 1000;
const NESTING_LIMIT: usize = 32;

pub struct Parser<'a> {
    name: &'a str,
    text: &'a str,
    tokens: Vec<Match<'a>>,
    /// This is the index of the next token.
    pub position: usize,
    /// This many brackets are open.
    depth: usize,
    /// These are the entries above this one, which its bounds may name.
    pub earlier: &'a [Entry],
}

impl<'a> Parser<'a> {
    /// Parses the whole `text` of the entry `name`.
    pub fn parse(name: &'a str, text: &'a str, earlier: &'a [Entry]) -> Result<Form> {
        let token = regex!(
            r#"(?x)
              \.\.=?                                     # a range mark
            | \d[\d_]* (?:\.\d+)? (?:[eE][+-]?\d+)?      # a number
            | '(?:\\.|[^'\\])*' | "(?:\\.|[^"\\])*"      # quoted text
            | [\w\x{80}-\x{10ffff}]+                     # a name
            | \S                                         # any other sign
            "#
        );
        let tokens: Vec<Match> = token.find_iter(text).collect();
        ensure!(tokens.len() <= TOKEN_LIMIT, "`{name}` is too long");
        let mut parser = Parser {
            name,
            text,
            tokens,
            position: 0,
            depth: 0,
            earlier,
        };
        let form = parser.form()?;
        if parser.position < parser.tokens.len() {
            return Err(parser.error_here("expected the end"));
        }
        Ok(form)
    }

    /// Makes an error that points at the token with this index.
    pub fn error_at(&self, position: usize, cause: &str) -> Error {
        let offset = match self.tokens.get(position) {
            Some(token) => token.start(),
            None => self.text.len(),
        };
        let before_mark = format!("{} = \"{}", self.name, &self.text[..offset]);
        let indent = " ".repeat(show::columns(&before_mark));
        anyhow!("{cause}\n  {} = \"{}\"\n  {indent}^", self.name, self.text)
    }

    pub fn error_here(&self, cause: &str) -> Error {
        self.error_at(self.position, cause)
    }

    /// Returns the tokens that have not been read yet.
    pub fn remaining(&self) -> impl Iterator<Item = &'a str> {
        self.tokens.iter().skip(self.position).map(Match::as_str)
    }

    /// Returns the next token, which is empty at the end.
    pub fn peek(&self) -> &'a str {
        self.remaining().next().unwrap_or_default()
    }

    pub fn advance(&mut self) -> &'a str {
        let token = self.peek();
        self.position += 1;
        token
    }

    /// Moves past `token` if it comes next, and says whether it did.
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.peek() == token;
        if found {
            self.advance();
        }
        found
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) {
            Ok(())
        } else {
            Err(self.error_here(&format!("expected `{token}`")))
        }
    }

    pub fn open(&mut self, bracket: &str) -> Result<()> {
        self.expect(bracket)?;
        if self.depth == NESTING_LIMIT {
            return Err(self.error_here("this is nested too deep"));
        }
        self.depth += 1;
        Ok(())
    }

    pub fn close(&mut self, bracket: &str) -> Result<()> {
        self.depth -= 1;
        self.expect(bracket)
    }

    /// Reads one or more items with commas between them, up to a closing parenthesis.
    pub fn comma_separated<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") && self.peek() != ")" {
            items.push(item(self)?);
        }
        Ok(items)
    }
}
