//! Values as a program reads and prints them: words and lines, with no brackets or quotes.
//!
//! A list of scalars takes one line, and a list of lists takes a line for each row.

use super::{Type, Value, read_value};

/// Formats a scalar.
pub fn word(value: &Value) -> String {
    match value {
        Value::Str(text) => text.clone(),
        // Unlike JSON, this never has an exponent, which few programs expect.
        Value::Float(number) => number.to_string(),
        other => other.to_string(),
    }
}

/// Formats any value, with no final line break.
pub fn lines(value: &Value) -> String {
    match value {
        Value::List(items) => {
            let parts: Vec<String> = items.iter().map(lines).collect();
            parts.join(separator(items))
        }
        scalar => word(scalar),
    }
}

/// Formats a value so that a program can parse it: each list is preceded by its length, unless its
/// type fixes the length.
pub fn lines_with_lengths(value: &Value, kind: &Type) -> String {
    match (value, kind) {
        (Value::List(items), Type::List(item)) => {
            format!("{}\n{}", items.len(), items_with_lengths(items, item))
        }
        (Value::List(items), Type::Array(item, _)) => items_with_lengths(items, item),
        (Value::List(items), Type::Tuple(kinds)) => {
            let fields = items.iter().zip(kinds);
            let parts: Vec<String> = fields
                .map(|(item, kind)| lines_with_lengths(item, kind))
                .collect();
            parts.join(" ")
        }
        _ => word(value),
    }
}

fn items_with_lengths(items: &[Value], kind: &Type) -> String {
    let parts: Vec<String> = items
        .iter()
        .map(|item| lines_with_lengths(item, kind))
        .collect();
    parts.join(separator(items))
}

fn separator(items: &[Value]) -> &'static str {
    if items.iter().all(Value::is_scalar) {
        " "
    } else {
        "\n"
    }
}

/// Parses a program's output as a result of type `kind`. Strings in a list take a line each.
pub fn read_result(text: &str, kind: &Type) -> Option<Value> {
    match kind {
        Type::Str(_) | Type::Char(_) => Some(Value::Str(
            text.strip_suffix('\n').unwrap_or(text).to_owned(),
        )),
        Type::List(row) | Type::Array(row, _) if takes_a_line(row) => {
            read_each(text.lines(), &[row])
        }
        _ => read_line(text, kind),
    }
}

fn takes_a_line(kind: &Type) -> bool {
    matches!(
        kind,
        Type::List(_) | Type::Array(..) | Type::Tuple(_) | Type::Str(_)
    )
}

fn read_line(text: &str, kind: &Type) -> Option<Value> {
    match kind {
        Type::Str(_) | Type::Char(_) => Some(Value::Str(text.to_owned())),
        Type::List(item) | Type::Array(item, _) => read_each(text.split_whitespace(), &[item]),
        Type::Tuple(kinds) => read_each(text.split_whitespace(), &Vec::from_iter(kinds)),
        _ => {
            let mut value = read_value(text, 1).ok()?;
            kind.fit(&mut value, "result").ok()?;
            Some(value)
        }
    }
}

/// Parses the parts as a list. `kinds` is cycled, so that extra parts are not dropped.
fn read_each<'a>(parts: impl Iterator<Item = &'a str>, kinds: &[&Type]) -> Option<Value> {
    let mut items = Vec::new();
    for (part, kind) in parts.zip(kinds.iter().cycle()) {
        items.push(read_line(part, kind)?);
    }
    Some(Value::list(items))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::value;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_grid_is_written_a_row_a_line_and_read_back() {
        let grid = value("[[1, 2], [], [3]]");
        let kind = Type::list_of(Type::list_of(Type::integer(32)));
        assert_eq!(lines(&grid), "1 2\n\n3");
        assert_eq!(lines_with_lengths(&grid, &kind), "3\n2\n1 2\n0\n\n1\n3");
        assert_eq!(read_result("1 2\n\n3\n", &kind), Some(grid));
    }

    #[test]
    fn extra_output_is_never_dropped() {
        assert_eq!(read_result("debug\n1\n", &Type::integer(32)), None);
        let pair = Type::Tuple(vec![Type::integer(32), Type::integer(32)]);
        assert_eq!(read_result("1 2 3\n", &pair), Some(value("[1, 2, 3]")));
    }
}
