//! Finds a looser rule under which a wrong answer would pass, to suggest it in a hint.

use super::rule::{FreeOrder, Rule, Whitespace};
use super::tolerance::Tolerance;

/// Tolerances that a hint may suggest, from loosest to tightest.
const HINTED_TOLERANCES: [f64; 6] = [1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-9];

impl Rule {
    /// Returns a hint for the first single relaxation of this rule under which the answer `passes`.
    /// The hint warns that the statement must allow it, to avoid a false pass.
    pub(super) fn looser_rule_hint(&self, passes: impl Fn(&Rule) -> bool) -> Option<String> {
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
    pub(super) fn hides_a_wrong_order(
        &self,
        looser: &Rule,
        expected: impl AsRef<[u8]>,
        actual: impl AsRef<[u8]>,
    ) -> bool {
        looser.ignore_case
            && !self.ignore_case
            && count_letters(expected.as_ref()) == count_letters(actual.as_ref())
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
