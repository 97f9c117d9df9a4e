//! Java. The driver finds the entry's types by reflection.

use super::job::write_all;
use super::{Executable, Identity, Job, Language, Outline, scan};
use crate::process::Command;
use crate::text::regex;
use crate::value::{Signature, Type};
use anyhow::{Context, Result};
use std::path::Path;
use std::time::Duration;

pub struct Java;

const DRIVER: (&str, &str) = (
    "PrejudgeDriver.java",
    include_str!("drivers/java/PrejudgeDriver.java"),
);
const SUPPLIED: [(&str, &str); 3] = [
    ("Pair.java", include_str!("drivers/java/Pair.java")),
    ("ListNode.java", include_str!("drivers/java/ListNode.java")),
    ("TreeNode.java", include_str!("drivers/java/TreeNode.java")),
];

/// On the first line, so that line numbers stay true.
const LEETCODE_IMPORTS: &str = "import java.util.*; import java.util.function.*; \
 import java.util.stream.*; import java.math.*; ";

const KEYWORDS: &str = "\
    abstract assert boolean break byte case catch char class const continue default do double \
    else enum extends false final finally float for goto if import int interface long native new \
    null package private protected public return short static super switch this throw true try \
    void while";

impl Language for Java {
    fn identity(&self) -> Identity {
        Identity {
            name: "Java",
            key: "java",
            extensions: &["java"],
        }
    }

    fn outline(&self, text: &str) -> Outline {
        let code = scan::c_code(text);
        let methods = scan::class_body(&code, "Solution")
            .map(|class| scan::functions(&code, class))
            .unwrap_or_default();
        let is_entry = |method: &&scan::Function| {
            method.name == "solution"
                || (scan::mentions(&code[method.prefix.clone()], "public")
                    && !["main", "Solution"].contains(&method.name))
        };
        Outline {
            entries: scan::prefer_solution(
                methods
                    .iter()
                    .filter(is_entry)
                    .map(|method| method.typed_entry(&code, true))
                    .collect(),
            ),
            has_main: main_class(&code).is_some(),
            reads_stdin: regex!(r"\b(System|FileDescriptor)\s*\.\s*in\b").is_match(&code),
        }
    }

    fn build(&self, job: &Job) -> Result<Executable> {
        let javac = job
            .compiler("javac")?
            .args([
                "-encoding",
                "UTF-8",
                "-nowarn",
                "-parameters",
                "-proc:none",
                "-J-XX:TieredStopAtLevel=1",
            ])
            .args(&job.toolchain.flags);
        let code = scan::c_code(&job.source.text);
        // javac wants a public class in a file of its name, and a judge has no packages.
        let mut classes =
            regex!(r"\bpublic\s+(?:final\s+|abstract\s+)*class\s+(\w+)").captures_iter(&code);
        let public = classes.find(|class| {
            class
                .get(0)
                .is_some_and(|class| scan::is_top_level(&code, class.start()))
        });
        let copy = format!(
            "{}.java",
            public.as_ref().map_or("Submitted", |class| &class[1])
        );
        let mut text = job.source.text.clone();
        if let Some(package) = regex!(r"\bpackage +[\w.]+ *;").find(&code) {
            text.replace_range(package.range(), "");
        }
        let mut files = Vec::new();
        let (main, arguments) = match &job.entry {
            Some(entry) => {
                text.insert_str(
                    0,
                    if entry.is_leetcode() {
                        LEETCODE_IMPORTS
                    } else {
                        ""
                    },
                );
                let declared =
                    regex!(r"\b(?:class|record|interface|enum)\s+\w+|import\s+[\w.]+\.\w+");
                let is_declared = |name: &str| {
                    declared
                        .find_iter(&code)
                        .any(|found| scan::mentions(found.as_str(), name))
                };
                let is_needed = |(file, _): &(&str, &str)| {
                    let name = file.trim_end_matches(".java");
                    scan::mentions(&code, name)
                        && !is_declared(name)
                        && (entry.is_leetcode() || name != "Pair")
                };
                files.extend(SUPPLIED.into_iter().filter(is_needed).chain([DRIVER]));
                let names = entry
                    .signature
                    .parameters
                    .iter()
                    .map(|parameter| &parameter.name);
                (
                    "PrejudgeDriver",
                    [&entry.signature.name].into_iter().chain(names).collect(),
                )
            }
            None => (main_class(&code).unwrap_or("Main"), Vec::new()),
        };
        files.push((&copy, &text));
        let java = runtime(job)?;
        let start = |folder: &Path| {
            java.clone()
                .arg("-cp")
                .arg(folder)
                .arg(main)
                .args(&arguments)
        };
        let key: Vec<&str> = files.iter().map(|(_, text)| *text).collect();
        let lease = job.cached(&javac, &key, |folder| {
            write_all(folder, &files)?;
            let command = javac
                .clone()
                .arg("-cp")
                .arg(folder)
                .args(files.iter().map(|(name, _)| folder.join(name)));
            job.compile(&command, &folder.join(&copy).to_string_lossy())?;
            job.entry
                .as_ref()
                .map_or(Ok(()), |_| job.describe(&start(folder), folder))
        })?;
        Ok(Executable {
            command: start(&lease.folder),
            signature: job.described(&lease.folder)?,
            startup: Duration::from_secs(1),
            takes_batches: job.entry.is_some(),
            known_as: copy,
            _lease: Some(lease),
        })
    }

