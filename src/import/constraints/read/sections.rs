//! Sorts a statement's lines into its description, its constraints, and a program's input format.

use super::notation;
use super::phrases::Sentence;
use crate::import::statement::lines::{self, Line, LineKind};
use crate::import::statement::{document, html};
use crate::text::regex;

/// Maximum number of characters in a heading.
const MAX_HEADING_LENGTH: usize = 80;

/// A line or a sentence of the statement.
#[derive(Clone)]
pub struct Passage {
    /// The text that the user is shown.
    pub written: String,
    /// The text with the mathematics in one notation.
    pub plain: String,
}

impl Passage {
    pub fn new(written: &str) -> Passage {
        Passage {
            written: written.to_owned(),
            plain: notation::normalise(written),
        }
    }

    pub fn sentences(&self) -> Vec<Passage> {
        let (written, plain) = (sentences(&self.written), sentences(&self.plain));
        // Where markup hides the end of a sentence, the user is shown the plain notation.
        let shown = if written.len() == plain.len() {
            &written
        } else {
            &plain
        };
        let pairs = shown.iter().zip(&plain);
        pairs
            .map(|(written, plain)| Passage {
                written: (*written).to_owned(),
                plain: (*plain).to_owned(),
            })
            .collect()
    }
}

#[derive(Default)]
pub struct Sections {
    pub description: Vec<Passage>,
    pub constraints: Vec<Passage>,
    pub input_format: Vec<Passage>,
    /// All the text, in which the limits are looked for.
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
enum SectionKind {
    Description,
    Constraints,
    InputFormat,
    Other,
}

pub fn split(statement: &str) -> Sections {
    let mut sections = Sections::default();
    let mut section = SectionKind::Description;
    for line in document::read(&notation::join_copied_scripts(statement)) {
        if let LineKind::Row(cells) = &line.kind {
            sections.text += &(cells.join("\t") + "\n");
            continue;
        }
        sections.text += &format!("{}\n", line.text);
        if let Some(next) = section_started_by(&line, section, &mut sections) {
            section = next;
            continue;
        }
        let written = without_bullet(&line.text);
        let passages = match section {
            _ if !written.contains(|it: char| it.is_alphanumeric() || ":⋮.…".contains(it)) => {
                continue;
            }
            SectionKind::Description if line.kind == LineKind::Text => &mut sections.description,
            SectionKind::Constraints => &mut sections.constraints,
            SectionKind::InputFormat => &mut sections.input_format,
            SectionKind::Description | SectionKind::Other => continue,
        };
        // A line break within a list item may cut a number off from the word after it.
        match passages.last_mut() {
            Some(above) if regex!("^(이상|이하|미만)").is_match(written) => {
                *above = Passage::new(&format!("{} {written}", above.written));
            }
            _ => passages.push(Passage::new(written)),
        }
    }

    let stated = [&mut sections.constraints, &mut sections.input_format];
    let has_exponents = stated
        .iter()
        .any(|it| it.iter().any(|line| line.plain.contains('^')));
    if !has_exponents && !html::is_html(statement) {
        for passage in stated.into_iter().flatten() {
            passage.plain = notation::restore_exponents(&passage.plain);
        }
    }
    sections
}

fn section_started_by(
    line: &Line,
    current: SectionKind,
    sections: &mut Sections,
) -> Option<SectionKind> {
    let words = line.words().trim_end_matches(['*', ':']);
    if line.kind != LineKind::Text || words.is_empty() {
        return None;
    }
    let start: &str = &words.chars().take(MAX_HEADING_LENGTH).collect::<String>();
    // A page of AtCoder has the statement in Japanese and then in English, which replaces it.
    if words == "Problem Statement" {
        sections.constraints.clear();
        sections.input_format.clear();
        return Some(SectionKind::Description);
    }
    if regex!(r"(?i)^(input( format)?|入力)$").is_match(start) && sections.input_format.is_empty()
    {
        return Some(SectionKind::InputFormat);
    }
    if Sentence::StartsConstraints.fits(start) && !Sentence::EndsSection.fits(start) {
        return Some(SectionKind::Constraints);
    }
    let is_marked_heading = regex!(r"^\s*(#{1,6} |-{3,}\s*$)").is_match(&line.text);
    let is_known_heading = line.announces_examples() || Sentence::EndsSection.fits(start);
    if is_known_heading || (is_marked_heading && current != SectionKind::Description) {
        Some(SectionKind::Other)
    } else {
        None
    }
}

fn without_bullet(line: &str) -> &str {
    let line = lines::without_comment_mark(line);
    match regex!(r"^([-*+•·] +|※ *)").find(line) {
        Some(bullet) => &line[bullet.end()..],
        None => line,
    }
}

/// Splits a line into its sentences.
pub fn sentences(text: &str) -> Vec<&str> {
    split_after(
        text,
        regex!(r#"[^.\s'"e][.;?]\s+|[a-z]e\.\s+|['"]\.\s+|다\."#),
    )
}

/// Splits a line into its sentences, and a Korean sentence into its clauses.
pub fn clauses(text: &str) -> Vec<&str> {
    let connective = regex!(r"(며|[있하내되않없]고|[^상하 ]이고),?\s+|(배열|문자열)로,\s+");
    let sentences = sentences(text).into_iter();
    sentences
        .flat_map(|it| split_after(it, connective))
        .collect()
}

fn split_after<'a>(text: &'a str, ending: &regex_lite::Regex) -> Vec<&'a str> {
    let mut parts = Vec::new();
    let mut start = 0;
    for found in ending.find_iter(text) {
        parts.push(text[start..found.end()].trim());
        start = found.end();
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    parts
}
