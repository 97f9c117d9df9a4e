//! Reads HTML into lines. Text between the tags may be Markdown, as in a BaekjoonHub README.

use super::lines::{Kind, Line, push_text};
use crate::text::regex;
use html5gum::{Token, Tokenizer};

#[derive(Default)]
struct Page {
    number: usize,
    text: String,
    cells: Option<Vec<String>>,
    in_pre: bool,
    in_script: bool,
}

/// Only by tags that a statement's values are unlikely to hold.
pub fn is_html(text: &str) -> bool {
    let opening = regex!(r"(?im)^\s*<(!doctype|html|table|pre|p|div|h\d|strong|b|ul)\b[^<>]*>");
    opening.is_match(text) || regex!(r"(?i)</(td|pre|p|strong)>").is_match(text)
}

pub fn read(html: &str, first_line: usize, lines: &mut Vec<Line>) {
    let mut page = Page {
        number: first_line,
        ..Page::default()
    };
    for Ok(token) in Tokenizer::new(html) {
        match token {
            Token::StartTag(tag) => page.tag(&tag.name, true, lines),
            Token::EndTag(tag) => page.tag(&tag.name, false, lines),
            Token::String(text) => {
                page.number += memchr::memchr_iter(b'\n', &text).count();
                if !page.in_script {
                    page.text += &spaced(&text);
                }
            }
            _ => {}
        }
    }
    page.tag(b"table", false, lines);
}

/// A page writes `&nbsp;` where it means a space that must not collapse.
fn spaced(text: &[u8]) -> String {
    String::from_utf8_lossy(text).replace('\u{a0}', " ")
}

pub fn without_entities(text: &str) -> String {
    let decoded = |entity: &regex_lite::Captures| match Tokenizer::new(&entity[0]).next() {
        Some(Ok(Token::String(text))) => spaced(&text),
        _ => entity[0].to_owned(),
    };
    regex!(r"&#?\w+;").replace_all(text, decoded).into_owned()
}

impl Page {
    fn tag(&mut self, name: &[u8], opens: bool, lines: &mut Vec<Line>) {
        let is_block = matches!(
            name,
            b"p" | b"div" | b"li" | b"hr" | b"button" | [b'h', b'1'..=b'6']
        );
        match (name, &mut self.cells) {
            (b"script" | b"style", _) => self.in_script = opens,
            (b"br", _) => self.text.push('\n'),
            (b"td" | b"th", Some(cells)) if opens => {
                cells.push(std::mem::take(&mut self.text));
            }
            (b"tr" | b"table", _) => {
                self.flush(lines);
                self.cells = (name == b"tr" && opens).then(Vec::new);
                lines.extend((name == b"table").then(|| Line::edge(self.number)));
            }
            (_, Some(_)) => {}
            (b"pre", None) => {
                self.flush(lines);
                self.in_pre = opens;
                lines.push(Line::edge(self.number));
            }
            // Codeforces gives each line of a sample a `div`.
            (b"div", None) if self.in_pre => self.text.extend((!opens).then_some('\n')),
            _ if is_block && !self.in_pre => self.flush(lines),
            _ => {}
        }
    }

    fn flush(&mut self, lines: &mut Vec<Line>) {
        let text = std::mem::take(&mut self.text);
        if let Some(cells) = self.cells.take() {
            // Each cell's text was taken when the next one opened.
            let cells = cells
                .into_iter()
                .chain([text])
                .skip(1)
                .map(|cell| cell.trim().to_owned());
            return lines.push(Line {
                number: self.number,
                text: String::new(),
                kind: Kind::Row(cells.collect()),
            });
        }
        let first = self
            .number
            .saturating_sub(text.matches('\n').count())
            .max(1);
        if self.in_pre {
            let code = text.strip_prefix('\n').unwrap_or(&text).lines();
            lines.extend((first..).zip(code).map(|(number, text)| Line {
                number,
                text: text.to_owned(),
                kind: Kind::Code,
            }));
        } else if !text.trim().is_empty() {
            (first..)
                .zip(text.lines())
                .for_each(|(number, text)| push_text(lines, number, text));
        }
    }
}
