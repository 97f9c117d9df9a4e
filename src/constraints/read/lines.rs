//! Reads a statement line by line, and notes for each line its facts and whether that was all of it.

use super::aliases;
use super::clause;
use super::cursor::{Cursor, Subject};
use super::lexer::Token;
use super::notation;
use super::phrases::{Meaning, Sentence};
use super::sections::{self, Passage};
use super::vocabulary::Vocabulary;
use crate::constraints::fact::{Fact, Property};
use crate::declaration::Comparison;
use crate::text::regex;
use regex_lite::Captures;

/// A clause of more bytes than this is left unread, which keeps the time linear in the statement.
pub const LONGEST_CLAUSE: usize = 600;

pub struct ReadLine {
    pub written: String,
    pub facts: Vec<Fact>,
    pub is_understood: bool,
}

impl ReadLine {
    pub fn unread(written: &str) -> ReadLine {
        ReadLine {
            written: written.to_owned(),
            facts: Vec::new(),
            is_understood: false,
        }
    }

    /// Holds facts that no one line states.
    pub fn implied(facts: Vec<Fact>) -> ReadLine {
        ReadLine {
            written: String::new(),
            facts,
            is_understood: true,
        }
    }
}

pub struct LineReader<'a> {
    pub vocabulary: Vocabulary<'a>,
    /// These are the subjects of the last clause that had any.
    context: Vec<Subject>,
}

