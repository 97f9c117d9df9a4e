//! `new`: starts a problem's folder, with a statement's examples as its cases and a *stub*, a
//! solution that compiles and does nothing yet.

use super::{CommandResult, Status, import};
use crate::cli::own_name;
use crate::language::{self, LANGUAGES, Language};
use crate::report::Console;
use crate::statement::{self, Example};
use crate::text::{file, show};
use crate::value::{Parameter, Signature, Type};
use anyhow::{Context, Result, anyhow};
use std::path::Path;

pub fn run(
    folder: &Path,
    statement: Option<&Path>,
    language_key: &str,
    console: &Console,
) -> CommandResult {
    let language = language::for_key(language_key).context("no such language")?;
    if let Some(existing) = language::solutions_in(folder).first() {
        let existing = existing.display();
        let error = anyhow!(
            "{existing} is already there; choose another folder, \
             or add examples to it with `import`"
        );
        return Err(error.into());
    }
    let examples = match statement {
        Some(statement) => import::read_examples(statement, console)?,
        None => Vec::new(),
    };
    // The stub is made before anything is written, so that an error leaves nothing behind.
    let stub = stub_for(&examples, language)?;

    let cases = folder.join("cases");
    std::fs::create_dir_all(&cases).with_context(|| format!("cannot make {}", cases.display()))?;
    import::save_examples(&examples, &cases, console)?;
    let solution = folder.join(language.names().solution_file);
    file::create(&solution, stub.as_bytes())?;
    console.say(&format!("wrote {}", solution.display()))?;

    let command = format!(
        "{} {}",
        own_name(),
        show::shell_quoted(&cases.to_string_lossy())
    );
    if examples.is_empty() {
        console.say(&format!(
            "add NAME.in and NAME.out to its cases, then judge it with: {command}"
        ))?;
    } else {
        console.say(&format!("judge it with: {command}"))?;
    }
    Ok(Status::Passed)
}

fn stub_for(examples: &[Example], language: &dyn Language) -> Result<String> {
    let signature = match statement::infer_signature(examples) {
        Some(signature) => signature,
        None if examples.is_empty() && language.has_driver() => placeholder_signature(),
        None => return Ok(language.program_stub().to_owned()),
    };
    language.function_stub(&signature).with_context(|| {
        let mut message = "cannot write a stub for these examples".to_owned();
        if let Some(other) = LANGUAGES
            .iter()
            .find(|other| other.function_stub(&signature).is_ok())
        {
            message += &format!("; try `--lang {}`", other.names().key);
        }
        message
    })
}

fn placeholder_signature() -> Signature {
    Signature::new(
        Signature::SOLUTION_NAME,
        vec![Parameter::required("n", Type::integer(32))],
        Type::integer(32),
    )
}
