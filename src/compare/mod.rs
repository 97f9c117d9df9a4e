//! Finds the first difference between an expected and an actual answer, in linear time.

mod number;
mod text;
mod unordered;
mod values;

pub use number::Tolerance;

use crate::value::Value;
use crate::verdict::{Excerpt, Judgement, Verdict};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Lines,
    Tokens,
    Exact,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rule {
    pub mode: Mode,
    pub ignore_case: bool,
    pub any_order: bool,
    pub tolerance: Option<Tolerance>,
}

struct Difference {
    message: String,
    excerpt: Option<Excerpt>,
}

impl Rule {
    pub fn judge_text(&self, expected: &[u8], actual: &[u8]) -> Judgement {
        let Some(difference) = text::difference(self, expected, actual) else {
            return Judgement::accepted();
        };
        let (expected_rest, actual_rest) = text::differing_lines(expected, actual);
        let hint = self.looser_rule(|rule| text::matches(rule, expected_rest, actual_rest));
        difference
            .into_judgement()
            .with_hint(hint.or_else(|| text::encoding_hint(self, expected, actual)))
    }

    pub fn judge_values(&self, expected: &Value, actual: &Value) -> Judgement {
        let Some(difference) = values::difference(self, expected, actual) else {
            return Judgement::accepted();
        };
        let hint = self.looser_rule(|rule| values::matches(rule, expected, actual));
        difference.into_judgement().with_hint(hint)
    }

    /// Names the first single change of rule under which the answer would have passed.
    fn looser_rule(&self, passes: impl Fn(&Rule) -> bool) -> Option<String> {
        let as_lines = if self.mode == Mode::Exact {
            Mode::Lines
        } else {
            self.mode
        };
        let rules = [
            (
                Rule {
                    mode: as_lines,
                    ..*self
                },
                "matches with `--compare lines`",
            ),
            (
                Rule {
                    mode: Mode::Tokens,
                    ..*self
                },
                "matches with `--compare tokens`",
            ),
            (
                Rule {
                    ignore_case: true,
                    ..*self
                },
                "matches with `--ignore-case`",
            ),
            (
                Rule {
                    any_order: true,
                    ..*self
                },
                "same items in another order: matches with `--any-order`",
            ),
        ];
        if let Some((_, hint)) = rules.iter().find(|(rule, _)| rule != self && passes(rule)) {
            return Some((*hint).to_owned());
        }
        let within = |error: &&f64| {
            passes(&Rule {
                tolerance: Some(Tolerance::for_fractions(**error)),
                ..*self
            })
        };
        let tightest = [1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-9]
            .iter()
            .take_while(within)
            .last()?;
        Some(format!(
            "within {tightest:e}: matches with `--tolerance {tightest:e}`"
        ))
    }

    fn same_letters(&self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual || (self.ignore_case && lowercase(expected) == lowercase(actual))
    }
}

fn lowercase(bytes: &[u8]) -> Vec<u8> {
    str::from_utf8(bytes).map_or_else(
        |_| bytes.to_ascii_lowercase(),
        |text| text.to_lowercase().into_bytes(),
    )
}

impl Difference {
    fn into_judgement(self) -> Judgement {
        Judgement {
            excerpt: self.excerpt,
            ..Judgement::new(Verdict::WrongAnswer, self.message)
        }
    }
}