impl<'a> LineReader<'a> {
    pub fn new(vocabulary: Vocabulary<'a>) -> LineReader<'a> {
        LineReader {
            vocabulary,
            context: Vec::new(),
        }
    }

    pub fn learn_aliases(&mut self, line: &Passage) {
        for clause in sections::clauses(&line.plain) {
            if clause.len() <= LONGEST_CLAUSE {
                let tokens = self.vocabulary.tokens(clause);
                aliases::learn_from_clause(&tokens, &mut self.vocabulary);
            }
        }
    }

    pub fn forget_context(&mut self) {
        self.context.clear();
    }

    pub fn read(&mut self, line: &Passage) -> ReadLine {
        let mut read = ReadLine {
            written: line.written.clone(),
            facts: Vec::new(),
            is_understood: true,
        };
        for sentence in sections::sentences(&notation::spell_out_order(&line.plain)) {
            if Sentence::Aside.fits(sentence) {
                break;
            }
            let is_promise = Sentence::Promise.fits(sentence) && !Sentence::Rule.fits(sentence);
            for text in sections::clauses(sentence) {
                let is_remark = Sentence::SurelyRemark.fits(text) && !is_promise;
                if text.len() > LONGEST_CLAUSE {
                    read.is_understood = false;
                } else {
                    self.vocabulary.learn_fields(text);
                    self.read_clause(text, is_remark, &mut read);
                }
            }
        }
        read
    }

    fn read_clause(&mut self, text: &str, is_remark: bool, line: &mut ReadLine) {
        // An English word in parentheses only translates the Korean one, and would split a phrase.
        let untranslated =
            regex!(r"([가-힣])\(([a-z]{3,})\)").replace_all(text, |found: &Captures| {
                let kept = if self.vocabulary.is_name(&found[2]) {
                    0
                } else {
                    1
                };
                found[kept].to_owned()
            });
        let (main, asides) = self.without_asides(self.vocabulary.tokens(&untranslated));
        for aside in &asides {
            let clause = clause::read(Cursor::new(aside, &self.vocabulary), &[]);
            line.is_understood &= clause.is_understood || is_remark;
            if clause.is_understood {
                line.facts.extend(clause.facts);
            }
        }
        let clause = clause::read(Cursor::new(&main, &self.vocabulary), &self.context);
        let outside_asides = regex!(r"\([^()]*[<>=][^()]*\)").replace_all(text, "");
        let only_explains =
            Sentence::Remark.fits(text) && !Sentence::Restricts.fits(&outside_asides);
        let denies_edges = is_remark
            && clause
                .facts
                .iter()
                .any(|it| matches!(it, Fact::Is(_, Property::Edges(_))));
        if clause.is_understood && !denies_edges {
            line.facts.extend(clause.facts);
        } else if is_remark || only_explains {
            if let [subject] = &clause.subjects[..] {
                self.vocabulary.extend_gloss(subject.place().root(), text);
            }
        } else {
            line.is_understood = false;
            // What was read of it still makes the inputs more likely to be legal.
            let has_formula = main.iter().any(|token| matches!(token, Token::Compare(_)));
            let starts_with_name = matches!(main.first(), Some(Token::Name(name)) if self.vocabulary.look_up(name).is_some());
            if (has_formula || starts_with_name) && !Sentence::Conditional.fits(text) {
                line.facts
                    .extend(clause.facts.into_iter().filter(is_lenient));
            }
        }
        if !clause.subjects.is_empty() {
            self.context = clause.subjects;
        }
    }

    /// Takes out what stands in parentheses and is no arithmetic. An *aside* is a formula there,
    /// which is read as a clause of its own.
    fn without_asides(&self, tokens: Vec<Token>) -> (Vec<Token>, Vec<Vec<Token>>) {
        let (mut main, mut asides) = (Vec::new(), Vec::new());
        let mut openings = Vec::new();
        for token in tokens {
            if token == Token::Sign('(') {
                openings.push(main.len());
            }
            main.push(token);
            if main.last() != Some(&Token::Sign(')')) {
                continue;
            }
            let Some(start) = openings.pop() else {
                continue;
            };
            let inside = main[start + 1..main.len() - 1].to_vec();
            let before = start.checked_sub(1).map(|index| main[index].clone());
            let is_known = |token: &Token| match token {
                Token::Name(name) => {
                    ["i", "j"].contains(&name.as_str()) || self.vocabulary.look_up(name).is_some()
                }
                _ => !matches!(token, Token::Unknown(_)),
            };
            let has_number = inside
                .iter()
                .any(|it| matches!(it, Token::Number(_) | Token::Quoted(_)));
            match (&inside[..], before) {
                // This is `length (= n)`, which is a comparison like any other.
                ([Token::Compare(Comparison::Equal), name @ Token::Name(_)], _)
                | ([name @ Token::Name(_)], Some(Token::Word(Meaning::Length)))
                    if is_known(name) && !self.is_list(name) =>
                {
                    main.truncate(start);
                    let start = main
                        .iter()
                        .rposition(|it| matches!(it, Token::Compare(_)))
                        .map_or(0, |it| it + 1);
                    asides.push(
                        [
                            &main[start..],
                            &[Token::Compare(Comparison::Equal), name.clone()],
                        ]
                        .concat(),
                    );
                }
                // This is a name in parentheses after the word for it.
                ([name @ Token::Name(_)], Some(Token::Unknown(_))) if is_known(name) => {
                    main.truncate(start);
                    main.push(name.clone());
                }
                // This spells out the class before it, as in "digits (0-9)".
                (_, Some(Token::Word(Meaning::Class(_)))) if inside.iter().all(is_known) => {
                    main.pop();
                    main.remove(start);
                }
                // This only says what a length is of.
                ([Token::Compare(Comparison::Equal), words @ ..], _)
                    if words
                        .iter()
                        .all(|it| matches!(it, Token::Word(_) | Token::Unknown(_))) =>
                {
                    main.truncate(start)
                }
                // This only says that two indices differ, or what they run over.
                _ if inside.contains(&Token::Name("i".to_owned()))
                    && !inside.contains(&Token::Sign('['))
                    && is_index_range(&inside) =>
                {
                    main.truncate(start)
                }
                // This is a link of a chain, as in `1 <= (length = m) <= 9`.
                (_, Some(Token::Compare(_)))
                    if inside.contains(&Token::Compare(Comparison::Equal)) =>
                {
                    main.pop();
                    main.remove(start);
                }
                _ if inside.iter().any(|it| matches!(it, Token::Compare(_))) => {
                    main.truncate(start);
                    asides.push(inside);
                }
                _ if !has_number && !inside.iter().all(is_known) => main.truncate(start),
                ([Token::Word(_), ..], _)
                    if !has_number
                        && !inside.iter().any(|it| {
                            matches!(it, Token::Name(_) | Token::Word(Meaning::Class(_)))
                        }) =>
                {
                    main.truncate(start);
                }
                _ => {}
            }
        }
        (main, asides)
    }

    fn is_list(&self, name: &Token) -> bool {
        let tokens = std::slice::from_ref(name);
        let subjects = Cursor::new(tokens, &self.vocabulary)
            .subjects()
            .unwrap_or_default();
        subjects
            .iter()
            .any(|it| !it.is_length() && self.vocabulary.inputs.has_length(it.place()))
    }
}

/// Recognises `i != j` and `1 <= i <= N`, but not `i > 0`, which leaves some items out.
fn is_index_range(tokens: &[Token]) -> bool {
    matches!(
        tokens,
        [
            Token::Name(_),
            Token::Compare(Comparison::Unequal),
            Token::Name(_)
        ] | [
            Token::Number(0 | 1),
            Token::Compare(Comparison::AtMost),
            Token::Name(_),
            _,
            ..
        ]
    )
}

/// Says whether a fact from a clause that was only half understood is safe to use. A stray number
/// would pin its subject to one value.
fn is_lenient(fact: &Fact) -> bool {
    !matches!(fact, Fact::Compare(_, Comparison::Equal, _))
}
