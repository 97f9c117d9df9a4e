//! Rust. The source is copied, a driver is appended, and `rustc` builds it incrementally.

pub mod syntax;

use super::job::write_all;
use super::{CompileError, Executable, Identity, Job, Language, Outline, Variant, cache, scan};
use crate::process::Command;
use crate::text::regex;
use crate::value::{Signature, Type};
use anyhow::{Result, bail};
use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::time::{Duration, SystemTime};
use syntax::{Callee, Passing};

pub struct Rust;

const COPY: &str = "__submitted__.rs";
const DRIVER: [(&str, &str); 4] = [
    ("driver.rs", include_str!("../drivers/rust/driver.rs")),
    ("leetcode.rs", include_str!("../drivers/rust/leetcode.rs")),
    ("list_node.rs", include_str!("../drivers/rust/list_node.rs")),
    ("tree_node.rs", include_str!("../drivers/rust/tree_node.rs")),
];

const KEYWORDS: &str = "\
    as async await box break const continue crate do dyn else enum extern false final fn for gen \
    if impl in let loop macro match mod move mut pub ref return self static struct super trait \
    true try type unsafe use where while yield";

impl Language for Rust {
    fn identity(&self) -> Identity {
        Identity {
            name: "Rust",
            key: "rust",
            extensions: &["rs"],
        }
    }

    fn outline(&self, text: &str) -> Outline {
        syntax::outline(text)
    }

    fn build(&self, job: &Job) -> Result<Executable> {
        let rustc = configured(real_compiler(job)?, job);
        let callee = job
            .entry
            .as_ref()
            .map(|entry| Callee::find(&job.source.text, entry))
            .transpose()?;
        let text = match &callee {
            Some(callee) => syntax::with_main_renamed(&job.source.text) + &glue(job, callee)?,
            None => job.source.text.clone() + &supplied(job),
        };
        // A build that reads more than its source cannot be told from a stale one.
        let reads_more = regex!(r"\b(include(_str|_bytes)?|(option_)?env) *!|#\[path")
            .is_match(&job.source.text);
        let moment = format!("{:?}", reads_more.then(SystemTime::now));
        let key = [&[&*text, &moment][..], &DRIVER.map(|(_, text)| text)]
            .concat()
            .join("\0");
        let lease = job.cached(&rustc, &[&key], |folder| {
            compile(job, &rustc, &text, folder)?;
            callee.as_ref().map_or(Ok(()), |_| {
                job.describe(&Command::new(folder.join(binary())), folder)
            })
        })?;
        let command = Command::new(lease.folder.join(binary()))
            .env(
                "RUST_BACKTRACE",
                if job.variant == Variant::Traced {
                    "1"
                } else {
                    "0"
                },
            )
            .env("PREJUDGE_STACK", job.limits.stack.to_string());
        Ok(Executable {
            command,
            signature: job.described(&lease.folder)?,
            startup: Duration::from_millis(100),
            takes_batches: callee.is_some_and(|callee| !callee.has_global_state),
            known_as: COPY.to_owned(),
            _lease: Some(lease),
        })
    }

    fn can_trace(&self) -> bool {
        true
    }

    fn stub(&self, signature: Option<&Signature>) -> Result<String> {
        let Some(signature) = signature else {
            return Ok(include_str!("../stubs/rust.txt").to_owned());
        };
        let parameters = scan::parameter_list(signature, KEYWORDS, |name, kind| {
            Ok(format!("{name}: {}", spelt(kind)?))
        })?;
        let head = format!(
            "pub fn solution({}) -> {}",
            parameters,
            spelt(&signature.result)?
        );
        let imports = if head.contains("Rc<") {
            "use std::cell::RefCell;\nuse std::rc::Rc;\n\n"
        } else {
            ""
        };
        Ok(format!("{imports}{head} {{\n    Default::default()\n}}\n"))
    }
}

