//! What interpreted languages share.
//!
//! Their source runs where it is, with no build, and our own two programs come from the cache: the
//! *inspector*, which parses the source, and the *driver*, which calls its function. They declare
//! few types, so every argument is taken as it comes, unless it is to be a linked list or a tree.

use super::build::DrivenFunction;
use super::cache::{self, CachedFolder};
use super::inspection::{self, Function, Inspection};
use super::request::{BuildFile, write_files};
use super::{BuildError, BuildRequest, EntryPoint, Executable, Outline, Site};
use crate::process::{Command, paths};
use crate::text::regex;
use crate::value::{Parameter, Signature, Type};
use serde::Deserialize;
use serde_json::json;
use std::path::PathBuf;
use std::time::Duration;

const STARTUP: Duration = Duration::from_millis(500);

/// What an inspector found out for the sake of running the source.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct ScriptFacts {
    /// These are the user's own modules that the source imports, directly or not.
    pub modules: Vec<PathBuf>,
    /// This is the path of the interpreter itself, behind any shim.
    pub interpreter: Option<PathBuf>,
    /// The source is in its language's syntax for modules, which is loaded in another way.
    pub has_module_syntax: bool,
}

/// Runs `interpreter INSPECTOR SOURCE`, which also checks the source's syntax.
pub fn outline(
    request: &BuildRequest,
    interpreter: Command,
    inspector: BuildFile,
) -> Result<Outline, BuildError> {
    let folder = cached_copy(inspector)?;
    let source = paths::real_path(&request.source.path)?;
    let command = interpreter
        .arg(folder.path.join(inspector.name))
        .arg(&source);
    let printed = request.compile(&command, &source.to_string_lossy())?.stdout;
    let inspection: Inspection = inspection::parse(&printed)?;
    request.files_read.add(&inspection.script.modules);
    Ok(inspection.into_outline(to_entry_point))
}

/// Makes the command that runs the source. A program runs as `interpreter SOURCE`, and a function
/// as `interpreter DRIVER SOURCE ENTRY`, where ENTRY describes the entry point in JSON.
pub fn executable(
    request: &BuildRequest,
    interpreter: Command,
    driver: BuildFile,
) -> Result<Executable, BuildError> {
    let folder = cached_copy(driver)?;
    let source = paths::real_path(&request.source.path)?;
    let facts = &request.outline.script;
    let files = request.own_files(&source.to_string_lossy(), &facts.modules);
    let Some(entry_point) = &request.entry_point else {
        return Ok(Executable::built(interpreter.arg(&source), files, folder));
    };
    let description = json!({
        "signature": entry_point.signature,
        "site": entry_point.site(),
        "is_method": entry_point.is_method,
        "states_result_type": entry_point.states_result_type,
        "has_module_syntax": facts.has_module_syntax,
    });
    let command = interpreter
        .arg(folder.path.join(driver.name))
        .arg(&source)
        .arg(description.to_string());
    let function = DrivenFunction {
        signature: entry_point.signature.clone(),
        startup: STARTUP,
        // A driver runs the source afresh for each input, but not the modules that it imports.
        takes_batches: facts.modules.is_empty(),
        holds_input_text: true,
    };
    Ok(Executable {
        function: Some(function),
        ..Executable::built(command, files, folder)
    })
}

fn cached_copy(file: BuildFile) -> Result<CachedFolder, BuildError> {
    cache::get_or_build(&[file.name, file.text], |folder| {
        Ok(write_files(folder, &[file])?)
    })
}

fn to_entry_point(function: &Function, inspection: &Inspection) -> EntryPoint {
    let is_for_leetcode = Site::of_function(&function.name) == Site::LeetCode;
    let links_followed = inspection.links_followed.join(" ");
    let mut signature = Signature::taking_anything(&function.name);
    if let Some(parameters) = &function.parameters {
        signature = Signature::new(&function.name, Vec::new(), Type::Any);
        for written in parameters {
            let kind = match &written.declared {
                Some(declared) => declared_type(declared),
                None if is_for_leetcode => type_by_name(&written.name, &links_followed),
                None => Type::Any,
            };
            signature.variadic = written.is_variadic;
            let optional = written.has_default || written.is_variadic;
            signature.parameters.push(Parameter {
                name: written.name.clone(),
                kind,
                optional,
            });
        }
    }
    // Programmers looks only at the result, even if there is none.
    signature.in_place = is_for_leetcode && function.returns_nothing;
    signature.result = result_type(&signature, function.result.as_deref());
    EntryPoint {
        signature,
        is_method: function.is_method,
        states_result_type: function.result.is_some(),
        called_names: function.calls.clone(),
    }
}

/// Finds the nodes in a type that an annotation or a comment gives. Any other type is left open.
fn declared_type(declared: &str) -> Type {
    let node = if declared.contains("ListNode") {
        Type::ListNode
    } else if declared.contains("TreeNode") {
        Type::TreeNode
    } else {
        return Type::Any;
    };
    let is_list = regex!(r"[Ll]ist\[|\[\]|Array<").is_match(declared);
    if is_list { Type::list_of(node) } else { node }
}

/// Guesses the type of a LeetCode parameter whose annotation has been deleted. The site's usual
/// names still tell, provided that the code follows the links of such a node.
fn type_by_name(name: &str, links_followed: &str) -> Type {
    let uses_next = links_followed.contains(".next");
    if uses_next && name == "lists" {
        return Type::list_of(Type::ListNode);
    }
    if uses_next && regex!(r"^(head\w?|l\d|list\d)$").is_match(name) {
        return Type::ListNode;
    }
    let is_tree = match name {
        // These names are too common for `.left` on anything else to count.
        "p" | "q" | "t1" | "t2" => links_followed.contains(&format!("{name}.left")),
        _ => links_followed.contains(".left") && regex!(r"^(root\d?|subRoot)$").is_match(name),
    };
    if is_tree { Type::TreeNode } else { Type::Any }
}

/// Returns the type of a function's result, once the rest of its signature is known.
fn result_type(signature: &Signature, declared: Option<&str>) -> Type {
    let takes_nodes = signature
        .parameters
        .iter()
        .any(|parameter| parameter.kind != Type::Any);
    match declared {
        Some(declared) if !signature.in_place => declared_type(declared),
        _ if takes_nodes => Type::AnyOrNode,
        _ => Type::Any,
    }
}
