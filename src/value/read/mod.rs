//! Parses values from text.
//!
//! People copy cases from statements, source code and word processors, so the parser accepts JSON
//! and also `(1, 2)`, `{1, 2}`, `True`, curly quotes, bare words and comments. serde_json would not
//! do: it accepts only JSON, and rounds integers beyond 64 bits.

mod literal;
#[cfg(test)]
mod tests;

use super::Value;
use super::packed::{I64_DIGITS, PackedIntegers};
use crate::text::{is_identifier_char, line_at, show};
use anyhow::{Error, Result, anyhow};
use std::collections::BTreeMap;
use std::fmt::Display;

const MAX_DEPTH: usize = 100;

/// Maximum columns of input quoted in an error.
const QUOTED_WIDTH: usize = 20;

/// One of a case's values, with its name if it was written `name = value`.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    pub name: Option<String>,
    pub value: Value,
}

impl Argument {
    pub fn unnamed(value: Value) -> Argument {
        Argument { name: None, value }
    }
}

/// Reads values separated by commas, tabs or lines. Errors count lines from `first_line`.
pub fn read_arguments(text: &str, first_line: usize) -> Result<Vec<Argument>> {
    let mut parser = ValueParser::new(text, first_line);
    let mut arguments = Vec::new();
    while parser.peek().is_some() {
        let name = parser.name();
        let value = parser.value(ValueContext::TopLevel)?;
        arguments.push(Argument { name, value });
        parser.eat(',');
    }
    Ok(arguments)
}

/// Reads exactly one value. Errors count lines from `first_line`.
pub fn read_value(text: &str, first_line: usize) -> Result<Value> {
    let mut parser = ValueParser::new(text, first_line);
    let value = parser.value(ValueContext::TopLevel)?;
    parser.eat(',');
    match parser.peek() {
        None => Ok(value),
        Some(_) => Err(parser.expected("only one value (a list needs brackets, and text quotes)")),
    }
}

/// Reads a function's result: one value, or a count and a prefix as in `2, nums = [1,2,_]`.
pub fn read_result(text: &str, first_line: usize) -> Result<Value> {
    let error = match read_value(text, first_line) {
        Ok(value) => return Ok(value),
        Err(error) => error,
    };
    if let Ok([count, list]) = read_arguments(text, first_line).as_deref()
        && let (Value::Int(count), Some(name)) = (&count.value, &list.name)
        && let Some(items) = list.value.as_list()
    {
        return Ok(Value::count_and_prefix(*count, name, items));
    }
    Err(error)
}

/// The context of a value, which decides what ends it if it is unquoted.
#[derive(Clone, Copy, PartialEq)]
enum ValueContext {
    TopLevel,
    InBrackets,
    /// Between braces, where the value may turn out to be a key.
    MaybeKey,
}

impl ValueContext {
    fn ends_bare_text(self, ch: char) -> bool {
        match ch {
            '\n' | '\t' | ',' => true,
            ']' | '}' | '(' | ')' => self != ValueContext::TopLevel,
            ':' => self == ValueContext::MaybeKey,
            _ => false,
        }
    }
}

struct ValueParser<'a> {
    text: &'a str,
    /// Offset of the next byte to read.
    at: usize,
    first_line: usize,
    /// Number of open brackets.
    depth: usize,
}

