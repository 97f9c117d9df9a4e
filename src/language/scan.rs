//! Just enough reading of source text to find its functions. Compilers do the rest.

use super::Entry;
use crate::text::regex;
use crate::value::{Parameter, Signature, Type};
use anyhow::Result;
use regex_lite::Regex;
use std::ops::Range;

/// The text with every match blanked out, or its first group if it has one. Offsets stay true.
pub fn masked(text: &str, hidden: &Regex) -> String {
    let mut code = text.as_bytes().to_vec();
    for found in hidden
        .captures_iter(text)
        .filter_map(|groups| groups.get(1).or(groups.get(0)))
    {
        code[found.range()]
            .iter_mut()
            .filter(|byte| **byte != b'\n')
            .for_each(|byte| *byte = b' ');
    }
    String::from_utf8_lossy(&code).into_owned()
}

/// C, C++ or Java without comments and literals.
pub fn c_code(text: &str) -> String {
    masked(
        text,
        regex!(concat!(
            r"//.*|/\*(?s:.*?)\*/",
            // Raw strings and text blocks.
            r#"|R"\((?s:.*?)\)"|"""(?s:.*?)""""#,
            r#"|"(?:\\.|[^"\\\n])*"|'(?:\\.\w*|[^'\\\n])'"#,
        )),
    )
}

pub fn mentions(code: &str, name: &str) -> bool {
    let is_word = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
    code.match_indices(name).any(|(at, _)| {
        !code[..at].ends_with(is_word) && !code[at + name.len()..].starts_with(is_word)
    })
}

pub fn is_top_level(code: &str, at: usize) -> bool {
    code[..at].matches('{').count() == code[..at].matches('}').count()
}

/// What lies inside the bracket that opens at `open`.
pub fn bracketed(code: &str, open: usize) -> Range<usize> {
    let mut depth = 0;
    let close = code.bytes().skip(open).position(|byte| {
        depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
        depth == 0
    });
    open + 1..close.map_or(code.len(), |close| open + close).max(open + 1)
}

/// The parts of `list` between its outermost commas.
pub fn split_list(code: &str, list: Range<usize>) -> Vec<Range<usize>> {
    let (mut parts, mut start, mut depth) = (Vec::new(), list.start, 0);
    for (at, byte) in list
        .clone()
        .zip(code[list.clone()].bytes())
        .chain([(list.end, b',')])
    {
        depth += i32::from(b"([{<".contains(&byte)) - i32::from(b")]}>".contains(&byte));
        if byte == b',' && (depth <= 0 || at == list.end) {
            parts.push(start..at);
            (start, depth) = (at + 1, 0);
        }
    }
    parts.retain(|part| !["", "void"].contains(&code[part.clone()].trim()));
    parts
}

/// The body of the class with this name.
pub fn class_body(code: &str, name: &str) -> Option<Range<usize>> {
    let mut classes = regex!(r"\b(?:class|struct)\s+(\w+)[^;{(]*\{").captures_iter(code);
    Some(bracketed(
        code,
        classes.find(|class| &class[1] == name)?.get(0)?.end() - 1,
    ))
}

/// A definition of the form `prefix name(parameters) { body }`.
pub struct Function<'a> {
    pub name: &'a str,
    /// From the end of the previous declaration.
    pub prefix: Range<usize>,
    pub parameters: Range<usize>,
    pub body: Range<usize>,
}

/// The functions that are defined directly in `scope`.
pub fn functions(code: &str, scope: Range<usize>) -> Vec<Function<'_>> {
    let (mut found, mut start, mut at) = (Vec::new(), scope.start, scope.start);
    while let Some(offset) = code
        .get(at..scope.end)
        .and_then(|rest| rest.find(['(', '{', ';']))
    {
        let open = at + offset;
        if code[open..].starts_with(';') {
            (start, at) = (open + 1, open + 1);
            continue;
        }
        let inside = bracketed(code, open);
        at = inside.end + 1;
        let head = code[start..open].trim_end();
        let name = &head[head
            .trim_end_matches(|symbol: char| symbol.is_alphanumeric() || symbol == '_')
            .len()..];
        let tail = code
            .get(at..)
            .and_then(|rest| regex!(r"^[^;=(){}@]*\{").find(rest));
        match tail.filter(|_| {
            code[open..].starts_with('(')
                && !name.is_empty()
                && !head.ends_with(&format!("@{name}"))
        }) {
            Some(tail) => {
                let body = bracketed(code, at + tail.end() - 1);
                let prefix = start..start + head.len() - name.len();
                (start, at) = (body.end + 1, body.end + 1);
                found.push(Function {
                    name,
                    prefix,
                    parameters: inside,
                    body,
                });
            }
            None if code[open..].starts_with('{') => start = at,
            None => {}
        }
    }
    found
}

