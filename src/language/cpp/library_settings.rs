//! Lets a source's macros configure the standard library, as `#define _GLIBCXX_DEBUG` does.
//!
//! Such a macro works only before the first standard header, which the driver includes ahead of the
//! source. So the source's opening directives are repeated ahead of the driver.

use crate::language::shared::scan;
use crate::text::regex;

/// Returns the directives before a source's first `#include`, or nothing if none configures the
/// library. The source's other macros are restored afterwards, so that they cannot affect the
/// driver.
pub fn opening_directives(text: &str) -> String {
    let code = scan::c_like_code(text);
    // A backslash at the end of a line joins the next one to it.
    let code = regex!(r"\\\r?\n").replace_all(&code, "");
    // `if` also stands for `ifdef` and `ifndef`, and `el` for `else` and `elif`.
    let directive = regex!(r"^\s*#\s*(?<word>if|el|endif|define|undef)\w*\s*(?<name>\w*)");
    let (mut saving, mut directives, mut restoring) = (String::new(), String::new(), String::new());
    let mut open_conditions: usize = 0;
    let mut sets_up_library = false;
    for line in code.lines() {
        let Some(found) = directive.captures(line) else {
            let is_blank_or_pragma = regex!(r"^\s*(#\s*pragma\b|$)").is_match(line);
            if is_blank_or_pragma {
                continue;
            }
            break;
        };
        let name = &found["name"];
        match &found["word"] {
            "if" => open_conditions += 1,
            "endif" => open_conditions = open_conditions.saturating_sub(1),
            "el" => {}
            _ if regex!("^_(GLIBCXX|LIBCPP)_|^_USE_MATH_DEFINES$").is_match(name) => {
                sets_up_library = true;
            }
            _ => {
                saving += &format!("#pragma push_macro(\"{name}\")\n");
                restoring += &format!("#pragma pop_macro(\"{name}\")\n");
            }
        }
        directives += line;
        directives.push('\n');
    }
    if !sets_up_library {
        return String::new();
    }
    let closing = "#endif\n".repeat(open_conditions);
    format!("{saving}{directives}{closing}{restoring}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn only_a_setting_before_the_first_header_counts() {
        for text in [
            "#define N 1\n#include <vector>\n",
            "#include <vector>\n#define _GLIBCXX_DEBUG\n",
            "// #define _GLIBCXX_DEBUG\n#include <vector>\n",
        ] {
            assert_eq!(opening_directives(text), "", "{text}");
        }
    }

    #[test]
    fn conditions_are_closed_and_other_macros_put_back() {
        let text = "#define A \\\n1\n\n#if A\n#define _GLIBCXX_DEBUG\n#include <set>\n#endif\n";
        assert_eq!(
            opening_directives(text),
            "#pragma push_macro(\"A\")\n#define A 1\n#if A\n#define _GLIBCXX_DEBUG\n#endif\n\
             #pragma pop_macro(\"A\")\n"
        );
    }
}
