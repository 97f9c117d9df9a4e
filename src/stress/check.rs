//! Finds the first of many inputs on which the solution fails.
//!
//! Inputs go through the solution in batches, for speed. A batch can only pass an input: a
//! suspected failure is confirmed in a fresh process, just as a case would be judged.

use super::Tester;
use super::reference::{Expectation, ReferenceAnswers, ReferenceMode};
use crate::cases::{Answer, Input};
use crate::judge::Checker;
use crate::process::Runner;
use crate::verdict::{Judgement, Verdict};
use anyhow::Result;

/// Approximate number of values that are generated and checked at a time, to bound memory.
pub const VALUES_AT_A_TIME: usize = 250_000;

/// An input on which the solution fails, or gets a warning.
pub struct Failure {
    pub input: Input,
    pub expected: Option<Answer>,
    pub judgement: Judgement,
}

/// The kind of result to search for.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    /// Any verdict that blames the solution. A checker failure is an error.
    AnyFailure,
    Only(Verdict),
    /// A failed check that the judge would not make, such as for overflow.
    Warning,
}

impl Target {
    fn matches(self, judgement: &Judgement) -> bool {
        match self {
            Target::AnyFailure => judgement.verdict.blames_solution(),
            Target::Only(target) => judgement.verdict == target,
            Target::Warning => judgement.warning.is_some() && !judgement.verdict.blames_solution(),
        }
    }

    /// Returns whether a batch's verdict is reason to judge the input again on its own.
    fn is_suspicious(self, verdict: Verdict) -> bool {
        match self {
            Target::AnyFailure => verdict.is_certain_failure(),
            Target::Only(target) => verdict == target,
            Target::Warning => false,
        }
    }
}

/// The result for one legal input.
pub enum InputResult {
    Passed,
    /// No crash or exceeded limit, but the reference gave no answer to compare with.
    Uncompared,
    /// The machine was too busy to time the solution.
    Starved,
    /// The reference failed with this message, so the input is probably illegal after all.
    Skipped(String),
    Warned(Box<Failure>),
    Failed(Box<Failure>),
}

#[derive(Default)]
pub struct BatchResults {
    /// Each result with the index of its input. Only the last can be [`InputResult::Failed`].
    pub results: Vec<(usize, InputResult)>,
    /// Index of the input on which the reference was slow. Later inputs were left out.
    pub slow_at: Option<usize>,
}

impl BatchResults {
    pub fn take_failure(&mut self) -> Option<(usize, Failure)> {
        match self
            .results
            .pop_if(|(_, last)| matches!(last, InputResult::Failed(_)))?
        {
            (index, InputResult::Failed(failure)) => Some((index, *failure)),
            _ => None,
        }
    }

    pub fn has_failure(&self) -> bool {
        matches!(self.results.last(), Some((_, InputResult::Failed(_))))
    }
}

/// Checks inputs in order, up to the first that matches `target` or until `should_stop` returns
/// true.
pub fn check_inputs(
    tester: &Tester,
    runner: &mut Runner,
    inputs: &[Input],
    target: Target,
    mode: ReferenceMode,
    should_stop: &dyn Fn() -> bool,
) -> Result<BatchResults> {
    let legal_indices = tester.legal_indices(runner, inputs)?;
    let legal: Vec<&Input> = legal_indices.iter().map(|&index| &inputs[index]).collect();
    // The reference goes first, so that the solution never gets an input that it rules out.
    let answers = match &tester.reference {
        Some(reference) if mode != ReferenceMode::Unused => {
            reference.ask(runner, &tester.inputs, &legal, mode, should_stop)?
        }
        _ => ReferenceAnswers::unknown(legal.len()),
    };
    let mut is_accepted = batch_with_check_function(tester, runner, &legal, &answers.expectations)?;
    is_accepted.resize(legal.len(), false);
    let mut to_run = Vec::new();
    for ((&input, expectation), &is_accepted) in
        legal.iter().zip(&answers.expectations).zip(&is_accepted)
    {
        if !matches!(expectation, Expectation::Skip(_)) && !is_accepted {
            to_run.push(input);
        }
    }

    let mut solution = tester.inputs.batcher(tester.solution(), &to_run)?;
    let mut checked = BatchResults::default();
    if answers.was_slow {
        checked.slow_at = Some(legal_indices[answers.expectations.len() - 1]);
    }
    let mut position = 0;
    for ((index, expectation), is_accepted) in legal_indices
        .into_iter()
        .zip(answers.expectations)
        .zip(is_accepted)
    {
        if should_stop() {
            break;
        }
        if is_accepted {
            checked.results.push((index, InputResult::Passed));
            continue;
        }
        let expected = match expectation {
            Expectation::Answer(answer) => Some(answer),
            Expectation::Unknown => None,
            Expectation::Skip(cause) => {
                checked.results.push((index, InputResult::Skipped(cause)));
                continue;
            }
        };
        let mut answer = solution.answer_from_batch(runner, position)?;
        // A slow input gets its warning when it is judged alone.
        answer.take_if(|_| tester.judge.is_suspiciously_slow(solution.last_time));
        position += 1;
        let result = check_input(tester, runner, &inputs[index], expected, answer, target)?;
        checked.results.push((index, result));
        if checked.has_failure() {
            return Ok(checked);
        }
    }
    // The reference's error counts only once every input before it has passed.
    match answers.error {
        Some(error) => Err(error),
        None => Ok(checked),
    }
}

