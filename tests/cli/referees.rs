//! Checkers and interactors, in both protocols.

use crate::support::{Folder, cases, folder, installed, problem};

#[test]
fn a_testlib_checker_gets_its_three_files_and_is_quoted() {
    let folder = cases(&[("4", "x"), ("5", "x")]);
    folder.write("my check's.sh", r#"[ "$(cat "$1") $(cat "$2") $(cat "$3")" = "4 4 x" ] || { echo "not four" >&2; exit 2; }"#);
    for checker in [r#""sh \"my check's.sh\"""#, r#""true && sh my*.sh""#] {
        folder
            .judge(&format!("-c cat --checker {checker}"))
            .verdicts("accepted wrong_answer")
            .says("the checker says: not four");
    }
}

#[test]
fn a_kattis_validator_reads_stdin_and_needs_no_expected_file() {
    let folder = folder(&[
        ("cases/1.in", "4"),
        ("cases/2.in", "5"),
        (
            "cases/problem.toml",
            "checker = 'sh check.sh'\nprotocol = 'kattis'",
        ),
        (
            "cases/check.sh",
            r#"[ -f "$2" ] && [ "$(cat)" = 4 ] && exit 42; echo "got $(cat "$1")" > "$3judgemessage.txt"; exit 43"#,
        ),
    ]);
    folder
        .judge("-c cat")
        .verdicts("accepted wrong_answer")
        .says("got 5");
    folder
        .judge("-c cat --protocol testlib --checker 'exit 42 #'")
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
    for script in [
        "exit 3",
        "if then",
        "exec sh missing.sh",
        "kill -SEGV $$",
        "exec sleep 30",
    ] {
        folder.write("check.sh", script);
        folder
            .judge("-c cat -t 0.5 --checker 'sh check.sh'")
            .verdicts("checker_error");
    }
    folder
        .run("-c cat --checker no-such-checker")
        .exits(2)
        .says("no-such-checker");
    if installed(&["python3"]) {
        folder.write("check.py", "print(1 / 0)");
        folder
            .judge("-c cat --checker check.py")
            .verdicts("checker_error")
            .says("ZeroDivisionError");
    }
}

/// The interactor sends a number and wants its double.
fn doubling(accept: i32, reject: i32) -> Folder {
    let script = format!(
        r#"n=$(cat "$1"); echo "$n"; read -r got; [ "$got" = $((2 * n)) ] && exit {accept}; echo "bad double" >&2; exit {reject}"#
    );
    folder(&[("cases/1.in", "21"), ("talk.sh", &script)])
}

#[test]
fn an_interactor_decides_in_both_protocols() {
    for (folder, protocol) in [(doubling(0, 1), "testlib"), (doubling(42, 43), "kattis")] {
        let judge = |command: &str| {
            folder.judge(&format!(
                "--interactor 'sh talk.sh' --protocol {protocol} --output-limit 1M -c '{command}'"
            ))
        };
        judge("read -r n; echo $((n + n))").verdicts("accepted");
        judge("read -r n; echo $n")
            .verdicts("wrong_answer")
            .says("bad double");
        judge("echo 7; cat > /dev/null; exit 9").verdicts("wrong_answer");
        judge("echo 7; exec sleep 30").verdicts("wrong_answer");
        folder.write(
            "talk.sh",
            folder
                .read("talk.sh")
                .replace("echo \"bad", "echo -1; sleep 0.02; echo \"bad"),
        );
        judge("echo 7; read -r n; read -r verdict; exit 9").verdicts("wrong_answer");
        judge("exit 9").verdicts("runtime_error");
        judge("echo 42; head -c 9000000 /dev/zero").verdicts("output_limit");
    }
    doubling(7, 7)
        .judge("--interactor 'sh talk.sh' -c 'echo 42'")
        .verdicts("checker_error");
}

#[test]
fn a_deadlock_is_a_time_limit_with_the_dialogue_and_a_hint() {
    let ran = doubling(0, 1)
        .run("--interactor 'sh talk.sh' -t 0.2 -c 'read -r n; printf 4; read -r more'");
    ran.exits(1)
        .says("time limit")
        .says("judge: 21\n")
        .says("you:   4\n")
        .says("flush");
}

#[test]
fn a_checker_reads_what_a_testlib_interactor_logs() {
    let folder = folder(&[
        ("cases/1.in", ""),
        ("talk.sh", r#"cat > "$2""#),
        ("check.sh", r#"grep -q good "$2""#),
    ]);
    for (word, verdict) in [("good", "accepted"), ("bad", "wrong_answer")] {
        folder
            .judge(&format!(
                "--interactor 'sh talk.sh' --checker 'sh check.sh' -c 'echo {word}'"
            ))
            .verdicts(verdict);
    }
}
