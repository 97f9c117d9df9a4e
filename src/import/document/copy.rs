//! Mends what a browser's copy does to typeset formulas.
//!
//! KaTeX, on AtCoder, gives each subscript and exponent a line of its own, and may break the line
//! before each formula. MathJax, on Codeforces, breaks it after each formula.

use super::{Line, LineKind, SampleHeading};
use crate::text::regex;

pub fn join_formulas(lines: &mut Vec<Line>) {
    let is_codeforces = lines
        .iter()
        .any(|it| it.text.contains("time limit per test"));
    let is_prose =
        |line: &Line| line.kind == LineKind::Text && SampleHeading::read(line.words()).is_none();
    let mut mended = Vec::new();
    for run in lines.chunk_by(|above, line| is_prose(above) && is_prose(line)) {
        let text = Vec::from_iter(run.iter().map(|line| line.text.as_str())).join("\n") + "\n";
        // What has Markdown's formulas or headings is no copy.
        if !is_prose(&run[0]) || regex!(r"\$.+\$|(?m)^#+ \w\w").is_match(&text) {
            mended.extend_from_slice(run);
            continue;
        }
        let joined = if is_codeforces {
            join_mathjax(&text)
        } else {
            join_katex(&text)
        };
        let number = run[0].number;
        mended.extend(joined.lines().map(|it| Line::of_markdown(number, it)));
    }
    *lines = mended;
}

/// The line after a formula starts with punctuation or a space.
fn join_mathjax(text: &str) -> String {
    let broken = regex!(r"(\S)[ \t]*\n([)\],.;:'’\x22-]|[ \x{a0}]\S|[ \x{a0}] |$)");
    broken.replace_all(text, "$1$2").into_owned()
}

/// Each script is followed by a line of one space, and a subscript by a zero-width space too.
fn join_katex(text: &str) -> String {
    let steps = [
        // The slash of ≠ is a private character on a line of its own.
        (regex!(r"\n?[\x{e020}\x{338}]\n?="), "≠"),
        (regex!(r"(\S) \n(′)\n "), "$1$2"),
        (regex!(r"(\d) \n(\S{1,12})\n "), "$1^{$2}"),
        (regex!(r"∑ \n(\w=.+)\n(.+)\n\x{200b}\n "), "∑_{$1}^{$2}"),
        (regex!(r"\n(\w=.+)\n∑\n(.+)\n\x{200b}\n "), "∑_{$1}^{$2}"),
        (regex!(r"([A-Za-z]) \n(.{1,20})\n\x{200b}\n "), "${1}_{$2}"),
        // A fraction has its denominator first.
        (
            regex!(r"([^A-Za-z\s]) \n(.+)\n(.+)\n\x{200b}\n "),
            r"$1\frac{$3}{$2}",
        ),
        (regex!(r"([A-Za-z)]) \n(\S{1,12})\n "), "$1^{$2}"),
        (regex!(r"([ (（、，])\n([^\n])"), "$1$2"),
    ];
    let mut text = text.to_owned();
    for (broken, joined) in steps {
        text = broken.replace_all(&text, joined).into_owned();
    }
    text
}
