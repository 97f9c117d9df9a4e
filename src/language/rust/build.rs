//! Builds a Rust source with `rustc`, as an online judge does.

use super::crates::{self, Crates};
use super::rustup::real_compiler;
use super::workspace::{self, DRIVER, SourceCopy, Workspace};
use super::{other_files, outline};
use crate::language::shared::build::DrivenFunction;
use crate::language::shared::files_read::CachedBuild;
use crate::language::shared::request::binary_in;
use crate::language::{BuildError, BuildRequest, Executable, Profile};
use crate::process::{Command, interrupt};
use crate::text::{mentions, regex};
use anyhow::Result;
use std::path::Path;
use std::time::{Duration, SystemTime};

const STARTUP: Duration = Duration::from_millis(100);

pub fn build(request: &BuildRequest) -> Result<Executable, BuildError> {
    let rustc = real_compiler(request)?;
    let failure = match Crates::of(request, &rustc, None) {
        Ok(crates) => return build_with(request, rustc, crates.as_ref()),
        Err(failure) => failure,
    };
    // The source may turn out to need none of them.
    interrupt::check()?;
    match build_with(request, rustc, None) {
        Err(BuildError::DoesNotCompile(error)) if !workspace::missing_crates(&error).is_empty() => {
            Err(failure.into())
        }
        built => built,
    }
}

fn build_with(
    request: &BuildRequest,
    rustc: Command,
    crates: Option<&Crates>,
) -> Result<Executable, BuildError> {
    let rustc = with_flags(rustc, request, crates);
    let text = &request.source.text;
    // A build that reads the environment cannot be told from a stale one, so it is never reused.
    let mut time_of_build = String::new();
    if text.contains("env!") {
        time_of_build = format!("{:?}", SystemTime::now());
    }
    let copy = SourceCopy::of(request, Path::new(""))?;
    let mut inputs = vec![copy.text.as_str(), &time_of_build];
    inputs.extend(DRIVER.map(|file| file.text));
    let CachedBuild { folder, files } = request.cached(&rustc, &inputs, |folder| {
        let files_read = Workspace::open(request, &rustc)?.build(folder)?;
        if request.entry_point.is_some() {
            request.save_types(Command::new(binary_in(folder)), folder)?;
        }
        Ok(files_read)
    })?;

    let mut function = None;
    if let Some(entry_point) = &request.entry_point {
        // Without a `static`, nothing can carry over from one call to the next.
        let has_static = text.contains("static") && mentions(&outline::code_of(text), "static");
        let signatures = request.typed_signatures(entry_point, &folder.path)?;
        function = Some(DrivenFunction {
            takes_batches: !has_static && files.is_empty() && crates.is_none(),
            holds_input_text: true,
            ..DrivenFunction::new(signatures, STARTUP)
        });
    }
    let backtrace = if request.profile == Profile::Traced {
        "1"
    } else {
        "0"
    };
    let command = Command::new(binary_in(&folder.path))
        .env("RUST_BACKTRACE", backtrace)
        .env("PREJUDGE_STACK", request.limits.stack.to_string());
    let mut own_files = request.own_files(&workspace::source_alias(request)?, &files);
    // Messages call a module by its path from the source's folder.
    if !files.is_empty() && other_files::has_module_files(text) {
        let beside_source = request.source_folder()?;
        for (own_file, path) in own_files[1..].iter_mut().zip(&files) {
            if let Ok(relative) = path.strip_prefix(&beside_source) {
                own_file.alias = relative.display().to_string();
            }
        }
    }
    let sets_checks_itself = request
        .toolchain
        .flags
        .iter()
        .any(|flag| flag.contains("overflow-checks"));
    Ok(Executable {
        function,
        has_extra_checks: request.profile == Profile::Default && !sets_checks_itself,
        ..Executable::built(command, own_files, folder)
    })
}

pub fn with_flags(mut rustc: Command, request: &BuildRequest, crates: Option<&Crates>) -> Command {
    let flags = &request.toolchain.flags;
    let edition = crates::edition_flag(request, &rustc);
    rustc = rustc.args(edition);
    rustc = rustc.args(crates.map(Crates::flags).unwrap_or_default());
    // The glue must not trip the source's own `#![deny(warnings)]`.
    let denies_lints = regex!(r"#!\[(deny|forbid)").is_match(&request.source.text);
    let lints = if denies_lints && request.entry_point.is_some() {
        "--cap-lints=allow"
    } else {
        "-Awarnings"
    };
    let profile = match request.profile {
        Profile::Default => ["-Copt-level=3", "-Coverflow-checks=on", "-Cstrip=symbols"],
        Profile::Unchecked => ["-Copt-level=3", "-Coverflow-checks=off", "-Cstrip=symbols"],
        Profile::Traced => ["-Copt-level=0", "-Coverflow-checks=on", "-Cdebuginfo=1"],
        Profile::Debug => ["-Copt-level=0", "-Coverflow-checks=on", "-Cdebuginfo=2"],
    };
    rustc
        .args(["--crate-name=solution", "--cfg=ONLINE_JUDGE", lints])
        .args(profile)
        .args(flags)
}
