//! Builds a C# source with `mcs`, to run on `mono`.

use super::templates::NODES;
use crate::function::Site;
use crate::function::leetcode::node_classes;
use crate::function::protocol::NODES_VARIABLE;
use crate::language::shared::build::DrivenFunction;
use crate::language::shared::files_read::CachedBuild;
use crate::language::shared::request::{BuildFile, write_files};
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
    BuildFile::new(
        "PrejudgeDriver.cs",
        include_str!("driver/PrejudgeDriver.cs"),
    ),
    BuildFile::new(
        "PrejudgeReader.cs",
        include_str!("driver/PrejudgeReader.cs"),
    ),
    BuildFile::new(
        "PrejudgeWriter.cs",
        include_str!("driver/PrejudgeWriter.cs"),
    ),
];

/// The directive keeps the source's line numbers true.
const LEETCODE_IMPORTS: &str = "using System; using System.Collections; \
    using System.Collections.Generic; using System.Linq; using System.Text;\n#line 1\n";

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
    let copy = format!("{imports}{}", request.source.text);
    let harness = request
        .harness
        .as_ref()
        .map(|it| format!("{imports}{}", it.text));
    let supplied = NODES.write_all(&request.node_classes_to_supply());
    let mut files = vec![BuildFile::new(COPY_NAME, &copy)];
    files.extend(
        harness
            .as_deref()
            .map(|text| BuildFile::new(HARNESS_NAME, text)),
    );
    if request.entry_point.is_some() {
        files.extend(DRIVER);
        files.push(BuildFile::new("Supplied.cs", &supplied));
        mcs = mcs.arg("-main:PrejudgeDriver");
    }

    let inputs: Vec<&str> = files.iter().map(|file| file.text).collect();
    let CachedBuild { folder, .. } = request.cached(&mcs, &inputs, |folder| {
        write_files(folder, &files)?;
        let command = mcs
            .clone()
            .arg(format!("-out:{}", folder.join(ASSEMBLY).display()))
            .args(files.iter().map(|file| folder.join(file.name)));
        request.compile_copies(
            &command,
            &folder.join(COPY_NAME),
            &folder.join(HARNESS_NAME),
        )?;
        if request.entry_point.is_some() {
            request.save_types(run_command(request, folder)?, folder)?;
        }
        Ok(Vec::new())
    })?;

    let mut function = None;
    if let Some(entry_point) = &request.entry_point {
        let code = scan::code_of_braces_language(&(copy.clone() + &harness.unwrap_or_default()));
        let signatures = request.typed_signatures(entry_point, &folder.path)?;
        function = Some(DrivenFunction {
            takes_batches: !may_have_static_state(&code),
            ..DrivenFunction::new(signatures, STARTUP)
        });
    }
    let [copy, harness] =
        [COPY_NAME, HARNESS_NAME].map(|it| folder.path.join(it).display().to_string());
    let command = run_command(request, &folder.path)?;
    Ok(Executable {
        function,
        ..Executable::built(command, request.own_copies(&copy, &harness, &[]), folder)
    })
}

/// Where all that is static is plainly a method, nothing can carry over from one request to the next.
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
