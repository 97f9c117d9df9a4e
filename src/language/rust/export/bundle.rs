//! Merges a Rust source, its modules and its non-registry crates into one file.
//!
//! Each such crate becomes a module under `bundled`, so paths that start with its name or with its
//! own `crate` get a prefix. The rewrite works on tokens, so that it reaches into macros too.

use super::edits::{Edits, ends_with, range_of, starts_with, tokens_of};
use super::modules;
use crate::language::rust::crates::{self, Crate, Crates, Extern};
use crate::language::rust::outline;
use crate::language::rust::rustup::real_compiler;
use crate::language::{BuildError, BuildRequest, Bundle};
use crate::text::encoding::read_text;
use crate::text::mentions;
use anyhow::{Result, ensure};
use proc_macro2::TokenTree;
use serde_json::json;
use std::ops::Range;
use syn::spanned::Spanned;

const MODULE: &str = "bundled";

pub fn bundle(request: &BuildRequest) -> Result<Bundle> {
    let mut bundle = Bundle {
        text: modules::inlined(&request.source.text, &request.source.path)?,
        toolchain: request.toolchain.on_judge(),
        needs: Vec::new(),
    };
    bundle.toolchain.dependencies.clear();
    let rustc = real_compiler(request).map_err(BuildError::into_general_error)?;
    bundle
        .toolchain
        .flags
        .extend(crates::edition_flag(request, &rustc));
    // The source has been built, so if the crates fail to build, it does not need them.
    let Ok(Some(crates)) = Crates::of(request, &rustc, None) else {
        return Ok(bundle);
    };

    let mut bundler = CrateBundler {
        crates: &crates,
        modules: Vec::new(),
        bundle: &mut bundle,
    };
    let root = bundler.bundle.text.clone();
    let root = bundler.rewritten(&root, &crates.direct, None)?;
    let modules = String::from_iter(bundler.modules.into_iter().map(|module| module.text));
    bundle.text = root;
    if !modules.is_empty() {
        bundle.text += &format!("\n#[allow(warnings)]\nmod {MODULE} {{\n{modules}}}\n");
    }
    Ok(bundle)
}

struct CrateBundler<'a> {
    crates: &'a Crates,
    modules: Vec<Module>,
    bundle: &'a mut Bundle,
}

/// A crate that has become a module.
#[derive(Clone)]
struct Module {
    /// Index into [`Crates::all`].
    index: usize,
    name: String,
    /// Names of the macros that it exports.
    macros: Vec<String>,
    text: String,
}

impl CrateBundler<'_> {
    /// Bundles the crates that `text` uses, and returns it with its paths rewritten. `module` is
    /// `None` for the user's own source.
    fn rewritten(
        &mut self,
        text: &str,
        uses: &[Extern],
        module: Option<(&mut Module, &Crate)>,
    ) -> Result<String> {
        let code = outline::code_of(text);
        let mut rewriter = Rewriter {
            bundled: Vec::new(),
            own: module,
            edits: Edits::default(),
        };
        for used in uses.iter().filter(|used| mentions(&code, &used.name)) {
            let library = &self.crates.all[used.index];
            if library.is_from_registry {
                self.require(&used.name, library);
            } else {
                rewriter
                    .bundled
                    .push((used.name.clone(), self.module_of(used)?));
            }
        }
        rewriter.rewrite(&tokens_of(text)?, false);
        Ok(rewriter.edits.apply_to(text))
    }

    fn require(&mut self, name: &str, library: &Crate) {
        let Crate {
            package,
            version,
            features,
            ..
        } = library;
        let entry = json!({
            "package": package,
            "version": format!("={version}"),
            "features": features,
            "default-features": false,
        });
        if self
            .bundle
            .toolchain
            .dependencies
            .insert(name.to_owned(), entry)
            .is_none()
        {
            self.bundle.needs.push(format!("{package} {version}"));
        }
    }

    fn module_of(&mut self, used: &Extern) -> Result<Module> {
        if let Some(module) = self.modules.iter().find(|it| it.index == used.index) {
            return Ok(module.clone());
        }
        let library = &self.crates.all[used.index];
        ensure!(
            !library.runs_at_build_time,
            "the crate `{}` is a procedural macro or has a build script, so it cannot go into one file",
            library.package
        );
        let text = modules::inlined(&read_text(&library.root_file)?, &library.root_file)?;
        let text = without_crate_attributes(&text)?;
        let mut module = Module {
            index: used.index,
            name: library.package.replace('-', "_"),
            macros: Vec::new(),
            text: String::new(),
        };
        let mut body = self.rewritten(&text, &library.uses, Some((&mut module, library)))?;
        for name in &module.macros {
            body += &format!("pub use crate::__{}_{name} as {name};\n", module.name);
        }
        module.text = format!("pub mod {} {{\n{body}}}\n", module.name);
        self.modules.push(module.clone());
        Ok(module)
    }
}