fn spelt(kind: &Type) -> Result<String> {
    Ok(match kind {
        Type::Bool => "bool".to_owned(),
        Type::Int { bits, .. } => format!("i{bits}"),
        Type::Float(_) => "f64".to_owned(),
        Type::Str(_) => "String".to_owned(),
        Type::List(item) => format!("Vec<{}>", spelt(item)?),
        Type::Option(inner) => format!("Option<{}>", spelt(inner)?),
        Type::Map(item) => format!("std::collections::HashMap<String, {}>", spelt(item)?),
        Type::ListNode => "Option<Box<ListNode>>".to_owned(),
        Type::TreeNode => "Option<Rc<RefCell<TreeNode>>>".to_owned(),
        other => bail!("Rust has no type for {other}"),
    })
}

fn binary() -> String {
    format!("solution{EXE_SUFFIX}")
}

/// rustup's `rustc` is one file that starts many versions, so it would not tell builds apart.
fn real_compiler(job: &Job) -> Result<Command> {
    let mut rustc = job.compiler("rustc")?;
    let sysroot = job
        .compile(&rustc.clone().arg("--print=sysroot"), COPY)?
        .stdout;
    let sysroot = Path::new(str::from_utf8(&sysroot).unwrap_or_default().trim_end());
    let is_proxy = rustc
        .program
        .with_file_name(format!("rustup{EXE_SUFFIX}"))
        .exists();
    let real = sysroot.join(format!("bin/rustc{EXE_SUFFIX}"));
    if is_proxy && real.is_file() && rustc.program.file_name() == real.file_name() {
        rustc.program = real;
        rustc
            .args
            .retain(|arg| !arg.to_string_lossy().starts_with('+'));
    }
    Ok(rustc)
}

fn configured(rustc: Command, job: &Job) -> Command {
    let flags = &job.toolchain.flags;
    let mut words = rustc
        .args
        .iter()
        .map(|arg| arg.to_string_lossy())
        .chain(flags.iter().map(Into::into));
    let edition = (!words.any(|word| word.starts_with("--edition"))).then_some("--edition=2021");
    let variant = match job.variant {
        Variant::Usual => ["-Copt-level=3", "-Coverflow-checks=on", "-Cstrip=symbols"],
        Variant::Unchecked => ["-Copt-level=3", "-Coverflow-checks=off", "-Cstrip=symbols"],
        Variant::Traced => ["-Copt-level=0", "-Coverflow-checks=on", "-Cdebuginfo=1"],
    };
    // The driver and a renamed `main` must not trip the source's own `#![deny(warnings)]`.
    let is_strict = job.entry.is_some() && regex!(r"#!\[(deny|forbid)").is_match(&job.source.text);
    let lints = if is_strict {
        "--cap-lints=allow"
    } else {
        "-Awarnings"
    };
    rustc
        .args(["--crate-name=solution", lints])
        .args(edition)
        .args(variant)
        .args(flags)
}

fn compile(job: &Job, rustc: &Command, text: &str, target: &Path) -> Result<()> {
    let place = std::path::absolute(&job.source.path)?;
    let workspace = cache::workspace(&[&place.to_string_lossy(), &format!("{:?}", rustc.args)])?;
    let folder = &workspace.folder;
    let on_copy = rustc
        .clone()
        .arg(format!("--remap-path-prefix={}=", folder.display()))
        .arg(folder.join(COPY));
    let build = on_copy
        .clone()
        .arg(format!("-Cincremental={}", folder.join("state").display()))
        .arg("-o")
        .arg(folder.join(binary()));
    let attempt = |command: &Command, text: &str| {
        write_all(folder, &[&DRIVER[..], &[(COPY, text)]].concat())?;
        job.compile(command, COPY).map(drop).map_err(explained)
    };
    if attempt(&build, text).is_err() {
        // Find out who is at fault: the source on its own, its signature, or the compiler's state.
        let kind = if job.entry.is_none() && syntax::is_well_formed(text) {
            "bin"
        } else {
            "lib"
        };
        let check = on_copy
            .args(["--emit=metadata", "--crate-type", kind, "--out-dir"])
            .arg(folder);
        if let Err(error) = attempt(&check, &(job.source.text.clone() + &supplied(job)))
            && error.is::<CompileError>()
        {
            return Err(error);
        }
        workspace.clear()?;
        attempt(&build, text).map_err(|error| {
            match regex!("`(.*): (?:\\w+::)*Wire` is not").captures(&error.to_string()) {
                Some(unmet) => job.unsupported(&format!("the type `{}`", &unmet[1])),
                None => error,
            }
        })?;
    }
    Ok(std::fs::rename(
        folder.join(binary()),
        target.join(binary()),
    )?)
}

