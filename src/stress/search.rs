//! Searches for an input on which the solution fails.
//!
//! Each round generates one small input, and threads take the rounds in blocks. If none of them
//! fails, the largest inputs follow.

use super::check::{InputResult, Target, VALUES_AT_A_TIME, check_inputs};
use super::inputs::value_count;
use super::largest::try_largest;
use super::progress::Search;
use super::recipe::Recipe;
use super::reference::ReferenceMode;
use super::shared_state::try_shared_state;
use super::{InputCaps, Tester};
use crate::cases::Input;
use crate::process::{Runner, run_in_order};
use anyhow::{Result, bail};
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

/// Approximate maximum number of values in a round's input, if the declaration allows so few.
const MAX_VALUES_PER_ROUND: f64 = 3000.0;

/// After this many rounds, the search gives up if a legal input takes more than
/// `MAX_ROUNDS_PER_LEGAL_INPUT` of them on average.
const ROUNDS_BEFORE_GIVING_UP: usize = 2000;
const MAX_ROUNDS_PER_LEGAL_INPUT: usize = 100;

/// After this many skipped inputs, it gives up if there are more than `MAX_SKIPS_PER_ANSWER` for
/// each that the reference answered.
const SKIPS_BEFORE_GIVING_UP: usize = 500;
const MAX_SKIPS_PER_ANSWER: usize = 50;

/// It also gives up after this many inputs that could not be timed.
const STARVED_BEFORE_GIVING_UP: usize = 5;

/// Blocks start small, so that a first failure comes quickly. They double up to a size that spreads
/// the cost of starting a process, which is of no use where each input needs a process anyway.
const FIRST_BLOCK_LEN: usize = 8;
const MAX_BATCHED_BLOCK_LEN: usize = 512;
const MAX_UNBATCHED_BLOCK_LEN: usize = 16;

/// Maximum number of blocks planned at a time.
const MAX_PLANNED_BLOCKS: usize = 10_000;

type BlockResult = Vec<(Recipe, InputResult)>;

/// State shared by the threads of one search.
struct Rounds<'a> {
    tester: &'a Tester,
    /// The number of legal inputs to try.
    runs: usize,
    threads: usize,
    seed: u64,
    caps: Mutex<InputCaps>,
    has_stalled: AtomicBool,
    is_over: AtomicBool,
}

/// Tries `runs` small legal inputs, and then the largest. If this is interrupted, `search` holds
/// the progress so far.
pub fn search(
    tester: &Tester,
    runner: &mut Runner,
    search: &mut Search,
    runs: usize,
    threads: usize,
    on_progress: &dyn Fn(&Search),
) -> Result<()> {
    let max_size = tester.inputs.max_size()?;
    let initial_caps = InputCaps {
        max_len: max_round_size(tester, max_size.feasible),
        max_abs: None,
    };
    let rounds = Rounds {
        tester,
        runs,
        threads,
        seed: search.seed,
        caps: Mutex::new(initial_caps),
        has_stalled: AtomicBool::new(false),
        is_over: AtomicBool::new(false),
    };
    let result = rounds.run(runner, search, on_progress);
    if rounds.caps() != initial_caps {
        search.caps = Some(rounds.caps());
    }
    result?;
    if search.failure.is_none() && !search.has_stalled {
        try_shared_state(tester, runner, search, rounds.caps())?;
    }
    if search.failure.is_none() && !search.has_stalled {
        try_largest(tester, runner, search, max_size, on_progress)?;
    }
    Ok(())
}

fn max_round_size(tester: &Tester, max_size: u64) -> u64 {
    match &tester.inputs.declaration {
        Some(declaration) => {
            let root = 1.0 / f64::from(declaration.dimensions());
            max_size.min(MAX_VALUES_PER_ROUND.powf(root) as u64)
        }
        None => max_size,
    }
}

