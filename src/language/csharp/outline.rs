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
        has_main: regex!(r"\bstatic\b[^;{}()]*\bMain\s*\(").is_match(&code),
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
