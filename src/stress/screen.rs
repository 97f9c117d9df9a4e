//! Finds the first failure among many inputs, starting as few processes as it can.
//!
//! A batch only ever clears an input. Any doubt is settled by judging it in a fresh process.

use super::Rig;
use crate::cases::{Answer, Input};
use crate::declaration::stdin_form;
use crate::judge::{Program, Run};
use crate::process::Runner;
use crate::value::Value;
use crate::verdict::{Judgement, Verdict};
use anyhow::{Result, bail};
use std::borrow::Cow;
use std::collections::VecDeque;

pub struct Failure {
    pub input: Input,
    pub expected: Option<Answer>,
    pub judgement: Judgement,
}

#[derive(Default)]
pub(super) struct Screening {
    /// How many legal inputs were run, the failing one included.
    pub runs: usize,
    /// With its index among all the inputs.
    pub failure: Option<(usize, Failure)>,
}

/// One program's answers to a list of inputs, fetched in order.
struct Answers<'a> {
    program: &'a Program,
    inputs: Vec<Cow<'a, Input>>,
    /// How many may go in one batch.
    most: usize,
    /// A `None` marks where a batch broke off.
    ready: VecDeque<Option<Value>>,
}

impl Answers<'_> {
    /// The answer from a batch, if the program takes batches and got that far.
    fn batched(&mut self, runner: &mut Runner, index: usize) -> Result<Option<Answer>> {
        if self.ready.is_empty() && self.most.min(self.inputs.len() - index) > 1 {
            let batch: Vec<&Input> = self.inputs[index..]
                .iter()
                .take(self.most)
                .map(AsRef::as_ref)
                .collect();
            let calls = self.program.run_batch(runner, &batch)?;
            // It may be their number that breaks a limit, as when each call prints a little.
            self.most = if calls.is_empty() {
                batch.len() / 2
            } else {
                self.most
            };
            let broke_off = (calls.len() < batch.len()).then_some(None);
            self.ready = calls
                .into_iter()
                .map(|call| Some(call.result))
                .chain(broke_off)
                .collect();
        }
        Ok(self.ready.pop_front().flatten().map(Answer::Value))
    }

    /// An inner error is why there is no answer.
    fn alone(&self, runner: &mut Runner, index: usize) -> Result<Result<Answer, String>> {
        let Run {
            answer, judgement, ..
        } = self.program.run(runner, &self.inputs[index])?;
        Ok(answer.ok_or_else(|| format!("{}: {}", judgement.verdict.words(), judgement.message)))
    }

    fn next(&mut self, runner: &mut Runner, index: usize) -> Result<Result<Answer, String>> {
        self.batched(runner, index)?
            .map_or_else(|| self.alone(runner, index), |answer| Ok(Ok(answer)))
    }
}

