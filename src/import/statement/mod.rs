//! Finds the examples in a problem statement, in whatever form it was pasted or saved.
//!
//! The statement is first brought to one form, a list of lines, whether it is plain text, Markdown
//! or HTML. Three readers then look for examples in those lines: in `tables`, after labels such as
//! `Input:` (`labelled`), and under headings such as `Sample Input 1` (`headed`).

mod class;
pub mod companion;
pub mod document;
pub mod entities;
mod example;
mod headed;
pub mod html;
mod labelled;
pub mod lines;
mod markdown;
mod rules;
mod signature;
mod tables;
#[cfg(test)]
mod tests;

pub use class::infer_class;
pub use example::Example;
pub use headed::may_end_in_explanation;
pub use rules::{AnswerRule, rules_of};
pub use signature::infer_signature;

use crate::cases::ExampleNotation;
use anyhow::{Result, bail};
use tables::Placement;

const NO_EXAMPLES: &str = "\
found no examples
I looked for
  a table (tabs, Markdown or HTML) of arguments with a `result` or `return` column,
  `Input: ...` with `Output: ...`, or `입력값 〉 ...` with `기댓값 〉 ...`,
  and samples under headings such as `Sample Input 1`, `예제 입력 1` or `입력 #1`";

/// Returns the examples, which are all for a function or all for a program. It is an error to find
/// none.
pub fn examples(statement: &str) -> Result<Vec<Example>> {
    let lines = document::read(statement);
    let mut examples = tables::examples(&lines, Placement::Announced)?;
    examples.extend(labelled::examples(&lines)?);
    if examples.is_empty() {
        examples = headed::examples(&lines);
    }
    // Beside any other kind of example, a table that nothing announces only explains.
    if examples.is_empty() {
        examples = tables::examples(&lines, Placement::Elsewhere)?;
    }
    let Some(first) = examples.first() else {
        bail!(NO_EXAMPLES);
    };
    // Whatever has another number of arguments belongs to an explanation.
    let argument_count = first.argument_count();
    let names = first.argument_names.clone();
    examples.retain(|example| example.argument_count() == argument_count);
    for example in &mut examples {
        example.put_arguments_in_order(&names);
    }
    Ok(examples)
}

/// Returns what the examples' files cannot say themselves, if the statement names the arguments.
pub fn notation_of(examples: &[Example]) -> Option<ExampleNotation> {
    let argument_names = examples.first()?.argument_names.clone();
    if argument_names.is_empty() {
        return None;
    }
    let strings = examples.iter().find_map(|example| example.strings);
    Some(ExampleNotation {
        argument_names,
        strings,
    })
}
