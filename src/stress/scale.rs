//! Times the solution on growing inputs, one at a time, so that nothing competes with it.

use super::Rig;
use super::draw::Aim;
use super::hunt::round_seed;
use crate::cases::Input;
use crate::process::Runner;
use crate::verdict::Judgement;
use anyhow::{Context, Result, ensure};
use std::time::Duration;

/// What SIZE a generator goes up to where nothing is declared.
const UNDECLARED_SIZE: u64 = 100_000;
const STEPS: u32 = 12;
/// A quick size is timed on several inputs for about this long, and the median counts.
const SAMPLING_TIME: Duration = Duration::from_millis(300);

pub struct Step {
    pub size: u64,
    /// With the median time, if nothing went wrong.
    pub judgement: Judgement,
}

impl Rig {
    /// Evenly spread on a log scale, ending at the declared maximum.
    pub fn sizes(&self) -> Result<Vec<u64>> {
        let declared = self
            .declaration
            .as_ref()
            .map_or(Some((1, UNDECLARED_SIZE)), |declaration| {
                declaration.sizes()
            });
        let (least, most) =
            declared.context("nothing in [input] can grow; give a length or a number a range")?;
        let size = |step: u32| {
            (least as f64
                * (most as f64 / least as f64).powf(f64::from(step) / f64::from(STEPS - 1)))
            .round() as u64
        };
        let mut sizes: Vec<u64> = (0..STEPS - 1)
            .map(size)
            .map(|size| size.min(most))
            .chain([most])
            .collect();
        sizes.dedup();
        Ok(sizes)
    }

    pub fn measure(&self, runner: &mut Runner, seed: u64, size: u64, largest: u64) -> Result<Step> {
        let mut attempt = 0;
        let mut inputs = |runner: &mut Runner, count: usize| -> Result<Vec<Input>> {
            let mut legal = Vec::new();
            while legal.len() < count && attempt < 200 {
                let mut made = Vec::new();
                for _ in legal.len()..count {
                    attempt += 1;
                    made.extend(self.make(
                        runner,
                        round_seed(seed ^ size, attempt),
                        Aim::Plain { size, of: largest },
                    )?);
                }
                legal.extend(
                    self.legal(runner, &made)?
                        .into_iter()
                        .map(|index| made[index].clone()),
                );
            }
            Ok(legal)
        };
        let first = inputs(runner, 1)?;
        ensure!(
            !first.is_empty(),
            "found no legal input of size {size}: {}",
            self.why_illegal()
        );
        let program = &self.judge.program;
        let run = |runner: &mut Runner, input: &Input| match self.judge.interactor {
            Some(_) => self.judge.trial(runner, input, None),
            None => program.run(runner, input),
        };
        let mut judgement = run(runner, &first[0])?.judgement;
        if !judgement.is_accepted() {
            judgement.attach(
                crate::verdict::Topic::Input,
                crate::judge::preview(&first[0], self.signature()),
            );
        } else if let Some(usage) = &mut judgement.usage {
            let affordable = SAMPLING_TIME
                .div_duration_f64(usage.time)
                .min(2e6 / first[0].to_bytes().len() as f64) as usize;
            let more = inputs(
                runner,
                affordable.min(if program.takes_batches() { 20 } else { 4 }),
            )?;
            let mut times = vec![usage.time];
            if program.takes_batches() && !more.is_empty() {
                times.extend(
                    program
                        .run_batch(runner, &more.iter().collect::<Vec<_>>())?
                        .iter()
                        .map(|call| call.time),
                );
            } else {
                for input in &more {
                    times.extend(run(runner, input)?.judgement.usage.map(|usage| usage.time));
                }
            }
            times.sort();
            usage.time = times[(times.len() - 1) / 2];
        }
        Ok(Step { size, judgement })
    }
}
