//! Builds a Rust source with `rustc` alone, as an online judge does.
//!
//! Each source has a workspace in the cache, where rustc keeps its incremental state from one edit
//! to the next. The finished binary is then moved to a folder of its own.

use super::call::Call;
use super::{glue, outline};
use crate::language::build::DrivenFunction;
use crate::language::cache::{self, CachedFolder};
use crate::language::request::{BuildFile, binary_in, typed_signature, write_files};
use crate::language::{BuildError, BuildRequest, CompileError, Executable, Profile, scan};
use crate::process::Command;
use crate::text::regex;
use anyhow::Result;
use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// The source is compiled from a copy of this name.
const COPY_NAME: &str = "__submitted__.rs";

const DRIVER: [BuildFile; 5] = [
    BuildFile {
        name: "driver.rs",
        text: include_str!("driver/driver.rs"),
    },
    BuildFile {
        name: "wire.rs",
        text: include_str!("driver/wire.rs"),
    },
    BuildFile {
        name: "leetcode.rs",
        text: include_str!("driver/leetcode.rs"),
    },
    BuildFile {
        name: "list_node.rs",
        text: include_str!("driver/list_node.rs"),
    },
    BuildFile {
        name: "tree_node.rs",
        text: include_str!("driver/tree_node.rs"),
    },
];

const STARTUP: Duration = Duration::from_millis(100);

