//! Which files a run uses, what it says of the others, and how it is repeated.

use crate::support::{Folder, Ran, cases, folder, installed};
use pretty_assertions::assert_eq;

const ECHO: &str = "-c 'fixture cat'";

fn rerun(folder: &Folder, ran: &Ran) -> Ran {
    let mut lines = ran.stdout.lines();
    let line = lines
        .find_map(|line| line.trim().strip_prefix("rerun"))
        .unwrap();
    folder.run_in_shell(line.trim())
}

#[test]
fn a_solution_is_not_judged_on_the_cases_of_another() {
    let folder = folder(&[
        ("a.rs", ""),
        ("b.rs", "fn main() { println!(\"6\"); }"),
        ("a_input1.txt", "5"),
        ("a_output1.txt", "6"),
    ]);
    folder
        .run("-s b.rs .")
        .exits(2)
        .says("named for other sources");
    folder.run("-s b.rs a_input1.txt").exits(0);
    folder.write("1.in", "");
    folder.write("1.out", "6");
    let ran = folder.judge("-s b.rs .");
    ran.verdicts("accepted")
        .says("left out 1 case, such as a_input1");
}

#[test]
fn neither_a_numbered_attempt_nor_a_helper_takes_a_case_away() {
    let source = "fn main() { println!(\"1\"); }";
    let folder = crate::support::problem("1.rs", source, &[("", "1"), ("", "2")]);
    folder.write("2.rs", "");
    folder.write("big.rs", "");
    folder.write("cases/big.in", "");
    folder.write("cases/big.out", "1");
    folder.write("cases/problem.toml", "generator = '../big.rs'");
    folder
        .judge("-s 1.rs")
        .verdicts("accepted wrong_answer accepted");
}

#[test]
fn files_in_an_unknown_layout_are_named() {
    let folder = folder(&[("cases/sum.in.3", "1"), ("cases/sum.out.3", "2")]);
    folder.run(ECHO).exits(2).says("sum.in.3");
    folder.write("cases/1.in", "1");
    folder.write("cases/1.out", "1");
    folder.run(ECHO).exits(0).says("passed over 2 files");
    folder.write("cases/problem.toml", "command = 'fixture cat'");
    folder.write("solution.rb", "");
    folder.run("--all").exits(0).says("passed over 2 files");
}

#[test]
fn settings_are_found_in_another_case() {
    let folder = cases(&[("a", "A")]);
    folder.write("cases/Problem.toml", "ignore-case = true");
    folder.run(ECHO).exits(0);
}

#[test]
fn the_rerun_line_keeps_the_settings_of_a_deep_case() {
    let folder = folder(&[
        ("cases/a/b/c/d/e/1.in", "1"),
        ("cases/a/b/c/d/e/1.out", "1"),
        ("cases/problem.toml", "checker = 'fixture exit 1 --'"),
    ]);
    rerun(&folder, folder.run(ECHO).exits(1))
        .exits(1)
        .says("wrong answer");
}

#[test]
fn the_rerun_line_keeps_the_build_command() {
    let folder = folder(&[
        ("p/solution.rs", "fn main() { println!(\"2\"); }"),
        ("p/cases/1.in", ""),
        ("p/cases/1.out", "1"),
        ("p/cases/problem.toml", "build = 'fixture write built yes'"),
    ]);
    let ran = folder.run("p");
    std::fs::remove_file(folder.path("p/cases/built")).unwrap();
    rerun(&folder, ran.exits(1)).exits(1);
    assert_eq!(folder.read("p/cases/built"), "yes");
}

#[test]
fn a_statement_beside_cases_keeps_its_rules() {
    if !installed(&["python3"]) {
        return;
    }
    let statement =
        "Return them in any order.\n\nExample 1:\n\nInput: nums = [2,4]\nOutput: [2,4]\n";
    let folder = folder(&[
        ("one/question.md", statement),
        ("one/solution.py", "def solution(nums): return nums[::-1]"),
        ("one/testcases.txt", "input:\n[2,4]\noutput:\n[2,4]\n"),
    ]);
    folder.run("--all").exits(0);
    folder
        .run("one")
        .exits(0)
        .says("took `any-order = true` from one/question.md");
    folder
        .run("stress one --runs 1")
        .says("correct it.\nany-order = true\n");
    folder.run("new again --from one").exits(0);
    assert!(
        folder
            .read("again/cases/problem.toml")
            .contains("any-order = true")
    );
    folder.write("one/problem.toml", "");
    folder.run("one").exits(1);
}

#[test]
fn an_archive_shows_the_warning_of_a_pass_and_its_names_with_spaces() {
    let folder = folder(&[
        (
            "7.\u{2005}sum/a\u{2005}b.rs",
            "pub fn solution(n: i32) -> bool { (n + n) % 2 == 0 }",
        ),
        ("7.\u{2005}sum/1.in", "2000000000"),
        ("7.\u{2005}sum/1.out", "true"),
    ]);
    let ran = folder.run("--all");
    ran.exits(0)
        .says("7. sum/a b.rs")
        .says("overflow")
        .omits("2005");
    folder.run("--all --format programmers").says("overflow");
    // In data, such a space may be the whole difference.
    cases(&[("a\u{2005}b", "a b")])
        .run(ECHO)
        .exits(1)
        .says(r"a\u{2005}b");
}

#[test]
fn import_mends_half_a_case() {
    let folder = folder(&[("cases/example-1.in", "1 2\n")]);
    let page = "Sample Input 1\n1 2\n\nSample Output 1\n3\n";
    folder
        .run_on("import -", page)
        .exits(0)
        .says("which was missing");
    assert_eq!(folder.read("cases/example-1.out"), "3\n");
}

#[test]
fn an_interactive_problem_gets_no_verdict_without_its_interactor() {
    let folder = folder(&[]);
    let page = "This is an interactive problem.\n\nSample Input 1\nLOW\n\nSample Output 1\n5\n";
    folder.run_on("import -", page).exits(0);
    folder.run(ECHO).exits(2).says("--interactor");
    folder
        .run(&format!("{ECHO} --interactor 'fixture exit 0 --'"))
        .exits(0);
}

#[test]
fn a_fresh_attempt_keeps_what_its_reference_needs() {
    if !installed(&["g++"]) {
        return;
    }
    let source = "#include <two.h>
struct Solution { int thrice(int n) { return 3 * n; } int twice(int n) { return TWO * n; } };";
    let folder = folder(&[
        ("old/one/solution.cpp", source),
        ("old/one/cases/1.in", "2"),
        ("old/one/cases/1.out", "4"),
        (
            "old/one/cases/problem.toml",
            "entry = 'twice'\nsanitize = false\ncpp.flags = ['-I../../lib']",
        ),
        ("old/lib/two.h", "#define TWO 2\n"),
    ]);
    folder.run("new again --from old/one --lang rust").exits(0);
    folder.write(
        "again/solution.rs",
        "pub fn solution(n: i32) -> i32 { 2 * n }",
    );
    folder.run("stress again/cases --runs 5").exits(0);
}
