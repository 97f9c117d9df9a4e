//! Judging as the site does, and blaming the solution for nothing else.

use crate::support::{FULL_BACKEND, HAS_SANITIZERS, cases, finish, installed, problem};

#[test]
fn leetcodes_cpp_has_sanitizers_and_the_newest_standard() {
    if HAS_SANITIZERS && installed(&["g++"]) {
        let source = "class Solution { public:\nint f(vector<int>& a) { return a[a.size()] != 77 && __cplusplus > 202002; } };";
        let folder = problem("solution.cpp", source, &[("[1, 2, 3]", "1")]);
        folder
            .judge("")
            .verdicts("runtime_error")
            .says("solution.cpp:2: AddressSanitizer: heap-buffer-overflow");
        folder.judge("--sanitize=false").verdicts("accepted");
    }
}

#[test]
fn any_c_file_can_have_them() {
    if HAS_SANITIZERS && installed(&["gcc"]) {
        let source = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n);\nvolatile int m = n + 1; puts(\"ok\"); }";
        let folder = problem("solution.c", source, &[("2147483647", "ok")]);
        folder.judge("").verdicts("accepted");
        let ran = folder.run("--sanitize cases");
        ran.exits(1)
            .says("solution.c:3: signed integer overflow")
            .says("prejudge --sanitize cases/1.in");
    }
}

#[test]
fn only_leetcodes_floats_have_five_places() {
    let cases = [("5", "1.66667"), ("5", "1.6667")];
    let body = "fn NAME(n: f64) -> f64 { n / 3.0 }";
    let leetcode = format!("impl Solution {{ pub {} }}", body.replace("NAME", "third"));
    problem("solution.rs", &leetcode, &cases)
        .judge("")
        .verdicts("accepted wrong_answer");
    problem("solution.rs", &body.replace("NAME", "solution"), &cases)
        .judge("")
        .verdicts("wrong_answer wrong_answer");
}

#[test]
fn online_judge_is_defined_for_rust_and_java() {
    let rust = "fn solution(_: i32) -> bool { cfg!(ONLINE_JUDGE) }";
    problem("solution.rs", rust, &[("1", "true")])
        .judge("")
        .verdicts("accepted");
    if installed(&["javac"]) {
        let java = "class Solution { boolean solution(int n) { return Boolean.getBoolean(\"ONLINE_JUDGE\"); } }";
        problem("Solution.java", java, &[("1", "true")])
            .judge("")
            .verdicts("accepted");
    }
}

#[test]
fn top_level_work_counts_toward_the_limit_but_not_the_time() {
    let sources = [
        (
            "python3",
            "a.py",
            "import time\nwhile time.process_time() < 0.3: pass\ndef solution(n): return n",
        ),
        (
            "node",
            "a.js",
            "while (process.cpuUsage().user < 3e5);\nconst solution = (n) => n;",
        ),
        (
            "g++",
            "a.cpp",
            "#include <ctime>\nint slow = [] { while (clock() < 0.3 * CLOCKS_PER_SEC); return 0; }();\nint solution(int n) { return n; }",
        ),
        (
            "javac",
            "A.java",
            "class Solution { static { var bean = java.lang.management.ManagementFactory.getThreadMXBean();\n\
            while (bean.getCurrentThreadCpuTime() < 4e8); }\nint solution(int n) { return n; } }",
        ),
    ];
    for (tool, file, source) in sources {
        if installed(&[tool]) {
            let folder = problem(file, source, &[("1", "1")]);
            folder
                .judge(&format!("-s {file} -t 100ms"))
                .verdicts("time_limit");
            let ran = folder.judge(&format!("-s {file}"));
            ran.verdicts("accepted");
            if FULL_BACKEND {
                let number = |field| ran.column(field)[0].parse::<f64>().unwrap();
                assert!(number("time_ms") < number("cpu_ms") / 2.0, "{ran:?}");
            }
        }
    }
}

