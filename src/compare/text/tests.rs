//! Tests which outputs each rule accepts, and what a mismatch says.

use crate::compare::{FreeOrder, Rule, Tolerance, Whitespace};
use crate::testing::seeded;
use pretty_assertions::assert_eq;
use proptest::prelude::*;

const LINES: Rule = Rule {
    whitespace: Whitespace::Lines,
    ignore_case: false,
    free_order: FreeOrder::None,
    is_order_unsure: false,
    is_end_unsure: false,
    has_several_answers: false,
    tolerance: None,
    site_float_tolerance: 0.0,
};
const TOKENS: Rule = Rule {
    whitespace: Whitespace::Tokens,
    ..LINES
};
const EXACT: Rule = Rule {
    whitespace: Whitespace::Exact,
    ..LINES
};
const ANY_ORDER: Rule = Rule {
    free_order: FreeOrder::Outermost,
    ..LINES
};

fn within(absolute: f64, relative: f64, rule: Rule) -> Rule {
    Rule {
        tolerance: Some(Tolerance::new(absolute, relative)),
        ..rule
    }
}

fn accepts(rule: Rule, expected: &str, actual: &str) -> bool {
    rule.judge_text(expected.as_bytes(), actual.as_bytes())
        .is_accepted()
}

fn message(expected: &str, actual: &str) -> String {
    LINES
        .judge_text(expected.as_bytes(), actual.as_bytes())
        .message
}

fn hints(expected: &str, actual: &str) -> String {
    LINES
        .judge_text(expected.as_bytes(), actual.as_bytes())
        .hints
        .join("\n")
}

#[test]
fn lines_ignores_only_the_space_at_the_ends_of_lines() {
    assert!(accepts(LINES, "a b\nc", "a b \r\nc\n\n\n"));
    assert!(accepts(LINES, "\n", ""));
    assert!(!accepts(LINES, "a b", "a  b"));
    assert!(!accepts(LINES, "a\nb", "a\n\nb"));
    assert!(!accepts(LINES, "a", " a"));
    assert!(!accepts(LINES, "a", "\na"));
    assert!(!accepts(LINES, "123", "12"));
    assert!(!accepts(LINES, "1", "1.0"));
}

#[test]
fn tokens_ignores_all_white_space() {
    assert!(accepts(TOKENS, "a\tb", " a\n\nb"));
    assert!(!accepts(TOKENS, "a b", "ab"));
    assert!(!accepts(TOKENS, "a b", "a b c"));
}

#[test]
fn exact_ignores_no_white_space_but_combines_with_case_and_tolerance() {
    assert!(!accepts(EXACT, "a\n", "a"));
    assert!(!accepts(EXACT, "a\n", "a\r\n"));
    let lenient = within(
        0.5,
        0.5,
        Rule {
            ignore_case: true,
            ..EXACT
        },
    );
    assert!(accepts(lenient, "yéS 1\n", "YÉs 1.25\n"));
}

#[test]
fn no_digit_is_rounded_away() {
    let rule = within(0.0, 0.0, LINES);
    assert!(accepts(rule, "1.5 0 100", "1.50 -0 1e2"));
    assert!(!accepts(rule, "1000000000000000000", "1000000000000000001"));
    assert!(!accepts(rule, "1e18", "1000000000000000001.0"));
    assert!(!accepts(
        rule,
        "1e42",
        "1000000000000000000000000000000000000000001"
    ));
}

#[test]
fn only_finite_numbers_are_within_a_tolerance() {
    assert!(!accepts(within(1e9, 1e9, LINES), "1", "nan"));
    assert!(!accepts(within(1e9, 1e9, LINES), "inf", "1"));
}

#[test]
fn either_margin_is_enough() {
    assert!(accepts(within(0.1, 0.0, LINES), "1", "1.1"));
    assert!(!accepts(within(0.1, 0.0, LINES), "100", "105"));
    assert!(accepts(within(0.0, 0.1, LINES), "100", "105"));
    assert!(!accepts(within(0.0, 0.1, LINES), "0", "0.01"));
    assert!(accepts(within(0.01, 0.1, LINES), "0 100", "0.01 105"));
}

