//! The search for a failing input. Each round depends only on the seed and its own number, so the
//! outcome is the same on any number of threads.

use super::draw::Aim;
use super::screen::Screening;
use super::{Failure, Rig};
use crate::cases::Input;
use crate::process::{Runner, run_in_order};
use anyhow::{Result, bail};
use fastrand::Rng;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// What SIZE a generator goes up to where nothing is declared.
const UNDECLARED_SIZE: u64 = 100;
/// After this many rounds, at least one input in a hundred must have been legal.
const PATIENCE: usize = 2000;

pub struct Hunt {
    pub seed: u64,
    /// Legal inputs so far.
    pub runs: usize,
    pub failure: Option<Failure>,
    /// The size at which the failure was found.
    pub(super) size: u64,
}

impl Hunt {
    pub fn new(seed: u64) -> Hunt {
        Hunt {
            seed,
            runs: 0,
            failure: None,
            size: 0,
        }
    }
}

/// The seed of one round's input.
pub(super) fn round_seed(seed: u64, round: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(&round.to_le_bytes(), seed)
}

impl Rig {
    /// Tries up to `runs` legal inputs. `hunt` stays true if this is interrupted.
    pub fn hunt(
        &self,
        hunt: &mut Hunt,
        runs: usize,
        threads: usize,
        progress: impl Fn(&Hunt),
    ) -> Result<()> {
        let (seed, is_over) = (hunt.seed, AtomicBool::new(false));
        let work = |runner: &mut Runner, block: usize| {
            let mut made: (Vec<Input>, Vec<u64>) = Default::default();
            for round in self.rounds(block) {
                let (seed, aim) = (round_seed(seed, round as u64), self.aim(seed, round as u64));
                made.extend(
                    self.make(runner, seed, aim)?
                        .map(|input| (input, aim.size())),
                );
            }
            let screening = self.screen(runner, &made.0, None, &|| is_over.load(Relaxed))?;
            let size = screening
                .failure
                .as_ref()
                .map_or(0, |(index, _)| made.1[*index]);
            Ok((screening, size))
        };
        let is_last = |(screening, _): &(Screening, u64)| {
            screening.failure.is_some() || is_over.load(Relaxed)
        };
        let finished = run_in_order(
            usize::MAX / 2,
            threads,
            work,
            is_last,
            |block, (screening, size)| {
                if is_over.load(Relaxed) {
                    return Ok(());
                }
                hunt.failure = screening
                    .failure
                    .filter(|_| hunt.runs + screening.runs <= runs)
                    .map(|(_, failure)| failure);
                (hunt.runs, hunt.size) = (runs.min(hunt.runs + screening.runs), size);
                is_over.store(hunt.failure.is_some() || hunt.runs == runs, Relaxed);
                progress(hunt);
                let rounds = self.rounds(block).end;
                if !is_over.load(Relaxed) && rounds >= PATIENCE && 100 * hunt.runs < rounds {
                    bail!(
                        "only {} of {rounds} inputs were legal: {}",
                        hunt.runs,
                        self.why_illegal()
                    );
                }
                Ok(())
            },
        );
        // Whatever went wrong in a later round never took place, as far as one thread could tell.
        if is_over.load(Relaxed) {
            Ok(())
        } else {
            finished
        }
    }

    pub(super) fn why_illegal(&self) -> String {
        match &self.valid {
            Some(valid) => format!(
                "`valid` ({}) rejects nearly everything; narrow [input], or write a generator",
                valid.name
            ),
            None => "[input] can rarely be met; look for a range that earlier entries \
             leave empty, or too few values for `distinct`"
                .to_owned(),
        }
    }

    /// Blocks start small, for a quick first failure, and grow to spread the cost of a process.
    fn rounds(&self, block: usize) -> Range<usize> {
        let largest: usize = if self.judge.program.takes_batches() {
            512
        } else {
            16
        };
        let doublings = largest.ilog2() as usize - 3;
        let start = |block: usize| {
            (8 << block.min(doublings)) - 8 + largest * block.saturating_sub(doublings)
        };
        start(block)..start(block + 1)
    }

    /// The ceiling rises with the rounds. Most inputs stay far below it, where rounds are cheap.
    fn aim(&self, seed: u64, round: u64) -> Aim {
        let declared = self
            .declaration
            .as_ref()
            .and_then(|declaration| declaration.sizes());
        let largest = declared.map_or(UNDECLARED_SIZE, |(_, most)| most);
        let ceiling = largest.min(1 + round.saturating_pow(3) / 8192 + round / 8);
        let full = round % 500 == 499;
        let usual = 4.0 / Rng::with_seed(!round_seed(seed, round)).f64().powf(0.67);
        Aim::Awkward {
            size: if full {
                ceiling
            } else {
                ceiling.min(usual as u64)
            },
            full,
        }
    }
}
