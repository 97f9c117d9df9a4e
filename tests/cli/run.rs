//! `run`: one run, with nothing clipped or compared.

use crate::support::{finish, installed, problem};
use pretty_assertions::assert_eq;

const TALKATIVE: &str = r#"pub fn solution(n: usize) -> Vec<usize> {
    for _ in 0..n { println!("{}", "x".repeat(200)); }
    print!("no line end");
    std::io::Write::flush(&mut std::io::stdout()).unwrap();
    vec![n, 10 / n]
}"#;

#[test]
fn every_print_is_shown_and_the_result_is_the_last_line() {
    let folder = problem("solution.rs", TALKATIVE, &[("5", "not an answer [")]);
    folder.write("cases/problem.toml", "output-limit = '1K'");
    let ran = folder.run_on("run", "n = 500\n");
    let lines = format!("{}\n", "x".repeat(200)).repeat(500);
    assert_eq!(ran.exits(0).stdout, lines + "no line end\n[500,0]\n");
    assert!(ran.stderr.contains("finished  time "), "{ran:?}");

    folder.write("mine.txt", "5");
    for case in ["1", "cases/1", "cases/1.in", "mine.txt"] {
        assert!(
            folder
                .run(&format!("run {case}"))
                .exits(0)
                .stdout
                .ends_with("\n[5,2]\n")
        );
    }
    folder
        .run("run 2")
        .exits(2)
        .says("neither a case nor a file");
    folder
        .run("run solution.rs")
        .exits(2)
        .says("run -s solution.rs");
    folder
        .run_on("run", "\"a\"")
        .exits(2)
        .says("standard input");
}

#[test]
fn a_crash_or_a_limit_is_exit_1_and_a_report_points_here() {
    let folder = problem("solution.rs", TALKATIVE, &[("0", "[]"), ("0", "[]")]);
    let report = folder.run("-t 2").steady_stdout();
    assert_eq!(
        report
            .matches("inspect  prejudge -t 2 run cases/1.in")
            .count(),
        1
    );
    assert!(!report.contains("run cases/2.in"));
    folder
        .run("-t 2 run cases/1.in")
        .exits(1)
        .says("  solution.rs:5: attempt to divide by zero")
        .omits("__submitted");

    let spinning = "fn main() { let start = std::time::Instant::now(); while start.elapsed().as_secs() < 30 {} }";
    folder.write("solution.rs", spinning);
    folder.run("run 1 -t 100ms").exits(1).says("time limit");
}

#[test]
fn a_silent_crash_on_piped_input_still_gets_its_line() {
    // MinGW has no sanitizer to find the line with.
    if cfg!(unix) && installed(&["gcc"]) {
        let source = "#include <stdio.h>\nint main() { long n; scanf(\"%ld\", &n);\nreturn *(volatile int*)n; }";
        let folder = problem("solution.c", source, &[]);
        folder.run_on("run", "0\n").exits(1).says("solution.c:3: ");
    }
}

#[test]
fn a_program_with_named_files_gets_its_input_there() {
    let source = r#"fn main() { std::fs::copy("a.in", "a.out").unwrap(); }"#;
    let folder = problem("solution.rs", source, &[]);
    let ran = folder.run_on("run --input-file a.in --output-file a.out", "7\n");
    assert_eq!(ran.exits(0).stdout, "7\n");
}

#[test]
fn a_near_miss_of_a_command_gets_the_right_one() {
    let folder = problem(
        "solution.rs",
        "pub fn solution(n: i32) -> i32 { n }",
        &[("1", "1")],
    );
    for (line, advice) in [
        ("1", "did you mean `cases/1`?"),
        ("debug 1", "did you mean `run --debug`?"),
        ("run n=12345", "to type an input"),
        ("stress solution.rs", "`--reference solution.rs`"),
    ] {
        folder.run(line).exits(2).says(advice);
    }
}

#[test]
fn with_no_debugger_the_command_is_printed() {
    let folder = problem(
        "solution.rs",
        "pub fn solution(n: i32) -> i32 { n }",
        &[("1", "1")],
    );
    // The compiler needs its linker, so the build is cached first, and then the PATH is emptied.
    let sysroot = finish(std::process::Command::new("rustc").arg("--print=sysroot")).stdout;
    folder.write(
        "cases/problem.toml",
        format!("[rust]\ncompiler = '{}/bin/rustc'", sysroot.trim()),
    );
    folder.run_on("run --debug 1", "quit\n");
    let ran = finish(folder.command("run --debug 1").env("PATH", ""));
    ran.exits(2).says("is not installed").says("solution.rs");
    assert!(
        ran.stdout.contains("db ") && ran.stdout.contains("PREJUDGE_RESULTS="),
        "{ran:?}"
    );
    folder
        .run("run --debug -c rustc 1")
        .exits(2)
        .says("needs a source");
}

#[test]
fn cases_that_all_miss_the_signature_are_told_once() {
    let folder = problem(
        "solution.rs",
        "pub fn solution(a: i32, b: i32) -> i32 { a + b }",
        &[("[1]", "1"); 5],
    );
    let ran = folder.run("");
    ran.exits(1)
        .says("none of the 5 cases fits solution(a, b)")
        .says("prejudge new DIR");
    assert_eq!(ran.stdout.matches("bad case ").count(), 1, "{ran:?}");
    folder.write("cases/6.json", r#"{"input": [1, 2], "expected": 3}"#);
    assert_eq!(
        folder
            .run("")
            .omits("none of")
            .stdout
            .matches("bad case ")
            .count(),
        5
    );
}