#[test]
fn any_order_pairs_whole_lines() {
    assert!(accepts(ANY_ORDER, "a\na\nb\n", "b \na\na"));
    assert!(!accepts(ANY_ORDER, "a\na\nb", "b\nb\na"));
    assert!(!accepts(ANY_ORDER, "a b", "b a"));
    assert!(!accepts(
        Rule {
            free_order: FreeOrder::Outermost,
            ..EXACT
        },
        "a\nb\n",
        "b\n\na"
    ));
    assert!(accepts(
        Rule {
            ignore_case: true,
            ..ANY_ORDER
        },
        "b\nA",
        "B\na"
    ));
}

#[test]
fn any_order_finds_partners_that_do_not_sort_alike() {
    assert!(accepts(
        within(0.01, 0.01, ANY_ORDER),
        "1.001 b\n1.002 a",
        "1.001 a\n1.002 b"
    ));
    let rule = within(1e-6, 1e-6, ANY_ORDER);
    assert!(accepts(
        rule,
        &"0.0 b\n-0.0 a\n".repeat(600),
        &"-0.0 b\n0.0 a\n".repeat(600)
    ));
    assert!(!accepts(
        rule,
        &("0.5\n".repeat(999) + "0"),
        &"0.5\n0\n".repeat(500)
    ));
}

#[test]
fn a_mismatch_says_where_it_is_and_what_is_there() {
    assert_eq!(
        message("한 b", "한 c"),
        "line 1, column 3 (token 2): expected `b`, got `c`"
    );
    assert_eq!(
        message("a", ""),
        "line 1, column 1: expected `a`, got no output"
    );
    assert_eq!(
        message("a\nb", "a b"),
        "line 1, column 2 (token 2): expected the end of the line, got a space"
    );
    assert_eq!(
        message("a", "a\u{200b}"),
        r"line 1, column 1: expected `a`, got `a\u{200b}`"
    );
}

#[test]
fn a_looser_rule_that_would_pass_is_named() {
    assert_eq!(
        hints("1 2", "1\n2"),
        "only spacing differs: use `--compare tokens` if the judge ignores it"
    );
    assert!(hints("YES", "Yes").contains("`--ignore-case` only if the statement allows"));
    assert!(hints("a\nA", "A\na").contains("--any-order"));
    assert_eq!(hints("a A", "A a"), "");
    assert_eq!(hints("aA", "Aa"), "");
    assert_eq!(
        hints("a\nb", "b\na"),
        "same items in another order: use `--any-order` only if the statement allows it"
    );
    assert_eq!(
        hints("0.3333333", "0.3333334"),
        "within 1e-6: use `--tolerance 1e-6` only if the statement allows that error"
    );
    assert_eq!(hints("1000000", "1000001"), "");
    assert_eq!(hints("a", "a\u{200b}"), "");
}

/// A naive reference implementation of `--compare lines`.
fn trimmed_lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn each_rule_agrees_with_its_naive_definition(
        shared in "(ab \n){0,80}",
        expected in "[ab \n]{0,5}",
        actual in "[ab \n]{0,5}",
    ) {
        let (expected, actual) = (shared.clone() + &expected, shared + &actual);
        let same_tokens = expected.split_whitespace().eq(actual.split_whitespace());
        let (mut expected_lines, mut actual_lines) =
            (trimmed_lines(&expected), trimmed_lines(&actual));
        prop_assert_eq!(accepts(EXACT, &expected, &actual), expected == actual);
        prop_assert_eq!(accepts(TOKENS, &expected, &actual), same_tokens);
        prop_assert_eq!(accepts(LINES, &expected, &actual), expected_lines == actual_lines);
        expected_lines.sort();
        actual_lines.sort();
        prop_assert_eq!(accepts(ANY_ORDER, &expected, &actual), expected_lines == actual_lines);
    }
}
