//! Finds a Go source's functions, methods and types by matching brackets.

use crate::function::{Function, Outline};
use crate::language::shared::scan;
use crate::text::regex;
use crate::value::{Parameter, Signature};

/// LeetCode's name for the function that makes the object of a design problem.
const CONSTRUCTOR: &str = "Constructor";

/// Returns the text with its comments and strings blanked out.
pub fn code_of(text: &str) -> String {
    let hidden = regex!(r#"//.*|/\*(?s:.*?)\*/|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.\w*|[^'\\\n])'"#);
    scan::blank_out(text, hidden)
}

pub fn outline(text: &str) -> Outline {
    let code = code_of(text);
    let mut outline = Outline {
        classes: scan::type_names_after(&["type"], &code),
        reads_stdin: regex!(r"\bos\.Stdin\b|\bfmt\.Scan").is_match(&code),
        ..Outline::default()
    };
    let heads = regex!(r"(?m)^\s*func\s*(?:\([^)]*?(?<receiver>\w+)\s*\)\s*)?\b(?<name>\w+)\s*\(");
    for head in heads.captures_iter(&code) {
        let open = head.get(0).map_or(1, |whole| whole.end()) - 1;
        let parameters = scan::inside_bracket(&code, open);
        let Some(brace) = code[parameters.end..].find('{') else {
            continue;
        };
        let result = code[parameters.end + 1..parameters.end + brace].trim_matches([' ', '*']);
        let body = scan::inside_bracket(&code, parameters.end + brace);

        let mut names = Vec::new();
        for (index, part) in scan::split_parameters(&code, parameters)
            .into_iter()
            .enumerate()
        {
            let name = regex!(r"^\s*[^\W_]\w*").find(&code[part]);
            names.push(name.map_or(Parameter::default_name(index), |it| {
                it.as_str().trim().to_owned()
            }));
        }
        let name = &head["name"];
        let is_constructor = name == CONSTRUCTOR;
        let receiver = head.name("receiver").map(|found| found.as_str());
        let class = if is_constructor {
            Some(result)
        } else {
            receiver
        };
        let mut function = Function::new(Signature::untyped(name, &names), class);
        function.is_constructor = is_constructor;
        function.is_candidate = class.is_none() && !matches!(name, "main" | "init");
        function.called_names = scan::called_names(&code[body]);
        outline.has_main |= name == "main";
        outline.functions.push(function);
    }
    outline
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_method_and_a_constructor_belong_to_their_type() {
        let found = outline(
            "func Constructor(a, b int) *Jar { return nil }\n\
             func (this *Jar) Add(f func(int, int) int) {}\n// func fake() {}",
        );
        let heads = found
            .functions
            .iter()
            .map(|it| format!("{:?} {}", it.class, it.signature));
        assert_eq!(
            Vec::from_iter(heads),
            [r#"Some("Jar") Constructor(a, b)"#, r#"Some("Jar") Add(f)"#]
        );
    }
}
