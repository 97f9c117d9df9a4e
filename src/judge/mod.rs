//! Turns a case and a solution into a judgement. Nothing here prints, or knows a language.
//!
//! A `Runnable` is a built source or a command, and running it gives an answer or the reason why
//! there is none. A `Judge` then holds that answer against the expected one, by a comparing rule or
//! through a *referee*: a checker, which reads the answer, or an interactor, which talks to the
//! solution as it runs.

mod driver;
mod entry_point;
mod interaction;
mod referee;
mod run;
mod runnable;

pub use entry_point::{CallOptions, CallStyle};
pub use referee::{Protocol, Referee, RefereeRole};
pub use run::Run;
pub use runnable::Runnable;

use crate::cases::{Answer, Case, Content, Input, ReadAs};
use crate::compare::{Rule, Whitespace};
use crate::process::Runner;
use crate::text::file;
use crate::text::show::{self, Keep};
use crate::value::Value;
use crate::verdict::{Judgement, Topic, Verdict};
use anyhow::Result;

pub struct Judge {
    pub solution: Runnable,
    pub rule: Rule,
    pub checker: Option<Referee>,
    pub interactor: Option<Referee>,
}

/// What to do with the solution's answer to a case that has no expected one.
#[derive(Clone, Copy, PartialEq)]
pub enum MissingAnswer {
    Report,
    /// It is saved as the expected answer, as `--bless` asks.
    Save,
}

impl Judge {
    /// Reads a case and judges the solution on it. An error means that judging itself failed, which
    /// is no verdict.
    pub fn judge_case(
        &self,
        runner: &mut Runner,
        case: &Case,
        missing: MissingAnswer,
    ) -> Result<Judgement> {
        let Content { input, expected } = match case.read(self.read_as()) {
            Ok(content) => content,
            Err(error) => return Ok(Judgement::bad_case(&error)),
        };
        let Run {
            mut judgement,
            answer,
            ..
        } = self.judge_input(runner, &input, expected.as_ref())?;

        if case.has_unquoted_text() && is_same_but_for_quotes(expected.as_ref(), answer.as_ref()) {
            judgement = Judgement {
                usage: judgement.usage,
                warning: judgement.warning,
                ..Judgement::accepted()
            };
        }

        let could_be_expected = expected.is_none()
            && self.interactor.is_none()
            && matches!(judgement.verdict, Verdict::NoExpected | Verdict::Accepted);
        if could_be_expected && let Some(answer) = answer {
            let path = case.expected_path();
            let shown = path.display();
            if missing == MissingAnswer::Save {
                file::create(&path, &answer.to_bytes())?;
                judgement.warning = Some(format!(
                    "saved the result as {shown}; check that it is right"
                ));
            } else if judgement.verdict == Verdict::NoExpected {
                judgement.add_hint(format!(
                    "write the answer in {shown}, or keep this one with `--bless`"
                ));
            }
        }
        Ok(judgement)
    }

    pub fn read_as(&self) -> ReadAs<'_> {
        match self.solution.signature() {
            Some(signature) => ReadAs::Values(signature),
            None if self.rule.whitespace == Whitespace::Exact => ReadAs::ExactText,
            None => ReadAs::Text,
        }
    }

    /// Runs the solution on one input in a fresh process, and judges what it does.
    pub fn judge_input(
        &self,
        runner: &mut Runner,
        input: &Input,
        expected: Option<&Answer>,
    ) -> Result<Run> {
        let mut run = match &self.interactor {
            Some(interactor) => {
                interaction::run(&self.solution, interactor, runner, input, expected)?
            }
            None => self.solution.run(runner, input)?,
        };
        // An interactor has judged already, unless a checker is to read what it logged.
        let is_judged = self.interactor.is_some() && self.checker.is_none();
        if !is_judged && let Some(answer) = &run.answer {
            let mut judgement = self.judge_answer(runner, input, expected, answer)?;
            judgement.usage = run.judgement.usage;
            judgement.warning = run.judgement.warning;
            judgement.attachments.extend(run.judgement.attachments);
            run.judgement = judgement;
        }

        let judgement = &mut run.judgement;
        if judgement.is_accepted() {
            judgement.attachments.clear();
        } else {
            judgement
                .hints
                .extend(self.solution.hint_on_call_style(input, judgement.verdict));
            judgement.attach(Topic::Input, input.preview(self.solution.signature()));
        }
        Ok(run)
    }

    /// Judges an answer that the solution has already given.
    pub fn judge_answer(
        &self,
        runner: &mut Runner,
        input: &Input,
        expected: Option<&Answer>,
        actual: &Answer,
    ) -> Result<Judgement> {
        match (&self.checker, expected, actual) {
            (None, Some(Answer::Text(expected)), Answer::Text(actual)) => {
                Ok(self.rule.judge_text(expected, actual))
            }
            (None, Some(Answer::Value(expected)), Answer::Value(actual)) => {
                Ok(self.rule.judge_values(expected, actual))
            }
            // NaN slips through a checker's comparisons too easily to be shown to one.
            _ if actual.contains_nan() => {
                Ok(Judgement::new(Verdict::WrongAnswer, "the result holds NaN"))
            }
            (Some(checker), _, _) => checker.check(runner, input, expected, actual),
            (None, _, _) => {
                let mut judgement = Judgement::new(
                    Verdict::NoExpected,
                    "there is no expected answer to compare with",
                );
                judgement.attach(
                    Topic::Result,
                    show::preview(&actual.to_bytes(), Keep { first: 8, last: 2 }),
                );
                Ok(judgement)
            }
        }
    }
}

/// Says whether a function returned the text of the integer that is expected.
fn is_same_but_for_quotes(expected: Option<&Answer>, actual: Option<&Answer>) -> bool {
    match (expected, actual) {
        (
            Some(Answer::Value(number @ (Value::Int(_) | Value::Big(_)))),
            Some(Answer::Value(Value::Str(text))),
        ) => number.to_string() == *text,
        _ => false,
    }
}
