//! C++, and C for programs. Templates in the driver find the entry's types.

use super::job::write_all;
use super::{Entry, Executable, Identity, Job, Language, Outline, Variant, scan};
use crate::process::Command;
use crate::text::regex;
use crate::value::{Signature, Type};
use anyhow::{Result, anyhow, bail};
use std::time::Duration;

pub struct Family {
    identity: Identity,
    compiler: &'static str,
    standard: &'static str,
}

pub const CPP: Family = Family {
    identity: Identity {
        name: "C++",
        key: "cpp",
        extensions: &["cpp", "cc", "cxx"],
    },
    compiler: "g++",
    standard: "-std=gnu++20",
};
pub const C: Family = Family {
    identity: Identity {
        name: "C",
        key: "c",
        extensions: &["c"],
    },
    compiler: "gcc",
    standard: "-std=gnu17",
};

const DRIVER: [(&str, &str); 3] = [
    ("driver.hpp", include_str!("drivers/cpp/driver.hpp")),
    ("runtime.cpp", include_str!("drivers/cpp/runtime.cpp")),
    ("leetcode.hpp", include_str!("drivers/cpp/leetcode.hpp")),
];

const KEYWORDS: &str = "\
    and auto bool break case catch char class const continue default delete do double else enum \
    export extern false float for friend goto if int long namespace new not operator or private \
    protected public register return short signed static string struct switch template this \
    throw true try union unsigned using vector virtual void while xor";

impl Language for Family {
    fn identity(&self) -> Identity {
        self.identity
    }

    fn outline(&self, text: &str) -> Outline {
        let with_macros = scan::c_code(text);
        let code = scan::masked(&with_macros, regex!(r"(?m)^[ \t]*#(?:.*\\\n)*.*"));
        let free = scan::functions(&code, 0..code.len());
        let solutions = free.iter().filter(|function| function.name == "solution");
        let mut entries: Vec<Entry> = solutions
            .map(|function| function.typed_entry(&code, false))
            .collect();
        if let Some(class) = scan::class_body(&code, "Solution") {
            let is_public =
                |method: &scan::Function| match regex!(r"\b(public|private|protected)\s*:")
                    .find_iter(&code[class.start..method.prefix.end])
                    .last()
                {
                    Some(label) => label.as_str().starts_with("public"),
                    None => regex!(r"\bstruct\s+Solution\b").is_match(&code),
                };
            let methods = scan::functions(&code, class.clone())
                .into_iter()
                .filter(|method| method.name != "Solution" && is_public(method));
            entries.extend(methods.map(|method| method.typed_entry(&code, true)));
        }
        Outline {
            entries: scan::prefer_solution(entries),
            has_main: regex!(r"\bmain\s*\(").is_match(&with_macros),
            reads_stdin: regex!(concat!(
                r"\bcin\s*(>>|[,)]|\.(get|read|peek|rdbuf))",
                r"|\b(scanf|getchar\w*|gets|stdin|STDIN_FILENO)\b|\bread\(\s*0",
            ))
            .is_match(&with_macros),
        }
    }

    fn build(&self, job: &Job) -> Result<Executable> {
        if self.identity.key == "c" && job.entry.is_some() {
            bail!(
                "{}: C is judged only as a program, with a `main` that reads stdin",
                job.source.path.display()
            );
        }
        let beside = std::path::absolute(&job.source.path)?.with_file_name("");
        let variant: &[&str] = if job.variant == Variant::Traced {
            &["-O0", "-g", "-fsanitize=address"]
        } else {
            &["-O2"]
        };
        let bare = job.compiler(self.compiler)?;
        let own_standard = bare
            .args
            .iter()
            .any(|arg| arg.to_string_lossy().starts_with("-std="));
        let compiler = bare
            .args((!own_standard).then_some(self.standard))
            .args(variant)
            .args(["-w", "-DONLINE_JUDGE"])
            .args(&job.toolchain.flags);
        let copy = format!("__submitted__.{}", self.identity.extensions[0]);
        let binary = format!("solution{}", std::env::consts::EXE_SUFFIX);
        let headers = own_headers(job, &compiler)?;
        let main = job.entry.as_ref().map(|entry| glue(job, entry, &copy));
        let key = [
            &[&*headers, main.as_deref().unwrap_or_default()][..],
            &DRIVER.map(|(_, text)| text),
        ]
        .concat();
        let lease = job.cached(&compiler, &key, |folder| {
            let known_as = folder.join(&copy).to_string_lossy().into_owned();
            let compiler = compiler
                .clone()
                .arg("-iquote")
                .arg(&beside)
                .arg(format!("-ffile-prefix-map={}/=", folder.display()))
                .env("TMPDIR", folder);
            let link = |files: &[&str]| {
                compiler
                    .clone()
                    .args(files.iter().map(|file| folder.join(file)))
                    .arg("-lm")
                    .arg("-o")
                    .arg(folder.join(&binary))
            };
            write_all(folder, &[(&copy, &job.source.text)])?;
            let (Some(main), Some(entry)) = (&main, &job.entry) else {
                return job.compile(&link(&[&copy]), &known_as).map(drop);
            };
            write_all(
                folder,
                &[
                    &DRIVER[..],
                    &[("main.cpp", main), ("supplied.hpp", &supplied(job, entry))],
                ]
                .concat(),
            )?;
            if let Err(error) = job.compile(&link(&["main.cpp", "runtime.cpp"]), &known_as) {
                // The source alone gives the plainer message, if it is at fault.
                job.compile(
                    &compiler
                        .clone()
                        .args(["-fsyntax-only", "-include"])
                        .arg(folder.join("supplied.hpp"))
                        .arg(&known_as),
                    &known_as,
                )?;
                return Err(blame_signature(job, error));
            }
            job.describe(
                &Command::new(folder.join(&binary)).env("ASAN_OPTIONS", "detect_leaks=0"),
                folder,
            )
        })?;
        let mut command = Command::new(lease.folder.join(binary));
        if job.variant == Variant::Traced {
            command = command.env(
                "ASAN_OPTIONS",
                "handle_abort=1:handle_sigill=1:detect_leaks=0",
            );
        }
        Ok(Executable {
            command,
            signature: job.described(&lease.folder)?,
            startup: Duration::from_millis(100),
            takes_batches: cfg!(unix) && job.entry.is_some(),
            known_as: copy,
            _lease: Some(lease),
        })
    }

