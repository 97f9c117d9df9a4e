//! Finds a C# source's classes and their members by matching brackets.

use crate::function::outline::SOLUTION_CLASS;
use crate::function::{Outline, Site};
use crate::language::shared::scan;
use crate::text::{mentions, regex};

pub fn outline(text: &str) -> Outline {
    let code = scan::c_like_code(text);
    let mut outline = Outline {
        classes: scan::type_names_after(&["class", "struct"], &code),
        reads_stdin: regex!(r"\bConsole\s*\.\s*(Read|In\b|OpenStandardInput)").is_match(&code),
        has_main: regex!(r"\bstatic\b[^;{}()]*\bMain\s*\(").is_match(&code)
            || has_top_level_statements(&code),
        ..Outline::default()
    };
    for class in &outline.classes {
        let body = scan::class_body(&code, class).unwrap_or_default();
        for definition in scan::functions(&code, body) {
            let mut member = definition.to_function(&code, Some(class));
            let is_public = mentions(&member.written.prefix, "public");
            let is_callable = member.site() == Site::Programmers
                || (is_public && !member.is_constructor && member.name() != "Main");
            member.is_candidate = class == SOLUTION_CLASS && is_callable;
            outline.functions.push(member);
        }
    }
    outline
}

/// Returns whether anything outside all braces ends in `;` and is not a declaration.
fn has_top_level_statements(code: &str) -> bool {
    let declaration = regex!(r"\b(using|namespace|extern|record|class|struct|delegate)\b");
    let outermost = scan::outermost(code);
    let mut parts = regex!(r"[^;{}]*\w[^;{}]*;").find_iter(&outermost);
    parts.any(|part| !declaration.is_match(part.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_statement_outside_any_type_makes_a_main() {
        assert!(has_top_level_statements(
            "using System; class A { } Console.Write(1);"
        ));
        let declarations = "using System; namespace N; record P(int X); class A { int n; };";
        assert!(!has_top_level_statements(declarations));
    }
}
