//! Writes the *glue*: the code that is appended to a Rust source so that our *driver* (in the
//! folder of that name) can call its function.
//!
//! The glue names no type. Each argument goes through a `Slot`, whose type the compiler infers from
//! the call, so aliases and lifetimes need no parsing.

use super::call::{Call, Passing};
use super::outline::main_function;
use crate::language::outline::SOLUTION_CLASS;
use crate::language::scan;
use std::path::Path;

/// This has the length of `main`, so that the columns in messages stay true.
const NAME_FOR_USERS_MAIN: &str = "mAiN";

/// A glob import gives way to any of these types that the user declares.
const USE_OF_SUPPLIED_TYPES: &str = "use __leetcode::*;\n";

/// Declares one of our files in `folder` as a module.
fn module(name: &str, folder: &Path) -> String {
    format!(
        "\n#[path = {:?}] mod __{name};\n",
        folder.join(format!("{name}.rs"))
    )
}

/// Appends the types that LeetCode would supply, if the source mentions any. Our files are in
/// `folder`.
pub fn with_supplied_types(text: &str, folder: &Path) -> String {
    let mut text = text.to_owned();
    if [SOLUTION_CLASS, "ListNode", "TreeNode"]
        .iter()
        .any(|name| scan::mentions(&text, name))
    {
        text += &module("leetcode", folder);
        text += USE_OF_SUPPLIED_TYPES;
    }
    text
}

/// Returns the source with a `main` of ours in place of its own. `file` is what `text` parses to.
pub fn with_driver(text: &str, file: &syn::File, call: &Call, folder: &Path) -> String {
    let mut text = with_supplied_types(text, folder);
    if let Some(main) = main_function(file) {
        text.replace_range(main.sig.ident.span().byte_range(), NAME_FOR_USERS_MAIN);
    }
    text += &module("driver", folder);
    for (node, name) in [("ListNode", "list_node"), ("TreeNode", "tree_node")] {
        if scan::mentions(&call.text_of_types, node) {
            text += &module(name, folder);
        }
    }
    text + &main_calling(call)
}

fn main_calling(call: &Call) -> String {
    let mut slots = String::new();
    let mut types = String::new();
    let mut reads = String::new();
    let mut arguments = String::new();
    for (index, passing) in call.passing.iter().enumerate() {
        // Knowing that it is a reference makes the call borrow it, and not take it away.
        let annotation = if *passing == Passing::Mutable {
            ": &mut _"
        } else {
            ""
        };
        slots += &format!("let __slot{index} = __driver::Slot::new(); ");
        types += &format!("__slot{index}.describe_type(), ");
        reads += &format!("let __arg{index}{annotation} = __slot{index}.read(__call); ");
        arguments += &format!("__arg{index}, ");
    }
    let (result_slot, result) = match call.changed_argument {
        Some(index) => (format!("__slot{index}"), format!("__arg{index}")),
        None => ("__driver::Slot::new()".to_owned(), "__result".to_owned()),
    };
    let path = &call.path;
    format!(
        "\
fn main() {{
    __driver::serve(|__call| {{
        {slots}
        let __result_slot = {result_slot};
        if __call.wants_types {{
            return __call.write_types(&[{types}], __result_slot.describe_type());
        }}
        {reads}
        let __result = __call.time(|| {path}({arguments}));
        __result_slot.write(__call, &{result});
    }});
}}
"
    )
}
