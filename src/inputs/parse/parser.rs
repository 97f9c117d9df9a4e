//! The tokenizer and token cursor for a form or a condition, such as `[1..=9; n]`.

use crate::inputs::{SymbolTable, Total};
use crate::text::{regex, show};
use anyhow::{Error, Result, anyhow, ensure};
use regex_lite::Match;

/// Limits that keep the parser's recursion shallow.
const TOKEN_LIMIT: usize = 1000;
const NESTING_LIMIT: usize = 32;

pub struct Parser<'a> {
    /// What stands before the text in the file, such as `n = `.
    prefix: String,
    text: &'a str,
    tokens: Vec<Match<'a>>,
    /// The index of the next token.
    pub position: usize,
    /// Number of open brackets.
    depth: usize,
    pub names: &'a mut SymbolTable,
    /// For each open list, whether its item has used `index()`.
    pub open_lists: Vec<bool>,
    /// The totals that a condition may use. A form may use none.
    pub totals: &'a [Total],
}

impl<'a> Parser<'a> {
    pub fn new(prefix: String, text: &'a str, names: &'a mut SymbolTable) -> Result<Parser<'a>> {
        let token = regex!(
            r#"(?x)
              \.\.=?                                     # a range mark
            | [<>=!]=                                    # a comparison
            | \d[\d_]* (?:\.\d+)? (?:[eE][+-]?\d+)?      # a number
            | '(?:\\.|[^'\\])*' | "(?:\\.|[^"\\])*"      # quoted text
            | [\w\x{80}-\x{10ffff}]+                     # a name
            | \S                                         # any other character
            "#
        );
        let tokens: Vec<Match> = token.find_iter(text).collect();
        ensure!(tokens.len() <= TOKEN_LIMIT, "this is too long");
        Ok(Parser {
            prefix,
            text,
            tokens,
            position: 0,
            depth: 0,
            names,
            open_lists: Vec::new(),
            totals: &[],
        })
    }

    pub fn expect_end(&self) -> Result<()> {
        if self.position < self.tokens.len() {
            return Err(self.error_here("expected the end"));
        }
        Ok(())
    }

    /// Makes an error that points at the token with this index.
    pub fn error_at(&self, position: usize, cause: &str) -> Error {
        let offset = match self.tokens.get(position) {
            Some(token) => token.start(),
            None => self.text.len(),
        };
        let before_mark = format!("{}\"{}", self.prefix, &self.text[..offset]);
        let indent = " ".repeat(show::columns(&before_mark));
        anyhow!("{cause}\n  {}\"{}\"\n  {indent}^", self.prefix, self.text)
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

    /// Returns the tokens up to the end of the current part: a comma, a semicolon or a closing
    /// bracket that belongs to no bracket among them.
    pub fn rest_of_part(&self) -> Vec<&'a str> {
        let mut part = Vec::new();
        let mut depth = 0;
        for token in self.remaining() {
            match token {
                "," | ";" | ")" | "]" | "}" if depth == 0 => break,
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
            part.push(token);
        }
        part
    }

    /// Returns the tokens between the parenthesis that comes next and its partner.
    pub fn inside_parentheses(&self) -> Vec<&'a str> {
        let mut inside = Vec::new();
        let mut depth = 0;
        for token in self.remaining().skip(1) {
            match token {
                ")" if depth == 0 => break,
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            inside.push(token);
        }
        inside
    }

    pub fn advance(&mut self) -> &'a str {
        let token = self.peek();
        self.position += 1;
        token
    }

    /// Moves past `token` if it comes next, and returns whether it did.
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

    /// Reads one or more items with commas between them, up to a closing bracket.
    pub fn comma_separated<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") && !matches!(self.peek(), ")" | "}") {
            items.push(item(self)?);
        }
        Ok(items)
    }
}
