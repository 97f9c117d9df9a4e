//! Finds the names that a statement gives to lengths, before any constraint uses them.

use super::cursor::TokenCursor;
use super::lexer::Token;
use super::phrases::Meaning;
use super::subject::Subject;
use super::vocabulary::Vocabulary;
use crate::import::constraints::fact::{Fact, Place, Term};
use crate::inputs::{Comparison, Operator};
use crate::text::regex;

/// Learns from `n == nums.length`, `the number of nodes is n`, `nums의 길이(N)` and the like.
pub fn learn_from_clause(tokens: &[Token], vocabulary: &mut Vocabulary) {
    for start in 0..tokens.len() {
        let mut cursor = TokenCursor::new(tokens, vocabulary);
        cursor.position = start;
        let Some(length) = cursor
            .subjects()
            .and_then(|it| it.into_iter().find(Subject::is_length))
        else {
            continue;
        };
        let end = cursor.position;
        let is_in_sum = cursor.is_at_operator() || start > 0 && tokens[start - 1].is_operator();
        if is_in_sum || length.is_total {
            continue;
        }
        let before = Vec::from_iter(tokens[..start].iter().rev());
        let after = Vec::from_iter(&tokens[end..]);
        for (side, is_after) in [(before, false), (after, true)] {
            if let Some((name, term)) = name_beside(&side, is_after, length.to_term())
                && vocabulary.look_up(name).is_none()
            {
                vocabulary.define(name, term);
            }
        }
    }
}

/// Finds the name that these tokens equate a length with, going away from that length. Also returns
/// what the name then stands for.
fn name_beside<'a>(tokens: &[&'a Token], is_after: bool, length: Term) -> Option<(&'a str, Term)> {
    let mut is_joined = false;
    for (index, token) in tokens.iter().enumerate() {
        match (token, &tokens[index + 1..]) {
            (Token::Compare(Comparison::Equal), _) => is_joined = true,
            (Token::Punct('(') | Token::Word(Meaning::Topic), _) if is_after => is_joined = true,
            (
                Token::Unknown(_) | Token::Word(Meaning::Filler | Meaning::Length | Meaning::Width),
                _,
            ) => {}
            (Token::Name(name), _) if !is_joined || name.len() > 3 => return None,
            (Token::Name(name), [Token::Punct('-'), Token::Number(number), ..]) if is_after => {
                return Some((name, length.plus(*number)));
            }
            (
                Token::Number(parts),
                [Token::Punct('*'), Token::Name(name), ..] | [Token::Name(name), ..],
            )
            | (
                Token::Name(name),
                [Token::Punct('*'), Token::Number(parts), ..] | [Token::Number(parts), ..],
            ) if is_joined => {
                return Some((name, length.combine(Operator::Divide, Term::Number(*parts))));
            }
            (Token::Name(_), [next, ..]) if next.is_operator() => return None,
            (Token::Name(name), _) => return Some((name, length)),
            _ => return None,
        }
    }
    None
}

/// Learns from "an `m x n` matrix `grid`" or "`nums` of length `n`" in the description.
pub fn learn_from_description(sentence: &str, vocabulary: &mut Vocabulary) {
    let inputs = vocabulary.inputs;
    let parameter = |name: &str| {
        let index = inputs.parameters.iter().position(|it| it.name == name)?;
        Some(Place::parameter(index))
    };
    let mut lengths = Vec::new();
    if let Some(found) = regex!(r"\b([A-Za-z]) ?[x*] ?([A-Za-z])\b").captures(sentence) {
        let (before, after) = sentence.split_at(found.get(0).map_or(0, |it| it.end()));
        let words = regex!(r"\w+")
            .find_iter(after)
            .chain(regex!(r"\w+").find_iter(before));
        let mut names = words.filter_map(|it| parameter(it.as_str()));
        if let Some(grid) = names.find(|place| inputs.has_length(&place.items())) {
            lengths.push((found[1].to_owned(), grid.clone()));
            lengths.push((found[2].to_owned(), grid.items()));
        }
    }
    // This matches "a, b and c, each of length n", unless arithmetic follows, as in "n - 1".
    let of_length = regex!(
        r"(?x) (?<lists> (?: \w+ (?: ,\ and | , | \ and ) \  )* \w+ ) ,? \  (?: each\  | both\  )?
        of\ (?: length | size ) \  (?<name> [A-Za-z] ) \b (?: \ [^-+*/] | [.,] | $ )"
    );
    for found in of_length.captures_iter(sentence) {
        let words = regex!(r"\w+").find_iter(&found["lists"]);
        let mut lists = Vec::from_iter(words.filter_map(|it| parameter(it.as_str())));
        lists.retain(|list| inputs.has_length(list));
        for pair in lists.windows(2) {
            let (first, second) = (Term::length(&pair[0]), Term::length(&pair[1]));
            vocabulary
                .facts
                .push(Fact::Compare(first, Comparison::Equal, second));
        }
        lengths.extend(lists.pop().map(|list| (found["name"].to_owned(), list)));
    }
    for (name, place) in lengths {
        if vocabulary.look_up(&name).is_none() && inputs.has_length(&place) {
            vocabulary.define(&name, Term::length(&place));
        }
    }
}
