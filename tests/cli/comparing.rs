//! The comparison rules, and what a mismatch says. `cat` makes the input the actual output.

use crate::support::{cases, folder, problem};
use pretty_assertions::assert_eq;

#[test]
fn each_rule_accepts_just_what_it_should() {
    // The flags, the output, the expected output, and whether they match.
    let rows = [
        ("", "a b \r\nc\n\n\n", "a b\nc", true),
        ("", "a  b", "a b", false),
        ("", "a\n\nb", "a\nb", false),
        ("", " a", "a", false),
        ("", "\na", "a", false),
        ("", "12", "123", false),
        ("", "1.0", "1", false),
        ("", "", "\n", true),
        ("--compare tokens", " a\n\nb", "a\tb", true),
        ("--compare tokens", "ab", "a b", false),
        ("--compare tokens", "a b c", "a b", false),
        ("--compare exact", "a", "a\n", false),
        ("--compare exact", "a\r\n", "a\n", false),
        (
            "--compare exact --ignore-case -e 0.5",
            "YÉs 1.25\n",
            "yéS 1\n",
            true,
        ),
        ("-e 0", "1000000000000000001", "1000000000000000000", false),
        ("-e 0", "1000000000000000001.0", "1e18", false),
        (
            "-e 0",
            "1000000000000000000000000000000000000000001",
            "1e42",
            false,
        ),
        ("-e 0", "1.50 -0 1e2", "1.5 0 100", true),
        ("-e 1e9", "nan", "1", false),
        ("-e 1e9", "1", "inf", false),
        ("--abs-tolerance 0.1", "1.1", "1", true),
        ("--abs-tolerance 0.1", "105", "100", false),
        ("--rel-tolerance 0.1", "105", "100", true),
        ("--rel-tolerance 0.1", "0.01", "0", false),
        (
            "--rel-tolerance 0.1 --abs-tolerance 0.01",
            "0.01 105",
            "0 100",
            true,
        ),
        ("--any-order", "b \na\na", "a\na\nb\n", true),
        ("--any-order", "b\nb\na", "a\na\nb", false),
        ("--any-order", "b a", "a b", false),
        ("--any-order --compare exact", "b\n\na", "a\nb\n", false),
        (
            "--any-order -e 1e-6",
            &"-0.0 b\n0.0 a\n".repeat(600),
            &"0.0 b\n-0.0 a\n".repeat(600),
            true,
        ),
        (
            "--any-order -e 1e-6",
            &"0.5\n0\n".repeat(500),
            &("0.5\n".repeat(999) + "0"),
            false,
        ),
        ("--any-order --ignore-case", "B\na", "b\nA", true),
        (
            "--any-order -e 0.01",
            "1.001 a\n1.002 b",
            "1.001 b\n1.002 a",
            true,
        ),
    ];
    for (flags, actual, expected, matches) in rows {
        let ran = cases(&[(actual, expected)]).judge(&format!("-c cat {flags}"));
        assert_eq!(
            ran.column("verdict"),
            [if matches { "accepted" } else { "wrong_answer" }],
            "{flags} {actual:?} {expected:?}"
        );
    }
}

#[test]
fn a_looser_rule_that_would_pass_is_named() {
    let folder = cases(&[
        ("1\n2", "1 2"),
        ("Yes", "YES"),
        ("b\na", "a\nb"),
        ("0.3333334", "0.3333333"),
        ("1000001", "1000000"),
        ("a\u{200b}", "a"),
    ]);
    let ran = folder.judge("-c cat");
    assert_eq!(
        ran.says(r"got `a\\u{200b}`").column("hints"),
        [
            r#"["matches with `--compare tokens`"]"#,
            r#"["matches with `--ignore-case`"]"#,
            r#"["same items in another order: matches with `--any-order`"]"#,
            r#"["within 1e-6: matches with `--tolerance 1e-6`"]"#,
            "[]",
            "[]",
        ]
    );
}

#[test]
fn one_difference_in_a_huge_output_is_placed_exactly() {
    let (lines, tokens) = ("7\n".repeat(500_000), "1234 ".repeat(1_000_000));
    let around = |part: &str, middle: &str| format!("{part}{middle}{part}");
    let folder = cases(&[
        (&around(&lines, "8\n"), &around(&lines, "9\n")),
        (&around(&tokens, "8 "), &around(&tokens, "9 ")),
    ]);
    let ran = folder.run("-c cat");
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
    let ran = folder.judge("-c cat");
    ran.verdicts("accepted wrong_answer accepted wrong_answer accepted")
        .says(r"expected `a\\xfd`, got `a\\xfe`")
        .says("the expected file is CP949");
    folder
        .judge("-c cat --compare exact")
        .verdicts("accepted wrong_answer wrong_answer wrong_answer wrong_answer");
    folder.run("cases/4.in -c 'wc -c'").says("got `3`");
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
