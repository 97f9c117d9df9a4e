//! Programs that misbehave. Each runaway also stops by itself, in case we fail to stop it.

use crate::support::{
    Background, FULL_BACKEND, Folder, Ran, cases, eventually, finish, folder, problem,
};
use pretty_assertions::assert_eq;

const UNRULY: &str = r#"
use std::hint::black_box;
use std::io::Write;
use std::time::{Duration, Instant};

fn deep(n: u64) -> u64 {
    let frame = black_box([n; 8]);
    if n == 0 { 0 } else { black_box(deep(n - 1)) + frame[3] - n }
}

pub fn solution(what: String) -> u64 {
    let (start, megabyte) = (Instant::now(), || vec![b'x'; 1 << 20]);
    match &*what {
        "spin" => while start.elapsed().as_secs() < 30 {},
        "sleep" => std::thread::sleep(Duration::from_secs(30)),
        "flood" => (0..2000).for_each(|_| std::io::stdout().write_all(&megabyte()).unwrap()),
        "chatter" => (0..50).for_each(|_| std::io::stderr().write_all(&megabyte()).unwrap()),
        "hog" => drop(black_box(vec![1u8; 2 << 30])),
        "forty" => drop(black_box(vec![1u8; 40 << 20])),
        "reserve" => drop(black_box(Vec::<u8>::with_capacity(4 << 30))),
        "deep" => return deep(1_000_000),
        "abort" => std::process::abort(),
        _ => {}
    }
    0
}
"#;
const AS_PROGRAM: &str =
    r#"fn main() { println!("{}", solution(std::io::stdin().lines().next().unwrap().unwrap())) }"#;

/// Makes two problems with the same behaviour: one a function, and one a program.
fn unruly(inputs: &[&str]) -> [Folder; 2] {
    let cases: Vec<_> = inputs.iter().map(|input| (*input, "0")).collect();
    ["", AS_PROGRAM].map(|main| problem("solution.rs", &format!("{UNRULY}{main}"), &cases))
}

/// `spawn` is how the launcher is to start each case: `fork`, or `vfork` as in a release build.
fn judge_with_spawn(folder: &Folder, flags: &str, spawn: &str) -> Ran {
    finish(
        folder
            .command(&format!("{flags} --format json"))
            .env("PREJUDGE_SPAWN", spawn),
    )
}

fn mebibytes(report: &Ran) -> Vec<f64> {
    let column = report.column("memory_bytes");
    column
        .iter()
        .map(|bytes| bytes.parse::<f64>().unwrap() / f64::from(1 << 20))
        .collect()
}

fn is_running(pid: &str) -> bool {
    std::fs::read_to_string(format!("/proc/{}/stat", pid.trim()))
        .is_ok_and(|stat| !stat.contains(") Z"))
}

#[test]
fn loops_sleeps_and_floods_are_stopped() {
    for folder in unruly(&["spin", "sleep", "flood", "chatter", "abort"]) {
        folder
            .judge("cases/1.in cases/2.in -t 200ms")
            .verdicts("time_limit time_limit");
        folder
            .judge("cases/3.in cases/4.in cases/5.in --output-limit 8M")
            .verdicts("output_limit accepted runtime_error")
            .says("SIGABRT");
    }
    cases(&[("", "")])
        .judge(r#"-t 0.1 -c 'trap "" TERM; exec sleep 30'"#)
        .verdicts("time_limit");
}

#[test]
fn a_large_result_is_over_the_output_limit() {
    let folder = problem(
        "solution.rs",
        "pub fn solution(n: usize) -> Vec<u8> { vec![0; n] }",
        &[("1", "[0]"), ("1000", "[]")],
    );
    folder
        .judge("--output-limit 1K")
        .verdicts("accepted output_limit");
}

#[test]
#[cfg_attr(
    any(feature = "portable", not(target_os = "linux")),
    ignore = "needs the Linux back end"
)]
fn memory_is_the_programs_own_and_is_limited() {
    // The launcher's own peak shows through under `vfork`, and in a debug build it is not small.
    for (spawn, most_for_nothing, error) in [("fork", 4.0, 2.0), ("vfork", 6.0, 4.0)] {
        for folder in unruly(&["hog", "reserve", "forty", "nothing"]) {
            let ran = judge_with_spawn(&folder, "-m 128M", spawn);
            ran.verdicts("memory_limit accepted accepted accepted");
            let [hog, _, forty, nothing] = mebibytes(&ran)[..] else {
                panic!("{ran:?}");
            };
            assert!(
                hog < 512.0 && nothing < most_for_nothing,
                "{spawn}: {ran:?}"
            );
            assert!((forty - nothing - 40.0).abs() < error, "{spawn}: {ran:?}");
            judge_with_spawn(&folder, "cases/3.in -m 32M", spawn).verdicts("memory_limit");
        }
    }
}

