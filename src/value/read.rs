//! The one forgiving reader: JSON, and values as Python, C, Java and word processors spell them.
//!
//! serde_json cannot do this job: it knows one spelling, and rounds integers past 64 bits.

use super::Value;
use crate::text::{line_at, show};
use anyhow::{Error, Result, anyhow};
use std::collections::BTreeMap;

const NESTING_LIMIT: usize = 100;

/// A top-level value, with its name if it was written `name = value`.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub name: Option<String>,
    pub value: Value,
}

/// Reads values that are set apart by commas, tabs or lines. `text` starts on `first_line`.
pub fn read_items(text: &str, first_line: usize) -> Result<Vec<Item>> {
    let mut reader = Reader {
        text,
        at: 0,
        first_line,
    };
    let mut items = Vec::new();
    while reader.peek().is_some() {
        items.push(Item {
            name: reader.name(),
            value: reader.value(0, ",\t")?,
        });
        reader.eat(',');
    }
    Ok(items)
}

/// Reads exactly one value.
pub fn read_value(text: &str, first_line: usize) -> Result<Value> {
    let mut reader = Reader {
        text,
        at: 0,
        first_line,
    };
    let value = reader.value(0, ",\t")?;
    reader.eat(',');
    match reader.peek() {
        None => Ok(value),
        Some(_) => Err(reader.wanted("only one value (a list needs brackets, and text quotes)")),
    }
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    first_line: usize,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn error(&self, at: usize, cause: impl std::fmt::Display) -> Error {
        anyhow!(
            "line {}: {cause}",
            self.first_line + line_at(self.text.as_bytes(), at) - 1
        )
    }

    fn wanted(&self, what: &str) -> Error {
        match self.rest().lines().next() {
            Some(line) => self.error(
                self.at,
                format!("expected {what}, found `{}`", show::clipped(line, 20)),
            ),
            None => self.error(
                self.text.trim_end().len(),
                format!("expected {what}, found the end"),
            ),
        }
    }

    /// The next character that is not space or part of a comment.
    fn peek(&mut self) -> Option<char> {
        loop {
            match self.rest().chars().next()? {
                '/' if self.rest().starts_with("//") => {
                    self.at += self.rest().find('\n').unwrap_or(self.rest().len());
                }
                symbol if is_space(symbol) => self.at += symbol.len_utf8(),
                symbol => return Some(symbol),
            }
        }
    }

    fn eat(&mut self, symbol: char) -> bool {
        let found = self.peek() == Some(symbol);
        self.at += usize::from(found);
        found
    }

    fn name(&mut self) -> Option<String> {
        let rest = self.rest();
        let (name, after) = rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && c != '_')?);
        let value = after
            .trim_start_matches(|c| c != '\n' && is_space(c))
            .strip_prefix('=')?;
        let named = name.starts_with(|c: char| !c.is_ascii_digit()) && !value.starts_with('=');
        named.then(|| {
            self.at = self.text.len() - value.len();
            name.to_owned()
        })
    }

    /// Unquoted text ends with its line, or at one of `stops`.
    fn value(&mut self, depth: usize, stops: &str) -> Result<Value> {
        match self.peek() {
            _ if depth > NESTING_LIMIT => Err(self.error(
                self.at,
                format!("values may nest only {NESTING_LIMIT} deep"),
            )),
            Some('[') => self.collection(']', depth),
            Some('{') => self.collection('}', depth),
            Some('(') if depth == 0 && self.is_word_in_parentheses() => self.bare(depth, stops),
            Some('(') => self.collection(')', depth),
            Some(quote @ ('"' | '\'' | '“' | '”' | '‘' | '’')) => self.string(quote),
            None | Some(',' | ']' | '}') => Err(self.wanted("a value")),
            Some(_) => self.bare(depth, stops),
        }
    }

    /// `(()(` can only be a string; `()` is a tuple until a string is wanted.
    fn is_word_in_parentheses(&self) -> bool {
        let word = self
            .rest()
            .split([',', '\t', '\n'])
            .next()
            .unwrap_or_default()
            .trim_end();
        word.len() > 2 && word.bytes().all(|byte| b"()".contains(&byte))
    }

    fn collection(&mut self, close: char, depth: usize) -> Result<Value> {
        let opened = self.at;
        self.at += 1;
        let stops = if close == '}' { ",\t]})(:" } else { ",\t]})(" };
        let (mut items, mut entries) = (Vec::new(), BTreeMap::new());
        if close == ']' {
            self.plain_integers(&mut items);
        }
        while !self.eat(close) {
            if self.peek().is_none() {
                return Err(self.error(opened, format!("the closing `{close}` is missing")));
            }
            let value = self.value(depth + 1, stops)?;
            if close == '}' && items.is_empty() && value.is_scalar() && self.eat(':') {
                let key = match value {
                    Value::Str(text) | Value::Word(text) => text,
                    other => other.to_string(),
                };
                if entries.contains_key(&key) {
                    return Err(self.error(self.at, format!("the key {key:?} is given twice")));
                }
                entries.insert(key, self.value(depth + 1, ",\t]})(")?);
            } else if entries.is_empty() {
                items.push(value);
            } else {
                return Err(self.wanted("`:`"));
            }
            if !self.eat(',') && self.peek().is_some_and(|next| next != close) {
                return Err(self.wanted(&format!("`,` or `{close}`")));
            }
        }
        Ok(if close == '}' && items.is_empty() {
            Value::Map(entries)
        } else {
            Value::List(items)
        })
    }

    /// The fast path for what large cases are made of. It stops before anything unusual.
    fn plain_integers(&mut self, items: &mut Vec<Value>) {
        let bytes = self.text.as_bytes();
        let (mut number, mut digits, mut sign) = (0_i64, 0, 1);
        for (at, &byte) in bytes.iter().enumerate().skip(self.at) {
            match byte {
                b'0'..=b'9' if digits == 0 || (number > 0 && digits < 18) => {
                    (number, digits) = (number * 10 + i64::from(byte - b'0'), digits + 1);
                }
                b',' | b']' if digits > 0 => {
                    items.push(Value::Int((sign * number).into()));
                    if byte == b']' {
                        self.at = at;
                        return;
                    }
                    (self.at, number, digits, sign) = (at + 1, 0, 0, 1);
                }
                b'-' if digits == 0 && sign == 1 => sign = -1,
                b' ' if digits == 0 && sign == 1 => {}
                _ => return,
            }
        }
    }

    fn string(&mut self, quote: char) -> Result<Value> {
        let opened = self.at;
        self.at += quote.len_utf8();
        let close = match quote {
            '“' => '”',
            '‘' => '’',
            same => same,
        };
        let mut text = String::new();
        loop {
            let rest = self.rest();
            let end = rest
                .find([close, '\\', '\n'])
                .filter(|&end| !rest[end..].starts_with('\n'));
            let end =
                end.ok_or_else(|| self.error(opened, format!("the closing {close} is missing")))?;
            text += &rest[..end];
            self.at += end;
            if rest[end..].starts_with(close) {
                self.at += close.len_utf8();
                return Ok(Value::Str(text));
            }
            let (symbol, length) = unescape(&rest[end + 1..])
                .ok_or_else(|| self.wanted(r"an escape such as \n (a backslash is \\)"))?;
            text.push(symbol);
            self.at += 1 + length;
        }
    }

    fn bare(&mut self, depth: usize, stops: &str) -> Result<Value> {
        let rest = self.rest();
        let ends = |symbol: char| symbol == '\n' || stops.contains(symbol);
        // A literal ends at a space, so `3 5` is two values; other text runs on, as in `John Doe`.
        let first = &rest[..rest.find(|c| ends(c) || is_space(c)).unwrap_or(rest.len())];
        let first = first.split("//").next().unwrap_or_default();
        if let Some(value) = literal(first) {
            self.at += first.len();
            return Ok(value);
        }
        let word = &rest[..rest.find(ends).unwrap_or(rest.len())];
        let word = word
            .split(" //")
            .next()
            .unwrap_or_default()
            .trim_end_matches(is_space);
        if word.is_empty() || (depth > 0 && word.contains(['"', '[', '{'])) {
            return Err(self.wanted("a value"));
        }
        self.at += word.len();
        Ok(Value::Word(word.to_owned()))
    }
}

fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{200b}' | '\u{feff}')
}

fn literal(word: &str) -> Option<Value> {
    match word {
        "true" | "True" | "TRUE" => return Some(Value::Bool(true)),
        "false" | "False" | "FALSE" => return Some(Value::Bool(false)),
        "null" | "None" => return Some(Value::Null),
        "NaN" | "Infinity" | "-Infinity" => return word.parse().ok().map(Value::Float),
        _ => {}
    }
    let number = word.strip_prefix('+').unwrap_or(word).replace('−', "-");
    match number.strip_prefix('-').unwrap_or(&number).as_bytes() {
        // 007 and the 000 of 1,000 are not numbers as anyone means them.
        [b'0', b'0'..=b'9', ..] => None,
        digits @ [_, ..] if digits.iter().all(u8::is_ascii_digit) => {
            Some(number.parse().map_or(Value::Big(number), Value::Int))
        }
        [b'0'..=b'9' | b'.', ..] => number
            .parse()
            .ok()
            .filter(|float: &f64| float.is_finite())
            .map(Value::Float),
        _ => None,
    }
}

/// The character that an escape stands for, and its length after the backslash.
fn unescape(escape: &str) -> Option<(char, usize)> {
    let hex = |from: usize, to: usize| u16::from_str_radix(escape.get(from..to)?, 16).ok();
    let symbol = match escape.chars().next()? {
        'n' => '\n',
        't' => '\t',
        'r' => '\r',
        'b' => '\u{8}',
        'f' => '\u{c}',
        'x' => return Some((char::from_u32(hex(1, 3)?.into())?, 3)),
        'u' => {
            let low = hex(7, 11).filter(|_| escape.get(5..7) == Some("\\u"));
            let symbol = char::decode_utf16([hex(1, 5)?].into_iter().chain(low))
                .next()?
                .ok()?;
            return Some((symbol, 6 * symbol.len_utf16() - 1));
        }
        same @ ('"' | '\'' | '\\' | '/' | '“' | '”' | '‘' | '’') => same,
        _ => return None,
    };
    Some((symbol, symbol.len_utf8()))
}
