//! Builds a C# source with `mcs`, to run on `mono`.

use super::templates::NODES;
use crate::function::Site;
use crate::function::leetcode::node_classes;
use crate::function::protocol::{Driver, NODES_VARIABLE};
use crate::language::shared::build_file::{BuildFile, driver_file};
use crate::language::shared::compiled::Compilation;
use crate::language::shared::scan;
use crate::language::{BuildError, BuildRequest, Executable};
use crate::process::Command;
use crate::text::regex;
use anyhow::Result;
use std::path::Path;
use std::time::Duration;

const COPY_NAME: &str = "__submitted__.cs";
const HARNESS_NAME: &str = "__harness__.cs";
const ASSEMBLY: &str = "solution.exe";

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

pub fn build(request: &BuildRequest) -> Result<Executable, BuildError> {
    let mut mcs = request
        .compiler("mcs")?
        .args(["-debug", "-optimize+", "-warn:0", "-codepage:utf8"])
        .args(["-define:ONLINE_JUDGE", "-r:System.Numerics"])
        .args(&request.toolchain.flags);
    let imports = match request.site() {
        Some(Site::LeetCode) => LEETCODE_IMPORTS,
        Some(Site::Programmers) | None => "",
    };
    let mut files = request.copies([COPY_NAME, HARNESS_NAME], |text| format!("{imports}{text}"));
    if request.entry_point.is_some() {
        files.extend(DRIVER);
        let supplied = NODES.write_all(&request.node_classes_to_supply());
        files.push(BuildFile::generated("Supplied.cs", supplied));
        mcs = mcs.arg("-main:PrejudgeDriver");
    }
    let code = scan::c_like_code(&request.text_with_harness());
    let compilation = Compilation {
        request,
        compiler: &mcs,
        files: &files,
        other_inputs: &[],
        driver: Driver {
            takes_batches: !may_have_static_state(&code),
            ..Driver::new(STARTUP)
        },
    };
    compilation.build(
        |folder| {
            let command = mcs
                .clone()
                .arg(format!("-out:{}", folder.join(ASSEMBLY).display()))
                .args(files.iter().map(|file| folder.join(file.name)));
            request.compile_copies(
                &command,
                &folder.join(COPY_NAME),
                &folder.join(HARNESS_NAME),
            )?;
            Ok(Vec::new())
        },
        |folder| run_command(request, folder),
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

fn run_command(request: &BuildRequest, folder: &Path) -> Result<Command> {
    // With `--debug`, a stack trace has the lines.
    let mono = request
        .interpreter("mono")?
        .arg("--debug")
        .arg(folder.join(ASSEMBLY));
    let Some(entry_point) = &request.entry_point else {
        return Ok(mono);
    };
    Ok(mono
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
