//! Tries the largest input in each shape that the declaration has, as a judge's last tests do.
//!
//! They run one at a time, so that memory holds only one, and nothing competes with its timing.

use super::check::{InputResult, Target, check_inputs};
use super::inputs::{MaxSize, value_count};
use super::progress::Largest;
use super::recipe::{Recipe, input_seed};
use super::reference::ReferenceMode;
use super::{Search, Tester};
use crate::cases::Input;
use crate::inputs::generate::{InputSpec, Shape};
use crate::process::Runner;
use anyhow::Result;

/// Attempts at a legal input of one shape before the size is halved.
const ATTEMPTS_PER_SIZE: u64 = 2;
const MAX_HALVINGS: u32 = 3;

/// Inputs are run together until they reach this many values, which saves starting processes.
const VALUES_PER_BATCH: usize = 5000;

pub fn try_largest(
    tester: &Tester,
    runner: &mut Runner,
    search: &mut Search,
    max_size: MaxSize,
    on_progress: &dyn Fn(&Search),
) -> Result<()> {
    let (size, declared_size) = (max_size.feasible, max_size.declared);
    search.largest = Some(Largest {
        size,
        declared_size,
        ..Largest::default()
    });

    let mut mode = match search.caps {
        Some(_) => ReferenceMode::Unused,
        None => ReferenceMode::BestEffort,
    };
    let mut shapes = tester.inputs.shapes().into_iter().peekable();
    let (mut recipes, mut inputs) = (Vec::new(), Vec::new());
    while search.failure.is_none() && (shapes.peek().is_some() || !inputs.is_empty()) {
        on_progress(search);
        while inputs.iter().map(value_count).sum::<usize>() < VALUES_PER_BATCH
            && let Some(shape) = shapes.next()
        {
            match large_input(tester, runner, search.seed, shape, size, declared_size)? {
                Some((recipe, input)) => {
                    recipes.push(recipe);
                    inputs.push(input);
                }
                None => search.record_largest(shape, None),
            }
        }
        let checked = check_inputs(tester, runner, &inputs, Target::AnyFailure, mode, &|| false)?;
        let done = checked.slow_at.map_or(inputs.len(), |index| index + 1);
        for (index, result) in checked.results {
            if checked.slow_at == Some(index) && matches!(result, InputResult::Uncompared) {
                mode = ReferenceMode::Unused;
            }
            if let InputSpec::Shaped {
                shape,
                size: generated_size,
                ..
            } = recipes[index].spec
            {
                let at_full_size = if generated_size == size {
                    Some(&result)
                } else {
                    None
                };
                search.record_largest(shape, at_full_size);
            }
            if !matches!(result, InputResult::Skipped(_)) {
                search.record(recipes[index], result);
            }
        }
        recipes.drain(..done);
        inputs.drain(..done);
    }
    Ok(())
}

/// Generates a legal input of a shape, at `size` if possible and otherwise smaller.
fn large_input(
    tester: &Tester,
    runner: &mut Runner,
    seed: u64,
    shape: Shape,
    size: u64,
    largest: u64,
) -> Result<Option<(Recipe, Input)>> {
    for halvings in 0..=MAX_HALVINGS {
        for attempt in 0..ATTEMPTS_PER_SIZE {
            let recipe = Recipe {
                seed: input_seed(seed, u64::MAX - attempt),
                spec: InputSpec::Shaped {
                    shape,
                    size: size >> halvings,
                    largest,
                },
            };
            if let Some(input) = tester.generate_legal(runner, recipe)? {
                return Ok(Some((recipe, input)));
            }
        }
    }
    Ok(None)
}
