//! Helpers that the unit tests of several modules share.

use crate::value::{Type, Value, read_value};
use proptest::test_runner::{Config, RngSeed};

/// Reads a value, with its bare words taken as strings.
pub fn value(text: &str) -> Value {
    let mut value = read_value(text, 1).unwrap();
    Type::Any.fit(&mut value, "value").unwrap();
    value
}

/// Makes a property test try the same inputs every time.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..Config::default()
    }
}
