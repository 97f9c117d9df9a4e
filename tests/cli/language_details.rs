//! What is particular to one language, beyond the conformance table. Rust has a file of its own.

use crate::support::{installed, problem};

#[track_caller]
fn assert_python_verdict(source: &str, input: &str, expected: &str, verdict: &str) {
    if installed(&["python3"]) {
        problem("solution.py", source, &[(input, expected)])
            .judge("")
            .verdicts(verdict);
    }
}

#[track_caller]
fn assert_method_verdict(method: &str, input: &str, expected: &str, verdict: &str) {
    assert_python_verdict(
        &format!("class Solution:\n {method}"),
        input,
        expected,
        verdict,
    );
}

const PYTHON_RESULTS: &str = "\
from collections import deque
import sys
input = sys.stdin.readline
def solution(what, depth=0):
    if what == 'deep':
        return solution(what, depth + 1) if depth < 5000 else 0
    return {
        'lists': (deque([1]), map(abs, [-2]), range(1)),
        'one': 1,
        'set': {1},
        'big': 10**40 + 1,
        'float': 1e10,
    }[what]
";

#[test]
fn python_results_are_taken_as_a_judge_takes_them() {
    if !installed(&["python3"]) {
        return;
    }
    let cases = [
        ("lists", "[[1],[2],[0]]"),
        ("one", "true"),
        ("set", "[1]"),
        ("deep", "0"),
        ("big", &format!("1{}1", "0".repeat(39))),
        ("float", "10000000001"),
        ("[1, x]", "1"),
    ];
    problem("solution.py", PYTHON_RESULTS, &cases)
        .judge("")
        .verdicts(
            "accepted wrong_answer runtime_error runtime_error accepted wrong_answer bad_case",
        )
        .says("setrecursionlimit")
        .says("holds a set");
}

#[test]
fn programmers_supplies_no_imports_and_looks_only_at_the_result() {
    assert_python_verdict(
        "def solution(a):\n    return Counter(a)[1]",
        "[1]",
        "1",
        "runtime_error",
    );
    assert_python_verdict(
        "def solution(a):\n    a.sort()",
        "[2, 1]",
        "[1, 2]",
        "wrong_answer",
    );
}

#[test]
fn leetcode_wants_the_int_that_a_python_method_declares() {
    assert_method_verdict(
        "def half(self, n) -> int: return n / 2",
        "4",
        "2",
        "runtime_error",
    );
}

#[test]
fn a_python_method_is_in_place_only_if_it_returns_no_value() {
    assert_method_verdict(
        "def f(self, v):\n  v.sort(); return[42]",
        "[2,1]",
        "[1,2]",
        "wrong_answer",
    );
    assert_method_verdict(
        "def f(self, v):\n  return 'YES'",
        "[2,1]",
        "YES",
        "accepted",
    );
    assert_method_verdict(
        "def f(self, v):\n  v.sort()\n  return  # early",
        "[2,1]",
        "[1,2]",
        "accepted",
    );
}

#[test]
fn a_python_parameter_is_a_node_only_if_it_is_used_as_one() {
    assert_method_verdict(
        "def f(self, root):\n  return root.left",
        "[1]",
        "null",
        "accepted",
    );
    assert_method_verdict(
        "def f(self, q):\n  self.left = q[0]\n  return self.left",
        "[1]",
        "1",
        "accepted",
    );
}

#[test]
fn python_parameters_may_be_optional_or_variadic() {
    assert_method_verdict(
        "def f(self, v, k=0):\n  return len(v) + k",
        "[[3,3,3],6]",
        "9",
        "accepted",
    );
    assert_python_verdict("solution = lambda *v: sum(v)", "1, 2", "3", "accepted");
}

#[test]
fn pythons_cap_on_digits_does_not_bind_the_result() {
    let power = format!("1{}", "0".repeat(5000));
    assert_method_verdict(
        "def f(self, n):\n  return 10**n",
        "5000",
        &power,
        "accepted",
    );
}

#[test]
fn a_variable_that_is_named_like_a_method_is_no_call_of_it() {
    if installed(&["python3"]) {
        let source = "class Solution:\n def best(self, n): return -1\n def brute(self, n):\n  best = n\n  return best";
        problem("solution.py", source, &[("1", "1")])
            .run("")
            .exits(2)
            .says("--entry");
    }
}

#[test]
fn a_python_program_may_read_in_an_f_string_and_does_not_run_among_the_cases() {
    if installed(&["python3"]) {
        let source =
            "def solution(n): return n\nprint(f'{solution(input())}', file=open('1.out', 'w'))";
        let folder = problem("solution.py", source, &[("1", "2")]);
        folder.run("").exits(1).says("Python program");
        assert_eq!(folder.read("cases/1.out"), "2");
    }
}

#[test]
fn writing_a_result_is_not_the_solutions_time() {
    let source = "\
import time
class Slow:
    def tolist(self):
        time.sleep(2.5)
        return []
def solution(n): return Slow()";
    if installed(&["python3"]) {
        problem("solution.py", source, &[("1", "[]")])
            .judge("-t 200ms")
            .verdicts("accepted");
    }
}

#[test]
fn an_overloaded_java_helper_is_not_taken_for_the_entry_point() {
    let source = "class Solution {
        int solution(int[] a) { return solution(a[0]); }
        int solution(int n) { return n; }
    }";
    if installed(&["javac"]) {
        problem("Solution.java", source, &[("[1]", "1")])
            .run("")
            .exits(0);
    }
}

