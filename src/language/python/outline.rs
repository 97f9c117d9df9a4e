//! Finds the functions of a Python source that an online judge might call, going by its
//! indentation.
//!
//! Their types come from their annotations, or from the docstring of LeetCode's older templates.

use crate::language::outline::{SOLUTION_CLASS, prefer_named_solution};
use crate::language::{EntryPoint, Outline, Site, scan, script};
use crate::text::regex;
use crate::value::{Parameter, Signature, Type};
use std::ops::Range;

pub fn outline(text: &str) -> Outline {
    let source = Scanned {
        text,
        code: code_of(text),
    };
    let code = &source.code;
    let entry_points = prefer_named_solution(source.entry_points());

    // Imports do nothing, and a bare `input = sys.stdin.readline` is a habit that reads nothing.
    let idle_line = regex!(r"(?m)^input *= *sys\.stdin\.\w+ *$|^(import|from) .*");
    let active = idle_line.replace_all(code, "");
    let reads_stdin =
        regex!(r"\binput *\(|\bstdin\b|\bopen\(0|\bfileinput\.|\bos\.read\(").is_match(&active);
    let has_main = match entry_points.first() {
        Some(entry_point) => is_used_outside_itself(entry_point, code),
        None => reads_stdin || active.lines().any(is_top_level_statement) || !code.contains("def "),
    };
    Outline {
        entry_points,
        classes: scan::type_names_after(&["class"], code),
        has_main,
        reads_stdin,
    }
}

fn code_of(text: &str) -> String {
    let hidden = regex!(
        r#"(?x)
          \bf () ["'] .* \binput\( .*      # an f-string that reads input is code, so none is blanked
        | \#.*                                             # a comment
        | (?s: """.*?""" | '''.*?''' )                     # a string in triple quotes
        | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'        # any other string
        "#
    );
    scan::blank_out(text, hidden)
}

fn is_top_level_statement(line: &str) -> bool {
    let is_definition =
        line.starts_with("def") || line.starts_with("class") || line.starts_with('@');
    line.starts_with(|first: char| !first.is_whitespace()) && !is_definition
}

fn is_used_outside_itself(entry_point: &EntryPoint, code: &str) -> bool {
    let name = if entry_point.is_method {
        SOLUTION_CLASS
    } else {
        Signature::SOLUTION_NAME
    };
    let outside_body = code.replacen(&entry_point.body, "", 1);
    let definition = regex!(r"(?m)^(def solution|class Solution|solution *=)");
    scan::mentions(&definition.replace_all(&outside_body, ""), name)
}

/// Returns the code from `start` to the next line that is indented no deeper than `indent`. A line
/// that starts with a closing bracket continues the one before it.
fn indented_block(code: &str, start: usize, indent: usize) -> Range<usize> {
    for line in regex!(r"\n[ \t]*[^\s)\]}]").find_iter(&code[start..]) {
        if indent_of(&line.as_str()[1..]) <= indent {
            return start..start + line.start();
        }
    }
    start..code.len()
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// A `def`, or a lambda that is assigned to `solution`.
struct Definition<'a> {
    name: &'a str,
    indent: usize,
    parameters: Range<usize>,
    /// This starts at the bracket that closes the parameters, so it has the result's annotation.
    body: Range<usize>,
}

fn definitions(code: &str) -> Vec<Definition<'_>> {
    let pattern =
        regex!(r"(?m)^[ \t]*def +(?<name>\w+) *\(|^solution *= *lambda(?<parameters>[^:]*):");
    let mut found = Vec::new();
    for groups in pattern.captures_iter(code) {
        let (name, parameters) = match (
            groups.get(0),
            groups.name("name"),
            groups.name("parameters"),
        ) {
            (Some(head), Some(name), _) => {
                (name.as_str(), scan::inside_bracket(code, head.end() - 1))
            }
            (_, _, Some(parameters)) => (Signature::SOLUTION_NAME, parameters.range()),
            _ => continue,
        };
        let indent = indent_of(&groups[0]);
        let body = indented_block(code, parameters.end, indent);
        found.push(Definition {
            name,
            indent,
            parameters,
            body,
        });
    }
    found
}

/// The body of the `Solution` class.
struct Class {
    body: Range<usize>,
    member_indent: usize,
}

fn solution_class(code: &str) -> Option<Class> {
    let header = regex!(r"(?m)^class +Solution\b").find_iter(code).last()?;
    let body = indented_block(code, header.end(), 0);
    let first_member = code[body.clone()]
        .lines()
        .skip(1)
        .find(|line| !line.trim().is_empty())?;
    Some(Class {
        member_indent: indent_of(first_member),
        body,
    })
}

