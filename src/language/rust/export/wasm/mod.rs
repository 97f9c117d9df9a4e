//! Embeds a Rust function in JavaScript as WebAssembly, for a judge that does not accept Rust.

use super::scratch::{self, Scratch};
use crate::function::Function;
use crate::language::rust::build::with_flags;
use crate::language::rust::call::CallSite;
use crate::language::rust::crates::Crates;
use crate::language::rust::outline;
use crate::language::rust::rustup::real_compiler;
use crate::language::rust::workspace::WIRE;
use crate::language::shared::build_file::{BuildFile, write_files};
use crate::language::{BuildError, BuildRequest, Translation};
use crate::text::mentions;
use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::fs;

const TARGET: &str = "wasm32-unknown-unknown";

const HOST: BuildFile = BuildFile::new("host.rs", include_str!("host.rs"));
const CARRIER: &str = include_str!("carrier.cjs");

/// File name in panic messages. Its line numbers match the comment at the top of the export.
const COPY_NAME: &str = "solution.rs";

const FLAGS: [&str; 4] = [
    "-Clto",
    "-Cpanic=abort",
    // Node 16 rejects the padded numbers that the linker otherwise leaves in a module.
    "-Clink-arg=--compress-relocations",
    // This stack holds the variables whose address is taken. It costs nothing until it is used.
    "-Clink-arg=-zstack-size=268435456",
];

const MAX_COMPRESSION: u8 = 10;

/// Node's default stack size, as on a judge.
const NODE_DEFAULT_STACK: &str = "--stack-size=984";

const CAVEAT: &str = "this has not been tried on the site itself, and is for practice: \
                      contests and hiring tests may forbid generated code";

pub fn translate(request: &BuildRequest) -> Result<Translation> {
    let entry_point = request.entry_point.as_ref();
    let function = entry_point
        .context("only a function can be exported as JavaScript")?
        .first();
    let file = outline::parse(&request.source.text)?;
    let call = CallSite::of(function, &file, &request.source.text)?;
    ensure!(
        !["ListNode", "TreeNode"]
            .iter()
            .any(|node| mentions(&call.types_text, node)),
        "a function with nodes cannot be exported as JavaScript"
    );
    let source = scratch::remove(&request.source.text, &file, Scratch::Main);
    let mut glue = main_function(&call);
    if function.class.is_some() && !super::defines_struct(&source, "Solution") {
        glue += "struct Solution;\n";
    }
    let module = compile(request, &format!("{source}{glue}"))?;
    let deflated = miniz_oxide::deflate::compress_to_vec(&module, MAX_COMPRESSION);
    let text = format!(
        "{}//\n// Below is that Rust, compiled to WebAssembly, and the code that calls it.\n\n\
         {}\nconst Rust = ((module) => {{\n{CARRIER}return module.exports;\n}})({{}});\n\nconst WASM = \"{}\";\n",
        as_comment(&source),
        javascript_function(function, &call),
        BASE64_STANDARD.encode(deflated)
    );
    Ok(Translation {
        text,
        flags: vec![NODE_DEFAULT_STACK.to_owned()],
        caveat: CAVEAT,
    })
}

/// Comments out the source. JavaScript has three more line terminators than Rust, which would end a
/// comment.
fn as_comment(source: &str) -> String {
    let mut comment = String::new();
    for line in source.lines() {
        let line = line.replace(['\r', '\u{2028}', '\u{2029}'], " ");
        comment.extend([format!("// {line}").trim_end(), "\n"]);
    }
    comment
}

fn main_function(call: &CallSite) -> String {
    let mut reads = String::new();
    let mut arguments = Vec::new();
    for (index, passing) in call.passing.iter().enumerate() {
        let annotation = passing.annotation();
        reads += &format!("let __arg{index}{annotation} = __wire::Wire::read(&mut __input);\n");
        arguments.push(format!("__arg{index}"));
    }
    let answer = match call.in_place_argument() {
        Some(index) => &arguments[index],
        None => "__result",
    };
    format!(
        "#[path = \"wire.rs\"] mod __wire;
#[path = \"host.rs\"] mod __host;
fn main() {{
let mut __input = __host::start();
{reads}let __result = {}({});
__host::finish(&{answer});
}}
",
        call.path,
        arguments.join(", ")
    )
}

/// Writes the function that the judge calls. LeetCode spells its name in camel case there.
fn javascript_function(function: &Function, call: &CallSite) -> String {
    let mut words = function.name().split('_');
    let mut name = words.next().unwrap_or_default().to_owned();
    for word in words {
        let mut letters = word.chars();
        name.extend(
            letters
                .next()
                .into_iter()
                .flat_map(char::to_uppercase)
                .chain(letters),
        );
    }
    // The underscore avoids JavaScript's reserved words.
    let names = function.signature.parameter_names().into_iter();
    let names = Vec::from_iter(names.map(|name| format!("{name}_")));
    let parameters = names.join(", ");
    let mut body = format!("  const result = Rust.call(WASM, [{parameters}]);\n");
    if let Some(index) = call.in_place_argument() {
        let changed = &names[index];
        body += &format!(
            "  if (Array.isArray(result)) Object.assign({changed}, result).length = result.length;\n"
        );
    }
    format!("var {name} = function ({parameters}) {{\n{body}  return result;\n}};\n")
}

fn compile(request: &BuildRequest, text: &str) -> Result<Vec<u8>> {
    let rustc = real_compiler(request).map_err(BuildError::into_general_error)?;
    let query = rustc
        .clone()
        .args(["--print=target-libdir", "--target", TARGET]);
    let library_folder = String::from_utf8(request.run_step(&query)?.stdout)?;
    ensure!(
        fs::exists(library_folder.trim_end()).unwrap_or(false),
        "this needs Rust's target for WebAssembly; install it with: rustup target add {TARGET}\n\
         or set `compiler` under [rust] in problem.toml to a rustc that has it"
    );
    let crates = Crates::of(request, &rustc, Some(TARGET))?;
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    write_files(
        folder,
        &[BuildFile::generated(COPY_NAME, text.to_owned()), HOST, WIRE],
    )?;
    let module = folder.join("solution.wasm");
    // `usize` has only 32 bits there, so the default profile's overflow checks must stay.
    let command = with_flags(rustc, request, crates.as_ref())
        .args(["--target", TARGET])
        .args(FLAGS)
        .arg(format!("--remap-path-prefix={}=", folder.display()))
        .arg(folder.join(COPY_NAME))
        .arg("-o")
        .arg(&module);
    let outcome = request.run_step(&command)?;
    if !outcome.succeeded() {
        let path = request.source.path.display();
        bail!(
            "{path} does not compile for WebAssembly\n{}",
            outcome.stderr.trim_end()
        );
    }
    Ok(fs::read(module)?)
}