impl<'a> ValueParser<'a> {
    fn new(text: &'a str, first_line: usize) -> ValueParser<'a> {
        ValueParser {
            text,
            at: 0,
            first_line,
            depth: 0,
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn error(&self, offset: usize, cause: impl Display) -> Error {
        let line = self.first_line + line_at(self.text.as_bytes(), offset) - 1;
        anyhow!("line {line}: {cause}")
    }

    fn expected(&self, what: &str) -> Error {
        match self.rest().lines().next() {
            Some(line) => {
                let found = show::clipped(line, QUOTED_WIDTH);
                self.error(self.at, format!("expected {what}, found `{found}`"))
            }
            None => {
                let end = self.text.trim_end().len();
                self.error(end, format!("expected {what}, found the end"))
            }
        }
    }

    /// Skips whitespace and comments, and returns the next character.
    fn peek(&mut self) -> Option<char> {
        loop {
            match self.rest().chars().next()? {
                '/' if self.rest().starts_with("//") => {
                    self.at += self.rest().find('\n').unwrap_or(self.rest().len());
                }
                ch if is_space(ch) => self.at += ch.len_utf8(),
                ch => return Some(ch),
            }
        }
    }

    /// Consumes `ch` if it comes next, and returns whether it did.
    fn eat(&mut self, ch: char) -> bool {
        let found = self.peek() == Some(ch);
        if found {
            self.at += ch.len_utf8();
        }
        found
    }

    /// Consumes `name =` if it comes next, and returns the name.
    fn name(&mut self) -> Option<String> {
        let rest = self.rest();
        let length = rest.find(|ch| !is_identifier_char(ch))?;
        let (name, after) = rest.split_at(length);
        let after = after.trim_start_matches(|ch| ch != '\n' && is_space(ch));
        let value = after.strip_prefix('=')?;
        if name.chars().next()?.is_ascii_digit() || value.starts_with('=') {
            return None;
        }
        self.at = self.text.len() - value.len();
        Some(name.to_owned())
    }

    fn value(&mut self, context: ValueContext) -> Result<Value> {
        let next = self.peek();
        if self.depth > MAX_DEPTH {
            let cause = format!("values may nest only {MAX_DEPTH} deep");
            return Err(self.error(self.at, cause));
        }
        match next {
            Some('[') => self.collection(']'),
            Some('{') => self.collection('}'),
            Some('(') if context == ValueContext::TopLevel && self.is_at_parenthesis_word() => {
                self.bare_value(context)
            }
            Some('(') => self.collection(')'),
            Some(quote @ ('"' | '\'' | '“' | '”' | '‘' | '’')) => self.string(quote),
            None | Some(',' | ']' | '}') => Err(self.expected("a value")),
            Some(_) => self.bare_value(context),
        }
    }

    /// Returns whether a word made only of parentheses comes next. A word such as `(()(` can only
    /// be a string, while `()` is an empty tuple.
    fn is_at_parenthesis_word(&self) -> bool {
        let word = self.bare_text(ValueContext::TopLevel).trim_end();
        word.len() > 2 && word.chars().all(|ch| ch == '(' || ch == ')')
    }

    /// Reads a list in any kind of brackets, or a map in braces.
    fn collection(&mut self, close: char) -> Result<Value> {
        if close == ']'
            && let Some((list, length)) = PackedIntegers::read(self.rest().as_bytes())
        {
            self.at += length;
            return Ok(Value::List(list.into()));
        }
        let opened_at = self.at;
        self.at += 1;
        self.depth += 1;
        let in_braces = close == '}';
        let context = if in_braces {
            ValueContext::MaybeKey
        } else {
            ValueContext::InBrackets
        };
        let mut items = Vec::new();
        let mut fields = BTreeMap::new();
        if close == ']' {
            self.plain_integers(&mut items);
        }
        while !self.eat(close) {
            if self.peek().is_none() {
                return Err(self.error(opened_at, format!("the closing `{close}` is missing")));
            }
            let value = self.value(context)?;
            if in_braces && items.is_empty() && value.is_scalar() && self.eat(':') {
                self.field(value, &mut fields)?;
            } else if fields.is_empty() {
                items.push(value);
            } else {
                return Err(self.expected("`:`"));
            }
            if !self.eat(',') && self.peek().is_some_and(|next| next != close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        self.depth -= 1;
        if in_braces && items.is_empty() {
            Ok(Value::Map(fields))
        } else {
            Ok(Value::list(items))
        }
    }

    /// Reads the value that follows `key:`, and adds it to `fields`.
    fn field(&mut self, key: Value, fields: &mut BTreeMap<String, Value>) -> Result<()> {
        let key = match key {
            Value::Str(text) | Value::Word(text) => text,
            other => other.to_string(),
        };
        if fields.contains_key(&key) {
            return Err(self.error(self.at, format!("the key {key:?} is given twice")));
        }
        fields.insert(key, self.value(ValueContext::InBrackets)?);
        Ok(())
    }

    /// Reads the leading integers of a list: a fast path, since large cases are mostly integers.
    /// Stops before the first unusual item, and before the closing `]`.
    fn plain_integers(&mut self, items: &mut Vec<Value>) {
        let mut number: i64 = 0;
        let mut digits = 0;
        let mut is_negative = false;
        for (offset, &byte) in self.text.as_bytes().iter().enumerate().skip(self.at) {
            match byte {
                // A second digit may not follow a leading zero.
                b'0'..=b'9' if digits == 0 || (number > 0 && digits < I64_DIGITS) => {
                    number = number * 10 + i64::from(byte - b'0');
                    digits += 1;
                }
                b',' | b']' if digits > 0 => {
                    let signed = if is_negative { -number } else { number };
                    items.push(Value::Int(signed.into()));
                    if byte == b']' {
                        self.at = offset;
                        return;
                    }
                    self.at = offset + 1;
                    number = 0;
                    digits = 0;
                    is_negative = false;
                }
                b'-' if digits == 0 && !is_negative => is_negative = true,
                b' ' if digits == 0 && !is_negative => {}
                _ => return,
            }
        }
    }

    fn string(&mut self, quote: char) -> Result<Value> {
        let opened_at = self.at;
        self.at += quote.len_utf8();
        let close = match quote {
            '“' => '”',
            '‘' => '’',
            same => same,
        };
        let mut text = String::new();
        loop {
            let rest = self.rest();
            let plain_length = rest.find([close, '\\', '\n']).unwrap_or(rest.len());
            text += &rest[..plain_length];
            self.at += plain_length;
            if self.rest().starts_with(close) {
                self.at += close.len_utf8();
                return Ok(Value::Str(text));
            }
            let Some(escape) = self.rest().strip_prefix('\\') else {
                return Err(self.error(opened_at, format!("the closing {close} is missing")));
            };
            let Some((ch, after)) = literal::unescape(escape) else {
                return Err(self.expected(r"an escape such as \n (a backslash is \\)"));
            };
            text.push(ch);
            self.at = self.text.len() - after.len();
        }
    }

    /// Reads a value that has no brackets and no quotes. A number or a constant ends at a space,
    /// so `3 5` is two values, while other text runs on, as in `John Doe`.
    fn bare_value(&mut self, context: ValueContext) -> Result<Value> {
        let rest = self.rest();
        let end = rest.find(|ch| is_space(ch) || context.ends_bare_text(ch));
        let first_word = before_comment(&rest[..end.unwrap_or(rest.len())], "//");
        if let Some(value) = literal::parse(first_word) {
            self.at += first_word.len();
            return Ok(value);
        }
        let text = before_comment(self.bare_text(context), " //").trim_end_matches(is_space);
        let lacks_a_comma = context != ValueContext::TopLevel && text.contains(['"', '[', '{']);
        if text.is_empty() || lacks_a_comma {
            return Err(self.expected("a value"));
        }
        self.at += text.len();
        Ok(Value::Word(text.to_owned()))
    }

    /// Returns the text from here to the first character that ends a bare value.
    fn bare_text(&self, context: ValueContext) -> &'a str {
        let rest = self.rest();
        let end = rest.find(|ch| context.ends_bare_text(ch));
        &rest[..end.unwrap_or(rest.len())]
    }
}

fn before_comment<'a>(text: &'a str, comment_mark: &str) -> &'a str {
    &text[..text.find(comment_mark).unwrap_or(text.len())]
}

/// Returns whether `ch` is whitespace, including the zero-width spaces and byte order marks in text
/// copied from web pages.
fn is_space(ch: char) -> bool {
    ch.is_whitespace() || matches!(ch, '\u{200b}' | '\u{feff}')
}
