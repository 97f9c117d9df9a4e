//! Compares an actual answer with the expected one, and finds their first difference.
//!
//! A program's answer is text and a function's is a value; each has its own module. One [`Rule`]
//! covers both: which whitespace counts, whether case and order matter, and the numeric tolerance.
//! For a wrong answer, a hint names any looser rule that would accept it.

mod text;
mod tolerance;
mod unordered;
mod values;

pub use tolerance::Tolerance;

use crate::value::Value;
use crate::verdict::{Excerpt, Judgement, Verdict};
use serde::Deserialize;

/// Tolerances that a hint may suggest, from loosest to tightest.
const HINTED_TOLERANCES: [f64; 6] = [1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-9];

/// Maximum columns of a line, token or key quoted in a message.
const QUOTED_WIDTH: usize = 30;

/// Maximum lines or items in an excerpt.
const MAX_EXCERPT_LINES: usize = 6;

/// Columns taken by the indent, the two line numbers and the diff marker of an excerpt line.
const EXCERPT_MARGIN: usize = 20;

/// Lines or items shown before the difference.
const EXCERPT_CONTEXT: usize = 2;

fn excerpt_width() -> usize {
    crate::text::show::screen_width() - EXCERPT_MARGIN
}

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
    /// Whether any differing answer is undecided rather than wrong.
    pub has_several_answers: bool,
    pub tolerance: Option<Tolerance>,
    /// Absolute error that the site allows in a function's floats when no tolerance is set.
    pub float_margin_of_site: f64,
}

/// The first difference between two answers.
struct Difference {
    message: String,
    excerpt: Option<Excerpt>,
}

impl Difference {
    fn new(message: String) -> Difference {
        Difference {
            message,
            excerpt: None,
        }
    }

    fn into_judgement(self, hint: Option<String>) -> Judgement {
        let mut judgement = Judgement::new(Verdict::WrongAnswer, self.message);
        judgement.excerpt = self.excerpt;
        judgement.hints.extend(hint);
        judgement
    }
}

impl Rule {
    pub fn judge_text(&self, expected: &[u8], actual: &[u8]) -> Judgement {
        let Some(difference) = text::difference(self, expected, actual) else {
            return Judgement::accepted();
        };
        let differs_only_in_order = || text::difference(&self.deep(), expected, actual).is_none();
        if self.has_several_answers || (self.is_order_unsure && differs_only_in_order()) {
            return self.undecided(difference);
        }
        let (expected_middle, actual_middle) = text::without_shared_lines(expected, actual);
        let passes = |rule: &Rule| {
            text::surely_matches(rule, expected_middle, actual_middle)
                && !self.hides_a_wrong_order(rule, expected_middle, actual_middle)
        };
        let hint = self
            .looser_rule_hint(passes)
            .or_else(|| text::encoding_hint(expected, actual));
        difference.into_judgement(hint)
    }

    pub fn judge_values(&self, expected: &Value, actual: &Value) -> Judgement {
        self.judge_values_at("result", expected, actual)
    }

    /// Like [`Rule::judge_values`], but messages call the value `name`.
    pub fn judge_values_at(&self, name: &str, expected: &Value, actual: &Value) -> Judgement {
        let Some(difference) = values::difference(self, name, expected, actual) else {
            return Judgement::accepted();
        };
        let differs_only_in_order =
            || values::difference(&self.deep(), name, expected, actual).is_none();
        let may_be_right =
            self.has_several_answers || (self.is_order_unsure && differs_only_in_order());
        if may_be_right && !actual.contains_nan() {
            return self.undecided(difference);
        }
        let hint = self.looser_rule_hint(|rule| {
            values::surely_matches(rule, expected, actual)
                && !self.hides_a_wrong_order(rule, expected.to_string(), actual.to_string())
        });
        difference.into_judgement(hint)
    }

    fn deep(&self) -> Rule {
        Rule {
            free_order: FreeOrder::Deep,
            ..*self
        }
    }

    fn undecided(&self, difference: Difference) -> Judgement {
        let mut judgement = difference.into_judgement(None);
        judgement.verdict = Verdict::Undecided;
        if !self.has_several_answers {
            judgement.add_hint("only the order differs, and the statement leaves that open");
            judgement.add_hint("if it is free, use `--any-order`, or `--any-order=deep`");
        }
        judgement
    }

    /// Returns a hint for the first single relaxation of this rule under which the answer `passes`.
    /// The hint warns that the statement must allow it, to avoid a false pass.
    fn looser_rule_hint(&self, passes: impl Fn(&Rule) -> bool) -> Option<String> {
        for (rule, hint) in self.looser_rules() {
            if passes(&rule) {
                return Some(hint.to_owned());
            }
        }
        let mut tightest = None;
        for error in HINTED_TOLERANCES {
            let tolerance = Some(Tolerance::for_fractions(error));
            if !passes(&Rule { tolerance, ..*self }) {
                break;
            }
            tightest = Some(error);
        }
        let error = tightest?;
        Some(format!(
            "within {error:e}: use `--tolerance {error:e}` only if the statement allows that error"
        ))
    }

    /// Returns the looser rules with their hints. Order comes before case, since `a A` for `A a` is
    /// an ordering error even though ignoring case would accept it too.
    fn looser_rules(&self) -> Vec<(Rule, &'static str)> {
        let mut rules = Vec::new();
        if self.whitespace == Whitespace::Exact {
            let rule = Rule {
                whitespace: Whitespace::Lines,
                ..*self
            };
            rules.push((
                rule,
                "only line ends differ: use `--compare lines` if the judge ignores them",
            ));
        }
        if self.whitespace != Whitespace::Tokens {
            let rule = Rule {
                whitespace: Whitespace::Tokens,
                ..*self
            };
            rules.push((
                rule,
                "only spacing differs: use `--compare tokens` if the judge ignores it",
            ));
        }
        if self.free_order == FreeOrder::None {
            let rule = Rule {
                free_order: FreeOrder::Outermost,
                ..*self
            };
            rules.push((
                rule,
                "same items in another order: use `--any-order` only if the statement allows it",
            ));
        }
        if self.free_order == FreeOrder::Outermost {
            rules.push((
                self.deep(),
                "only the inner order differs: use `--any-order=deep` only if the statement allows it",
            ));
        }
        if !self.ignore_case {
            let rule = Rule {
                ignore_case: true,
                ..*self
            };
            rules.push((rule, "only upper and lower case differ: use `--ignore-case` only if the statement allows it"));
        }
        rules
    }

    /// Returns whether `looser` passes by ignoring case when the same letters are really in a
    /// different order, as after a sort that mishandles upper and lower case.
    fn hides_a_wrong_order(
        &self,
        looser: &Rule,
        expected: impl AsRef<[u8]>,
        actual: impl AsRef<[u8]>,
    ) -> bool {
        looser.ignore_case
            && !self.ignore_case
            && count_letters(expected.as_ref()) == count_letters(actual.as_ref())
    }

    fn same_text(&self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual || (self.ignore_case && lowercase(expected) == lowercase(actual))
    }
}

/// Counts the occurrences of each non-whitespace byte.
fn count_letters(text: &[u8]) -> [usize; 256] {
    let mut counts = [0; 256];
    for &byte in text {
        if !byte.is_ascii_whitespace() {
            counts[usize::from(byte)] += 1;
        }
    }
    counts
}

fn lowercase(bytes: &[u8]) -> Vec<u8> {
    match str::from_utf8(bytes) {
        Ok(text) => text.to_lowercase().into_bytes(),
        Err(_) => bytes.to_ascii_lowercase(),
    }
}
