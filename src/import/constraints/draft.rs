//! A *draft* is a declaration that was made for the user, with all that is to be said beside it in
//! `problem.toml`.

use crate::inputs::forms::Field;
use crate::inputs::{Declaration, Form};
use crate::text::show;
use crate::value::Value;

/// Comments are lined up, unless that would push them beyond this column.
const WIDEST_ENTRY: usize = 60;

pub struct Draft {
    pub declaration: Declaration,
    /// This has, for each entry, the statement's lines that it came from.
    pub sources: Vec<Vec<String>>,
    pub unread: Vec<String>,
    pub guessed: Vec<String>,
    /// These lines among the constraints were taken to rule out no input.
    pub remarks: Vec<String>,
    /// This is the `text` key of a program's input.
    pub stdin_lines: Vec<String>,
}

impl Draft {
    pub fn new(declaration: Declaration) -> Draft {
        Draft {
            sources: vec![Vec::new(); declaration.entries().len()],
            declaration,
            unread: Vec::new(),
            guessed: Vec::new(),
            remarks: Vec::new(),
            stdin_lines: Vec::new(),
        }
    }

    /// Writes the keys and then the `[input]` table, so this goes last in a file.
    pub fn to_settings(&self) -> String {
        let mut conditions = Vec::new();
        list_conditions(self.declaration.entries(), &mut conditions);
        let mut text = list_key("text", &self.stdin_lines) + &list_key("where", &conditions);
        if !self.unread.is_empty() {
            text += "\n# Nothing enforces these. Declare them, or check them in a `valid` file.\n";
            text += "unread = [\n";
            for line in &self.unread {
                text += &format!("    {},\n", toml_string(line));
            }
            text += "]\n";
        }
        if !self.guessed.is_empty() {
            text += "\n# No limit was read for the values in these, so they follow the examples.\n";
            text += &list_key("guessed", &self.guessed);
        }
        if !self.remarks.is_empty() {
            text += "\n# These lines were taken to rule out no input:\n";
            for line in &self.remarks {
                text += &format!("#   {}\n", show::escaped(line));
            }
        }
        if self.declaration.entries().is_empty() {
            return text;
        }
        text + "\n[input]\n" + &self.entry_lines()
    }

    fn entry_lines(&self) -> String {
        let mut lines = Vec::new();
        for Field { name, form, .. } in self.declaration.entries() {
            lines.push(format!(
                "{} = {}",
                toml_key(name),
                toml_string(&form.to_string())
            ));
        }
        let widths = lines.iter().map(|line| show::columns(line));
        let width = widths.filter(|&it| it <= WIDEST_ENTRY).max().unwrap_or(0);
        let mut text = String::new();
        for (mut line, sources) in lines.into_iter().zip(&self.sources) {
            for source in sources {
                let padding = " ".repeat(width.saturating_sub(show::columns(&line)));
                text += &format!("{line}{padding}  # {}\n", show::escaped(source));
                line.clear();
            }
            if sources.is_empty() {
                text += &format!("{line}\n");
            }
        }
        text
    }
}

fn list_conditions(fields: &[Field], conditions: &mut Vec<String>) {
    for field in fields {
        let mut form = &field.form;
        while let Form::List(list) = form {
            form = &list.item;
        }
        if let Form::Record(record) = form {
            list_conditions(&record.fields, conditions);
        }
        conditions.extend(field.conditions.iter().map(ToString::to_string));
    }
}

fn list_key(key: &str, items: &[String]) -> String {
    if items.is_empty() {
        return String::new();
    }
    let items: Vec<String> = items.iter().map(|item| toml_string(item)).collect();
    format!("{key} = [{}]\n", items.join(", "))
}

fn toml_key(name: &str) -> String {
    if !name.is_empty()
        && name
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || it == '_')
    {
        name.to_owned()
    } else {
        toml_string(name)
    }
}

/// Quotes a string for TOML, as it is where that saves escapes. A string in JSON is one in TOML
/// too, but for the control codes that JSON leaves bare.
fn toml_string(text: &str) -> String {
    let is_literal = !text.contains(|it: char| it.is_control() || it == '\'');
    if is_literal && text.contains(['"', '\\']) {
        return format!("'{text}'");
    }
    let mut quoted = String::new();
    for symbol in Value::Str(text.to_owned()).to_string().chars() {
        if symbol.is_control() {
            quoted += &format!("\\u{:04x}", u32::from(symbol));
        } else {
            quoted.push(symbol);
        }
    }
    quoted
}
