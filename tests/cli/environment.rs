//! A busy machine, the user's variables and the system's limits give no false verdict.

use crate::support::{finish, installed, problem};

#[test]
#[cfg(all(target_os = "linux", not(feature = "portable")))]
fn a_case_that_gets_no_core_is_undecided() {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let (_, cores) = status.split_once("Cpus_allowed_list:\t").unwrap();
    let core = cores.split(['-', ',', '\n']).next().unwrap();
    let on_core = format!("taskset -c {core}");
    // At the lowest priority, it gets about a seventieth of the core.
    let line = format!(
        "{on_core} fixture spin 30 >/dev/null 2>&1 & \
         prejudge -t 200ms --format json -c '{on_core} nice -n 19 fixture spin 30'; \
         code=$?; kill $!; exit $code"
    );
    let ran = crate::support::cases(&[("", "")]).run_in_shell(&line);
    ran.verdicts("undecided").says("too busy");
}

#[test]
fn node_keeps_its_output_at_an_exit_and_prints_no_colour() {
    if !installed(&["node"]) {
        return;
    }
    let source = "require('fs').readFileSync(0); console.log('x'.repeat(1e6)); console.log(7); process.exit();";
    let folder = problem(
        "solution.js",
        source,
        &[("", &("x".repeat(1_000_000) + "\n7"))],
    );
    finish(folder.command("--format json").env("FORCE_COLOR", "1")).verdicts("accepted");
}

#[test]
#[cfg(unix)]
fn a_stack_that_the_system_caps_blames_no_recursion() {
    if !installed(&["node"]) {
        return;
    }
    let source = "function solution(n) { return n && solution(n - 1) + 1; }";
    let folder = problem("solution.js", source, &[("200000", "200000")]);
    let capped =
        |flags| folder.run_in_shell(&format!("ulimit -s 4096; prejudge --format json {flags}"));
    capped("")
        .verdicts("undecided")
        .says("overflowed at 4.00 MiB");
    capped("--stack-limit 4M").verdicts("runtime_error");
}

/// Python 3.12 and 3.13 need help with this, and `.ci/run` repeats it with both.
#[test]
fn python_recurses_deeply_through_a_cache() {
    if !installed(&["python3"]) {
        return;
    }
    let down = "import functools, sys, threading\nsys.setrecursionlimit(10**6)
@functools.lru_cache(None)\ndef down(n): return n and down(n - 1) + 1\n";
    for rest in [
        "class Solution:\n    def depth(self, n): return down(n)",
        "print(down(int(input())))",
        "threading.stack_size(1 << 27)\nthreading.Thread(target=lambda: print(down(int(input())))).start()",
    ] {
        let folder = problem(
            "solution.py",
            &format!("{down}{rest}"),
            &[("30000", "30000")],
        );
        folder.judge("").verdicts("accepted");
    }
}

#[test]
fn an_endless_dialogue_is_the_solutions_fault() {
    if !installed(&["python3"]) {
        return;
    }
    let source = "for _ in range(10**5): print(1, flush=True); input()";
    let folder = problem("solution.py", source, &[("", "")]);
    let interactor = "import sys\nfor _ in sys.stdin: print(sum(range(10**5)), flush=True)";
    folder.write("judge.py", interactor);
    folder
        .judge("--interactor judge.py -t 500ms")
        .verdicts("time_limit");
}
