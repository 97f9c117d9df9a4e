//! Runs a function on one input, and holds only the solution's own work to the limits.
//!
//! Our *driver* shares a process with the function. Where its writing of the result may be what
//! broke a limit, the case is run again to tell the two apart.

use super::driver::{self, Reply, Task};
use super::{Run, Runnable};
use crate::cases::{Answer, Input};
use crate::function::leetcode::design;
use crate::function::protocol::DISCARD_VARIABLE;
use crate::language::Executable;
use crate::process::{Limit, Limits, Runner};
use crate::text::show::{self, Keep};
use crate::value::CallList;
use crate::verdict::{Judgement, Topic, Verdict};
use anyhow::Result;
use std::time::Duration;

/// A driver may spend this much time, and this many bytes of memory, on writing a result.
const ENCODING_TIME: Duration = Duration::from_secs(20);
const ENCODING_MEMORY: u64 = 1 << 30;

impl Runnable {
    pub(super) fn call_function(
        &self,
        runner: &mut Runner,
        executable: &Executable,
        limits: &Limits,
        task: Task,
    ) -> Result<Run> {
        let command = &executable.command;
        let reply = driver::call(runner, executable, command.clone(), limits, task)?;
        let has_returned = reply.unwritten_call.is_some() || !reply.calls.is_empty();
        let mut memory_of_call = None;
        let is_writing_at_fault = match reply.outcome.stats.exceeded {
            Some(Limit::Cpu | Limit::Wall) => {
                reply.unwritten_call.is_some_and(|time| time <= limits.cpu)
            }
            Some(Limit::Memory) if has_returned => {
                let discarding = command.clone().env(DISCARD_VARIABLE, "1");
                let outcome = driver::call(runner, executable, discarding, limits, task)?.outcome;
                memory_of_call = outcome.stats.memory;
                outcome.succeeded()
            }
            _ => false,
        };
        if !is_writing_at_fault {
            return Ok(self.reply_to_run(reply, executable));
        }
        let mut roomier = limits.extended_by(ENCODING_TIME);
        if memory_of_call.is_some() {
            roomier.memory = limits.memory.saturating_add(ENCODING_MEMORY);
        }
        let mut reply = driver::call(runner, executable, command.clone(), &roomier, task)?;
        reply.outcome.stats.memory = memory_of_call.or(reply.outcome.stats.memory);
        Ok(self.reply_to_run(reply, executable))
    }

    /// Finds the call on which a design problem crashed, by running ever shorter lists of calls. That
    /// takes no help from a driver, which a crash may leave no time to give.
    pub(super) fn name_crashed_call(
        &self,
        runner: &mut Runner,
        input: &Input,
        judgement: &mut Judgement,
    ) -> Result<()> {
        let (Input::Arguments(values), Some(convention)) = (input, &self.convention) else {
            return Ok(());
        };
        let Some(CallList { calls }) = CallList::of(values) else {
            return Ok(());
        };
        let (mut passing, mut crashing) = (0, calls.len());
        while crashing - passing > 1 {
            let middle = passing.midpoint(crashing);
            let task = Task {
                convention,
                inputs: &[&CallList::values_of(&calls[..middle])],
                expected: None,
            };
            let shorter = self.run_in_needed_profiles(|executable, limits| {
                self.call_function(runner, executable, limits, task)
            })?;
            if shorter.judgement.verdict == Verdict::RuntimeError {
                crashing = middle;
            } else {
                passing = middle;
            }
        }
        design::name_call(judgement, &calls[..crashing]);
        Ok(())
    }

    /// Gives the verdict on a driver's reply. The call and its setup are held to the time limit,
    /// though only the call is reported as the time.
    pub(super) fn reply_to_run(&self, reply: Reply, executable: &Executable) -> Run {
        let Reply {
            mut outcome, calls, ..
        } = reply;
        let call = calls.into_iter().next();
        let printed = std::mem::take(&mut outcome.stdout);
        let process_cpu = outcome.stats.cpu;
        let mut slow_setup = None;
        if let Some(Ok(call)) = &call {
            let time = call.time_with_setup();
            // The call cannot have used more CPU time than the whole process did.
            if time.min(process_cpu.unwrap_or(time)) > self.limits.cpu {
                outcome.stats.mark_exceeded(Limit::Cpu);
                if call.time <= self.limits.cpu {
                    slow_setup = Some(show::duration(call.setup));
                }
            }
            if time > self.limits.wall {
                outcome.stats.mark_exceeded(Limit::Wall);
            }
            outcome.stats.wall = call.time;
        }

        let mut run = self.to_run(outcome, executable);
        run.judgement.attach(
            Topic::Stdout,
            show::preview(&printed, Keep { first: 5, last: 5 }),
        );
        if let Some(setup) = slow_setup {
            run.judgement.message +=
                &format!(", counting {setup} of top-level work before the call");
        }
        if !run.judgement.is_accepted() {
            return run;
        }
        match call {
            Some(Ok(call)) => match call.fault {
                Some(fault) => run.fail(fault.verdict, fault.message),
                None => run.answer = Some(Answer::Value(call.result)),
            },
            Some(Err(error)) => run.fail(Verdict::RuntimeError, format!("no result: {error}")),
            None => run.fail(
                Verdict::RuntimeError,
                "no result: it exited before returning".to_owned(),
            ),
        }
        run
    }
}
