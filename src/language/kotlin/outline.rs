//! Finds a Kotlin source's functions and classes by matching brackets.
//!
//! Asking the compiler would take several seconds.

use crate::function::outline::SOLUTION_CLASS;
use crate::function::{Function, Outline, Site};
use crate::language::shared::scan;
use crate::text::regex;
use crate::value::Signature;
use std::ops::Range;

pub fn outline(text: &str) -> Outline {
    let code = scan::c_like_code(text);
    let mut outline = Outline {
        functions: functions_in(&code, 0..code.len(), None),
        reads_stdin: regex!(r"\b(readLine|readln\w*)\b|System\.`in`").is_match(&code),
        ..Outline::default()
    };
    outline.has_main = outline.function_named("main").is_some() || class_with_main(text).is_some();
    let heads = regex!(r"\b(?:class|object)\s+(?<name>[A-Z]\w*)\s*(?<parameters>\()?");
    for head in heads.captures_iter(&code) {
        let class = &head["name"];
        outline.classes.push(class.to_owned());
        let mut end = head.get(0).map_or(0, |whole| whole.end());
        if let Some(open) = head.name("parameters") {
            let parameters = scan::inside_bracket(&code, open.start());
            end = parameters.end;
            let mut constructor =
                Function::new(signature_of(class, &code, parameters), Some(class));
            constructor.is_constructor = true;
            outline.functions.push(constructor);
        }
        if let Some(up_to_body) = regex!(r"^[^\n{]*\s*\{").find(&code[end..]) {
            let body = scan::inside_bracket(&code, end + up_to_body.end() - 1);
            outline
                .functions
                .extend(functions_in(&code, body, Some(class)));
        }
    }
    outline
}

/// Returns the object or class that has `main`, unless `main` is a top-level function.
pub fn class_with_main(text: &str) -> Option<String> {
    let code = scan::c_like_code(text);
    let top_level = scan::outermost(&code);
    if regex!(r"\bfun\s+main\s*\(").is_match(&top_level) {
        return None;
    }
    let main = regex!(r"@JvmStatic\s[^{}=]*?\bfun\s+main\s*\(").find(&code)?;
    let heads = regex!(r"\b(?:class|object)\s+(?<name>\w+)");
    let owner = heads.captures_iter(&top_level[..main.start()]).last()?;
    Some(owner["name"].to_owned())
}

/// Returns the name that the source gives to the class of its top-level functions.
pub fn class_of_file(text: &str) -> Option<String> {
    let annotation = regex!(r#"(?m)^\s*@file:\s*JvmName\(\s*"(?<name>\w+)""#);
    Some(annotation.captures(text)?["name"].to_owned())
}

/// Returns the functions that are defined directly in `scope`.
fn functions_in(code: &str, scope: Range<usize>, class: Option<&str>) -> Vec<Function> {
    let heads = regex!(r"(?<private>\bprivate\s+(?:\w+\s+)*)?\bfun\s+(?<name>\w+)\s*\(");
    let mut found = Vec::new();
    let declarations = scan::outermost(&code[scope.clone()]);
    for head in heads.captures_iter(&declarations) {
        let open = scope.start + head.get(0).map_or(1, |whole| whole.end()) - 1;
        found.push((head, scan::inside_bracket(code, open)));
    }
    let mut functions = Vec::new();
    for (index, (head, parameters)) in found.iter().enumerate() {
        // A body may be a bare expression, so it is taken to run up to the next function.
        let next = found.get(index + 1).and_then(|(head, _)| head.get(0));
        let end = next.map_or(scope.end, |head| scope.start + head.start());
        let signature = signature_of(&head["name"], code, parameters.clone());
        let mut function = Function::new(signature, class);
        function.called_names =
            scan::called_names(code.get(parameters.end..end).unwrap_or_default());
        function.is_candidate = match class {
            None => function.site() == Site::Programmers,
            Some(class) => class == SOLUTION_CLASS && head.name("private").is_none(),
        };
        functions.push(function);
    }
    functions
}

fn signature_of(name: &str, code: &str, parameters: Range<usize>) -> Signature {
    let mut names = Vec::new();
    for parameter in scan::split_parameters(code, parameters) {
        let name = regex!(r"(?<name>\w+)`?\s*:").captures(&code[parameter]);
        names.extend(name.map(|found| found["name"].to_owned()));
    }
    Signature::untyped(name, &names)
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_local_function_is_no_member() {
        let found = outline(
            "class Jar(val most: Int) { fun add(`val`: Map<Int, Int>, k: Int) { fun inner() {} } }\n\
             fun main() = println(\"fun fake() {\")",
        );
        let heads = found.functions.iter().map(|it| it.signature.to_string());
        assert_eq!(
            Vec::from_iter(heads),
            ["main()", "Jar(most)", "add(val, k)"]
        );
    }
}
