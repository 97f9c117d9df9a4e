//! Writes the Rust statement that prints an exported function's result.
//!
//! A scalar is one word, a list of scalars is one line, and a list of lists or strings has a line
//! for each row. That is the format that `plain_text::read_result` parses.

use crate::value::Type;
use anyhow::{Result, bail};

pub fn print(variable: &str, kind: &Type) -> Result<String> {
    let statement = match kind {
        _ if is_word(kind) => format!(r#"println!("{{}}", {variable});"#),
        Type::List(row) | Type::Array(row, _) if !is_word(row) || matches!(**row, Type::Str(_)) => {
            let line = line_of("row", row)?;
            format!(
                r#"print!("{{}}", {variable}.iter().map(|row| {line} + "\n").collect::<String>());"#
            )
        }
        _ => format!(r#"println!("{{}}", {});"#, line_of(variable, kind)?),
    };
    Ok(format!("    {statement}\n"))
}

fn is_word(kind: &Type) -> bool {
    matches!(
        kind,
        Type::Bool | Type::Char(_) | Type::Int { .. } | Type::Float(_) | Type::Str(_)
    )
}

/// Writes the expression that makes one line of text from a variable.
fn line_of(variable: &str, kind: &Type) -> Result<String> {
    match kind {
        _ if is_word(kind) => Ok(format!("{variable}.to_string()")),
        Type::List(item) | Type::Array(item, _) if is_word(item) => Ok(format!(
            r#"{variable}.iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")"#
        )),
        Type::Tuple(fields) if fields.iter().all(is_word) => {
            let words: Vec<String> = (0..fields.len())
                .map(|index| format!("{variable}.{index}.to_string()"))
                .collect();
            Ok(format!(r#"[{}].join(" ")"#, words.join(", ")))
        }
        other => bail!("stdout has no form for {other}"),
    }
}
