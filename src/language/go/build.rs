//! Builds a Go source, as the package `main` of a module of its own.

use super::module;
use super::outline::code_of;
use super::templates::NODES;
use crate::function::leetcode::node_classes;
use crate::function::protocol::{Driver, NODES_VARIABLE, STACK_VARIABLE};
use crate::function::{EntryPoint, Site};
use crate::language::shared::build_file::{BuildFile, binary_in};
use crate::language::shared::compiled::{Compilation, RENAMED_MAIN};
use crate::language::shared::debugger::Breakpoint;
use crate::language::shared::scan;
use crate::language::{BuildError, BuildRequest, DebugTarget, Executable, Profile};
use crate::process::{Command, DebugSession};
use crate::text::{mentions, regex};
use anyhow::Result;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Names of the copies in messages and stack traces. Go would skip a real file with such a name.
const SOURCE_ALIAS: &str = "__submitted__.go";
const HARNESS_ALIAS: &str = "__harness__.go";

/// Name of the module that the copy is built in. It must differ from the user's own.
const MODULE: &str = "prejudge";

const DRIVER: [BuildFile; 3] = [
    BuildFile::new("driver/driver.go", include_str!("driver/driver.go")),
    BuildFile::new("driver/reader.go", include_str!("driver/reader.go")),
    BuildFile::new("driver/writer.go", include_str!("driver/writer.go")),
];

/// Packages that LeetCode imports when a solution uses them, each with one of its exports.
const LEETCODE_PACKAGES: [(&str, &str); 17] = [
    ("bytes", "Equal"),
    ("cmp", "Less[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("fmt", "Print"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/big", "NewInt"),
    ("math/bits", "Len"),
    ("math/rand", "Int"),
    ("regexp", "Compile"),
    ("slices", "Clone[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Fields"),
    ("time", "Now"),
    ("unicode", "IsUpper"),
];

/// Time that the driver gets to start, on top of the time limit.
const STARTUP: Duration = Duration::from_millis(100);

pub fn build(request: &BuildRequest) -> Result<Executable, BuildError> {
    // Nothing may be downloaded.
    let go = request
        .compiler("go")?
        .env("GOFLAGS", "")
        .env("GO111MODULE", "on")
        .env("GOWORK", "off")
        .env("GOPROXY", "off")
        .env("GOTOOLCHAIN", "local");
    let mut go_build = go.clone().args(["build", "-buildvcs=false"]);
    let mut alias = SOURCE_ALIAS.to_owned();
    if request.profile == Profile::Debug {
        go_build = go_build.arg("-gcflags=-N -l");
        alias = request.source_path()?.display().to_string();
    }
    go_build = go_build.args(&request.toolchain.flags);
    let mut files = vec![BuildFile::generated(
        "submitted.go",
        copy_of(&request.source.text, &alias, request),
    )];
    if let Some(harness) = &request.harness {
        files.push(BuildFile::generated(
            "harness.go",
            copy_of(&harness.text, HARNESS_ALIAS, request),
        ));
    }
    if let Some(entry_point) = &request.entry_point {
        files.push(BuildFile::generated("glue.go", glue(request, entry_point)));
        files.extend(DRIVER);
    }
    let compilation = Compilation {
        request,
        compiler: &go_build,
        files: &files,
        other_inputs: &[],
        driver: Driver {
            takes_batches: !has_global_variable(&code_of(&request.text_with_harness())),
            ..Driver::new(STARTUP)
        },
    };
    let mut executable = compilation.build(
        |folder| compile(request, &go, &go_build, folder),
        |folder| Ok(run_command(request, folder)),
        |_, files_read| {
            let mut sources = files_read.to_vec();
            sources.retain(|file| !file.ends_with("go.mod"));
            Ok(request.own_copies(SOURCE_ALIAS, HARNESS_ALIAS, &sources))
        },
    )?;
    // Another package may have a global variable.
    if let Some(driver) = &mut executable.driver {
        driver.takes_batches &= executable.files.len() == request.sources().count();
    }
    executable.stack = Some(request.limits.stack);
    Ok(executable)
}

/// Builds the files in `folder`, and returns the other files that this read.
fn compile(
    request: &BuildRequest,
    go: &Command,
    go_build: &Command,
    folder: &Path,
) -> Result<Vec<PathBuf>, BuildError> {
    // This gives the module the language version of the installed Go.
    let init = go.clone().args(["mod", "init", MODULE]);
    request.compile(&init.in_folder(folder), SOURCE_ALIAS)?;
    let command = go_build.clone().args(["-trimpath", "-o"]);
    let command = command.arg(binary_in(folder)).in_folder(folder);
    let run = |command: &Command| {
        request.compile_copies(command, Path::new(SOURCE_ALIAS), Path::new(HARNESS_ALIAS))
    };
    let error = match run(&command) {
        Err(BuildError::DoesNotCompile(error)) => error,
        alone => return alone.map(|()| Vec::new()),
    };
    let Some(go_mod) = module::file_to_try(request, &error)? else {
        return Err(BuildError::DoesNotCompile(error));
    };
    let workspace = folder.join("go.work");
    let files_read = module::join(
        request,
        &go.clone().env("GOWORK", &workspace),
        &go_mod,
        folder,
    )?;
    run(&command.env("GOWORK", &workspace))?;
    Ok(files_read)
}

