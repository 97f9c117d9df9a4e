//! Finds the first of many inputs on which the solution fails.
//!
//! Inputs go through the solution in batches, for speed. A batch only ever clears an input: any
//! doubt is settled by judging that input in a fresh process, just as a case would be judged.

use super::Tester;
use super::batch::{Batcher, Response};
use crate::cases::{Answer, Input};
use crate::judge::Runnable;
use crate::process::Runner;
use crate::value::{Value, plain_text};
use crate::verdict::{Judgement, Verdict};
use anyhow::Result;

pub struct Failure {
    pub input: Input,
    pub expected: Option<Answer>,
    pub judgement: Judgement,
}

/// Which failures are looked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// Any fault of the solution counts, and a fault of the reference or the checker is an error.
    AnyFailure,
    /// Only this verdict counts, and an input on which a helper fails is passed over.
    Only(Verdict),
}

impl Wanted {
    fn includes(self, verdict: Verdict) -> bool {
        match self {
            Wanted::AnyFailure => verdict.blames_solution(),
            Wanted::Only(wanted) => verdict == wanted,
        }
    }

    /// Says whether a batch's verdict is reason to judge the input again on its own.
    fn is_suspicious(self, verdict: Verdict) -> bool {
        match self {
            Wanted::AnyFailure => !matches!(verdict, Verdict::Accepted | Verdict::NoExpected),
            Wanted::Only(wanted) => verdict == wanted,
        }
    }
}

#[derive(Default)]
pub struct Checked {
    /// This many legal inputs were run, the failing one included.
    pub runs: usize,
    /// The failure comes with its index among all the inputs.
    pub failure: Option<(usize, Failure)>,
}

impl Tester {
    /// Stops at the first failure, or as soon as `should_stop` says so.
    pub(super) fn check_inputs(
        &self,
        runner: &mut Runner,
        inputs: &[Input],
        wanted: Wanted,
        should_stop: impl Fn() -> bool,
    ) -> Result<Checked> {
        let legal_indices = self.legal_indices(runner, inputs)?;
        let legal: Vec<&Input> = legal_indices.iter().map(|&index| &inputs[index]).collect();
        let mut check = Check {
            tester: self,
            wanted,
            solution: self.batcher(self.solution(), &legal)?,
            reference: match &self.reference {
                Some(reference) => Some((reference, self.batcher(reference, &legal)?)),
                None => None,
            },
        };
        let mut checked = Checked::default();
        for (index, input) in legal.into_iter().enumerate() {
            if should_stop() {
                break;
            }
            checked.runs += 1;
            if let Some(failure) = check.input(runner, index, input)? {
                checked.failure = Some((legal_indices[index], failure));
                break;
            }
        }
        Ok(checked)
    }

    /// Returns the indices of the inputs that the validator allows.
    pub(super) fn legal_indices(
        &self,
        runner: &mut Runner,
        inputs: &[Input],
    ) -> Result<Vec<usize>> {
        let Some(validator) = &self.validator else {
            return Ok((0..inputs.len()).collect());
        };
        let mut batcher = self.batcher(validator, &Vec::from_iter(inputs))?;
        let mut legal = Vec::new();
        for (index, input) in inputs.iter().enumerate() {
            let cause = match batcher.respond(runner, index)? {
                Response::Answer(Answer::Value(Value::Bool(is_legal))) => {
                    if is_legal {
                        legal.push(index);
                    }
                    continue;
                }
                Response::Answer(_) => "it must return true or false".to_owned(),
                Response::Failed(cause) => cause,
            };
            let cause = format!("`valid` {} is at fault: {cause}", validator.name);
            return Err(self.error_on(input, &cause));
        }
        Ok(legal)
    }

    fn batcher<'a>(&self, runnable: &'a Runnable, inputs: &[&'a Input]) -> Result<Batcher<'a>> {
        let mut converted = Vec::new();
        for input in inputs {
            converted.push(self.input_for(runnable, input)?);
        }
        Ok(Batcher::new(runnable, converted))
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
                    Err(error) => {
                        Response::Failed(format!("the solution could never return that: {error}"))
                    }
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

/// The state of one pass through a list of legal inputs.
struct Check<'a> {
    tester: &'a Tester,
    wanted: Wanted,
    solution: Batcher<'a>,
    reference: Option<(&'a Runnable, Batcher<'a>)>,
}

impl Check<'_> {
    fn input(
        &mut self,
        runner: &mut Runner,
        index: usize,
        input: &Input,
    ) -> Result<Option<Failure>> {
        let (tester, judge) = (self.tester, &self.tester.judge);
        let answer = self.solution.answer_from_batch(runner, index)?;
        let mut expected = None;
        if let Some((reference, batcher)) = &mut self.reference {
            match tester.as_expected(batcher.respond(runner, index)?) {
                Response::Answer(answer) => expected = Some(answer),
                Response::Failed(cause) if self.wanted == Wanted::AnyFailure => {
                    let cause = format!("the reference {} is at fault: {cause}", reference.name);
                    return Err(tester.error_on(input, &cause));
                }
                Response::Failed(_) => return Ok(None),
            }
        }
        if let Some(answer) = answer {
            let verdict = judge
                .judge_answer(runner, input, expected.as_ref(), &answer)?
                .verdict;
            if !self.wanted.is_suspicious(verdict) {
                return Ok(None);
            }
        }

        let mut judgement = judge
            .judge_input(runner, input, expected.as_ref())?
            .judgement;
        // It may be the reference that went wrong in its batch.
        if judgement.verdict == Verdict::WrongAnswer
            && let Some(fresh) = self.expected_from_fresh_process(runner, index)?
            && expected.as_ref() != Some(&fresh)
        {
            judgement = judge.judge_input(runner, input, Some(&fresh))?.judgement;
            expected = Some(fresh);
        }
        if judgement.verdict == Verdict::CheckerError && self.wanted == Wanted::AnyFailure {
            return Err(tester.error_on(input, &judgement.message));
        }
        if !self.wanted.includes(judgement.verdict) {
            return Ok(None);
        }
        Ok(Some(Failure {
            input: input.clone(),
            expected,
            judgement,
        }))
    }

    /// Asks the reference again, if its first answer may have come from a batch.
    fn expected_from_fresh_process(
        &self,
        runner: &mut Runner,
        index: usize,
    ) -> Result<Option<Answer>> {
        let batcher = match &self.reference {
            Some((reference, batcher)) if reference.takes_batches() => batcher,
            _ => return Ok(None),
        };
        match self
            .tester
            .as_expected(batcher.respond_alone(runner, index)?)
        {
            Response::Answer(answer) => Ok(Some(answer)),
            Response::Failed(_) => Ok(None),
        }
    }
}
