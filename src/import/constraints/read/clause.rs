//! Reads one clause: its subjects, and then whatever is said of them, in any order.
//!
//! English puts "at most" before a number and Korean after it, but otherwise the two differ only in
//! their tables. A clause is understood if every token in it has found a use.

use super::cursor::TokenCursor;
use super::lexer::Token;
use super::phrases::Meaning;
use super::predicates::{Member, Predicates};
use super::subject::Subject;
use crate::import::constraints::fact::{Fact, Term};
use crate::inputs::Comparison;

pub struct Clause {
    pub facts: Vec<Fact>,
    pub is_understood: bool,
    /// The subjects that the clause ended on, if it named any.
    pub subjects: Vec<Subject>,
}

/// Reads a clause. `context` has the subjects of the clause before, which serve if this one names
/// none.
pub fn read(cursor: TokenCursor, context: &[Subject]) -> Clause {
    let mut reader = ClauseReader {
        cursor,
        context,
        said: Predicates::default(),
        clause: Clause {
            facts: Vec::new(),
            is_understood: true,
            subjects: Vec::new(),
        },
    };
    reader
        .clause
        .subjects
        .extend(reader.cursor.opening_prose(context));
    let has_skipped_prose = reader.cursor.position > 0;
    while reader.cursor.peek().is_some() {
        reader.step();
    }
    reader.conclude();
    // Unknown words may pass for a subject only if something was then said of it.
    if has_skipped_prose && reader.clause.facts.is_empty() {
        reader.clause.is_understood = false;
    }
    reader.clause
}

struct ClauseReader<'a> {
    cursor: TokenCursor<'a>,
    context: &'a [Subject],
    /// What has been said of the subjects so far.
    said: Predicates,
    clause: Clause,
}

