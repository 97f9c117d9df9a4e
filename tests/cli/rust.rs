//! Rust functions: signatures, panics, overflow and what must never pass.

use crate::support::problem;
use pretty_assertions::assert_eq;

#[test]
fn every_ordinary_type_makes_the_round_trip() {
    let source = r#"
        //! Inner attributes and a private function are fine.
        #![deny(warnings)]
        use std::collections::{BTreeMap, HashMap as Map};
        type Grid<T> = Vec<Vec<T>>;
        const N: usize = 2;
        type Numbers = (i8, u8, i64, u64, i128, u128);
        type Texts<'a> = (char, String, &'a str, Vec<&'a str>);
        type Others<'a> = (&'a [f64], [[bool; N]; 1], Option<f32>, Grid<usize>, Map<String, i16>, &'a BTreeMap<String, Vec<u32>>);
        fn solution<'a>(n: Numbers, mut t: Texts<'a>, (a, b, c, d, e, f): Others<'a>) -> (Numbers, Texts<'a>, Others<'a>) {
            t.1.push('!');
            (n, t, (a, b, c, d, e, f))
        }
        fn main() {}"#;
    let numbers = format!(
        "[-128, 255, {}, {}, {}, {}]",
        i64::MIN,
        u64::MAX,
        i128::MIN,
        u128::MAX
    );
    let others =
        r#"[[1e-7, 2, -1.5e300], [[true, false]], null, [[], [7]], {"a:,": -1, "": 2}, {"k": []}]"#;
    let texts = |mark| format!(r#"["한", "a\"\\\n\u0001😀{mark}", "]", ["", ","]]"#);
    let (input, expected) = (
        format!("{numbers}\n{}\n{others}", texts("")),
        format!("[{numbers}, {}, {others}]", texts("!")),
    );
    let off_by_one = expected.replace("211455", "211454");
    let ran = problem(
        "solution.rs",
        source,
        &[(&input, &expected), (&input, &off_by_one)],
    )
    .judge("");
    ran.verdicts("accepted wrong_answer")
        .says("result[0][5]: expected 340282366920938463463374607431768211454");
}

#[test]
fn a_function_that_returns_nothing_is_judged_on_its_mutable_argument() {
    let source = "pub fn solution(by: &usize, items: &mut [i32]) { items.rotate_left(*by) }";
    problem(
        "solution.rs",
        source,
        &[("1, [1,2,3]", "[2,3,1]"), ("1, [1,2]", "[1,2]")],
    )
    .judge("")
    .verdicts("accepted wrong_answer");
}

#[test]
fn every_spelling_of_the_arguments_means_the_same() {
    let inputs = [
        "[3, 3]\n6",
        "[3, 3], 6",
        "numList = [3, 3], target = 6",
        r#"{"target": 6, "num_list": [3, 3]}"#,
        "[[3, 3], 6]",
        "{3,\n 3,}\t6 // six",
    ];
    let source = "pub fn solution(num_list: Vec<i32>, target: i32) -> i32 { num_list.iter().sum::<i32>() * 10 + target }";
    problem(
        "src/solution.rs",
        source,
        &inputs.map(|input| (input, "66")),
    )
    .judge("")
    .verdicts(&["accepted"; 6].join(" "));
}

#[test]
fn a_bad_case_names_its_place_and_the_others_still_run() {
    let cases = [
        ("[[1],[2,\"x\"]]", "1"),
        ("[[1],\n[2", "1"),
        ("[[1]], 2", "1"),
        ("[[2147483648]]", "1"),
        ("[[1]]", "yes"),
        ("[[1]]", ""),
        ("board = [[1]]", "1"),
        ("[[1]]", "1"),
    ];
    let ran = problem(
        "solution.rs",
        "pub fn solution(grid: Vec<Vec<i32>>) -> u8 { grid.len() as u8 }",
        &cases,
    )
    .judge("");
    assert_eq!(
        ran.verdicts(&("bad_case ".repeat(7) + "accepted"))
            .column("message")[..7],
        [
            "cases/1.in: grid[1][1]: expected i32, found \"x\"",
            "cases/2.in: line 2: the closing `]` is missing",
            "cases/3.in: solution(grid) takes 1 argument, but the case gives 2",
            "cases/4.in: grid[0][0]: expected i32, found 2147483648",
            "cases/5.out: result: expected u8, found \"yes\"",
            "cases/6.out: line 1: expected a value, found the end",
            "cases/7.in: `board` is not a parameter of solution(grid)",
        ]
    );
}

