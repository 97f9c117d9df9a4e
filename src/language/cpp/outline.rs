//! Finds the functions of a C++ source that an online judge might call.

use crate::language::gcc::Gcc;
use crate::language::outline::{SOLUTION_CLASS, prefer_named_solution};
use crate::language::{EntryPoint, Outline, scan};
use crate::text::regex;

/// Outlines preprocessed code, whose strings are blanked out.
pub fn outline(code: &str) -> Outline {
    let mut outline = Gcc::outline(code);
    outline.entry_points.extend(public_methods(code));
    outline.entry_points = prefer_named_solution(outline.entry_points);
    // `cin.tie(0)` alone is a habit, and reads nothing.
    outline.reads_stdin |= regex!(r"\bcin\s*(>>|[,)]|\.(get|read|peek|rdbuf))").is_match(code);
    outline
}

fn public_methods(code: &str) -> Vec<EntryPoint> {
    let Some(class) = scan::class_body(code, SOLUTION_CLASS) else {
        return Vec::new();
    };
    let is_public_by_default = regex!(r"\bstruct\s+Solution\b").is_match(code);
    let mut methods = Vec::new();
    for method in scan::functions(code, class.clone()) {
        let above = &code[class.start..method.prefix.end];
        let is_public = match regex!(r"\b(public|private|protected)\s*:")
            .find_iter(above)
            .last()
        {
            Some(label) => label.as_str().starts_with("public"),
            None => is_public_by_default,
        };
        let is_constructor = method.name == SOLUTION_CLASS;
        if is_public && !is_constructor {
            methods.push(method.to_method_entry_point(code));
        }
    }
    methods
}
