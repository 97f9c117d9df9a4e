//! `import` and `new`. The forms that a statement may take are tested beside its reader.

use crate::support::{finish, folder};
use pretty_assertions::assert_eq;

#[test]
fn import_skips_what_is_there_and_never_overwrites() {
    let folder = folder(&[
        ("page", "a\tb\tresult\n1\t2\t3\n4\t5\t9\n"),
        ("c/example-1.in", "b = 2, a = 1"),
        ("c/example-1.out", "0"),
        ("c/example-2.ans", "7"),
    ]);
    let ran = finish(
        folder
            .command("import - --into c")
            .stdin(std::fs::File::open(folder.path("page")).unwrap()),
    );
    ran.exits(0)
        .says("already there as c/example-1.in, but not with the statement's answer")
        .says("wrote c/example-3.in");
    folder.run("import page --into c").exits(0).omits("wrote");
    assert_eq!(
        (
            folder.read("c/example-1.out"),
            folder.read("c/example-3.in")
        ),
        ("0".to_owned(), "4\n5\n".to_owned())
    );
}

#[test]
fn a_statement_without_usable_examples_is_an_error_and_writes_nothing() {
    let folder = folder(&[
        ("prose", "Add two numbers."),
        ("cut", "x\nv\tresult\n[1]\t1\n[1, 2\t3"),
    ]);
    folder
        .run("import prose")
        .exits(2)
        .says("found no examples\nI looked for");
    folder
        .run("new p --from cut")
        .exits(2)
        .says("cut: line 4: the closing `]` is missing");
    assert!(!folder.path("cases").exists() && !folder.path("p").exists());
}

#[test]
fn new_never_replaces_a_solution_and_needs_no_statement() {
    let folder = folder(&[]);
    folder.run("new blank").exits(0);
    folder.run("blank/cases").exits(2).says("no cases");
    folder
        .run("new blank --lang python")
        .exits(2)
        .says("solution.rs is already there");
}

#[test]
fn a_language_may_be_named_by_its_extension() {
    let folder = folder(&[(".config/config.toml", "lang = 'kt'")]);
    for (flag, file) in [("--lang js", "js"), ("--lang py", "py"), ("", "kt")] {
        folder.run(&format!("new {file} {flag}")).exits(0);
        assert!(!folder.path(&format!("{file}/solution.rs")).exists());
        assert!(folder.path(&format!("{file}/solution.{file}")).exists());
    }
}

#[test]
fn a_language_that_cannot_hold_the_examples_points_to_one_that_can() {
    let folder = folder(&[("page", "Input: mixed = [1, \"a\"]\nOutput: 1")]);
    folder
        .run("new p --from page --lang java")
        .exits(2)
        .says("try `--lang python`");
    assert!(!folder.path("p").exists());
}

#[test]
fn output_that_goes_on_where_a_sample_may_is_undecided() {
    let page = "Sample Input 1\n1\nSample Output 1\n7\nTown 3 is that far.\n";
    let folder = folder(&[("page", page)]);
    folder
        .run("import page")
        .exits(0)
        .says("took `unsure-end = true`")
        .says("declared no inputs");
    for (output, verdict) in [
        ("7", "accepted"),
        ("7\\nTown 3 is that far.", "undecided"),
        ("8", "wrong_answer"),
    ] {
        folder.write("solution.py", format!("print('{output}')"));
        folder.judge("").verdicts(verdict);
    }
}

#[test]
fn import_adds_to_the_settings_and_keeps_the_statement() {
    let page = "<p>Time Limit: 2 sec</p><h3>Constraints</h3><p>1 ≤ N ≤ 10<sup>3</sup></p><h3>Input</h3><pre>N</pre>\
                <h3>Sample Input 1</h3><pre>1</pre><h3>Sample Output 1</h3><pre>1</pre>";
    let own = "# mine\ntime-limit = '3s'\n";
    let folder = folder(&[("page", page), ("cases/problem.toml", own)]);
    folder
        .run("import page")
        .exits(0)
        .says("added text, input to cases/problem.toml");
    let settings = folder.read("cases/problem.toml");
    assert!(
        settings.starts_with(own) && settings.contains("N = \"1..=1000\""),
        "{settings}"
    );
    assert!(folder.read("cases/statement.md").contains("1 ≤ N ≤ 10^{3}"));

    folder.write("cases/statement.md", "my notes");
    folder.run("import page").exits(0).says("kept the [input]");
    assert_eq!(folder.read("cases/statement.md"), "my notes");
    assert_eq!(folder.read("cases/problem.toml"), settings);
}

#[test]
fn settings_that_cannot_be_read_stop_the_import() {
    let folder = folder(&[
        ("page", "n\tresult\n1\t2\n"),
        ("cases/problem.toml", "time-limit = "),
    ]);
    folder.run("import page").exits(2).says("mend it first");
    assert!(!folder.path("cases/example-1.in").exists());
}