    fn can_trace(&self) -> bool {
        true
    }

    fn stub(&self, signature: Option<&Signature>) -> Result<String> {
        let signature = match (signature, self.identity.key) {
            (None, "c") => return Ok(include_str!("stubs/c.txt").to_owned()),
            (None, _) => return Ok(include_str!("stubs/cpp.txt").to_owned()),
            (Some(_), "c") => bail!("C is judged only as a program"),
            (Some(signature), _) => signature,
        };
        let parameters = scan::parameter_list(signature, KEYWORDS, |name, kind| {
            Ok(format!("{} {name}", spelt(kind)?))
        })?;
        let result = spelt(&signature.result)?;
        Ok(format!(
            "#include <string>\n#include <vector>\n\nusing namespace std;\n\n{result} solution({parameters}) {{\n    return {{}};\n}}\n"
        ))
    }
}

fn spelt(kind: &Type) -> Result<String> {
    Ok(match kind {
        Type::Bool => "bool".to_owned(),
        Type::Int { bits: 32, .. } => "int".to_owned(),
        Type::Int { bits: 64, .. } => "long long".to_owned(),
        Type::Float(_) => "double".to_owned(),
        Type::Str(_) => "string".to_owned(),
        Type::List(item) => format!("vector<{}>", spelt(item)?),
        Type::ListNode => "ListNode*".to_owned(),
        Type::TreeNode => "TreeNode*".to_owned(),
        other => bail!("C++ has no type for {other}"),
    })
}

/// The preprocessed source, if it may include files that the user edits, such as `testlib.h`.
fn own_headers(job: &Job, compiler: &Command) -> Result<String> {
    let adds_folders = compiler
        .args
        .iter()
        .any(|arg| regex!("^-[Ii]").is_match(&arg.to_string_lossy()));
    if !adds_folders && !regex!(r#"#\s*include\s*["\w]"#).is_match(&job.source.text) {
        return Ok(String::new());
    }
    let path = std::path::absolute(&job.source.path)?;
    let expanded = job.run(&compiler.clone().arg("-E").arg(path))?;
    Ok(String::from_utf8_lossy(&expanded.stdout).into_owned())
}

fn blame_signature(job: &Job, error: anyhow::Error) -> anyhow::Error {
    match regex!(r"(?:incomplete type|undefined template) .prejudge::Wire<(.*?)(?:, void)? ?>['’]")
        .captures(&error.to_string())
    {
        Some(unmet) => job.unsupported(&format!(
            "the type `{}`",
            unmet[1].replace("std::", "").replace("__cxx11::", "")
        )),
        None if error.to_string().contains("pick") => anyhow!(
            "{}: the entry is a template, or has an overload with as many \
             parameters; rename the helper",
            job.source.path.display()
        ),
        None => error,
    }
}

/// What LeetCode declares unasked, less what the source declares itself.
fn supplied(job: &Job, entry: &Entry) -> String {
    let code = scan::c_code(&job.source.text);
    let is_needed =
        |node: &&str| scan::mentions(&code, node) && scan::class_body(&code, node).is_none();
    let wanted = ["ListNode", "TreeNode"]
        .into_iter()
        .filter(is_needed)
        .chain(entry.is_leetcode().then_some("library"));
    let switches: String = wanted
        .map(|part| format!("#define PREJUDGE_{}\n", part.to_uppercase()))
        .collect();
    switches + "#include \"leetcode.hpp\"\n"
}

/// The driver comes before the source, out of reach of its macros. `pick` settles overloads.
fn glue(job: &Job, entry: &Entry, copy: &str) -> String {
    let types: Vec<String> = (0..entry.signature.parameters.len())
        .map(|index| format!("A{index}"))
        .collect();
    let classes: String = types.iter().map(|name| format!(", class {name}")).collect();
    let (types, name) = (types.join(", "), &entry.signature.name);
    let (supplied, owner) = (
        supplied(job, entry),
        if entry.is_method { "Solution" } else { "" },
    );
    format!(
        "#include \"driver.hpp\"
namespace prejudge {{
template <class R{classes}> auto pick(R (*f)({types})) {{ return f; }}
template <class C, class R{classes}> auto pick(R (C::*f)({types})) {{ return f; }}
template <class C, class R{classes}> auto pick(R (C::*f)({types}) const) {{ return f; }}
}}
{supplied}#define main prejudge_scratch_main
#include \"{copy}\"
#undef main
#undef int
void prejudge::serve_entry() {{ prejudge::serve(prejudge::pick(&{owner}::{name})); }}
int main() {{ prejudge::serve_entry(); }}
"
    )
}
