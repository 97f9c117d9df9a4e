//! The pieces of Rust that read and print values.

use crate::declaration::Domain;
use crate::text::regex;
use crate::value::Type;
use anyhow::{Result, bail};

/// Only the methods that `main` calls are written.
pub const READER: [(&str, &str); 4] = [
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

/// A name that is safe in `main`, whatever `problem.toml` calls the entry.
pub fn variable(name: &str) -> String {
    let plain = regex!(r"\W").replace_all(name, "_").into_owned();
    let is_taken = ["input", "stdin", "solution"].contains(&&*plain)
        || syn::parse_str::<syn::Ident>(&plain).is_err();
    if is_taken {
        format!("the_{plain}")
    } else {
        plain
    }
}

pub fn binding(
    mutable: &str,
    name: &str,
    kind: &Type,
    domain: Option<&Domain>,
    is_alone: bool,
    names: &[String],
) -> Result<String> {
    let value = match kind {
        Type::Str(spelling) if is_alone => {
            format!(
                "input.line(){}",
                if spelling == "String" {
                    ".to_string()"
                } else {
                    ""
                }
            )
        }
        _ => reading(kind, domain, names)?,
    };
    let head = format!("    let {mutable}{name}: {} =", spelt(kind)?);
    Ok(format!(
        "{head}{}{value};\n",
        if head.len() + value.len() < 98 {
            " "
        } else {
            "\n        "
        }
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
    format!(
        "({}{})",
        fields.join(", "),
        if fields.len() == 1 { "," } else { "" }
    )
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
            format!(
                "[(); {length}].map(|()| {})",
                reading(item, inner(0).as_ref(), names)?
            )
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

/// The statements that print `name` as `stdin_form::read_result` reads it.
pub fn printing(name: &str, kind: &Type) -> Result<String> {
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
            let words: Vec<String> = (0..fields.len())
                .map(|index| format!("{name}.{index}.to_string()"))
                .collect();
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
