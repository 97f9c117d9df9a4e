//! One table of conformance cases, which every language passes. The sources are in `conformance/`.

use crate::support::{FULL_BACKEND, Folder, ROOT, installed, problem};

pub struct Language {
    pub key: &'static str,
    pub programs: &'static [&'static str],
    file: &'static str,
}

pub const LANGUAGES: [Language; 5] = [
    Language {
        key: "rust",
        programs: &["rustc"],
        file: "solution.rs",
    },
    Language {
        key: "python",
        programs: &["python3"],
        file: "solution.py",
    },
    Language {
        key: "javascript",
        programs: &["node"],
        file: "solution.js",
    },
    Language {
        key: "cpp",
        programs: &["g++"],
        file: "solution.cpp",
    },
    Language {
        key: "java",
        programs: &["javac", "java"],
        file: "Solution.java",
    },
];

impl Language {
    /// A problem whose solution is the part of this language's file that follows `== part`.
    fn problem(&self, part: &str, cases: &[(&str, &str)]) -> Folder {
        let all = std::fs::read_to_string(format!("{ROOT}/tests/cli/conformance/{}.txt", self.key))
            .unwrap();
        let source = all
            .split("\n== ")
            .find_map(|section| section.strip_prefix(&format!("{part}\n")))
            .unwrap();
        problem(self.file, source, cases)
    }

    fn conforms(&self) {
        if !installed(self.programs) {
            return;
        }
        // Programmers' form, with helpers, comments and scratch calls around it.
        let text = r#"한 \"q\" \\ \n\t\u0001 😀,]"#;
        let input =
            format!("9007199254740993, 0.1, true, \"{text}\", [[1, -2], []], [\"\", \"b\"]");
        let expected = format!(r#"["9007199254740994", "{text}", "-1", "b", "half"]"#);
        let folder = self.problem("types", &[(&input, &expected), (&input, "[]"), ("1", "[]")]);
        folder
            .judge("")
            .verdicts("accepted wrong_answer bad_case")
            .says("function solution(big, rate, flag, text, grid, words)");
        self.problem(
            "wide",
            &[
                (
                    "[9223372036854775807, -9007199254740993]",
                    "[9223372036854775807, -9007199254740993]",
                ),
                ("[9007199254740993]", "[9007199254740992]"),
            ],
        )
        .judge("")
        .verdicts("accepted wrong_answer");

        // Each source fails on its third line for 0, spins for 1 and takes a gigabyte for 2.
        let folder = self.problem("faults", &[("0", "0"), ("1", "0"), ("2", "0"), ("3", "3")]);
        let ran = folder.run("cases/1.in");
        ran.exits(1)
            .says("runtime error")
            .says(&format!("  {}:3: ", self.file))
            .says("debug 0")
            .omits(r"\tat")
            .omits("river")
            .omits("__submitted");
        folder.judge("cases/2.in -t 300ms").verdicts("time_limit");
        if FULL_BACKEND {
            self.problem("bottomless", &[("0", "0")])
                .judge("")
                .verdicts("runtime_error");
            folder
                .judge("cases/3.in cases/4.in -m 256M")
                .verdicts("memory_limit accepted");
        }

        // LeetCode's form, with nothing imported or declared.
        self.problem(
            "tree",
            &[
                ("root = [4,2,7,null,3]", "[4,7,2,null,null,3]"),
                ("[]", "[]"),
                ("[1,null,null,2]", "[]"),
            ],
        )
        .judge("")
        .verdicts("accepted accepted bad_case");
        self.problem("list", &[("[[1,2],[],[3]]", "[3,2,1]"), ("[]", "[]")])
            .judge("")
            .verdicts("accepted accepted");
        self.problem(
            "in place",
            &[
                ("numList = [3,1,2], k = 1", "[1,2,3]"),
                ("[2,1], 1", "[2,1]"),
            ],
        )
        .judge("")
        .verdicts("accepted wrong_answer");
        let folder = self.problem("two entries", &[("2", "4")]);
        folder.run("").exits(2).says("name one with --entry");
        folder.judge("--entry twice").verdicts("accepted");
        self.problem(
            "design",
            &[("[\"Counter\", \"add\"]\n[[], [1]]", "[null, 1]")],
        )
        .run("")
        .exits(2)
        .says("design problem");

        self.problem("program", &[("20\n", "40\n")])
            .run("-m 256M")
            .exits(0)
            .says("program on stdin/stdout");
        self.problem("broken", &[("1", "1")])
            .run("")
            .exits(3)
            .says(self.file)
            .omits("__submitted");

        // Right only with fresh globals, then wrong only with fresh globals.
        for (part, code) in [("counter", 0), ("warms up", 1)] {
            let folder = self.problem(part, &[]);
            folder.write("reference.rs", "pub fn solution(n: i32) -> i32 { n }");
            folder.write(
                "cases/problem.toml",
                "reference = '../reference.rs'\n[input]\nn = '1..=9'",
            );
            folder.run("stress --runs 200 --seed 1").exits(code);
        }
    }
}

macro_rules! conformance {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            LANGUAGES.iter().find(|language| language.key == stringify!($name)).unwrap().conforms();
        }
    )*};
}
conformance!(rust python javascript cpp java);