pub fn debug_session(target: &DebugTarget) -> Result<DebugSession> {
    let Some(entry_point) = &target.request.entry_point else {
        return target.native_session("", &[Breakpoint::Function("main.main".to_owned())]);
    };
    let mut breakpoints = Vec::new();
    for function in &entry_point.functions {
        let name = function.name();
        breakpoints.push(Breakpoint::Function(match &function.class {
            Some(class) if !function.is_constructor => format!("main.(*{class}).{name}"),
            _ => format!("main.{name}"),
        }));
    }
    target.native_session("", &breakpoints)
}

fn run_command(request: &BuildRequest, folder: &Path) -> Command {
    let mut command = Command::new(binary_in(folder));
    if request.profile == Profile::Debug {
        // Go preempts by a signal, on which a debugger's `next` runs to the end.
        command = command.env("GODEBUG", "asyncpreemptoff=1");
    }
    command
        .env(STACK_VARIABLE, request.limits.stack.to_string())
        .env(
            NODES_VARIABLE,
            node_classes::describe_kinds(&request.node_classes),
        )
}

/// Returns whether the code has a global variable. If not, no state survives between requests.
fn has_global_variable(code: &str) -> bool {
    mentions(&scan::outermost(code), "var")
}

/// Returns the source with a generated header in place of any `package` line. The sites' templates
/// have none.
fn copy_of(text: &str, alias: &str, request: &BuildRequest) -> String {
    let code = code_of(text);
    let mut copy = text.to_owned();
    if let Some(line) = regex!(r"\bpackage\s+\w+;?").find(&code) {
        copy.replace_range(line.range(), &" ".repeat(line.len()));
    }
    if request.entry_point.is_some()
        && let Some(main) = regex!(r"\bfunc\s+(main)\(")
            .captures(&code)
            .and_then(|it| it.get(1))
    {
        copy.replace_range(main.range(), RENAMED_MAIN);
    }
    let (mut imports, mut uses) = (String::new(), String::new());
    if request.site() == Some(Site::LeetCode) {
        let used = possible_packages(&code);
        for (path, export) in LEETCODE_PACKAGES {
            let name = path.rsplit('/').next().unwrap_or(path);
            if used.contains(name) && !text.contains(&format!("\"{path}\"")) {
                imports += &format!("import \"{path}\"\n");
                // The name may be just a local variable, and Go rejects an unused import.
                uses += &format!("\nvar _ = {name}.{export}");
            }
        }
    }
    format!("package main\n{imports}//line {alias}:1:1\n{copy}{uses}")
}

/// Returns the names that are used like a package, and that the source does not declare.
fn possible_packages(code: &str) -> HashSet<String> {
    let mut names = HashSet::new();
    // What a package exports starts with a capital.
    for member in regex!(r"(?:^|[^\w.])(?<name>[a-z]+)\.[A-Z]").captures_iter(code) {
        names.insert(member["name"].to_owned());
    }
    // In a group of declarations, the name starts its line.
    let declaration = regex!(r"(?m)^\s*(?:(?:var|type|func|const)\s+)?(?<name>\w+)[\s,(]");
    for global in declaration.captures_iter(&scan::outermost(code)) {
        names.remove(&global["name"]);
    }
    names
}

/// Writes the `main` that hands the functions to the driver, and the types that a site would
/// supply.
fn glue(request: &BuildRequest, entry_point: &EntryPoint) -> String {
    let mut functions = Vec::new();
    let mut constructor = "nil".to_owned();
    if let Some(class) = entry_point.class() {
        constructor = match request.outline.constructor_of(class) {
            Some(written) => written.name().to_owned(),
            None => format!("func() (object {class}) {{ return }}"),
        };
    }
    for function in &entry_point.functions {
        functions.push(match &function.class {
            Some(_) if function.is_constructor => constructor.clone(),
            Some(class) => format!("(*{class}).{}", function.name()),
            None => function.name().to_owned(),
        });
    }
    let (kind, functions) = (entry_point.kind.key(), functions.join(", "));
    let supplied = NODES.write_all(&request.node_classes_to_supply());
    format!(
        "package main

import prejudgedriver \"{MODULE}/driver\"

func main() {{ prejudgedriver.Serve(\"{kind}\", {constructor}, {functions}) }}
{supplied}"
    )
}
