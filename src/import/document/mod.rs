//! A statement as one document, whether it came as HTML, Markdown or pasted text.
//!
//! The document is a list of [`Line`]s: prose in clean Markdown, code, and rows of tables. Each
//! knows its [`Section`]. Everything else that reads a statement starts from here.
//!
//! Real statements mix Markdown with indented HTML and with samples that have no fence, which a
//! CommonMark parser would read as code and as emphasis. So `markdown` is read by hand.

mod copy;
mod entities;
mod html;
mod line;
pub mod markdown;
mod mathml;
mod samples;
mod sections;
#[cfg(test)]
mod tests;
mod writer;

pub use line::{Line, LineKind, without_comment_mark};
pub use samples::{Sample, SampleHeading, SampleStream};
pub use sections::Section;

use crate::text::regex;
use anyhow::{Result, bail};

pub struct Document {
    pub lines: Vec<Line>,
    /// A program's inputs and outputs, in their order.
    pub samples: Vec<Sample>,
    /// Whether a `105` may have been 10⁵ on the page.
    pub may_lack_exponents: bool,
}

impl Document {
    pub fn parse(source: &str) -> Document {
        let source = source.replace("\r\n", "\n");
        let is_html = html::is_html(&source);
        let mut lines = split(&source);
        drop_japanese_copy(&mut lines);
        let samples = samples::find(&mut lines);
        if !is_html && !samples.is_empty() {
            copy::join_formulas(&mut lines);
        }
        sections::assign(&mut lines);
        let mut stated = lines.iter().filter(|line| line.section.limits_inputs());
        let has_formulas = stated.any(|line| regex!(r"[$^⁰¹²³⁴⁵⁶⁷⁸⁹]").is_match(&line.markdown));
        Document {
            may_lack_exponents: !is_html && !has_formulas,
            lines,
            samples,
        }
    }

    pub fn lines_in(&self, section: Section) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(move |it| it.section == section)
    }

    /// Returns all the text with no markup, and with tabs between the cells of a row.
    pub fn plain_text(&self) -> String {
        let mut text = String::new();
        for line in &self.lines {
            text += &match &line.kind {
                LineKind::Row(cells) => cells.join("\t"),
                _ => line.plain(),
            };
            text.push('\n');
        }
        text
    }
}

/// Fails if a file is of a kind that holds a statement in some encoding that is not read.
pub fn refuse_other_formats(bytes: &[u8]) -> Result<()> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(2000)]);
    let name = if regex!(r"(?im)^content-type: *multipart/related").is_match(&start) {
        "a page saved as a single file (MHTML)"
    } else if start.starts_with("bplist") {
        "a Safari web archive"
    } else if start.starts_with("%PDF-") {
        "a PDF"
    } else if start.starts_with(r"{\rtf") {
        "rich text (RTF)"
    } else if start.starts_with("PK\u{3}\u{4}") {
        "a ZIP archive or a Word document"
    } else {
        return Ok(());
    };
    bail!(
        "this is {name}, which is not read; copy the statement and use --paste, or save it as HTML"
    )
}

fn split(source: &str) -> Vec<Line> {
    // The tags at the top of a Markdown file, such as "Sorting", are no part of the statement.
    let front_matter = regex!(r"(?s)\A---\n\w+:.*?\n---\n").find(source);
    let (skipped, source) = source.split_at(front_matter.map_or(0, |it| it.end()));
    let mut lines = Vec::new();
    let mut first_line = 1 + skipped.lines().count();
    // Markdown's fences come first, so that the code between them is never taken for HTML.
    for part in markdown::split_at_fences(source) {
        match part.info {
            Some(info) => line::push_code_block(&mut lines, first_line, info, part.text),
            None if html::is_html(part.text) => html::read(part.text, first_line, &mut lines),
            None => line::push_text(&mut lines, first_line, part.text),
        }
        first_line += part.text.lines().count() + 1;
    }
    lines
}

/// A page of AtCoder has the statement in Japanese and then in English. One is enough.
fn drop_japanese_copy(lines: &mut Vec<Line>) {
    let position = |words: &str| lines.iter().position(|line| line.words() == words);
    if let (Some(japanese), Some(english)) = (position("問題文"), position("Problem Statement"))
        && japanese < english
    {
        lines.drain(japanese..english);
    }
}
