//! Python. The driver runs the file as a module, as a judge imports it.

use super::script::Script;
use super::{Entry, Executable, Identity, Job, Language, Outline, scan};
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
use crate::text::regex;
use crate::value::{Signature, Type};
use anyhow::Result;
use std::ops::Range;

pub struct Python;

const KEYWORDS: &str = "\
    and as assert async await break class continue def del elif else except finally for from \
    global if import in is lambda nonlocal not or pass raise return try while with yield";

impl Language for Python {
    fn identity(&self) -> Identity {
        Identity {
            name: "Python",
            key: "python",
            extensions: &["py"],
        }
    }

    fn outline(&self, text: &str) -> Outline {
        // An f-string that reads input is code, so it is left as it is.
        let hidden = regex!(concat!(
            r#"\bf()["'].*\binput\(.*"#,
            r#"|#.*|(?s:""".*?"""|'''.*?''')"#,
            r#"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
        ));
        let code = scan::masked(text, hidden);
        let entries = scan::prefer_solution(entries(text, &code));
        // A bare `input = sys.stdin.readline` is a habit, and reads nothing.
        let active =
            regex!(r"(?m)^input *= *sys\.stdin\.\w+ *$|^(import|from) .*").replace_all(&code, "");
        let reads_stdin =
            regex!(r"\binput *\(|\bstdin\b|\bopen\(0|\bfileinput\.|\bos\.read\(").is_match(&active);
        let is_called = |entry: &Entry| {
            let name = if entry.is_method {
                "Solution"
            } else {
                "solution"
            };
            let elsewhere = code.replacen(&entry.body, "", 1);
            scan::mentions(
                &regex!(r"(?m)^(def solution|class Solution|solution *=)")
                    .replace_all(&elsewhere, ""),
                name,
            )
        };
        let has_main = match entries.first() {
            Some(entry) => is_called(entry),
            None => {
                reads_stdin
                    || regex!(r"(?m)^(?:[^\sd@c]|d[^e]|c[^l])").is_match(&active)
                    || !code.contains("def ")
            }
        };
        Outline {
            entries,
            has_main,
            reads_stdin,
        }
    }

    fn build(&self, job: &Job) -> Result<Executable> {
        let script = Script::new(job, "driver.py", include_str!("drivers/driver.py"))?;
        let found = job.interpreter(PYTHON)?;
        let is_bare = found.args.is_empty();
        let mut python = found
            .args(&job.toolchain.flags)
            .env("PYTHONUTF8", "1")
            .env("PYTHONDONTWRITEBYTECODE", "1");
        // The check also names the real interpreter, which spares each case a pyenv shim.
        let checked = job.compile(
            &python.clone().arg(&script.driver).arg(&script.path),
            &script.path.to_string_lossy(),
        )?;
        if let Some(real) = str::from_utf8(&checked.stdout)
            .ok()
            .filter(|_| is_bare)
            .and_then(|out| out.lines().last())
        {
            python.program = real.into();
        }
        Ok(script.executable(python, job))
    }

    fn stub(&self, signature: Option<&Signature>) -> Result<String> {
        let Some(signature) = signature else {
            return Ok(include_str!("stubs/python.txt").to_owned());
        };
        let annotation = |kind: &Type| kind.node_name().map(|node| format!("\"{node}\""));
        let parameters = scan::parameter_list(signature, KEYWORDS, |name, kind| {
            Ok(annotation(kind).map_or(name.to_owned(), |node| format!("{name}: {node}")))
        })?;
        let result =
            annotation(&signature.result).map_or(String::new(), |node| format!(" -> {node}"));
        Ok(format!(
            "def solution({}){result}:\n    answer = None\n    return answer\n",
            parameters
        ))
    }
}

