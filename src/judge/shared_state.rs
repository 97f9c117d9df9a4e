//! Judges what a function does after other inputs, against what it did in a fresh process.

use super::context::CheckContext;
use super::{Judge, SharedResult};
use crate::cases::{Answer, Case, Input};
use crate::process::Runner;
use crate::verdict::{Judgement, Verdict};
use anyhow::Result;

const SHARED_STATE_HINTS: [&str; 2] = [
    "it passes in a fresh process, but LeetCode runs all tests in one;",
    "reset any static field, global or default argument in each call",
];

impl Judge {
    /// Returns the failure of a case that gave the answer `fresh`, if it fails after other cases.
    pub(super) fn failure_in_sequence(
        &self,
        runner: &mut Runner,
        case: &Case,
        context: CheckContext,
        fresh: &Answer,
    ) -> Result<Option<Judgement>> {
        let Some(step) = self.sequence.step_of(case, &self.solution, runner)? else {
            return Ok(None);
        };
        let mut failure = self.shared_failure(runner, context, fresh, &step.result)?;
        if let Some(Judgement { message, .. }) = &mut failure {
            *message = format!("after {} in one process: {message}", step.earlier_case);
        }
        Ok(failure)
    }

    /// Returns the failure of an input that gave the answer `fresh`, if `shared` is one.
    pub fn judge_shared_result(
        &self,
        runner: &mut Runner,
        input: &Input,
        fresh: &Answer,
        shared: &SharedResult,
    ) -> Result<Option<Judgement>> {
        self.shared_failure(runner, self.context(input, None), fresh, shared)
    }

    fn shared_failure<'a>(
        &self,
        runner: &mut Runner,
        mut context: CheckContext<'a>,
        fresh: &'a Answer,
        shared: &SharedResult,
    ) -> Result<Option<Judgement>> {
        let mut judgement = match shared {
            SharedResult::Answer(answer) if answer == fresh => return Ok(None),
            SharedResult::Answer(answer) => {
                context.expected.get_or_insert(fresh);
                self.check(runner, context, answer)?
            }
            SharedResult::Failure(judgement) => (**judgement).clone(),
        };
        if judgement.is_accepted() {
            return Ok(None);
        }
        // Hints about looser rules would only mislead here.
        if judgement.verdict != Verdict::CheckerError {
            judgement.hints = Vec::from(SHARED_STATE_HINTS.map(str::to_owned));
        }
        judgement.needs_other_cases = true;
        self.finish_judgement(&mut judgement, context.input);
        Ok(Some(judgement))
    }
}
