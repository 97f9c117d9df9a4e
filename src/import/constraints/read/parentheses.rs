//! Removes from a clause the parentheses that are not arithmetic.
//!
//! A formula in them is an aside, which is read as a clause of its own.

use super::cursor::TokenCursor;
use super::lexer::Token::{self, Compare, Name, Number, Punct, Quoted, Unknown, Word};
use super::phrases::Meaning;
use super::vocabulary::Vocabulary;
use crate::inputs::Comparison::{AtMost, Equal, Unequal};
use crate::text::regex;
use regex_lite::Captures;

#[derive(Default)]
pub struct Split {
    pub main: Vec<Token>,
    pub asides: Vec<Vec<Token>>,
}

/// What is done with a pair of parentheses.
enum Treatment {
    Keep,
    /// The contents, without the parentheses.
    Unwrap,
    Drop,
    Aside,
    /// A name, which the length before it equals.
    Equate(Token),
}

pub fn split(clause: &str, vocabulary: &Vocabulary) -> Split {
    // An English word in parentheses only translates the Korean one, and would split a phrase.
    let translation = regex!(r"([가-힣])\(([a-z]{3,})\)");
    let clause = translation.replace_all(clause, |found: &Captures| {
        let is_name = vocabulary.is_name(&found[2]);
        found[if is_name { 0 } else { 1 }].to_owned()
    });
    let mut split = Split::default();
    let mut openings = Vec::new();
    for token in vocabulary.tokens(&clause) {
        if token == Punct('(') {
            openings.push(split.main.len());
        }
        if token == Punct(')')
            && let Some(start) = openings.pop()
        {
            split.close(start, vocabulary);
        } else {
            split.main.push(token);
        }
    }
    split
}

impl Split {
    /// Deals with the parentheses that open at `start` and hold all that follows.
    fn close(&mut self, start: usize, vocabulary: &Vocabulary) {
        let inside = self.main.split_off(start + 1);
        self.main.pop();
        match treatment(self.main.last(), &inside, vocabulary) {
            Treatment::Keep => self
                .main
                .extend([vec![Punct('(')], inside, vec![Punct(')')]].concat()),
            Treatment::Unwrap => self.main.extend(inside),
            Treatment::Drop => {}
            Treatment::Aside => self.asides.push(inside),
            Treatment::Equate(name) => {
                let length = self.main.rsplit(|it| matches!(it, Compare(_))).next();
                let length = length.unwrap_or_default();
                self.asides.push([length, &[Compare(Equal), name]].concat());
            }
        }
    }
}

fn treatment(before: Option<&Token>, inside: &[Token], vocabulary: &Vocabulary) -> Treatment {
    let is_known = |token: &Token| match token {
        Name(name) => name == "i" || name == "j" || vocabulary.knows(token),
        other => !matches!(other, Unknown(_)),
    };
    let is_all_known = inside.iter().all(is_known);
    let has_number = inside.iter().any(|it| matches!(it, Number(_) | Quoted(_)));
    let is_all_words = |tokens: &[Token]| {
        let is_class = |it: &Token| matches!(it, Word(Meaning::Class(_)));
        tokens
            .iter()
            .all(|it| matches!(it, Word(_) | Unknown(_) | Punct(',')) && !is_class(it))
    };
    match (before, inside) {
        (_, [Compare(Equal), name @ Name(_)]) | (Some(Word(Meaning::Length)), [name @ Name(_)])
            if is_all_known && !is_list(name, vocabulary) =>
        {
            Treatment::Equate(name.clone())
        }
        // A name after the word for it, or a class spelled out, as in "digits (0-9)".
        (Some(Unknown(_)), [Name(_)]) | (Some(Word(Meaning::Class(_))), _) if is_all_known => {
            Treatment::Unwrap
        }
        // The aside only says what a length is of.
        (_, [Compare(Equal), words @ ..]) if is_all_words(words) => Treatment::Drop,
        // The aside only says that two indices differ, or what they run over.
        (
            _,
            [Name(index), Compare(Unequal), Name(_)]
            | [Number(0 | 1), Compare(AtMost), Name(index), Compare(_), ..],
        ) if index == "i" => Treatment::Drop,
        // A link of a chain, as in `1 <= (length = m) <= 9`.
        (Some(Compare(_)), _) if inside.contains(&Compare(Equal)) => Treatment::Unwrap,
        _ if inside.iter().any(|it| matches!(it, Compare(_))) => Treatment::Aside,
        _ if restricts(inside, vocabulary) => Treatment::Keep,
        _ if is_all_words(inside) || (!has_number && !is_all_known) => Treatment::Drop,
        _ => Treatment::Keep,
    }
}

/// Returns whether some words narrow the input, as "all distinct" and "n is prime" do.
fn restricts(tokens: &[Token], vocabulary: &Vocabulary) -> bool {
    let is_restriction = |token: &Token| {
        matches!(
            token,
            Word(
                Meaning::Distinct
                    | Meaning::Sorted(_)
                    | Meaning::Ordered
                    | Meaning::Parity(_)
                    | Meaning::Signed(_)
                    | Meaning::NonZero
            )
        )
    };
    let is_about_input =
        matches!(tokens, [name, Word(Meaning::Topic), ..] if vocabulary.knows(name));
    is_about_input || tokens.iter().any(is_restriction)
}

fn is_list(name: &Token, vocabulary: &Vocabulary) -> bool {
    let subjects = TokenCursor::new(std::slice::from_ref(name), vocabulary).subjects();
    let mut subjects = subjects.into_iter().flatten();
    subjects.any(|it| !it.is_length() && vocabulary.inputs.has_length(it.place()))
}
