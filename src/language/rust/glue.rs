//! Generates the glue that is appended to a Rust source so that the driver can call its function.
//!
//! The glue names no type. Each argument goes through a `Slot`, whose type the compiler infers from
//! the call, so aliases and lifetimes need no parsing.

use super::call::{CallSite, Passing};
use super::outline::{CONSTRUCTOR, main_function};
use crate::function::outline::SOLUTION_CLASS;
use crate::function::{EntryKind, EntryPoint};
use crate::language::BuildRequest;
use crate::language::shared::compiled::RENAMED_MAIN;
use crate::text::mentions;
use std::path::Path;

const NODE_TYPES: [&str; 2] = ["ListNode", "TreeNode"];

/// Declares one of the driver's files in `folder` as a module.
fn module(name: &str, folder: &Path) -> String {
    format!(
        "\n#[path = {:?}] mod __{name};\n",
        folder.join(format!("{name}.rs"))
    )
}

/// Appends any harness, and LeetCode's types if the code mentions any. The driver's files are in
/// `folder`.
pub fn with_supplied_code(text: &str, request: &BuildRequest, folder: &Path) -> String {
    let mut text = text.to_owned();
    if let Some(harness) = request.harness_path() {
        text += &format!("\ninclude!({harness:?});");
    }
    let harness = request.harness.as_ref().map_or("", |it| &it.text);
    let mut names = vec![SOLUTION_CLASS];
    let classes = request.node_classes.iter().map(|class| class.name);
    names.extend(classes.filter(|name| NODE_TYPES.contains(name)));
    if names
        .iter()
        .any(|name| mentions(&text, name) || mentions(harness, name))
    {
        text += &module("leetcode", folder);
        // As a glob, the import gives way to any type that the user declares.
        let names = names.join(", ");
        text += &format!(
            "mod __supplied {{ pub use crate::__leetcode::{{{names}}}; }} use __supplied::*;\n"
        );
    }
    text
}

/// Replaces the `main` of a source that already has its supplied code. `calls` has an entry for
/// each of the entry point's functions, and `file` is the parsed source.
pub fn with_driver(
    mut text: String,
    file: &syn::File,
    request: &BuildRequest,
    entry_point: &EntryPoint,
    calls: &[CallSite],
    folder: &Path,
) -> String {
    if let Some(main) = main_function(file) {
        text.replace_range(main.sig.ident.span().byte_range(), RENAMED_MAIN);
    }
    text += &module("driver", folder);
    for (node, name) in [("ListNode", "list_node"), ("TreeNode", "tree_node")] {
        if calls.iter().any(|it| mentions(&it.types_text, node)) {
            text += &module(name, folder);
        }
    }

    let mut object = String::new();
    if entry_point.kind == EntryKind::Class || calls.iter().any(|call| call.takes_self) {
        let class = entry_point.class().unwrap_or_default();
        object = format!("let mut __object: Option<{class}> = None;");
    }
    let mut arms = String::new();
    let count = entry_point.numbered().len();
    for (number, call) in calls.iter().enumerate().take(count) {
        let names = (0..call.passing.len()).map(|index| format!("__arg{index}"));
        let invoked = invocation(call, &Vec::from_iter(names).join(", "));
        let is_constructor = entry_point.functions[number].is_constructor;
        let expression = match entry_point.kind {
            EntryKind::Class if is_constructor => format!("{{ __object = Some({invoked}); }}"),
            EntryKind::Class => invoked,
            _ => on_new_object(&invoked, request, entry_point, calls),
        };
        arms += &arm(number, call, &expression, is_constructor);
    }
    text + &format!(
        "\
fn main() {{
    __driver::serve(|__request| {{
        {object}
        while let Some(__number) = __request.next_call({count}) {{
{arms}        }}
    }});
}}
"
    )
}

/// Wraps a call: creates any object before it, and for a round trip, decodes after it.
fn on_new_object(
    invoked: &str,
    request: &BuildRequest,
    entry_point: &EntryPoint,
    calls: &[CallSite],
) -> String {
    let mut renewal = String::new();
    if calls.iter().any(|call| call.takes_self) {
        let class = entry_point.class().unwrap_or_default();

        renewal = if request.outline.constructor_of(class).is_some() {
            format!("__object = Some({class}::{CONSTRUCTOR}());")
        } else {
            format!("__object = Some({class} {{}});")
        };
    }
    let Some(decoder) = calls.get(1) else {
        return format!("{{ {renewal} {invoked} }}");
    };
    let decoded = match decoder.passing.first() {
        Some(Passing::Shared) => invocation(decoder, "&__encoded"),
        _ => invocation(decoder, "__encoded"),
    };
    let between = match entry_point.kind {
        EntryKind::RoundTripApart => &renewal,
        _ => "",
    };
    format!("{{ {renewal} let __encoded = {invoked}; {between} {decoded} }}")
}

fn invocation(call: &CallSite, arguments: &str) -> String {
    let object = if call.takes_self {
        "Option::as_mut(&mut __object).unwrap(), "
    } else {
        ""
    };
    format!("{}({object}{arguments})", call.path)
}

/// Writes the branch that describes or makes one numbered call. `expression` uses the arguments.
fn arm(number: usize, call: &CallSite, expression: &str, is_constructor: bool) -> String {
    let mut slots = String::new();
    let mut types = String::new();
    let mut reads = String::new();
    for (index, passing) in call.passing.iter().enumerate() {
        let annotation = passing.annotation();
        slots += &format!("let __slot{index} = __driver::Slot::new(); ");
        types += &format!("__slot{index}.describe_type(), ");
        reads += &format!("let __arg{index}{annotation} = __slot{index}.read(__request); ");
    }
    let (mut changed, mut write_changed) = ("null".to_owned(), String::new());
    // An object may go on borrowing its constructor's arguments.
    if let Some(index) = call.changed_argument
        && !is_constructor
    {
        changed = index.to_string();
        write_changed = format!(
            "if __request.wants_changed {{ __slot{index}.write(__request, &__arg{index}); }}"
        );
    }
    format!(
        "            if __number == {number} {{
                {slots}
                let __result_slot = __driver::Slot::new();
                if __request.wants_types {{
                    __request.write_types(&[{types}], __result_slot.describe_type(), \"{changed}\");
                    continue;
                }}
                {reads}
                {{
                    let __result = __request.time(|| {expression});
                    __result_slot.write(__request, &__result);
                }}
                {write_changed}
            }}
"
    )
}
