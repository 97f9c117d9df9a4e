//! `export`: the file, its input format, and its proof.

use crate::support::{Folder, finish, problem};
use pretty_assertions::assert_eq;
use std::process::Command;

/// Builds the exported file with plain rustc, and returns what it prints for an input.
fn output_for(folder: &Folder, input: &str) -> String {
    finish(
        Command::new("rustc")
            .args(["--edition=2021", "main.rs"])
            .current_dir(folder.path("")),
    )
    .exits(0);
    folder.write("stdin", input);
    finish(
        Command::new(folder.path("main")).stdin(std::fs::File::open(folder.path("stdin")).unwrap()),
    )
    .stdout
}

#[test]
fn the_puzzle_reads_n_and_both_grids() {
    let clone = crate::puzzle::clone();
    clone
        .run("export -o main.rs")
        .exits(0)
        .says("passes 23 cases")
        .says("n, then the rows of game_board, then the rows of table");
    let exported = clone.read("main.rs");
    insta::assert_snapshot!(
        exported
            .strip_prefix(&clone.read("src/solution.rs"))
            .unwrap()
    );
    assert_eq!(
        output_for(&clone, "3\n0 0 1\n1 1 1\n1 1 1\n0 0 1\n0 0 1\n0 0 0\n"),
        "2\n"
    );
    assert_eq!(clone.run("export").stdout, clone.read("main.rs"));
    clone
        .run("export -o ./src/solution.rs")
        .exits(2)
        .says("the solution itself");
}

#[test]
fn with_no_declaration_each_list_follows_its_length_and_scratch_code_goes() {
    let kept = "// Mine.\npub fn solution(input: &str, rows: &mut Vec<Vec<i64>>, pair: (char, bool)) {\n    rows.push(vec![input.len() as i64, pair.1.into()]);\n}\n";
    let source = format!(
        "{kept}\nfn main() {{}}\n\n/// Tests.\n#[cfg(test)]\nmod tests {{ use outside::thing; }}\n"
    );
    let folder = problem(
        "solution.rs",
        &source,
        &[
            ("\"a b\", [[1, 2], []], ['x', true]", "[[1, 2], [], [3, 1]]"),
            ("\"\", [], ['x', false]", "[[0, 0]]"),
        ],
    );
    folder
        .run("export -o main.rs")
        .exits(0)
        .says("each list follows its length");
    assert!(
        folder
            .read("main.rs")
            .starts_with(&format!("{kept}\n/// Reads"))
    );
    assert_eq!(
        output_for(&folder, "hello\n1\n2 7 8\nx false\n"),
        "7 8\n5 0\n"
    );
}

#[test]
fn a_declaration_sets_the_lines_and_open_ended_lists() {
    let source = "pub fn solution(k: i32, edges: Vec<Vec<usize>>, extra: &[i32], rest: Vec<(i32, i32)>) -> Vec<i32> {
        vec![k, edges.len() as i32, extra.iter().sum(), rest.len() as i32] }";
    let folder = problem(
        "solution.rs",
        source,
        &[
            ("5, [[1, 2]], [], [[1, 1], [2, 2]]", "[5, 1, 0, 2]"),
            ("5, [], [4, 4], []", "[5, 0, 8, 0]"),
        ],
    );
    let settings = "text = ['n k', 'edges', 'extra', 'rest']\n[input]\nn = '1..=9'\nk = '0..=9'\nedges = 'tree(n)'\nextra = '[0..=9; 0..=3]'\nrest = '[(0..=9, 0..=9); 0..=3]'";
    folder.write("cases/problem.toml", settings);
    folder.run("export -o main.rs").exits(0);
    assert_eq!(
        output_for(&folder, "3 7\n1 2\n2 3\n1 2 3\n4 4\n"),
        "7 2 6 1\n"
    );
}

#[test]
fn a_file_that_fails_is_not_handed_over() {
    let folder = problem(
        "solution.rs",
        "pub fn solution(n: i32) -> i32 { println!(\"debug\"); n }",
        &[("1", "1")],
    );
    folder.run("").exits(0);
    folder
        .run("export -o main.rs")
        .exits(1)
        .says("use eprintln!");
    assert!(!folder.path("main.rs").exists());
    problem("solution.py", "def solution(n): return n", &[])
        .run("export")
        .exits(0)
        .says("already the file");
}

#[test]
fn a_name_for_another_language_is_only_warned_of() {
    let source = "pub fn solution(n: i32) -> i32 { n }";
    let folder = problem("solution.rs", source, &[("1", "1")]);
    folder
        .run("export -o main.js")
        .exits(0)
        .says("`--lang javascript`");
    assert!(folder.read("main.js").starts_with(source));
}

