//! Finds the examples in a problem statement, in whatever form it was pasted or saved.
//!
//! The statement is first brought to one form, a list of lines, whether it is plain text, Markdown
//! or HTML. Three readers then look for examples in those lines: in `tables`, after labels such as
//! `Input:` (`labelled`), and under headings such as `Sample Input 1` (`headed`).

mod class;
pub mod companion;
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
pub use headed::may_end_in_explanation;
pub use rules::{AnswerRule, rules_of};
pub use signature::infer_signature;

use crate::cases::{self, Answer, ExampleForm, Input, Quoting};
use crate::value::{CallList, Type, Value};
use anyhow::{Result, bail};
use tables::Placement;

const NO_EXAMPLES: &str = "\
found no examples
I looked for
  a table (tabs, Markdown or HTML) of arguments with a `result` or `return` column,
  `Input: ...` with `Output: ...`, or `입력값 〉 ...` with `기댓값 〉 ...`,
  and samples under headings such as `Sample Input 1`, `예제 입력 1` or `입력 #1`";

#[derive(Debug, PartialEq)]
pub struct Example {
    pub input: Input,
    pub expected: Answer,
    /// This is empty where the statement does not name the arguments.
    pub argument_names: Vec<String>,
    /// This is absent where the example's table holds no text, and so does not show.
    pub strings: Option<Quoting>,
}

/// Returns the examples, which are all for a function or all for a program. It is an error to find
/// none.
pub fn examples(statement: &str) -> Result<Vec<Example>> {
    let lines = lines::read(statement);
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
pub fn form_of(examples: &[Example]) -> Option<ExampleForm> {
    let argument_names = examples.first()?.argument_names.clone();
    if argument_names.is_empty() {
        return None;
    }
    let strings = examples.iter().find_map(|example| example.strings);
    Some(ExampleForm {
        argument_names,
        strings,
    })
}

impl Example {
    fn for_function(
        names: Vec<String>,
        mut arguments: Vec<Value>,
        mut result: Value,
    ) -> Result<Example> {
        for (index, argument) in arguments.iter_mut().enumerate() {
            Type::Any.fit(argument, names.get(index).map_or("input", String::as_str))?;
        }
        Type::Any.fit(&mut result, "result")?;
        Ok(Example {
            input: Input::Arguments(arguments),
            expected: Answer::Value(result),
            argument_names: names,
            strings: Some(Quoting::Quoted),
        })
    }

    fn for_program(input: &str, output: &str) -> Example {
        Example {
            input: Input::Text(as_file(input)),
            expected: Answer::Text(as_file(output)),
            argument_names: Vec::new(),
            strings: None,
        }
    }

    /// Reorders the arguments, if they have just these names.
    fn put_arguments_in_order(&mut self, names: &[String]) {
        let wanted: Vec<&str> = names.iter().map(String::as_str).collect();
        if let Input::Arguments(values) = &mut self.input
            && let Some(order) = cases::order_by_names(&self.argument_names, &wanted)
        {
            *values = order
                .into_iter()
                .map(|index| values[index].clone())
                .collect();
            self.argument_names = names.to_vec();
        }
    }

    /// Says whether this lists calls on an object, as the examples of a design problem do.
    pub fn is_of_design(&self) -> bool {
        matches!(&self.input, Input::Arguments(values) if CallList::of(values).is_some())
    }

    /// Returns `None` for a program's example.
    pub fn argument_count(&self) -> Option<usize> {
        match &self.input {
            Input::Arguments(arguments) => Some(arguments.len()),
            Input::Text(_) => None,
        }
    }
}

/// Ends every line with LF, and the text with just one of them.
fn as_file(text: &str) -> Vec<u8> {
    format!("{}\n", text.replace("\r\n", "\n").trim_end_matches('\n')).into_bytes()
}
