//! Turns a comparison into a [`Judgement`]: accepted, wrong or undecided.

use super::difference::Difference;
use super::rule::Rule;
use super::{text, values};
use crate::value::Value;
use crate::verdict::{Judgement, Verdict};

impl Rule {
    pub fn judge_text(&self, expected: &[u8], actual: &[u8]) -> Judgement {
        let Some(difference) = text::difference(self, expected, actual) else {
            return Judgement::accepted();
        };
        let differs_only_in_order = || text::difference(&self.deep(), expected, actual).is_none();
        if self.has_several_answers || (self.is_order_unsure && differs_only_in_order()) {
            return self.undecided(difference);
        }
        if self.is_end_unsure && self.starts_with(actual, expected) {
            let mut judgement = difference.into_judgement(None);
            judgement
                .make_undecided("the sample may go on; see statement.md, and mend its .out file");
            return judgement;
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

    /// Returns whether the first lines of the output are the expected answer.
    fn starts_with(&self, actual: &[u8], expected: &[u8]) -> bool {
        let lines = expected
            .trim_ascii_end()
            .split(|byte| *byte == b'\n')
            .count();
        let end = memchr::memchr_iter(b'\n', actual).nth(lines - 1);
        end.is_some_and(|end| text::difference(self, expected, &actual[..=end]).is_none())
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

    fn undecided(&self, difference: Difference) -> Judgement {
        let mut judgement = difference.into_judgement(None);
        judgement.verdict = Verdict::Undecided;
        if !self.has_several_answers {
            judgement.add_hint("only the order differs, and the statement leaves that open");
            judgement.add_hint("if it is free, use `--any-order`, or `--any-order=deep`");
        }
        judgement
    }
}
