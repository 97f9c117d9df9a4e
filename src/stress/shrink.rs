//! Makes a failing input as small as it can, keeping it legal and keeping its verdict.
//!
//! An input that fits the declaration is edited value by value. Edits can get stuck, and a
//! generator's input may not fit at all, so fresh inputs of small sizes are tried too.

use super::check::{Target, VALUES_AT_A_TIME, check_inputs};
use super::inputs::value_count;
use super::recipe::{Recipe, input_seed};
use super::reference::ReferenceMode;
use super::{Counterexample, Failure, Search, Tester};
use crate::cases::Input;
use crate::inputs::Declaration;
use crate::inputs::generate::{self, Complexity, Edit, Goal, InputSpec, InputValues};
use crate::process::Runner;
use crate::verdict::Verdict;
use anyhow::Result;
use std::time::{Duration, Instant};

const TIME_ALLOWED: Duration = Duration::from_secs(15);

/// This many edited inputs are tried at a time, if they have no more than this many values.
const EDITS_IN_A_BATCH: usize = 128;
const EDITS_ALONE: usize = 8;
const VALUES_IN_EDITS: usize = 100_000;

/// This many fresh inputs are made for each size: more where none needs a process of its own.
const CHEAP_INPUTS_PER_SIZE: u64 = 1024;
const COSTLY_INPUTS_PER_SIZE: u64 = 64;

/// Fresh inputs go up to this size, since beyond it they only repeat the search.
const LARGEST_FRESH_SIZE: u64 = 100;

/// Replaces the search's failure by ever smaller ones, or with no failure, its finding. That is
/// always the smallest so far, even if this is interrupted.
pub fn shrink(
    tester: &Tester,
    runner: &mut Runner,
    search: &mut Search,
    on_progress: &dyn Fn(&Failure),
) -> Result<()> {
    let (found, wanted) = match (&mut search.failure, &mut search.first_warning) {
        (Some(found), _) => {
            let verdict = found.failure.judgement.verdict;
            (found, Target::Only(verdict))
        }
        (None, Some(found)) => (found, Target::Warning),
        (None, None) => return Ok(()),
    };
    // Where only a large input breaks a limit, a smaller one would break it just now and then.
    if matches!(
        wanted,
        Target::Only(Verdict::TimeLimit | Verdict::MemoryLimit)
    ) && found.recipe.spec.size() > LARGEST_FRESH_SIZE
    {
        return Ok(());
    }
    let mode = match found.failure.expected {
        Some(_) => ReferenceMode::SkipUnanswered,
        None => ReferenceMode::Unused,
    };
    let mut shrinker = Shrinker {
        tester,
        smallest: found,
        wanted,
        mode,
        runner,
        deadline: Instant::now() + TIME_ALLOWED,
        on_progress,
    };
    shrinker.shrink(search.seed)
}

struct Shrinker<'a> {
    tester: &'a Tester,
    smallest: &'a mut Counterexample,
    wanted: Target,
    mode: ReferenceMode,
    runner: &'a mut Runner,
    deadline: Instant,
    on_progress: &'a dyn Fn(&Failure),
}

