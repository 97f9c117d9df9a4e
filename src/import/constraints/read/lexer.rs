//! Splits a clause into tokens: numbers, names, punctuation, and the phrases of the tables.

use super::phrases::{self, Meaning};
use crate::inputs::Comparison;
use crate::text::regex;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(i128),
    Fraction(f64),
    /// An identifier, or an English word that is in no table.
    Name(String),
    Quoted(String),
    Compare(Comparison),
    Punct(char),
    Word(Meaning),
    /// A word of another script that is in no table.
    Unknown(String),
}

impl Token {
    pub fn is_operator(&self) -> bool {
        matches!(self, Token::Punct('+' | '-' | '*' | '/' | '^' | '%'))
    }
}

const COMPARISONS: [(&str, Comparison); 7] = [
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
    ("=", Comparison::Equal),
];

/// Tokenizes a clause. `is_name` recognises the names of the problem, which win over words of the
/// same spelling.
pub fn tokens(text: &str, is_name: &dyn Fn(&str) -> bool) -> Vec<Token> {
    let mut lexer = Lexer {
        rest: text,
        is_name,
        tokens: Vec::new(),
        has_counted: false,
    };
    loop {
        let is_attached = !lexer.rest.starts_with(char::is_whitespace) && !lexer.tokens.is_empty();
        lexer.rest = lexer.rest.trim_start();
        let Some(first) = lexer.rest.chars().next() else {
            if lexer.has_counted {
                lexer.tokens.push(Token::Word(Meaning::Counted));
            }
            return lexer.tokens;
        };
        if first.is_ascii_alphabetic() || first == '_' {
            lexer.ascii_word();
        } else if first.is_alphabetic() {
            lexer.other_word(is_attached);
        } else if !lexer.phrase() && !lexer.number() && !lexer.quoted() {
            lexer.punctuation(first);
        }
    }
}

struct Lexer<'a> {
    rest: &'a str,
    is_name: &'a dyn Fn(&str) -> bool,
    tokens: Vec<Token>,
    has_counted: bool,
}

