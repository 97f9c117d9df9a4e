//! A minimal scanner that finds names in source text, and functions in C-like languages.
//!
//! Here `code` means the text with its comments and strings blanked out, so that nothing in them is
//! mistaken for a bracket or a name. Blanking preserves offsets.

use crate::function::Function;
use crate::function::outline::WrittenHead;
use crate::text::{is_identifier_char, regex};
use crate::value::{Parameter, Signature, Type};
use regex_lite::Regex;
use std::ops::Range;

/// Replaces each match of `hidden` by spaces, or only the match's first group if it has one.
pub fn blank_out(text: &str, hidden: &Regex) -> String {
    let mut code = text.as_bytes().to_vec();
    for groups in hidden.captures_iter(text) {
        let Some(part) = groups.get(1).or(groups.get(0)) else {
            continue;
        };
        for byte in &mut code[part.range()] {
            if *byte != b'\n' {
                *byte = b' ';
            }
        }
    }
    String::from_utf8_lossy(&code).into_owned()
}

/// Returns the code of a language that has `//` and `/* */` comments, and quotes as C does.
pub fn c_like_code(text: &str) -> String {
    let hidden = regex!(
        r#"(?x)
          //.* | /\*(?s:.*?)\*/                        # a comment
        | R"\((?s:.*?)\)" | """(?s:.*?)"""             # a raw string or a text block
        | "(?:\\.|[^"\\\n])*" | '(?:\\.\w*|[^'\\\n])'  # a string or a character
        "#
    );
    blank_out(text, hidden)
}

/// Returns the capitalised names that follow any of these keywords.
pub fn type_names_after(keywords: &[&str], code: &str) -> Vec<String> {
    let words: Vec<&str> = code
        .split(|ch| !is_identifier_char(ch))
        .filter(|word| !word.is_empty())
        .collect();
    let mut names = Vec::new();
    for pair in words.windows(2) {
        if keywords.contains(&pair[0]) && pair[1].starts_with(char::is_uppercase) {
            names.push(pair[1].to_owned());
        }
    }
    names
}

/// Returns each name that is followed by a parenthesis.
pub fn called_names(code: &str) -> Vec<String> {
    let calls = regex!(r"(?<name>\w+)\s*\(").captures_iter(code);
    calls.map(|call| call["name"].to_owned()).collect()
}

/// Returns the range inside the bracket at offset `open`, or the rest of `code` if it is unclosed.
pub fn inside_bracket(code: &str, open: usize) -> Range<usize> {
    let mut depth = 0;
    for (offset, byte) in code.bytes().enumerate().skip(open) {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' if depth == 1 => return open + 1..offset,
            b')' | b']' | b'}' => depth -= 1,
            _ => {}
        }
    }
    open + 1..code.len()
}

/// Blanks out everything between braces, leaving only the outermost declarations.
pub fn outermost(code: &str) -> String {
    let mut bytes = code.as_bytes().to_vec();
    let mut depth: u32 = 0;
    for byte in &mut bytes {
        if *byte == b'}' {
            depth = depth.saturating_sub(1);
        }
        let opens = *byte == b'{';
        if depth > 0 {
            *byte = b' ';
        }
        depth += u32::from(opens);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Splits a list of parameters at its outermost commas.
pub fn split_parameters(code: &str, list: Range<usize>) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = list.start;
    let mut depth: u32 = 0;
    for offset in list.clone() {
        match code.as_bytes()[offset] {
            // A default value may be a shift, such as `1 << 30`.
            b'<' if code[..offset].ends_with('<') || code[offset + 1..].starts_with('<') => {}
            b'(' | b'[' | b'{' | b'<' => depth += 1,
            // A `>` may also be part of an arrow, with no matching `<`.
            b')' | b']' | b'}' | b'>' => depth = depth.saturating_sub(1),
            b',' if depth == 0 => {
                parts.push(start..offset);
                start = offset + 1;
            }
            _ => {}
        }
    }
    parts.push(start..list.end);
    parts.retain(|part| !matches!(code[part.clone()].trim(), "" | "void"));
    parts
}

/// Returns the range between the braces of the named class.
pub fn class_body(code: &str, name: &str) -> Option<Range<usize>> {
    let mut classes = regex!(r"\b(?:class|struct)\s+(?<name>\w+)[^;{(]*\{").captures_iter(code);
    let header = classes.find(|class| &class["name"] == name)?.get(0)?;
    Some(inside_bracket(code, header.end() - 1))
}

/// Returns the classes and structs that have a body, and so are not just declared.
pub fn defined_classes(code: &str) -> Vec<String> {
    let mut names = type_names_after(&["class", "struct"], code);
    names.retain(|name| class_body(code, name).is_some());
    names
}

/// A definition of the form `prefix name(parameters) { body }`.
pub struct ScannedFunction<'a> {
    /// From the end of the previous declaration up to the name.
    pub prefix: Range<usize>,
    pub name: &'a str,
    pub parameters: Range<usize>,
    pub body: Range<usize>,
}

