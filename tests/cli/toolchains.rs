//! "Does not compile" is said only of what a judge would not compile either.
//!
//! `.ci/run` repeats the tests of C and C++ with Clang and libc++, as a Mac has them.

use crate::support::{HAS_SANITIZERS, folder, has_libcxx, installed, problem};

#[test]
fn contest_cpp_builds_with_any_library() {
    if !installed(&["g++"]) {
        return;
    }
    let source = "#include <bits/stdc++.h>\nusing namespace std;
int main() { long long n; cin >> n; assert(n > 0); pair<int, int> p; p = {n, 8}; array<int, 1> a{n};
    cout << __gcd(a[0], p.second) << setw(2) << __lg(n) << ranges::max(a | views::reverse); }";
    problem("solution.cpp", source, &[("12", "4 312")])
        .judge("")
        .verdicts("accepted");
}

#[test]
fn cpp_with_gccs_extensions_runs_or_asks_for_gcc() {
    if !installed(&["g++"]) {
        return;
    }
    let source = "#include <ext/numeric>\nint solution(int n) { return __gnu_cxx::power(n, 2); }";
    let ran = problem("solution.cpp", source, &[("3", "9")]).run("");
    if has_libcxx() {
        ran.exits(2).says("install GCC");
    } else {
        ran.exits(0);
    }
}

