//! Shrinks a failing input, keeping it legal and keeping its verdict.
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

const SHRINK_TIMEOUT: Duration = Duration::from_secs(15);

/// Maximum edited inputs tried at a time, with and without batches, and their maximum total of
/// values.
const MAX_BATCHED_EDITS: usize = 128;
const MAX_UNBATCHED_EDITS: usize = 8;
const MAX_VALUES_IN_EDITS: usize = 100_000;

/// Fresh inputs generated for each size: more if they need no process each.
const CHEAP_INPUTS_PER_SIZE: u64 = 1024;
const COSTLY_INPUTS_PER_SIZE: u64 = 64;

/// Maximum size of a fresh input. Larger ones would only repeat the search.
const MAX_FRESH_SIZE: u64 = 100;

/// Shrinks the search's failure or, if there is none, its first warning. `search` always holds the
/// smallest so far, even if this is interrupted.
pub fn shrink(
    tester: &Tester,
    runner: &mut Runner,
    search: &mut Search,
    on_progress: &dyn Fn(&Failure),
) -> Result<()> {
    let (counterexample, target) = match (&mut search.failure, &mut search.first_warning) {
        (Some(counterexample), _) => {
            let verdict = counterexample.failure.judgement.verdict;
            (counterexample, Target::Only(verdict))
        }
        (None, Some(counterexample)) => (counterexample, Target::Warning),
        (None, None) => return Ok(()),
    };
    let judgement = &counterexample.failure.judgement;
    let time = judgement.usage.unwrap_or_default().time;
    let is_costly = matches!(judgement.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
        || (target == Target::Warning && tester.judge.is_suspiciously_slow(time));
    // If only a large input exceeds a limit, a smaller one would exceed it only now and then.
    if is_costly && counterexample.recipe.spec.size() > MAX_FRESH_SIZE {
        return Ok(());
    }
    // Shrinking judges each input alone.
    if judgement.needs_other_cases {
        return Ok(());
    }
    let mode = match counterexample.failure.expected {
        Some(_) => ReferenceMode::SkipUnanswered,
        None => ReferenceMode::Unused,
    };
    let mut shrinker = Shrinker {
        tester,
        smallest: counterexample,
        target,
        mode,
        runner,
        deadline: Instant::now() + SHRINK_TIMEOUT,
        on_progress,
    };
    shrinker.shrink(search.seed)
}

struct Shrinker<'a> {
    tester: &'a Tester,
    smallest: &'a mut Counterexample,
    target: Target,
    mode: ReferenceMode,
    runner: &'a mut Runner,
    deadline: Instant,
    on_progress: &'a dyn Fn(&Failure),
}

impl Shrinker<'_> {
    fn shrink(&mut self, seed: u64) -> Result<()> {
        self.halve_size()?;
        let metric = if self.edit()? {
            SizeMetric::Structure
        } else {
            SizeMetric::StructureThenLength
        };
        if self.find_smaller_fresh_input(seed, metric)? {
            self.edit()?;
        }
        // The reference may finish in time now that the input is small.
        let failure = &mut self.smallest.failure;
        if failure.expected.is_none() {
            failure.expected = self.tester.expected_for(self.runner, &failure.input)?;
        }
        let solution = self.tester.solution();
        solution.locate_crash(self.runner, &failure.input, &mut failure.judgement)
    }

    /// Keeps the first candidate that fails in the same way, and returns its index.
    fn keep_first_failing(&mut self, candidates: &[Input]) -> Result<Option<usize>> {
        let deadline = self.deadline;
        let mut checked = check_inputs(
            self.tester,
            self.runner,
            candidates,
            self.target,
            self.mode,
            &|| Instant::now() > deadline,
        )?;
        let Some((index, failure)) = checked.take_failure() else {
            return Ok(None);
        };
        (self.on_progress)(&failure);
        self.smallest.failure = failure;
        Ok(Some(index))
    }

    /// Regenerates a shaped input at half its size, for as long as that fails too. This is far
    /// quicker than editing a large input.
    fn halve_size(&mut self) -> Result<()> {
        let mut recipe = self.smallest.recipe;
        while let InputSpec::Shaped { size, .. } = &mut recipe.spec
            && *size > 1
        {
            *size /= 2;
            let generated = Vec::from_iter(self.tester.inputs.generate(self.runner, recipe)?);
            if self.keep_first_failing(&generated)?.is_none() {
                break;
            }
            self.smallest.recipe = recipe;
        }
        Ok(())
    }

    /// Shrinks a not yet edited input by edits. Returns whether it fits the declaration.
    fn edit(&mut self) -> Result<bool> {
        let Counterexample { failure, recipe } = &self.smallest;
        let start = self.tester.inputs.values_of(&failure.input, *recipe);
        let (Some(declaration), Some(start)) = (&self.tester.inputs.declaration, start) else {
            return Ok(false);
        };
        generate::search(declaration, start, self)?;
        Ok(true)
    }

    /// Tries fresh inputs from the smallest size up, and returns whether one of them was kept.
    fn find_smaller_fresh_input(&mut self, seed: u64, metric: SizeMetric) -> Result<bool> {
        let to_beat = metric.of(&self.smallest.failure.input);
        let mut size = 1;
        while size <= self.smallest.recipe.spec.size().min(MAX_FRESH_SIZE) {
            let mut candidates = self.fresh_inputs(seed, size, |it| metric.of(it) < to_beat)?;
            candidates.sort_by_cached_key(|(_, input)| metric.of(input));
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
        let mut generated = Vec::new();
        let mut total_values = 0;
        for attempt in 0..count {
            if self.is_over() || total_values > VALUES_AT_A_TIME {
                break;
            }
            let recipe = Recipe {
                // The seed is inverted, so that these are not the search's inputs over again.
                seed: input_seed(!seed, size * count + attempt),
                spec: InputSpec::edge_cases(size),
            };
            if let Some(input) = self.tester.inputs.generate(self.runner, recipe)? {
                total_values += value_count(&input);
                if is_smaller(&input) {
                    generated.push((recipe, input));
                }
            }
        }
        Ok(generated)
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
        let max_edits = if self.tester.takes_batches() {
            MAX_BATCHED_EDITS
        } else {
            MAX_UNBATCHED_EDITS
        };
        (MAX_VALUES_IN_EDITS / value_count(&self.smallest.failure.input).max(1)).clamp(1, max_edits)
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
    /// Bytes other than digits and minus signs. Edits will shrink the numbers afterwards.
    Structure,
    /// The same, with ties broken by total length.
    StructureThenLength,
}

impl SizeMetric {
    fn of(self, input: &Input) -> (usize, usize) {
        let bytes = input.to_bytes();
        let structure = bytes
            .iter()
            .filter(|&&byte| byte != b'-' && !byte.is_ascii_digit())
            .count();
        match self {
            SizeMetric::Structure => (structure, 0),
            SizeMetric::StructureThenLength => (structure, bytes.len()),
        }
    }
}
