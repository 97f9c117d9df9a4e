//! The input that a function reads once `export` has turned it into a program.
//!
//! With an `[input]` table, that is the layout which the table declares. With none, it is each
//! argument in order, where every list follows its length.

use super::{Declaration, Recipient};
use crate::cases::Input;
use crate::value::{Signature, Type, plain_text};
use anyhow::Result;

#[derive(Clone, Copy)]
pub struct InputFormat<'a> {
    pub signature: &'a Signature,
    pub declaration: Option<&'a Declaration>,
}

impl InputFormat<'_> {
    /// Describes what the program reads, as in "n, then the rows of grid".
    pub fn description(&self) -> String {
        if let Some(declaration) = self.declaration {
            let lines = declaration
                .lines
                .iter()
                .map(|line| describe_line(declaration, line));
            return lines.collect::<Vec<String>>().join(", then ");
        }
        let mut description = self.signature.parameter_names().join(", then ");
        if self
            .signature
            .parameter_types()
            .iter()
            .any(|kind| matches!(kind, Type::List(_)))
        {
            description += "; each list follows its length";
        }
        description
    }

    /// Writes a case's arguments as the program's input.
    pub fn write(&self, arguments: &Input) -> Result<Input> {
        if let Some(declaration) = self.declaration {
            let function = Recipient::Function(self.signature);
            return declaration.convert_input(arguments, function, Recipient::Program);
        }
        let Input::Arguments(values) = arguments else {
            return Ok(arguments.clone());
        };
        let mut text = String::new();
        for (value, kind) in values.iter().zip(self.signature.parameter_types()) {
            text += &plain_text::lines_with_lengths(value, kind);
            text += "\n";
        }
        Ok(Input::Text(text.into_bytes()))
    }
}

fn describe_line(declaration: &Declaration, line: &[usize]) -> String {
    let mut parts = Vec::new();
    for &index in line {
        let entry = &declaration.entries()[index];
        if entry.form.has_rows() {
            parts.push(format!("the rows of {}", entry.name));
        } else {
            parts.push(entry.name.clone());
        }
    }
    parts.join(" ")
}
