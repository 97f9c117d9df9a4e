//! Finds a program's samples under headings, such as `Sample Input 1` or `예제 출력 1`.
//!
//! A sample is the code block under its heading. Pasted text has no blocks, so there it runs to the
//! next heading, or to the explanation. Those lines are made a code block here.

use super::{Line, LineKind};
use crate::text::regex;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SampleStream {
    Input,
    Output,
}

#[derive(Debug)]
pub struct Sample {
    pub stream: SampleStream,
    pub number: Option<u32>,
    pub text: String,
    /// Whether what was taken for its explanation may be more output.
    pub has_unsure_end: bool,
}

pub struct SampleHeading {
    pub stream: SampleStream,
    number: Option<u32>,
    /// Whether it says "sample" or has a number, unlike the bare "Input" above the input's format.
    pub is_numbered_or_named: bool,
}

impl SampleHeading {
    pub fn read(words: &str) -> Option<SampleHeading> {
        let pattern = regex!(
            r"(?ix)
            ^ (?<before> sample|example|예[제시] )? \s*
            (?: (?<input> input|입력|入力|输入 ) | output|출력|出力|输出 ) \s*
            (?<after> 예[제시]?|例|样例|example | for \s (?:the\s)? sample \s input )? \s*
            \#? (?<number> \d+ )? \s* :? \s*
            (?: copy|복사 )? $                                    # the label of the page's button
            "
        );
        let found = pattern.captures(words)?;
        let has = |part: &str| found.name(part).is_some();
        Some(SampleHeading {
            stream: if has("input") {
                SampleStream::Input
            } else {
                SampleStream::Output
            },
            number: found.name("number").and_then(|it| it.as_str().parse().ok()),
            is_numbered_or_named: has("before") || has("after") || has("number"),
        })
    }
}

pub(super) fn find(lines: &mut Vec<Line>) -> Vec<Sample> {
    let mut samples = Vec::new();
    let mut is_among_examples = false;
    // After `Input:`, it may be a function's arguments that follow.
    let is_label = |line: &Line| line.words().ends_with(':');
    for index in 0..lines.len() {
        if lines[index].kind == LineKind::Code {
            continue;
        }
        is_among_examples |= lines[index].announces_examples();
        let Some(heading) = SampleHeading::read(lines[index].words()) else {
            continue;
        };
        if heading.is_numbered_or_named || is_among_examples {
            let keeps_kinds = !heading.is_numbered_or_named && is_label(&lines[index]);
            samples.push(take_sample(&heading, &mut lines[index + 1..], keeps_kinds));
        }
    }
    lines.retain(|line| samples.is_empty() || !is_button(line));
    samples
}

fn take_sample(heading: &SampleHeading, below: &mut [Line], keeps_kinds: bool) -> Sample {
    let is_blank = |line: &Line| line.kind == LineKind::Text && line.text.trim().is_empty();
    let has_button = below.first().is_some_and(is_button);
    let skipped = below.iter().take_while(|it| is_blank(it) || is_button(it));
    let mut start = skipped.count();
    let is_block = below
        .get(start)
        .is_some_and(|it| it.kind == LineKind::Boundary);
    start += usize::from(is_block);
    let is_inside =
        |line: &&Line| line.kind != LineKind::Boundary && (is_block || !is_heading(line.words()));
    let inside = below[start..].iter().take_while(is_inside);
    let mut texts = Vec::from_iter(inside.map(|line| line.text.as_str()));

    let mut has_unsure_end = false;
    // Under a bare heading, as on Codeforces, an explanation has a heading of its own.
    if !is_block
        && heading.stream == SampleStream::Output
        && heading.is_numbered_or_named
        && let Some(end) = start_of_explanation(&texts)
    {
        let is_set_apart = has_button || texts[end - 1].trim().is_empty();
        has_unsure_end = is_prose(texts[0]) || !is_set_apart;
        texts.truncate(end);
    }
    let (text, end) = (texts.join("\n"), start + texts.len());
    if !keeps_kinds {
        for line in &mut below[start..end] {
            line.kind = LineKind::Code;
        }
    }
    Sample {
        stream: heading.stream,
        number: heading.number,
        text,
        has_unsure_end,
    }
}

fn is_button(line: &Line) -> bool {
    line.kind == LineKind::Text && matches!(line.text.trim(), "Copy" | "copy" | "복사")
}

fn is_heading(words: &str) -> bool {
    let korean = regex!(r"^(힌트|노트|출처|알고리즘 분류|메모|입출력 예.*|.*설명|예제 *\d*):?$");
    let english =
        regex!(r"(?i)^(notes?|hints?|explanation.*|constraints|source|(example|sample) *\d*):?$");
    korean.is_match(words) || english.is_match(words) || SampleHeading::read(words).is_some()
}

/// Guesses which line of a pasted output is the first of its explanation: one that has words or
/// a formula, starts unlike the output above it, and leads to the end of a sentence.
fn start_of_explanation(lines: &[&str]) -> Option<usize> {
    let ends_sentence = regex!(r"[\w)}\]][.:]\s*$|[^\x00-\x7f]");
    let last_sentence = lines.iter().rposition(|it| ends_sentence.is_match(it))?;
    let is_formula = |line: &str| line.contains(['=', '(', ',']);
    let mut first_words = std::collections::HashSet::from([first_word(lines[0])]);
    for index in 1..=last_sentence {
        let line = lines[index];
        // A copy gives a subscript a line of its own, with a zero-width space below it.
        let has_subscript = lines
            .iter()
            .skip(index + 2)
            .take(2)
            .any(|it| *it == "\u{200b}")
            && line.ends_with(' ');
        let is_new = first_words.insert(first_word(line)) || !is_prose(lines[0]);
        if has_subscript
            || (is_new && is_prose(line))
            || (is_formula(line) && !is_formula(lines[0]))
        {
            return Some(index);
        }
    }
    None
}

fn first_word(line: &str) -> &str {
    line.split(' ').next().unwrap_or(line)
}

/// A copy breaks the line before a formula, so a word and a space may be all that it has.
fn is_prose(line: &str) -> bool {
    regex!(r"\S [a-z]{2}|[a-z] [A-Za-z]|^[A-Z][a-z]*,? $|[a-z]{2}[,:] ?$|[^\x00-\x7f]")
        .is_match(line)
}