/// Returns, for a prefix of the inputs, whether a `check` function accepts the solution's answer.
/// That takes two processes in all, instead of one per input.
fn batch_with_check_function(
    tester: &Tester,
    runner: &mut Runner,
    inputs: &[&Input],
    expectations: &[Expectation],
) -> Result<Vec<bool>> {
    let Some(Checker::Function(check)) = &tester.judge.checker else {
        return Ok(Vec::new());
    };
    let mut expected = Vec::new();
    for expectation in expectations {
        match expectation {
            Expectation::Answer(answer) => expected.push(Some(answer)),
            Expectation::Unknown if tester.reference.is_none() => expected.push(None),
            Expectation::Unknown | Expectation::Skip(_) => break,
        }
    }
    if expected.len() <= 1 || !tester.takes_batches() {
        return Ok(Vec::new());
    }
    let calls = tester
        .solution()
        .run_batch(runner, &inputs[..expected.len()])?;
    let mut answers = Vec::new();
    for (index, call) in calls.into_iter().enumerate() {
        answers.push((inputs[index], expected[index], Answer::Value(call.result)));
    }
    check.check_batch(runner, &answers)
}

/// Judges one input. `answer` is the solution's, if a batch has given one.
fn check_input(
    tester: &Tester,
    runner: &mut Runner,
    input: &Input,
    mut expected: Option<Answer>,
    answer: Option<Answer>,
    target: Target,
) -> Result<InputResult> {
    let judge = &tester.judge;
    let is_uncompared = expected.is_none() && tester.reference.is_some();
    let passed = if is_uncompared {
        InputResult::Uncompared
    } else {
        InputResult::Passed
    };
    let run = match answer {
        Some(_) if is_uncompared => return Ok(passed),
        // A checker may need the answer that the reference did not give.
        None if is_uncompared => judge.run_for_limits(runner, input)?,
        Some(answer) => {
            let quick = judge.judge_answer(runner, input, expected.as_ref(), &answer)?;
            if !target.is_suspicious(quick.verdict) {
                return Ok(passed);
            }
            judge.judge_input(runner, input, expected.as_ref())?
        }
        None => judge.judge_input(runner, input, expected.as_ref())?,
    };
    if run.was_starved() {
        return Ok(InputResult::Starved);
    }
    let mut judgement = run.judgement;
    // It may be the reference that went wrong in its batch.
    if judgement.verdict == Verdict::WrongAnswer
        && tester
            .reference
            .as_ref()
            .is_some_and(|it| it.runnable.artifact.takes_batches())
        && let Some(fresh) = tester.expected_for(runner, input)?
        && expected.as_ref() != Some(&fresh)
    {
        judgement = judge.judge_input(runner, input, Some(&fresh))?.judgement;
        expected = Some(fresh);
    }
    if judgement.verdict == Verdict::CheckerError && target == Target::AnyFailure {
        return Err(tester.inputs.error_on(input, &judgement.message));
    }

    let is_target = target.matches(&judgement);
    if !is_target && !Target::Warning.matches(&judgement) {
        return Ok(passed);
    }
    let failure = Box::new(Failure {
        input: input.clone(),
        expected,
        judgement,
    });
    Ok(if is_target {
        InputResult::Failed(failure)
    } else {
        InputResult::Warned(failure)
    })
}
