//! Builds a C# source with the .NET SDK, or with Mono's `mcs`.

use super::dotnet;
use super::platform::Platform;
use super::templates::NODES;
use crate::function::Site;
use crate::function::leetcode::node_classes;
use crate::function::protocol::{Driver, NODES_VARIABLE};
use crate::language::shared::build_file::{BuildFile, driver_file};
use crate::language::shared::compiled::Compilation;
use crate::language::shared::gap::{self, Gap};
use crate::language::shared::scan;
use crate::language::{BuildError, BuildRequest, Executable};
use crate::process::Command;
use crate::text::regex;
use anyhow::Result;
use std::path::Path;
use std::time::Duration;

const COPY_NAME: &str = "__submitted__.cs";
const HARNESS_NAME: &str = "__harness__.cs";

const DRIVER: [BuildFile; 3] = [
    driver_file!("PrejudgeDriver.cs"),
    driver_file!("PrejudgeReader.cs"),
    driver_file!("PrejudgeWriter.cs"),
];

/// Imports that LeetCode supplies. The directive preserves the source's line numbers.
const LEETCODE_IMPORTS: &str = "using System; using System.Collections; \
    using System.Collections.Generic; using System.Linq; using System.Text;\n#line 1\n";

/// Time that the driver gets to start, on top of the time limit.
const STARTUP: Duration = Duration::from_millis(500);

/// Errors of `mcs` for syntax and names that it does not know.
const GAPS_OF_MONO: &[Gap] = &[Gap::new(
    "error CS(1525|1519|1644|0117|0234|0246|1061|8025)",
    "Mono knows only part of C# 7, so the source may be correct; install the .NET SDK",
)];

pub fn build(request: &BuildRequest) -> Result<Executable, BuildError> {
    let platform = Platform::choose(request)?;
    match (build_on(&platform, request), platform) {
        // Programmers has Mono too.
        (Err(BuildError::DoesNotCompile(error)), Platform::Mono(_))
            if request.site() != Some(Site::Programmers) =>
        {
            let remedy = gap::find(GAPS_OF_MONO, &error.output, request.site());
            gap::ensure_none(remedy, &error.output, request)?;
            Err(BuildError::DoesNotCompile(error))
        }
        (built, _) => built,
    }
}

fn build_on(platform: &Platform, request: &BuildRequest) -> Result<Executable, BuildError> {
    let mut compiler = platform.compiler().args(&request.toolchain.flags);
    let imports = match request.site() {
        Some(Site::LeetCode) => LEETCODE_IMPORTS,
        Some(Site::Programmers) | None => "",
    };
    let mut files = request.copies([COPY_NAME, HARNESS_NAME], |text| format!("{imports}{text}"));
    if request.entry_point.is_some() {
        files.extend(DRIVER);
        let supplied = NODES.write_all(&request.node_classes_to_supply());
        files.push(BuildFile::generated("Supplied.cs", supplied));
        compiler = compiler.arg("-main:PrejudgeDriver");
    }
    if let Platform::Dotnet(sdk) = platform {
        files.extend(sdk.support_files()?);
        if request.site() != Some(Site::Programmers) {
            files.push(dotnet::IMPLICIT_USINGS);
        }
    }
    let code = scan::c_like_code(&request.text_with_harness());
    let compilation = Compilation {
        request,
        compiler: &compiler,
        files: &files,
        other_inputs: &[],
        driver: Driver {
            takes_batches: !may_have_static_state(&code),
            ..Driver::new(STARTUP)
        },
    };
    compilation.build(
        |folder| {
            let output = format!("-out:{}", platform.assembly_in(folder).display());
            let mut command = compiler.clone().arg(output);
            for file in &files {
                let path = folder.join(file.name);
                if file.name == dotnet::REFERENCES_FILE {
                    command = command.arg(format!("@{}", path.display()));
                } else if file.name.ends_with(".cs") {
                    command = command.arg(path);
                }
            }
            request.compile_copies(
                &command,
                &folder.join(COPY_NAME),
                &folder.join(HARNESS_NAME),
            )?;
            Ok(Vec::new())
        },
        |folder| run_command(platform, request, folder),
        |folder, _| {
            let [copy, harness] =
                [COPY_NAME, HARNESS_NAME].map(|it| folder.join(it).display().to_string());
            Ok(request.own_copies(&copy, &harness, &[]))
        },
    )
}

/// Returns whether anything but a method is `static`. If not, no state survives between requests.
fn may_have_static_state(code: &str) -> bool {
    // After the keyword, a method has a type and a name, then parameters, and then `{` or `=>`.
    let method = regex!(r"^\s[^;={]*[\w>]\s*\([^;={]*\)\s*(\{|=>)");
    let mut keywords = regex!(r"\bstatic\b").find_iter(code);
    keywords.any(|keyword| !method.is_match(&code[keyword.end()..]))
}

fn run_command(platform: &Platform, request: &BuildRequest, folder: &Path) -> Result<Command> {
    let command = platform.runtime(request)?.arg(platform.assembly_in(folder));
    let Some(entry_point) = &request.entry_point else {
        return Ok(command);
    };
    Ok(command
        .args(entry_point.to_arguments(entry_point.class().unwrap_or_default()))
        .env(
            NODES_VARIABLE,
            node_classes::describe_kinds(&request.node_classes),
        ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_static_method_holds_no_state() {
        for code in [
            "static int n;",
            "static Dictionary<(int, int), int> memo = Make(); int F() {}",
            "static (int, int) Last { get; set; }",
        ] {
            assert!(may_have_static_state(code), "{code}");
        }
        let methods = "static (int, int) F(int a) { } static T G<T>(T a) => a;";
        assert!(!may_have_static_state(methods));
    }
}
