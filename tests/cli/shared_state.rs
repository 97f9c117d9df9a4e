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
    let source = "class Solution:\n    def pick(self, n): return random.random()";
    let folder = problem("solution.py", source, &[]);
    folder.write("cases/problem.toml", "[input]\nn = '1..=9'");
    folder.run("stress --runs 4").exits(0);
}
