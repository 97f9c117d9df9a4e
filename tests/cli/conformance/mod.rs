//! The conformance table: rows that each language has to pass.
//!
//! Each row is a function here, and becomes one test for each language. A language's sources are in
//! the `.txt` file of its name, each under a line such as `== tree`.

mod kinds;

use crate::support::{FULL_BACKEND, Folder, HAS_SANITIZERS, ROOT, folder, installed, problem};
use kinds::*;

pub struct Language {
    key: &'static str,
    /// These must be installed for the language's tests to run.
    tools: &'static [&'static str],
    file: &'static str,
}

impl Language {
    /// Makes a problem whose solution is this language's source of that name.
    fn problem(&self, source_name: &str, cases: &[(&str, &str)]) -> Folder {
        problem(self.file, &self.source(source_name), cases)
    }

    /// Writes a source as another file of the problem, and returns that file's name.
    fn add_file(&self, folder: &Folder, source_name: &str) -> String {
        let name = format!("{source_name}.{}", self.file.split_once('.').unwrap().1);
        folder.write(&name, self.source(source_name));
        name
    }

    fn source(&self, source_name: &str) -> String {
        let path = format!("{ROOT}/tests/cli/conformance/{}.txt", self.key);
        let all = std::fs::read_to_string(path).unwrap();
        let heading = format!("{source_name}\n");
        let source = all
            .split("\n== ")
            .find_map(|section| section.strip_prefix(&heading));
        source.unwrap().to_owned()
    }

    /// Runs `new` on a statement, and checks that the stub compiles and gives these verdicts.
    fn judge_stub(&self, statement: &str, verdicts: &str) {
        let folder = folder(&[("page", statement)]);
        folder
            .run(&format!("new p --from page --lang {}", self.key))
            .exits(0);
        folder.judge("p/cases").verdicts(verdicts);
        let stub = folder.read(&format!("p/{}", self.file));
        // The name of the test's thread says which language and row this is.
        let test = std::thread::current().name().unwrap().replace("::", "_");
        insta::assert_snapshot!(test.trim_start_matches("conformance_"), stub);
    }
}

