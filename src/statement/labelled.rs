//! Examples after labels: LeetCode's `Input:` and `Output:`, and Programmers' `입력값 〉` and `기댓값 〉`.

use super::Example;
use super::lines::{Kind, Line, without_markdown};
use crate::text::regex;
use crate::value::{read_arguments, read_value};
use anyhow::{Context, Result};

/// The most lines that one example's values may span.
const LONGEST: usize = 500;

enum Label {
    Input,
    /// The judge's own output, where the label cannot introduce prose or stdin.
    Arguments,
    Output,
}

pub fn examples(lines: &[Line]) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let Some((label @ (Label::Input | Label::Arguments), rest)) = labelled(line) else {
            continue;
        };
        let after = &lines[index + 1..lines.len().min(index + LONGEST)];
        let Some((end, (Label::Output, answer))) = after
            .iter()
            .enumerate()
            .find_map(|(end, line)| Some((end, labelled(line)?)))
        else {
            continue;
        };
        let input = [rest.clone()]
            .into_iter()
            .chain(after[..end].iter().map(content))
            .collect::<Vec<_>>()
            .join("\n");
        let is_values = regex!(r#"^\s*(\w+\s*=[^=]|[\["“{])"#).is_match(&input)
            || regex!(r"^-?\d+(\.\d+)?(,|$)").is_match(&rest);
        if !is_values && !matches!(label, Label::Arguments) {
            continue;
        }
        let items = read_arguments(&input, line.number)?;

        // The answer runs on until it is a whole value.
        let (mut answer, mut more) = (answer, after[end + 1..].iter());
        let result = loop {
            match (read_value(&answer, after[end].number), more.next()) {
                (Err(_), Some(line))
                    if answer.trim().is_empty()
                        || answer.matches('[').count() > answer.matches(']').count() =>
                {
                    answer.extend(["\n", &content(line)])
                }
                (result, _) => break result?,
            }
        };
        let names = items
            .iter()
            .map(|item| item.name.clone())
            .collect::<Option<_>>()
            .unwrap_or_default();
        let arguments = items.into_iter().map(|item| item.value).collect();
        examples.push(
            Example::of_call(names, arguments, result)
                .with_context(|| format!("line {}", line.number))?,
        );
    }
    Ok(examples)
}

/// The label that a line starts with, and what follows it.
fn labelled(line: &Line) -> Option<(Label, String)> {
    let pattern = regex!(concat!(
        r"(?i)^[\s#*_>/-]*(입력값|기[댓대]값|input|output|입력|출력|输入|输出)",
        r"[\s*_]*(?:[:：〉>](?:\*\*|__)?(.*))?$",
    ));
    let found = pattern.captures(&line.text)?;
    let label = match &*found[1].to_lowercase() {
        "입력값" => Label::Arguments,
        "input" | "입력" | "输入" => Label::Input,
        _ => Label::Output,
    };
    Some((
        label,
        shown(line, found.get(2).map_or("", |rest| rest.as_str())),
    ))
}

fn content(line: &Line) -> String {
    shown(line, line.text.trim().trim_start_matches("//"))
}

fn shown(line: &Line, text: &str) -> String {
    if line.kind == Kind::Text {
        without_markdown(text)
    } else {
        text.trim().to_owned()
    }
}
