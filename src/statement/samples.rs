//! Samples for a program, each under a heading such as `Sample Input 1` or `예제 출력 1`.

use super::Example;
use super::lines::{Kind, Line};
use crate::text::regex;

/// Whether a heading is that of an input, and whether it could only be a sample's.
fn heading(words: &str) -> Option<(bool, bool)> {
    let pattern = regex!(concat!(
        r"(?i)^(sample|example|예[제시])?\s*(?:(input|입력|入力)|output|출력|出力)",
        r"\s*(예[제시]?|例|example)?\s*#?(\d+)?\s*:?\s*(?:copy|복사)?$",
    ));
    let found = pattern.captures(words)?;
    Some((
        found.get(2).is_some(),
        found.get(1).or(found.get(3)).or(found.get(4)).is_some(),
    ))
}

pub fn is_output_heading(words: &str) -> bool {
    heading(words) == Some((false, true))
}

pub fn examples(lines: &[Line]) -> Vec<Example> {
    let (mut examples, mut input, mut is_in_examples) = (Vec::new(), None, false);
    for (index, line) in lines
        .iter()
        .enumerate()
        .filter(|(_, line)| line.kind != Kind::Code)
    {
        is_in_examples |= line.announces_examples();
        // A bare "Input" also heads the section that describes the format.
        match heading(line.words()).filter(|(_, is_sample)| *is_sample || is_in_examples) {
            Some((true, _)) => input = Some(body(&lines[index + 1..], false)),
            Some((false, _)) => examples.extend(
                input
                    .take()
                    .map(|input| Example::of_text(&input, &body(&lines[index + 1..], true))),
            ),
            None => {}
        }
    }
    examples
}

/// The code block under a heading, or in plain text, the lines up to the next heading.
fn body(lines: &[Line], is_output: bool) -> String {
    let is_filler = |line: &&Line| {
        line.kind == Kind::Text && regex!("(?i)^(|copy|복사)$").is_match(line.text.trim())
    };
    let lines = &lines[lines.iter().take_while(is_filler).count()..];
    let join = |lines: &[Line]| {
        lines
            .iter()
            .map(|line| &*line.text)
            .collect::<Vec<_>>()
            .join("\n")
    };
    if let [
        Line {
            kind: Kind::Edge, ..
        },
        code @ ..,
    ] = lines
    {
        return join(
            &code[..code
                .iter()
                .position(|line| line.kind == Kind::Edge)
                .unwrap_or(code.len())],
        );
    }
    let ends = |index: usize| {
        let words = lines[index].words();
        let is_section = regex!(concat!(
            r"(?i)^(힌트|노트|출처|알고리즘 분류|메모|입출력 예.*|.*설명",
            r"|notes?|hints?|explanation.*|constraints|source|(example|sample|예제) *\d*):?$",
        ))
        .is_match(words);
        // An explanation may follow an output with no heading of its own.
        let is_prose = is_output
            && index > 0
            && lines[index - 1].text.trim().is_empty()
            && words.split(' ').count() > 3
            && words.ends_with(['.', ':', '。']);
        is_section || is_prose || heading(words).is_some() || lines[index].kind == Kind::Edge
    };
    join(
        &lines[..(0..lines.len())
            .find(|&index| ends(index))
            .unwrap_or(lines.len())],
    )
}
