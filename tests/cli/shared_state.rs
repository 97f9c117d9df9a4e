//! LeetCode runs all tests in one process. The conformance table has this for each language.

use crate::support::{installed, problem};

const LEAKY: &str = "class Solution:\n    def tally(self, n, seen=[]):\n        seen.append(n)\n        return sum(seen)";

#[test]
fn a_default_argument_fails_on_leetcode_but_not_on_programmers() {
    if !installed(&["python3"]) {
        return;
    }
    let folder = problem("solution.py", LEAKY, &[("3", "3"), ("2", "2")]);
    insta::assert_snapshot!(folder.run("").exits(1).steady_stdout());
    // A single case follows itself.
    folder.judge("cases/2.in").verdicts("wrong_answer");
    folder.write("solution.py", LEAKY.replace("tally", "solution"));
    folder.judge("").verdicts("accepted accepted");
}

#[test]
fn stress_saves_the_two_inputs_that_show_it() {
    if !installed(&["python3"]) {
        return;
    }
    let source = "class Solution:\n    best = 0\n    def same(self, n):
        Solution.best = max(Solution.best, n)\n        return Solution.best";
    let folder = problem("solution.py", source, &[]);
    folder.write("cases/problem.toml", "[input]\nn = '1..=9'");
    let ran = folder.run("stress --runs 40 --seed 1");
    ran.exits(1)
        .says("saved as cases/stress-2.in, after 1 case");
    folder.judge("").verdicts("no_expected wrong_answer");
}

#[test]
fn a_random_answer_is_not_taken_for_state() {
    if !installed(&["python3"]) {
        return;
    }
    let source = "class Solution:\n    def pick(self, n): return random.randrange(3)";
    let folder = problem("solution.py", source, &[]);
    folder.write("cases/problem.toml", "[input]\nn = '1..=9'");
    folder.run("stress --runs 4").exits(0);
    folder.write("cases/1.in", "1");
    folder.judge("").verdicts("no_expected");
}

#[test]
fn export_runs_the_sequence_on_the_file_that_is_submitted() {
    let source = "thread_local!(static SUM: std::cell::Cell<i32> = Default::default());
impl Solution { pub fn same(n: i32) -> i32 { if cfg!(local) { SUM.set(0) } SUM.set(SUM.get() + n); SUM.get() } }";
    let folder = problem("solution.rs", source, &[("3", "3")]);
    folder.write("cases/problem.toml", "rust.flags = ['--cfg', 'local']");
    folder.run("").exits(0);
    folder.run("export").exits(1).says("in one process");
}