impl Shrinker<'_> {
    fn shrink(&mut self, seed: u64) -> Result<()> {
        self.halve_the_size()?;
        let measure = if self.edit()? {
            SizeMetric::Shape
        } else {
            SizeMetric::Length
        };
        if self.find_smaller_fresh_input(seed, measure)? {
            self.edit()?;
        }
        // The reference may cope with the input now that it is small.
        let failure = &mut self.smallest.failure;
        if failure.expected.is_none() {
            failure.expected = self.tester.expected_for(self.runner, &failure.input)?;
        }
        let judge = &self.tester.judge;
        judge.locate_crash(self.runner, &failure.input, &mut failure.judgement)
    }

    /// Keeps the first candidate that fails in the same way, and returns its index.
    fn keep_first_failing(&mut self, candidates: &[Input]) -> Result<Option<usize>> {
        let deadline = self.deadline;
        let mut checked = check_inputs(
            self.tester,
            self.runner,
            candidates,
            self.wanted,
            self.mode,
            &|| Instant::now() > deadline,
        )?;
        let Some((index, failure)) = checked.take_found() else {
            return Ok(None);
        };
        (self.on_progress)(&failure);
        self.smallest.failure = failure;
        Ok(Some(index))
    }

    /// Draws a shaped input again at half its size, for as long as that fails too. This is far
    /// quicker than editing a large input.
    fn halve_the_size(&mut self) -> Result<()> {
        let mut recipe = self.smallest.recipe;
        while let InputSpec::Shaped { size, .. } = &mut recipe.spec
            && *size > 1
        {
            *size /= 2;
            let made = Vec::from_iter(self.tester.inputs.make_input(self.runner, recipe)?);
            if self.keep_first_failing(&made)?.is_none() {
                break;
            }
            self.smallest.recipe = recipe;
        }
        Ok(())
    }

    /// Edits an input that has not been edited yet, and says whether it fits the declaration.
    fn edit(&mut self) -> Result<bool> {
        let Counterexample { failure, recipe } = &self.smallest;
        let start = self.tester.inputs.values_of(&failure.input, *recipe);
        let (Some(declaration), Some(start)) = (&self.tester.inputs.declaration, start) else {
            return Ok(false);
        };
        generate::search(declaration, start, self)?;
        Ok(true)
    }

    /// Tries fresh inputs from the smallest size up, and says whether one of them was kept.
    fn find_smaller_fresh_input(&mut self, seed: u64, measure: SizeMetric) -> Result<bool> {
        let to_beat = measure.of(&self.smallest.failure.input);
        let mut size = 1;
        while size <= self.smallest.recipe.spec.size().min(LARGEST_FRESH_SIZE) {
            let mut candidates = self.fresh_inputs(seed, size, |it| measure.of(it) < to_beat)?;
            candidates.sort_by_cached_key(|(_, input)| measure.of(input));
            candidates.dedup_by(|(_, a), (_, b)| a == b);
            let (recipes, inputs): (Vec<Recipe>, Vec<Input>) = candidates.into_iter().unzip();
            if let Some(index) = self.keep_first_failing(&inputs)? {
                self.smallest.recipe = recipes[index];
                return Ok(true);
            }
            size += 1 + size / 4;
        }
        Ok(false)
    }

    fn fresh_inputs(
        &mut self,
        seed: u64,
        size: u64,
        is_smaller: impl Fn(&Input) -> bool,
    ) -> Result<Vec<(Recipe, Input)>> {
        let is_cheap = self.tester.takes_batches() && self.tester.inputs.generator.is_none();
        let count = if is_cheap {
            CHEAP_INPUTS_PER_SIZE
        } else {
            COSTLY_INPUTS_PER_SIZE
        };
        let mut made = Vec::new();
        let mut weight = 0;
        for attempt in 0..count {
            if self.is_over() || weight > VALUES_AT_A_TIME {
                break;
            }
            let recipe = Recipe {
                // The seed is inverted, so that these are not the search's inputs over again.
                seed: input_seed(!seed, size * count + attempt),
                spec: InputSpec::edge_cases(size),
            };
            if let Some(input) = self.tester.inputs.make_input(self.runner, recipe)? {
                weight += value_count(&input);
                if is_smaller(&input) {
                    made.push((recipe, input));
                }
            }
        }
        Ok(made)
    }
}

impl Goal for Shrinker<'_> {
    fn neighbours<'a>(
        &mut self,
        declaration: &'a Declaration,
        values: &InputValues,
    ) -> Vec<Edit<'a>> {
        declaration.simplifying_edits(values)
    }

    fn is_promising(&self, candidate: Complexity, best: Complexity) -> bool {
        candidate < best
    }

    fn candidates_at_a_time(&self) -> usize {
        let most = if self.tester.takes_batches() {
            EDITS_IN_A_BATCH
        } else {
            EDITS_ALONE
        };
        (VALUES_IN_EDITS / value_count(&self.smallest.failure.input).max(1)).clamp(1, most)
    }

    fn first_better(
        &mut self,
        declaration: &Declaration,
        candidates: &[InputValues],
    ) -> Result<Option<usize>> {
        let mut inputs = Vec::new();
        for candidate in candidates {
            inputs
                .push(declaration.write_input(candidate.clone(), self.tester.inputs.recipient())?);
        }
        self.keep_first_failing(&inputs)
    }

    fn is_over(&self) -> bool {
        Instant::now() > self.deadline
    }
}

/// What makes one fresh input smaller than another.
#[derive(Clone, Copy)]
enum SizeMetric {
    /// The digits of its numbers do not count, since edits will shrink those afterwards.
    Shape,
    /// Its shape counts first, and then its length.
    Length,
}

impl SizeMetric {
    fn of(self, input: &Input) -> (usize, usize) {
        let bytes = input.to_bytes();
        let shape = bytes
            .iter()
            .filter(|&&byte| byte != b'-' && !byte.is_ascii_digit())
            .count();
        match self {
            SizeMetric::Shape => (shape, 0),
            SizeMetric::Length => (shape, bytes.len()),
        }
    }
}
