//! Finds the examples in a problem statement, in whatever form it was pasted or saved.

pub mod companion;
mod html;
mod infer;
mod labelled;
mod lines;
mod samples;
mod tables;

pub use infer::signature;

use crate::cases::{Answer, Input};
use crate::value::{Type, Value};
use anyhow::{Result, ensure};

#[derive(Debug, PartialEq)]
pub struct Example {
    pub input: Input,
    pub expected: Answer,
    /// Of the arguments, where the statement gives them.
    pub names: Vec<String>,
}

/// At least one, all for a function or all for a program.
pub fn examples(statement: &str) -> Result<Vec<Example>> {
    let lines = lines::read(statement);
    let mut examples = tables::examples(&lines)?;
    examples.extend(labelled::examples(&lines)?);
    if examples.is_empty() {
        examples = samples::examples(&lines);
    }
    let arity = examples.first().map(Example::arity);
    examples.retain(|example| Some(example.arity()) == arity);
    ensure!(
        !examples.is_empty(),
        "found no examples; I looked for
  a table (tabs, Markdown or HTML) of arguments with a `result` or `return` column,
  `Input: ...` with `Output: ...`, or `입력값 〉 ...` with `기댓값 〉 ...`,
  and samples under headings such as `Sample Input 1`, `예제 입력 1` or `입력 #1`"
    );
    Ok(examples)
}

impl Example {
    fn of_call(
        names: Vec<String>,
        mut arguments: Vec<Value>,
        mut result: Value,
    ) -> Result<Example> {
        for (index, argument) in arguments.iter_mut().enumerate() {
            Type::Any.fit(argument, names.get(index).map_or("input", |name| name))?;
        }
        Type::Any.fit(&mut result, "result")?;
        Ok(Example {
            input: Input::Arguments(arguments),
            expected: Answer::Value(result),
            names,
        })
    }

    fn of_text(input: &str, output: &str) -> Example {
        let file = |text: &str| {
            (text.replace("\r\n", "\n").trim_end_matches('\n').to_owned() + "\n").into_bytes()
        };
        Example {
            input: Input::Text(file(input)),
            expected: Answer::Text(file(output)),
            names: Vec::new(),
        }
    }

    /// `None` for a program's.
    pub fn arity(&self) -> Option<usize> {
        if let Input::Arguments(arguments) = &self.input {
            Some(arguments.len())
        } else {
            None
        }
    }
}
