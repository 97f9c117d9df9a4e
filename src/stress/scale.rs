//! Times the solution on inputs of growing size.
//!
//! One input runs at a time, so that nothing competes with it. A quick size is timed on several
//! inputs, and their median counts.

use super::sample::Aim;
use super::{Tester, input_seed};
use crate::cases::Input;
use crate::process::Runner;
use crate::verdict::{Judgement, Topic};
use anyhow::{Context, Result, bail};
use std::time::Duration;

/// A generator's size goes up to this where nothing is declared.
const UNDECLARED_SIZE: u64 = 100_000;

const STEPS: u32 = 12;

/// No more inputs than this are made for one size, legal or not.
const ATTEMPTS_PER_SIZE: u64 = 200;

/// A size is timed again on as many more inputs as all of these allow.
const TIME_FOR_REPEATS: Duration = Duration::from_millis(300);
const BYTES_FOR_REPEATS: usize = 2_000_000;
const REPEATS_IN_A_BATCH: usize = 20;
const REPEATS_ALONE: usize = 4;

/// The result for one size.
pub struct Step {
    pub size: u64,
    /// If nothing went wrong, this has the median time.
    pub judgement: Judgement,
}

impl Tester {
    /// Returns sizes that are evenly spread on a log scale, and end at the declared maximum.
    pub fn sizes_to_time(&self) -> Result<Vec<u64>> {
        let range = match &self.declaration {
            Some(declaration) => declaration
                .size_range()
                .context("nothing in [input] can grow; give a length or a number a range")?,
            None => 1..=UNDECLARED_SIZE,
        };
        let (least, most) = range.into_inner();
        let ratio = most as f64 / least as f64;
        let mut sizes = Vec::new();
        for step in 0..STEPS - 1 {
            let size = least as f64 * ratio.powf(f64::from(step) / f64::from(STEPS - 1));
            sizes.push(most.min(size.round() as u64));
        }
        sizes.push(most);
        sizes.dedup();
        Ok(sizes)
    }

    pub fn time_size(
        &self,
        runner: &mut Runner,
        seed: u64,
        size: u64,
        largest: u64,
    ) -> Result<Step> {
        let mut supply = InputSupply {
            tester: self,
            seed: seed ^ size,
            aim: Aim::Plain { size, largest },
            attempts: 0,
        };
        let Some(first) = supply.take(runner, 1)?.pop() else {
            bail!(
                "found no legal input of size {size}: {}",
                self.advice_on_illegal_inputs()
            );
        };
        let mut judgement = self.run_for_timing(runner, &first)?;
        if !judgement.is_accepted() {
            judgement.attach(Topic::Input, first.preview(self.signature()));
        } else if let Some(usage) = &mut judgement.usage {
            let others = supply.take(runner, self.affordable_repeats(&first, usage.time))?;
            let mut times = self.time_each(runner, &others)?;
            times.push(usage.time);
            times.sort();
            usage.time = times[(times.len() - 1) / 2];
        }
        Ok(Step { size, judgement })
    }

    /// Runs the solution once. The answer is not checked, unless an interactor has to take part
    /// anyway.
    fn run_for_timing(&self, runner: &mut Runner, input: &Input) -> Result<Judgement> {
        let run = match self.judge.interactor {
            Some(_) => self.judge.judge_input(runner, input, None)?,
            None => self.solution().run(runner, input)?,
        };
        Ok(run.judgement)
    }

    fn affordable_repeats(&self, input: &Input, time: Duration) -> usize {
        let by_time = TIME_FOR_REPEATS.div_duration_f64(time) as usize;
        let by_bytes = BYTES_FOR_REPEATS / input.to_bytes().len().max(1);
        let most = if self.solution().takes_batches() {
            REPEATS_IN_A_BATCH
        } else {
            REPEATS_ALONE
        };
        most.min(by_time).min(by_bytes)
    }

    fn time_each(&self, runner: &mut Runner, inputs: &[Input]) -> Result<Vec<Duration>> {
        if self.solution().takes_batches() && !inputs.is_empty() {
            let calls = self.solution().run_batch(runner, &Vec::from_iter(inputs))?;
            return Ok(calls.iter().map(|call| call.time).collect());
        }
        let mut times = Vec::new();
        for input in inputs {
            if let Some(usage) = self.run_for_timing(runner, input)?.usage {
                times.push(usage.time);
            }
        }
        Ok(times)
    }
}

/// Makes the legal inputs of one size.
struct InputSupply<'a> {
    tester: &'a Tester,
    seed: u64,
    aim: Aim,
    attempts: u64,
}

impl InputSupply<'_> {
    /// Returns fewer than `count` if the attempts run out.
    fn take(&mut self, runner: &mut Runner, count: usize) -> Result<Vec<Input>> {
        let mut legal = Vec::new();
        while legal.len() < count && self.attempts < ATTEMPTS_PER_SIZE {
            let mut made = Vec::new();
            for _ in legal.len()..count {
                self.attempts += 1;
                let seed = input_seed(self.seed, self.attempts);
                made.extend(self.tester.make_input(runner, seed, self.aim)?);
            }
            for index in self.tester.legal_indices(runner, &made)? {
                legal.push(made[index].clone());
            }
        }
        Ok(legal)
    }
}
