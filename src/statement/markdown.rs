//! The little of Markdown that examples are written in: tables, emphasis, code spans and escapes.

use super::html;
use crate::text::regex;

/// Says whether a line is like `|---|:--:|`, which follows the header of a table.
pub fn is_rule_under_header(line: &str) -> bool {
    regex!(r"^\|? *:?-+:? *(\| *:?-+:? *)+\|?$").is_match(line)
}

/// Splits a row of a table at the pipes that are not escaped.
pub fn cells(row: &str) -> Vec<String> {
    let cells = regex!(r"(?:\\.|[^|\\])+").find_iter(row);
    cells
        .map(|cell| plain(&cell.as_str().replace(r"\|", "|")))
        .collect()
}

/// Returns a value as Markdown would show it.
pub fn plain(text: &str) -> String {
    let text = without_emphasis(text.trim());
    if let Some(code) = between(text, "`") {
        // Several arguments may each have a code span of their own.
        return code
            .replace("`, `", ", ")
            .trim_matches('`')
            .trim()
            .to_owned();
    }
    let text = regex!(r"</?code>|<br */?>").replace_all(text, "");
    without_escapes(&html::decode_entities(&text))
}

/// Emphasis counts only around the whole value, since `*` and `_` are common inside one.
fn without_emphasis(text: &str) -> &str {
    match ["**", "__", "*", "_"]
        .iter()
        .find_map(|mark| between(text, mark))
    {
        Some(inner) if !inner.trim_matches(['*', '_']).is_empty() => without_emphasis(inner.trim()),
        _ => text,
    }
}

fn between<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    text.strip_prefix(mark)?.strip_suffix(mark)
}

/// Removes the backslash before punctuation. `\"` and `\\` stay, since a string needs them.
fn without_escapes(text: &str) -> String {
    let mut unescaped = String::new();
    let mut symbols = text.chars();
    while let Some(symbol) = symbols.next() {
        if symbol != '\\' {
            unescaped.push(symbol);
            continue;
        }
        let next = symbols.next();
        if !next.is_some_and(|next| next.is_ascii_punctuation() && next != '"' && next != '\\') {
            unescaped.push('\\');
        }
        unescaped.extend(next);
    }
    unescaped
}
