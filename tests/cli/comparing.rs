//! The comparison rules, and what a mismatch says. `cat` makes the input the actual output.

use crate::support::{cases, folder, problem};
use pretty_assertions::assert_eq;

/// The rules themselves are tested beside the comparer. These rows show that each flag reaches it.
#[test]
fn each_flag_changes_the_verdict_as_it_says() {
    // Each row has the flags, the output, the expected output and the verdict.
    let rows = [
        ("", "a b \r\nc\n\n\n", "a b\nc", "accepted"),
        ("", "a  b", "a b", "wrong_answer"),
        ("--compare tokens", " a\n\nb", "a\tb", "accepted"),
        ("--compare exact", "a \n", "a\n", "wrong_answer"),
        #[cfg(not(windows))]
        ("--compare exact", "a\r\n", "a\n", "wrong_answer"),
        (
            "--compare exact --ignore-case -e 0.5",
            "YÉs 1.25\n",
            "yéS 1\n",
            "accepted",
        ),
        ("--abs-tolerance 0.1", "1.1", "1", "accepted"),
        ("--abs-tolerance 0.1", "105", "100", "wrong_answer"),
        ("--rel-tolerance 0.1", "105", "100", "accepted"),
        ("--rel-tolerance 0.1", "0.01", "0", "wrong_answer"),
        (
            "--rel-tolerance 0.1 --abs-tolerance 0.01",
            "0.01 105",
            "0 100",
            "accepted",
        ),
        ("-e 0.1", "0.01 105", "0 100", "accepted"),
        ("--any-order", "b \na\na", "a\na\nb\n", "accepted"),
    ];
    for (flags, actual, expected, verdict) in rows {
        let ran = cases(&[(actual, expected)]).judge(&format!("-c 'fixture cat' {flags}"));
        assert_eq!(
            ran.column("verdict"),
            [verdict],
            "{flags} {actual:?} {expected:?}"
        );
    }
}

#[test]
fn one_difference_in_a_huge_output_is_placed_exactly() {
    let lines = "7\n".repeat(500_000);
    let tokens = "1234 ".repeat(1_000_000);
    let folder = cases(&[
        (&format!("{lines}8\n{lines}"), &format!("{lines}9\n{lines}")),
        (
            &format!("{tokens}8 {tokens}"),
            &format!("{tokens}9 {tokens}"),
        ),
    ]);
    let ran = folder.run("-c 'fixture cat'");
    ran.says("line 500001, column 1: expected `9`, got `8`")
        .says("line 1, column 5000001 (token 1000001): expected `9`, got `8`");
    assert!(ran.stdout.len() < 2500, "{}", ran.stdout);
}

#[test]
fn bytes_pass_through_and_only_a_bom_converts_them() {
    let folder = folder(&[]);
    let files: [(&[u8], &[u8]); 5] = [
        (b"\xff\x00a", b"\xff\x00a"),
        (b"a\xfe", b"a\xfd"),
        (b"\xff\xfe\x5c\xd5\r\x00\n\x00", "\u{feff}한\n".as_bytes()),
        ("한".as_bytes(), b"\xc7\xd1"),
        (b"a\r\nb", b"a\nb"),
    ];
    for (number, (input, expected)) in files.iter().enumerate() {
        folder.write(&format!("cases/{number}.in"), input);
        folder.write(&format!("cases/{number}.out"), expected);
    }
    let ran = folder.judge("-c 'fixture cat'");
    ran.verdicts("accepted wrong_answer accepted wrong_answer accepted")
        .says(r"expected `a\\xfd`, got `a\\xfe`")
        .says("the expected file is not UTF-8");
    if cfg!(unix) {
        folder
            .judge("-c 'fixture cat' --compare exact")
            .verdicts("accepted wrong_answer wrong_answer wrong_answer wrong_answer");
    }
    folder.run("cases/4.in -c 'fixture count'").says("got `3`");
}

#[test]
fn values_take_the_same_rules() {
    let source = "pub fn solution(rows: Vec<(String, f64)>) -> Vec<(String, f64)> { rows }";
    let folder = problem(
        "solution.rs",
        source,
        &[
            ("[[a, 1], [b, 2]]", "[[b, 2], [a, 1]]"),
            ("[[a, 1]]", "[[A, 1.05]]"),
            ("[[a, 1], [a, 1]]", "[[a, 1], [b, 1]]"),
        ],
    );
    folder
        .judge("")
        .verdicts("wrong_answer wrong_answer wrong_answer")
        .says("same items in another order");
    folder
        .judge("--any-order --ignore-case -e 0.1")
        .verdicts("accepted accepted wrong_answer")
        .says(r#"[\"b\",1.0] is missing"#);
}

#[test]
fn a_long_list_is_judged_as_a_short_one_is() {
    let list = |last: &str| format!("[{}{last}]", "7, -8, ".repeat(500));
    let cases = [
        (list("1"), list("1")),
        (list("1"), list("1.0")),
        (list("1"), list("2")),
        (list("128"), list("128")),
    ];
    let cases = Vec::from_iter(
        cases
            .iter()
            .map(|(input, expected)| (&**input, &**expected)),
    );
    let source = "pub fn solution(nums: Vec<i8>) -> Vec<i8> { nums }";
    let folder = problem("solution.rs", source, &cases);
    folder
        .judge("")
        .verdicts("accepted accepted wrong_answer bad_case")
        .says("result[1000]: expected 2, got 1")
        .says("nums[1000]");
    folder.write("cases/1.out", format!("[1, {}]", "-8, 7, ".repeat(500)));
    folder.judge("--any-order cases/1.in").verdicts("accepted");
}

#[test]
fn a_deep_order_pairs_numbers_by_their_value() {
    cases(&[("5.000000 9.9999999", "10.000000 5.000000")])
        .judge("-c 'fixture cat' --any-order=deep -e 1e-6")
        .verdicts("accepted");
}
