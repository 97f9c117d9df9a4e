//! Pairs a program's samples into examples.

use super::Example;
use crate::import::document::{Document, Sample, SampleStream};
use crate::text::regex;

pub fn examples(document: &Document) -> Vec<Example> {
    let mut examples = Vec::new();
    let mut waiting: Vec<&Sample> = Vec::new();
    for sample in &document.samples {
        if sample.stream == SampleStream::Input {
            waiting.push(sample);
            continue;
        }
        // Some files give all the inputs first.
        let same_number = waiting.iter().rposition(|it| it.number == sample.number);
        if let Some(index) = same_number.or(waiting.len().checked_sub(1)) {
            examples.push(example(&waiting.remove(index).text, sample));
        }
    }
    // A program that reads nothing has one example, which may have no heading for its input.
    if examples.is_empty()
        && waiting.is_empty()
        && let Some(output) = document.samples.first()
        && !output.text.trim().is_empty()
        && !has_unread_input(document)
    {
        examples.push(example("", output));
    }
    examples
}

fn example(input: &str, output: &Sample) -> Example {
    Example {
        has_unsure_end: output.has_unsure_end,
        ..Example::for_program(input, &output.text)
    }
}

/// Returns whether an input stands under a heading that we do not know.
fn has_unread_input(document: &Document) -> bool {
    let heading =
        regex!(r"(?i)^(sample|example|예[제시])?\s*(?:(input|입력|入力)|output|출력|出力)");
    let headings = document
        .lines
        .iter()
        .filter_map(|line| heading.captures(line.words()));
    let are_inputs = Vec::from_iter(headings.map(|found| found.get(2).is_some()));
    are_inputs.ends_with(&[true, false])
}