/// A source's text, and the same with its comments and strings blanked out.
struct Scanned<'a> {
    text: &'a str,
    code: String,
}

impl Scanned<'_> {
    fn entry_points(&self) -> Vec<EntryPoint> {
        let class = solution_class(&self.code);
        let mut entry_points: Vec<EntryPoint> = Vec::new();
        for definition in definitions(&self.code) {
            let is_method = class.as_ref().is_some_and(|class| {
                class.body.contains(&definition.parameters.start)
                    && definition.indent == class.member_indent
            });
            let is_public_method = is_method && !definition.name.starts_with('_');
            let is_free_solution =
                definition.indent == 0 && definition.name == Signature::SOLUTION_NAME;
            if is_public_method || is_free_solution {
                // A later definition replaces an earlier one.
                entry_points.retain(|earlier| earlier.name() != definition.name);
                entry_points.push(self.entry_point(&definition, is_method));
            }
        }
        entry_points
    }

    fn entry_point(&self, definition: &Definition, is_method: bool) -> EntryPoint {
        let body_text = &self.text[definition.body.clone()];
        let body_code = &self.code[definition.body.clone()];
        let mut signature = Signature::new(definition.name, Vec::new(), Type::Any);
        for part in scan::split_parameters(&self.code, definition.parameters.clone()) {
            let WrittenParameter {
                name,
                annotation,
                has_default,
            } = self.parameter(part);
            if name == "/" || (is_method && matches!(name, "self" | "cls")) {
                continue;
            }
            // A case cannot give what may only be passed by keyword.
            if name == "*" || name.starts_with("**") || signature.variadic {
                break;
            }
            let kind = match annotation.or(after_tag(body_text, &format!(":type {name}:"))) {
                Some(declared) => script::declared_type(declared),
                None if is_method => script::type_by_name(name, &self.code),
                None => Type::Any,
            };
            signature.variadic = name.starts_with('*');
            let optional = has_default || signature.variadic;
            signature.parameters.push(Parameter {
                name: name.to_owned(),
                kind,
                optional,
            });
        }

        let result = result_annotation(body_text).or(after_tag(body_text, ":rtype:"));
        let returns_nothing = match result {
            Some(declared) => regex!(r"^\s*(None|void)\b").is_match(declared),
            None => !returns_a_value(body_code, body_text),
        };
        // Programmers looks only at the result, even if there is none.
        signature.in_place =
            returns_nothing && Site::of_function(definition.name) == Site::LeetCode;
        signature.result = script::result_type(&signature, result);
        EntryPoint {
            signature,
            is_method,
            states_result_type: result.is_some(),
            body: body_code.to_owned(),
        }
    }

    fn parameter(&self, part: Range<usize>) -> WrittenParameter<'_> {
        let code = &self.code[part.clone()];
        let before_default = code.split('=').next().unwrap_or_default();
        let name = before_default.split(':').next().unwrap_or_default();
        // The annotation is taken from the text, since it may be a string.
        let annotation =
            self.text[part.start..part.start + before_default.len()].get(name.len() + 1..);
        WrittenParameter {
            name: name.trim(),
            annotation,
            has_default: code.contains('='),
        }
    }
}

struct WrittenParameter<'a> {
    name: &'a str,
    annotation: Option<&'a str>,
    has_default: bool,
}

fn result_annotation(body: &str) -> Option<&str> {
    Some(
        regex!(r"^\)\s*->(?<type>[^:]*)")
            .captures(body)?
            .name("type")?
            .as_str(),
    )
}

/// Returns the rest of the docstring's line that has this tag.
fn after_tag<'a>(body: &'a str, tag: &str) -> Option<&'a str> {
    let (_, rest) = body.split_once(tag)?;
    rest.lines().next()
}

/// Says whether a function itself returns or yields a value, whatever the functions inside it do.
fn returns_a_value(body_code: &str, body_text: &str) -> bool {
    let inner_functions = definitions(body_code);
    for keyword in regex!(r"\b(return|yield)\b").find_iter(body_code) {
        let is_inner = inner_functions
            .iter()
            .any(|inner| inner.body.contains(&keyword.start()));
        // This looks at the text, where a string that is returned has not been blanked out.
        let is_bare =
            regex!(r"^return[ \t]*(None)?[ \t]*(#|;|\n|$)").is_match(&body_text[keyword.start()..]);
        if !is_inner && !is_bare {
            return true;
        }
    }
    false
}
