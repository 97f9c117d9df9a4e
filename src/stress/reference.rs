//! Gets the right answers from the user's *reference*, which may be slow, and may itself be wrong.

use super::Tester;
use super::batch::Response;
use super::inputs::Origin;
use crate::cases::{Answer, Case, Content, Input};
use crate::inputs::generate::InputSpec;
use crate::judge::is_same_but_for_quotes;
use crate::process::{Limits, Runner};
use crate::value::plain_text;
use crate::verdict::Verdict;
use anyhow::{Error, Result, bail};
use std::time::Duration;

/// The reference may take this long on an input, and a few times what it takes on the least one.
const PATIENCE: Duration = Duration::from_secs(2);
const PATIENCE_FACTOR: u32 = 8;

/// It counts as slow on an input that takes this share of that.
const SLOW_SHARE: f64 = 0.125;

/// The reference is tried on this many of the existing cases.
const CASES_TRIED: usize = 100;

/// How far the reference is relied on.
#[derive(Clone, Copy, PartialEq)]
pub enum Reliance {
    /// It must answer. Where it crashes, it is at fault, unless the input is in doubt.
    Full,
    /// The input is too large to expect an answer, though one is welcome.
    IfItCopes,
    /// An input that it does not answer is passed over.
    SkipUnanswered,
    Unused,
}

pub enum Expectation {
    Answer(Answer),
    Unknown,
    Skip(String),
}

#[derive(Default)]
pub struct Answers {
    /// These are for the first inputs, up to a fault or a slow answer.
    pub expectations: Vec<Expectation>,
    pub was_slow: bool,
    pub fault: Option<Error>,
}

impl Tester {
    /// Makes sure that the reference passes the existing cases, and sets how long it may take.
    pub fn vet_reference(&mut self, cases: &[Case], seed: u64) -> Result<()> {
        let mut runner = Runner::default();
        let least_time = self.time_of_reference_on_least(&mut runner, seed)?;
        if let Some(reference) = &mut self.reference {
            let patience = PATIENCE + least_time * PATIENCE_FACTOR;
            reference.limits = Limits::roomy(patience.min(reference.limits.cpu));
        }
        self.try_reference_on(cases, &mut runner)
    }

    fn time_of_reference_on_least(&self, runner: &mut Runner, seed: u64) -> Result<Duration> {
        let Some(reference) = &self.reference else {
            return Ok(Duration::ZERO);
        };
        let spec = InputSpec::MINIMAL;
        let inputs = Vec::from_iter(self.make_input(runner, Origin { seed, spec })?);
        if self.legal_indices(runner, &inputs)?.is_empty() {
            return Ok(Duration::ZERO);
        }
        let mut batcher = self.batcher(reference, &[&inputs[0]])?;
        match batcher.respond(runner, 0)? {
            Response::Answer(_) => Ok(batcher.last_time),
            _ => Ok(Duration::ZERO),
        }
    }

    fn try_reference_on(&self, cases: &[Case], runner: &mut Runner) -> Result<()> {
        let Some(reference) = &self.reference else {
            return Ok(());
        };
        let mut known = Vec::new();
        for case in cases.iter().take(CASES_TRIED) {
            // A plain run reports a case that cannot be read.
            if let Ok(Content {
                input,
                expected: Some(expected),
            }) = case.read(self.judge.read_as())
                && case.unverified().is_empty()
                && self.input_for(reference, &input).is_ok()
            {
                known.push((case, input, expected));
            }
        }
        let inputs: Vec<&Input> = known.iter().map(|(_, input, _)| input).collect();
        let mut batcher = self.batcher(reference, &inputs)?;
        for (index, (case, input, expected)) in known.iter().enumerate() {
            let cause = match self.as_expected(batcher.respond(runner, index)?) {
                // The later cases are likely to be as large.
                Response::TooCostly(_) => break,
                Response::Failed(cause) => cause,
                Response::Answer(answer) => {
                    let judgement =
                        self.judge
                            .judge_answer(runner, input, Some(expected), &answer)?;
                    let is_excused = case.has_unquoted_text()
                        && is_same_but_for_quotes(Some(expected), Some(&answer));
                    if judgement.verdict != Verdict::WrongAnswer || is_excused {
                        continue;
                    }
                    format!("wrong answer: {}", judgement.message)
                }
            };
            bail!(
                "the reference {} is at fault: it fails {}\n  {cause}\n\
                 correct the reference, or that case if it is the one that is wrong",
                reference.name,
                case.path.display()
            );
        }
        Ok(())
    }