/// Removes the attributes such as `#![no_std]`, which only a whole crate can have.
fn without_crate_attributes(text: &str) -> Result<String> {
    let mut edits = Edits::default();
    for attribute in outline::parse(text)?.attrs {
        edits.replace(attribute.span().byte_range(), "");
    }
    Ok(edits.apply_to(text).trim_start().to_owned())
}

/// Rewrites the text of one crate.
struct Rewriter<'a> {
    /// The bundled crates that it uses, each with the name that it uses.
    bundled: Vec<(String, Module)>,
    /// The crate and its module. `None` for the user's own source.
    own: Option<(&'a mut Module, &'a Crate)>,
    edits: Edits,
}

impl Rewriter<'_> {
    fn rewrite(&mut self, tokens: &[TokenTree], is_in_cfg: bool) {
        for (index, token) in tokens.iter().enumerate() {
            let (before, here) = tokens.split_at(index);
            match token {
                TokenTree::Group(group) => {
                    let opens_cfg = ends_with(before, &["cfg"])
                        || ends_with(before, &["cfg", "!"])
                        || ends_with(before, &["cfg_attr"]);
                    self.rewrite(&Vec::from_iter(group.stream()), is_in_cfg || opens_cfg);
                }
                _ if is_in_cfg && starts_with(here, &["feature", "="]) => {
                    self.resolve_feature(here)
                }
                _ if starts_with(here, &["macro_rules", "!"]) => self.export_macro(before, here),
                _ if starts_with(here, &["extern", "crate"]) => {
                    self.replace_extern_crate(before, here)
                }
                TokenTree::Ident(_) => self.prefix_path(before, here),
                _ => {}
            }
        }
    }

    /// Replaces `feature = "..."` with a constant condition, since the bundle has no features.
    fn resolve_feature(&mut self, here: &[TokenTree]) {
        if let (Some((_, library)), [first, _, name, ..]) = (&self.own, here) {
            let feature = name.to_string();
            let is_on = library
                .features
                .iter()
                .any(|it| it == feature.trim_matches('"'));
            let condition = if is_on { "all()" } else { "any()" };
            self.edits.replace(range_of(first, name), condition);
        }
    }

    /// Exports a macro under a longer name, with a forwarding macro under its own. An exported
    /// macro lands at the root of the file, where its name could clash with an import of it.
    fn export_macro(&mut self, before: &[TokenTree], here: &[TokenTree]) {
        let (Some((module, _)), [_, _, name, body, rest @ ..]) = (&mut self.own, here) else {
            return;
        };
        let Some((attribute, words)) = attribute_before(before, "macro_export") else {
            return;
        };
        if words.contains("local_inner_macros") {
            // That option would look for the macros at the root of the file.
            self.edits.replace(attribute, "#[macro_export]");
            let prefix = format!("$crate::{MODULE}::{}::", module.name);
            prefix_macro_calls(std::slice::from_ref(body), &prefix, &mut self.edits);
        }
        let long_name = format!("__{}_{name}", module.name);
        self.edits.replace(name.span().byte_range(), &long_name);
        let last = if starts_with(rest, &[";"]) {
            &rest[0]
        } else {
            body
        };
        self.edits.insert(
            last.span().byte_range().end,
            format!("\nmacro_rules! {name} {{ ($($all:tt)*) => {{ crate::{long_name}! {{ $($all)* }} }}; }}"),
        );
        if !module.macros.contains(&name.to_string()) {
            module.macros.push(name.to_string());
        }
    }

    /// Replaces `extern crate` with a `use`. Paths are rewritten anyway, so only macros need
    /// importing.
    fn replace_extern_crate(&mut self, before: &[TokenTree], here: &[TokenTree]) {
        let [first, _, name, rest @ ..] = here else {
            return;
        };
        let Some((_, module)) = self
            .bundled
            .iter()
            .find(|(used, _)| *used == name.to_string())
        else {
            return;
        };
        let mut import = format!("use crate::{MODULE}::{}", module.name);
        if let Some((attribute, _)) = attribute_before(before, "macro_use")
            && starts_with(rest, &[";"])
        {
            self.edits.replace(attribute, "");
            import += &format!("::{{{}}}", module.macros.join(", "));
        }
        self.edits.replace(range_of(first, name), import);
    }

    fn prefix_path(&mut self, before: &[TokenTree], here: &[TokenTree]) {
        let has_more_segments =
            starts_with(&here[1..], &[":", ":"]) && !starts_with(&here[1..], &[":", ":", "<"]);
        let name = here[0].to_string();
        let mut range = here[0].span().byte_range();
        if name == "crate" {
            if let Some((module, _)) = &self.own
                && has_more_segments
            {
                self.edits
                    .insert(range.end, format!("::{MODULE}::{}", module.name));
            }
            return;
        }
        let Some((_, module)) = self.bundled.iter().find(|(used, _)| *used == name) else {
            return;
        };
        let mut path = format!("crate::{MODULE}::{}", module.name);
        if ends_with(before, &[":", ":"]) {
            let earlier = &before[..before.len() - 2];
            if continues_a_path(earlier) {
                return;
            }
            range.start = before[earlier.len()].span().byte_range().start;
        }
        if !has_more_segments && ends_with(before, &["use"]) && starts_with(&here[1..], &[";"]) {
            path += &format!(" as {name}");
        }
        if (has_more_segments || ends_with(before, &["use"])) && !ends_with(before, &["$"]) {
            self.edits.replace(range, path);
        }
    }
}