pub fn build(request: &BuildRequest) -> Result<Executable, BuildError> {
    let rustc = with_flags(real_compiler(request)?, request);
    let copy = SourceCopy::of(request)?;

    // A build that reads more than its source cannot be told from a stale one, so it is never
    // reused.
    let mut time_of_build = String::new();
    if regex!(r"\b(include(_str|_bytes)?|(option_)?env) *!|#\[path").is_match(&request.source.text)
    {
        time_of_build = format!("{:?}", SystemTime::now());
    }
    let mut inputs = vec![copy.text.as_str(), &time_of_build];
    inputs.extend(DRIVER.map(|file| file.text));
    let folder = request.cached(&rustc, &inputs, |folder| {
        Workspace::open(request, &rustc)?.build(&copy, folder)?;
        if request.entry_point.is_some() {
            request.save_types(Command::new(binary_in(folder)), folder)?;
        }
        Ok(())
    })?;

    let mut function = None;
    if let Some(entry_point) = &request.entry_point {
        // Without a `static`, nothing can carry over from one call to the next.
        let takes_batches = !scan::mentions(&outline::code_of(&request.source.text), "static");
        let signature = typed_signature(entry_point, &folder.path)?;
        function = Some(DrivenFunction {
            signature,
            startup: STARTUP,
            takes_batches,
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
    Ok(Executable {
        command,
        function,
        source_alias: Some(COPY_NAME.to_owned()),
        _folder: Some(folder),
    })
}

/// The copy of the source that is compiled.
struct SourceCopy {
    text: String,
    /// This is the copy without our `main`, for finding out whether the source itself is at fault.
    text_without_glue: String,
    /// This is the kind of crate to check that as: `bin` if it must have a `main`, or else `lib`.
    crate_type: &'static str,
}

impl SourceCopy {
    fn of(request: &BuildRequest) -> Result<SourceCopy> {
        let source = &request.source.text;
        match &request.entry_point {
            Some(entry_point) => {
                let file = outline::parse(source)?;
                let call = Call::of(entry_point, &file, source)?;
                if let Some(obstacle) = &call.obstacle {
                    return Err(request.unsupported(obstacle));
                }
                let text = glue::with_driver(source, &file, &call);
                Ok(SourceCopy {
                    text,
                    text_without_glue: glue::with_supplied_types(source),
                    crate_type: "lib",
                })
            }
            None if outline::parse(source).is_ok() => Ok(SourceCopy {
                text: source.clone(),
                text_without_glue: source.clone(),
                crate_type: "bin",
            }),
            // It may be a function with a typo, and should not be told of missing types as well.
            None => {
                let text = glue::with_supplied_types(source);
                Ok(SourceCopy {
                    text_without_glue: text.clone(),
                    text,
                    crate_type: "lib",
                })
            }
        }
    }
}

/// Looks behind rustup's `rustc`, which is one file that starts many versions, and so would not
/// tell their builds apart.
fn real_compiler(request: &BuildRequest) -> Result<Command, BuildError> {
    let mut rustc = request.compiler("rustc")?;
    if !rustc
        .program
        .with_file_name(format!("rustup{EXE_SUFFIX}"))
        .exists()
    {
        return Ok(rustc);
    }
    let sysroot = request
        .compile(&rustc.clone().arg("--print=sysroot"), COPY_NAME)?
        .stdout;
    let sysroot = Path::new(str::from_utf8(&sysroot).unwrap_or_default().trim_end());
    let real = sysroot.join(format!("bin/rustc{EXE_SUFFIX}"));
    if real.is_file() && real.file_name() == rustc.program.file_name() {
        rustc.program = real;
        // An argument such as `+nightly` was meant for rustup.
        rustc
            .args
            .retain(|arg| !arg.to_string_lossy().starts_with('+'));
    }
    Ok(rustc)
}

fn with_flags(mut rustc: Command, request: &BuildRequest) -> Command {
    let flags = &request.toolchain.flags;
    if !rustc.has_arg_starting_with("--edition")
        && !flags.iter().any(|flag| flag.starts_with("--edition"))
    {
        rustc = rustc.arg("--edition=2021");
    }
    // The glue must not trip the source's own `#![deny(warnings)]`.
    let denies_lints = regex!(r"#!\[(deny|forbid)").is_match(&request.source.text);
    let lints = if denies_lints && request.entry_point.is_some() {
        "--cap-lints=allow"
    } else {
        "-Awarnings"
    };
    let profile = match request.profile {
        Profile::Usual => ["-Copt-level=3", "-Coverflow-checks=on", "-Cstrip=symbols"],
        Profile::Unchecked => ["-Copt-level=3", "-Coverflow-checks=off", "-Cstrip=symbols"],
        Profile::Traced => ["-Copt-level=0", "-Coverflow-checks=on", "-Cdebuginfo=1"],
    };
    rustc
        .args(["--crate-name=solution", lints])
        .args(profile)
        .args(flags)
}

struct Workspace<'a> {
    request: &'a BuildRequest,
    rustc: &'a Command,
    folder: CachedFolder,
}

impl<'a> Workspace<'a> {
    fn open(request: &'a BuildRequest, rustc: &'a Command) -> Result<Workspace<'a>> {
        let source = std::path::absolute(&request.source.path)?;
        let folder = cache::workspace(&[&source.to_string_lossy(), &format!("{:?}", rustc.args)])?;
        Ok(Workspace {
            request,
            rustc,
            folder,
        })
    }

    /// Compiles the copy, and moves its binary to `destination`.
    fn build(&self, copy: &SourceCopy, destination: &Path) -> Result<(), BuildError> {
        if self.compile(&copy.text).is_err() {
            // The fault lies with the source itself, with rustc's saved state, or with the
            // signature.
            if let Err(BuildError::DoesNotCompile(error)) = self.check(copy) {
                return Err(BuildError::DoesNotCompile(with_advice(error)));
            }
            self.folder.clear()?;
            self.compile(&copy.text)
                .map_err(|error| self.explain_glue_error(error))?;
        }
        Ok(std::fs::rename(
            binary_in(&self.folder.path),
            binary_in(destination),
        )?)
    }

    fn compile(&self, text: &str) -> Result<(), BuildError> {
        let folder = &self.folder.path;
        let incremental = format!("-Cincremental={}", folder.join("state").display());
        self.run(
            self.rustc
                .clone()
                .arg(incremental)
                .arg("-o")
                .arg(binary_in(folder)),
            text,
        )
    }

    fn check(&self, copy: &SourceCopy) -> Result<(), BuildError> {
        let check = self
            .rustc
            .clone()
            .args(["--emit=metadata", "--crate-type", copy.crate_type]);
        self.run(
            check.arg("--out-dir").arg(&self.folder.path),
            &copy.text_without_glue,
        )
    }

    fn run(&self, rustc: Command, text: &str) -> Result<(), BuildError> {
        let folder = &self.folder.path;
        write_files(folder, &DRIVER)?;
        write_files(
            folder,
            &[BuildFile {
                name: COPY_NAME,
                text,
            }],
        )?;
        let command = rustc
            .arg(format!("--remap-path-prefix={}=", folder.display()))
            .arg(folder.join(COPY_NAME));
        self.request.compile(&command, COPY_NAME)?;
        Ok(())
    }

    /// Names the type at fault, if that is why the glue does not compile. The driver can carry a
    /// type only if that implements its `Wire` trait.
    fn explain_glue_error(&self, error: BuildError) -> BuildError {
        if let BuildError::DoesNotCompile(CompileError { output, .. }) = &error
            && let Some(found) = regex!(r"`(?<type>.*): (?:\w+::)*Wire` is not").captures(output)
        {
            return self.request.unsupported_type(&found["type"]).into();
        }
        error
    }
}

/// Adds our own advice. rustc's, for a missing crate, is `cargo add`, which no online judge would
/// honour.
fn with_advice(mut error: CompileError) -> CompileError {
    let missing_crate = regex!(
        r"(?:unlinked crate|undeclared crate or module|find crate for|missing crate) `(?<name>\w+)`"
    );
    if let Some(found) = missing_crate.captures(&error.output) {
        let name = &found["name"];
        error.headline += &format!(
            ": it uses the crate `{name}`, and a judged file has only the standard library"
        );
        let advice_of_rustc = regex!(r".*(cargo add|might be missing a crate).*\n");
        error.output = advice_of_rustc.replace_all(&error.output, "").into_owned();
    } else if error.output.contains("Rust 2024") {
        error.headline += "; try `flags = ['--edition=2024']` under [rust] in problem.toml";
    }
    error
}
