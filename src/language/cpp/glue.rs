//! Generates the `main.cpp` that joins the driver to a C++ source, and the header that a site
//! supplies.
//!
//! Each function that a request can call gets a caller: a struct whose `prejudge_call` forwards its
//! arguments. The driver deduces the types from a pointer to the function, so none are parsed.

use super::templates::NODES;
use crate::function::{EntryKind, EntryPoint, Function, NodeClass, Site};
use crate::language::BuildRequest;
use crate::language::shared::gcc::{HarnessParts, SCRATCH_MAIN};
use crate::value::NodeField;

/// Writes `main.cpp`. The driver comes first, so that the source's macros cannot affect it. The
/// source's own `main` is renamed, and any `#define int long long` is undone before the new `main`.
pub fn main_file(request: &BuildRequest, entry_point: &EntryPoint, copy_name: &str) -> String {
    let visitors = visitors(&request.node_classes);
    let HarnessParts {
        before_source,
        after_source,
    } = HarnessParts::of(request);
    let mut overloads = String::new();
    for (number, function) in entry_point.functions.iter().enumerate() {
        overloads += &overload_chooser(number, function);
    }
    let mut callers = String::new();
    if let Some(class) = entry_point.class() {
        callers += &format!("static ::{class}* prejudge_object;\n");
    }
    let mut handlers = Vec::new();
    for (number, function) in entry_point.numbered().iter().enumerate() {
        callers += &caller(number, function, entry_point);
        let mut pointer = typed_pointer(number, function);
        if let Some(decoder) = entry_point.decoder() {
            pointer = format!("joined({pointer}, {})", typed_pointer(1, decoder));
        }
        handlers.push(format!("handler_of<Caller{number}>({pointer})"));
    }
    let handlers = handlers.join(", ");
    format!(
        r#"#include "driver.hpp"
namespace prejudge {{
{visitors}{overloads}}}
#include "supplied.hpp"
#define main {SCRATCH_MAIN}
{before_source}#include "{copy_name}"
{after_source}#line 1 "main.cpp"
#undef main
#undef int
namespace prejudge {{
{callers}}}
void prejudge::serve_entry_point() {{ prejudge::serve({{{handlers}}}); }}
int main() {{ prejudge::serve_entry_point(); }}
"#
    )
}

/// Writes a `visit_fields` for each kind of node. An earlier class gets a higher rank.
fn visitors(classes: &[NodeClass]) -> String {
    let mut text = String::new();
    let mut written = Vec::new();
    for (rank, class) in (1..=classes.len()).rev().zip(classes) {
        if written.contains(&class.kind) {
            continue;
        }
        written.push(class.kind);
        let (key, fields) = (class.kind.key(), class.kind.fields());
        let (mut tests, mut visits) = (String::new(), String::new());
        for NodeField { name, .. } in fields {
            tests += &format!("void(node.{name}), ");
            visits += &format!("visit(node.{name}); ");
        }
        text += &format!(
            "struct Kind{rank} {{ static const char* key() {{ return \"{key}\"; }} }};
template <class N, class V> auto visit_fields(N& node, V& visit, Rank<{rank}>)
    -> decltype({tests}Kind{rank}()) {{ {visits}return {{}}; }}
"
        );
    }
    text
}

/// Returns `__A0, __A1` and `, class __A0, class __A1`, for a function with two parameters. The
/// names are reserved, so the user's macros cannot clash with them.
fn type_parameters(function: &Function) -> (String, String) {
    let count = function.signature.parameters.len();
    let types: Vec<String> = (0..count).map(|index| format!("__A{index}")).collect();
    let classes = types.iter().map(|name| format!(", class {name}")).collect();
    (types.join(", "), classes)
}

/// Writes the templates that select the overload with this function's number of parameters.
fn overload_chooser(number: usize, function: &Function) -> String {
    let (types, classes) = type_parameters(function);
    let body = format!("{{ return static_cast<__R (*)({types})>(nullptr); }}");
    format!(
        "template <class __R{classes}> auto choose_overload{number}(__R (*)({types})) {body}
template <class C, class __R{classes}> auto choose_overload{number}(__R (C::*)({types})) {body}
template <class C, class __R{classes}> auto choose_overload{number}(__R (C::*)({types}) const) {body}
"
    )
}

/// Writes a null pointer to a free function with the same types. A constructor has no address, so
/// its types are copied from its text.
fn typed_pointer(number: usize, function: &Function) -> String {
    if function.is_constructor {
        let parameters = function.written.parameters.join(", ");
        return format!("static_cast<void (*)({parameters})>(nullptr)");
    }
    match &function.class {
        Some(class) => format!("choose_overload{number}(&::{class}::{})", function.name()),
        None => format!("choose_overload{number}(&::{})", function.name()),
    }
}

/// Writes a function's caller. It forwards only the arguments that the case gave, so that defaults
/// apply.
fn caller(number: usize, function: &Function, entry_point: &EntryPoint) -> String {
    let (_, classes) = type_parameters(function);
    let mut parameters = Vec::new();
    let mut arguments: Vec<String> = Vec::new();
    let mut body = String::new();
    for (index, parameter) in function.signature.parameters.iter().enumerate() {
        if parameter.optional {
            let call = statements(function, &arguments.join(", "), entry_point);
            body += &format!("if (arguments_given == {index}) {{ {call} }} ");
        }
        parameters.push(format!("__A{index} __a{index}"));
        arguments.push(format!("std::forward<__A{index}>(__a{index})"));
    }
    body += &statements(function, &arguments.join(", "), entry_point);
    let mut setup = String::new();
    if let Some(class) = entry_point.class()
        && entry_point.kind != EntryKind::Class
    {
        setup = format!("prejudge_object = new ::{class}();");
    }
    let (parameters, is_constructor) = (parameters.join(", "), function.is_constructor);
    format!(
        "struct Caller{number} : Caller<{is_constructor}> {{
    static void prejudge_set_up() {{ {setup} }}
    template <class __R{classes}> static __R prejudge_call({parameters}) {{ {body} }}
}};
"
    )
}

fn statements(function: &Function, arguments: &str, entry_point: &EntryPoint) -> String {
    let class = entry_point.class().unwrap_or_default();
    if function.is_constructor {
        return format!("prejudge_object = new ::{class}({arguments}); return;");
    }
    let owner = if class.is_empty() {
        "::"
    } else {
        "prejudge_object->"
    };
    let call = format!("{owner}{}({arguments})", function.name());
    let Some(decoder) = entry_point.decoder() else {
        return format!("return {call};");
    };
    let mut text = format!("auto __encoded = {call}; ");
    if entry_point.kind == EntryKind::RoundTripApart && !class.is_empty() {
        text += &format!("prejudge_object = new ::{class}(); ");
    }
    text + &format!("return {owner}{}(__encoded);", decoder.name())
}

/// Writes the library and the classes that the site would supply, as far as the source needs them.
pub fn supplied_header(request: &BuildRequest) -> String {
    let mut header = String::new();
    if request.site() == Some(Site::LeetCode) {
        header += "#include <bits/stdc++.h>\nusing namespace std;\n";
    }
    header + &NODES.write_all(&request.node_classes_to_supply())
}
