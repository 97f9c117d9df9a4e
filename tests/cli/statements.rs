//! `import` and `new`.

use crate::languages::LANGUAGES;
use crate::support::{finish, folder, installed};
use pretty_assertions::assert_eq;

/// Each example as `input => output`, with `/` for a line break.
fn imported(statement: &str) -> Vec<String> {
    let folder = folder(&[("page", statement)]);
    folder.run("import page").exits(0);
    let file = |number: usize, extension| {
        std::fs::read_to_string(folder.path(&format!("cases/example-{number}.{extension}"))).ok()
    };
    let example = |number| {
        Some(
            format!(
                "{} => {}",
                file(number, "in")?.trim_end(),
                file(number, "out")?.trim_end()
            )
            .replace('\n', "/"),
        )
    };
    (1..).map_while(example).collect()
}

#[test]
fn examples_are_found_in_every_form() {
    let rows: [(&str, &[&str]); 14] = [
        (
            "경과\t대기\n0\t[1]\n\n입출력 예\nn\twords\tresult\n2\t[\"a\", \"b\"]\ttrue\n3\t[]\tfalse\n입출력 예 설명\n단계\t결과\n1\t2",
            &[r#"2/["a","b"] => true"#, "3/[] => false"],
        ),
        (
            "// price\treturn\n// 1,500\t2,000,000\nfn solution() {}",
            &["1500 => 2000000"],
        ),
        (
            "| s | **result** |\n|:--|--:|\n| `\"a\\|b\"` | \\[1, 2\\] |\n| \"&lt;x\\_y\" | **[3]** |",
            &[r#""a|b" => [1,2]"#, r#""<x_y" => [3]"#],
        ),
        (
            "예제|code|answer|설명\n-|-|-|-\n1|2*3*4|1|x, y\n2|12|0|",
            &[r#""2*3*4" => 1"#, r#""12" => 0"#],
        ),
        (
            "<table><tr><th>a</th><th>b</th></tr><tr><td>1</td><td>2</td></tr></table><h5>입출력 예</h5>\n<table><tr><th>s<th>result<tr><td>\"&nbsp;a  &amp;\"<td><code>(()</code></table>",
            &[r#"" a  &" => "(()""#],
        ),
        (
            "<table><tr><th>매개변수</th><th>값</th></tr><tr><td>n</td><td>2</td></tr><tr><td>v</td><td>[1 ,2]</td></tr><tr><td>출력</td><td>3</td></tr></table>",
            &["2/[1,2] => 3"],
        ),
        (
            "테스트 1\n입력값 〉\t[1, 2], \"a\"\n기댓값 〉\t3\n실행 결과 〉\t틀림\n출력 〉\t9\n테스트 2\n입력값 〉\n[], \"b\"\n기댓값 〉\n0",
            &[r#"[1,2]/"a" => 3"#, r#"[]/"b" => 0"#],
        ),
        (
            "Input: a list of numbers\nOutput: their sum\nExample 1:\nInput: nums = [2,\n 7], k = 9\nOutput: [0,\n1]\nExplanation: so.",
            &["[2,7]/9 => [0,1]"],
        ),
        (
            "<pre>\n<strong>Input:</strong> s = &quot;a&lt;b&quot;\n<strong>Output:</strong> 1.50000\n</pre>",
            &[r#""a<b" => 1.5"#],
        ),
        (
            "**Input:** root = \\[1,null,2\\]\n\n**Output:** `true`",
            &["[1,null,2] => true"],
        ),
        (
            "입력\n첫째 줄에 A.\n출력\n답.\n예제 입력 1 복사\n1 2\n\n3\n예제 출력 1 복사\n  6\n예제 입력 2\n0\n예제 출력 2\n0\n힌트\n없음",
            &["1 2//3 =>   6", "0 => 0"],
        ),
        (
            "### Sample Input 1\n```\n<p>a\tb\n```\n### Sample Output 1\n\n```text\nYes\n```\nBecause.",
            &["<p>a\tb => Yes"],
        ),
        (
            "Sample Input 1\nCopy\n3\nSample Output 1\nCopy\n9\n\nThe square of three is nine.",
            &["3 => 9"],
        ),
        (
            "<p>입력 #1</p><div><pre><code>4 5\n</code></pre></div><p>출력 #1</p><pre>a &lt; b\n</pre>",
            &["4 5 => a < b"],
        ),
    ];
    for (statement, examples) in rows {
        assert_eq!(imported(statement), examples, "{statement}");
    }
}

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
        .says("found no examples; I looked for");
    folder
        .run("new p --from cut")
        .exits(2)
        .says("cut: line 4: the closing `]` is missing");
    assert!(!folder.path("cases").exists() && !folder.path("p").exists());
}

#[test]
fn new_makes_a_stub_that_compiles_in_every_language() {
    let folder = folder(&[
        (
            "table",
            "for\tgrid\tw);x\trate\tresult\n5000000000\t[[], [1]]\t[\"a\"]\t1\t[true]\n1\t[]\t[]\t0.5\t[false]",
        ),
        (
            "tree",
            "Input: root = [1,2], head = [3]\nOutput: [1,null,2]",
        ),
        ("samples", "Sample Input 1\n1\nSample Output 1\nno"),
    ]);
    for language in LANGUAGES
        .iter()
        .filter(|language| installed(language.programs))
    {
        for (page, verdicts) in [
            ("table", "wrong_answer wrong_answer"),
            ("tree", "wrong_answer"),
            ("samples", "wrong_answer"),
        ] {
            let key = language.key;
            folder
                .run(&format!("new {key}-{page} --from {page} --lang {key}"))
                .exits(0);
            folder
                .judge(&format!("{key}-{page}/cases"))
                .verdicts(verdicts);
        }
    }
    let stub = folder.read("rust-table/solution.rs");
    assert!(stub.starts_with("pub fn solution(for_: i64, grid: Vec<Vec<i32>>, argument3: Vec<String>, rate: f64) -> Vec<bool>"), "{stub}");
    folder
        .run("new rust-table --lang python")
        .exits(2)
        .says("solution.rs is already there");
    folder.run("new blank").exits(0);
    folder.run("blank/cases").exits(2).says("no cases");
}
