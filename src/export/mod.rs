//! Writes the `main` that turns a Rust function into a program for a stdin/stdout judge.

mod code;

use crate::cases::Input;
use crate::declaration::{Declaration, stdin_form};
use crate::language::rust::syntax::{Callee, Passing};
use crate::text::show;
use crate::value::{Parameter, Signature, Type, Value};
use anyhow::{Result, bail, ensure};
use code::{READER, binding, printing, variable};

/// The input format of an exported program.
pub struct Format<'a> {
    pub signature: &'a Signature,
    pub declaration: Option<&'a Declaration>,
}

impl Format<'_> {
    pub fn description(&self) -> String {
        let lines: Vec<String> = match self.declaration {
            Some(declaration) => {
                let entry = |&index: &usize| {
                    let entry = &declaration.entries[index];
                    if entry.domain.has_rows() {
                        format!("the rows of {}", entry.name)
                    } else {
                        entry.name.clone()
                    }
                };
                declaration
                    .lines
                    .iter()
                    .map(|line| line.iter().map(entry).collect::<Vec<_>>().join(" "))
                    .collect()
            }
            None => self
                .signature
                .parameters
                .iter()
                .map(|parameter| parameter.name.clone())
                .collect(),
        };
        let has_lists = self.declaration.is_none()
            && self
                .signature
                .parameters
                .iter()
                .any(|parameter| matches!(parameter.kind, Type::List(_)));
        lines.join(", then ")
            + if has_lists {
                "; each list follows its length"
            } else {
                ""
            }
    }

    /// A case's arguments in this format.
    pub fn input(&self, arguments: &Input) -> Result<Vec<u8>> {
        let input = match (self.declaration, arguments) {
            (Some(declaration), _) => {
                declaration.input(declaration.values(arguments, Some(self.signature))?, None)?
            }
            (None, Input::Arguments(values)) => {
                let line = |(value, parameter): (&Value, &Parameter)| {
                    stdin_form::with_lengths(value, &parameter.kind) + "\n"
                };
                return Ok(values
                    .iter()
                    .zip(&self.signature.parameters)
                    .map(line)
                    .collect::<String>()
                    .into_bytes());
            }
            (None, text) => text.clone(),
        };
        Ok(input.to_bytes().into_owned())
    }

    /// What goes after the solution.
    pub fn main(&self, callee: &Callee, needs_struct: bool) -> Result<String> {
        let parameters = &self.signature.parameters;
        let mutable = |index: usize| {
            if callee.passing[index] == Passing::Mutable {
                "mut "
            } else {
                ""
            }
        };
        let mut body = String::new();
        let names: Vec<String> = match self.declaration {
            None => {
                let names: Vec<String> = parameters
                    .iter()
                    .map(|parameter| variable(&parameter.name))
                    .collect();
                for (index, parameter) in parameters.iter().enumerate() {
                    body += &binding(
                        mutable(index),
                        &names[index],
                        &parameter.kind,
                        None,
                        true,
                        &[],
                    )?;
                }
                names
            }
            Some(declaration) => {
                let all: Vec<String> = declaration
                    .entries
                    .iter()
                    .map(|entry| variable(&entry.name))
                    .collect();
                let entries = declaration.entries_for(self.signature)?;
                let listed = |entry: &usize| {
                    declaration
                        .lines
                        .iter()
                        .flatten()
                        .any(|other| other == entry)
                };
                let needed = entries
                    .iter()
                    .copied()
                    .chain((0..all.len()).filter(|&entry| declaration.entries[entry].is_size));
                if let Some(missing) = needed.into_iter().find(|entry| !listed(entry)) {
                    bail!(
                        "`text` leaves out `{}`, which the program has to read",
                        declaration.entries[missing].name
                    );
                }
                for (&entry, is_alone) in declaration
                    .lines
                    .iter()
                    .flat_map(|line| line.iter().map(|entry| (entry, line.len() == 1)))
                {
                    let (domain, is_size) = (
                        &declaration.entries[entry].domain,
                        declaration.entries[entry].is_size,
                    );
                    body += &match entries.iter().position(|&other| other == entry) {
                        Some(index) => binding(
                            mutable(index),
                            &all[entry],
                            &parameters[index].kind,
                            Some(domain),
                            is_alone,
                            &all,
                        )?,
                        None if is_size => {
                            format!("    let {}: usize = input.read();\n", all[entry])
                        }
                        None => {
                            ensure!(
                                domain.is_word(),
                                "`{}` is a list but no parameter, so the program cannot skip it",
                                declaration.entries[entry].name
                            );
                            format!("    input.word(); // {}\n", all[entry])
                        }
                    };
                }
                entries.iter().map(|&entry| all[entry].clone()).collect()
            }
        };
        let argument = |(index, name): (usize, &String)| match callee.passing[index] {
            Passing::Shared if parameters[index].kind != Type::Str("&str".to_owned()) => {
                format!("&{name}")
            }
            Passing::Mutable => format!("&mut {name}"),
            _ => name.clone(),
        };
        let call = format!(
            "{}({})",
            callee.path,
            names
                .iter()
                .enumerate()
                .map(argument)
                .collect::<Vec<_>>()
                .join(", ")
        );
        body += &match callee.changed_argument() {
            Some(index) => {
                format!(
                    "    {call};\n{}",
                    printing(&names[index], &self.signature.result)?
                )
            }
            None => {
                format!(
                    "    let answer = {call};\n{}",
                    printing("answer", &self.signature.result)?
                )
            }
        };

        let is_used =
            |method: &str| body.contains(method) || (method == ".word(" && body.contains(".read"));
        let methods: Vec<&str> = READER
            .iter()
            .filter(|(method, _)| is_used(method))
            .map(|(_, text)| *text)
            .collect();
        Ok(format!(
            "{}
/// Reads {}.
fn main() {{
    let stdin = std::io::read_to_string(std::io::stdin()).unwrap();
    let input = &mut StdinReader(&stdin);
{body}}}

struct StdinReader<'a>(&'a str);

impl<'a> StdinReader<'a> {{
{}}}
",
            if needs_struct {
                "\nstruct Solution;\n"
            } else {
                ""
            },
            show::escaped(self.description()),
            methods.join("\n"),
        ))
    }
}
