//! `import` and `new`: from a statement to cases, and to a whole problem folder.

use super::Status;
use crate::cases::{self, Reading};
use crate::cli::own_name;
use crate::language::{self, LANGUAGES};
use crate::report::Console;
use crate::statement::{self, Example};
use crate::text::{encoding, file, show};
use crate::value::Signature;
use anyhow::{Context, Result, bail};
use std::io::IsTerminal;
use std::path::Path;

/// A saved web page, with all its scripts, is well below this.
const STATEMENT_LIMIT: usize = 16 << 20;

pub fn run(statement: &Path, into: &Path) -> Result<Status> {
    let console = Console::open();
    save(&read(statement, &console)?, into, &console)?;
    Ok(Status::Passed)
}

pub fn start_problem(folder: &Path, statement: Option<&Path>, key: &str) -> Result<Status> {
    let console = Console::open();
    let language = LANGUAGES
        .into_iter()
        .find(|language| language.identity().key == key)
        .context("no such language")?;
    if let Some(existing) = language::solutions_in(folder).first() {
        bail!(
            "{} is already there; choose another folder, or add examples to it with `import`",
            existing.display()
        );
    }
    let examples = statement
        .map(|statement| read(statement, &console))
        .transpose()?
        .unwrap_or_default();
    let signature = if examples.is_empty() {
        (key != "c").then(|| {
            Signature::new(
                "solution",
                vec![crate::value::Parameter::required(
                    "n",
                    crate::value::Type::integer(32),
                )],
                crate::value::Type::integer(32),
            )
        })
    } else {
        statement::signature(&examples)
    };
    let stub = language
        .stub(signature.as_ref())
        .context("cannot write a stub for these examples; try `--lang python`")?;

    let (solution, cases) = (folder.join(language.stub_file_name()), folder.join("cases"));
    std::fs::create_dir_all(&cases).with_context(|| format!("cannot make {}", cases.display()))?;
    save(&examples, &cases, &console)?;
    file::create(&solution, stub.as_bytes())?;
    console.say(&format!("wrote {}", solution.display()))?;
    let advice = if examples.is_empty() {
        "add NAME.in and NAME.out to its cases, then judge it with"
    } else {
        "judge it with"
    };
    console.say(&format!(
        "{advice}: {} {}",
        own_name(),
        show::shell_quoted(&cases.to_string_lossy())
    ))?;
    Ok(Status::Passed)
}

fn read(statement: &Path, console: &Console) -> Result<Vec<Example>> {
    let is_stdin = statement == Path::new("-");
    if is_stdin && std::io::stdin().is_terminal() {
        console.note("paste the statement, then press Ctrl-D (on Windows, Ctrl-Z and Enter)");
    }
    let bytes = if is_stdin {
        {
            let mut bytes = Vec::new();
            std::io::Read::read_to_end(
                &mut std::io::Read::take(std::io::stdin(), STATEMENT_LIMIT as u64 + 1),
                &mut bytes,
            )?;
            bytes
        }
    } else {
        encoding::read_bytes(statement)?
    };
    let examples = || {
        anyhow::ensure!(
            bytes.len() <= STATEMENT_LIMIT,
            "a statement may be 16 MiB at most"
        );
        statement::examples(&encoding::decode(bytes)?)
    };
    examples().with_context(|| {
        if is_stdin {
            "standard input".to_owned()
        } else {
            statement.display().to_string()
        }
    })
}

/// Writes the examples whose input no case has yet, and says what became of each.
pub(super) fn save(examples: &[Example], folder: &Path, console: &Console) -> Result<()> {
    let Some(first) = examples.first() else {
        return Ok(());
    };
    // By name where the statement has names, and otherwise just in order.
    let signatures = [
        Signature::untyped("solution", &first.names),
        Signature::taking_anything("solution"),
    ];
    let readings = if first.arity().is_some() {
        signatures.iter().map(Reading::Function).collect()
    } else {
        vec![Reading::Program { exact: false }]
    };
    let mut known = Vec::new();
    for case in cases::find(folder).unwrap_or_default() {
        let read = readings.iter().find_map(|&reading| case.read(reading).ok());
        known.extend(
            read.filter(|(input, _)| {
                examples
                    .iter()
                    .any(|example| example.input.resembles(input))
            })
            .map(|read| (case.path, read)),
        );
    }
    for (
        number,
        Example {
            input, expected, ..
        },
    ) in (1..).zip(examples)
    {
        match known.iter().find(|(_, (other, _))| other.resembles(input)) {
            Some((path, (_, answer))) => {
                let agrees = answer.as_ref().is_some_and(|answer| {
                    answer.to_bytes().trim_ascii_end() == expected.to_bytes().trim_ascii_end()
                });
                let remark = if agrees {
                    ""
                } else {
                    ", but not with the statement's answer"
                };
                console.say(&format!(
                    "example {number} is already there as {}{remark}",
                    path.display()
                ))?;
            }
            None => {
                let path = cases::save_numbered(folder, "example", input, Some(expected))?;
                console.say(&format!("wrote {} and .out", path.display()))?;
                known.push((path, (input.clone(), Some(expected.clone()))));
            }
        }
    }
    Ok(())
}