impl Rig {
    fn answers<'a>(
        &self,
        program: &'a Program,
        inputs: impl Iterator<Item = &'a Input>,
    ) -> Result<Answers<'a>> {
        let inputs = inputs
            .map(|input| self.input_for(program, input))
            .collect::<Result<_>>()?;
        let most = if program.takes_batches() {
            usize::MAX
        } else {
            1
        };
        Ok(Answers {
            program,
            inputs,
            most,
            ready: VecDeque::new(),
        })
    }

    /// The indices of the inputs that `valid` allows.
    pub(super) fn legal(&self, runner: &mut Runner, inputs: &[Input]) -> Result<Vec<usize>> {
        let Some(valid) = &self.valid else {
            return Ok((0..inputs.len()).collect());
        };
        let (mut answers, mut legal) = (self.answers(valid, inputs.iter())?, Vec::new());
        for (index, input) in inputs.iter().enumerate() {
            match answers.next(runner, index)? {
                Ok(Answer::Value(Value::Bool(allowed))) => legal.extend(allowed.then_some(index)),
                Ok(_) => {
                    return Err(self.blame(
                        "`valid`",
                        valid,
                        "it must return true or false",
                        input,
                    ));
                }
                Err(cause) => return Err(self.blame("`valid`", valid, &cause, input)),
            }
        }
        Ok(legal)
    }

    /// With `wanted`, only that verdict counts, and the reference's failure just passes an input over.
    pub(super) fn screen(
        &self,
        runner: &mut Runner,
        inputs: &[Input],
        wanted: Option<Verdict>,
        is_over: &dyn Fn() -> bool,
    ) -> Result<Screening> {
        let legal = self.legal(runner, inputs)?;
        let chosen = || legal.iter().map(|&index| &inputs[index]);
        let mut solution = self.answers(&self.judge.program, chosen())?;
        let mut reference = self
            .reference
            .as_ref()
            .map(|reference| self.answers(reference, chosen()))
            .transpose()?;
        let mut screening = Screening::default();
        for (index, input) in chosen().enumerate().take_while(|_| !is_over()) {
            screening.runs += 1;
            let quick = solution.batched(runner, index)?;
            let expected = reference
                .as_mut()
                .map(|reference| reference.next(runner, index))
                .transpose()?;
            let mut expected = match (
                expected.map(|answer| self.as_expected(answer?)).transpose(),
                &self.reference,
            ) {
                (Err(cause), Some(reference)) if wanted.is_none() => {
                    return Err(self.blame("the reference", reference, &cause, input));
                }
                (Err(_), _) => continue,
                (Ok(expected), _) => expected,
            };
            if let Some(quick) = quick {
                let verdict = self
                    .judge
                    .verify(runner, input, expected.as_ref(), &quick)?
                    .verdict;
                if matches!(verdict, Verdict::Accepted | Verdict::NoExpected)
                    || wanted.is_some_and(|wanted| wanted != verdict)
                {
                    continue;
                }
            }
            let mut judgement = self
                .judge
                .trial(runner, input, expected.as_ref())?
                .judgement;
            if let Some(reference) = reference.as_ref().filter(|reference| {
                reference.program.takes_batches() && judgement.verdict == Verdict::WrongAnswer
            }) {
                let fresh = reference
                    .alone(runner, index)?
                    .and_then(|answer| self.as_expected(answer))
                    .ok();
                if fresh.is_some() && fresh != expected {
                    expected = fresh;
                    judgement = self
                        .judge
                        .trial(runner, input, expected.as_ref())?
                        .judgement;
                }
            }
            if judgement.verdict == Verdict::CheckerError && wanted.is_none() {
                bail!(
                    "{}\non this input:\n  {}",
                    judgement.message,
                    crate::judge::preview(input, self.signature()).join("\n  ")
                );
            }
            if wanted.map_or(judgement.verdict.blames_solution(), |wanted| {
                wanted == judgement.verdict
            }) {
                screening.failure = Some((
                    legal[index],
                    Failure {
                        input: input.clone(),
                        expected,
                        judgement,
                    },
                ));
                break;
            }
        }
        Ok(screening)
    }

    /// The reference's answer, as a case for the solution would hold it.
    fn as_expected(&self, answer: Answer) -> Result<Answer, String> {
        match (answer, self.signature()) {
            (Answer::Value(value), _) if value.contains_nan() => {
                Err("its result holds NaN".to_owned())
            }
            (Answer::Value(mut value), Some(signature)) => {
                let fitted = signature.result.fit(&mut value, "its result");
                fitted
                    .map(|()| Answer::Value(value))
                    .map_err(|error| format!("the solution could never return that: {error}"))
            }
            (Answer::Value(value), None) => Ok(Answer::Text(
                (stdin_form::lines(&value) + "\n").into_bytes(),
            )),
            (Answer::Text(text), Some(signature)) => {
                let value =
                    stdin_form::read_result(&String::from_utf8_lossy(&text), &signature.result);
                value
                    .map(Answer::Value)
                    .ok_or_else(|| format!("its output is not {}", signature.result))
            }
            (text, None) => Ok(text),
        }
    }
}
