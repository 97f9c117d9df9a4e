//! JavaScript, on Node.

use super::script::Script;
use super::{Entry, Executable, Identity, Job, Language, Outline, scan};
use crate::text::regex;
use crate::value::{Signature, Type};
use anyhow::Result;
use std::ops::Range;

pub struct JavaScript;

const KEYWORDS: &str = "\
    break case catch class const continue debugger default delete do else enum export extends \
    false finally for function if import in instanceof let new null return super switch this \
    throw true try typeof var void while with yield";

impl Language for JavaScript {
    fn identity(&self) -> Identity {
        Identity {
            name: "JavaScript",
            key: "javascript",
            extensions: &["js", "cjs", "mjs"],
        }
    }

    fn outline(&self, text: &str) -> Outline {
        let hidden = regex!(concat!(
            r"//.*|/\*(?s:.*?)\*/",
            r#"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?s:\\.|[^`\\])*`"#,
            // A slash starts a regular expression only where a value is due.
            r"|[(,=:] *(/(?:\\.|\[[^\]\n]*\]|[^/*\n])(?:\\.|\[[^\]\n]*\]|[^/\n])*/)",
        ));
        let code = scan::masked(text, hidden);
        let uncommented = regex!(r"(?m)^\s*//.*|/\*(?s:.*?)\*/").replace_all(text, "");
        let reads_stdin =
            regex!(r"process\.stdin|/dev/stdin|read(File)?Sync\(\s*0").is_match(&uncommented);
        let entries =
            scan::prefer_solution([functions(text, &code), methods(text, &code)].concat());
        let has_main = reads_stdin || regex!(r"console\.log|stdout").is_match(&code);
        Outline {
            entries,
            has_main,
            reads_stdin,
        }
    }

    fn build(&self, job: &Job) -> Result<Executable> {
        let script = Script::new(job, "driver.cjs", include_str!("drivers/driver.cjs"))?;
        let node = job
            .interpreter("node")?
            .arg(format!(
                "--max-old-space-size={}",
                (job.limits.memory >> 20).max(16)
            ))
            // Short of the real stack, so that Node throws before the system kills it.
            .arg(format!("--stack-size={}", (job.limits.stack >> 10) / 4 * 3))
            .args(&job.toolchain.flags);
        job.compile(
            &node.clone().arg("--check").arg(&script.path),
            &script.path.to_string_lossy(),
        )?;
        Ok(script.executable(node, job))
    }

    fn stub(&self, signature: Option<&Signature>) -> Result<String> {
        let Some(signature) = signature else {
            return Ok(include_str!("stubs/javascript.txt").to_owned());
        };
        let names = scan::parameter_list(signature, KEYWORDS, |name, _| Ok(name.to_owned()))?;
        let tag = |tag: &str, kind: &Type, name: &str| {
            Some(format!("/** @{tag} {{{}}} {name} */\n", kind.node_name()?))
        };
        let parameters = signature
            .parameters
            .iter()
            .zip(names.split(", "))
            .filter_map(|(p, name)| tag("param", &p.kind, name));
        let types: String = parameters
            .chain(tag("return", &signature.result, "answer"))
            .collect();
        Ok(format!(
            "{types}function solution({names}) {{\n  let answer = null;\n  return answer;\n}}\n"
        ))
    }
}

/// Top-level functions, in any of their spellings.
fn functions(text: &str, code: &str) -> Vec<Entry> {
    let pattern = regex!(concat!(
        // `function name(`
        r"(?m)^([ \t]*)(?:function +([\w$]+)\s*\(",
        // `var name =`, and then `function(`, `(` or `parameter =>`
        r"|(?:(?:var|let|const) +)?([\w$]+)\s*=\s*",
        r"(?:function[\s\w]*\(|(\()|([\w$]+)\s*=>))",
    ));
    let mut entries: Vec<Entry> = Vec::new();
    for found in pattern.captures_iter(code) {
        let (Some(whole), Some(name)) = (found.get(0), found.get(2).or(found.get(3))) else {
            continue;
        };
        let parameters = found.get(5).map_or_else(
            || scan::bracketed(code, whole.end() - 1),
            |only| only.range(),
        );
        let rest = &code[parameters.end..];
        let is_function = found.get(4).is_none() || regex!(r"^\)\s*=>").is_match(rest);
        if is_function && (found[1].is_empty() || scan::is_top_level(code, whole.start())) {
            let end = regex!(r"\n[^\s{})]")
                .find(rest)
                .map_or(rest.len(), |next| next.start());
            entries.retain(|earlier| earlier.signature.name != name.as_str());
            entries.push(entry(
                text,
                code,
                name.range(),
                parameters,
                &rest[..end],
                false,
            ));
        }
    }
    entries
}

fn methods(text: &str, code: &str) -> Vec<Entry> {
    let methods = scan::class_body(code, "Solution")
        .map(|class| scan::functions(code, class))
        .unwrap_or_default();
    let public = methods.into_iter().filter(|method| {
        method.name != "constructor" && !code[method.prefix.clone()].ends_with('#')
    });
    public
        .map(|m| {
            entry(
                text,
                code,
                m.prefix.end..m.prefix.end + m.name.len(),
                m.parameters,
                &code[m.body],
                true,
            )
        })
        .collect()
}

fn entry(
    text: &str,
    code: &str,
    name: Range<usize>,
    parameters: Range<usize>,
    body: &str,
    is_method: bool,
) -> Entry {
    // The comments between the previous code and this line.
    let line = code[..name.start].rfind('\n').unwrap_or(0);
    let comment = &text[code[..line].trim_end().len()..line];
    let documented = |tag: &str, name: &str| {
        let mut tags = regex!(r"@(param|return)s? *\{([^}]*)\} *(\w*)").captures_iter(comment);
        tags.find(|found| &found[1] == tag && (tag == "return" || &found[3] == name))
            .map(|found| found[2].to_owned())
    };
    let mut signature = Signature::untyped(&code[name], &[]);
    let is_leetcode = signature.name != "solution";
    for part in scan::split_list(code, parameters)
        .into_iter()
        .map(|part| code[part].trim())
    {
        let name = part.split('=').next().unwrap_or_default().trim();
        signature.variadic = name.starts_with("...");
        let declared = documented("param", name).unwrap_or_default();
        signature.parameters.push(scan::dynamic_parameter(
            name,
            &declared,
            part.contains('=') || signature.variadic,
            is_leetcode.then_some(code),
        ));
    }
    // A function with no parameters may still read `arguments`.
    if signature.parameters.is_empty() && scan::mentions(body, "arguments") {
        signature = Signature {
            name: signature.name,
            ..Signature::taking_anything("solution")
        };
    }
    let result = documented("return", "");
    signature.in_place = is_leetcode && result.as_deref() == Some("void");
    signature.result = scan::dynamic_result(&signature, result.as_deref());
    Entry {
        signature,
        is_method,
        declares_result: result.is_some(),
        body: body.to_owned(),
    }
}
