//! Finds the functions of a C++ source, and the public members of its classes.

use crate::function::outline::SOLUTION_CLASS;
use crate::function::{Function, Outline};
use crate::language::shared::gcc::Gcc;
use crate::language::shared::scan;
use crate::text::regex;

/// Outlines preprocessed code, whose strings are blanked out.
pub fn outline(code: &str) -> Outline {
    let mut outline = Gcc::outline(code);
    outline.classes.sort();
    outline.classes.dedup();
    for class in &outline.classes {
        outline.functions.extend(public_members(code, class));
    }
    // `cin.tie(0)` alone is a habit, and reads nothing.
    outline.reads_stdin |= regex!(r"\bcin\s*(>>|[,)]|\.(get|read|peek|rdbuf))").is_match(code);
    outline
}

fn public_members(code: &str, class: &str) -> Vec<Function> {
    let Some(body) = scan::class_body(code, class) else {
        return Vec::new();
    };
    let is_public_by_default = scan::type_names_after(&["struct"], code)
        .iter()
        .any(|name| name == class);
    // A nested class has labels of its own.
    let declarations = scan::outermost(&code[body.clone()]);
    let mut members = Vec::new();
    for definition in scan::functions(code, body.clone()) {
        let above = &declarations[..definition.prefix.end - body.start];
        let is_public = match regex!(r"\b(public|private|protected)\s*:")
            .find_iter(above)
            .last()
        {
            Some(label) => label.as_str().starts_with("public"),
            None => is_public_by_default,
        };
        if is_public {
            let mut member = definition.to_function(code, Some(class));
            member.is_candidate = class == SOLUTION_CLASS && member.name() != class;
            members.push(member);
        }
    }
    members
}