fn entries(text: &str, code: &str) -> Vec<Entry> {
    let class = regex!(r"(?m)^class +Solution\b")
        .find_iter(code)
        .last()
        .map(|class| block(code, class.end(), 0));
    let method_indent = class
        .clone()
        .and_then(|class| regex!(r"(?m)^([ \t]+)\S").captures(&code[class]))
        .map(|line| line[1].len());
    let mut entries: Vec<Entry> = Vec::new();
    for found in
        regex!(r"(?m)^([ \t]*)def +(\w+) *\(|^solution *= *lambda([^:]*):").captures_iter(code)
    {
        let whole = found.get(0).map_or(0..0, |whole| whole.range());
        let (indent, name) = (
            found.get(1).map_or(0, |indent| indent.len()),
            found.get(2).map_or("solution", |name| name.as_str()),
        );
        let is_method = class
            .as_ref()
            .is_some_and(|class| class.contains(&whole.start))
            && Some(indent) == method_indent;
        if (is_method && !name.starts_with('_')) || (indent == 0 && name == "solution") {
            let parameters = found
                .get(3)
                .map_or_else(|| scan::bracketed(code, whole.end - 1), |list| list.range());
            let body = block(code, parameters.end, indent);
            // As in Python, a later definition replaces an earlier one.
            entries.retain(|earlier| earlier.signature.name != name);
            entries.push(entry(text, code, name, is_method, parameters, body));
        }
    }
    entries
}

/// From `start` to the next line that is indented no deeper than `indent`.
fn block(code: &str, start: usize, indent: usize) -> Range<usize> {
    let mut lines = regex!(r"\n([ \t]*)[^\s)\]}]").captures_iter(&code[start..]);
    let next = lines
        .find(|line| line[1].len() <= indent)
        .and_then(|line| line.get(0));
    start..next.map_or(code.len(), |line| start + line.start())
}

fn entry(
    text: &str,
    code: &str,
    name: &str,
    is_method: bool,
    parameters: Range<usize>,
    body: Range<usize>,
) -> Entry {
    let written = &text[body.clone()];
    // Older templates give the types in the docstring.
    let documented = |tag: &str| {
        written
            .split_once(tag)
            .and_then(|(_, rest)| rest.lines().next())
    };
    let mut signature = Signature::untyped(name, &[]);
    for part in scan::split_list(code, parameters) {
        let (declared, default) = code[part.clone()]
            .split_once('=')
            .map_or((&code[part.clone()], false), |(declared, _)| {
                (declared, true)
            });
        let (bare, annotation) = declared
            .split_once(':')
            .map_or((declared, None), |(bare, _)| {
                (
                    bare,
                    text.get(part.start + bare.len() + 1..part.start + declared.len()),
                )
            });
        let bare = bare.trim();
        if (is_method && ["self", "cls"].contains(&bare)) || bare == "/" {
            continue;
        } else if bare == "*" || bare.starts_with("**") || signature.variadic {
            break;
        }
        signature.variadic = bare.starts_with('*');
        let annotation = annotation
            .or_else(|| documented(&format!(":type {bare}:")))
            .unwrap_or_default();
        signature.parameters.push(scan::dynamic_parameter(
            bare,
            annotation,
            default || signature.variadic,
            is_method.then_some(code),
        ));
    }
    let result = regex!(r"^\)\s*->([^:]*)")
        .captures(written)
        .and_then(|arrow| arrow.get(1))
        .map(|kind| kind.as_str())
        .or_else(|| documented(":rtype:"));
    signature.in_place = name != "solution"
        && result.map_or_else(
            || !returns_a_value(&code[body.clone()], written),
            |kind| regex!(r"^\s*(None|void)\b").is_match(kind),
        );
    signature.result = scan::dynamic_result(&signature, result);
    Entry {
        signature,
        is_method,
        declares_result: result.is_some(),
        body: code[body].to_owned(),
    }
}

/// Whether the function itself does, whatever the functions inside it do.
fn returns_a_value(body: &str, written: &str) -> bool {
    let inner = regex!(r"(?m)^([ \t]*)def ")
        .captures_iter(body)
        .filter_map(|def| Some(block(body, def.get(0)?.end(), def[1].len())));
    let inner: Vec<Range<usize>> = inner.collect();
    let is_bare = |keyword: usize| {
        regex!(r"^return[ \t]*(None)?[ \t]*(#|;|\n|$)").is_match(&written[keyword..])
    };
    let mut keywords = regex!(r"\b(return|yield)\b")
        .find_iter(body)
        .map(|keyword| keyword.start());
    keywords.any(|at| !is_bare(at) && !inner.iter().any(|def| def.contains(&at)))
}
