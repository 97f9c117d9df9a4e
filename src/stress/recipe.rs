//! What an input is generated from, so that it can be generated again.

use crate::inputs::generate::InputSpec;

/// The seed and spec of an input. The same recipe always generates the same input.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub seed: u64,
    pub spec: InputSpec,
}

/// Derives the seed of one input from the seed of the whole run and that input's number.
pub fn input_seed(run_seed: u64, number: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(&number.to_le_bytes(), run_seed)
}
