//! The lines of a statement, each of which is text, code, or a row of a table.

use super::{Section, markdown};
use crate::text::regex;

/// Private characters that the HTML reader puts around a formula and around code. Unlike
/// Markdown's signs, they can be taken out of a value again.
pub(super) const FORMULA_MARK: char = '\u{f8f0}';
pub(super) const CODE_MARK: char = '\u{f8f1}';

#[derive(Clone, Debug)]
pub struct Line {
    /// Its number in the statement, for messages.
    pub number: usize,
    /// The text as it came, from which values and samples are read.
    pub text: String,
    /// The text in clean Markdown: formulas between `$`, code between backquotes, no emphasis.
    pub markdown: String,
    pub kind: LineKind,
    pub section: Section,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LineKind {
    Text,
    Code,
    /// A row of a table, with these cells.
    Row(Vec<String>),
    /// The start or the end of a table or a code block. It has no text.
    Boundary,
}

impl Line {
    pub(super) fn new(number: usize, text: &str, kind: LineKind) -> Line {
        Line {
            number,
            text: without_marks(text),
            markdown: without_marks(text),
            kind,
            section: Section::Other,
        }
    }

    pub(super) fn of_markdown(number: usize, text: &str) -> Line {
        let marked = text.replace(FORMULA_MARK, "$").replace(CODE_MARK, "`");
        Line {
            markdown: markdown::clean(without_comment_mark(&marked)),
            ..Line::new(number, text, LineKind::Text)
        }
    }

    pub(super) fn boundary(number: usize) -> Line {
        Line::new(number, "", LineKind::Boundary)
    }

    pub fn is_heading(&self) -> bool {
        self.kind == LineKind::Text && regex!(r"^#{1,6} +\w").is_match(&self.markdown)
    }

    /// Marks a line that was recognised as a heading, unless more than a heading stands on it.
    pub(super) fn make_heading(&mut self) {
        if !regex!(r"[:：]\s*\S").is_match(&self.markdown) {
            self.markdown = format!("## {}", self.prose());
        }
    }

    pub fn is_item(&self) -> bool {
        self.markdown.trim_start().starts_with("- ")
    }

    /// Returns the Markdown without the marks of a heading or an item.
    pub fn prose(&self) -> &str {
        let marks = regex!(r"^\s*(#{1,6} +|- +)*").find(&self.markdown);
        self.markdown[marks.map_or(0, |it| it.end())..].trim_end()
    }

    /// Returns the prose without the marks of formulas and code.
    pub fn plain(&self) -> String {
        self.prose().replace(['$', '`'], "")
    }

    /// Returns whether this is a heading such as "Examples" or "입출력 예".
    pub fn announces_examples(&self) -> bool {
        regex!(r"(?i)^(입출력 *예[시제]?|예[시제]|examples?|samples?|示例) *#?\d*[:：]?$")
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
        self.text.trim_matches(|ch: char| {
            ch.is_whitespace() || ch.is_control() || "#*_`>/-".contains(ch)
        })
    }
}

/// Adds lines of plain text or Markdown.
pub(super) fn push_text(lines: &mut Vec<Line>, first_line: usize, text: &str) {
    for (number, line) in (first_line..).zip(text.lines()) {
        push_text_line(lines, number, line);
    }
}

/// Adds a fenced block. Its `info`, such as `input1`, may stand for a sample's heading.
pub(super) fn push_code_block(lines: &mut Vec<Line>, first_line: usize, info: &str, code: &str) {
    if let Some(found) = regex!(r"^(?:(input)|output)(\d+)\b").captures(info) {
        let stream = found.get(1).map_or("Output", |_| "Input");
        let heading = format!("Sample {stream} {}", &found[2]);
        lines.push(Line::of_markdown(first_line, &heading));
    }
    lines.push(Line::boundary(first_line));
    for (number, text) in (first_line..).zip(code.lines()) {
        let kind = row_of_tabs(text).unwrap_or(LineKind::Code);
        lines.push(Line::new(number, text, kind));
    }
    lines.push(Line::boundary(first_line));
}

pub(super) fn without_marks(text: &str) -> String {
    text.replace([FORMULA_MARK, CODE_MARK], "")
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
    // A formula such as `|S| ≤ 9` starts with a pipe too.
    let is_row = regex!(r"^\|.*\|$").is_match(content);
    let row = if is_row || (is_in_markdown_table && content.contains('|')) {
        Some(row_of_pipes(text))
    } else {
        row_of_tabs(text)
    };
    lines.push(match row {
        Some(row) => Line::new(number, text, row),
        None => Line::of_markdown(number, text),
    });
}

/// Trims a line, and removes a leading `//`. People paste the statement into their source file,
/// behind `//`.
pub fn without_comment_mark(text: &str) -> &str {
    text.trim().trim_start_matches("//").trim()
}

/// Splits a line into cells, if it has several. A browser copies a table with tabs between its
/// cells.
fn row_of_tabs(text: &str) -> Option<LineKind> {
    let parts = without_comment_mark(text)
        .trim_start_matches("# ")
        .split('\t');
    let cells: Vec<String> = parts
        .filter(|cell| !cell.is_empty())
        .map(|cell| without_marks(cell.trim()))
        .collect();
    if cells.len() > 1 {
        Some(LineKind::Row(cells))
    } else {
        None
    }
}

fn row_of_pipes(text: &str) -> LineKind {
    LineKind::Row(markdown::cells(without_comment_mark(&without_marks(text))))
}
