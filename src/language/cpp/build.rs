//! Builds a C++ source.
//!
//! For a function, a generated `main.cpp` includes the driver, then what the site would supply, and
//! then the source. The driver comes first so that the source's macros cannot reach it.

use crate::language::build::DrivenFunction;
use crate::language::gcc::Gcc;
use crate::language::outline::SOLUTION_CLASS;
use crate::language::request::{BuildFile, typed_signature, write_files};
use crate::language::{BuildError, BuildRequest, CompileError, EntryPoint, Executable, Site, scan};
use crate::text::regex;
use anyhow::anyhow;
use std::path::Path;
use std::time::Duration;

const DRIVER: [BuildFile; 4] = [
    BuildFile {
        name: "driver.hpp",
        text: include_str!("driver/driver.hpp"),
    },
    BuildFile {
        name: "wire.hpp",
        text: include_str!("driver/wire.hpp"),
    },
    BuildFile {
        name: "runtime.cpp",
        text: include_str!("driver/runtime.cpp"),
    },
    BuildFile {
        name: "leetcode.hpp",
        text: include_str!("driver/leetcode.hpp"),
    },
];

const STARTUP: Duration = Duration::from_millis(100);

/// The driver keeps the inputs of a batch apart by forking.
const CAN_FORK: bool = cfg!(unix);

pub fn build(request: &BuildRequest) -> Result<Executable, BuildError> {
    let gcc = Gcc::new(request, "g++", "-std=gnu++20")?;
    match &request.entry_point {
        Some(entry_point) => build_function(&gcc, entry_point),
        None => gcc.build_program(),
    }
}

fn build_function(gcc: &Gcc, entry_point: &EntryPoint) -> Result<Executable, BuildError> {
    let request = gcc.request;
    let main = main_file(entry_point, &gcc.copy_name);
    let supplied = supplied_header(&request.source.text, entry_point.site());
    let mut files = DRIVER.to_vec();
    files.push(BuildFile {
        name: "main.cpp",
        text: &main,
    });
    files.push(BuildFile {
        name: "supplied.hpp",
        text: &supplied,
    });

    let headers = gcc.own_headers()?;
    let mut inputs: Vec<&str> = files.iter().map(|file| file.text).collect();
    inputs.push(&headers);
    let folder = request.cached(&gcc.command, &inputs, |folder| {
        gcc.write_copy(folder)?;
        write_files(folder, &files)?;
        compile_with_driver(gcc, folder)?;
        Ok(request.save_types(gcc.run_command(folder), folder)?)
    })?;
    let signature = typed_signature(entry_point, &folder.path)?;
    Ok(Executable {
        command: gcc.run_command(&folder.path),
        function: Some(DrivenFunction {
            signature,
            startup: STARTUP,
            takes_batches: CAN_FORK,
        }),
        source_alias: Some(gcc.copy_name.clone()),
        _folder: Some(folder),
    })
}

fn compile_with_driver(gcc: &Gcc, folder: &Path) -> Result<(), BuildError> {
    let Err(error) = gcc.compile_and_link(folder, &["main.cpp", "runtime.cpp"]) else {
        return Ok(());
    };
    // If the source is at fault, compiling it alone gives the plainer message.
    let check_alone = gcc
        .command_in(folder)?
        .args(["-fsyntax-only", "-include"])
        .arg(folder.join("supplied.hpp"))
        .arg(folder.join(&gcc.copy_name));
    gcc.compile(&check_alone, folder)?;

    let message = match &error {
        BuildError::DoesNotCompile(CompileError { output, .. }) => output.clone(),
        BuildError::CouldNotBuild(error) => error.to_string(),
    };
    match fault_in_signature(gcc.request, &message) {
        Some(fault) => Err(fault.into()),
        None => Err(error),
    }
}

/// Explains an error that arose only once the driver tried to call the function.
fn fault_in_signature(request: &BuildRequest, message: &str) -> Option<anyhow::Error> {
    // GCC and Clang each have their own words for a template that lacks the type.
    let type_without_wire = regex!(
        r"(?:incomplete type|undefined template) .prejudge::Wire<(?<type>.*?)(?:, void)? ?>['’]"
    );
    if let Some(found) = type_without_wire.captures(message) {
        let name = found["type"].replace("std::", "").replace("__cxx11::", "");
        return Some(request.unsupported_type(&name));
    }
    if message.contains("choose_overload") {
        return Some(anyhow!(
            "{}: the entry is a template, or has an overload with as many parameters; \
             rename the helper",
            request.source.path.display()
        ));
    }
    None
}

/// Switches on the parts of `leetcode.hpp` that the source needs and does not declare itself.
fn supplied_header(text: &str, site: Site) -> String {
    let code = scan::code_of_braces_language(text);
    let mut header = String::new();
    for node in ["ListNode", "TreeNode"] {
        if scan::mentions(&code, node) && scan::class_body(&code, node).is_none() {
            header += &format!("#define PREJUDGE_{}\n", node.to_uppercase());
        }
    }
    if site == Site::LeetCode {
        header += "#define PREJUDGE_LIBRARY\n";
    }
    header + "#include \"leetcode.hpp\"\n"
}

/// Writes `main.cpp`. `choose_overload` picks the function that has as many parameters as the entry
/// point. The source's own `main` is renamed, and its `#define int long long` is undone before
/// ours.
fn main_file(entry_point: &EntryPoint, copy_name: &str) -> String {
    let count = entry_point.signature.parameters.len();
    let types: Vec<String> = (0..count).map(|index| format!("A{index}")).collect();
    let classes: String = types.iter().map(|name| format!(", class {name}")).collect();
    let types = types.join(", ");
    let owner = if entry_point.is_method {
        SOLUTION_CLASS
    } else {
        ""
    };
    let name = entry_point.name();
    format!(
        r#"#include "driver.hpp"
namespace prejudge {{
template <class R{classes}> auto choose_overload(R (*f)({types})) {{ return f; }}
template <class C, class R{classes}> auto choose_overload(R (C::*f)({types})) {{ return f; }}
template <class C, class R{classes}> auto choose_overload(R (C::*f)({types}) const) {{ return f; }}
}}
#include "supplied.hpp"
#define main prejudge_scratch_main
#include "{copy_name}"
#undef main
#undef int
void prejudge::serve_entry_point() {{ prejudge::serve(prejudge::choose_overload(&{owner}::{name})); }}
int main() {{ prejudge::serve_entry_point(); }}
"#
    )
}