impl ClauseReader<'_> {
    fn step(&mut self) {
        let inputs = self.cursor.vocabulary.inputs;
        if let Some(fact) = self.cursor.differing_rows() {
            return self.clause.facts.push(fact);
        }
        if let Some(chain) = self.cursor.chain() {
            self.conclude();
            self.add(chain.facts(inputs));
            self.clause.subjects = chain.subjects();
        } else if !self.field_list() && !self.new_subjects() && !self.members() {
            match self.cursor.advance() {
                Some(Token::Word(meaning)) => self.word(*meaning),
                Some(Token::Punct(',' | '.' | ';' | '(' | ')' | '[' | ']')) => {}
                _ => self.clause.is_understood = false,
            }
        }
    }

    fn add(&mut self, facts: Option<Vec<Fact>>) {
        match facts {
            Some(facts) => self.clause.facts.extend(facts),
            None => self.clause.is_understood = false,
        }
    }

    /// Turns what has been said into facts.
    fn conclude(&mut self) {
        let said = std::mem::take(&mut self.said);
        let inputs = self.cursor.vocabulary.inputs;
        if self.clause.subjects.is_empty() {
            self.clause.subjects = said.implied_subjects(self.context, inputs);
        }
        self.add(said.facts(&self.clause.subjects, inputs));
    }

    /// Moves past `[a, b]` or `= [a, b]`, which only names the fields of a record.
    fn field_list(&mut self) -> bool {
        let fields = self.cursor.attempt(|cursor| {
            cursor.eat(&Token::Compare(Comparison::Equal));
            if !cursor.eat_punct('[') {
                cursor.expect_punct('(')?;
            }
            let fields = cursor.subjects()?;
            if !cursor.eat_punct(']') {
                cursor.expect_punct(')')?;
            }
            let are_fields = fields
                .iter()
                .all(|it| !it.place().is_parameter() && !it.is_length());
            if are_fields && fields.len() > 1 {
                Some(fields)
            } else {
                None
            }
        });
        if let Some(fields) = &fields {
            // In "4 integers [a, b, c, d]", the number only counts them.
            let count = Member::Term(Term::Number(fields.len() as i128));
            self.said.members.retain(|member| *member != count);
            self.said.lists_fields = true;
            if self.clause.subjects.is_empty()
                && let Some((row, _)) = fields[0].place().parent()
            {
                self.clause.subjects = vec![Subject::at(row)];
            }
        }
        fields.is_some()
    }

    /// Reads the first subjects of the clause, or later ones that a Korean particle marks as such.
    fn new_subjects(&mut self) -> bool {
        let is_first = self.clause.subjects.is_empty();
        let said_nothing = self.said.is_empty();
        let subjects = self.cursor.attempt(|cursor| {
            let subjects = cursor.subjects()?;
            let start = cursor.position;
            let is_topic = cursor.word(|it| it == Meaning::Topic).is_some();
            let is_object = cursor.is_at_operator()
                || cursor
                    .word(|it| matches!(it, Meaning::After(_) | Meaning::To))
                    .is_some();
            cursor.position = start;
            let is_subject = if is_first {
                is_topic || !is_object
            } else {
                is_topic
            };
            if is_subject { Some(subjects) } else { None }
        });
        let Some(subjects) = subjects else {
            return false;
        };
        if !is_first && !said_nothing {
            self.conclude();
        }
        self.clause.subjects = subjects;
        true
    }

    /// Reads a value that the subject is compared with, or may be.
    fn members(&mut self) -> bool {
        let Some(first) = self.literal() else {
            return false;
        };
        let after = self.cursor.word(|it| {
            matches!(
                it,
                Meaning::After(_) | Meaning::Multiple | Meaning::Divisor | Meaning::By
            )
        });
        match (first, after) {
            (Member::Term(term), Some(Meaning::After(comparison))) => {
                self.said.bounds.push((comparison, term))
            }
            (Member::Term(term), Some(word)) => self.said.objects.push((word, term)),
            (_, Some(_)) => self.clause.is_understood = false,
            (first, None) => {
                let member = self.range_from(&first, false).unwrap_or(first);
                self.said.members.push(member);
            }
        }
        true
    }

    fn literal(&mut self) -> Option<Member> {
        let tokens = &self.cursor.tokens[self.cursor.position..];
        // `0-9` is a range of digits, and not a difference.
        if let [
            Token::Number(low @ 0..=8),
            Token::Punct('-'),
            Token::Number(high @ 1..=9),
            ..,
        ] = tokens
            && low < high
        {
            self.cursor.position += 3;
            return Some(Member::Range(Term::Number(*low), Term::Number(*high)));
        }
        let text = match tokens.first()? {
            Token::Quoted(text) => text.clone(),
            Token::Name(name)
                if self.cursor.vocabulary.look_up(name).is_none() && self.is_seen_text(name) =>
            {
                name.clone()
            }
            Token::Punct(ch) if self.is_bare_punct(*ch) => ch.to_string(),
            Token::Word(_) => return None,
            _ => return self.cursor.term().map(Member::Term),
        };
        self.cursor.advance();
        Some(Member::Text(text))
    }

    /// Returns whether a bare word is a letter or a string that the subject can be.
    fn is_seen_text(&self, word: &str) -> bool {
        let inputs = self.cursor.vocabulary.inputs;
        let mut subjects = self.clause.subjects.iter().chain(self.context);
        subjects.next().is_some_and(|subject| {
            let texts = inputs.texts(&inputs.leaf(subject.place()));
            texts.contains(&word) || (word.len() == 1 && !texts.is_empty())
        })
    }

    /// Returns whether a punctuation mark stands for itself, as in "is # or .", which HTML gives
    /// without quotes.
    fn is_bare_punct(&self, ch: char) -> bool {
        let inputs = self.cursor.vocabulary.inputs;
        let before = self.cursor.tokens[..self.cursor.position].last();
        let after = self.cursor.tokens.get(self.cursor.position + 1);
        let follows_link = match before {
            Some(Token::Word(Meaning::Topic | Meaning::And) | Token::Punct(',')) => true,
            Some(Token::Word(Meaning::Filler | Meaning::Item)) => {
                ch != '.' || after == Some(&Token::Word(Meaning::And))
            }
            _ => false,
        };
        let is_before_quote = matches!(after, Some(Token::Quoted(_)));
        let Some(subject) = self.clause.subjects.first() else {
            return false;
        };
        let texts = inputs.texts(&inputs.leaf(subject.place()));
        follows_link && !is_before_quote && ch != ',' && texts.iter().any(|text| text.contains(ch))
    }

    /// Reads the rest of a range. Its ends have "and" or a comma between them only after "between",
    /// or before the Korean for that.
    fn range_from(&mut self, low: &Member, is_announced: bool) -> Option<Member> {
        let start = self.cursor.position;
        let is_joined = self.cursor.word(|it| it == Meaning::To).is_some()
            || (matches!(low, Member::Text(_)) && self.cursor.eat_punct('-'));
        let is_listed = !is_joined
            && (self.cursor.eat_punct(',')
                || self.cursor.eat(&Token::Word(Meaning::And))
                || self.cursor.eat(&Token::Word(Meaning::Filler)));
        let high = if is_joined || is_listed {
            self.literal()
        } else {
            None
        };
        let is_between = self.cursor.word(|it| it == Meaning::Between).is_some();
        match (low.clone(), high) {
            _ if !(is_joined || is_announced || is_between) => {}
            (Member::Term(low), Some(Member::Term(high))) => return Some(Member::Range(low, high)),
            (Member::Text(low), Some(Member::Text(high))) => {
                if let (Ok(low), Ok(high)) = (low.parse(), high.parse()) {
                    return Some(Member::Characters(low, high));
                }
            }
            _ => {}
        }
        self.cursor.position = start;
        None
    }

    fn word(&mut self, meaning: Meaning) {
        match meaning {
            Meaning::Filler
            | Meaning::Particle
            | Meaning::Topic
            | Meaning::And
            | Meaning::Between => {}
            Meaning::Length | Meaning::Width => self.turn_to_length(meaning),
            Meaning::Range => self.announced_range(),
            Meaning::Class(class) => self.said.members.push(Member::Class(class)),
            Meaning::Before(comparison) => {
                // "At least length 1" is as much about the length as "length at least 1".
                if let Some(word) = self.cursor.word(|it| it == Meaning::Length) {
                    self.turn_to_length(word);
                }
                self.cursor.skip_fillers();
                match self.cursor.term() {
                    Some(term) => self.said.bounds.push((comparison, term)),
                    None => self.clause.is_understood = false,
                }
                self.cursor.word(|it| it == Meaning::After(comparison));
            }
            Meaning::Multiple
            | Meaning::Divisor
            | Meaning::By
            | Meaning::In
            | Meaning::Permutation => {
                self.cursor.skip_fillers();
                match self.cursor.term() {
                    Some(term) => self.said.objects.push((meaning, term)),
                    None => self.said.words.push(meaning),
                }
            }
            Meaning::After(_) | Meaning::To | Meaning::Sum => self.clause.is_understood = false,
            other => self.said.words.push(other),
        }
    }

    /// Makes the clause go on about the length of its subjects.
    fn turn_to_length(&mut self, word: Meaning) {
        let inputs = self.cursor.vocabulary.inputs;
        if self.clause.subjects.is_empty() {
            self.clause.subjects = self.context.to_vec();
            let mut lists = inputs.roots().filter(|root| inputs.has_length(root));
            if let (Some(only), None) = (lists.next(), lists.next()) {
                let is_of_items =
                    self.said.words.contains(&Meaning::Item) && inputs.has_items(&only);
                self.clause.subjects =
                    vec![Subject::at(if is_of_items { only.items() } else { only })];
            }
        }
        // Numbers just before the word are about the length too.
        if self.said.members.iter().any(|it| !it.is_numeric()) || !self.said.words.is_empty() {
            self.conclude();
        }
        for subject in &mut self.clause.subjects {
            subject.narrow(word, inputs);
        }
        // A letter that nothing else uses may name the length in passing.
        if let [Token::Name(name), Token::Word(Meaning::Topic), ..] =
            &self.cursor.tokens[self.cursor.position..]
            && self.cursor.vocabulary.look_up(name).is_none()
        {
            self.cursor.advance();
        }
    }

    fn announced_range(&mut self) {
        self.cursor.skip_fillers();
        let is_bracketed = self.cursor.eat_punct('[');
        let start = self.cursor.position;
        let range = self.literal().and_then(|low| match low {
            Member::Range(..) => Some(low),
            _ => self.range_from(&low, true),
        });
        match range {
            Some(Member::Range(low, high)) if is_bracketed && self.cursor.eat_punct(')') => {
                self.said.members.push(Member::Range(low, high.plus(-1)));
            }
            Some(range) => self.said.members.push(range),
            None => self.cursor.position = start,
        }
    }
}