#[test]
fn c_gets_what_the_judges_older_gcc_allows() {
    if !installed(&["gcc"]) {
        return;
    }
    let source = "#include <stdlib.h>\nint order(int* a, int* b) { return *a - *b; }
main() { int a[2]; scanf(\"%d %d\", a, a + 1); qsort(a, 2, sizeof *a, order); printf(\"%d\", *a); }";
    problem("solution.c", source, &[("3 2", "2")])
        .judge("")
        .verdicts("accepted");
}

#[test]
fn a_library_that_judges_have_is_no_fault_of_the_source() {
    for (tool, file, source, remedy) in [
        (
            "g++",
            "a.cpp",
            "#include <atcoder/nothing>\nint main() {}",
            "-IFOLDER",
        ),
        (
            "python3",
            "a.py",
            "import leetgo_py\nprint(input())",
            "with pip",
        ),
        (
            "node",
            "a.js",
            "console.log(require('ac-library-js'));",
            "npm install ac-library-js",
        ),
        (
            "go",
            "a.go",
            "package main\nimport _ \"example.invalid/kit\"\nfunc main() {}",
            "go get",
        ),
        (
            "javac",
            "a.java",
            "import javafx.util.Pair;\nclass Main { public static void main(String[] a) {} }",
            "JavaFX",
        ),
    ] {
        if installed(&[tool]) {
            let ran = problem(file, source, &[("1", "1")]).run(&format!("-s {file}"));
            ran.exits(2).says(remedy);
        }
    }
}

#[test]
fn a_misspelt_library_is_the_sources_fault() {
    if installed(&["g++", "python3"]) {
        let folder = problem("a.cpp", "#include <vectr>\nint main() {}", &[("1", "1")]);
        folder.run("-s a.cpp").exits(3);
        folder.write("a.py", "import colections\nprint(input())");
        folder.judge("-s a.py").verdicts("runtime_error");
        folder.write(
            "a.py",
            "class Solution:\n    def f(self, n):\n        return TreiNode()",
        );
        folder.judge("-s a.py").verdicts("runtime_error");
        folder.write("a.rs", "fn solution(n: i32) -> i32 { i23::MAX }");
        folder.run("-s a.rs").exits(3);
    }
}

#[test]
fn only_the_code_between_leetgos_markers_is_built() {
    for (tool, file, before, code, after) in [
        (
            "rustc",
            "solution.rs",
            "use leetgo_rs::*;\nstruct Solution;",
            "impl Solution { pub fn at(n: usize) -> i32 { [7][n] } }",
            "fn main() { read_line(); }",
        ),
        (
            "g++",
            "solution.cpp",
            "#include \"LC_IO.h\"\n",
            "struct Solution { int at(int n) { return array{7}.at(n); } };",
            "int main() { LeetCodeIO::scan(cin); }",
        ),
        (
            "go",
            "solution.go",
            "package main\nimport . \"example.invalid/kit\"",
            "func at(n int) int { return []int{7}[n] }",
            "func main() { ReadLine() }",
        ),
    ] {
        if installed(&[tool]) {
            let source = format!("{before}\n// @lc code=begin\n{code}\n// @lc code=end\n{after}\n");
            let ran = problem(file, &source, &[("0", "7"), ("1", "7")]).judge("");
            ran.verdicts("accepted runtime_error");
            if HAS_SANITIZERS || tool != "g++" {
                ran.says(&format!("{file}:4: "));
            }
        }
    }
}

#[test]
fn go_imports_what_its_own_module_has() {
    if !installed(&["go"]) {
        return;
    }
    let source = "import \"example.invalid/kit\"\nfunc scaled(n int) int { return kit.Factor * n }";
    let folder = problem("solution.go", source, &[("2", "4")]);
    let requirement = "require example.invalid/kit v0.0.0\nreplace example.invalid/kit => ./kit\n";
    folder.write("go.mod", format!("module mine\ngo 1.18\n{requirement}"));
    folder.write("kit/go.mod", "module example.invalid/kit\ngo 1.18\n");
    folder.write("kit/kit.go", "package kit\nconst Factor = 2\n");
    folder
        .judge("")
        .verdicts("accepted")
        .says("with kit/kit.go");
    folder.write("kit/kit.go", "package kit\nconst Factor = 3\n");
    folder.judge("").verdicts("wrong_answer");
}

#[test]
fn modern_csharp_needs_dotnet_and_says_so_on_mono() {
    if !installed(&["dotnet", "mcs"]) {
        return;
    }
    let source = "var queue = new PriorityQueue<int, int>();
if (int.Parse(Console.ReadLine()!) is > 0 and var n) queue.Enqueue(n, n);
Console.WriteLine(queue.Dequeue() / 2.0);";
    let folder = problem("solution.cs", source, &[("3", "1.5"), ("0", "0")]);
    let ran = folder.judge("");
    ran.verdicts("accepted runtime_error")
        .says("solution.cs:3: System.InvalidOperationException");
    folder.write("cases/problem.toml", "csharp.compiler = 'mcs'");
    folder.run("").exits(2).says("install the .NET SDK");
}

/// Passes on any JDK: before version 25 it is refused by name, and never blamed.
#[test]
fn java_with_no_class_runs_or_asks_for_a_newer_jdk() {
    if !installed(&["javac"]) {
        return;
    }
    let source = "void main() { IO.println(IO.readln()); }";
    let ran = problem("Solution.java", source, &[("1", "1")]).run("");
    match ran.code {
        Some(0) => ran.says("program on stdin/stdout"),
        _ => ran.exits(2).says("JDK 25"),
    };
}

#[test]
#[cfg(unix)]
fn a_shim_does_not_hide_which_jdk_builds_and_runs() {
    use std::os::unix::fs::PermissionsExt;
    if !installed(&["javac"]) {
        return;
    }
    let real = which::which("javac").unwrap();
    let source = "class Solution { int solution(int n) { return n; } }";
    let folder = problem("Solution.java", source, &[("1", "1")]);
    // This shim can say where the JDK is, and nothing more.
    let shim = format!(
        "#!/bin/sh\n[ \"$2\" = -version ] && exec '{}' \"$@\"\n",
        real.display()
    );
    folder.write("shims/javac", shim);
    std::fs::set_permissions(folder.path("shims/javac"), PermissionsExt::from_mode(0o755)).unwrap();
    folder.write("cases/problem.toml", "java.compiler = '../shims/javac'");
    folder.judge("").verdicts("accepted");
}

#[test]
fn an_old_python_is_named_as_the_cause() {
    let folder = folder(&[
        ("solution.py", "print 2"),
        ("cases/1.in", ""),
        (
            "cases/problem.toml",
            "python.interpreter = \"fixture unless-equal @1 --version 'exit 1' warn 'Python 2.7.18' --\"",
        ),
    ]);
    folder
        .run("")
        .exits(2)
        .says("needs Python 3.8 or later")
        .says("is Python 2.7");
}

#[test]
#[cfg(target_os = "linux")]
fn an_archive_that_is_linked_by_name_is_never_stale() {
    if !installed(&["gcc", "ar"]) {
        return;
    }
    let source = "int factor(void);\nint solution(int n) { return factor() * n; }";
    let folder = problem("solution.c", source, &[("1", "2")]);
    folder.write(
        "cases/problem.toml",
        "c.flags = ['-Wl,-u,factor', '-L..', '-lmine']",
    );
    for (factor, verdict) in [(2, "accepted"), (5, "wrong_answer")] {
        folder.write("mine.c", format!("int factor(void) {{ return {factor}; }}"));
        folder
            .run_in_shell("gcc -c mine.c && ar rcs libmine.a mine.o")
            .exits(0);
        folder.judge("").verdicts(verdict);
    }
}
