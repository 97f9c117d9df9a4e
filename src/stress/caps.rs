//! Chooses the size of each round's input, within caps that a slow reference tightens.
//!
//! A round depends only on the seed and its own number, so the result is the same on any number of
//! threads. The exception is a slow reference, which makes all later inputs smaller.

use super::recipe::{Recipe, input_seed};
use crate::inputs::generate::InputSpec;
use fastrand::Rng;

/// Interval between the rounds that use the full size allowed so far.
const ROUNDS_PER_LARGE_INPUT: u64 = 500;

/// Size at or below which a slow reference is put down to large numbers rather than long lists.
const SMALL_SIZE: u64 = 4;

/// The first and the last cap that a slow reference puts on integers.
const FIRST_MAX_ABS: i128 = 10_000;
const LAST_MAX_ABS: i128 = 4;

/// Upper bounds on the generated inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InputCaps {
    pub max_len: u64,
    /// Maximum absolute value of an integer, if capped.
    pub max_abs: Option<i128>,
}

impl InputCaps {
    /// Returns tighter caps after the reference was slow on an input of this spec, or `None` if
    /// inputs cannot get much smaller.
    pub(super) fn after_slow(self, spec: InputSpec, has_lengths: bool) -> Option<InputCaps> {
        if has_lengths && spec.size() > SMALL_SIZE {
            let max_len = self.max_len.min(spec.size() * 2 / 3);
            return Some(InputCaps { max_len, ..self });
        }
        let max_abs = match spec {
            InputSpec::EdgeCases { max_abs, .. } if max_abs <= LAST_MAX_ABS => return None,
            InputSpec::EdgeCases { max_abs, .. } if max_abs <= FIRST_MAX_ABS => max_abs / 3,
            _ => FIRST_MAX_ABS,
        };
        Some(InputCaps {
            max_abs: Some(max_abs.min(self.max_abs.unwrap_or(max_abs))),
            ..self
        })
    }

    /// Returns the recipe for a round's input. Round 0 gets the minimal input. Most others stay far
    /// below the allowed size, since small inputs are cheap to run.
    pub(super) fn recipe_for_round(self, run_seed: u64, round: u64) -> Recipe {
        let seed = input_seed(run_seed, round);
        if round == 0 {
            let spec = InputSpec::MINIMAL;
            return Recipe { seed, spec };
        }
        let allowed = max_size_in(round).min(self.max_len);
        let fills_size = (round + 1).is_multiple_of(ROUNDS_PER_LARGE_INPUT);
        let size = if fills_size {
            allowed
        } else {
            random_size(seed).min(allowed)
        };
        let spec = InputSpec::EdgeCases {
            size,
            fills_size,
            max_abs: self.max_abs.unwrap_or(i128::MAX),
        };
        Recipe { seed, spec }
    }
}

/// Returns the largest size that a round may have. The allowed size starts at 1 and first creeps
/// up, so that the first failure is a small one. Its cubic part then takes over, and passes 100,000
/// by round 1,000.
fn max_size_in(round: u64) -> u64 {
    const ROUNDS_PER_STEP: u64 = 8;
    const CUBIC_DIVISOR: u64 = 8192;
    1 + round / ROUNDS_PER_STEP + round.saturating_pow(3) / CUBIC_DIVISOR
}

/// Returns a Pareto-distributed size: half are 6 or less, and one in a hundred is over 85.
fn random_size(seed: u64) -> u64 {
    const MINIMAL: f64 = 4.0;
    const TAIL_WEIGHT: f64 = 0.67;
    // The seed is inverted, so that the size is unrelated to the values generated from the seed
    // itself.
    (MINIMAL / Rng::with_seed(!seed).f64().powf(TAIL_WEIGHT)) as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_slow_reference_shortens_the_lists_and_then_lowers_the_numbers() {
        let mut caps = InputCaps {
            max_len: 3000,
            max_abs: None,
        };
        caps = caps.after_slow(InputSpec::edge_cases(30), true).unwrap();
        assert_eq!((caps.max_len, caps.max_abs), (20, None));
        let mut max_abs_values = Vec::new();
        while let Some(next) = caps.after_slow(caps.recipe_for_round(1, 1).spec, true) {
            caps = next;
            max_abs_values.extend(caps.max_abs);
        }
        assert_eq!(max_abs_values, [10_000, 3333, 1111, 370, 123, 41, 13, 4]);
    }
}
