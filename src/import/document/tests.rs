//! Tests that each form of a statement gives the same kind of document.

use super::{Document, Section, refuse_other_formats};
use pretty_assertions::assert_eq;

fn constraints(source: &str) -> Vec<String> {
    let document = Document::parse(source);
    let lines = document
        .lines_in(Section::Constraints)
        .map(|line| line.prose().to_owned());
    lines.filter(|line| !line.is_empty()).collect()
}

#[test]
fn a_formula_is_kept_once_however_it_was_drawn() {
    let mathml = "<mi>n</mi><mo>≤</mo><msup><mn>10</mn><mn>5</mn></msup>";
    for formula in [
        "<var>n≤10^{5}</var>".to_owned(),
        r#"<span class="tex-span"><i>n</i>≤10<sup>5</sup></span>"#.to_owned(),
        format!(
            r#"<var><span class="katex"><math><semantics><mrow>{mathml}</mrow><annotation>n≤10^{{5}}</annotation>
               </semantics></math><span class="katex-html"><span>n≤105</span></span></span></var>"#
        ),
        format!(
            r#"<span class="MathJax"><nobr aria-hidden="true">n≤105</nobr><math>{mathml}</math></span>"#
        ),
        format!(r#"<span data-mathml="<math>{mathml}</math>"><nobr>n≤105</nobr></span>"#),
        format!(r#"<span data-mathml="<math>{mathml}</math>"><math>{mathml}</math></span>"#),
        format!(r#"<math>{mathml}</math><script type="math/tex">n≤10^{{5}}</script>"#),
    ] {
        let page = format!("<h3>Constraints</h3><ul><li>{formula}\nis <b>so</b></li></ul>");
        assert_eq!(constraints(&page), ["$n≤10^{5}$ is so"], "{formula}");
    }
}

#[test]
fn emphasis_goes_and_products_stay() {
    let markdown =
        "**Constraints:**\n\n* `2*a*b` is **at most** _two_\n* 2*3*4 <= a\\[i\\] <= 10<sup>5</sup>";
    assert_eq!(
        constraints(markdown),
        ["`2*a*b` is at most two", "2*3*4 <= a[i] <= 10^{5}"]
    );
}

#[test]
fn a_copied_formula_is_joined_again() {
    let copy = "Constraints\n1≤A \ni\n\u{200b}\n ≤10 \n9\n \nIf \ni\n\u{e020}\n=j, so.\nSample Input 1\n1\nSample Output 1\n1\n";
    assert_eq!(constraints(copy), ["1≤A_{i}≤10^{9}", "If i≠j, so."]);
}

#[test]
fn a_sample_ends_before_its_explanation() {
    for (output, expected, is_unsure) in [
        ("Copy\n7\n8\nThe second has \n7.", "7\n8", false),
        ("Copy\nYes\n2 番目です。", "Yes", false),
        ("1\n\n2", "1\n\n2", false),
        (
            "Case 1 has 3.\n\nCase 2 has 4.",
            "Case 1 has 3.\n\nCase 2 has 4.",
            false,
        ),
        ("7\nTown 3 is that far.", "7", true),
    ] {
        let document = Document::parse(&format!("Sample Output 1\n{output}\n"));
        let sample = &document.samples[0];
        assert_eq!(
            (sample.text.trim(), sample.has_unsure_end),
            (expected, is_unsure)
        );
    }
}

#[test]
fn the_markdown_that_is_kept_reads_the_same_again() {
    let page = "<p>Count <b>kites</b>.</p><h3>Constraints</h3><ul><li><var>N \\le 9</var></li><li><code>a|b</code></li></ul>\
                <h3>Sample Input 1</h3><pre>1\n\n2\n</pre><h3>Sample Output 1</h3><pre>3\n</pre>";
    let markdown = Document::parse(page).to_markdown();
    assert_eq!(
        markdown,
        "Count kites.\n\n## Constraints\n\n- $N \\le 9$\n- `a|b`\n\n\
         ## Sample Input 1\n\n```\n1\n\n2\n```\n\n## Sample Output 1\n\n```\n3\n```\n"
    );
    assert_eq!(Document::parse(&markdown).to_markdown(), markdown);
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let mhtml = b"MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n";
    assert!(
        refuse_other_formats(mhtml)
            .unwrap_err()
            .to_string()
            .contains("MHTML")
    );
    assert!(
        refuse_other_formats(b"%PDF-1.7")
            .unwrap_err()
            .to_string()
            .contains("a PDF")
    );
}