#[test]
fn python_keeps_the_judges_behaviour() {
    if !installed(&["python3"]) {
        return;
    }
    let source = "\
from collections import deque
import sys
input = sys.stdin.readline
def solution(what, depth=0):
    if what == 'deep':
        return solution(what, depth + 1) if depth < 5000 else 0
    return {'lists': (deque([1]), map(abs, [-2]), range(1)), 'one': 1, 'set': {1}, 'big': 10**40 + 1, 'float': 1e10}[what]
";
    let cases = [
        ("lists", "[[1],[2],[0]]"),
        ("one", "true"),
        ("set", "[1]"),
        ("deep", "0"),
        ("big", &format!("1{}1", "0".repeat(39))),
        ("float", "10000000001"),
        ("[1, x]", "1"),
    ];
    let ran = problem("solution.py", source, &cases).judge("");
    ran.verdicts(
        "accepted wrong_answer runtime_error runtime_error accepted wrong_answer bad_case",
    )
    .says("setrecursionlimit")
    .says("holds a set");
    // Programmers supplies no imports, and does not look at the arguments afterwards.
    problem(
        "solution.py",
        "def solution(a):\n    return Counter(a)[1]",
        &[("[1]", "1")],
    )
    .judge("")
    .verdicts("runtime_error");
    problem(
        "solution.py",
        "def solution(a):\n    a.sort()",
        &[("[2, 1]", "[1, 2]")],
    )
    .judge("")
    .verdicts("wrong_answer");
    problem(
        "solution.py",
        "class Solution:\n def half(self, n) -> int: return n / 2",
        &[("4", "2")],
    )
    .judge("")
    .verdicts("runtime_error");
    problem(
        "solution.py",
        "solution = lambda *v: sum(v)",
        &[("1, 2", "3")],
    )
    .judge("")
    .verdicts("accepted");
}

#[test]
fn pythons_entry_and_result_are_not_guessed_wrongly() {
    let rows = [
        (
            "def f(self, v):\n  v.sort(); return[42]",
            "[2,1]",
            "[1,2]",
            "wrong_answer",
        ),
        (
            "def f(self, v):\n  return 'YES'",
            "[2,1]",
            "YES",
            "accepted",
        ),
        (
            "def f(self, v):\n  v.sort()\n  return  # early",
            "[2,1]",
            "[1,2]",
            "accepted",
        ),
        (
            "def f(self, root):\n  return root.left",
            "[1]",
            "null",
            "accepted",
        ),
        (
            "def f(self, q):\n  self.left = q[0]\n  return self.left",
            "[1]",
            "1",
            "accepted",
        ),
        (
            "def f(self, v, k=0):\n  return len(v) + k",
            "[[3,3,3],6]",
            "9",
            "accepted",
        ),
        (
            "def f(self, n):\n  return 10**n",
            "5000",
            &format!("1{}", "0".repeat(5000)),
            "accepted",
        ),
    ];
    if !installed(&["python3"]) {
        return;
    }
    for (method, input, expected, verdict) in rows {
        problem(
            "solution.py",
            &format!("class Solution:\n {method}"),
            &[(input, expected)],
        )
        .judge("")
        .verdicts(verdict);
    }
    let two = "class Solution:\n def best(self, n): return -1\n def brute(self, n):\n  best = n\n  return best";
    problem("solution.py", two, &[("1", "1")])
        .run("")
        .exits(2)
        .says("--entry");
    let folder = problem(
        "solution.py",
        "def solution(n): return n\nprint(f'{solution(input())}', file=open('1.out', 'w'))",
        &[("1", "2")],
    );
    folder.run("").exits(1).says("Python program");
    assert_eq!(folder.read("cases/1.out"), "2");
}

#[test]
fn writing_a_result_is_not_the_solutions_time() {
    let source = "import time\nclass Slow:\n def tolist(self):\n  time.sleep(2.5)\n  return []\ndef solution(n): return Slow()";
    if installed(&["python3"]) {
        problem("solution.py", source, &[("1", "[]")])
            .judge("-t 200ms")
            .verdicts("accepted");
    }
}

#[test]
fn an_overloaded_helper_is_not_taken_for_the_entry() {
    let methods =
        "int solution(int[] a) { return solution(a[0]); } int solution(int n) { return n; }";
    if installed(&["g++", "javac"]) {
        problem(
            "Solution.java",
            &format!("class Solution {{ {methods} }}"),
            &[("[1]", "1")],
        )
        .run("")
        .exits(0);
        problem(
            "solution.cpp",
            "int solution(int n) { return n; } int solution(bool b) { return b; }",
            &[("1", "1")],
        )
        .run("")
        .exits(2)
        .says("rename the helper");
    }
}

#[test]
fn c_programs_are_built_and_a_crash_is_traced_to_its_line() {
    if installed(&["gcc"]) {
        let source = "#include <math.h>\n#include <stdio.h>\nint v[2];\nint main(void) {\n int n; scanf(\"%d\", &n);\n v[n] = sqrt(n);\n printf(\"%d\", v[1]);\n}";
        problem("solution.c", source, &[("1", "1"), ("400000000", "0")])
            .judge("")
            .verdicts("accepted runtime_error")
            .says("solution.c:6: signal 11");
    }
}

#[test]
fn an_unsupported_type_is_named_in_compiled_languages() {
    if installed(&["g++", "javac"]) {
        problem(
            "solution.cpp",
            "#include <set>\nint solution(std::set<int> s) { return 0; }",
            &[("[]", "0")],
        )
        .run("")
        .exits(2)
        .says("the type `set<int>");
        problem(
            "Solution.java",
            "class Solution { int solution(Thread t) { return 0; } }",
            &[("1", "0")],
        )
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
