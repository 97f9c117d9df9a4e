//! `export`: makes the file for a judge that wants `main`, and proves it on every case first.

use super::{Problem, Status};
use crate::cases::{Answer, Case, Input};
use crate::declaration::stdin_form;
use crate::export::Format;
use crate::judge::{Choice, Judge, Program};
use crate::language::rust::syntax::{self, Callee};
use crate::language::{CompileError, Source};
use crate::process::{Runner, run_in_order};
use crate::report::{Console, human};
use crate::text::{file, regex, show};
use crate::verdict::{Judgement, Verdict};
use anyhow::{Context, Result, anyhow, ensure};
use std::path::Path;

pub fn run(problem: &Problem, output: Option<&Path>) -> Result<Status> {
    let console = Console::open();
    let source = Source::read(problem.solution_path()?)?;
    if source.language.identity().key != "rust" {
        console.say(&format!(
            "{} is already the file that a {} judge takes; paste it as it is",
            source.path.display(),
            source.language.identity().name
        ))?;
        return Ok(Status::Passed);
    }
    let is_the_source =
        |output: &Path| output.canonicalize().ok() == source.path.canonicalize().ok();
    ensure!(
        !output.is_some_and(is_the_source),
        "-o names the solution itself; choose another file"
    );

    let cases = problem.cases()?;
    let mut judge = problem.judge(&cases, &console)?;
    let (declaration, signature) = (problem.declaration()?, judge.program.signature().cloned());
    let format = signature.as_ref().map(|signature| Format {
        signature,
        declaration: declaration.as_ref(),
    });
    let mut text = syntax::without_scratch(&source.text, format.is_none())?;
    if let Some((format, entry)) = format.as_ref().zip(
        judge
            .program
            .job
            .as_ref()
            .and_then(|job| job.entry.as_ref()),
    ) {
        let needs_struct =
            entry.is_method && !regex!(r"(?m)^\s*(pub )?struct Solution\b").is_match(&text);
        text += &format
            .main(&Callee::find(&source.text, entry)?, needs_struct)
            .context("cannot export this function")?;
    }

    console.working("checking the exported file".to_owned());
    let exported = Source {
        path: output.unwrap_or(Path::new("exported.rs")).to_owned(),
        text: text.clone(),
        ..source
    };
    let program = Program::build(problem.job(exported, judge.program.limits), Choice::PROGRAM);
    let mut program = program.map_err(|error| {
        if error.is::<CompileError>() {
            anyhow!("the exported file {error}")
        } else {
            error
        }
    })?;
    if format.is_none() {
        std::mem::swap(&mut judge.program, &mut program);
    }
    let mut failed = false;
    run_in_order(
        cases.len(),
        problem.settings.threads(),
        |runner, index| match &format {
            Some(format) => check(&judge, &program, format, runner, &cases[index]),
            None => judge.case(runner, &cases[index], false),
        },
        |judgement| !judgement.is_accepted(),
        |index, judgement| {
            if !judgement.is_accepted() && !std::mem::replace(&mut failed, true) {
                let shown = human::headline(&cases[index].name, 0, &judgement)
                    + &human::details(&judgement);
                console.note(&format!(
                    "{}\nthe exported file fails this case, so it was not written",
                    anstream::adapter::strip_str(&shown)
                ));
            }
            Ok(())
        },
    )?;
    if failed {
        return Ok(Status::Failed);
    }

    let reads = format
        .map(|format| format!("\nit reads {}", format.description()))
        .unwrap_or_default();
    let proof = format!(
        "compiles alone and passes {}{reads}",
        show::counted(cases.len(), "case")
    );
    match output {
        Some(path) => {
            file::replace(path, text.as_bytes())?;
            console.say(&format!("wrote {}, which {proof}", path.display()))?;
        }
        None => {
            console.print_verbatim(&text)?;
            console.note(&format!("this file {proof}"));
        }
    }
    Ok(Status::Passed)
}

/// Runs the program on a function's case, and judges what it prints as that function's result.
fn check(
    judge: &Judge,
    program: &Program,
    format: &Format,
    runner: &mut Runner,
    case: &Case,
) -> Result<Judgement> {
    let prepared = case
        .read(judge.reading())
        .and_then(|(arguments, expected)| Ok((format.input(&arguments)?, arguments, expected)));
    let (text, arguments, expected) = match prepared {
        Ok(prepared) => prepared,
        Err(error) => return Ok(Judgement::new(Verdict::BadCase, format!("{error:#}"))),
    };
    let run = program.run(runner, &Input::Text(text))?;
    let Some(printed) = run.answer else {
        return Ok(run.judgement);
    };
    let printed = printed.to_bytes();
    let mut judgement =
        match stdin_form::read_result(&String::from_utf8_lossy(&printed), &format.signature.result)
        {
            Some(result) => judge.verify(
                runner,
                &arguments,
                expected.as_ref(),
                &Answer::Value(result),
            )?,
            None => Judgement::new(Verdict::WrongAnswer, "it prints more than its result")
                .with_hint(Some(
                    "a debug print on stdout is part of a program's answer; use eprintln!",
                )),
        };
    judgement.attach(
        crate::verdict::Topic::Stdout,
        show::preview(&printed, show::Keep { first: 3, last: 2 }),
    );
    Ok(judgement)
}
