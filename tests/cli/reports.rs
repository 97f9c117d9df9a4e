//! What each format prints.

use crate::support::{Ran, cases, finish, problem};
use pretty_assertions::assert_eq;
use regex_lite::Regex;
use std::process::Stdio;

/// Without the measurements, which vary.
fn steady(ran: &Ran) -> String {
    let measured =
        Regex::new(r"(?m) +[\d.]+ (ns|µs|ms|s)( +[\d.]+ \wiB)?$|^slowest.*\n| +$").unwrap();
    measured.replace_all(&ran.stdout, "").into_owned()
}

#[test]
fn a_grid_is_drawn_with_its_differing_cells_marked() {
    let source =
        "pub fn solution(grid: Vec<Vec<i32>>) -> Vec<Vec<i32>> { eprintln!(\"here\"); grid }";
    let ran = problem(
        "solution.rs",
        source,
        &[
            ("[[1]]", "[[1]]"),
            ("[[1,0,1],[0,0,1]]", "[[1,0,1],[0,1,1]]"),
        ],
    )
    .run("-t 2s -j 1");
    let expected = "\
solution.rs: Rust function solution(grid), 2 cases

accepted       1
wrong answer   2
  result[1][1]: expected 1, got 0
    expected      got
       0  1  2       0  1  2
    0  1  0  1    0  1  0  1
    1  0 [1] 1    1  0 [0] 1
  input    grid = [[1,0,1],
                   [0,0,1]]
  stderr   here
  rerun    prejudge -t 2s cases/2.in

1 of 2 accepted, 1 wrong answer
";
    assert_eq!(steady(&ran), expected);
}

#[test]
fn a_short_list_is_shown_whole_and_a_long_one_around_the_difference() {
    let long = |middle| format!("[{0}{middle},{0}]", "1000,".repeat(50));
    let folder = problem(
        "solution.rs",
        "pub fn solution(v: Vec<i32>) -> Vec<i32> { v }",
        &[("[1,2]", "[1,3,2]"), (&long(7), &long(8))],
    );
    folder
        .run("")
        .says("│- [1, 3, 2]\n")
        .says("│+ [1, 2]\n")
        .says("49 49 │  1000\n    50    │- 8\n       50 │+ 7\n");
}

#[test]
fn text_is_diffed_around_the_difference() {
    let ran = cases(&[("a\nb\nc\nd x\ne\n", "a\nb\nc\nd y\ne\n")]).run("-c 'cat -'");
    let expected = "\
`cat -` as a command on stdin/stdout, 1 case

wrong answer   1
  line 4, column 3 (token 2): expected `y`, got `x`
    - expected  + got
    2 2 │  b
    3 3 │  c
    4   │- d y
      4 │+ d x
    5 5 │  e
  input    a
           b
           c
           d x
           e
  rerun    prejudge -c 'cat -' cases/1.in

0 of 1 accepted, 1 wrong answer
";
    assert_eq!(steady(&ran), expected);
}

#[test]
fn the_rerun_line_judges_just_that_case() {
    let folder = cases(&[("1", "1")]);
    folder.write(
        "cases/it's 한 $x.json",
        r#"[{"input": "a", "expected": "a"}, {"input": "a", "expected": "b"}]"#,
    );
    let ran = folder.run("-c \"sed 's/q/r/'\" --ignore-case");
    let line = ran
        .stdout
        .lines()
        .find_map(|line| line.split_once("prejudge "))
        .unwrap()
        .1;
    folder.judge(line).verdicts("wrong_answer");
}

#[test]
fn what_a_program_prints_stays_text_in_every_format() {
    let nasty = "\x1b[2J\x07\0]]><&\"\u{9b}\u{202e}\u{ffff}";
    let folder = cases(&[(nasty, "x")]);
    folder.write("cases/\x1b[1m<.in", "");
    for format in ["human", "json", "junit", "programmers"] {
        let ran = folder.run(&format!("-c 'tee /dev/stderr' --format {format}"));
        assert!(
            !ran.exits(1)
                .stdout
                .contains(|symbol: char| symbol.is_control() && symbol != '\n'),
            "{ran:?}"
        );
    }
    folder
        .run("-c cat --color always")
        .says("\x1b[31m")
        .says(r"\x1b[2J")
        .omits("\x1b[2J");
    finish(
        folder
            .command("-c cat")
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", "1"),
    )
    .omits("\x1b");
    let report = folder.run("-c 'tee /dev/stderr' --format junit").stdout;
    let document = roxmltree::Document::parse(&report).unwrap();
    let kinds: Vec<_> = document
        .descendants()
        .filter_map(|node| Some((node.tag_name().name(), node.attribute("type")?)))
        .collect();
    assert_eq!(
        kinds,
        [("error", "no_expected"), ("failure", "wrong_answer")]
    );
}

#[test]
fn the_same_verdicts_appear_in_every_format() {
    let folder = cases(&[
        ("echo 1", "1"),
        ("echo 2", "1"),
        ("exec sleep 20", "1"),
        ("exit 1", "1"),
    ]);
    let report = folder.judge("-c sh -t 0.3");
    let json = report
        .verdicts("accepted wrong_answer time_limit runtime_error")
        .json();
    assert_eq!(
        (
            &json["version"],
            &json["summary"]["total"],
            &json["summary"]["accepted"]
        ),
        (&1.into(), &4.into(), &1.into())
    );
    let ran = folder.run("-c sh -t 0.3 --format programmers");
    let lines = Regex::new(r"\(\d+\.\d\dms(, \d+\.\dMB)?\)")
        .unwrap()
        .replace_all(&ran.stdout, "(T, M)");
    assert_eq!(
        lines,
        "테스트 1 〉 통과 (T, M)\n테스트 2 〉 실패 (T, M)\n테스트 3 〉 실패 (시간 초과)\n테스트 4 〉 실패 (런타임 에러)\n합계: 25.0 / 100.0\n"
    );
    folder
        .run("-c sh -t 0.3 --format junit")
        .says(r#"tests="4" failures="3" errors="0""#)
        .says(r#"type="time_limit""#);
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    finish(
        cases(&[("1", "2")])
            .command("-c cat")
            .stdout(Stdio::from(writer)),
    )
    .exits(1)
    .omits("panic")
    .omits("error");
}
