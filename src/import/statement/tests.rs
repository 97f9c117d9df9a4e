//! Tests that examples are found in every form that statements come in.

use super::{Example, infer_signature};
use crate::import::document::Document;
use crate::testing::seeded;
use crate::value::{NodeKind, Type};
use pretty_assertions::assert_eq;
use proptest::prelude::*;

fn examples(statement: &str) -> anyhow::Result<Vec<Example>> {
    super::examples(&Document::parse(statement))
}

/// Returns each example as `input => output`, with `/` for a line break.
fn found(statement: &str) -> Vec<String> {
    let mut found = Vec::new();
    for example in examples(statement).unwrap() {
        let input = String::from_utf8(example.input.to_bytes().into_owned()).unwrap();
        let output = String::from_utf8(example.expected.to_bytes().into_owned()).unwrap();
        found.push(format!("{} => {}", input.trim_end(), output.trim_end()).replace('\n', "/"));
    }
    found
}

#[test]
fn only_the_announced_table_of_a_pasted_page_counts() {
    let page = "경과\t대기\n0\t[1]\n\n\
                입출력 예\nn\twords\tresult\n2\t[\"a\", \"b\"]\ttrue\n3\t[]\tfalse\n\
                입출력 예 설명\n단계\t결과\n1\t2";
    assert_eq!(found(page), [r#"2/["a","b"] => true"#, "3/[] => false"]);
}

#[test]
fn a_table_in_an_explanation_is_no_example() {
    let steps = "| Step | Result |\n|---|---|\n| 1st | 6 |\n";
    let leetcode = format!("Example 1:\nInput: x = 3\nOutput: 12\nExplanation:\n\n{steps}");
    assert_eq!(found(&leetcode), ["3 => 12"]);
    let baekjoon = format!("{steps}\n예제 입력 1\n3\n예제 출력 1\n12\n");
    assert_eq!(found(&baekjoon), ["3 => 12"]);
    let programmers =
        format!("입출력 예\nx\tresult\n3\t12\n입출력 예 설명\n입출력 예 #1\n\n{steps}");
    assert_eq!(found(&programmers), ["3 => 12"]);
    assert!(examples(&format!("Explanation:\n\n{steps}")).is_err());
}

#[test]
fn a_row_of_a_grid_is_not_taken_for_markup() {
    for grid in ["3 4\n||||\n-|--\n----", "2\n~~~\n~~~", "1\n~~~."] {
        let sample = [format!("{} => 7", grid.replace('\n', "/"))];
        for (start, end) in [("", ""), ("```\n", "```\n"), ("<pre>\n", "</pre>\n")] {
            let page = format!("예제 입력 1\n{start}{grid}\n{end}예제 출력 1\n{start}7\n{end}");
            assert_eq!(found(&page), sample, "{page}");
        }
    }
    let fenced = "## Sample Input\n~~~text\n1\n~~~\n## Sample Output\n\n~~~\n2\n~~~\n";
    assert_eq!(found(fenced), ["1 => 2"]);
}

#[test]
fn examples_go_on_after_an_explanation() {
    let page = "입출력 예 #1\nn\tresult\n1\t2\n입출력 예 설명\n입출력 예 #2\nn\tresult\n3\t6\n";
    assert_eq!(found(page), ["1 => 2", "3 => 6"]);
    assert_eq!(
        found("Explanation of the task\nn\tresult\n3\t6\n"),
        ["3 => 6"]
    );
}

#[test]
fn an_input_that_we_cannot_read_is_not_taken_for_none() {
    assert!(examples("Sample Input (stdin)\n1 2\n\nSample Output\n3\n").is_err());
    assert!(examples("Input\n1 2\nSample Output\n3\n").is_err());
    assert_eq!(
        found("Input\nNone.\nOutput\nA word.\nSample Output\nHi\n"),
        [" => Hi"]
    );
}

#[test]
fn stacked_tables_stay_apart_and_share_one_order() {
    let sideways = "변수명\t값\na\t1\nb\t2\nanswer\t3\n\n변수명\t값\nb\t5\na\t4\nanswer\t9\n";
    assert_eq!(found(sideways), ["1/2 => 3", "4/5 => 9"]);
    assert_eq!(
        found("a\tresult\n1\t2\n\na\tresult\n3\t4\n"),
        ["1 => 2", "3 => 4"]
    );
}

#[test]
fn an_announced_table_may_have_korean_headers() {
    let table = "입출력 예\n개수(count)\t단가\t총액\n2\t30\t60\n";
    assert_eq!(found(table), ["2/30 => 60"]);
    assert_eq!(
        examples(table).unwrap()[0].argument_names,
        ["count", "단가"]
    );
}

#[test]
fn rows_after_the_end_of_their_table_count() {
    let page = "<table><tr><th>a</th><th>result</th></tr><tr><td>1</td><td>2</td></tr></table>\
                <tr><td>[3]</td><td>4</td></tr>";
    assert_eq!(found(page), ["1 => 2", "[3] => 4"]);
}

#[test]
fn a_sample_may_have_no_input() {
    assert_eq!(found("예제 입력 1\n예제 출력 1\nHello\n"), [" => Hello"]);
    assert_eq!(found("입출력 예\n출력 #1\nHello\n"), [" => Hello"]);
}

#[test]
fn a_table_may_be_in_a_comment_and_have_commas_in_its_numbers() {
    let source = "// price\treturn\n// 1,500\t2,000,000\nfn solution() {}";
    assert_eq!(found(source), ["1500 => 2000000"]);
}

#[test]
fn a_markdown_table_loses_its_markup() {
    let table = "| s | **result** |\n|:--|--:|\n\
                 | `\"a\\|b\"` | \\[1, 2\\] |\n\
                 | \"&lt;x\\_y\" | **[3]** |";
    assert_eq!(found(table), [r#""a|b" => [1,2]"#, r#""<x_y" => [3]"#]);
}

#[test]
fn numbering_and_explanations_are_dropped_and_a_column_with_bare_text_is_all_text() {
    let table = "예제|code|answer|설명\n-|-|-|-\n1|2*3*4|1|x, y\n2|12|0|";
    assert_eq!(found(table), [r#""2*3*4" => 1"#, r#""12" => 0"#]);
}

#[test]
fn an_html_table_needs_no_end_tags() {
    let page = "<table><tr><th>a</th><th>b</th></tr><tr><td>1</td><td>2</td></tr></table>\
                <h5>입출력 예</h5>\n\
                <table><tr><th>s<th>result<tr><td>\"&nbsp;a  &amp;\"<td><code>(()</code></table>";
    assert_eq!(found(page), [r#"" a  &" => "(()""#]);
}

#[test]
fn a_table_may_lie_sideways() {
    let page = "<table><tr><th>매개변수</th><th>값</th></tr><tr><td>n</td><td>2</td></tr>\
                <tr><td>v</td><td>[1 ,2]</td></tr><tr><td>출력</td><td>3</td></tr></table>";
    assert_eq!(found(page), ["2/[1,2] => 3"]);
}

#[test]
fn the_output_of_programmers_run_button_is_read() {
    let output = "테스트 1\n입력값 〉\t[1, 2], \"a\"\n기댓값 〉\t3\n실행 결과 〉\t틀림\n출력 〉\t9\n\
                  테스트 2\n입력값 〉\n[], \"b\"\n기댓값 〉\n0";
    assert_eq!(found(output), [r#"[1,2]/"a" => 3"#, r#"[]/"b" => 0"#]);
}

#[test]
fn labelled_values_may_span_lines_and_labelled_prose_is_no_example() {
    let page = "Input: a list of numbers\nOutput: their sum\n\
                Example 1:\nInput: nums = [2,\n 7], k = 9\nOutput: [0,\n1]\nExplanation: so.";
    assert_eq!(found(page), ["[2,7]/9 => [0,1]"]);
}

#[test]
fn labels_are_found_in_html_and_in_markdown() {
    let html = "<pre>\n<strong>Input:</strong> s = &quot;a&lt;b&quot;\n\
                <strong>Output:</strong> 1.50000\n</pre>";
    assert_eq!(found(html), [r#""a<b" => 1.5"#]);
    let markdown = "**Input:** root = \\[1,null,2\\]\n\n**Output:** `true`";
    assert_eq!(found(markdown), ["[1,null,2] => true"]);
}

#[test]
fn a_programs_example_keeps_its_blank_lines_and_spaces() {
    let page = "입력\n첫째 줄에 A.\n출력\n답.\n\
                예제 입력 1 복사\n1 2\n\n3\n예제 출력 1 복사\n  6\n\
                예제 입력 2\n0\n예제 출력 2\n0\n힌트\n없음";
    assert_eq!(found(page), ["1 2//3 =>   6", "0 => 0"]);
}

#[test]
fn a_code_block_is_taken_as_it_is() {
    let markdown = "### Sample Input 1\n```\n<p>a\tb\n```\n\
                    ### Sample Output 1\n\n```text\nYes\n```\nBecause.";
    assert_eq!(found(markdown), ["<p>a\tb => Yes"]);
    let html = "<p>입력 #1</p><div><pre><code>4 5\n</code></pre></div>\
                <p>출력 #1</p><pre>a &lt; b\n</pre>";
    assert_eq!(found(html), ["4 5 => a < b"]);
}

#[test]
fn in_plain_text_an_output_ends_before_its_explanation() {
    let page = "Sample Input 1\nCopy\n3\nSample Output 1\nCopy\n9\n\nThe square of three is nine.";
    assert_eq!(found(page), ["3 => 9"]);
}

#[test]
fn numbered_fences_pair_up_wherever_they_stand() {
    let page = "```input1\n1\n```\n```input2|1\n2\n```\n```output1\n3\n```\n```output2\n4\n```\n";
    assert_eq!(found(page), ["1 => 3", "2 => 4"]);
}

#[test]
fn a_table_that_illustrates_a_labelled_example_is_none_itself() {
    let page = "Example 1:\nDigit\tEven\n4\tYes\nInput: code = 47\nOutput: 1\n";
    assert_eq!(found(page), ["47 => 1"]);
}

#[test]
fn the_types_are_the_narrowest_that_all_examples_have() {
    let table = "n\troot\tx\tresult\n2147483648\t[1]\t1\t[]\n1\t[]\t0.5\t[true]";
    let signature = infer_signature(&examples(table).unwrap()).unwrap();
    let float = Type::Float("a number".to_owned());
    assert_eq!(
        signature.parameter_types(),
        [&Type::integer(64), &Type::Node(NodeKind::Tree), &float]
    );
    assert_eq!(signature.result, Type::list_of(Type::Bool));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_mix_of_markup_gives_examples_or_an_error_that_says_why(
        page in r"(\n|\t|\||-\|-|```|<table>|<tr>|<td>|<pre>|result|Input:|Output:|예제 출력 1|\[|1){0,25}",
    ) {
        match examples(&page) {
            Ok(examples) => prop_assert!(!examples.is_empty()),
            Err(error) => {
                let message = error.to_string();
                prop_assert!(message.starts_with("line ") || message.starts_with("found no examples"));
            }
        }
    }
}