#[test]
fn what_cannot_be_called_is_named() {
    let sources = [
        (
            "pub struct Point; pub fn solution(p: Vec<Point>) -> usize { p.len() }",
            2,
            "the type `Point`",
        ),
        (
            "pub fn solution<T: Copy>(p: T) -> T { p }",
            2,
            "the generic type `T: Copy`",
        ),
        (
            "pub fn solution(p: i32) { let _ = p; }",
            2,
            "no `&mut` parameter",
        ),
        (
            "impl Solution { pub fn f(t: Option<TreeNode>) { let a = 1 a } }",
            3,
            "due to 1 previous error",
        ),
        (
            "pub fn solve(p: i32) -> i32 { p }",
            2,
            "has no function `solution`",
        ),
        (
            "use itertools::Itertools;\npub fn solution(p: i32) -> i32 { p }",
            2,
            "itertools = \"*\"",
        ),
        (
            "pub fn solution(p: i32) -> i32 {\n    p +\n}",
            3,
            "--> solution.rs:3:1",
        ),
        (
            "pub fn solution(p: i32) -> i32 {\n    \"p\"\n}",
            3,
            "--> solution.rs:2:5",
        ),
    ];
    for (source, code, message) in sources {
        problem("solution.rs", source, &[("1", "1")])
            .run("")
            .exits(code)
            .says(message)
            .omits("__");
    }
}

#[test]
fn nothing_passes_by_accident() {
    let source = r#"
        pub fn solution(n: i32) -> f64 {
            println!("5 1.0");
            if n == 0 { std::process::exit(0) }
            if n == 1 { f64::NAN } else { 1.0 }
        }"#;
    let folder = problem(
        "solution.rs",
        source,
        &[
            ("0", "1"),
            ("1", "NaN"),
            ("2", "1.0000000001"),
            ("2", "1.00001"),
        ],
    );
    folder.write("cases/5.in", "2");
    let ran = folder.judge("");
    ran.verdicts("runtime_error wrong_answer accepted wrong_answer no_expected")
        .says("exited before returning")
        .says("within 1e-5");
    folder
        .judge("cases/2.in --checker 'fixture --'")
        .verdicts("wrong_answer");
}

#[test]
fn a_panic_shows_the_users_line_and_the_debug_prints() {
    let source = "pub fn solution(v: Vec<i32>) -> i32 {\n    println!(\"seen {}\", v.len());\n    v.iter().step_by(v.len() - 1).count() as i32\n        + v[2]\n}";
    let ran = problem(
        "solution.rs",
        source,
        &[("[1,2]", "0"), ("[1]", "0"), ("[1,2,3]", "5")],
    )
    .run("");
    ran.exits(1)
        .says("solution.rs:4: index out of bounds")
        .says("solution.rs:3: assertion failed")
        .says("seen 2")
        .omits("seen 3")
        .omits("RUST_BACKTRACE");
}

#[test]
fn an_overflow_is_judged_as_a_judge_would_with_a_warning() {
    let source = "pub fn solution(v: Vec<i32>) -> i32 {\n    let first = v[0] + 1;\n    v.iter().sum::<i32>().max(first)\n}";
    let ran = problem(
        "solution.rs",
        source,
        &[
            ("[2147483647]", "2147483647"),
            ("[1,2147483647]", "2147483647"),
            ("[1]", "2"),
        ],
    )
    .judge("");
    let warning = |line| {
        format!(
            "solution.rs:{line}: attempt to add with overflow; judged with wrapping, as on a judge"
        )
    };
    assert_eq!(
        ran.verdicts("accepted wrong_answer accepted")
            .column("warning"),
        [warning(2), warning(3), "null".to_owned()]
    );
}

#[test]
fn style_is_detected_and_can_be_overridden() {
    let helper = "fn solution(n: usize) -> usize { n * 2 }\n";
    let program = format!(
        "{helper}fn main() {{ let n = std::io::stdin().lines().count(); println!(\"{{}}\", solution(n)) }}"
    );
    let folder = problem("solution.rs", &program, &[("5", "2")]);
    folder
        .run("")
        .exits(0)
        .says("solution.rs: Rust program on stdin/stdout");
    folder
        .run("--style function")
        .exits(1)
        .says("expected 2, got 10");
    folder.write(
        "solution.rs",
        format!("{helper}// no stdin here\nfn main() {{ println!(\"{{}}\", solution(1)) }}"),
    );
    folder
        .run("")
        .exits(1)
        .says("solution.rs: Rust function solution(n)");
    folder.run("--style stdio").exits(0);
}

#[test]
fn the_edition_can_be_set() {
    let source =
        "pub fn solution(n: Option<i32>) -> i32 { if let Some(n) = n && n > 0 { n } else { 0 } }";
    let folder = problem("solution.rs", source, &[("3", "3")]);
    folder.run("").exits(2).says("--edition=2024");
    folder.write("cases/problem.toml", "[rust]\nflags = ['--edition=2024']");
    folder.run("").exits(0);
    folder.write("cases/problem.toml", "[rust]\nflags = ['--no-such-flag']");
    folder.run("").exits(2).says("no-such-flag");
}

#[test]
fn a_shebang_or_a_public_method_on_self_does_not_hide_the_function() {
    let source = "#!/usr/bin/env rust-script
        impl Solution {
            pub fn helper(&self) {}
            fn twice(n: i32) -> i32 { 2 * n }
        }
        fn main() {}";
    problem("solution.rs", source, &[("2", "4")])
        .judge("")
        .verdicts("accepted");
}
