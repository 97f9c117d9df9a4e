//! Finds a function's examples after labels.
//!
//! Those are LeetCode's `Input:` and `Output:`, or the `입력값 〉` and `기댓값 〉` that Programmers prints
//! when it runs a solution.

use super::Example;
use crate::import::document::{Line, LineKind, markdown, without_comment_mark};
use crate::text::regex;
use crate::value::{self, Value, read_arguments};
use anyhow::{Context, Result};

/// Maximum number of lines that one example's values may span.
const MAX_LINES: usize = 500;

#[derive(PartialEq)]
enum Label {
    /// A label that may introduce arguments, but also prose or a program's input.
    Input,
    /// A label that always introduces arguments.
    Arguments,
    Output,
}

struct LabelledLine {
    label: Label,
    /// The text after the label.
    rest: String,
}

pub fn examples(lines: &[Line]) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for start in 0..lines.len() {
        let nearby = &lines[start..lines.len().min(start + MAX_LINES)];
        examples.extend(example_at_start_of(nearby)?);
    }
    Ok(examples)
}

fn example_at_start_of(lines: &[Line]) -> Result<Option<Example>> {
    let input = match read_label(&lines[0]) {
        Some(input) if input.label != Label::Output => input,
        _ => return Ok(None),
    };
    let (output_index, output) = match next_label(lines) {
        Some((index, output)) if output.label == Label::Output => (index, output),
        _ => return Ok(None),
    };
    let mut text = input.rest.clone();
    for line in &lines[1..output_index] {
        append(&mut text, line);
    }
    if input.label == Label::Input && !looks_like_arguments(&input.rest, &text) {
        return Ok(None);
    }

    let line_number = lines[0].number;
    let arguments = read_arguments(&text, line_number)?;
    let first_name = arguments.first().and_then(|it| it.name.as_deref());
    let result = read_result(
        without_words(output.rest, first_name),
        &lines[output_index..],
    )?;
    let names: Option<Vec<String>> = arguments
        .iter()
        .map(|argument| argument.name.clone())
        .collect();
    let values = arguments
        .into_iter()
        .map(|argument| argument.value)
        .collect();
    let example = Example::for_function(names.unwrap_or_default(), values, result);
    Ok(Some(
        example.with_context(|| format!("line {line_number}"))?,
    ))
}

/// Finds the first label after the first line, and returns it with the index of its line.
fn next_label(lines: &[Line]) -> Option<(usize, LabelledLine)> {
    for (index, line) in lines.iter().enumerate().skip(1) {
        if let Some(labelled) = read_label(line) {
            return Some((index, labelled));
        }
    }
    None
}

/// Returns whether the text after `Input:` is a function's arguments. A bare number counts only on
/// the label's own line. Below it, it is a program's input.
fn looks_like_arguments(on_label_line: &str, whole: &str) -> bool {
    let name_or_bracket = regex!(r#"^\s*(\w+\s*=[^=]|[\["“{])"#);
    let number = regex!(r"^-?\d+(\.\d+)?(,|$)");
    name_or_bracket.is_match(whole) || number.is_match(on_label_line)
}

/// Rewrites "Return 2, and the first 2 items should be: [1,2]" in LeetCode's usual notation.
fn without_words(result: String, argument: Option<&str>) -> String {
    let sentence = regex!(r"^(?:Return|返回)\s*(\d+)\s*[,，][^\[]*(\[.*\])\W*$");
    match (sentence.captures(&result), argument) {
        (Some(found), Some(name)) => format!("{}, {name} = {}", &found[1], &found[2]),
        _ => result,
    }
}

/// Reads the result that starts with `text` on the first line, and runs on until it is whole.
fn read_result(mut text: String, lines: &[Line]) -> Result<Value> {
    for line in &lines[1..] {
        let is_unfinished =
            text.trim().is_empty() || text.matches('[').count() > text.matches(']').count();
        if !is_unfinished || value::read_result(&text, 1).is_ok() {
            break;
        }
        append(&mut text, line);
    }
    value::read_result(&text, lines[0].number)
}

fn read_label(line: &Line) -> Option<LabelledLine> {
    let pattern = regex!(
        r"(?ix)
        ^ [\s\#*_>/-]*                                       # marks of a heading or emphasis
        (?<label> 입력값|기[댓대]값|input|output|입력|출력|输入|输出 ) [\s*_]*
        (?: [:：〉>] (?:\*\*|__)? (?<rest> .* ) )? $
        "
    );
    let found = pattern.captures(&line.text)?;
    let label = match found["label"].to_lowercase().as_str() {
        "입력값" => Label::Arguments,
        "input" | "입력" | "输入" => Label::Input,
        _ => Label::Output,
    };
    let rest = found.name("rest").map_or("", |rest| rest.as_str());
    Some(LabelledLine {
        label,
        rest: as_shown(line, rest),
    })
}

fn append(text: &mut String, line: &Line) {
    text.push('\n');
    text.push_str(&as_shown(line, without_comment_mark(&line.text)));
}

/// Returns a part of a line as its reader sees it. Only plain text can hold Markdown.
fn as_shown(line: &Line, part: &str) -> String {
    if line.kind == LineKind::Text {
        markdown::plain(part)
    } else {
        part.trim().to_owned()
    }
}
