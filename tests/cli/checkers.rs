//! Checkers and interactors, in both protocols.

use crate::support::{Folder, cases, folder, installed, problem};

#[test]
fn a_testlib_checker_gets_its_three_files_and_is_quoted() {
    let folder = cases(&[("4", "x"), ("5", "x")]);
    folder.write("my check's", "unless-equal text-of:@3 x abort unless-equal text-of:@1 text-of:@2 abort unless-equal text-of:@2 4 text-of:no");
    folder.write("no", "warn not-four exit 2");
    // The second line needs a shell.
    for before in ["", "fixture && "] {
        let checker = format!(r#"{before}fixture do "text-of:my check's" --"#);
        folder
            .judge(&format!(
                "-c 'fixture cat' --checker {}",
                shlex::try_quote(&checker).unwrap()
            ))
            .verdicts("accepted wrong_answer")
            .says("the checker says: not-four");
    }
}

#[test]
fn a_kattis_validator_reads_stdin_and_needs_no_expected_file() {
    let folder = folder(&[
        ("cases/1.in", "4"),
        ("cases/2.in", "5"),
        (
            "cases/problem.toml",
            "checker = 'fixture print text-of:@2 hear unless-equal heard 4 text-of:no exit 42 --'\nprotocol = 'kattis'",
        ),
        ("cases/no", "write @3judgemessage.txt text-of:@1 exit 43"),
    ]);
    folder
        .judge("-c 'fixture cat'")
        .verdicts("accepted wrong_answer")
        .says("says: 5");
    folder
        .judge("-c 'fixture cat' --protocol testlib --checker 'fixture exit 42 --'")
        .verdicts("checker_error checker_error")
        .says("--protocol kattis");
}

#[test]
fn a_checker_source_is_built_and_sees_a_functions_result_as_json() {
    let folder = problem(
        "solution.rs",
        "pub fn solution(n: i32) -> Vec<i32> { vec![n, 1] }",
        &[("2", "[]"), ("3", "[]")],
    );
    let checker = r#"fn main() { let got = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap(); std::process::exit((got != "[2,1]\n").into()) }"#;
    folder.write("check.rs", checker);
    folder
        .judge("--checker check.rs")
        .verdicts("accepted wrong_answer");
    folder.write("check.rs", "fn main() { oops }");
    folder
        .run("--checker check.rs")
        .exits(2)
        .says("the checker: check.rs does not compile");
}

#[test]
fn a_broken_checker_never_blames_the_solution() {
    let folder = cases(&[("1", "1")]);
    let mut checkers = vec![
        "fixture exit 3 --",
        "fixture abort --",
        "fixture sleep 30 --",
    ];
    if cfg!(unix) {
        folder.write("broken.sh", "if then");
        checkers.extend(["sh broken.sh", "sh missing.sh"]);
    }
    for checker in checkers {
        folder
            .judge(&format!("-c 'fixture cat' -t 0.5 --checker '{checker}'"))
            .verdicts("checker_error");
    }
    folder
        .run("-c 'fixture cat' --checker no-such-checker")
        .exits(2)
        .says("no-such-checker");
    if installed(&["python3"]) {
        folder.write("check.py", "print(1 / 0)");
        folder
            .judge("-c 'fixture cat' --checker check.py")
            .verdicts("checker_error")
            .says("ZeroDivisionError");
    }
}

/// An interactor that sends 21, and wants its double.
const DOUBLING: &str =
    "--interactor 'fixture say text-of:@1 hear unless-equal heard 42 text-of:no do text-of:yes --'";

fn doubling(accept: i32, reject: i32) -> Folder {
    folder(&[
        ("cases/1.in", "21"),
        ("yes", &format!("exit {accept}")),
        ("no", &format!("warn bad-double exit {reject}")),
    ])
}

#[test]
fn an_interactor_decides_in_both_protocols() {
    for (folder, protocol) in [(doubling(0, 1), "testlib"), (doubling(42, 43), "kattis")] {
        let judge = |steps: &str| {
            folder.judge(&format!(
                "{DOUBLING} --protocol {protocol} --output-limit 1M -c 'fixture {steps}'"
            ))
        };
        judge("hear double say heard").verdicts("accepted");
        judge("hear say heard")
            .verdicts("wrong_answer")
            .says("bad-double");
        judge("say 7 count exit 9").verdicts("wrong_answer");
        judge("say 7 sleep 30").verdicts("wrong_answer");
        folder.write("no", format!("say -1 sleep 0.02 {}", folder.read("no")));
        judge("say 7 hear hear exit 9").verdicts("wrong_answer");
        judge("exit 9").verdicts("runtime_error");
        judge("say 42 flood").verdicts("output_limit");
    }
    doubling(7, 7)
        .judge(&format!("{DOUBLING} -c 'fixture say 42'"))
        .verdicts("checker_error");
}

#[test]
fn a_deadlock_is_a_time_limit_with_the_dialogue_and_a_hint() {
    doubling(0, 1)
        .run(&format!("{DOUBLING} -t 0.5 -c 'fixture hear print 4 hear'"))
        .exits(1)
        .says("time limit")
        .says("judge: 21\n")
        .says("you:   4\n")
        .says("flush");
}

#[test]
fn a_checker_reads_what_a_testlib_interactor_logs() {
    let folder = folder(&[("cases/1.in", ""), ("no", "exit 1")]);
    let referees = "--interactor 'fixture hear write @2 heard --' --checker 'fixture unless-equal text-of:@2 good text-of:no --'";
    for (word, verdict) in [("good", "accepted"), ("bad", "wrong_answer")] {
        folder
            .judge(&format!("{referees} -c 'fixture say {word}'"))
            .verdicts(verdict);
    }
}