    fn stub(&self, signature: Option<&Signature>) -> Result<String> {
        let Some(signature) = signature else {
            return Ok(include_str!("stubs/java.txt").to_owned());
        };
        let parameters = scan::parameter_list(signature, KEYWORDS, |name, kind| {
            Ok(format!("{} {name}", spelt(kind)?))
        })?;
        let answer = match signature.result {
            Type::Bool => "false",
            Type::Int { .. } | Type::Float(_) => "0",
            Type::Str(_) => "\"\"",
            Type::List(_) => "{}",
            _ => "null",
        };
        let result = spelt(&signature.result)?;
        Ok(format!(
            "class Solution {{\n    public {result} solution({parameters}) {{\n        {result} answer = {answer};\n        return answer;\n    }}\n}}\n"
        ))
    }

    fn stub_file_name(&self) -> String {
        "Solution.java".to_owned()
    }
}

fn spelt(kind: &Type) -> Result<String> {
    Ok(match kind {
        Type::Bool => "boolean".to_owned(),
        Type::Int { bits: 32, .. } => "int".to_owned(),
        Type::Int { bits: 64, .. } => "long".to_owned(),
        Type::Float(_) => "double".to_owned(),
        Type::Str(_) => "String".to_owned(),
        Type::List(item) => format!("{}[]", spelt(item)?),
        other => other
            .node_name()
            .with_context(|| format!("Java has no type for {other}"))?
            .to_owned(),
    })
}

/// The heap starts small and has a small nursery, so that resident memory follows live data.
fn runtime(job: &Job) -> Result<Command> {
    let heap = (job.limits.memory >> 20).max(16);
    Ok(job
        .interpreter("java")?
        .args([
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Dfile.encoding=UTF-8",
            "-Dstdout.encoding=UTF-8",
            "-Dstderr.encoding=UTF-8",
        ])
        .args([
            format!("-Xmx{heap}m"),
            format!("-Xms{}m", (heap / 4).min(128)),
            format!("-Xmn{}m", (heap / 8).min(64)),
        ])
        // Unwinding a deep stack in search of reserved pages takes several times its memory.
        .arg("-XX:StackReservedPages=0")
        .arg(format!(
            "-Xss{}k",
            (job.limits.stack >> 10).clamp(256, 1 << 20)
        )))
}

fn main_class(code: &str) -> Option<&str> {
    let main = regex!(r"\bvoid\s+main\s*\(").find(code)?.start();
    let mut names = regex!(r"\bclass\s+(\w+)")
        .captures_iter(code)
        .filter_map(|class| Some(class.get(1)?.as_str()));
    names.find(|name| scan::class_body(code, name).is_some_and(|body| body.contains(&main)))
}
