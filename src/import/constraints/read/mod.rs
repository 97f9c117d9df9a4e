//! Reads the constraints of a statement into a declaration.
//!
//! `sections` finds the lines, `notation` and `lexer` make tokens of them by the tables in
//! `phrases`, and `clause` turns tokens into facts. A line is unread if any of it was not
//! understood, could not be declared, or would rule out one of the statement's own examples.

mod aliases;
mod arithmetic;
mod clause;
mod cursor;
mod formula;
mod gloss;
mod hints;
mod lexer;
mod limits;
mod lines;
mod notation;
mod parentheses;
mod phrases;
mod predicates;
mod sections;
mod stdin;
mod subject;
#[cfg(test)]
mod tests;
mod types;
mod vocabulary;

use super::build::{BuiltDeclaration, build_with_compatible};
use super::fact::{Fact, Place, Quantity};
use super::guess::shared_facts;
use super::inputs::Inputs;
use super::{Draft, calls};
use crate::cases::Input;
use crate::import::statement::{self, Example};
use crate::inputs::{CALLS_ENTRY, Declaration};
use crate::value::{Signature, Value};
use hints::Hinted;
use lines::{LineReader, MAX_CLAUSE_LENGTH, ReadLine};
use sections::{Passage, Sections};
use std::collections::BTreeSet;
use vocabulary::Vocabulary;

/// Limits on the lines and facts that are read, which keep the time linear in the statement.
const MAX_LINES: usize = 100;
const MAX_FACTS: usize = 200;

/// Maximum number of parameters of a function whose constraints are read.
const MAX_PARAMETERS: usize = 32;

/// What a statement says besides its examples.
pub struct Reading {
    pub limits: limits::StatedLimits,
    /// `None` if the statement has no constraints.
    pub draft: Option<Draft>,
    /// The function's signature, with integers wide enough for the constraints.
    pub signature: Option<Signature>,
}

pub fn read(statement: &str, examples: &[Example]) -> Reading {
    let sections = sections::split(statement);
    let class = statement::infer_class(examples, &sections.text);
    let mut signature = class.or_else(|| statement::infer_signature(examples));
    let draft = match &mut signature {
        Some(class) if class.is_class() => read_for_class(&sections, class, examples),
        Some(signature) => read_for_function(&sections, signature, examples),
        None => stdin::read(&sections, examples),
    };
    let draft = draft.or_else(|| all_unread(&sections));
    Reading {
        limits: limits::stated_in(&sections.text),
        draft,
        signature,
    }
}

/// Keeps the constraints of a statement whose input could not be made out, if it has any.
fn all_unread(sections: &Sections) -> Option<Draft> {
    let in_prose = sections
        .input_format
        .iter()
        .filter(|line| line.plain.contains("<="));
    let mut draft = Draft::new(Declaration::new(Vec::new()));
    for line in sections.constraints.iter().chain(in_prose) {
        draft.unread.push(line.written.clone());
    }
    if draft.unread.is_empty() {
        None
    } else {
        Some(draft)
    }
}

fn read_for_function(
    sections: &Sections,
    signature: &mut Signature,
    examples: &[Example],
) -> Option<Draft> {
    let is_named = examples.first()?.argument_names.len() == signature.parameters.len();
    if sections.constraints.is_empty() || !is_named || signature.parameters.len() > MAX_PARAMETERS {
        return None;
    }
    types::find_trees(signature, sections);
    let inputs = Inputs::new(signature.parameters.clone(), arguments_in(examples));
    let lines = read_lines(sections, &sections.constraints, Vocabulary::new(&inputs));
    let draft = draft_from(lines, &sections.description, &inputs)?;
    types::widen(signature, &draft.declaration, sections);
    Some(draft)
}

fn read_for_class(sections: &Sections, class: &Signature, examples: &[Example]) -> Option<Draft> {
    let inputs = calls::pooled_inputs(class, &arguments_in(examples));
    if sections.constraints.is_empty() || inputs.parameters.len() > MAX_PARAMETERS {
        return None;
    }
    let (mut constraints, mut stated) = (Vec::new(), Vec::new());
    for line in &sections.constraints {
        match limits::max_calls(&line.plain) {
            Some(count) => {
                stated.push((count, line.written.clone()));
                constraints.extend(line.sentences().into_iter().skip(1));
            }
            None => constraints.push(line.clone()),
        }
    }
    let lines = read_lines(sections, &constraints, Vocabulary::new(&inputs));
    let pooled = draft_from(lines, &sections.description, &inputs)?;
    // Where each method has a limit of its own, the smallest satisfies them all.
    let max_calls = stated.iter().map(|(count, _)| *count).min();
    let mut draft =
        calls::split_by_method(pooled, class, max_calls.unwrap_or(calls::DEFAULT_MAX_CALLS))?;
    let sources = draft.sources.last_mut()?;
    sources.extend(stated.into_iter().map(|(_, line)| line));
    if max_calls.is_none() {
        draft.guessed.push(CALLS_ENTRY.to_owned());
    }
    // A promise about the calls, such as that a stack is never empty, depends on the object's
    // state.
    for line in sections
        .description
        .iter()
        .chain(&constraints)
        .flat_map(Passage::sentences)
    {
        let is_listed = draft.unread.iter().any(|it| it.contains(&line.written));
        if phrases::is_about_the_order_of_calls(&line.plain) && !is_listed {
            draft.unread.push(line.written);
        }
    }
    Some(draft)
}

