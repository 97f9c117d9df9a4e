//! `import`: turns a statement's examples into cases. `new` and `listen` save theirs through this
//! too.

use super::{CommandResult, Status};
use crate::cases::{self, Case, Content, ReadAs};
use crate::report::Console;
use crate::statement::{self, Example};
use crate::text::encoding;
use crate::value::Signature;
use anyhow::{Context, Result, ensure};
use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

/// A saved web page, with all its scripts, is well below this size.
const STATEMENT_LIMIT: usize = 16 << 20;

pub fn run(statement: &Path, cases_folder: &Path, console: &Console) -> CommandResult {
    save_examples(&read_examples(statement, console)?, cases_folder, console)?;
    Ok(Status::Passed)
}

/// Reads a statement from a file, or from standard input if its path is `-`.
pub fn read_examples(statement: &Path, console: &Console) -> Result<Vec<Example>> {
    if statement != Path::new("-") {
        let bytes = encoding::read_bytes(statement)?;
        return examples_in(bytes).with_context(|| statement.display().to_string());
    }
    if std::io::stdin().is_terminal() {
        console.note("paste the statement, then press Ctrl-D (on Windows, Ctrl-Z and Enter)");
    }
    let mut bytes = Vec::new();
    std::io::stdin()
        .take(STATEMENT_LIMIT as u64 + 1)
        .read_to_end(&mut bytes)?;
    examples_in(bytes).context("standard input")
}

fn examples_in(bytes: Vec<u8>) -> Result<Vec<Example>> {
    ensure!(
        bytes.len() <= STATEMENT_LIMIT,
        "a statement may be {} MiB at most",
        STATEMENT_LIMIT >> 20
    );
    statement::examples(&encoding::decode(bytes)?)
}

struct SavedCase {
    path: PathBuf,
    content: Content,
}

/// Writes the examples whose input no case has yet, and says what became of each.
pub fn save_examples(examples: &[Example], folder: &Path, console: &Console) -> Result<()> {
    let mut saved = saved_cases_with_same_input(examples, folder);
    for (number, example) in (1..).zip(examples) {
        let Example {
            input, expected, ..
        } = example;
        if let Some(case) = saved
            .iter()
            .find(|case| case.content.input.is_same_as(input))
        {
            let has_same_answer = case
                .content
                .expected
                .as_ref()
                .is_some_and(|answer| answer.is_same_as(expected));
            let remark = if has_same_answer {
                ""
            } else {
                ", but not with the statement's answer"
            };
            console.say(&format!(
                "example {number} is already there as {}{remark}",
                case.path.display()
            ))?;
        } else {
            let path = cases::save_numbered(folder, "example", input, Some(expected))?;
            console.say(&format!("wrote {} and .out", path.display()))?;
            saved.push(SavedCase {
                path,
                content: Content {
                    input: input.clone(),
                    expected: Some(expected.clone()),
                },
            });
        }
    }
    Ok(())
}

fn saved_cases_with_same_input(examples: &[Example], folder: &Path) -> Vec<SavedCase> {
    let mut found = Vec::new();
    // The only error is that the folder is not there yet.
    for case in cases::find(folder).unwrap_or_default() {
        if let Some(first) = examples.first()
            && let Ok(content) = read_in_format_of(first, &case)
            && examples
                .iter()
                .any(|example| example.input.is_same_as(&content.input))
        {
            found.push(SavedCase {
                path: case.path,
                content,
            });
        }
    }
    found
}

/// Reads a case as text or as arguments, whichever the example has.
fn read_in_format_of(example: &Example, case: &Case) -> Result<Content> {
    if example.argument_count().is_none() {
        return case.read(ReadAs::Text);
    }
    let by_name = Signature::untyped(Signature::SOLUTION_NAME, &example.argument_names);
    let in_order = Signature::taking_anything(Signature::SOLUTION_NAME);
    case.read(ReadAs::Values(&by_name))
        .or_else(|_| case.read(ReadAs::Values(&in_order)))
}
