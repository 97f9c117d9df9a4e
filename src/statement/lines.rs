//! Brings text, Markdown and HTML to one form: lines, some of them code or table rows.

use super::html;
use crate::text::regex;

#[derive(Debug)]
pub struct Line {
    pub number: usize,
    pub text: String,
    pub kind: Kind,
}

#[derive(Debug, PartialEq)]
pub enum Kind {
    Text,
    Code,
    Row(Vec<String>),
    /// The edge of a table or a code block.
    Edge,
}

impl Line {
    pub fn edge(number: usize) -> Line {
        Line {
            number,
            text: String::new(),
            kind: Kind::Edge,
        }
    }

    pub fn announces_examples(&self) -> bool {
        let heading = regex!(r"(?i)^(입출력 *예[시제]?|예[시제]|examples?|samples?) *#?\d*:?$");
        heading.is_match(self.words())
    }

    /// Without the marks of a heading, a quotation, a comment or emphasis around it.
    pub fn words(&self) -> &str {
        self.text
            .trim_matches(|symbol: char| symbol.is_whitespace() || "#*_`>/-".contains(symbol))
    }
}

pub fn read(statement: &str) -> Vec<Line> {
    let (mut lines, mut number) = (Vec::new(), 1);
    // Fences come first, so that the code in them is never taken for HTML.
    for (index, part) in regex!(r"(?m)^ *(?:```|~~~)[^`\n]*$\n?")
        .split(statement)
        .enumerate()
    {
        if index % 2 == 1 {
            lines.push(Line::edge(number));
            lines.extend((number..).zip(part.lines()).map(|(number, text)| Line {
                number,
                text: text.to_owned(),
                kind: tab_row(text).unwrap_or(Kind::Code),
            }));
            lines.push(Line::edge(number));
        } else if html::is_html(part) {
            html::read(part, number, &mut lines);
        } else {
            (number..)
                .zip(part.lines())
                .for_each(|(number, text)| push_text(&mut lines, number, text));
        }
        number += part.lines().count() + 1;
    }
    lines
}

/// Adds a line of plain text or Markdown.
pub fn push_text(lines: &mut Vec<Line>, number: usize, text: &str) {
    let bare = uncommented(text);
    if regex!(r"^\|? *:?-+:? *(\| *:?-+:? *)+\|?$").is_match(bare) {
        // The line above was a Markdown table's header, which need not start with a pipe.
        let header = lines.pop().map(|header| Line {
            kind: pipe_row(&header.text),
            ..header
        });
        return lines.extend([Line::edge(number)].into_iter().chain(header));
    }
    let is_in_table = lines
        .last()
        .is_some_and(|above| matches!(above.kind, Kind::Row(_)) && !above.text.contains('\t'));
    let kind = if bare.starts_with('|') || (is_in_table && bare.contains('|')) {
        Some(pipe_row(text))
    } else {
        tab_row(text)
    };
    lines.push(Line {
        number,
        text: text.to_owned(),
        kind: kind.unwrap_or(Kind::Text),
    });
}

fn uncommented(text: &str) -> &str {
    text.trim().trim_start_matches("//").trim()
}

fn tab_row(text: &str) -> Option<Kind> {
    let cells = uncommented(text)
        .trim_start_matches("# ")
        .split('\t')
        .filter(|cell| !cell.is_empty());
    let cells: Vec<String> = cells.map(|cell| cell.trim().to_owned()).collect();
    (cells.len() > 1).then_some(Kind::Row(cells))
}

fn pipe_row(text: &str) -> Kind {
    let row = uncommented(text);
    let cells = regex!(r"(?:\\.|[^|\\])+")
        .find_iter(row)
        .map(|cell| without_markdown(&cell.as_str().replace(r"\|", "|")));
    Kind::Row(cells.collect())
}

/// A value as Markdown would show it. Emphasis counts only around all of it, since `*` and `_`
/// are common inside one.
pub fn without_markdown(text: &str) -> String {
    let mut text = text.trim();
    while let Some(inner) = ["**", "__", "*", "_"]
        .iter()
        .find_map(|mark| text.strip_prefix(mark)?.strip_suffix(mark))
    {
        if inner.trim_matches(['*', '_']).is_empty() {
            break;
        }
        text = inner.trim();
    }
    if let Some(code) = text
        .strip_prefix('`')
        .and_then(|rest| rest.strip_suffix('`'))
    {
        return code
            .replace("`, `", ", ")
            .trim_matches('`')
            .trim()
            .to_owned();
    }
    let text = html::without_entities(&regex!(r"</?code>|<br */?>").replace_all(text, ""));
    // `\"` and `\\` stay, since a string needs them.
    regex!(r#"(\\\\)|\\([!#-/:-@\[\]^_`{-~])"#)
        .replace_all(&text, "$1$2")
        .into_owned()
}