#[test]
fn a_program_may_use_named_files() {
    let folder = cases(&[("1", "1"), ("2", "2")]);
    let files = "--input-file a.in --output-file b.out";
    folder
        .judge(&format!(
            "{files} -c 'fixture create b.out text-of:a.in' -j 1"
        ))
        .verdicts("accepted accepted");
    assert!(!folder.path("b.out").exists());
    folder
        .judge(&format!("{files} -c 'fixture say text-of:a.in'"))
        .verdicts("wrong_answer wrong_answer")
        .says("did not write b.out");
    folder
        .judge("--input-file a.in -c 'fixture cat'")
        .verdicts("wrong_answer wrong_answer");
    folder
        .run("--input-file ../a.in -c 'fixture cat'")
        .exits(2)
        .says("with no folder");

    folder.write(
        "solution.rs",
        "fn main() { std::fs::copy(\"a.in\", \"b.out\").unwrap(); }",
    );
    folder
        .judge("")
        .verdicts("runtime_error runtime_error")
        .says(files);
    folder.write(
        "cases/problem.toml",
        "input-file = 'a.in'\noutput-file = 'b.out'",
    );
    folder.judge("").verdicts("accepted accepted");
}

#[test]
fn a_failure_shows_the_warning_that_explains_it() {
    if installed(&["g++"]) {
        let source = "int solution(int n) {\n  if (n > 1) return n;\n}\nint main() {}";
        let ran = problem("solution.cpp", source, &[("2", "2"), ("2", "3")]).judge("");
        ran.verdicts("accepted wrong_answer")
            .omits("solution.cpp:4");
        assert_eq!(ran.column("hints")[0], "[]");
        assert!(
            ran.column("hints")[1].contains("the compiler warns: solution.cpp:3: "),
            "{ran:?}"
        );
    }
}

#[test]
fn a_limit_that_rusts_overflow_checks_broke_is_judged_again() {
    // The second build is told from the first by the file that the first one leaves.
    let source = "fn main() {
        if std::fs::File::create_new(\"ran\").is_ok() {
            let start = std::time::Instant::now();
            while start.elapsed().as_secs() < 20 {}
        }
        println!(\"{}\", std::hint::black_box(255_u8) + 1);
    }";
    if FULL_BACKEND {
        let ran = problem("solution.rs", source, &[("", "0")]).judge("-t 100ms");
        assert_eq!(ran.verdicts("accepted").column("warning"), ["null"]);
    }
}

#[test]
fn reading_the_input_and_writing_the_result_take_none_of_its_memory() {
    if FULL_BACKEND && installed(&["javac"]) {
        let numbers = format!("{:?}", vec![123_456_789; 1_000_000]);
        let java = "class Solution { int solution(int[] a) { return a.length; } }";
        problem("Solution.java", java, &[(&numbers, "1000000")])
            .judge("-m 72M")
            .verdicts("accepted");

        let rust = "fn solution(n: usize) -> Vec<i32> { vec![123_456_789; n] }";
        let folder = problem("solution.rs", rust, &[("1000000", &numbers)]);
        folder.judge("-m 11M").verdicts("accepted");
        folder.judge("-m 4M").verdicts("memory_limit");
    }
}

#[test]
fn a_case_that_only_waited_says_so() {
    if FULL_BACKEND {
        let ran = cases(&[("", "")]).judge("-c 'fixture sleep 20' -t 100ms");
        ran.verdicts("time_limit")
            .says("still waiting")
            .says("it used only");
    }
}

#[test]
fn a_temporary_folder_that_cannot_be_written_is_no_verdict() {
    // Removing the folder fails our writes just as filling it would, and needs no privileges.
    let source = "fn solution(n: i32) -> i32 {
        let results = std::path::PathBuf::from(std::env::var_os(\"PREJUDGE_RESULTS\").unwrap());
        std::fs::remove_dir_all(results.parent().unwrap()).unwrap();
        std::process::exit(n)
    }";
    let folder = problem("solution.rs", source, &[("1", "1")]);
    finish(&mut folder.command(""))
        .exits(2)
        .says("temporary folder");
}
