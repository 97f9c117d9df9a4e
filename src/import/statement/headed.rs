//! Finds a program's examples under headings, such as `Sample Input 1` or `예제 출력 1`.
//!
//! What belongs to a heading is the code block under it. In plain text there are no blocks, so it
//! is the lines up to the next heading, or up to what reads like an explanation.

use super::Example;
use super::lines::{Line, LineKind};
use crate::text::regex;

/// Maximum number of words in a line of output that ends like a sentence. A longer one is taken for
/// an explanation.
const MAX_OUTPUT_WORDS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum SampleStream {
    Input,
    Output,
}

struct Heading {
    stream: SampleStream,
    /// Whether it says "sample" or has a number, unlike the bare "Input" above a description of the
    /// format.
    is_surely_an_example: bool,
}

fn read_heading(words: &str) -> Option<Heading> {
    let pattern = regex!(
        r"(?ix)
        ^ (?<before> sample|example|예[제시] )? \s*
        (?: (?<input> input|입력|入力 ) | output|출력|出力 ) \s*
        (?<after> 예[제시]?|例|example )? \s* \#? (?<number> \d+ )? \s* :? \s*
        (?: copy|복사 )? $                                    # the label of the page's button
        "
    );
    let found = pattern.captures(words)?;
    Some(Heading {
        stream: if found.name("input").is_some() {
            SampleStream::Input
        } else {
            SampleStream::Output
        },
        is_surely_an_example: ["before", "after", "number"]
            .iter()
            .any(|part| found.name(part).is_some()),
    })
}

pub fn is_example_output_heading(words: &str) -> bool {
    read_heading(words).is_some_and(|heading| {
        heading.stream == SampleStream::Output && heading.is_surely_an_example
    })
}

pub fn examples(lines: &[Line]) -> Vec<Example> {
    let mut examples = Vec::new();
    let mut waiting_input = None;
    let mut has_inputs = false;
    let mut lone_output = None;
    // An input under a heading that we do not know must not be taken for no input.
    let mut is_under_input = false;
    let mut is_among_examples = false;
    for (index, line) in lines.iter().enumerate() {
        if line.kind == LineKind::Code {
            continue;
        }
        is_among_examples |= line.announces_examples();
        let heading = read_heading(line.words());
        let follows_unread_input = is_under_input;
        if regex!(r"(?i)^(sample|example|예[제시])?\s*(input|입력|入力)").is_match(line.words())
        {
            is_under_input = true;
        } else if heading.is_some() {
            is_under_input = false;
        }
        let heading = match heading {
            Some(heading) if heading.is_surely_an_example || is_among_examples => heading,
            _ => continue,
        };
        let text = text_under_heading(&lines[index + 1..], heading.stream);
        if heading.stream == SampleStream::Input {
            has_inputs = true;
            waiting_input = Some(text);
        } else if let Some(input) = waiting_input.take() {
            examples.push(Example::for_program(&input, &text));
        } else if !follows_unread_input && !text.trim().is_empty() {
            lone_output.get_or_insert(text);
        }
    }
    // A program that reads nothing has one example, which may have no heading for its input.
    if !has_inputs && let Some(output) = lone_output {
        examples.push(Example::for_program("", &output));
    }
    examples
}

fn text_under_heading(lines: &[Line], stream: SampleStream) -> String {
    let skipped = lines
        .iter()
        .take_while(|line| is_blank_or_button(line))
        .count();
    let mut lines = &lines[skipped..];
    let is_code_block = lines
        .first()
        .is_some_and(|line| line.kind == LineKind::Boundary);
    if is_code_block {
        lines = &lines[1..];
    }
    let mut taken: Vec<&str> = Vec::new();
    for line in lines {
        let follows_blank_line = taken.last().is_some_and(|above| above.trim().is_empty());
        let may_be_explanation = stream == SampleStream::Output && follows_blank_line;
        let ends_plain_text =
            starts_a_section(line.words()) || (may_be_explanation && is_sentence(line.words()));
        if line.kind == LineKind::Boundary || (!is_code_block && ends_plain_text) {
            break;
        }
        taken.push(&line.text);
    }
    taken.join("\n")
}

fn is_blank_or_button(line: &Line) -> bool {
    line.kind == LineKind::Text
        && matches!(
            line.text.trim().to_lowercase().as_str(),
            "" | "copy" | "복사"
        )
}

fn starts_a_section(words: &str) -> bool {
    let korean = regex!(r"^(힌트|노트|출처|알고리즘 분류|메모|입출력 예.*|.*설명|예제 *\d*):?$");
    let english =
        regex!(r"(?i)^(notes?|hints?|explanation.*|constraints|source|(example|sample) *\d*):?$");
    korean.is_match(words) || english.is_match(words) || read_heading(words).is_some()
}

/// Returns whether a sample's output ends in a sentence though it starts with none. With no blank
/// line before it, an explanation cannot be told from output.
pub fn may_end_in_explanation(output: &str) -> bool {
    let mut lines = output.trim().lines();
    lines.next().is_some_and(|first| !is_sentence(first)) && lines.any(is_sentence)
}

fn is_sentence(words: &str) -> bool {
    words.split(' ').count() > MAX_OUTPUT_WORDS && words.ends_with(['.', ':', '。'])
}