/// Returns the functions that are defined directly in `scope`, and not in anything nested there.
pub fn functions(code: &str, scope: Range<usize>) -> Vec<ScannedFunction<'_>> {
    let mut found = Vec::new();
    let mut declaration_start = scope.start;
    let mut offset = scope.start;
    while offset < scope.end {
        match code.as_bytes()[offset] {
            b';' => declaration_start = offset + 1,
            b'{' => {
                offset = inside_bracket(code, offset).end;
                declaration_start = offset + 1;
            }
            b'(' => match function_at(code, declaration_start, offset) {
                Some(function) => {
                    offset = function.body.end;
                    declaration_start = offset + 1;
                    found.push(function);
                }
                None => offset = inside_bracket(code, offset).end,
            },
            _ => {}
        }
        offset += 1;
    }
    found
}

/// Reads the function whose parameters open at offset `open`, if it is a definition.
fn function_at(code: &str, declaration_start: usize, open: usize) -> Option<ScannedFunction<'_>> {
    let head = code[declaration_start..open].trim_end();
    let prefix = head.trim_end_matches(is_identifier_char);
    let name = &head[prefix.len()..];
    if name.is_empty() {
        return None;
    }
    let parameters = inside_bracket(code, open);
    // Only words such as `const` or `noexcept` may come between the parameters and the body. In C#
    // the body may also be an expression after an arrow.
    let head_end = after_initialisers(code, parameters.end);
    let up_to_body = regex!(r"^[)}][^;=(){}]*(\{|=>)").find(&code[head_end..])?;
    let start = head_end + up_to_body.end();
    let body = if up_to_body.as_str().ends_with('{') {
        inside_bracket(code, start - 1)
    } else {
        start..start + code[start..].find(';')?
    };
    Some(ScannedFunction {
        prefix: declaration_start..declaration_start + prefix.len(),
        name,
        parameters,
        body,
    })
}

/// Moves from the bracket that closes a constructor's parameters to the one that closes its last
/// initialiser, as in `Jar(int n) : most(n), held{} {}`.
fn after_initialisers(code: &str, mut close: usize) -> usize {
    let first = regex!(r"^\)\s*(noexcept\s*)?:\s*\w[\w:<>, ]*\s*[({]");
    let next = regex!(r"^[)}]\s*,\s*\w[\w:<>, ]*\s*[({]");
    let mut opening = first.find(&code[close..]);
    while let Some(found) = opening {
        close = inside_bracket(code, close + found.end() - 1).end;
        opening = next.find(&code[close..]);
    }
    close
}

impl ScannedFunction<'_> {
    /// Outlines a function whose parameters are written type first. The driver finds the types
    /// later.
    pub fn to_function(&self, code: &str, class: Option<&str>) -> Function {
        let mut parameters = Vec::new();
        let mut signature = Signature::untyped(self.name, &[]);
        for (index, part) in split_parameters(code, self.parameters.clone())
            .into_iter()
            .enumerate()
        {
            let written = &code[part];
            parameters.push(written.split('=').next().unwrap_or_default().to_owned());
            let name = name_after_type(written).unwrap_or_else(|| Parameter::default_name(index));
            signature.parameters.push(Parameter {
                optional: written.contains('='),
                ..Parameter::required(name, Type::Any)
            });
        }
        let prefix = code[self.prefix.clone()].to_owned();
        Function {
            is_constructor: class == Some(self.name) && !prefix.trim_end().ends_with('~'),
            called_names: called_names(&code[self.body.clone()]),
            written: WrittenHead { prefix, parameters },
            ..Function::new(signature, class)
        }
    }
}

fn name_after_type(parameter: &str) -> Option<String> {
    let without_default = parameter.split('=').next()?;
    let pattern = regex!(
        r"(?x)
        \S [\s&*>.\]]+                 # the end of the type
        (?<name> [^\s&*<>.\[\]]+ )
        [\s\[\]]* $                    # an array's brackets may follow its name
        "
    );
    Some(pattern.captures(without_default)?["name"].to_owned())
}