impl Lexer<'_> {
    fn take(&mut self, length: usize, token: Token) {
        self.rest = &self.rest[length..];
        self.tokens.push(token);
    }

    fn phrase(&mut self) -> bool {
        let Some((length, meaning)) = longest_phrase(self.rest, false) else {
            return false;
        };
        self.take(length, Token::Word(meaning));
        true
    }

    fn ascii_word(&mut self) {
        let word = regex!(r"^\w+").find(self.rest).map_or("", |it| it.as_str());
        let is_article = word == "a" && self.tokens.last() == Some(&Token::Word(Meaning::Topic));
        let is_indexed = regex!(r"^\w+\[[a-z]\]").is_match(self.rest);
        let ends_class = word == "letters"
            && self
                .tokens
                .iter()
                .any(|it| matches!(it, Token::Word(Meaning::Class(_))));
        let is_name = is_indexed || ((self.is_name)(word) && !is_article && !ends_class);
        match longest_phrase(self.rest, false) {
            // A single capital is a name in any statement.
            Some((length, meaning)) if length > word.len() || !(is_name || is_capital(word)) => {
                self.take(length, Token::Word(meaning));
            }
            _ => self.take(word.len(), Token::Name(word.to_owned())),
        }
    }

    /// Reads a run of Hangul. It counts only if phrases make up all of it, since a particle or two
    /// can be found in almost any word.
    fn other_word(&mut self, is_attached: bool) {
        let start = self.rest;
        let mut found = Vec::new();
        while self.rest.starts_with(is_other_letter)
            && let Some((length, meaning)) =
                longest_phrase(self.rest, is_attached || !found.is_empty())
        {
            self.rest = &self.rest[length..];
            found.push(Token::Word(match meaning {
                Meaning::Particle => Meaning::Filler,
                other => other,
            }));
        }
        if !self.rest.starts_with(is_other_letter) {
            return self.tokens.extend(found);
        }
        let length = start.find(|it| !is_other_letter(it)).unwrap_or(start.len());
        let word = &start[..length];
        self.rest = &start[length..];
        self.tokens.push(Token::Unknown(word.to_owned()));
        if word.ends_with(['은', '는', '이', '가']) {
            self.tokens.push(Token::Word(Meaning::Topic));
        }
    }

    fn number(&mut self) -> bool {
        let pattern = regex!(r"^(?:[1-9]\d{0,2}(?:[,']\d{3})+\b|\d+)(?:\.\d+)?(?:[eE]\d+\b)?");
        let Some(found) = pattern.find(self.rest) else {
            return false;
        };
        let mut digits = found.as_str();
        // `[1,100]` is a range, and not a number with a comma in it.
        if self.tokens.last() == Some(&Token::Punct('['))
            && self.rest[digits.len()..].starts_with(']')
        {
            digits = digits.split(',').next().unwrap_or(digits);
        }
        self.rest = &self.rest[digits.len()..];
        let plain = digits.replace([',', '\''], "");
        let (mantissa, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
        let factor = exponent.parse().ok().and_then(|it| 10_i128.checked_pow(it));
        let factor = factor.and_then(|factor| factor.checked_mul(self.unit()));
        let whole = mantissa.parse::<i128>().ok().zip(factor);
        self.tokens.push(
            match whole.and_then(|(number, factor)| number.checked_mul(factor)) {
                Some(number) => Token::Number(number),
                None => Token::Fraction(plain.parse().unwrap_or(f64::MAX)),
            },
        );
        true
    }

    /// Moves past what is counted, as in `3명`, and returns any factor, as in `1억`.
    fn unit(&mut self) -> i128 {
        let pattern = regex!(
            r"(?x) ^ (?<factor> 억 | 만 (?: 개 | 명 | \s?이[상하] ) )?
            (?: (?<counter> 개|명|편|장|대|곡|권|마리|종류|\s?문제|\s?글자 )
              | 분|초|원|번|회|칸|kg|cm|km|m\b )?"
        );
        let Some(found) = pattern.captures(self.rest) else {
            return 1;
        };
        // `2m` is a product where the statement has such a name, and otherwise two metres.
        if (self.is_name)(&found[0]) && found[0].is_ascii() {
            return 1;
        }
        self.has_counted |= found.name("counter").is_some();
        let (length, factor) = match found.name("factor").map(|it| it.as_str()) {
            None => (found[0].len(), 1),
            Some("억") => (found[0].len(), 100_000_000),
            Some(word) if word.contains('이') => ("만".len(), 10_000),
            Some(_) => (found[0].len(), 10_000),
        };
        self.rest = &self.rest[length..];
        factor
    }

    fn quoted(&mut self) -> bool {
        let pattern = regex!(r#"^(?:'(\\?.|[^' ]{0,30})'|"([^"]{0,30})")"#);
        let Some(found) = pattern.captures(self.rest) else {
            return false;
        };
        let text = found.get(1).or(found.get(2)).map_or("", |it| it.as_str());
        let text = text
            .replace(r"\n", "\n")
            .replace(r"\t", "\t")
            .replace(r"\\", r"\");
        let is_name = text.len() > 1 && text.contains('_') && (self.is_name)(&text);
        let token = if is_name {
            Token::Name(text)
        } else {
            Token::Quoted(text)
        };
        self.take(found[0].len(), token);
        true
    }

    fn punctuation(&mut self, first: char) {
        for (operator, comparison) in COMPARISONS {
            if self.rest.starts_with(operator) {
                return self.take(operator.len(), Token::Compare(comparison));
            }
        }
        let token = match first {
            '{' => Token::Punct('('),
            '}' => Token::Punct(')'),
            '~' | '∼' => Token::Word(Meaning::To),
            ':' => Token::Word(Meaning::Topic),
            other => Token::Punct(other),
        };
        self.take(first.len_utf8(), token);
    }
}

fn is_capital(word: &str) -> bool {
    word.len() == 1 && word.starts_with(|it: char| it.is_ascii_uppercase())
}

fn is_other_letter(ch: char) -> bool {
    ch.is_alphabetic() && !ch.is_ascii()
}

/// Returns the length and the meaning of the longest phrase that the text starts with.
fn longest_phrase(text: &str, allows_particle: bool) -> Option<(usize, Meaning)> {
    let candidates = phrases::starting_with(text.chars().next()?).iter();
    let mut candidates = candidates.filter(|(_, it)| allows_particle || *it != Meaning::Particle);
    candidates.find_map(|(phrase, meaning)| Some((matched_length(text, phrase)?, *meaning)))
}

/// Matches a phrase after a few words. An empty one takes all those words.
fn length_after_gap(text: &str, phrase: &str) -> Option<usize> {
    let gap = regex!(r"^[a-z가-힣 ]{0,24}").find(text)?.as_str();
    if phrase.is_empty() {
        return Some(gap.len());
    }
    let mut starts = gap.char_indices().map(|(start, _)| start);
    starts.find_map(|start| Some(start + matched_length(&text[start..], phrase)?))
}

fn matched_length(text: &str, phrase: &str) -> Option<usize> {
    let mut rest = text;
    for (index, wanted) in phrase.char_indices() {
        if wanted == '…' {
            let gap = text.len() - rest.len();
            return Some(gap + length_after_gap(rest, &phrase[index + '…'.len_utf8()..])?);
        } else if wanted == ' ' {
            rest = rest.trim_start();
        } else {
            rest = rest.strip_prefix(|found: char| found.to_ascii_lowercase() == wanted)?;
        }
    }
    let is_word_part = |ch: char| ch.is_ascii_alphanumeric() || ch == '_';
    if phrase.ends_with(is_word_part) && rest.starts_with(is_word_part) {
        return None;
    }
    Some(text.len() - rest.len())
}
