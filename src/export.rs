//! Writes the `main` that turns a Rust function into a program for a stdin/stdout judge.

use crate::cases::Input;
use crate::declaration::{Declaration, Domain, stdin_form};
use crate::language::rust::syntax::{Callee, Passing};
use crate::text::{regex, show};
use crate::value::{Parameter, Signature, Type, Value};
use anyhow::{Result, bail, ensure};

/// Only the methods that `main` calls are written.
const READER: [(&str, &str); 4] = [
    (
        ".word(",
        "    /// Also moves past the end of the line, if this word is its last.
    fn word(&mut self) -> &'a str {
        let text = self.0.trim_start();
        let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        let rest = rest.trim_start_matches(&[' ', '\\r'][..]);
        self.0 = rest.strip_prefix('\\n').unwrap_or(rest);
        word
    }
",
    ),
    (
        ".read",
        "    fn read<T: std::str::FromStr>(&mut self) -> T {
        self.word().parse().ok().expect(\"the input is not in the expected format\")
    }
",
    ),
    (
        ".line(",
        "    fn line(&mut self) -> &'a str {
        let (line, rest) = self.0.split_once('\\n').unwrap_or((self.0, \"\"));
        self.0 = rest;
        line.trim_end_matches('\\r')
    }
",
    ),
    (
        ".all(",
        "    fn all<T>(&mut self, item: impl Fn(&mut Self) -> T) -> Vec<T> {
        std::iter::from_fn(|| (!self.0.trim_start().is_empty()).then(|| item(self))).collect()
    }
",
    ),
];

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
            None => {
                self.signature.parameters.iter().map(|parameter| parameter.name.clone()).collect()
            }
        };
        let has_lists = self.declaration.is_none()
            && self
                .signature
                .parameters
                .iter()
                .any(|parameter| matches!(parameter.kind, Type::List(_)));
        lines.join(", then ") + if has_lists { "; each list follows its length" } else { "" }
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
        let mutable =
            |index: usize| if callee.passing[index] == Passing::Mutable { "mut " } else { "" };
        let mut body = String::new();
        let names: Vec<String> = match self.declaration {
            None => {
                let names: Vec<String> =
                    parameters.iter().map(|parameter| variable(&parameter.name)).collect();
                for (index, parameter) in parameters.iter().enumerate() {
                    body +=
                        &binding(mutable(index), &names[index], &parameter.kind, None, true, &[])?;
                }
                names
            }
            Some(declaration) => {
                let all: Vec<String> =
                    declaration.entries.iter().map(|entry| variable(&entry.name)).collect();
                let entries = declaration.entries_for(self.signature)?;
                let listed =
                    |entry: &usize| declaration.lines.iter().flatten().any(|other| other == entry);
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
                    let (domain, is_size) =
                        (&declaration.entries[entry].domain, declaration.entries[entry].is_size);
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
            names.iter().enumerate().map(argument).collect::<Vec<_>>().join(", ")
        );
        body += &match callee.changed_argument() {
            Some(index) => {
                format!("    {call};\n{}", printing(&names[index], &self.signature.result)?)
            }
            None => {
                format!("    let answer = {call};\n{}", printing("answer", &self.signature.result)?)
            }
        };

        let is_used =
            |method: &str| body.contains(method) || (method == ".word(" && body.contains(".read"));
        let methods: Vec<&str> =
            READER.iter().filter(|(method, _)| is_used(method)).map(|(_, text)| *text).collect();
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
            if needs_struct { "\nstruct Solution;\n" } else { "" },
            show::escaped(self.description()),
            methods.join("\n"),
        ))
    }
}

/// A name that is safe in `main`, whatever `problem.toml` calls the entry.
fn variable(name: &str) -> String {
    let plain = regex!(r"\W").replace_all(name, "_").into_owned();
    let is_taken = ["input", "stdin", "solution"].contains(&&*plain)
        || syn::parse_str::<syn::Ident>(&plain).is_err();
    if is_taken { format!("the_{plain}") } else { plain }
}

