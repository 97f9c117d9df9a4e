//! Things that must be read or reported, and never passed over.

use crate::support::{cases, finish, folder, installed, problem};

#[test]
fn the_files_of_other_tools_are_read_as_they_are() {
    let cph = r#"{"name": "A", "input": {"type": "stdin"}, "tests": [{"id": 1, "input": "1", "output": "1"}]}"#;
    for (files, name) in [
        (&[("c/in_1.txt", "1"), ("c/out_1.txt", "1")][..], "in_1"),
        (&[("c/in1.txt", "1"), ("c/ans1.txt", "1")], "in1"),
        (&[("c/in/in1.txt", "1"), ("c/out/in1.txt", "1")], "in1"),
        (
            &[("c/a_input0.txt", "1"), ("c/a_output0.txt", "1")],
            "a_input0",
        ),
        (
            &[("c/a.in1", "1"), ("c/a.ans1", "1"), ("c/a.out1", "2")],
            "a.in1",
        ),
        (&[("c/.cph/.a.cpp_0f.prob", cph)], "a.cpp/1"),
    ] {
        let folder = folder(files);
        assert_eq!(
            folder
                .judge("-c 'fixture cat' c")
                .verdicts("accepted")
                .column("name"),
            [name]
        );
        let failed = folder.run("-c 'fixture say 9' c");
        let (_, rerun) = failed.stdout.split_once("rerun    prejudge ").unwrap();
        folder
            .judge(rerun.lines().next().unwrap())
            .verdicts("wrong_answer");
    }
    let competitest = folder(&[]);
    competitest.write(
        "c/a.testcases",
        b"\x81\x00\x82\xa5input\xa11\xa6output\xa11",
    );
    competitest.judge("-c 'fixture cat' c").verdicts("accepted");
}

#[test]
fn a_source_gets_only_its_own_cases_from_beside_it() {
    let source = "fn main() { println!(\"1\") }";
    let folder = folder(&[
        ("a.rs", source),
        ("a.in1", ""),
        ("a.ans1", "1"),
        ("b.in1", ""),
        ("b.ans1", "2"),
    ]);
    assert_eq!(
        folder.judge("-s a.rs").verdicts("accepted").column("name"),
        ["a.in1"]
    );
}

