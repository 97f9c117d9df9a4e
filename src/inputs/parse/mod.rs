//! Reads a declaration, the `[input]` table of `problem.toml`, from its text.
//!
//! Each entry's form is parsed by recursive descent: `forms` reads its shape, and `bounds` the
//! arithmetic in it. An error shows the entry, with a caret under the error's position.

mod bounds;
mod conditions;
mod forms;
mod parser;
#[cfg(test)]
mod tests;

use super::forms::Field;
use super::{Declaration, Form, SymbolTable};
use crate::text::suggestion;
use anyhow::{Context, Result, bail};
use parser::Parser;

/// A declaration as it stands in `problem.toml`.
#[derive(Clone, Debug, Default)]
pub struct RawDeclaration {
    /// The `[input]` table, in the order in which it is written.
    pub entries: Vec<RawEntry>,
    /// The `where` key.
    pub conditions: Vec<RawCondition>,
    /// The `text` key: the entries on each line of a program's input. Without it, every entry has a
    /// line to itself.
    pub stdin_lines: Option<Vec<String>>,
    /// The `example-arguments` key.
    pub argument_names: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct RawEntry {
    /// Its location in the file, for messages.
    pub location: String,
    pub name: String,
    pub form: String,
}

#[derive(Clone, Debug)]
pub struct RawCondition {
    pub location: String,
    pub text: String,
}

impl Declaration {
    pub fn parse(written: &RawDeclaration) -> Result<Declaration> {
        let mut entries = Vec::new();
        let mut names = SymbolTable::default();
        for RawEntry {
            location,
            name,
            form,
        } in &written.entries
        {
            let form = parse_form(name, form, &mut names).context(location.clone())?;
            names.push(name, &form);
            entries.push(Field::new(name, form));
        }
        for RawCondition { location, text } in &written.conditions {
            conditions::add_condition(text, &mut entries).context(location.clone())?;
        }
        let mut declaration = Declaration::new(entries);
        declaration
            .argument_names
            .clone_from(&written.argument_names);
        if let Some(lines) = &written.stdin_lines {
            declaration.arrange_lines(lines)?;
        }
        Ok(declaration)
    }

    /// Sets the lines of a program's input. Each has the names of its entries.
    pub fn arrange_lines(&mut self, lines: &[String]) -> Result<()> {
        let lines = lines
            .iter()
            .map(|line| entries_on_line(line, self.entries()));
        self.lines = lines.collect::<Result<_>>()?;
        Ok(())
    }
}

fn parse_form(name: &str, text: &str, names: &mut SymbolTable) -> Result<Form> {
    let mut parser = Parser::new(format!("{name} = "), text, names)?;
    let form = parser.form()?;
    parser.expect_end()?;
    Ok(form)
}

fn entries_on_line(line: &str, entries: &[Field]) -> Result<Vec<usize>> {
    let names = entries.iter().map(|entry| entry.name.as_str());
    let mut indices = Vec::new();
    for name in line.split_whitespace() {
        match names.clone().position(|other| other == name) {
            Some(index) => indices.push(index),
            None => bail!(
                "`text` has `{name}`, which is not in [input]{}",
                suggestion(name, names)
            ),
        }
    }
    Ok(indices)
}
