//! Finds the part of a source that leetgo and the editors' LeetCode plugins submit.
//!
//! The rest is scaffolding for that tool's own runner, and the site never sees it.

use crate::text::regex;

/// Returns the text between the `@lc code` markers, on its own lines. A source without markers is
/// returned whole.
pub fn submitted_part(text: &str) -> String {
    if !text.contains("@lc code") {
        return text.to_owned();
    }
    // `code` is the whole lines between the two markers' lines.
    let marked = regex!(r"(?s)@lc code=(?:begin|start)[^\n]*(?<code>\n.*\n)[^\n]*@lc code=end");
    let Some(code) = marked.captures(text).and_then(|found| found.name("code")) else {
        return text.to_owned();
    };
    // Blank lines stand in for the scaffolding, so that messages keep their line numbers.
    "\n".repeat(text[..code.start()].matches('\n').count()) + code.as_str()
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn the_submitted_lines_keep_their_numbers() {
        let text = "use kit;\n// @lc code=begin\nmine\n// @lc code=end\nfn main() {}\n";
        assert_eq!(submitted_part(text), "\n\nmine\n");
        assert_eq!(
            submitted_part("// @lc code=start\na\n"),
            "// @lc code=start\na\n"
        );
    }
}
