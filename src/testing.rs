//! Helpers that the unit tests of several modules share.

use crate::inputs::{Declaration, RawCondition, RawDeclaration, RawEntry};
use crate::value::{Type, Value, read_value};
use proptest::test_runner::{Config, RngSeed};

/// Reads a value, with its bare words taken as strings.
pub fn value(text: &str) -> Value {
    let mut value = read_value(text, 1).unwrap();
    Type::Any.fit(&mut value, "value").unwrap();
    value
}

/// Makes a property test try the same inputs every time.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Parses lines of `name = form`, where the form has no quotes around it, and of `where CONDITION`.
pub fn try_declaration(text: &str) -> anyhow::Result<Declaration> {
    let mut written = RawDeclaration::default();
    for (number, line) in (1..).zip(text.lines()) {
        let location = format!("line {number}");
        if let Some(text) = line.trim().strip_prefix("where ") {
            let text = text.to_owned();
            written.conditions.push(RawCondition { location, text });
        } else {
            let (name, form) = line.split_once(" = ").unwrap();
            let (name, form) = (name.trim().to_owned(), form.to_owned());
            written.entries.push(RawEntry {
                location,
                name,
                form,
            });
        }
    }
    Declaration::parse(&written)
}

pub fn declaration(text: &str) -> Declaration {
    try_declaration(text).unwrap()
}
