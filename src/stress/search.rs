//! Searches for an input on which the solution fails.
//!
//! Each *round* makes one input, and the rounds are handed to the threads in *blocks*. A round
//! depends only on the seed and its own number, so the result is the same on any number of threads.

use super::check::{Checked, Wanted};
use super::sample::Aim;
use super::{Failure, Tester, input_seed};
use crate::process::{Runner, run_in_order};
use anyhow::{Result, bail};
use fastrand::Rng;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A generator's size goes up to this where nothing is declared.
const UNDECLARED_SIZE: u64 = 100;

/// The search gives up if, after this many rounds, it takes this many rounds to get a legal input.
const ROUNDS_BEFORE_GIVING_UP: usize = 2000;
const ROUNDS_FOR_A_LEGAL_INPUT: usize = 100;

/// Blocks start small, so that a first failure comes quickly. They double up to a size that spreads
/// the cost of starting a process, which is of no use where each input needs a process anyway.
const FIRST_BLOCK: usize = 8;
const LARGEST_BLOCK_IN_BATCHES: usize = 512;
const LARGEST_BLOCK_ALONE: usize = 16;

/// One round in this many makes the largest input that is allowed by then.
const ROUNDS_PER_LARGE_INPUT: u64 = 500;

/// The search ends by itself, so this is as good as no limit on the blocks.
const ENDLESS: usize = usize::MAX / 2;

/// How far a search has come.
pub struct Search {
    pub seed: u64,
    /// This many legal inputs have been run.
    pub runs: usize,
    pub failure: Option<Failure>,
    /// The failing input was made with this size.
    pub(super) failure_size: u64,
}

impl Search {
    pub fn new(seed: u64) -> Search {
        Search {
            seed,
            runs: 0,
            failure: None,
            failure_size: 0,
        }
    }

    /// Takes in a block's result, as far as it lies within the wanted number of runs.
    fn record(&mut self, block: BlockResult, wanted_runs: usize) {
        self.runs += block.checked.runs;
        if self.runs > wanted_runs {
            self.runs = wanted_runs;
        } else if let Some((index, failure)) = block.checked.failure {
            self.failure = Some(failure);
            self.failure_size = block.sizes[index];
        }
    }
}

struct BlockResult {
    checked: Checked,
    /// This has the size with which each of the block's inputs was made.
    sizes: Vec<u64>,
}

impl Tester {
    /// Tries up to `runs` legal inputs. If this is interrupted, `search` says how far it came.
    pub fn search(
        &self,
        search: &mut Search,
        runs: usize,
        threads: usize,
        on_progress: impl Fn(&Search),
    ) -> Result<()> {
        let seed = search.seed;
        let is_over = AtomicBool::new(false);
        let ending = run_in_order(
            ENDLESS,
            threads,
            |runner, block| self.run_block(runner, seed, block, &is_over),
            |result| result.checked.failure.is_some() || is_over.load(Relaxed),
            |block, result| {
                if is_over.load(Relaxed) {
                    return Ok(());
                }
                search.record(result, runs);
                on_progress(search);
                if search.failure.is_some() || search.runs == runs {
                    is_over.store(true, Relaxed);
                    return Ok(());
                }
                self.ensure_enough_are_legal(search.runs, self.rounds_of(block).end)
            },
        );
        // An error in a later block does not count, since a single thread would not have got there.
        if is_over.load(Relaxed) {
            Ok(())
        } else {
            ending
        }
    }

    fn run_block(
        &self,
        runner: &mut Runner,
        seed: u64,
        block: usize,
        is_over: &AtomicBool,
    ) -> Result<BlockResult> {
        let largest_size = match self
            .declaration
            .as_ref()
            .and_then(|declared| declared.size_range())
        {
            Some(sizes) => *sizes.end(),
            None => UNDECLARED_SIZE,
        };
        let mut inputs = Vec::new();
        let mut sizes = Vec::new();
        for round in self.rounds_of(block) {
            let seed = input_seed(seed, round as u64);
            let aim = aim_of_round(round as u64, seed, largest_size);
            if let Some(input) = self.make_input(runner, seed, aim)? {
                inputs.push(input);
                sizes.push(aim.size());
            }
        }
        let checked = self.check_inputs(runner, &inputs, Wanted::AnyFailure, || {
            is_over.load(Relaxed)
        })?;
        Ok(BlockResult { checked, sizes })
    }

    fn ensure_enough_are_legal(&self, legal: usize, rounds: usize) -> Result<()> {
        if rounds >= ROUNDS_BEFORE_GIVING_UP && legal * ROUNDS_FOR_A_LEGAL_INPUT < rounds {
            bail!(
                "only {legal} of {rounds} inputs were legal: {}",
                self.advice_on_illegal_inputs()
            );
        }
        Ok(())
    }

    fn rounds_of(&self, block: usize) -> Range<usize> {
        let largest = if self.solution().takes_batches() {
            LARGEST_BLOCK_IN_BATCHES
        } else {
            LARGEST_BLOCK_ALONE
        };
        let mut rounds = 0..FIRST_BLOCK;
        let mut blocks_left = block;
        while blocks_left > 0 && rounds.len() < largest {
            rounds = rounds.end..rounds.end + 2 * rounds.len();
            blocks_left -= 1;
        }
        rounds.start + blocks_left * largest..rounds.end + blocks_left * largest
    }
}

/// Chooses the size of a round's input. Most rounds stay far below the size that is allowed, since
/// small inputs are cheap to run.
fn aim_of_round(round: u64, seed: u64, largest_size: u64) -> Aim {
    let allowed = size_allowed_in(round).min(largest_size);
    if (round + 1).is_multiple_of(ROUNDS_PER_LARGE_INPUT) {
        Aim::Awkward {
            size: allowed,
            fills_size: true,
        }
    } else {
        Aim::Awkward {
            size: usual_size(seed).min(allowed),
            fills_size: false,
        }
    }
}

/// Returns the largest size that a round may have. The allowed size starts at 1 and first creeps
/// up, so that the first failure is a small one. Its cubic part then takes over, and passes 100,000
/// by round 1,000.
fn size_allowed_in(round: u64) -> u64 {
    const ROUNDS_PER_STEP: u64 = 8;
    const CUBIC_DIVISOR: u64 = 8192;
    1 + round / ROUNDS_PER_STEP + round.saturating_pow(3) / CUBIC_DIVISOR
}

/// Draws from a Pareto distribution: half of the sizes are 6 or less, and one in a hundred is
/// over 85.
fn usual_size(seed: u64) -> u64 {
    const LEAST: f64 = 4.0;
    const TAIL_WEIGHT: f64 = 0.67;
    // The seed is inverted, so that the size is unrelated to the values drawn from the seed itself.
    (LEAST / Rng::with_seed(!seed).f64().powf(TAIL_WEIGHT)) as u64
}