/// rustc's advice for a missing crate is `cargo add`, which no judge would honour.
fn explained(mut error: anyhow::Error) -> anyhow::Error {
    let outside = regex!(
        r"(?:unlinked crate|undeclared crate or module|find crate for|missing crate) `(\w+)`"
    );
    if let Some(CompileError { headline, output }) = error.downcast_mut() {
        if let Some(name) = outside.captures(output) {
            *headline += &format!(
                ": it uses the crate `{}`, and a judged file has only the standard library",
                &name[1]
            );
            *output = regex!(r".*(cargo add|might be missing a crate).*\n")
                .replace_all(output, "")
                .into_owned();
        } else if output.contains("Rust 2024") {
            *headline += "; try `flags = ['--edition=2024']` under [rust] in problem.toml";
        }
    }
    error
}

/// What LeetCode declares unasked. A glob import gives way to the user's own declarations.
fn supplied(job: &Job) -> String {
    // A file that does not parse has no entry, and should not be told of missing types as well.
    let is_used = (job.entry.is_some() || !syntax::is_well_formed(&job.source.text))
        && ["Solution", "ListNode", "TreeNode"]
            .iter()
            .any(|name| scan::mentions(&job.source.text, name));
    if is_used {
        "\n#[path = \"leetcode.rs\"] mod __leetcode; use __leetcode::*;\n".to_owned()
    } else {
        String::new()
    }
}

/// The `main` that calls the entry. Each slot takes its type from the call, so aliases just work.
fn glue(job: &Job, callee: &Callee) -> Result<String> {
    if let Some(what) = &callee.unsupported {
        return Err(job.unsupported(what));
    }
    let mut modules = "#[path = \"driver.rs\"] mod __driver;".to_owned();
    for (node, file) in [("ListNode", "list_node"), ("TreeNode", "tree_node")] {
        if scan::mentions(&callee.types, node) {
            modules += &format!(" #[path = \"{file}.rs\"] mod __{file};");
        }
    }
    let each =
        |item: &dyn Fn(usize) -> String| (0..callee.passing.len()).map(item).collect::<String>();
    let slots = each(&|i| format!("let __slot{i} = __driver::Slot::new(); "));
    let kinds = each(&|i| format!("__slot{i}.kind(), "));
    let annotation = |i: usize| {
        if callee.passing[i] == Passing::Mutable {
            ": &mut _"
        } else {
            ""
        }
    };
    let reads = each(&|i| format!("let __arg{i}{} = __slot{i}.read(__call); ", annotation(i)));
    let arguments = each(&|i| format!("__arg{i}, "));
    let (slot, result) = match callee.changed_argument() {
        Some(i) => (format!("__slot{i}"), format!("__arg{i}")),
        None => ("__driver::Slot::new()".to_owned(), "__result".to_owned()),
    };
    let (supplied, path) = (supplied(job), &callee.path);
    Ok(format!(
        "\n{supplied}{modules}
fn main() {{
    __driver::serve(|__call| {{
        {slots}let __out = {slot};
        if __call.describes {{ return __call.describe(&[{kinds}], __out.kind()); }}
        {reads}
        let __result = __call.time(|| {path}({arguments}));
        __out.write(__call, &{result});
    }});
}}\n"
    ))
}
