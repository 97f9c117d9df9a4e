//! A case and a program in, a judgement out. Nothing here prints, or knows a language.

mod entry;
mod interaction;
mod program;
mod referee;

pub use entry::{Choice, Style};
pub use program::{Program, Run};
pub use referee::{Protocol, Referee};

use crate::cases::{Answer, Case, Input, Reading};
use crate::compare::{Rule, Whitespace};
use crate::process::Runner;
use crate::text::{file, show};
use crate::value::{Signature, Value};
use crate::verdict::{Judgement, Verdict};
use anyhow::Result;

pub struct Judge {
    pub program: Program,
    pub rule: Rule,
    pub checker: Option<Referee>,
    pub interactor: Option<Referee>,
}

impl Judge {
    /// With `bless`, a result is saved where the case has no expected answer.
    /// An error means that judging itself failed, which is no verdict.
    pub fn case(&self, runner: &mut Runner, case: &Case, bless: bool) -> Result<Judgement> {
        let (input, expected) = match case.read(self.reading()) {
            Ok(read) => read,
            Err(error) => return Ok(Judgement::new(Verdict::BadCase, format!("{error:#}"))),
        };
        let Run {
            mut judgement,
            answer,
            ..
        } = self.trial(runner, &input, expected.as_ref())?;
        let is_unopposed = expected.is_none()
            && matches!(judgement.verdict, Verdict::NoExpected | Verdict::Accepted);
        if let Some(answer) = answer.filter(|_| is_unopposed && self.interactor.is_none()) {
            let path = case.expected_path();
            if bless {
                file::create(&path, &answer.to_bytes())?;
                judgement.warning = Some(format!(
                    "saved the result as {}; check that it is right",
                    path.display()
                ));
            } else if !judgement.is_accepted() {
                judgement.hints.push(format!(
                    "write the answer in {}, or keep this one with `--bless`",
                    path.display()
                ));
            }
        }
        Ok(judgement)
    }

    pub fn reading(&self) -> Reading<'_> {
        self.program.signature().map_or(
            Reading::Program {
                exact: self.rule.whitespace == Whitespace::Exact,
            },
            Reading::Function,
        )
    }

    /// Judges one input in a fresh process.
    pub fn trial(
        &self,
        runner: &mut Runner,
        input: &Input,
        expected: Option<&Answer>,
    ) -> Result<Run> {
        let mut run = match &self.interactor {
            Some(interactor) => {
                interaction::run(&self.program, interactor, runner, input, expected)?
            }
            None => self.program.run(runner, input)?,
        };
        if let Some(actual) = run
            .answer
            .as_ref()
            .filter(|_| self.interactor.is_none() || self.checker.is_some())
        {
            let Judgement {
                usage,
                warning,
                attachments,
                ..
            } = run.judgement;
            run.judgement = Judgement {
                usage,
                warning,
                ..self.verify(runner, input, expected, actual)?
            };
            run.judgement.attachments.extend(attachments);
        }
        if run.judgement.is_accepted() {
            run.judgement.attachments.clear();
        } else {
            run.judgement
                .hints
                .extend(self.program.hint_on_calling(input, run.judgement.verdict));
            let shown = preview(input, self.program.signature());
            run.judgement.attach(crate::verdict::Topic::Input, shown);
        }
        Ok(run)
    }

    /// Judges an answer that is already at hand.
    pub fn verify(
        &self,
        runner: &mut Runner,
        input: &Input,
        expected: Option<&Answer>,
        actual: &Answer,
    ) -> Result<Judgement> {
        let has_nan = matches!(actual, Answer::Value(value) if value.contains_nan());
        Ok(match (&self.checker, expected, actual) {
            (Some(checker), ..) if !has_nan => checker.check(runner, input, expected, actual)?,
            (None, Some(Answer::Text(expected)), Answer::Text(actual)) => {
                self.rule.judge_text(expected, actual)
            }
            (None, Some(Answer::Value(expected)), Answer::Value(actual)) => {
                self.rule.judge_values(expected, actual)
            }
            _ if has_nan => Judgement::new(Verdict::WrongAnswer, "the result holds NaN"),
            _ => {
                let mut judgement = Judgement::new(
                    Verdict::NoExpected,
                    "there is no expected answer to compare with",
                );
                judgement.attach(
                    crate::verdict::Topic::Result,
                    show::preview(&actual.to_bytes(), show::Keep { first: 8, last: 2 }),
                );
                judgement
            }
        })
    }
}

/// An input in a few lines. A small grid keeps its shape.
pub fn preview(input: &Input, signature: Option<&Signature>) -> Vec<String> {
    let (Input::Arguments(values), Some(signature)) = (input, signature) else {
        return show::preview(&input.to_bytes(), show::Keep { first: 5, last: 0 });
    };
    let names = signature
        .parameters
        .iter()
        .map(|parameter| &*parameter.name)
        .chain(std::iter::repeat("…"));
    let lines = |(value, name): (&Value, &str)| {
        let is_small = value.as_list().is_some_and(|rows| rows.len() <= 6);
        let text = if is_small {
            value.to_file_text()
        } else {
            value.to_string()
        };
        let indent = format!("\n{}", " ".repeat(show::columns(name) + 3));
        show::preview(
            format!("{name} = {}", text.trim_end().replace('\n', &indent)).as_bytes(),
            show::Keep { first: 6, last: 0 },
        )
    };
    values.iter().zip(names).take(8).flat_map(lines).collect()
}