/// The source has helpers, comments and scratch calls around its function.
fn every_type_is_carried(language: &Language) {
    let text = r#""한 \"q\" \\ \n\t\u0001 😀,]""#;
    let input = format!(r#"9007199254740993, 0.1, true, {text}, [[1, -2], []], ["", "b"]"#);
    let expected = format!(r#"["9007199254740994", {text}, "-1", "b", "half"]"#);
    language
        .problem(
            "types",
            &[(&input, &expected), (&input, r#"["0"]"#), ("1", "[]")],
        )
        .judge("")
        .verdicts("accepted wrong_answer bad_case")
        .says("function solution(big, rate, flag, text, grid, words)");
}

fn wide_integers_stay_exact(language: &Language) {
    let extremes = "[9223372036854775807, -9007199254740993]";
    let cases = [
        (extremes, extremes),
        ("[9007199254740993]", "[9007199254740992]"),
    ];
    language
        .problem("wide", &cases)
        .judge("")
        .verdicts("accepted wrong_answer");
}

/// The source crashes on its third line for 0, spins for 1, takes a gigabyte for 2, and recurses
/// without end for 4. One source has them all, so that it is built once.
fn each_fault_gets_its_verdict(language: &Language) {
    let cases = [("0", "0"), ("1", "0"), ("2", "0"), ("3", "3"), ("4", "0")];
    let folder = language.problem("faults", &cases);
    let crash = folder.run("cases/1.in");
    if HAS_SANITIZERS || !["solution.c", "solution.cpp"].contains(&language.file) {
        crash.says(&format!("  {}:3: ", language.file));
    }
    crash
        .exits(1)
        .says("runtime error")
        .says("debug 0")
        .omits(r"\tat")
        .omits("driver")
        .omits("Driver")
        .omits("__submitted");
    folder.judge("cases/2.in -t 300ms").verdicts("time_limit");
    if FULL_BACKEND {
        folder
            .judge("cases/3.in cases/4.in -m 256M")
            .verdicts("memory_limit accepted");
        // Other systems cap the stack below the default, which leaves an overflow undecided.
        let stack = if cfg!(target_os = "linux") {
            ""
        } else {
            "--stack-limit 8M"
        };
        folder
            .judge(&format!("cases/5.in {stack}"))
            .verdicts("runtime_error");
    }
}

fn trees_are_supplied_and_carried(language: &Language) {
    let cases = [
        ("root = [4,2,7,null,3]", "[4,7,2,null,null,3]"),
        ("[]", "[]"),
        ("[1,null,null,2]", "[]"),
    ];
    language
        .problem("tree", &cases)
        .judge("")
        .verdicts("accepted accepted bad_case");
}

fn linked_lists_are_supplied_and_carried(language: &Language) {
    let cases = [("[[1,2],[],[3]]", "[3,2,1]"), ("[]", "[]")];
    language
        .problem("list", &cases)
        .judge("")
        .verdicts("accepted accepted");
}

fn with_no_result_the_changed_argument_is_judged(language: &Language) {
    let cases = [
        ("numList = [3,1,2], k = 1", "[1,2,3]"),
        ("[2,1], 1", "[2,1]"),
    ];
    language
        .problem("in place", &cases)
        .judge("")
        .verdicts("accepted wrong_answer");
}

fn two_methods_that_fit_need_a_choice(language: &Language) {
    let folder = language.problem("two entries", &[("2", "4")]);
    folder.run("").exits(2).says("name one with --entry");
    folder.judge("--entry twice").verdicts("accepted");
}

fn a_main_that_reads_stdin_makes_a_program(language: &Language) {
    language
        .problem("program", &[("20\n", "40\n")])
        .run("-m 256M")
        .exits(0)
        .says("program on stdin/stdout");
}

fn a_compile_error_names_the_users_file(language: &Language) {
    language
        .problem("broken", &[("1", "1")])
        .run("")
        .exits(3)
        .says(language.file)
        .omits("__submitted");
}

/// The right answer is the input. Below 10 the source is right only on its first call, and for 15
/// it is wrong only on its first call.
fn state_from_an_earlier_input_neither_causes_nor_hides_a_failure(language: &Language) {
    let folder = language.problem("stateful", &[]);
    folder.write("reference.rs", "pub fn solution(n: i32) -> i32 { n }");
    for (range, exit_code) in [("1..=9", 0), ("11..=19", 1)] {
        folder.write(
            "cases/problem.toml",
            format!("reference = '../reference.rs'\n[input]\nn = '{range}'"),
        );
        folder.run("stress --runs 50 --seed 1").exits(exit_code);
    }
}

/// The source adds each list's first value to a total that it never resets.
fn state_that_is_never_reset_fails_in_sequence(language: &Language) {
    language
        .problem("leaky", &[("[0, 5]", "0"), ("[2]", "2")])
        .judge("")
        .verdicts("wrong_answer accepted")
        .says("after 2 in one process: result: expected 0, got 2");
}

fn stub_from_a_table(language: &Language) {
    let table = "for\tgrid\tw);x\trate\tresult\n\
                 5000000000\t[[], [1]]\t[\"a\"]\t1\t[true]\n\
                 1\t[]\t[]\t0.5\t[false]";
    language.judge_stub(table, "wrong_answer wrong_answer");
}

fn stub_with_nodes(language: &Language) {
    language.judge_stub(
        "Input: root = [1,2], head = [3]\nOutput: [1,null,2]",
        "wrong_answer",
    );
}

fn stub_of_a_program(language: &Language) {
    language.judge_stub("Sample Input 1\n1\nSample Output 1\nno", "wrong_answer");
}

/// Makes a test of each row, for the `LANGUAGE` of the module that this is used in.
macro_rules! tests_of_rows {
    ($($row:ident),* $(,)?) => {$(
        #[test]
        fn $row() {
            if installed(LANGUAGE.tools) {
                super::$row(&LANGUAGE);
            }
        }
    )*};
}

/// Every language has the rows of Programmers' form. Each name after its tools adds a group of rows.
macro_rules! language {
    ($key:ident, $file:literal, $tools:expr $(, $group:ident)*) => {
        mod $key {
            use super::{Language, installed};

            const LANGUAGE: Language = Language {
                key: stringify!($key),
                tools: &$tools,
                file: $file,
            };

            tests_of_rows!(
                every_type_is_carried,
                wide_integers_stay_exact,
                each_fault_gets_its_verdict,
                a_main_that_reads_stdin_makes_a_program,
                a_compile_error_names_the_users_file,
                state_from_an_earlier_input_neither_causes_nor_hides_a_failure,
                a_check_function_settles_a_result,
                stub_from_a_table,
                stub_of_a_program,
            );
            $($group!();)*
        }
    };
}

macro_rules! classes {
    () => {
        tests_of_rows!(
            a_design_problem_names_the_call_that_fails,
            a_hidden_api_is_refused_until_a_harness_supplies_it,
            stub_with_nodes,
        );
    };
}

macro_rules! leetcode {
    () => {
        tests_of_rows!(
            trees_are_supplied_and_carried,
            linked_lists_are_supplied_and_carried,
            with_no_result_the_changed_argument_is_judged,
            two_methods_that_fit_need_a_choice,
            what_is_encoded_is_decoded,
            a_node_is_named_by_its_value,
            a_count_comes_with_its_prefix,
            the_original_is_no_copy,
            state_that_is_never_reset_fails_in_sequence,
        );
    };
}

macro_rules! other_nodes {
    () => {
        tests_of_rows!(a_node_may_have_many_children);
    };
}

macro_rules! cycles {
    () => {
        tests_of_rows!(pos_closes_a_list);
    };
}

macro_rules! class_stub {
    () => {
        tests_of_rows!(stub_of_a_class);
    };
}

language! { rust, "solution.rs", ["rustc"], classes, leetcode, class_stub }
language! { python, "solution.py", ["python3"], classes, leetcode, other_nodes, cycles, class_stub }
language! { javascript, "solution.js", ["node"], classes, leetcode, other_nodes, cycles, class_stub }
language! { cpp, "solution.cpp", ["g++"], classes, leetcode, other_nodes, cycles, class_stub }
language! { java, "Solution.java", ["javac"], classes, leetcode, other_nodes, cycles, class_stub }
language! { c, "solution.c", ["gcc"] }
// LeetCode's form is built with .NET where that is installed.
language! { csharp, "solution.cs", ["mcs", "mono"], classes, leetcode, other_nodes, cycles }
language! { go, "solution.go", ["go"], classes, leetcode, other_nodes, cycles }
// Each of its builds takes many seconds, and Java's rows cover the rest of the driver that they share.
language! { kotlin, "solution.kt", ["kotlinc", "javac"], classes, other_nodes }