impl Function<'_> {
    /// For C++ and Java, where a parameter's name comes last and the driver finds its type.
    pub fn typed_entry(&self, code: &str, is_method: bool) -> Entry {
        let name = |(index, part): (usize, Range<usize>)| {
            let declared = code[part].split('=').next().unwrap_or_default();
            let name = regex!(r"\S[\s&*>.\]]+([^\s&*<>.\[\]]+)[\s\[\]]*$").captures(declared);
            name.map_or(format!("argument{}", index + 1), |name| name[1].to_owned())
        };
        let names = split_list(code, self.parameters.clone())
            .into_iter()
            .enumerate()
            .map(name);
        let signature = Signature {
            in_place: mentions(&code[self.prefix.clone()], "void"),
            ..Signature::untyped(self.name, &names.collect::<Vec<_>>())
        };
        Entry {
            signature,
            is_method,
            declares_result: true,
            body: code[self.body.clone()].to_owned(),
        }
    }
}

/// `solution` alone if it is there; of several of that name, the others are its helpers.
pub fn prefer_solution(mut entries: Vec<Entry>) -> Vec<Entry> {
    if entries.iter().any(|entry| !entry.is_leetcode()) {
        entries.retain(|entry| !entry.is_leetcode());
    }
    entries
}

/// A parameter of Python or JavaScript, where only linked lists and trees need a type.
///
/// LeetCode's templates declare them. Where that was deleted, its usual names still tell.
pub fn dynamic_parameter(
    name: &str,
    declared: &str,
    optional: bool,
    leetcode_code: Option<&str>,
) -> Parameter {
    let uses = |field: &str| leetcode_code.is_some_and(|code| code.contains(field));
    let guessed = match name {
        "lists" if uses(".next") => "ListNode[]",
        _ if uses(".next") && regex!(r"^(head\w?|l\d|list\d)$").is_match(name) => "ListNode",
        _ if uses(".left") && regex!(r"^(root\d?|subRoot)$").is_match(name) => "TreeNode",
        "p" | "q" | "t1" | "t2" if uses(&format!("{name}.left")) => "TreeNode",
        _ => "",
    };
    Parameter {
        name: name.to_owned(),
        kind: node_type(if declared.trim().is_empty() {
            guessed
        } else {
            declared
        }),
        optional,
    }
}

/// The result of such a function, once its parameters are known.
pub fn dynamic_result(signature: &Signature, declared: Option<&str>) -> Type {
    let takes_nodes = signature
        .parameters
        .iter()
        .any(|parameter| parameter.kind != Type::Any);
    match declared.filter(|_| !signature.in_place) {
        None if takes_nodes => Type::AnyOrNode,
        declared => node_type(declared.unwrap_or_default()),
    }
}

fn node_type(declared: &str) -> Type {
    let node = match () {
        () if declared.contains("ListNode") => Type::ListNode,
        () if declared.contains("TreeNode") => Type::TreeNode,
        () => return Type::Any,
    };
    if regex!(r"[Ll]ist\[|\[\]|Array<").is_match(declared) {
        Type::List(Box::new(node))
    } else {
        node
    }
}

/// A stub's parameter list. A name that is one of the language's `keywords` gains an underscore.
pub fn parameter_list(
    signature: &Signature,
    keywords: &str,
    declare: impl Fn(&str, &Type) -> Result<String>,
) -> Result<String> {
    let parameter = |Parameter { name, kind, .. }: &Parameter| {
        let mark = if keywords.split(' ').any(|keyword| keyword == name) {
            "_"
        } else {
            ""
        };
        declare(&format!("{name}{mark}"), kind)
    };
    Ok(signature
        .parameters
        .iter()
        .map(parameter)
        .collect::<Result<Vec<_>>>()?
        .join(", "))
}
