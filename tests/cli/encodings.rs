//! Files that are not UTF-8: no encoding is guessed, and no verdict rests on a guess.

use crate::support::{folder, installed, problem};
use pretty_assertions::assert_eq;

/// "你好" in GBK, which is also valid CP949.
const GBK: &[u8] = b"\xc4\xe3\xba\xc3";

/// Puts the GBK bytes in place of each `@`.
fn with_gbk(text: &str) -> Vec<u8> {
    Vec::from_iter(text.split('@').map(str::as_bytes)).join(GBK)
}

#[test]
fn a_case_a_statement_or_settings_must_be_saved_as_utf8() {
    let advice = "line 1 is not UTF-8 text; save the file as UTF-8";
    let folder = problem(
        "solution.rs",
        "pub fn solution(s: String) -> String { s }",
        &[("", "\"你好\"")],
    );
    folder.write("cases/1.in", with_gbk("\"@\""));
    folder.write(
        "cases/2.json",
        with_gbk(r#"{"input": ["@"], "expected": "@"}"#),
    );
    folder.write("cases/unrelated.json", with_gbk(r#"{"title": "@"}"#));
    let ran = folder.judge("");
    ran.verdicts("bad_case bad_case");
    assert!(ran.column("message").iter().all(|it| it.ends_with(advice)));

    folder.write("page", with_gbk("Input: s = \"@\"\nOutput: 1"));
    folder
        .run("import page")
        .exits(2)
        .says(&format!("page: {advice}"));
    for file in ["cases/problem.toml", ".config/config.toml"] {
        folder.write(file, with_gbk("# @"));
        folder.run("").exits(2).says(&format!(".toml: {advice}"));
        folder.write(file, "");
    }
}

#[test]
fn a_source_with_stray_bytes_is_judged_but_never_blamed() {
    let cause = "solution.rs: line 2 is not UTF-8 text";
    let folder = problem("solution.rs", "", &[("1", "\"1\""), ("0", "\"你好\"")]);
    let source = "pub fn solution(n: u8) -> String {\n// @\nif n == 0 { \"@\".into() } else { n.to_string() } }";
    folder.write("solution.rs", with_gbk(source));
    folder
        .judge("")
        .verdicts("accepted undecided")
        .exits(1)
        .says(cause);
    folder.run("export -o main.rs").exits(2).says(cause);

    folder.write(
        "solution.rs",
        with_gbk("\npub fn solution(_: u8) -> char { '@' }"),
    );
    folder.run("").exits(2).says(cause);
}

#[test]
fn stress_blames_no_solution_for_a_reference_with_stray_bytes() {
    if !installed(&["node"]) {
        return;
    }
    let source = "function solution(n) { return '@'; }";
    let folder = folder(&[
        ("solution.js", &source.replace('@', "你好")),
        ("cases/problem.toml", "[input]\nn = '1..=2'"),
    ]);
    folder.write("slow.js", with_gbk(source));
    let ran = folder.judge("stress --reference slow.js --runs 1");
    assert_eq!(ran.exits(1).json()["failure"]["verdict"], "undecided");
    // The reference's answer may be garbled, so it is not kept as the expected one.
    assert!(
        folder.path("cases/stress-1.in").exists() && !folder.path("cases/stress-1.out").exists()
    );

    folder.run("export -s slow.js -o copy.js").exits(0);
    assert_eq!(
        std::fs::read(folder.path("copy.js")).unwrap(),
        with_gbk(source)
    );
}