#[test]
fn json_that_looks_like_a_case_is_reported() {
    let folder = cases(&[("1", "1")]);
    folder.write("cases/2.json", r#"{"args": [1], "result": 5}"#);
    folder.write(
        "cases/3.json",
        r#"{"cases": [{"input": "1", "output": "2"}]}"#,
    );
    folder.write("cases/config.json", r#"{"output": "dist"}"#);
    folder
        .judge("-c 'fixture cat'")
        .verdicts("accepted bad_case wrong_answer")
        .says("2.json");
}

#[test]
fn every_format_shows_a_warning_and_junit_a_failed_build() {
    let folder = problem(
        "solution.rs",
        "fn solution(n: u8) -> u8 { n + 1 }",
        &[("255", "0")],
    );
    for format in ["human", "json", "junit", "programmers"] {
        folder
            .run(&format!("--format {format}"))
            .exits(0)
            .says("with overflow");
    }
    folder.run("-e 6").says("a tolerance of 1 or more");
    folder.run("-e 0.5").omits("tolerance");

    folder.write("solution.rs", "fn solution(n: u8) -> u8 { n < }");
    let ran = folder.run("--format junit");
    let report = roxmltree::Document::parse(&ran.exits(3).stdout).unwrap();
    let error = report
        .descendants()
        .find(|node| node.has_tag_name("error"))
        .unwrap();
    assert_eq!(
        error.attribute("message"),
        Some("solution.rs does not compile")
    );
}

#[test]
fn export_overwrites_nothing_that_the_problem_uses() {
    let folder = problem(
        "solution.rs",
        "fn solution(n: i32) -> i32 { n }",
        &[("1", "1")],
    );
    folder.write("brute.rs", "mod tools; fn solution(n: i32) -> i32 { n }");
    folder.write("tools.rs", "pub fn kept() {}");
    folder.write("cases/problem.toml", "reference = '../brute.rs'");
    for file in [
        "brute.rs",
        "tools.rs",
        "cases/1.in",
        "cases/1.out",
        "./cases/problem.toml",
    ] {
        let before = folder.read(file);
        folder
            .run(&format!("export -o {file}"))
            .exits(2)
            .says("which the problem uses");
        assert_eq!(folder.read(file), before);
    }
}

#[test]
fn an_imported_table_keeps_its_order_and_its_quoting() {
    let source = "fn solution(n: usize, digits: String) -> String { digits.repeat(n) }";
    let folder = folder(&[
        ("solution.rs", source),
        ("page.txt", "digits\tn\tresult\n10\t2\t1010\n"),
    ]);
    folder.run("import page.txt").exits(0);
    assert_eq!(folder.read("cases/example-1.in"), "10\n2\n");
    folder.write("cases/mine.in", "1, \"7\"");
    folder.write("cases/mine.out", "7");
    folder.judge("").verdicts("accepted bad_case");

    folder.run("import page.txt").omits("added");
    folder.write("cases/problem.toml", "jobs = 1");
    folder
        .run("import page.txt")
        .says("added example-arguments");
    let settings = folder.read("cases/problem.toml");
    assert!(
        settings.starts_with("jobs = 1\nexample-arguments = [\"digits\", \"n\"]"),
        "{settings}"
    );
}

#[test]
fn digits_as_text_are_undecided_only_after_an_unquoted_table() {
    if installed(&["python3"]) {
        for (cell, verdict) in [
            ("ab", "undecided"),
            ("\"ab\"", "wrong_answer"),
            ("5", "wrong_answer"),
        ] {
            let page = format!("s\tresult\n{cell}\t101\n");
            let folder = folder(&[
                ("solution.py", "def solution(s): return '101'"),
                ("page.txt", &page),
            ]);
            folder.run("import page.txt").exits(0);
            folder.judge("").verdicts(verdict);
            folder.write("no.py", "def check(s, result): return False");
            folder.judge("--checker no.py").verdicts("wrong_answer");
        }
    }
}

#[test]
fn a_stub_compiles_whatever_its_parameters_are_called() {
    let names = "answer None Some Self EOF unix typeof volatile int int_ arguments";
    let page = format!(
        "{}\tresult\n{}7\n",
        names.replace(' ', "\t"),
        "1\t".repeat(names.split(' ').count())
    );
    for (tool, language) in [
        ("rustc", "rust"),
        ("python3", "python"),
        ("node", "javascript"),
        ("g++", "cpp"),
        ("javac", "java"),
    ] {
        if installed(&[tool]) {
            let folder = folder(&[("page.txt", &page)]);
            folder
                .run(&format!("new . --from page.txt --lang {language}"))
                .exits(0);
            folder.judge("").verdicts("wrong_answer");
        }
    }
}

#[test]
fn the_rerun_line_can_be_pasted_whatever_the_name() {
    if installed(&["bash"]) {
        let folder = problem(
            "두\u{2005}수's.rs",
            "fn solution(n: i32) -> i32 { n }",
            &[("1", "2")],
        );
        let ran = folder.run("-s \"두\u{2005}수's.rs\"");
        let (_, rerun) = ran.stdout.split_once("rerun    prejudge").unwrap();
        let line = format!("\"$0\"{}", rerun.lines().next().unwrap());
        let mut bash = std::process::Command::new("bash");
        bash.args(["-c", &line, env!("CARGO_BIN_EXE_prejudge")])
            .current_dir(folder.path(""));
        finish(bash.env("PREJUDGE_CACHE", folder.path("cache")))
            .exits(1)
            .says("wrong answer");
    }
}

#[test]
fn a_failure_in_a_shared_folder_is_saved_for_its_own_source() {
    let folder = crate::support::folder(&[
        ("a.rs", "pub fn solution(n: i32) -> i32 { 6 / n }"),
        ("a.in1", "2"),
        ("a.ans1", "3"),
        ("b.rs", "pub fn solution(word: String) -> String { word }"),
        ("b.in1", "\"x\""),
        ("b.ans1", "\"x\""),
        ("right.rs", "pub fn solution(_: i32) -> i32 { 3 }"),
        ("problem.toml", "[input]\nn = '1..=2'"),
    ]);
    folder.run("stress . -s a.rs --reference right.rs").exits(1);
    folder.judge(". -s a.rs").verdicts("accepted wrong_answer");
    folder.judge(". -s b.rs").verdicts("accepted");
}
