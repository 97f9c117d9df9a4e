//! Reads the constraints of a problem whose program reads standard input.
//!
//! Such a statement gives its layout, the lines of the input, as a block of symbols on AtCoder and
//! in prose on Codeforces. The layout turns the examples into values, and from there on the problem
//! is read like a function's.

mod block;
mod part;
mod prose;
mod values;

use super::cursor::TokenCursor;
use super::lines::ReadLine;
use super::sections::{Passage, Sections};
use super::vocabulary::Vocabulary;
use super::{MAX_PARAMETERS, draft_from, read_lines};
use crate::cases::Input;
use crate::import::constraints::Draft;
use crate::import::constraints::fact::{Fact, Place, Quantity, Term};
use crate::import::constraints::inputs::Inputs;
use crate::import::statement::Example;
use crate::inputs::{Comparison, Recipient};
use crate::text::regex;
use crate::value::{Parameter, Type};
use part::LayoutPart;

pub fn read(sections: &Sections, examples: &[Example]) -> Option<Draft> {
    let mut constraints = sections.constraints.clone();
    let parts = match block::layout(&sections.input_format) {
        Some(parts) => parts,
        None => prose::layout(&sections.input_format, &mut constraints)?,
    };
    let mut texts = Vec::new();
    for example in examples {
        if let Input::Text(bytes) = &example.input {
            texts.push(std::str::from_utf8(bytes).ok()?);
        }
    }
    let names: Vec<String> = parts.iter().flat_map(LayoutPart::entry_names).collect();
    let is_unique = |name: &String| names.iter().filter(|other| *other == name).count() == 1;
    if names.is_empty() || names.len() > MAX_PARAMETERS || !names.iter().all(is_unique) {
        return None;
    }
    let cases = values::read(&parts, &texts, &named_strings(sections))?;
    let parameters = names
        .iter()
        .map(|name| Parameter::required(name, Type::Any));
    let inputs = Inputs::for_program(parameters.collect(), cases);

    let mut definer = Definer {
        vocabulary: Vocabulary::new(&inputs),
        facts: Vec::new(),
    };
    let mut roots = inputs.roots();
    for part in &parts {
        let places: Vec<Place> = roots.by_ref().take(part.entry_names().len()).collect();
        definer.define(part, &places)?;
    }
    let mut lines = read_lines(sections, &constraints, definer.vocabulary);
    lines.insert(0, ReadLine::implied(definer.facts));
    let mut draft = draft_from(lines, &sections.description, &inputs)?;

    // The sentences that give the layout were read for more than explanations.
    draft
        .explanations
        .retain(|explanation| !prose::gives_line(explanation));
    draft.stdin_lines = parts
        .iter()
        .map(|part| part.entry_names().join(" "))
        .collect();
    draft.declaration.arrange_lines(&draft.stdin_lines).ok()?;
    // A layout that was misread must not be written down, so each example has to come out again.
    for (text, example) in texts.iter().zip(examples) {
        let program = Recipient::Program;
        let again = draft
            .declaration
            .convert_input(&example.input, program, program)
            .ok()?;
        let again = String::from_utf8_lossy(&again.to_bytes()).into_owned();
        if !words_by_line(&again).eq(words_by_line(text)) {
            return None;
        }
    }
    Some(draft)
}

fn words_by_line(text: &str) -> impl Iterator<Item = usize> {
    let counts = text.lines().map(|line| line.split_whitespace().count());
    counts.filter(|&count| count > 0)
}

/// Returns the names that the statement calls strings, which may look like numbers in an example.
fn named_strings(sections: &Sections) -> Vec<String> {
    let pattern = regex!(
        r"(?x) \| (\w) \w* \| | [Ss]trings? \s (\w) (?:_\w+)? \b
        | \b (\w) (?:_\w+)? \s (?:is|are) \s (?:an?\s)? (?:binary\s)? string"
    );
    let mut names = Vec::new();
    for Passage { plain, .. } in sections.constraints.iter().chain(&sections.input_format) {
        for found in pattern.captures_iter(plain) {
            names.extend(
                found
                    .iter()
                    .skip(1)
                    .flatten()
                    .map(|it| it.as_str().to_owned()),
            );
        }
    }
    names
}

/// Teaches the vocabulary the names of a layout, and notes the lengths that it gives.
struct Definer<'a> {
    vocabulary: Vocabulary<'a>,
    facts: Vec<Fact>,
}

impl Definer<'_> {
    /// Defines one part of the layout. `places` has the place of each of the part's entries.
    fn define(&mut self, part: &LayoutPart, places: &[Place]) -> Option<()> {
        let place = places.first()?;
        match part {
            LayoutPart::Words(names) => {
                for (name, place) in names.iter().zip(places) {
                    self.name(name, place);
                }
            }
            LayoutPart::List { name, count } => {
                self.name(name, place);
                self.length(place, count)?;
            }
            LayoutPart::Rows { names, count } => {
                self.length(place, count)?;
                for (index, name) in names.iter().enumerate() {
                    self.name(name, &place.items().field(index));
                }
            }
            LayoutPart::Grid {
                name,
                rows,
                columns,
            } => {
                self.length(place, rows)?;
                // A row that is one string is a record, so that it gets a line to itself.
                let inputs = self.vocabulary.inputs;
                let is_string = !inputs.texts(&place.items().items()).is_empty()
                    && inputs.width(&place.items()) == Some(1);
                if is_string {
                    let row = place.items().field(0);
                    self.facts
                        .push(Fact::Named(Quantity::Value(row.clone()), "row".to_owned()));
                    self.length(&row, columns)?;
                } else {
                    self.length(&place.items(), columns)?;
                }
                self.name(name, place);
            }
            LayoutPart::Tests { count, parts } => {
                self.length(place, count)?;
                self.define_test(parts, &place.items())?;
            }
        }
        Some(())
    }

    fn define_test(&mut self, parts: &[LayoutPart], test: &Place) -> Option<()> {
        let mut fields = (0..).map(|index| test.field(index));
        for (index, part) in parts.iter().enumerate() {
            let count = part.entry_names().len();
            let places: Vec<Place> = if part.is_nested_after(parts[..index].last()) {
                let line = fields.next()?;
                (0..count).map(|index| line.field(index)).collect()
            } else {
                fields.by_ref().take(count).collect()
            };
            self.define(part, &places)?;
        }
        Some(())
    }

    fn name(&mut self, name: &str, place: &Place) {
        self.vocabulary.define(name, Term::value(place));
    }

    fn length(&mut self, place: &Place, count: &str) -> Option<()> {
        let tokens = self.vocabulary.tokens(count);
        let count = TokenCursor::new(&tokens, &self.vocabulary).term()?;
        self.facts
            .push(Fact::Compare(Term::length(place), Comparison::Equal, count));
        Some(())
    }
}
