//! Judges what a function does after other inputs, against what it did in a fresh process.

use super::context::CheckContext;
use super::{Judge, Runnable, SharedResult};
use crate::cases::{Answer, Case, Input};
use crate::process::Runner;
use crate::verdict::{Judgement, Verdict};
use anyhow::Result;

const SHARED_STATE_HINTS: [&str; 2] = [
    "it passes in a fresh process, but LeetCode runs all tests in one;",
    "reset any static field, global or default argument in each call",
];

const CUT_SHORT_WARNING: &str =
    "from here on, the cases were too large to run in one process as LeetCode does";

/// Fresh runs that must agree before a different answer is put down to state.
const REPEATS: usize = 12;

impl Judge {
    /// Fails a case that gave the answer `fresh`, if it fails after other cases.
    pub(super) fn judge_in_sequence(
        &self,
        subject: &Runnable,
        runner: &mut Runner,
        case: &Case,
        context: CheckContext,
        fresh: &Answer,
        judgement: &mut Judgement,
    ) -> Result<()> {
        let Some(step) = self.sequence.step_of(case, subject, runner)? else {
            return Ok(());
        };
        if let SharedResult::CutShort = step.result {
            judgement
                .warning
                .get_or_insert(CUT_SHORT_WARNING.to_owned());
        }
        if let Some(failure) = self.shared_failure(runner, context, fresh, &step.result)? {
            *judgement = Judgement {
                message: format!(
                    "after {} in one process: {}",
                    step.earlier_case, failure.message
                ),
                usage: judgement.usage,
                ..failure
            };
        }
        Ok(())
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
        let is_only_compared = context.expected.is_none() && self.checker.is_none();
        let mut judgement = match shared {
            SharedResult::CutShort => return Ok(None),
            SharedResult::Answer(answer) if answer == fresh => return Ok(None),
            SharedResult::Answer(answer) => {
                context.expected.get_or_insert(fresh);
                self.check(runner, context, answer)?
            }
            SharedResult::Failure(judgement) => (**judgement).clone(),
        };
        if judgement.is_accepted()
            || (is_only_compared && self.is_random(runner, context.input, fresh)?)
        {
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

    /// Returns whether the answer differs between fresh processes too.
    fn is_random(&self, runner: &mut Runner, input: &Input, fresh: &Answer) -> Result<bool> {
        for _ in 0..REPEATS {
            if self.solution.run(runner, input)?.answer.as_ref() != Some(fresh) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
