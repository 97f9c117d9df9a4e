//! Reads a statement's sentences one by one. Each is read whole, or is unread.

use super::description::{self, Qualifier};
use super::layout::Introduced;
use super::meaning::{Definition, Interpreter};
use super::sentences::Sentences;
use super::syntax::{Parser, Sentence, Tag};
use crate::import::constraints::fact::{Fact, Quantity, Term};
use crate::inputs::Comparison;

/// What was made of one sentence.
pub struct Reading {
    /// The sentence, or nothing for facts that follow from the names or the layout.
    pub written: String,
    /// What an unread sentence still has, such as a bound in parentheses, is kept too.
    pub facts: Vec<Fact>,
    pub is_understood: bool,
    /// The qualifiers in a sentence that is not understood.
    pub hints: Vec<Tag>,
    pub gives_layout: bool,
}

impl Reading {
    pub fn implied(facts: Vec<Fact>) -> Reading {
        Reading {
            written: String::new(),
            facts,
            is_understood: true,
            hints: Vec::new(),
            gives_layout: false,
        }
    }

    pub fn of(sentence: &Sentence, facts: Vec<Fact>) -> Reading {
        Reading {
            written: sentence.written.clone(),
            is_understood: !sentence.has_doubtful_number,
            ..Reading::implied(facts)
        }
    }
}

/// Learns the names that a function's statement defines, wherever it does so.
pub fn learn_names(sentences: &Sentences, interpreter: &mut Interpreter) {
    let lexicon = sentences.lexicon_with(&interpreter.vocabulary);
    for sentence in sentences.limiting() {
        interpreter.first_of(&Parser::new(sentence, &lexicon).whole("sentence"));
    }
    for sentence in sentences.description.iter().chain(sentences.limiting()) {
        let lexicon = sentences.lexicon_with(&interpreter.vocabulary);
        let mut parser = Parser::new(sentence, &lexicon);
        for (_, matches) in parser.search("labelling") {
            interpreter.learn_label(&matches[0].nodes);
        }
        for (_, matches) in parser.search("definition") {
            interpreter.first_of(matches.iter().map(|it| &it.nodes));
        }
        follow(&mut parser, interpreter);
    }
    let lexicon = sentences.lexicon_with(&interpreter.vocabulary);
    for sentence in &sentences.description {
        description::search(sentence, &lexicon, interpreter);
    }
    interpreter.topic.clear();
    interpreter.max_calls.clear();
}

/// Reads every sentence. `introduced` has the names that each sentence of the layout brings in.
pub fn read_all(
    sentences: &Sentences,
    introduced: &[Introduced],
    interpreter: &mut Interpreter,
) -> (Vec<Reading>, Vec<Qualifier>) {
    let lexicon = sentences.lexicon_with(&interpreter.vocabulary);
    for sentence in sentences.description.iter().chain(sentences.limiting()) {
        interpreter.vocabulary.is_directed |= Parser::new(sentence, &lexicon).finds("direction");
    }
    for earlier in introduced.iter().rev() {
        interpreter
            .vocabulary
            .redefine(&earlier.name, &earlier.definition);
    }
    let mut readings = Vec::new();
    let read = |sentence: &Sentence, has_topic: bool, interpreter: &mut Interpreter| {
        let mut parser = Parser::new(sentence, &lexicon);
        if !has_topic {
            follow(&mut parser, interpreter);
        }
        match interpreter.first_of(&parser.whole("sentence")) {
            Some(facts) => Reading::of(sentence, facts),
            None => Reading {
                is_understood: false,
                hints: description::qualifiers_of(sentence, &lexicon),
                ..Reading::of(sentence, fragments(&mut parser, interpreter))
            },
        }
    };
    for (index, sentence) in sentences.input_format.iter().enumerate() {
        let own = Vec::from_iter(introduced.iter().filter(|it| it.sentence == index));
        for (position, new) in own.iter().enumerate() {
            interpreter.vocabulary.redefine(&new.name, &new.definition);
            if let Definition::Whole(place) | Definition::Column(place) = &new.definition {
                interpreter.topic.truncate(position);
                interpreter.topic.push(place.clone());
            }
        }
        let mut reading = read(sentence, true, interpreter);
        reading.gives_layout = true;
        readings.push(reading);
    }
    for sentence in &sentences.constraints {
        readings.push(read(sentence, false, interpreter));
    }
    // Where the accuracy tests have a bound of their own, that of the other tests is the larger.
    let general = Vec::from_iter(
        readings
            .iter()
            .flat_map(|it| &it.facts)
            .filter_map(bounded_end),
    );
    for sentence in &sentences.small_tests {
        let mut reading = read(sentence, false, interpreter);
        reading
            .facts
            .retain(|fact| bounded_end(fact).is_none_or(|end| !general.contains(&end)));
        readings.push(reading);
    }

    let mut qualifiers = Vec::new();
    for sentence in sentences.description.iter().chain(&sentences.output_format) {
        if Parser::new(sentence, &lexicon).finds("promise_word") {
            interpreter.topic.clear();
            readings.push(read(sentence, false, interpreter));
        }
    }
    for sentence in &sentences.description {
        let (reading, left_over) = description::search(sentence, &lexicon, interpreter);
        readings.extend(reading);
        qualifiers.extend(left_over);
    }
    readings.insert(0, Reading::implied(interpreter.vocabulary.facts.clone()));
    (readings, qualifiers)
}

fn follow(parser: &mut Parser, interpreter: &mut Interpreter) {
    let found = parser.search("mention").into_iter();
    interpreter.follow(&Vec::from_iter(
        found.map(|(_, matches)| matches[0].nodes[0].clone()),
    ));
}

/// Returns what the parts of an unread sentence say, so that more of the inputs are legal.
fn fragments(parser: &mut Parser, interpreter: &mut Interpreter) -> Vec<Fact> {
    let mut facts = Vec::new();
    for (_, matches) in parser.search("fragment") {
        facts.extend(
            interpreter
                .first_of(matches.iter().map(|it| &it.nodes))
                .unwrap_or_default(),
        );
    }
    facts
}

/// Returns the quantity that a fact compares with a number, and whether that is its upper end.
fn bounded_end(fact: &Fact) -> Option<(Quantity, bool)> {
    let is_below = |sign: &Comparison| matches!(sign, Comparison::Less | Comparison::AtMost);
    match fact {
        Fact::Compare(Term::Of(quantity), sign, Term::Number(_)) => {
            Some((quantity.clone(), is_below(sign)))
        }
        Fact::Compare(Term::Number(_), sign, Term::Of(quantity)) => {
            Some((quantity.clone(), !is_below(sign)))
        }
        _ => None,
    }
}
