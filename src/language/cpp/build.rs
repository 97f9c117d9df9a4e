//! Builds a C++ source.
//!
//! For a function, a generated `main.cpp` includes the driver, then what the site would supply, and
//! then the source. The driver comes first so that the source's macros cannot reach it.

use crate::language::build::DrivenFunction;
use crate::language::gcc::{Gcc, SCRATCH_MAIN};
use crate::language::outline::SOLUTION_CLASS;
use crate::language::request::{BuildFile, typed_signature, write_files};
use crate::language::{BuildError, BuildRequest, CompileError, EntryPoint, Executable, Site, scan};
use crate::text::regex;
use anyhow::{Result, anyhow};
use std::path::{Path, PathBuf};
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

pub fn compiler(request: &BuildRequest) -> Result<Gcc<'_>> {
    // LeetCode has C++23, which older compilers know as 2b or not at all.
    let standards: &[&str] = match request.site() {
        Some(Site::LeetCode) => &["gnu++23", "gnu++2b", "gnu++20"],
        Some(Site::Programmers) | None => &["gnu++20"],
    };
    Gcc::new(request, "g++", standards)
}

pub fn build(request: &BuildRequest) -> Result<Executable, BuildError> {
    let gcc = compiler(request)?;
    match &request.entry_point {
        Some(entry_point) => build_function(&gcc, entry_point),
        None => gcc.build_program(),
    }
}

fn build_function(gcc: &Gcc, entry_point: &EntryPoint) -> Result<Executable, BuildError> {
    let request = gcc.request;
    let main = main_file(entry_point, &gcc.copy_name);
    let supplied = supplied_header(request);
    let mut files = DRIVER.to_vec();
    files.push(BuildFile {
        name: "main.cpp",
        text: &main,
    });
    files.push(BuildFile {
        name: "supplied.hpp",
        text: &supplied,
    });

    let inputs: Vec<&str> = files.iter().map(|file| file.text).collect();
    let build = gcc.cached(&inputs, |folder| {
        write_files(folder, &files)?;
        let files_read = compile_with_driver(gcc, folder)?;
        request.save_types(gcc.run_command(folder), folder)?;
        Ok(files_read)
    })?;
    let function = DrivenFunction {
        signature: typed_signature(entry_point, &build.folder.path)?,
        startup: STARTUP,
        takes_batches: CAN_FORK,
        holds_input_text: true,
    };
    Ok(Executable {
        function: Some(function),
        ..gcc.executable(build)?
    })
}

fn compile_with_driver(gcc: &Gcc, folder: &Path) -> Result<Vec<PathBuf>, BuildError> {
    let error = match gcc.compile_and_link(folder, &["main.cpp", "runtime.cpp"]) {
        Ok(files_read) => return Ok(files_read),
        Err(error) => error,
    };
    // If the source is at fault, compiling it alone gives the plainer message.
    let check_alone = gcc
        .command_in(folder)?
        .args(["-w", "-fsyntax-only", "-include"])
        .arg(folder.join("supplied.hpp"))
        .arg(gcc.copy_in(folder));
    gcc.request.compile(&check_alone, &gcc.copy_in(folder))?;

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
fn supplied_header(request: &BuildRequest) -> String {
    let code = scan::code_of_braces_language(&request.source.text);
    let mut header = String::new();
    for node in ["ListNode", "TreeNode"] {
        if scan::mentions(&code, node) && !request.outline.classes.iter().any(|class| class == node)
        {
            header += &format!("#define PREJUDGE_{}\n", node.to_uppercase());
        }
    }
    if request.site() == Some(Site::LeetCode) {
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
    let mut function = format!("prejudge::choose_overload(&{owner}::{name})");
    let mut adapter = String::new();
    if entry_point
        .signature
        .parameters
        .iter()
        .any(|parameter| parameter.optional)
    {
        adapter = adapter_for_defaults(entry_point, &classes);
        function = format!("prejudge::adapt({function})");
    }
    format!(
        r#"#include "driver.hpp"
namespace prejudge {{
template <class R{classes}> auto choose_overload(R (*f)({types})) {{ return f; }}
template <class C, class R{classes}> auto choose_overload(R (C::*f)({types})) {{ return f; }}
template <class C, class R{classes}> auto choose_overload(R (C::*f)({types}) const) {{ return f; }}
}}
#include "supplied.hpp"
#define main {SCRATCH_MAIN}
#include "{copy_name}"
#undef main
#undef int
{adapter}
void prejudge::serve_entry_point() {{ prejudge::serve({function}); }}
int main() {{ prejudge::serve_entry_point(); }}
"#
    )
}

/// Writes a function with the entry point's types, which passes on only the arguments that the case
/// gave. A pointer to the entry point itself would not know their defaults.
fn adapter_for_defaults(entry_point: &EntryPoint, classes: &str) -> String {
    let callee = if entry_point.is_method {
        format!("(new ::{SOLUTION_CLASS}())->{}", entry_point.name())
    } else {
        format!("::{}", entry_point.name())
    };
    let mut parameters = Vec::new();
    let mut arguments: Vec<String> = Vec::new();
    let mut body = String::new();
    for (index, parameter) in entry_point.signature.parameters.iter().enumerate() {
        if parameter.optional {
            body += &format!(
                "if (arguments_given == {index}) return {callee}({}); ",
                arguments.join(", ")
            );
        }
        parameters.push(format!("A{index} a{index}"));
        arguments.push(format!("std::forward<A{index}>(a{index})"));
    }
    let (parameters, arguments) = (parameters.join(", "), arguments.join(", "));
    format!(
        "namespace prejudge {{
template <class R{classes}> R adapter({parameters}) {{ {body}return {callee}({arguments}); }}
template <class R, class... As> auto adapt(R (*)(As...)) {{ return &adapter<R, As...>; }}
template <class C, class R, class... As> auto adapt(R (C::*)(As...)) {{ return &adapter<R, As...>; }}
template <class C, class R, class... As> auto adapt(R (C::*)(As...) const) {{ return &adapter<R, As...>; }}
}}"
    )
}