/// Returns whether a `::` after these tokens is within a path, and not at its start.
fn continues_a_path(tokens: &[TokenTree]) -> bool {
    match tokens.last() {
        Some(TokenTree::Ident(word)) => !["use", "in", "return", "as", "impl", "for"]
            .iter()
            .any(|it| word == it),
        _ => false,
    }
}

/// Puts a prefix before each macro that is called by its name alone.
fn prefix_macro_calls(tokens: &[TokenTree], prefix: &str, edits: &mut Edits) {
    for index in 0..tokens.len() {
        let (before, here) = tokens.split_at(index);
        match here {
            [TokenTree::Group(group), ..] => {
                prefix_macro_calls(&Vec::from_iter(group.stream()), prefix, edits);
            }
            [name @ TokenTree::Ident(_), _, TokenTree::Group(_), ..] => {
                // A keyword does not parse as a name, so `if !(a)` is left alone.
                let is_call = starts_with(&here[1..], &["!"])
                    && syn::parse2::<syn::Ident>(name.clone().into()).is_ok();
                if is_call && !ends_with(before, &[":", ":"]) && !ends_with(before, &["$"]) {
                    edits.insert(name.span().byte_range().start, prefix);
                }
            }
            _ => {}
        }
    }
}

/// Finds the named attribute among those at the end of `tokens`. Returns its range and its text.
fn attribute_before(mut tokens: &[TokenTree], name: &str) -> Option<(Range<usize>, String)> {
    while let [earlier @ .., hash, last @ TokenTree::Group(group)] = tokens
        && ends_with(&tokens[..tokens.len() - 1], &["#"])
    {
        if starts_with(&Vec::from_iter(group.stream()), &[name]) {
            return Some((range_of(hash, last), group.to_string()));
        }
        tokens = earlier;
    }
    None
}
