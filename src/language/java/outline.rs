//! Finds the methods of a Java source that an online judge might call, and the classes that matter.
//!
//! `code` here is always the source with its comments and strings blanked out.

use crate::language::outline::{SOLUTION_CLASS, prefer_named_solution};
use crate::language::{Outline, Site, scan};
use crate::text::regex;

pub fn outline(text: &str) -> Outline {
    let code = scan::code_of_braces_language(text);
    let mut entry_points = Vec::new();
    for method in scan::methods(&code, SOLUTION_CLASS) {
        let is_public = scan::mentions(&code[method.prefix.clone()], "public");
        let is_main_or_constructor = method.name == "main" || method.name == SOLUTION_CLASS;
        // The site Programmers calls `solution`, whether or not it is public.
        if Site::of_function(method.name) == Site::Programmers
            || (is_public && !is_main_or_constructor)
        {
            entry_points.push(method.to_method_entry_point(&code));
        }
    }
    Outline {
        entry_points: prefer_named_solution(entry_points),
        classes: scan::type_names_after(&["class"], &code),
        has_main: class_with_main(&code).is_some(),
        reads_stdin: regex!(r"\b(System|FileDescriptor)\s*\.\s*in\b").is_match(&code),
    }
}

pub fn class_with_main(code: &str) -> Option<&str> {
    let main = regex!(r"\bvoid\s+main\s*\(").find(code)?.start();
    for class in regex!(r"\bclass\s+(?<name>\w+)").captures_iter(code) {
        let name = class.name("name")?.as_str();
        if scan::class_body(code, name).is_some_and(|body| body.contains(&main)) {
            return Some(name);
        }
    }
    None
}

pub fn public_top_level_class(code: &str) -> Option<&str> {
    let pattern = regex!(r"\bpublic\s+(?:final\s+|abstract\s+)*class\s+(?<name>\w+)");
    let mut names = pattern
        .captures_iter(code)
        .filter_map(|class| class.name("name"));
    let name = names.find(|name| scan::is_top_level(code, name.start()))?;
    Some(name.as_str())
}

/// Says whether the source declares or imports a type of this name.
pub fn has_own_type(code: &str, name: &str) -> bool {
    let declaration =
        regex!(r"\b(?:class|record|interface|enum)\s+\w+|import\s+(?:static\s+)?[\w.]+\.\w+");
    declaration
        .find_iter(code)
        .any(|found| scan::mentions(found.as_str(), name))
}
