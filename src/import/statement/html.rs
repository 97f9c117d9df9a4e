//! Reads a statement's HTML into lines of text, code and table rows.
//!
//! The text between the tags may itself be Markdown, as it is in a BaekjoonHub README.

use super::entities::with_plain_spaces;
use super::lines::{Line, LineKind, push_text};
use crate::text::regex;
use html5gum::{Token, Tokenizer};

/// Guesses whether a text is HTML, by tags that a statement's values are unlikely to contain.
pub fn is_html(text: &str) -> bool {
    let opening_tag = regex!(r"(?im)^\s*<(!doctype|html|table|pre|p|div|h\d|strong|b|ul)\b[^<>]*>");
    let closing_tag = regex!(r"(?i)</(td|pre|p|strong)>");
    opening_tag.is_match(text) || closing_tag.is_match(text)
}

/// Appends the lines of `html`, which starts on `first_line` of the statement.
pub fn read(html: &str, first_line: usize, lines: &mut Vec<Line>) {
    let mut reader = HtmlReader {
        lines,
        line_number: first_line,
        text: String::new(),
        row: None,
        is_in_pre: false,
        is_in_script: false,
        raised_from: None,
    };
    for Ok(token) in Tokenizer::new(html) {
        match token {
            Token::StartTag(tag) => reader.tag(&tag.name, Tag::Start),
            Token::EndTag(tag) => reader.tag(&tag.name, Tag::End),
            Token::String(text) => reader.text(&text),
            _ => {}
        }
    }
    // This ends whatever the page left open.
    reader.tag(b"table", Tag::End);
}

#[derive(Clone, Copy, PartialEq)]
enum Tag {
    Start,
    End,
}

struct HtmlReader<'a> {
    lines: &'a mut Vec<Line>,
    line_number: usize,
    /// The text since the last block or cell began.
    text: String,
    /// Inside a row of a table, the text before each cell that has begun.
    row: Option<Vec<String>>,
    is_in_pre: bool,
    is_in_script: bool,
    /// The offset in `text` at which a superscript or a subscript began.
    raised_from: Option<usize>,
}

impl HtmlReader<'_> {
    fn text(&mut self, text: &[u8]) {
        self.line_number += memchr::memchr_iter(b'\n', text).count();
        if !self.is_in_script {
            self.text += &with_plain_spaces(text);
        }
    }

    fn tag(&mut self, name: &[u8], tag: Tag) {
        match (name, &mut self.row) {
            (b"script" | b"style", _) => self.is_in_script = tag == Tag::Start,
            (b"br", _) => self.text.push('\n'),
            (b"table", _) => {
                self.end_block();
                self.lines.push(Line::boundary(self.line_number));
            }
            (b"tr", _) => {
                self.end_block();
                if tag == Tag::Start {
                    self.row = Some(Vec::new());
                }
            }
            // A cell's end tag may be left out, so a cell ends where the next one starts.
            (b"td" | b"th", Some(row)) if tag == Tag::Start => {
                row.push(std::mem::take(&mut self.text))
            }
            (_, Some(_)) => {}
            (b"sup" | b"sub", None) if !self.is_in_pre => {
                self.raise(if name == b"sup" { '^' } else { '_' }, tag)
            }
            (b"pre", None) => {
                self.end_block();
                self.is_in_pre = tag == Tag::Start;
                self.lines.push(Line::boundary(self.line_number));
            }
            // Codeforces gives each line of an example a `div`.
            (b"div", None) if self.is_in_pre && tag == Tag::End => self.text.push('\n'),
            _ if is_block(name) && !self.is_in_pre => self.end_block(),
            _ => {}
        }
    }

    /// Writes a superscript or a subscript as TeX does, so that ten to the fifth is not 105.
    fn raise(&mut self, mark: char, tag: Tag) {
        if tag == Tag::Start {
            self.raised_from = Some(self.text.len());
        } else if let Some(start) = self.raised_from.take()
            && start < self.text.len()
        {
            let raised = self.text.split_off(start);
            let (inner, after) = raised.split_at(raised.trim_end().len());
            if inner.chars().all(char::is_alphanumeric) {
                self.text += &format!("{mark}{inner}{after}");
            } else {
                self.text += &format!("{mark}{{{inner}}}{after}");
            }
        }
    }

    fn end_block(&mut self) {
        self.raised_from = None;
        let text = std::mem::take(&mut self.text);
        if let Some(mut row) = self.row.take() {
            row.push(text);
            // The first text stood before the first cell.
            let cells = row[1..].iter().map(|cell| cell.trim().to_owned()).collect();
            self.lines
                .push(Line::new(self.line_number, "", LineKind::Row(cells)));
            return;
        }
        let first_line = self
            .line_number
            .saturating_sub(text.matches('\n').count())
            .max(1);
        if self.is_in_pre {
            let code = text.strip_prefix('\n').unwrap_or(&text);
            for (number, line) in (first_line..).zip(code.lines()) {
                self.lines.push(Line::new(number, line, LineKind::Code));
            }
        } else if !text.trim().is_empty() {
            push_text(self.lines, first_line, &text);
        }
    }
}

fn is_block(tag_name: &[u8]) -> bool {
    matches!(
        tag_name,
        b"p" | b"div" | b"li" | b"hr" | b"button" | [b'h', b'1'..=b'6']
    )
}
