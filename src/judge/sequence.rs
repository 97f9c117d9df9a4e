//! Runs inputs one after another in one process, as LeetCode runs a submission's tests.
//!
//! A static field or a default argument that is never reset goes unnoticed in a fresh process, but
//! spoils the later tests on the site.

use super::Runnable;
use super::starvation::beside_others;
use crate::cases::{Answer, Case, Input, ReadAs};
use crate::function::Site;
use crate::function::protocol::Reply;
use crate::language::Executable;
use crate::process::{Limit, Runner, interrupt};
use crate::verdict::{Judgement, Verdict};
use anyhow::{Result, anyhow};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

/// Bounds on the cases of a sequence, whose inputs and answers are all in memory at once.
const MAX_CASES: usize = 1000;
const MAX_INPUT_BYTES: u64 = 4 << 20;

/// Bound on the CPU time of a sequence, unless the time limit is over half of it. A call that
/// hangs uses it all.
const MAX_TIME: Duration = Duration::from_secs(30);

/// What a function did with one input of a sequence.
pub enum SharedResult {
    Answer(Answer),
    Failure(Box<Judgement>),
    /// The process reached a limit that the calls had used up together.
    CutShort,
}

impl Runnable {
    /// Returns whether the site runs all of this solution's tests in one process.
    pub fn shares_state_on_site(&self) -> bool {
        // A harness has state of its own, which it need not reset.
        self.artifact
            .request()
            .is_some_and(|it| it.site() == Some(Site::LeetCode) && it.harness.is_none())
    }

    /// Runs the inputs in order, in one process. There may be fewer results than inputs, and only
    /// the last can show how the process ended.
    pub fn run_sequence(
        &self,
        runner: &mut Runner,
        inputs: &[&Input],
    ) -> Result<Vec<SharedResult>> {
        let arguments = Vec::from_iter(inputs.iter().filter_map(|it| it.as_arguments()));
        let per_call = self.limits.cpu;
        let total = (per_call * inputs.len() as u32).min(MAX_TIME.max(2 * per_call));
        let limits = self.limits.extended_by(total.saturating_sub(per_call));
        let mut run_on = |executable: &Executable| {
            let function = self.function_run(executable);
            beside_others(|| function.call_sharing_state(runner, &limits, &arguments))
        };
        let mut executable = &self.artifact.executable;
        let mut reply = run_on(executable)?;
        if executable.has_extra_checks && !reply.outcome.succeeded() {
            executable = self.artifact.unchecked()?;
            reply = run_on(executable)?;
        }
        Ok(self.shared_results(reply, executable, total))
    }

    fn shared_results(
        &self,
        reply: Reply,
        executable: &Executable,
        time_allowed: Duration,
    ) -> Vec<SharedResult> {
        let mut results = Vec::new();
        let mut time_used = Duration::ZERO;
        for call in reply.calls.into_iter().map_while(Result::ok) {
            time_used += call.time_with_setup();
            results.push(match call.fault {
                Some(fault) => {
                    SharedResult::Failure(Judgement::new(fault.verdict, fault.message).into())
                }
                None => SharedResult::Answer(Answer::Value(call.result)),
            });
        }
        // Memory and output add up over the calls, so they are no one call's fault.
        let has_hung = reply.outcome.stats.exceeded == Some(Limit::Cpu)
            && reply.unwritten_call.is_none()
            && time_used + self.limits.cpu <= time_allowed;
        let end = self.to_run(reply.outcome, executable).judgement;
        if has_hung || end.verdict == Verdict::RuntimeError {
            results.push(SharedResult::Failure(end.into()));
        } else if !end.is_accepted() {
            results.push(SharedResult::CutShort);
        }
        results
    }
}

/// A problem's cases as one sequence, which runs when a result is first needed.
#[derive(Default)]
pub struct CaseSequence {
    cases: Vec<Case>,
    steps: OnceLock<Result<Vec<Step>>>,
}

/// One case's turn in a sequence.
pub(super) struct Step {
    path: PathBuf,
    /// The name of the case that ran just before.
    pub earlier_case: String,
    pub result: SharedResult,
}

impl CaseSequence {
    pub fn new(cases: &[Case]) -> CaseSequence {
        CaseSequence {
            cases: Vec::from_iter(cases.iter().take(MAX_CASES).cloned()),
            steps: OnceLock::new(),
        }
    }

