//! Splits a whole statement into [`Line`]s, whether it is plain text, Markdown or HTML.

use super::lines::{Line, LineKind, push_text, row_of_tabs};
use super::{html, markdown};

pub fn read(statement: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut first_line = 1;
    let mut is_code = false;
    // Markdown's fences come first, so that the code between them is never taken for HTML.
    for part in markdown::split_at_fences(statement) {
        if is_code {
            push_code_block(&mut lines, first_line, part);
        } else if html::is_html(part) {
            html::read(part, first_line, &mut lines);
        } else {
            push_text(&mut lines, first_line, part);
        }
        first_line += part.lines().count() + 1;
        is_code = !is_code;
    }
    lines
}

fn push_code_block(lines: &mut Vec<Line>, first_line: usize, code: &str) {
    lines.push(Line::boundary(first_line));
    for (number, text) in (first_line..).zip(code.lines()) {
        lines.push(Line::new(
            number,
            text,
            row_of_tabs(text).unwrap_or(LineKind::Code),
        ));
    }
    lines.push(Line::boundary(first_line));
}
