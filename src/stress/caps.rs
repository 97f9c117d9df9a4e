//! Plans the *rounds* of a search, each of which makes one small input.
//!
//! A round depends only on the seed and its own number, so the result is the same on any number of
//! threads. The exception is a slow reference, which makes all the later inputs smaller.

use super::recipe::{Recipe, input_seed};
use crate::inputs::generate::InputSpec;
use fastrand::Rng;

/// One round in this many makes the largest input that is allowed by then.
const ROUNDS_PER_LARGE_INPUT: u64 = 500;

/// A reference that is slow on an input of this size or less is so because of its numbers.
const SMALL_SIZE: u64 = 4;

/// These are the first and the last limit that a slow reference puts on the numbers.
const FIRST_MAX_ABS: i128 = 10_000;
const LAST_MAX_ABS: i128 = 4;

/// How small the inputs are kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InputCaps {
    pub max_len: u64,
    /// Integers stay within this of zero, if there is such a limit.
    pub max_abs: Option<i128>,
}

impl InputCaps {
    /// Returns the limits for after the reference was slow on an input of this aim, or `None` if
    /// inputs cannot be much smaller than that one.
    pub fn after_slow(self, spec: InputSpec, has_lengths: bool) -> Option<InputCaps> {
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

    /// Returns what a round's input is made from. The first is the least input. Most of the others
    /// stay far below the size that is allowed, since small inputs are cheap to run.
    pub fn recipe_for_round(self, run_seed: u64, round: u64) -> Recipe {
        let seed = input_seed(run_seed, round);
        if round == 0 {
            let spec = InputSpec::MINIMAL;
            return Recipe { seed, spec };
        }
        let allowed = size_allowed_in(round).min(self.max_len);
        let fills_size = (round + 1).is_multiple_of(ROUNDS_PER_LARGE_INPUT);
        let size = if fills_size {
            allowed
        } else {
            usual_size(seed).min(allowed)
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
fn size_allowed_in(round: u64) -> u64 {
    const ROUNDS_PER_STEP: u64 = 8;
    const CUBIC_DIVISOR: u64 = 8192;
    1 + round / ROUNDS_PER_STEP + round.saturating_pow(3) / CUBIC_DIVISOR
}

/// Draws from a Pareto distribution: half of the sizes are 6 or less, and one in a hundred is
/// over 85.
fn usual_size(seed: u64) -> u64 {
    const MINIMAL: f64 = 4.0;
    const TAIL_WEIGHT: f64 = 0.67;
    // The seed is inverted, so that the size is unrelated to the values drawn from the seed itself.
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
        let mut reaches = Vec::new();
        while let Some(next) = caps.after_slow(caps.recipe_for_round(1, 1).spec, true) {
            caps = next;
            reaches.extend(caps.max_abs);
        }
        assert_eq!(reaches, [10_000, 3333, 1111, 370, 123, 41, 13, 4]);
    }
}
