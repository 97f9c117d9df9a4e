//! Starts a Rust solution under gdb or lldb.
//!
//! The debuggers know a method only by the number of its `impl` block, so breakpoints go by line.

use super::{outline, workspace};
use crate::language::DebugTarget;
use crate::language::shared::debugger::Breakpoint;
use crate::process::DebugSession;
use anyhow::Result;
use std::path::Path;

/// Prefix of the toolchain's debugger wrappers, which pretty-print a `Vec` or a `String`.
const WRAPPER_PREFIX: &str = "rust-";

/// Function that every panic passes through while its callers are still on the stack.
const PANIC_ENTRY: &str = "core::panicking::panic_fmt";

pub fn session(target: &DebugTarget) -> Result<DebugSession> {
    let request = target.request;
    let source = request.entry_point_source();
    let file = outline::parse(&source.text)?;
    let mut names = Vec::from_iter(outline::main_function(&file).map(|main| &main.sig.ident));
    if let Some(entry_point) = &request.entry_point {
        names.clear();
        for definition in outline::definitions(&file) {
            let mut wanted = entry_point.functions.iter();
            if wanted.any(|it| it.name() == definition.name && it.class == definition.class) {
                names.push(&definition.signature.ident);
            }
        }
    }
    let path = match request.harness_path() {
        Some(harness) => harness,
        None => workspace::source_alias(request)?.into(),
    };
    if path.is_relative() {
        // The source was built under an alias, so the debugger needs a copy with that name.
        let _ = std::fs::write(target.folder.join(&path), &source.text);
    }
    let mut breakpoints = Vec::from_iter(names.iter().map(|name| Breakpoint::Line {
        file: name_of(&path),
        line: name.span().start().line,
    }));
    breakpoints.push(Breakpoint::Function(PANIC_ENTRY.to_owned()));
    target.native_session(WRAPPER_PREFIX, &breakpoints)
}

fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}
