//! Gets the answers to many inputs while starting as few processes as possible.
//!
//! A function can take a batch of inputs in one process. A batch stops at the first input that
//! crashes or comes near a limit. That input is then run alone, and a new batch follows it.

use crate::cases::{Answer, Input};
use crate::function::protocol::Call;
use crate::judge::Runnable;
use crate::process::Runner;
use crate::verdict::Verdict;
use anyhow::Result;
use std::borrow::Cow;
use std::collections::VecDeque;
use std::time::Duration;

/// The result of running one input.
pub enum Response {
    Answer(Answer),
    /// It ran out of time or memory, or was starved. Holds the message.
    TooCostly(String),
    /// Any other failure. Holds the message.
    Failed(String),
}

/// Runs a list of inputs in batches. Each must be requested once, in order.
pub struct Batcher<'a> {
    runnable: &'a Runnable,
    inputs: Vec<Cow<'a, Input>>,
    batch_limit: usize,
    /// Results for the next inputs. `None` marks where the batch stopped.
    ready: VecDeque<Option<Call>>,
    /// Time taken by the input requested last.
    pub last_time: Duration,
}

impl<'a> Batcher<'a> {
    pub fn new(runnable: &'a Runnable, inputs: Vec<Cow<'a, Input>>) -> Batcher<'a> {
        let batch_limit = if runnable.artifact.takes_batches() {
            usize::MAX
        } else {
            1
        };
        Batcher {
            runnable,
            inputs,
            batch_limit,
            ready: VecDeque::new(),
            last_time: Duration::ZERO,
        }
    }

    pub fn respond(&mut self, runner: &mut Runner, index: usize) -> Result<Response> {
        match self.answer_from_batch(runner, index)? {
            Some(answer) => Ok(Response::Answer(answer)),
            None => self.respond_alone(runner, index),
        }
    }

    /// Returns `None` if this input has to be run alone.
    pub fn answer_from_batch(
        &mut self,
        runner: &mut Runner,
        index: usize,
    ) -> Result<Option<Answer>> {
        if self.ready.is_empty() {
            self.run_batch(runner, index)?;
        }
        match self.ready.pop_front() {
            Some(Some(call)) => {
                self.last_time = call.time;
                Ok(Some(Answer::Value(call.result)))
            }
            _ => Ok(None),
        }
    }

    fn run_batch(&mut self, runner: &mut Runner, first: usize) -> Result<()> {
        let batch: Vec<&Input> = self.inputs[first..]
            .iter()
            .take(self.batch_limit)
            .map(Cow::as_ref)
            .collect();
        if batch.len() <= 1 {
            return Ok(());
        }
        let calls = self.runnable.run_batch(runner, &batch)?;
        if calls.is_empty() {
            // The batch size itself may exceed a limit, as when each call prints a little.
            self.batch_limit = batch.len() / 2;
        }
        self.ready = calls.into_iter().map(Some).collect();
        if self.ready.len() < batch.len() {
            self.ready.push_back(None);
        }
        Ok(())
    }

    /// Runs one input in a fresh process.
    fn respond_alone(&mut self, runner: &mut Runner, index: usize) -> Result<Response> {
        let run = self.runnable.run(runner, &self.inputs[index])?;
        self.last_time = run.judgement.usage.unwrap_or_default().time;
        let verdict = run.judgement.verdict;
        let cause = format!("{}: {}", verdict.label(), run.judgement.message);
        Ok(match (run.answer, verdict) {
            (Some(answer), _) => Response::Answer(answer),
            (None, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::Undecided) => {
                Response::TooCostly(cause)
            }
            (None, _) => {
                // The time of a crash is mostly that of starting the process.
                self.last_time = Duration::ZERO;
                Response::Failed(cause)
            }
        })
    }
}