    pub(super) fn ask_reference(
        &self,
        runner: &mut Runner,
        inputs: &[&Input],
        reliance: Reliance,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Answers> {
        let mut answers = Answers::default();
        let reference = match &self.reference {
            Some(reference) if reliance != Reliance::Unused => reference,
            _ => {
                answers
                    .expectations
                    .resize_with(inputs.len(), || Expectation::Unknown);
                return Ok(answers);
            }
        };
        let mut batcher = self.batcher(reference, inputs)?;
        for (index, input) in inputs.iter().enumerate() {
            if should_stop() || answers.was_slow {
                break;
            }
            let response = self.as_expected(batcher.respond(runner, index)?);
            if reliance != Reliance::SkipUnanswered {
                answers.was_slow = matches!(response, Response::TooCostly(_))
                    || batcher.last_time > reference.limits.cpu.mul_f64(SLOW_SHARE);
            }
            answers.expectations.push(match response {
                Response::Answer(answer) => Expectation::Answer(answer),
                Response::TooCostly(cause) | Response::Failed(cause)
                    if reliance == Reliance::SkipUnanswered =>
                {
                    Expectation::Skip(cause)
                }
                // An illegal input may well send the reference round in circles.
                Response::TooCostly(cause)
                    if reliance == Reliance::Full && !self.unverified.is_certain() =>
                {
                    Expectation::Skip(cause)
                }
                Response::TooCostly(_) => Expectation::Unknown,
                Response::Failed(cause) if !self.unverified.is_certain() => {
                    Expectation::Skip(cause)
                }
                Response::Failed(_) if reliance == Reliance::IfItCopes => Expectation::Unknown,
                Response::Failed(cause) => {
                    let cause = format!("the reference {} is at fault: {cause}", reference.name);
                    answers.fault = Some(self.error_on(input, &cause));
                    answers.was_slow = false;
                    break;
                }
            });
        }
        Ok(answers)
    }

    /// Asks the reference about one input, in a fresh process.
    pub(super) fn expected_for(
        &self,
        runner: &mut Runner,
        input: &Input,
    ) -> Result<Option<Answer>> {
        let mut answers =
            self.ask_reference(runner, &[input], Reliance::SkipUnanswered, &|| false)?;
        match answers.expectations.pop() {
            Some(Expectation::Answer(answer)) => Ok(Some(answer)),
            _ => Ok(None),
        }
    }

    /// Rewrites the reference's answer as a case for the solution would hold it.
    fn as_expected(&self, response: Response) -> Response {
        let Response::Answer(answer) = response else {
            return response;
        };
        if answer.contains_nan() {
            return Response::Failed("its result holds NaN".to_owned());
        }
        match (answer, self.signature()) {
            (Answer::Value(mut value), Some(signature)) => {
                match signature.result.fit(&mut value, "its result") {
                    Ok(()) => Response::Answer(Answer::Value(value)),
                    Err(error) => Response::Failed(format!(
                        "the solution could never return that: {error}\n\
                             if the reference is right, the solution needs another result type"
                    )),
                }
            }
            (Answer::Value(value), None) => Response::Answer(Answer::Text(
                (plain_text::lines(&value) + "\n").into_bytes(),
            )),
            (Answer::Text(text), Some(signature)) => {
                match plain_text::read_result(&String::from_utf8_lossy(&text), &signature.result) {
                    Some(value) => Response::Answer(Answer::Value(value)),
                    None => Response::Failed(format!("its output is not {}", signature.result)),
                }
            }
            (text @ Answer::Text(_), None) => Response::Answer(text),
        }
    }
}
