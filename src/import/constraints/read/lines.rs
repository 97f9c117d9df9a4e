//! Reads a statement line by line, and notes the facts in each and whether they are all of it.

use super::cursor::TokenCursor;
use super::lexer::Token;
use super::parentheses::{self, Split};
use super::phrases::{self, Sentence};
use super::sections::{self, Passage};
use super::subject::Subject;
use super::vocabulary::Vocabulary;
use super::{aliases, clause, notation};
use crate::import::constraints::fact::{Fact, Property};
use crate::inputs::Comparison;
use crate::text::regex;

/// Maximum bytes of a clause that is read, which keeps the time linear in the statement.
pub const MAX_CLAUSE_LENGTH: usize = 600;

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

    /// Wraps facts that no one line states.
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
    /// The subjects of the last clause that had any.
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
            if clause.len() <= MAX_CLAUSE_LENGTH {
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
        let mut has_digressed = false;
        for sentence in sections::sentences(&notation::spell_out_order(&line.plain)) {
            // What follows an example mostly goes on about it, but may be a constraint again.
            if has_digressed && Sentence::Restricts.fits(sentence) {
                read.is_understood = false;
            }
            has_digressed |= Sentence::Digression.fits(sentence);
            if has_digressed {
                continue;
            }
            let is_promise = phrases::is_promise(sentence);
            for text in sections::clauses(sentence) {
                let is_explanation = Sentence::SurelyExplanation.fits(text) && !is_promise;
                if text.len() > MAX_CLAUSE_LENGTH {
                    read.is_understood = false;
                } else {
                    self.vocabulary.learn_fields(text);
                    self.read_clause(text, is_explanation, &mut read);
                }
            }
        }
        read
    }

    fn read_clause(&mut self, text: &str, is_explanation: bool, line: &mut ReadLine) {
        let Split { main, asides } = parentheses::split(text, &self.vocabulary);
        for aside in &asides {
            let clause = clause::read(TokenCursor::new(aside, &self.vocabulary), &[]);
            line.is_understood &= clause.is_understood || is_explanation;
            if clause.is_understood {
                line.facts.extend(clause.facts);
            }
        }
        let clause = clause::read(TokenCursor::new(&main, &self.vocabulary), &self.context);
        let outside_asides = regex!(r"\([^()]*[<>=][^()]*\)").replace_all(text, "");
        let only_explains =
            Sentence::Explanation.fits(text) && !Sentence::Restricts.fits(&outside_asides);
        // "May contain self-loops" has the words of "no self-loops".
        let denies_edges = is_explanation
            && clause
                .facts
                .iter()
                .any(|it| matches!(it, Fact::Is(_, Property::Edges(_))));
        if clause.is_understood && !denies_edges {
            line.facts.extend(clause.facts);
        } else if is_explanation || only_explains {
            if let [subject] = &clause.subjects[..] {
                self.vocabulary.extend_gloss(subject.place().root(), text);
            }
        } else {
            line.is_understood = false;
            // What was read of it still makes the inputs more likely to be legal.
            let has_formula = main.iter().any(|token| matches!(token, Token::Compare(_)));
            let starts_with_name = main.first().is_some_and(|it| self.vocabulary.knows(it));
            if (has_formula || starts_with_name) && !Sentence::Conditional.fits(text) {
                line.facts
                    .extend(clause.facts.into_iter().filter(is_lenient));
            }
        }
        if !clause.subjects.is_empty() {
            self.context = clause.subjects;
        }
    }
}

/// Returns whether a fact from a clause that was only half understood is safe to use. A stray
/// number would pin its subject to one value.
fn is_lenient(fact: &Fact) -> bool {
    !matches!(fact, Fact::Compare(_, Comparison::Equal, _))
}