fn binding(
    mutable: &str,
    name: &str,
    kind: &Type,
    domain: Option<&Domain>,
    is_alone: bool,
    names: &[String],
) -> Result<String> {
    let value = match kind {
        Type::Str(spelling) if is_alone => {
            format!("input.line(){}", if spelling == "String" { ".to_string()" } else { "" })
        }
        _ => reading(kind, domain, names)?,
    };
    let head = format!("    let {mutable}{name}: {} =", spelt(kind)?);
    Ok(format!(
        "{head}{}{value};\n",
        if head.len() + value.len() < 98 { " " } else { "\n        " }
    ))
}

fn spelt(kind: &Type) -> Result<String> {
    Ok(match kind {
        Type::Bool => "bool".to_owned(),
        Type::Char(_) => "char".to_owned(),
        Type::Int { name, .. } | Type::Float(name) | Type::Str(name) => name.clone(),
        Type::List(item) => format!("Vec<{}>", spelt(item)?),
        Type::Array(item, length) => format!("[{}; {length}]", spelt(item)?),
        Type::Tuple(fields) => tuple(fields.iter().map(spelt).collect::<Result<_>>()?),
        other => bail!("stdin has no form for {other}"),
    })
}

fn tuple(fields: Vec<String>) -> String {
    format!("({}{})", fields.join(", "), if fields.len() == 1 { "," } else { "" })
}

/// The expression that reads one value.
fn reading(kind: &Type, domain: Option<&Domain>, names: &[String]) -> Result<String> {
    // A declared tuple may be a list in the signature, and the other way round.
    let inner = |index: usize| match domain {
        Some(Domain::Tuple(fields)) => fields.get(index).cloned(),
        _ => domain.and_then(Domain::item),
    };
    Ok(match kind {
        Type::Str(spelling) if spelling == "&str" => "input.word()".to_owned(),
        Type::Tuple(fields) => tuple(
            fields
                .iter()
                .enumerate()
                .map(|(index, field)| reading(field, inner(index).as_ref(), names))
                .collect::<Result<_>>()?,
        ),
        Type::Array(item, length) => {
            format!("[(); {length}].map(|()| {})", reading(item, inner(0).as_ref(), names)?)
        }
        Type::List(item) => {
            let item = reading(item, inner(0).as_ref(), names)?;
            let count = match domain {
                None => "input.read::<usize>()".to_owned(),
                Some(Domain::Tuple(fields)) => fields.len().to_string(),
                Some(domain) => match domain.count() {
                    Some(count) => count.written(&|entry| names[entry].clone()),
                    None if domain.has_rows() => return Ok(format!("input.all(|input| {item})")),
                    None => return Ok(format!("StdinReader(input.line()).all(|input| {item})")),
                },
            };
            format!("(0..{count}).map(|_| {item}).collect()")
        }
        _ => "input.read()".to_owned(),
    })
}

/// The statements that print `name` as [`stdin_form::read_result`] reads it.
fn printing(name: &str, kind: &Type) -> Result<String> {
    let is_word = |kind: &Type| {
        matches!(
            kind,
            Type::Bool | Type::Char(_) | Type::Int { .. } | Type::Float(_) | Type::Str(_)
        )
    };
    let line = |name: &str, kind: &Type| match kind {
        _ if is_word(kind) => Ok(format!("{name}.to_string()")),
        Type::List(item) | Type::Array(item, _) if is_word(item) => Ok(format!(
            "{name}.iter().map(|item| item.to_string()).collect::<Vec<_>>().join(\" \")"
        )),
        Type::Tuple(fields) if fields.iter().all(is_word) => {
            let words: Vec<String> =
                (0..fields.len()).map(|index| format!("{name}.{index}.to_string()")).collect();
            Ok(format!("[{}].join(\" \")", words.join(", ")))
        }
        other => bail!("stdout has no form for {other}"),
    };
    Ok(match kind {
        _ if is_word(kind) => format!("    println!(\"{{}}\", {name});\n"),
        Type::List(row) | Type::Array(row, _) if !is_word(row) || matches!(**row, Type::Str(_)) => {
            format!(
                "    print!(\"{{}}\", {name}.iter().map(|row| {} + \"\\n\").collect::<String>());\n",
                line("row", row)?
            )
        }
        _ => format!("    println!(\"{{}}\", {});\n", line(name, kind)?),
    })
}
