//! Searches for an input on which the solution fails.
//!
//! Each *round* makes one small input, and the rounds are handed to the threads in *blocks*. If
//! none of them fails, the largest inputs follow.

use super::check::{Finding, Wanted};
use super::inputs::{Origin, weight_of};
use super::reference::Reliance;
use super::{Caution, Failure, Largest, Tester};
use crate::cases::Input;
use crate::process::{Runner, run_in_order};
use anyhow::{Result, bail};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// A generator's size goes up to this where nothing is declared.
pub(super) const UNDECLARED_SIZE: u64 = 100;

/// A round's input has no more than about this many values, where the declaration allows so few.
const VALUES_IN_A_ROUND: f64 = 3000.0;

/// A block's inputs are made and checked a few at a time, once they have this many values.
pub(super) const VALUES_AT_A_TIME: usize = 250_000;

/// The search gives up if, after this many rounds, it takes this many rounds to get a legal input.
const ROUNDS_BEFORE_GIVING_UP: usize = 2000;
const ROUNDS_FOR_A_LEGAL_INPUT: usize = 100;

/// It also gives up if the reference has crashed on this many inputs, and on so many for each that
/// it answered.
const SKIPS_BEFORE_GIVING_UP: usize = 500;
const SKIPS_FOR_AN_ANSWER: usize = 50;

/// Blocks start small, so that a first failure comes quickly. They double up to a size that spreads
/// the cost of starting a process, which is of no use where each input needs a process anyway.
const FIRST_BLOCK: usize = 8;
const LARGEST_BLOCK_IN_BATCHES: usize = 512;
const LARGEST_BLOCK_ALONE: usize = 16;

/// No more blocks than this are planned at a time.
const BLOCKS_PLANNED: usize = 10_000;

/// How far a search has come.
#[derive(Default)]
pub struct Search {
    pub seed: u64,
    /// This many rounds have run the solution on a legal input.
    pub runs: usize,
    /// This many inputs were in doubt and crashed the reference. They use up runs too.
    pub skipped: usize,
    /// This says how the first of those crashed it.
    first_crash: Option<String>,
    /// A slow reference has kept the rounds within this.
    pub caution: Option<Caution>,
    /// The rounds ended early, since the reference kept hanging on inputs that were in doubt.
    pub has_stalled: bool,
    pub largest: Option<Largest>,
    pub failure: Option<Found>,
    /// This is the first input on which the verdict held, but with a warning.
    pub finding: Option<Found>,
}

pub struct Found {
    pub failure: Failure,
    pub origin: Origin,
}

impl Search {
    pub fn new(seed: u64) -> Search {
        Search {
            seed,
            ..Search::default()
        }
    }

    /// Takes in one input's finding, and says whether the solution was run on it.
    pub(super) fn record(&mut self, origin: Origin, finding: Finding) -> bool {
        match finding {
            Finding::Passed | Finding::Uncompared => {}
            Finding::Skipped(cause) => {
                self.skipped += 1;
                self.first_crash.get_or_insert(cause);
                return false;
            }
            Finding::Warned(failure) => {
                let failure = *failure;
                self.finding.get_or_insert(Found { failure, origin });
            }
            Finding::Found(failure) => {
                let failure = *failure;
                self.failure = Some(Found { failure, origin });
            }
        }
        true
    }

    fn is_done(&self, wanted_runs: usize) -> bool {
        self.failure.is_some() || self.has_stalled || self.runs + self.skipped >= wanted_runs
    }
}

type BlockResult = Vec<(Origin, Finding)>;

/// What the threads of one search share.
struct Rounds<'a> {
    tester: &'a Tester,
    seed: u64,
    caution: Mutex<Caution>,
    has_stalled: AtomicBool,
    is_over: AtomicBool,
}

impl Tester {
    /// Tries `runs` small legal inputs, and then the largest. If this is interrupted, `search` says
    /// how far it came.
    pub fn search(
        &self,
        search: &mut Search,
        runs: usize,
        threads: usize,
        on_progress: &dyn Fn(&Search),
    ) -> Result<()> {
        let largest = self.plan_largest()?;
        let boldest = Caution {
            size: self.largest_size_of_round(largest.size),
            max_abs: None,
        };
        let rounds = Rounds {
            tester: self,
            seed: search.seed,
            caution: Mutex::new(boldest),
            has_stalled: AtomicBool::new(false),
            is_over: AtomicBool::new(false),
        };
        let ending = rounds.run(search, runs, threads, on_progress);
        if rounds.caution() != boldest {
            search.caution = Some(rounds.caution());
        }
        ending?;
        if search.failure.is_none() && !search.has_stalled {
            self.try_largest(search, largest, on_progress)?;
        }
        Ok(())
    }

    fn largest_size_of_round(&self, largest: u64) -> u64 {
        match &self.declaration {
            Some(declaration) => {
                let root = 1.0 / f64::from(declaration.dimensions());
                largest.min(VALUES_IN_A_ROUND.powf(root) as u64)
            }
            None => largest,
        }
    }
}