impl Rounds<'_> {
    fn run(
        &self,
        runner: &Runner,
        search: &mut Search,
        on_progress: &dyn Fn(&Search),
    ) -> Result<()> {
        let mut first = 0;
        while !self.is_over() {
            // A block that may not be needed is not started, since it would have to be waited for.
            let rounds_done = self.rounds_of(first).start;
            let legal = search.runs + search.skipped;
            let rounds_per_input = (rounds_done / legal.max(1)).max(1);
            let wanted =
                rounds_done.saturating_add((self.runs - legal).saturating_mul(rounds_per_input));
            let mut end = first + 1;
            while self.rounds_of(end).start < wanted && end - first < MAX_PLANNED_BLOCKS {
                end += 1;
            }
            self.run_blocks(runner, first..end, search, on_progress)?;
            first = end;
        }
        Ok(())
    }

    fn run_blocks(
        &self,
        runner: &Runner,
        blocks: Range<usize>,
        search: &mut Search,
        on_progress: &dyn Fn(&Search),
    ) -> Result<()> {
        let runs = self.runs;
        let result = run_in_order(
            runner,
            blocks.len(),
            self.threads,
            |runner, index| self.run_block(runner, blocks.start + index),
            |results| matches!(results.last(), Some((_, InputResult::Failed(_)))) || self.is_over(),
            |index, results| {
                if self.is_over() {
                    return Ok(());
                }
                for (recipe, result) in results {
                    if !search.is_done(runs) && search.record(recipe, result) {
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
        if self.is_over() { Ok(()) } else { result }
    }

    fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    fn caps(&self) -> InputCaps {
        *self.caps.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run_block(&self, runner: &mut Runner, block: usize) -> Result<BlockResult> {
        let mut results = BlockResult::new();
        let mut rounds = self.rounds_of(block);
        while !rounds.is_empty() && !self.is_over() {
            let (recipes, inputs) = self.generate_inputs(runner, &mut rounds)?;
            let checked = check_inputs(
                self.tester,
                runner,
                &inputs,
                Target::AnyFailure,
                ReferenceMode::Required,
                &|| self.is_over(),
            )?;
            let (has_failure, slow_at) = (checked.has_failure(), checked.slow_at);
            let is_unanswered = !matches!(
                checked.results.last(),
                Some((_, InputResult::Passed | InputResult::Warned(_)))
            );
            for (index, mut result) in checked.results {
                // Only the first warning is shown, and the others would each hold on to an input.
                if is_warning(&result) && results.iter().any(|(_, it)| is_warning(it)) {
                    result = InputResult::Passed;
                }
                results.push((recipes[index], result));
            }
            if has_failure {
                break;
            }
            if let Some(index) = slow_at
                && !self.tighten_caps(recipes[index])
                && is_unanswered
            {
                if !self.tester.inputs.unverified.is_certain() {
                    self.has_stalled.store(true, Relaxed);
                    break;
                }
                let cause = "the reference is too slow even for tiny inputs";
                return Err(self.tester.inputs.error_on(&inputs[index], cause));
            }
        }
        Ok(results)
    }

    /// Generates inputs for the next rounds, up to about `VALUES_AT_A_TIME` values.
    fn generate_inputs(
        &self,
        runner: &mut Runner,
        rounds: &mut Range<usize>,
    ) -> Result<(Vec<Recipe>, Vec<Input>)> {
        let caps = self.caps();
        let (mut recipes, mut inputs) = (Vec::new(), Vec::new());
        let mut total_values = 0;
        while total_values < VALUES_AT_A_TIME
            && let Some(round) = rounds.next()
        {
            let recipe = caps.recipe_for_round(self.seed, round as u64);
            if let Some(input) = self.tester.inputs.generate(runner, recipe)? {
                total_values += value_count(&input);
                recipes.push(recipe);
                inputs.push(input);
            }
        }
        Ok((recipes, inputs))
    }

    /// Caps later inputs below one on which the reference was slow. Returns whether that was
    /// possible.
    fn tighten_caps(&self, slow: Recipe) -> bool {
        let tester = self.tester;
        let has_generator = tester.inputs.generator.is_some();
        let has_lengths =
            has_generator || tester.inputs.declaration.iter().any(|it| it.has_lengths());
        let mut caps = self.caps.lock().unwrap_or_else(PoisonError::into_inner);
        match caps.after_slow(slow.spec, has_lengths) {
            // A generator is told only the size.
            Some(stricter) if !has_generator || stricter.max_abs.is_none() => {
                *caps = stricter;
                true
            }
            _ => false,
        }
    }

    /// Fails if hardly any input is legal, the reference crashes on nearly all, or the machine is too
    /// busy.
    fn ensure_progress(&self, search: &Search, wanted_runs: usize, rounds: usize) -> Result<()> {
        let Search { runs, skipped, .. } = *search;
        if search.failure.is_some() {
            return Ok(());
        }
        if search.starved >= STARVED_BEFORE_GIVING_UP.min(wanted_runs) {
            bail!("the machine is too busy to time the solution; stop what else is running");
        }
        if (skipped >= SKIPS_BEFORE_GIVING_UP || search.is_done(wanted_runs))
            && skipped > runs * MAX_SKIPS_PER_ANSWER
        {
            bail!(
                "the reference fails on {skipped} of {} inputs, so it has a bug or they are \
                 illegal; correct it or [input], or write a `valid` file\nthe first: {}",
                runs + skipped,
                search.first_skip_cause.as_deref().unwrap_or_default()
            );
        }
        let legal = runs + skipped;
        if !search.is_done(wanted_runs)
            && rounds >= ROUNDS_BEFORE_GIVING_UP
            && legal * MAX_ROUNDS_PER_LEGAL_INPUT < rounds
        {
            bail!(
                "only {legal} of {rounds} inputs were legal: {}",
                self.tester.advice_on_illegal_inputs()
            );
        }
        Ok(())
    }

    fn rounds_of(&self, block: usize) -> Range<usize> {
        let max_len = if self.tester.takes_batches() {
            MAX_BATCHED_BLOCK_LEN
        } else {
            MAX_UNBATCHED_BLOCK_LEN
        };
        let mut rounds = 0..FIRST_BLOCK_LEN;
        let mut blocks_left = block;
        while blocks_left > 0 && rounds.len() < max_len {
            rounds = rounds.end..rounds.end + 2 * rounds.len();
            blocks_left -= 1;
        }
        rounds.start + blocks_left * max_len..rounds.end + blocks_left * max_len
    }
}

fn is_warning(result: &InputResult) -> bool {
    matches!(result, InputResult::Warned(_))
}