#[test]
fn only_what_an_export_wrote_is_replaced_without_force() {
    let source = "pub fn solution(n: i32) -> i32 { n }";
    let folder = problem("solution.rs", source, &[("1", "1")]);
    folder.write("README.md", "mine");
    folder.run("export -o README.md").exits(2).says("--force");
    assert_eq!(folder.read("README.md"), "mine");
    folder.run("export -o README.md --force").exits(0);
    folder
        .run("export -o cases/1.out --force")
        .exits(2)
        .says("the problem uses");

    folder.run("export -o main.rs").exits(0);
    folder.write("solution.rs", format!("// Edited.\n{source}"));
    folder.run("export -o main.rs").exits(0);
    assert!(folder.read("main.rs").starts_with("// Edited."));
    // Neither a copy of an export nor an edited one is safe to replace.
    folder.write("other.rs", folder.read("main.rs"));
    folder.write("main.rs", folder.read("main.rs") + "// Mine.");
    folder.write("solution.rs", source);
    folder.run("export -o other.rs").exits(2);
    folder.run("export -o main.rs").exits(2);
}

#[test]
fn leetcodes_rust_loses_what_the_site_adds_itself() {
    let kept = "impl Solution { pub fn front(head: Option<Box<ListNode>>) -> i32 { head.unwrap().val } }\n";
    let source = format!(
        "pub struct Solution;\n#[derive(Clone)]\npub struct ListNode {{ val: i32, next: Option<Box<ListNode>> }}
impl ListNode {{ fn new(val: i32) -> Self {{ ListNode {{ val, next: None }} }} }}\n{kept}fn main() {{}}"
    );
    let folder = problem("solution.rs", &source, &[("[4, 5]", "4")]);
    assert_eq!(
        folder.run("export").exits(0).says("passes 1 case").stdout,
        kept
    );
    let own = "struct TreeNode { low: i32 }
impl Solution { pub fn first(a: Vec<i32>) -> i32 { TreeNode { low: a[0] }.low } }\n";
    folder.write("solution.rs", own);
    assert_eq!(folder.run("export").exits(0).stdout, own);
}

#[test]
fn a_whole_file_is_judged_without_the_users_own_definitions() {
    if !crate::support::installed(&["gcc"]) {
        return;
    }
    let source = "#include <stdio.h>\nint main() {\n#ifdef LOCAL\nputs(\"2\");\n#endif\n}";
    let folder = problem("solution.c", source, &[("", "2")]);
    folder.write("cases/problem.toml", "c.flags = ['-DLOCAL']");
    folder.run("").exits(0);
    folder.run("export -o main.c").exits(1).says("wrong answer");
    assert!(!folder.path("main.c").exists());

    // A case with no answer fails nothing, and passes nothing.
    std::fs::remove_file(folder.path("cases/1.out")).unwrap();
    folder
        .run("export")
        .exits(0)
        .says("passes 0 cases, but 1 could not");
}

#[test]
fn a_header_is_bundled_from_an_include_variable_and_behind_has_include() {
    if !crate::support::installed(&["gcc"]) {
        return;
    }
    let source = "#if __has_include(<kit/two.h>)\n#include <kit/two.h>\n#endif\nint solution(int n) { return TWO * n; }";
    let folder = problem("solution.c", source, &[("2", "4")]);
    folder.write("lib/kit/two.h", "#define TWO 2\n");
    let mut export = folder.command("export -o alone.c");
    finish(export.env("C_INCLUDE_PATH", folder.path("lib"))).exits(0);
    folder.judge("-s alone.c").verdicts("accepted");
}

#[test]
fn a_source_that_cannot_be_built_here_is_copied_over_no_other_file() {
    let source = "import helper\ndef solution(n): return n";
    let folder = problem("solution.py", source, &[("1", "1")]);
    folder.write("helper.py", "kept = True");
    folder.write("cases/problem.toml", "python.interpreter = 'no-such-tool'");
    folder
        .run("export -o helper.py")
        .exits(2)
        .says("no export wrote");
    assert_eq!(folder.read("helper.py"), "kept = True");
    for output in ["copy.py", "copy.py", "solution.py"] {
        folder.run(&format!("export -o {output}")).exits(0);
        assert_eq!(folder.read(output), source);
    }
}

#[test]
fn a_file_is_ready_only_if_it_is_alone() {
    if !crate::support::installed(&["python3"]) {
        return;
    }
    let source = "def solution(n): return n";
    let folder = problem("solution.py", source, &[("1", "1")]);
    folder.run("export -o twin.py").exits(0);
    assert_eq!(folder.read("twin.py"), source);
    folder.write("solution.py", format!("import twin\n{source}"));
    folder.run("export").exits(2).says("also uses");
}
