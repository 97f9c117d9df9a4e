//! The settings that decide whether two answers match.

use super::tolerance::Tolerance;
use serde::Deserialize;

/// Which whitespace counts in a program's output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Whitespace {
    // All of it counts, except at the end of a line or of the output.
    #[default]
    Lines,
    // None of it counts.
    Tokens,
    // All of it counts.
    Exact,
}

/// Which parts of an answer may come in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum FreeOrder {
    #[default]
    None,
    /// The lines, or the items of the outermost list.
    Outermost,
    /// Also the words of each line, and the items of every inner list.
    Deep,
}

/// The conditions under which two answers match.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rule {
    pub whitespace: Whitespace,
    pub ignore_case: bool,
    pub free_order: FreeOrder,
    /// Whether an answer that differs only in order is undecided rather than wrong.
    pub is_order_unsure: bool,
    /// Whether output that goes on after the expected answer is undecided rather than wrong.
    pub is_end_unsure: bool,
    /// Whether any differing answer is undecided rather than wrong.
    pub has_several_answers: bool,
    pub tolerance: Option<Tolerance>,
    /// Absolute error that the site allows in a function's floats when no tolerance is set.
    pub site_float_tolerance: f64,
}

impl Rule {
    pub(super) fn deep(&self) -> Rule {
        Rule {
            free_order: FreeOrder::Deep,
            ..*self
        }
    }

    pub(super) fn same_text(&self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual || (self.ignore_case && lowercase(expected) == lowercase(actual))
    }
}

pub(super) fn lowercase(bytes: &[u8]) -> Vec<u8> {
    match str::from_utf8(bytes) {
        Ok(text) => text.to_lowercase().into_bytes(),
        Err(_) => bytes.to_ascii_lowercase(),
    }
}