fn arguments_in(examples: &[Example]) -> Vec<Vec<Value>> {
    let mut cases = Vec::new();
    for example in examples {
        if let Input::Arguments(values) = &example.input {
            cases.push(values.clone());
        }
    }
    cases
}

/// Reads the constraints, and the sentences of the description that promise something.
fn read_lines(
    sections: &Sections,
    constraints: &[Passage],
    mut vocabulary: Vocabulary,
) -> Vec<ReadLine> {
    let mut sentences = Vec::new();
    for line in &sections.description {
        sentences.extend(
            sections::sentences(&line.written)
                .into_iter()
                .map(Passage::new),
        );
    }
    let short = |it: &&Passage| it.plain.len() <= MAX_CLAUSE_LENGTH;
    for sentence in sentences.iter().filter(short) {
        vocabulary.learn_fields(&sentence.plain);
        vocabulary.learn_glosses(&sentence.plain);
    }
    let mut reader = LineReader::new(vocabulary);
    for line in constraints.iter().take(MAX_LINES).filter(short) {
        reader.vocabulary.learn_glosses(&line.plain);
        reader.learn_aliases(line);
    }
    for sentence in constraints.iter().chain(&sentences).filter(short) {
        aliases::learn_from_description(&sentence.plain, &mut reader.vocabulary);
    }

    let promises = sentences.iter().filter(|it| phrases::is_promise(&it.plain));
    let mut lines = Vec::new();
    for (index, passage) in constraints.iter().chain(promises).enumerate() {
        if index >= constraints.len() {
            reader.forget_context();
        }
        lines.push(if index < MAX_LINES {
            reader.read(passage)
        } else {
            ReadLine::unread(&passage.written)
        });
    }
    lines.insert(0, ReadLine::implied(reader.vocabulary.facts));
    lines
}

fn draft_from(mut lines: Vec<ReadLine>, description: &[Passage], inputs: &Inputs) -> Option<Draft> {
    let mut room = MAX_FACTS;
    for line in &mut lines {
        line.is_understood &= line.facts.len() <= room;
        line.facts.truncate(room);
        room -= line.facts.len();
    }
    let mut kept = Vec::new();
    let stated = keep_what_fits(&mut lines, &mut kept, inputs)?;

    let shared = shared_facts(inputs);
    let unread = lines.iter().filter(|line| !line.is_understood);
    let unread: Vec<String> = unread.map(|line| line.written.clone()).collect();
    for Hinted { mut line, is_claim } in hints::hinted(description, &unread, &shared, inputs) {
        let count = line.facts.len();
        line.facts.retain(|fact| !kept.contains(fact));
        let is_stated_too = line.facts.len() < count;
        // A word that the constraints have explained need not be about any other list too.
        if is_stated_too {
            continue;
        }
        keep_what_fits(std::slice::from_mut(&mut line), &mut kept, inputs)?;
        line.is_understood = !line.facts.is_empty();
        if hints::is_all_counted(&line) {
            lines.retain(|unread| unread.written != line.written || !unread.facts.is_empty());
        }
        if line.is_understood || is_claim {
            lines.push(line);
        }
    }
    let gaps = hints::for_gaps(&shared, &kept, &stated, !unread.is_empty(), inputs);
    let built = keep_what_fits(&mut [ReadLine::implied(gaps)], &mut kept, inputs)?;

    let mut draft = Draft::new(built.declaration);
    for place in &stated.unstated {
        let name = &inputs.parameters[place.root()].name;
        if !draft.guessed.contains(name) {
            draft.guessed.push(name.clone());
        }
    }
    for line in lines.iter().filter(|line| !line.written.is_empty()) {
        if !line.is_understood {
            if !draft.unread.contains(&line.written) {
                draft.unread.push(line.written.clone());
            }
        } else if !note_source(line, &built.subjects, &mut draft) {
            draft.explanations.push(line.written.clone());
        }
    }
    Some(draft)
}

/// Adds to `kept` the facts of these lines that can be declared and that the examples confirm. A
/// line loses the others, and is then not understood.
fn keep_what_fits(
    lines: &mut [ReadLine],
    kept: &mut Vec<Fact>,
    inputs: &Inputs,
) -> Option<BuiltDeclaration> {
    let proposed: Vec<Fact> = lines.iter().flat_map(|line| line.facts.clone()).collect();
    let (built, is_kept) = build_with_compatible(inputs, kept, &proposed)?;
    let mut is_kept = is_kept.into_iter();
    for line in lines {
        let count = line.facts.len();
        line.facts.retain(|_| is_kept.next() == Some(true));
        line.is_understood &= line.facts.len() == count;
        kept.extend(line.facts.clone());
    }
    Some(built)
}

/// Puts a line beside the entries that it is about, and returns whether there are any.
fn note_source(line: &ReadLine, subjects: &[Quantity], draft: &mut Draft) -> bool {
    let mut entries = BTreeSet::new();
    for fact in &line.facts {
        // A fact shapes the last of the entries that it mentions.
        let positions = fact.quantities().into_iter().filter_map(|quantity| {
            let root = Quantity::Value(Place::parameter(quantity.place().root()));
            let own = subjects.iter().position(|it| *it == quantity);
            own.or_else(|| subjects.iter().position(|it| *it == root))
        });
        entries.extend(positions.max());
    }
    for &entry in &entries {
        if !draft.sources[entry].contains(&line.written) {
            draft.sources[entry].push(line.written.clone());
        }
    }
    !entries.is_empty()
}
