//! The lines of a statement, each of which is text, code, or a row of a table.

use super::markdown;
use crate::text::regex;

#[derive(Debug)]
pub struct Line {
    /// Its number in the statement, for messages.
    pub number: usize,
    pub text: String,
    pub kind: LineKind,
}

#[derive(Debug, PartialEq)]
pub enum LineKind {
    Text,
    Code,
    /// A row of a table, with these cells.
    Row(Vec<String>),
    /// The start or the end of a table or a code block. It has no text.
    Boundary,
}

impl Line {
    pub fn new(number: usize, text: &str, kind: LineKind) -> Line {
        Line {
            number,
            text: text.to_owned(),
            kind,
        }
    }

    pub fn boundary(number: usize) -> Line {
        Line::new(number, "", LineKind::Boundary)
    }

    /// Returns whether this is a heading such as "Examples" or "입출력 예".
    pub fn announces_examples(&self) -> bool {
        regex!(r"(?i)^(입출력 *예[시제]?|예[시제]|examples?|samples?) *#?\d*:?$")
            .is_match(self.words())
    }

    /// Returns whether an explanation of the examples starts here. "문제 설명" is the problem itself.
    pub fn starts_explanation(&self) -> bool {
        let pattern = regex!(
            r"(?ix)
            ^ explanation \W* (?: \d | : | $ | (?:for|of) \s (?:the\s)? (?:sample|example) )
            | ^ (?:입출력\s*)? 예[시제]? \s* \#? \d* \s* (?:에\s대한)? \s* 설명
            "
        );
        pattern.is_match(self.words())
    }

    /// Returns the text without the marks of a heading, a quotation, a comment or emphasis.
    pub fn words(&self) -> &str {
        self.text
            .trim_matches(|ch: char| ch.is_whitespace() || "#*_`>/-".contains(ch))
    }
}

/// Adds lines of plain text or Markdown.
pub fn push_text(lines: &mut Vec<Line>, first_line: usize, text: &str) {
    for (number, line) in (first_line..).zip(text.lines()) {
        push_text_line(lines, number, line);
    }
}

fn push_text_line(lines: &mut Vec<Line>, number: usize, text: &str) {
    let content = without_comment_mark(text);
    let above = lines.last().map_or("", |above| &above.text);
    if markdown::is_rule_under(above, content) {
        // Only now is the line above known to be a header, as it need not start with a pipe.
        let header = lines.pop();
        lines.push(Line::boundary(number));
        if let Some(header) = header {
            lines.push(Line::new(
                header.number,
                &header.text,
                row_of_pipes(&header.text),
            ));
        }
        return;
    }
    let is_in_markdown_table = lines
        .last()
        .is_some_and(|above| matches!(above.kind, LineKind::Row(_)) && !above.text.contains('\t'));
    let kind = if content.starts_with('|') || (is_in_markdown_table && content.contains('|')) {
        row_of_pipes(text)
    } else {
        row_of_tabs(text).unwrap_or(LineKind::Text)
    };
    lines.push(Line::new(number, text, kind));
}

/// Trims a line, and removes a leading `//`. People paste the statement into their source file,
/// behind `//`.
pub fn without_comment_mark(text: &str) -> &str {
    text.trim().trim_start_matches("//").trim()
}

/// Splits a line into cells, if it has several. A browser copies a table with tabs between its
/// cells.
pub fn row_of_tabs(text: &str) -> Option<LineKind> {
    let parts = without_comment_mark(text)
        .trim_start_matches("# ")
        .split('\t');
    let cells: Vec<String> = parts
        .filter(|cell| !cell.is_empty())
        .map(|cell| cell.trim().to_owned())
        .collect();
    if cells.len() > 1 {
        Some(LineKind::Row(cells))
    } else {
        None
    }
}

fn row_of_pipes(text: &str) -> LineKind {
    LineKind::Row(markdown::cells(without_comment_mark(text)))
}