#[test]
#[cfg_attr(
    any(feature = "portable", not(target_os = "linux")),
    ignore = "needs the Linux back end"
)]
fn deep_recursion_fits_the_stack_limit() {
    for folder in unruly(&["deep"]) {
        folder.judge("").verdicts("accepted");
        folder
            .judge("--stack-limit 4M")
            .verdicts("runtime_error")
            .says("stack overflow");
    }
}

#[test]
fn a_large_unread_input_does_no_harm_and_leaves_no_trace_in_the_next_case() {
    let folder = cases(&[(&"1234567\n".repeat(50 << 17), ""), ("", "")]);
    for (spawn, most) in [("fork", 4.0), ("vfork", 6.0)] {
        let ran = judge_with_spawn(&folder, "-c true -j 1", spawn);
        ran.verdicts("accepted accepted");
        if FULL_BACKEND {
            assert!(
                mebibytes(&ran).iter().all(|&memory| memory < most),
                "{spawn}: {ran:?}"
            );
        } else if cfg!(feature = "portable") {
            ran.says("memory and CPU time are not measured");
        }
    }
}

#[test]
fn the_right_answer_with_a_bad_exit_is_a_runtime_error() {
    let folder = cases(&[("1", "1")]);
    folder
        .judge("-c 'cat; exit 3'")
        .verdicts("runtime_error")
        .says("exit code 3");
    folder
        .judge("-c 'kill -SEGV $$'")
        .verdicts("runtime_error")
        .says("SIGSEGV: likely a bad index");
}

#[test]
fn a_child_that_holds_stdout_neither_delays_the_verdict_nor_survives() {
    let folder = cases(&[("1", "1")]);
    let escape = if FULL_BACKEND { "setsid" } else { "" };
    folder
        .judge(&format!("-t 2 -c '{escape} sleep 20 & echo $! > pid; cat'"))
        .verdicts("accepted");
    assert!(!FULL_BACKEND || !is_running(&folder.read("pid")));
}

#[test]
fn a_command_that_cannot_start_is_one_error() {
    let folder = cases(&[("1", "1"), ("2", "2")]);
    for command in [
        "no-such-program",
        "./notes.md",
        "./missing < /dev/null",
        "cat |",
    ] {
        let ran = folder.run(&format!("-c '{command}'"));
        let errors = ran.stderr.lines().filter(|line| line.starts_with("error:"));
        assert_eq!(errors.count(), 1, "{ran:?}");
        assert_eq!(ran.exits(2).stdout, "");
    }
    folder
        .run("-c cat --build 'echo broken >&2; exit 1'")
        .exits(3)
        .says("broken");
    folder
        .run("-c 'sh made' --build 'echo cat > made'")
        .exits(0);
}

#[test]
fn a_signal_stops_everything_and_leaves_nothing() {
    for signal in ["INT", "TERM", "KILL"] {
        // Only a launcher can clean up after a signal that cannot be caught.
        if signal == "KILL" && !FULL_BACKEND {
            continue;
        }
        let (problem, temporary) = (
            cases(&[("0", ""), ("100", ""), ("100", ""), ("100", "")]),
            folder(&[]),
        );
        let line = "-j 2 -t 100 --checker true -c 'echo $$ >> pids; exec sleep $(cat)'";
        let run = Background::start(problem.command(line).env("TMPDIR", temporary.path("")));
        run.until("accepted");
        let pids = || std::fs::read_to_string(problem.path("pids")).unwrap_or_default();
        assert!(eventually(|| pids().lines().count() == 3));
        let ran = run.signal(signal);
        if signal == "KILL" {
            assert!(eventually(|| !pids().lines().any(is_running)));
        } else {
            ran.exits(130)
                .says("interrupted: 1 of 4 accepted, 3 not run");
            assert!(!pids().lines().any(is_running));
            assert_eq!(std::fs::read_dir(temporary.path("")).unwrap().count(), 0);
        }
    }
}

#[test]
fn fail_fast_starts_nothing_after_a_failure_and_results_keep_their_order() {
    let folder = cases(&[("0.3", ""), ("0", "wrong"), ("0", "")]);
    assert_eq!(
        folder.judge("-j 3 -c 'sleep $(cat)'").column("name"),
        ["1", "2", "3"]
    );
    folder
        .judge("-j 1 --fail-fast -c 'echo >> started'")
        .verdicts("accepted wrong_answer");
    assert_eq!(folder.read("started"), "\n\n");
}
