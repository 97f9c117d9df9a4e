//! One example of a statement.

use crate::cases::{self, Answer, Input, Quoting};
use crate::value::{CallList, Type, Value};
use anyhow::Result;

#[derive(Debug, PartialEq)]
pub struct Example {
    pub input: Input,
    pub expected: Answer,
    /// Empty if the statement does not name the arguments.
    pub argument_names: Vec<String>,
    /// `None` if the example's table has no strings to show how they are quoted.
    pub strings: Option<Quoting>,
    /// Whether the lines that were taken for its explanation may be more output.
    pub has_unsure_end: bool,
}

impl Example {
    pub(super) fn for_function(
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
            has_unsure_end: false,
        })
    }

    pub(super) fn for_program(input: &str, output: &str) -> Example {
        Example {
            input: Input::Text(as_file(input)),
            expected: Answer::Text(as_file(output)),
            argument_names: Vec::new(),
            strings: None,
            has_unsure_end: false,
        }
    }

    /// Reorders the arguments, if they have just these names.
    pub(super) fn put_arguments_in_order(&mut self, names: &[String]) {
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

    /// Returns whether this lists calls on an object, as the examples of a design problem do.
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
