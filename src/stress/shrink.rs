//! Makes a failing input as small as it can, keeping it legal and keeping its verdict.
//!
//! An input that fits the declaration is edited value by value. Edits can get stuck, and a
//! generator's input may not fit at all, so fresh inputs of small sizes are tried too.

use super::check::Wanted;
use super::sample::{self, Aim, FailureTest};
use super::{Failure, Search, Tester, input_seed};
use crate::cases::Input;
use crate::declaration::{Declaration, Sample};
use crate::process::Runner;
use anyhow::Result;
use std::time::{Duration, Instant};

const TIME_ALLOWED: Duration = Duration::from_secs(15);

/// This many edited inputs are tried at a time, if they make no more than this many bytes.
const EDITS_IN_A_BATCH: usize = 128;
const EDITS_ALONE: usize = 8;
const BYTES_AT_A_TIME: usize = 500_000;

/// This many fresh inputs are made for each size: more where none needs a process of its own.
const CHEAP_INPUTS_PER_SIZE: u64 = 1024;
const COSTLY_INPUTS_PER_SIZE: u64 = 64;

impl Tester {
    /// Replaces the search's failure by ever smaller ones. The search's failure is always the
    /// smallest so far, even if this is interrupted.
    pub fn shrink(&self, search: &mut Search, on_progress: &dyn Fn(&Failure)) -> Result<()> {
        let Some(failure) = &mut search.failure else {
            return Ok(());
        };
        let mut shrinker = Shrinker {
            tester: self,
            smallest: failure,
            runner: Runner::default(),
            deadline: Instant::now() + TIME_ALLOWED,
            on_progress,
        };
        shrinker.edit()?;
        if shrinker.find_smaller_fresh_input(search.seed, search.failure_size)? {
            shrinker.edit()?;
        }
        Ok(())
    }
}

struct Shrinker<'a> {
    tester: &'a Tester,
    smallest: &'a mut Failure,
    runner: Runner,
    deadline: Instant,
    on_progress: &'a dyn Fn(&Failure),
}

impl Shrinker<'_> {
    /// Keeps the first candidate that fails in the same way, and returns its index.
    fn keep_first_failing(&mut self, candidates: &[Input]) -> Result<Option<usize>> {
        let wanted = Wanted::Only(self.smallest.judgement.verdict);
        let deadline = self.deadline;
        let checked = self
            .tester
            .check_inputs(&mut self.runner, candidates, wanted, || {
                Instant::now() > deadline
            })?;
        let Some((index, failure)) = checked.failure else {
            return Ok(None);
        };
        *self.smallest = failure;
        (self.on_progress)(self.smallest);
        Ok(Some(index))
    }

    /// Returns the smallest input as a sample, if it is one that the declaration could have drawn.
    fn smallest_sample(&self) -> Option<Sample> {
        let declaration = self.tester.declaration.as_ref()?;
        let recipient = self.tester.solution().recipient();
        let values = declaration
            .read_input(&self.smallest.input, recipient)
            .ok()?;
        let encoded = declaration.encode(&values)?;
        if sample::is_legal(declaration, &encoded) {
            Some(encoded)
        } else {
            None
        }
    }

    fn edit(&mut self) -> Result<()> {
        if let (Some(declaration), Some(start)) = (&self.tester.declaration, self.smallest_sample())
        {
            sample::minimize(declaration, start, self)?;
        }
        Ok(())
    }

    /// Tries fresh inputs from the smallest size up, and says whether one of them was kept.
    fn find_smaller_fresh_input(&mut self, seed: u64, failure_size: u64) -> Result<bool> {
        let is_cheap = self.tester.solution().takes_batches() && self.tester.generator.is_none();
        let count = if is_cheap {
            CHEAP_INPUTS_PER_SIZE
        } else {
            COSTLY_INPUTS_PER_SIZE
        };
        let measure = if self.smallest_sample().is_some() {
            Measure::Shape
        } else {
            Measure::Length
        };
        let to_beat = measure.of(&self.smallest.input);
        let mut size = 1;
        while size <= failure_size {
            let mut candidates = Vec::new();
            for attempt in 0..count {
                if self.is_out_of_time() {
                    break;
                }
                // The seed is inverted, so that these are not the search's inputs over again.
                let seed = input_seed(!seed, size * count + attempt);
                let aim = Aim::Awkward {
                    size,
                    fills_size: false,
                };
                if let Some(input) = self.tester.make_input(&mut self.runner, seed, aim)?
                    && measure.of(&input) < to_beat
                {
                    candidates.push(input);
                }
            }
            candidates.sort_by_cached_key(|input| measure.of(input));
            candidates.dedup();
            if self.keep_first_failing(&candidates)?.is_some() {
                return Ok(true);
            }
            size += 1 + size / 4;
        }
        Ok(false)
    }
}

impl FailureTest for Shrinker<'_> {
    fn is_out_of_time(&self) -> bool {
        Instant::now() > self.deadline
    }

    fn candidates_at_a_time(&self) -> usize {
        let most = if self.tester.solution().takes_batches() {
            EDITS_IN_A_BATCH
        } else {
            EDITS_ALONE
        };
        (BYTES_AT_A_TIME / self.smallest.input.to_bytes().len().max(1)).clamp(1, most)
    }

    fn first_failing(
        &mut self,
        declaration: &Declaration,
        candidates: &[Sample],
    ) -> Result<Option<usize>> {
        let recipient = self.tester.solution().recipient();
        let mut inputs = Vec::new();
        for candidate in candidates {
            inputs.push(declaration.write_input(declaration.decode(candidate), recipient)?);
        }
        self.keep_first_failing(&inputs)
    }
}

/// What makes one fresh input smaller than another.
#[derive(Clone, Copy)]
enum Measure {
    /// The digits of its numbers do not count, since edits will shrink those afterwards.
    Shape,
    /// Its shape counts first, and then its length.
    Length,
}

impl Measure {
    fn of(self, input: &Input) -> (usize, usize) {
        let bytes = input.to_bytes();
        let shape = bytes
            .iter()
            .filter(|&&byte| byte != b'-' && !byte.is_ascii_digit())
            .count();
        match self {
            Measure::Shape => (shape, 0),
            Measure::Length => (shape, bytes.len()),
        }
    }
}