#[test]
fn a_cpp_list_is_counted_past_brackets_and_commas_in_its_strings() {
    if installed(&["g++"]) {
        let source = "using Rows = std::vector<std::vector<std::string>>;\n\
                      Rows solution(Rows rows) { return rows; }";
        let rows = r#"[["],", "\"[", "\\", "\u001f"], [], [""]]"#;
        problem("solution.cpp", source, &[(rows, rows)])
            .judge("")
            .verdicts("accepted");
    }
}

#[test]
fn cpp_overloads_that_cannot_be_told_apart_are_refused() {
    let source = "int solution(int n) { return n; } int solution(bool b) { return b; }";
    if installed(&["g++"]) {
        problem("solution.cpp", source, &[("1", "1")])
            .run("")
            .exits(2)
            .says("rename the helper");
    }
}

#[test]
fn c_programs_are_built_and_a_crash_is_traced_to_its_line() {
    let source = r#"#include <math.h>
        #include <stdio.h>
        int v[2];
        int main(void) {
            int n; scanf("%d", &n);
            v[n] = sqrt(n);
            printf("%d", v[1]);
        }"#;
    if installed(&["gcc"]) {
        let ran = problem("solution.c", source, &[("1", "1"), ("400000000", "0")]).judge("");
        ran.verdicts("accepted runtime_error");
        if crate::support::HAS_SANITIZERS {
            ran.says("solution.c:6: signal 1");
        }
    }
}

#[test]
fn an_unsupported_cpp_type_is_named() {
    let source = "#include <set>\nint solution(std::set<int> s) { return 0; }";
    if installed(&["g++"]) {
        problem("solution.cpp", source, &[("[]", "0")])
            .run("")
            .exits(2)
            .says("the type `set<int>");
    }
}

#[test]
fn an_unsupported_java_type_is_named() {
    let source = "class Solution { int solution(Thread t) { return 0; } }";
    if installed(&["javac"]) {
        problem("Solution.java", source, &[("1", "0")])
            .run("")
            .exits(2)
            .says("java.lang.Thread");
    }
}

#[test]
fn a_missing_toolchain_is_named_and_can_be_set() {
    let folder = problem(
        "solution.py",
        "def solution(n):\n    assert False\n    return n",
        &[("1", "1")],
    );
    folder.write(
        "cases/problem.toml",
        "[python]\ninterpreter = 'no-such-pypy'",
    );
    folder
        .run("")
        .exits(2)
        .says("needs `no-such-pypy`, which was not found; install it");
    if installed(&["python3"]) {
        folder.write(
            "cases/problem.toml",
            "[python]\ninterpreter = 'python3'\nflags = ['-O']",
        );
        folder.run("").exits(0);
    }
}

#[track_caller]
fn assert_accepted(tool: &str, file: &str, source: &str, case: (&str, &str)) {
    if installed(&[tool]) {
        problem(file, source, &[case])
            .judge("")
            .verdicts("accepted");
    }
}

#[test]
fn a_cpp_source_may_have_its_own_aliases_and_nested_classes() {
    for source in [
        "typedef struct { int cost, next; } Node;\nint solution(int n) { Node a{0, n}; return a.next; }",
        "struct Item { int next; }; using Node = Item;\nint solution(int n) { return Node{n}.next; }",
        "class Solution { public: class Inner { private: int a; };\nint same(int n) { return n; } };",
    ] {
        assert_accepted("g++", "solution.cpp", source, ("1", "1"));
    }
}

#[test]
fn a_go_variable_may_have_a_packages_name() {
    let source = "var heap = struct{ Size int }{1}
        func count(head *ListNode) int {
            var list = head
            bits := bits.OnesCount(uint(list.Val))
            return bits + heap.Size
        }";
    assert_accepted("go", "solution.go", source, ("[7]", "4"));
}

#[test]
fn kotlins_main_may_be_in_a_class_of_any_name() {
    for source in [
        "@file:JvmName(\"Main\")\nfun main() = println(readLine())",
        "class Other {}\nobject Main { @JvmStatic fun main(a: Array<String>) = println(readLine()) }",
    ] {
        assert_accepted("kotlinc", "solution.kt", source, ("1", "1"));
    }
}

#[test]
fn a_c_list_of_copied_strings_is_whole_with_no_expected_length() {
    if !installed(&["gcc"]) {
        return;
    }
    let source = "#include <stdlib.h>\n#include <string.h>
        char** solution(int n) {
            char** words = malloc(n * sizeof *words);
            for (int i = 0; i < n; ++i) words[i] = strdup(\"a\");
            return words;
        }";
    let folder = problem("solution.c", source, &[("1", r#"["a"]"#)]);
    folder.run_on("run", "2").exits(0).says(r#"["a","a"]"#);
}

#[test]
fn a_source_that_a_flag_links_is_never_stale() {
    if !installed(&["javac"]) {
        return;
    }
    let source = "class Solution { int solution(int n) { return Helper.of(n); } }";
    let folder = problem("Solution.java", source, &[("1", "2")]);
    folder.write("cases/problem.toml", "java.flags = ['../lib/Helper.java']");
    for (factor, verdict) in [(2, "accepted"), (5, "wrong_answer")] {
        let helper = format!("class Helper {{ static int of(int n) {{ return {factor} * n; }} }}");
        folder.write("lib/Helper.java", helper);
        folder.judge("").verdicts(verdict);
    }
}

#[test]
fn leetcodes_rand_is_a_lack_of_ours_and_no_compile_error() {
    let source = "impl Solution { pub fn pick(n: u8) -> u8 { n & rand::random::<u8>() } }";
    problem("solution.rs", source, &[("0", "0")])
        .run("")
        .exits(2)
        .says("rand = \"0.8\"");
}
