//! Finds the functions of a JavaScript source that an online judge might call.
//!
//! Their types come from the comment above them, as LeetCode's templates have it.

use crate::language::outline::{SOLUTION_CLASS, prefer_named_solution};
use crate::language::{EntryPoint, Outline, Site, scan, script};
use crate::text::regex;
use crate::value::{Parameter, Signature, Type};
use regex_lite::Captures;
use std::ops::Range;

pub fn outline(text: &str) -> Outline {
    let source = Scanned {
        text,
        code: code_of(text),
    };
    let mut entry_points = source.functions();
    entry_points.extend(source.methods());

    // The strings stay for this, since `/dev/stdin` is one.
    let uncommented = regex!(r"(?m)^\s*//.*|/\*(?s:.*?)\*/").replace_all(text, "");
    let reads_stdin =
        regex!(r"process\.stdin|/dev/stdin|read(File)?Sync\(\s*0").is_match(&uncommented);
    let prints = source.code.contains("console.log") || source.code.contains("stdout");
    Outline {
        entry_points: prefer_named_solution(entry_points),
        classes: scan::type_names_after(&["class", "function", "var"], &source.code),
        has_main: reads_stdin || prints,
        reads_stdin,
    }
}

fn code_of(text: &str) -> String {
    let hidden = regex!(
        r#"(?x)
          //.* | /\*(?s:.*?)\*/                                                # a comment
        | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' | `(?s:\\.|[^`\\])*`       # a string
        # A slash starts a regular expression only where a value is due.
        | [(,=:]\x20* ( / (?:\\.|\[[^\]\n]*\]|[^/*\n]) (?:\\.|\[[^\]\n]*\]|[^/\n])* / )
        "#
    );
    scan::blank_out(text, hidden)
}

/// A source's text, and the same with its comments and strings blanked out.
struct Scanned<'a> {
    text: &'a str,
    code: String,
}

/// Where the parts of a function are in the source.
struct Definition {
    name: Range<usize>,
    parameters: Range<usize>,
    body: Range<usize>,
}

impl Scanned<'_> {
    fn functions(&self) -> Vec<EntryPoint> {
        let pattern = regex!(
            r"(?mx)
            ^ (?<indent> [\x20\t]* )
            (?: function \x20+ (?<declared> [\w$]+ ) \s* \(
              | (?: (?:var|let|const) \x20+ )? (?<assigned> [\w$]+ ) \s* = \s*
                (?: function [\s\w]* \( | (?<parenthesis> \( ) | (?<only_parameter> [\w$]+ ) \s* => )
            )"
        );
        let mut functions: Vec<EntryPoint> = Vec::new();
        for found in pattern.captures_iter(&self.code) {
            if let Some(definition) = self.top_level_definition(&found) {
                let function = self.entry_point(definition);
                // A later definition replaces an earlier one.
                functions.retain(|earlier| earlier.name() != function.name());
                functions.push(function);
            }
        }
        functions
    }

    fn top_level_definition(&self, found: &Captures) -> Option<Definition> {
        let head = found.get(0)?;
        if !found["indent"].is_empty() && !scan::is_top_level(&self.code, head.start()) {
            return None;
        }
        let parameters = match found.name("only_parameter") {
            Some(name) => name.range(),
            None => scan::inside_bracket(&self.code, head.end() - 1),
        };
        let rest = &self.code[parameters.end..];
        // A parenthesis with no arrow after it is just an expression.
        if found.name("parenthesis").is_some() && !regex!(r"^\)\s*=>").is_match(rest) {
            return None;
        }
        // An arrow function need not have braces, so a body runs to the next unindented statement.
        let length = regex!(r"\n[^\s{})]")
            .find(rest)
            .map_or(rest.len(), |next| next.start());
        let name = found.name("declared").or(found.name("assigned"))?.range();
        Some(Definition {
            name,
            body: parameters.end..parameters.end + length,
            parameters,
        })
    }

    fn methods(&self) -> Vec<EntryPoint> {
        let mut methods = Vec::new();
        for method in scan::methods(&self.code, SOLUTION_CLASS) {
            let is_private = self.code[method.prefix.clone()].ends_with('#');
            if is_private || method.name == "constructor" {
                continue;
            }
            let name = method.prefix.end..method.prefix.end + method.name.len();
            let definition = Definition {
                name,
                parameters: method.parameters,
                body: method.body,
            };
            methods.push(EntryPoint {
                is_method: true,
                ..self.entry_point(definition)
            });
        }
        methods
    }

    fn entry_point(&self, definition: Definition) -> EntryPoint {
        let comment = self.comment_above(definition.name.start);
        let name = &self.code[definition.name];
        let body = &self.code[definition.body];
        let site = Site::of_function(name);

        let mut signature = Signature::new(name, Vec::new(), Type::Any);
        for part in scan::split_parameters(&self.code, definition.parameters) {
            let written = &self.code[part];
            let name = written.split('=').next().unwrap_or_default().trim();
            let kind = match documented_parameter(comment, name) {
                Some(declared) => script::declared_type(declared),
                None if site == Site::LeetCode => script::type_by_name(name, &self.code),
                None => Type::Any,
            };
            signature.variadic = name.starts_with("...");
            let optional = written.contains('=') || signature.variadic;
            signature.parameters.push(Parameter {
                name: name.to_owned(),
                kind,
                optional,
            });
        }
        // A function with no parameters may still read `arguments`.
        if signature.parameters.is_empty() && scan::mentions(body, "arguments") {
            signature = Signature::taking_anything(name);
        }
        let result = documented_result(comment);
        signature.in_place = site == Site::LeetCode && result == Some("void");
        signature.result = script::result_type(&signature, result);
        EntryPoint {
            signature,
            is_method: false,
            states_result_type: result.is_some(),
            body: body.to_owned(),
        }
    }

    /// Returns the comments between the previous code and the line that `offset` is on.
    fn comment_above(&self, offset: usize) -> &str {
        let line_start = self.code[..offset].rfind('\n').unwrap_or(0);
        &self.text[self.code[..line_start].trim_end().len()..line_start]
    }
}

fn documented_parameter<'a>(comment: &'a str, name: &str) -> Option<&'a str> {
    let mut tags = regex!(r"@params? *\{(?<type>[^}]+)\} *(?<name>\w*)").captures_iter(comment);
    Some(
        tags.find(|tag| &tag["name"] == name)?
            .name("type")?
            .as_str(),
    )
}

fn documented_result(comment: &str) -> Option<&str> {
    Some(
        regex!(r"@returns? *\{(?<type>[^}]*)\}")
            .captures(comment)?
            .name("type")?
            .as_str(),
    )
}
