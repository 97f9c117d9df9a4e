//! `import`: turns a statement's examples into cases, and its constraints into settings.
//!
//! `new` and `listen` also save through this module.

use super::status::{CommandResult, Status};
use crate::cases::{self, Answer, Case, CaseSaver, Content, EXAMPLE_PREFIX, Input, Naming, ReadAs};
use crate::import::Statement;
use crate::import::statement::{self, Example};
use crate::problem::settings::{self, FILE_NAME};
use crate::report::Console;
use crate::text::{encoding, file, show};
use crate::value::Signature;
use anyhow::{Context, Result};
use std::collections::{HashMap, HashSet};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

pub fn run(statement: &Path, cases_folder: &Path, console: &Console) -> CommandResult {
    save(&read(statement, console)?, cases_folder, console)?;
    Ok(Status::Passed)
}

/// Reads a statement from a file, or from standard input if the path is `-`.
pub fn read(path: &Path, console: &Console) -> Result<Statement> {
    if path != Path::new("-") {
        return Statement::read_file(path);
    }
    if std::io::stdin().is_terminal() {
        console.note("paste the statement, then press Ctrl-D (on Windows, Ctrl-Z and Enter)");
    }
    Statement::read(std::io::stdin()).context("standard input")
}

/// Writes a statement's examples and settings into a cases folder, and says what it wrote.
pub fn save(statement: &Statement, folder: &Path, console: &Console) -> Result<()> {
    save_examples(&statement.examples, folder, console)?;
    for rule in &statement.rules {
        let ((key, value), meaning) = (rule.setting(), rule.meaning());
        console.say(&format!(
            "took `{key} = {value}` from the statement: {meaning}"
        ))?;
    }
    let text = statement.to_settings();
    let Some(draft) = &statement.reading.draft else {
        return save_settings(&text, "at its top", folder, console);
    };
    save_settings(
        &text,
        "to it, with the keys above any table",
        folder,
        console,
    )?;
    if draft.declaration.entries().is_empty() {
        console.say("could not work out the form of the input; declare it under [input]")?;
    } else if !draft.unread.is_empty() {
        let count = show::counted(draft.unread.len(), "constraint");
        console.say(&format!(
            "could not read {count}; see `unread` in {FILE_NAME}"
        ))?;
    }
    if !draft.guessed.is_empty() {
        let names = draft.guessed.join(", ");
        console.say(&format!("guessed the values of {names} from the examples"))?;
    }
    Ok(())
}

struct SavedCase {
    path: PathBuf,
    expected: Option<Answer>,
    /// Where its answer belongs, if it has only an input.
    missing_answer: Option<PathBuf>,
}

/// Writes the examples whose input no case has yet, and reports on each.
pub fn save_examples(examples: &[Example], folder: &Path, console: &Console) -> Result<()> {
    let mut saved = saved_cases_with_same_input(examples, folder);
    let mut saver = CaseSaver::new(folder, Naming::Prefix(EXAMPLE_PREFIX));
    for (number, example) in (1..).zip(examples) {
        let Example {
            input, expected, ..
        } = example;
        if let Some(case) = saved.get_mut(&key_of(input)) {
            if let Some(path) = case.missing_answer.take() {
                file::create(&path, &expected.to_bytes())?;
                case.expected = Some(expected.clone());
                console.say(&format!("wrote {}, which was missing", path.display()))?;
                continue;
            }
            let note = match &case.expected {
                Some(answer) if answer.is_same_as(expected) => "",
                _ => ", but not with the statement's answer",
            };
            let path = case.path.display();
            console.say(&format!(
                "example {number} is already there as {path}{note}"
            ))?;
        } else {
            let path = saver.save(input, Some(expected))?;
            console.say(&format!("wrote {} and .out", path.display()))?;
            if let Answer::Text(output) = expected
                && statement::may_end_in_explanation(&String::from_utf8_lossy(output))
            {
                let output = path.with_extension("out");
                console.note(&format!(
                    "warning: {} ends in a sentence; delete that if it only explains",
                    output.display()
                ));
            }
            let case = SavedCase {
                path,
                expected: Some(expected.clone()),
                missing_answer: None,
            };
            saved.insert(key_of(input), case);
        }
    }
    Ok(())
}

/// Writes a new `problem.toml`. An existing one is the user's, so the text to add is only printed.
fn save_settings(text: &str, position: &str, folder: &Path, console: &Console) -> Result<()> {
    if text.is_empty() {
        return Ok(());
    }
    let path = settings::path_in(folder);
    if !path.exists() {
        file::create(&path, text.as_bytes())?;
        return console.say(&format!("wrote {}", path.display()));
    }
    if encoding::read_text(&path).is_ok_and(|existing| existing.contains(text)) {
        return Ok(());
    }
    console.say(&format!(
        "{} is left as it is; add this {position}:\n{text}",
        path.display()
    ))
}

/// Returns a key that is equal for inputs that differ only in trailing whitespace.
fn key_of(input: &Input) -> Vec<u8> {
    input.to_bytes().trim_ascii_end().to_vec()
}

fn saved_cases_with_same_input(examples: &[Example], folder: &Path) -> HashMap<Vec<u8>, SavedCase> {
    let wanted: HashSet<Vec<u8>> = examples
        .iter()
        .map(|example| key_of(&example.input))
        .collect();
    let mut found = HashMap::new();
    // The only error is that the folder is not there yet.
    for case in cases::find(folder).unwrap_or_default() {
        if let Some(first) = examples.first()
            && let Ok(Content { input, expected }) = read_in_format_of(first, &case)
            && wanted.contains(&key_of(&input))
        {
            let missing_answer = Some(case.expected_path()).filter(|_| !case.may_have_answer());
            found.entry(key_of(&input)).or_insert(SavedCase {
                path: case.path,
                expected,
                missing_answer,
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
    let in_order = Signature::variadic_any(Signature::SOLUTION_NAME);
    case.read(ReadAs::Values(&by_name))
        .or_else(|_| case.read(ReadAs::Values(&in_order)))
}
