//! What interpreted languages share.
//!
//! Their source runs where it is, with no build, and their *driver*, our code that calls the
//! function, comes from the cache. They declare few types, so every argument is taken as it comes,
//! unless it is to be a linked list or a tree.

use super::build::DrivenFunction;
use super::cache::{self, CachedFolder};
use super::request::{BuildFile, write_files};
use super::{BuildError, BuildRequest, Executable};
use crate::process::{Command, paths};
use crate::text::regex;
use crate::value::{Signature, Type};
use serde_json::json;
use std::path::PathBuf;
use std::time::Duration;

const STARTUP: Duration = Duration::from_millis(500);

/// A source that is ready for its interpreter.
pub struct Script {
    /// This is the source's path as the interpreter's messages will give it.
    pub path: PathBuf,
    pub driver: PathBuf,
    folder: CachedFolder,
}

impl Script {
    pub fn prepare(request: &BuildRequest, driver: BuildFile) -> Result<Script, BuildError> {
        let folder = cache::get_or_build(&[driver.name, driver.text], |folder| {
            Ok(write_files(folder, &[driver])?)
        })?;
        let path = paths::real_path(&request.source.path)?;
        Ok(Script {
            path,
            driver: folder.path.join(driver.name),
            folder,
        })
    }

    pub fn alias(&self) -> String {
        self.path.to_string_lossy().into_owned()
    }

    /// Makes the command that runs the script. A program runs as `interpreter SOURCE`, and a
    /// function as `interpreter DRIVER SOURCE ENTRY`, where ENTRY describes the entry point in
    /// JSON.
    pub fn into_executable(self, mut interpreter: Command, request: &BuildRequest) -> Executable {
        let mut function = None;
        if let Some(entry_point) = &request.entry_point {
            let description = json!({
                "signature": entry_point.signature,
                "site": entry_point.site(),
                "is_method": entry_point.is_method,
                "states_result_type": entry_point.states_result_type,
            });
            interpreter = interpreter
                .arg(&self.driver)
                .arg(&self.path)
                .arg(description.to_string());
            let signature = entry_point.signature.clone();
            function = Some(DrivenFunction {
                signature,
                startup: STARTUP,
                takes_batches: true,
            });
        } else {
            interpreter = interpreter.arg(&self.path);
        }
        Executable {
            command: interpreter,
            function,
            source_alias: Some(self.alias()),
            _folder: Some(self.folder),
        }
    }
}

/// Finds the nodes in a type that an annotation or a comment gives. Any other type is left open.
pub fn declared_type(declared: &str) -> Type {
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
pub fn type_by_name(name: &str, code: &str) -> Type {
    let uses_next = code.contains(".next");
    if uses_next && name == "lists" {
        return Type::list_of(Type::ListNode);
    }
    if uses_next && regex!(r"^(head\w?|l\d|list\d)$").is_match(name) {
        return Type::ListNode;
    }
    let is_tree = match name {
        // These names are too common for `.left` on anything else to count.
        "p" | "q" | "t1" | "t2" => code.contains(&format!("{name}.left")),
        _ => code.contains(".left") && regex!(r"^(root\d?|subRoot)$").is_match(name),
    };
    if is_tree { Type::TreeNode } else { Type::Any }
}

/// Returns the type of a function's result, once the rest of its signature is known.
pub fn result_type(signature: &Signature, declared: Option<&str>) -> Type {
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
