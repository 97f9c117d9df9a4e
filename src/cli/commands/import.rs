//! `import`: turns a statement's examples into cases, and its constraints into settings. `new` and
//! `listen` save theirs through this too.

use super::{CommandResult, Status};
use crate::cases::{self, Answer, Case, CaseSaver, Content, EXAMPLE_PREFIX, Input, Naming, ReadAs};
use crate::import::constraints::{self, Reading};
use crate::import::statement::{self, AnswerRule, Example};
use crate::problem::settings::FILE_NAME;
use crate::report::Console;
use crate::text::{encoding, file, show};
use crate::value::Signature;
use anyhow::{Context, Result, anyhow, ensure};
use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

/// A saved web page, with all its scripts, is well below this size.
const STATEMENT_LIMIT: usize = 16 << 20;

pub fn run(statement: &Path, cases_folder: &Path, console: &Console) -> CommandResult {
    Statement::read(statement, console)?.save(cases_folder, console)?;
    Ok(Status::Passed)
}

pub struct Statement {
    pub examples: Vec<Example>,
    rules: Vec<AnswerRule>,
    pub reading: Reading,
}

impl Statement {
    /// Reads a statement from a file, or from standard input if its path is `-`.
    pub fn read(path: &Path, console: &Console) -> Result<Statement> {
        if path != Path::new("-") {
            let shown = path.display().to_string();
            let file = File::open(path).with_context(|| format!("cannot read {shown}"))?;
            return read_from(file).context(shown);
        }
        if std::io::stdin().is_terminal() {
            console.note("paste the statement, then press Ctrl-D (on Windows, Ctrl-Z and Enter)");
        }
        read_from(std::io::stdin()).context("standard input")
    }

    /// Reads the first of some files that has examples. If none has, the error is the first one's.
    pub fn read_first_of(paths: &[PathBuf]) -> Result<Statement> {
        let mut first_error = None;
        for path in paths {
            match Statement::read(path, &Console::silent()) {
                Ok(statement) => return Ok(statement),
                Err(error) => first_error.get_or_insert(error),
            };
        }
        Err(first_error.unwrap_or(anyhow!("there are neither cases nor a statement")))
    }

    pub fn save(&self, folder: &Path, console: &Console) -> Result<()> {
        save_examples(&self.examples, folder, console)?;
        let form = statement::form_of(&self.examples);
        let mut keys = form.map(|form| form.to_settings()).unwrap_or_default();
        keys += &self.reading.limits;
        for rule in &self.rules {
            let (setting, meaning) = (rule.setting(), rule.meaning());
            console.say(&format!("took `{setting}` from the statement: {meaning}"))?;
            keys += &format!("{setting}\n");
        }
        let Some(draft) = &self.reading.draft else {
            return save_settings(&keys, "at its top", folder, console);
        };
        let text = format!("{keys}{}", draft.to_settings());
        let place = "to it, with the keys above any table";
        save_settings(text.trim_start(), place, folder, console)?;
        if draft.declaration.entries().is_empty() {
            console.say("could not make out the form of the input; declare it under [input]")?;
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
}

fn read_from(statement: impl Read) -> Result<Statement> {
    let mut bytes = Vec::new();
    statement
        .take(STATEMENT_LIMIT as u64 + 1)
        .read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() <= STATEMENT_LIMIT,
        "a statement may be {} MiB at most",
        STATEMENT_LIMIT >> 20
    );
    let text = encoding::decode(bytes)?;
    let examples = statement::examples(&text)?;
    let reading = constraints::read(&text, &examples);
    let rules = statement::rules_of(&text, &examples);
    Ok(Statement {
        examples,
        rules,
        reading,
    })
}

struct SavedCase {
    path: PathBuf,
    expected: Option<Answer>,
}

/// Writes the examples whose input no case has yet, and says what became of each.
pub fn save_examples(examples: &[Example], folder: &Path, console: &Console) -> Result<()> {
    let mut saved = saved_cases_with_same_input(examples, folder);
    let mut saver = CaseSaver::new(folder, Naming::Prefix(EXAMPLE_PREFIX));
    for (number, example) in (1..).zip(examples) {
        let Example {
            input, expected, ..
        } = example;
        if let Some(case) = saved.get(&key_of(input)) {
            let remark = match &case.expected {
                Some(answer) if answer.is_same_as(expected) => "",
                _ => ", but not with the statement's answer",
            };
            let path = case.path.display();
            console.say(&format!(
                "example {number} is already there as {path}{remark}"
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
            let expected = Some(expected.clone());
            saved.insert(key_of(input), SavedCase { path, expected });
        }
    }
    Ok(())
}

/// Writes a new `problem.toml`. One that is there is the user's, so what it lacks is only printed.
fn save_settings(text: &str, place: &str, folder: &Path, console: &Console) -> Result<()> {
    if text.is_empty() {
        return Ok(());
    }
    let path = folder.join(FILE_NAME);
    if !path.exists() {
        file::create(&path, text.as_bytes())?;
        return console.say(&format!("wrote {}", path.display()));
    }
    if encoding::read_text(&path).is_ok_and(|existing| existing.contains(text)) {
        return Ok(());
    }
    console.say(&format!(
        "{} is left as it is; add this {place}:\n{text}",
        path.display()
    ))
}

/// Returns what two inputs share if they are the same, but for any space at the end.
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
            let path = case.path;
            found
                .entry(key_of(&input))
                .or_insert(SavedCase { path, expected });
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