    /// Returns a case's turn, unless the sequence left it out or ended before it.
    pub(super) fn step_of(
        &self,
        case: &Case,
        solution: &Runnable,
        runner: &mut Runner,
    ) -> Result<Option<&Step>> {
        let steps = self.steps.get_or_init(|| self.run(solution, runner));
        interrupt::check()?;
        let steps = steps.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        Ok(steps.iter().find(|step| step.path == case.path))
    }

    fn run(&self, solution: &Runnable, runner: &mut Runner) -> Result<Vec<Step>> {
        let cases = self.readable_cases(solution);
        let Some(first) = cases.first() else {
            return Ok(Vec::new());
        };
        // The first case finds fresh state, so it runs again at the end.
        let order = Vec::from_iter(cases.iter().chain([first]));
        let inputs = Vec::from_iter(order.iter().map(|(_, input)| input));
        let results = solution.run_sequence(runner, &inputs)?;
        let mut steps = Vec::new();
        for (pair, result) in order.windows(2).zip(results.into_iter().skip(1)) {
            let ((earlier, _), (case, _)) = (pair[0], pair[1]);
            steps.push(Step {
                path: case.path.clone(),
                earlier_case: earlier.name.clone(),
                result,
            });
        }
        Ok(steps)
    }

    fn readable_cases(&self, solution: &Runnable) -> Vec<(&Case, Input)> {
        let Some(signature) = solution.signature() else {
            return Vec::new();
        };
        let mut room = MAX_INPUT_BYTES;
        let mut readable = Vec::new();
        for case in &self.cases {
            if case.file().metadata().is_ok_and(|file| file.len() <= room)
                && let Ok(content) = case.read_leniently(ReadAs::Values(signature))
                && solution.ensure_takes(&content.input).is_ok()
            {
                room = room.saturating_sub(content.input.to_bytes().len() as u64);
                readable.push((case, content.input));
            }
        }
        readable
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases;
    use crate::judge::MissingAnswer;
    use crate::judge::fake::{self, Does, judge_of, returns};
    use crate::process::Outcome;
    use crate::process::fake::{FakeSystem, exits, stopped_at};
    use pretty_assertions::assert_eq;
    use std::fs;

    /// Judges the cases 1, 2 and 3, whose answers are their inputs, in sequence too.
    fn judge_in_sequence(body: fn(i128, usize) -> Does) -> (Vec<String>, usize) {
        let folder = tempfile::tempdir().unwrap();
        for file in ["1.in", "1.out", "2.in", "2.out", "3.in", "3.out"] {
            fs::write(folder.path().join(file), &file[..1]).unwrap();
        }
        let (system, cases) = (FakeSystem::default(), cases::find(folder.path()).unwrap());
        let function = fake::function(&system, "f", move |a, earlier| {
            body(a.as_int().unwrap(), earlier)
        });
        let mut judge = judge_of(function);
        judge.sequence = CaseSequence::new(&cases);
        let mut messages = Vec::new();
        for case in &cases {
            let judged = judge.judge_case(&mut system.runner(), case, MissingAnswer::Report);
            let Judgement {
                message, warning, ..
            } = judged.unwrap();
            messages.push(warning.unwrap_or(message));
        }
        (messages, system.starts_of("f"))
    }

    #[test]
    fn the_sequence_takes_one_process_and_names_the_case_before() {
        assert_eq!(
            judge_in_sequence(|a, _| returns(a)),
            (vec![String::new(); 3], 4)
        );
        let (messages, _) =
            judge_in_sequence(|a, earlier| returns(if earlier == 3 { 0 } else { a }));
        assert_eq!(
            messages,
            ["after 3 in one process: result: expected 1, got 0", "", ""]
        );
    }

    #[test]
    fn in_a_sequence_a_crash_or_a_hang_counts_but_memory_adds_up_blamelessly() {
        fn ends(a: i128, earlier: usize, outcome: Outcome) -> Does {
            if earlier == 1 {
                Does::End(outcome)
            } else {
                returns(a)
            }
        }
        let (crash, _) = judge_in_sequence(|a, earlier| ends(a, earlier, exits(1, "")));
        assert_eq!(crash, ["", "after 1 in one process: exit code 1", ""]);
        let (hang, _) = judge_in_sequence(|a, earlier| ends(a, earlier, stopped_at(Limit::Cpu)));
        assert!(
            hang[1].ends_with("over the time limit of 1.00 s"),
            "{hang:?}"
        );
        let (leak, _) = judge_in_sequence(|a, earlier| ends(a, earlier, stopped_at(Limit::Memory)));
        assert!(
            leak[1].starts_with("from here on") && leak[2].is_empty(),
            "{leak:?}"
        );
    }
}
