//! A declaration that was made for the user, with the notes that go beside it in `problem.toml`.

use crate::inputs::forms::Field;
use crate::inputs::{Declaration, Form, RawCondition, RawDeclaration, RawEntry};
use crate::text::TomlWriter;

/// Maximum width of an entry that the trailing comments are aligned to.
const MAX_ALIGNED_WIDTH: usize = 60;

pub struct Draft {
    pub declaration: Declaration,
    /// For each entry, the statement's lines that it came from.
    pub sources: Vec<Vec<String>>,
    pub unread: Vec<String>,
    pub guessed: Vec<String>,
    /// Lines among the constraints that were read as explanations.
    pub explanations: Vec<String>,
    /// The `text` key of a program's input.
    pub stdin_lines: Vec<String>,
}

impl Draft {
    pub fn new(declaration: Declaration) -> Draft {
        Draft {
            sources: vec![Vec::new(); declaration.entries().len()],
            declaration,
            unread: Vec::new(),
            guessed: Vec::new(),
            explanations: Vec::new(),
            stdin_lines: Vec::new(),
        }
    }

    /// Returns the `where` list.
    pub fn conditions(&self) -> Vec<String> {
        let mut conditions = Vec::new();
        list_conditions(self.declaration.entries(), &mut conditions);
        conditions
    }

    /// Returns whether what is written can be read again. A huge form is beyond the parser's limits.
    pub fn parses(&self) -> bool {
        let mut raw = RawDeclaration::default();
        for entry in self.declaration.entries() {
            raw.entries.push(RawEntry {
                location: String::new(),
                name: entry.name.clone(),
                form: entry.form.to_string(),
            });
        }
        for text in self.conditions() {
            let location = String::new();
            raw.conditions.push(RawCondition { location, text });
        }
        Declaration::parse(&raw).is_ok()
    }

    /// Returns the draft as the text of a settings file.
    pub fn to_settings(&self) -> String {
        let mut writer = TomlWriter::default();
        self.write_to(&mut writer);
        writer.finish()
    }

    /// Writes the keys and then the `[input]` table, so nothing can follow it.
    pub fn write_to(&self, writer: &mut TomlWriter) {
        writer.set_list("text", &self.stdin_lines);
        writer.set_list("where", &self.conditions());
        if !self.unread.is_empty() {
            writer.blank_line();
            writer
                .comment("Nothing enforces these. Declare them, or check them in a `valid` file.");
            writer.set_lines("unread", &self.unread);
        }
        if !self.guessed.is_empty() {
            writer.blank_line();
            writer
                .comment("No limit was read for the values in these, so they follow the examples.");
            writer.set_list("guessed", &self.guessed);
        }
        if !self.explanations.is_empty() {
            writer.blank_line();
            writer.comment("Explanations, not constraints:");
            for line in &self.explanations {
                writer.comment(&format!("  {line}"));
            }
        }
        if !self.declaration.entries().is_empty() {
            writer.blank_line();
            writer.table("input");
            self.write_entries(writer);
        }
    }

    fn write_entries(&self, writer: &mut TomlWriter) {
        let entries = self.declaration.entries();
        let widths = entries
            .iter()
            .map(|it| TomlWriter::width_of(&it.name, &it.form.to_string()));
        let column = widths
            .filter(|&it| it <= MAX_ALIGNED_WIDTH)
            .max()
            .unwrap_or(0);
        for (entry, sources) in entries.iter().zip(&self.sources) {
            writer.set_with_comments(&entry.name, &entry.form.to_string(), sources, column);
        }
    }
}

fn list_conditions(fields: &[Field], conditions: &mut Vec<String>) {
    for field in fields {
        list_conditions_in(&field.form, conditions);
        conditions.extend(field.conditions.iter().map(ToString::to_string));
    }
}

fn list_conditions_in(form: &Form, conditions: &mut Vec<String>) {
    match form {
        Form::List(list) => list_conditions_in(&list.item, conditions),
        Form::Record(record) => list_conditions(&record.fields, conditions),
        Form::Format(format) => list_conditions(&format.record.fields, conditions),
        Form::Choice(choice) => {
            for option in &choice.options {
                list_conditions_in(option, conditions);
            }
        }
        _ => {}
    }
}