impl Rounds<'_> {
    fn run(
        &self,
        search: &mut Search,
        runs: usize,
        threads: usize,
        on_progress: &dyn Fn(&Search),
    ) -> Result<()> {
        let mut first = 0;
        while !self.is_over() {
            // A block that may not be needed is not started, since it would have to be waited for.
            let rounds_done = self.rounds_of(first).start;
            let legal = search.runs + search.skipped;
            let rounds_per_input = (rounds_done / legal.max(1)).max(1);
            let wanted =
                rounds_done.saturating_add((runs - legal).saturating_mul(rounds_per_input));
            let mut end = first + 1;
            while self.rounds_of(end).start < wanted && end - first < BLOCKS_PLANNED {
                end += 1;
            }
            self.run_blocks(first..end, search, runs, threads, on_progress)?;
            first = end;
        }
        Ok(())
    }

    fn run_blocks(
        &self,
        blocks: Range<usize>,
        search: &mut Search,
        runs: usize,
        threads: usize,
        on_progress: &dyn Fn(&Search),
    ) -> Result<()> {
        let ending = run_in_order(
            blocks.len(),
            threads,
            |runner, index| self.run_block(runner, blocks.start + index),
            |result| matches!(result.last(), Some((_, Finding::Found(_)))) || self.is_over(),
            |index, result| {
                if self.is_over() {
                    return Ok(());
                }
                for (origin, finding) in result {
                    if !search.is_done(runs) && search.record(origin, finding) {
                        search.runs += 1;
                    }
                }
                search.has_stalled = self.has_stalled.load(Relaxed);
                on_progress(search);
                self.ensure_progress(search, runs, self.rounds_of(blocks.start + index).end)?;
                self.is_over.store(search.is_done(runs), Relaxed);
                Ok(())
            },
        );
        // An error in a later block does not count, since a single thread would not have got there.
        if self.is_over() { Ok(()) } else { ending }
    }

    fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    fn caution(&self) -> Caution {
        *self.caution.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run_block(&self, runner: &mut Runner, block: usize) -> Result<BlockResult> {
        let mut result = BlockResult::new();
        let mut rounds = self.rounds_of(block);
        while !rounds.is_empty() && !self.is_over() {
            let (origins, inputs) = self.make_some_inputs(runner, &mut rounds)?;
            let checked = self.tester.check_inputs(
                runner,
                &inputs,
                Wanted::AnyFailure,
                Reliance::Full,
                &|| self.is_over(),
            )?;
            let (has_found, slow_at) = (checked.has_found(), checked.slow_at);
            let is_unanswered = !matches!(
                checked.findings.last(),
                Some((_, Finding::Passed | Finding::Warned(_)))
            );
            for (index, mut finding) in checked.findings {
                // Only the first warning is shown, and the others would each hold on to an input.
                if is_warning(&finding) && result.iter().any(|(_, it)| is_warning(it)) {
                    finding = Finding::Passed;
                }
                result.push((origins[index], finding));
            }
            if has_found {
                break;
            }
            if let Some(index) = slow_at
                && !self.become_more_cautious(origins[index])
                && is_unanswered
            {
                if !self.tester.unverified.is_certain() {
                    self.has_stalled.store(true, Relaxed);
                    break;
                }
                let cause = "the reference is at fault: it is too slow even for tiny inputs";
                return Err(self.tester.error_on(&inputs[index], cause));
            }
        }
        Ok(result)
    }

    /// Makes the inputs of as many of these rounds as may be held at once.
    fn make_some_inputs(
        &self,
        runner: &mut Runner,
        rounds: &mut Range<usize>,
    ) -> Result<(Vec<Origin>, Vec<Input>)> {
        let caution = self.caution();
        let (mut origins, mut inputs) = (Vec::new(), Vec::new());
        let mut weight = 0;
        while weight < VALUES_AT_A_TIME
            && let Some(round) = rounds.next()
        {
            let origin = caution.origin_of_round(self.seed, round as u64);
            if let Some(input) = self.tester.make_input(runner, origin)? {
                weight += weight_of(&input);
                origins.push(origin);
                inputs.push(input);
            }
        }
        Ok((origins, inputs))
    }

    /// Keeps later inputs smaller than one on which the reference was slow. Says whether it can.
    fn become_more_cautious(&self, slow: Origin) -> bool {
        let tester = self.tester;
        let is_generated = tester.generator.is_some();
        let has_lengths = is_generated || tester.declaration.iter().any(|it| it.has_lengths());
        let mut caution = self.caution.lock().unwrap_or_else(PoisonError::into_inner);
        match caution.after_slow(slow.spec, has_lengths) {
            // A generator is told only the size.
            Some(stricter) if !is_generated || stricter.max_abs.is_none() => {
                *caution = stricter;
                true
            }
            _ => false,
        }
    }

    /// Fails if hardly any input is legal, or if the reference crashes on nearly all.
    fn ensure_progress(&self, search: &Search, wanted_runs: usize, rounds: usize) -> Result<()> {
        let Search { runs, skipped, .. } = *search;
        if search.failure.is_some() {
            return Ok(());
        }
        if (skipped >= SKIPS_BEFORE_GIVING_UP || search.is_done(wanted_runs))
            && skipped > runs * SKIPS_FOR_AN_ANSWER
        {
            bail!(
                "the reference fails on {skipped} of {} inputs, so it is at fault or they are \
                 illegal; correct it or [input], or write a `valid` file\nthe first: {}",
                runs + skipped,
                search.first_crash.as_deref().unwrap_or_default()
            );
        }
        let legal = runs + skipped;
        if !search.is_done(wanted_runs)
            && rounds >= ROUNDS_BEFORE_GIVING_UP
            && legal * ROUNDS_FOR_A_LEGAL_INPUT < rounds
        {
            bail!(
                "only {legal} of {rounds} inputs were legal: {}",
                self.tester.advice_on_illegal_inputs()
            );
        }
        Ok(())
    }

    fn rounds_of(&self, block: usize) -> Range<usize> {
        let largest = if self.tester.solution().takes_batches() {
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

fn is_warning(finding: &Finding) -> bool {
    matches!(finding, Finding::Warned(_))
}
