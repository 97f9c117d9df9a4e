//! What `syn` tells about a Rust source.

use crate::language::{Entry, Outline, scan};
use crate::text::regex;
use crate::value::Signature;
use anyhow::{Context, Result};
use std::ops::Range;
use syn::spanned::Spanned;
use syn::{Attribute, FnArg, GenericParam, ImplItem, Item, Pat, ReturnType, Type, Visibility};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passing {
    Owned,
    Shared,
    Mutable,
}

/// How an entry is called.
pub struct Callee {
    pub path: String,
    pub passing: Vec<Passing>,
    pub returns_nothing: bool,
    /// The text of its signature, and of every alias that it may go through.
    pub(super) types: String,
    pub(super) unsupported: Option<String>,
    pub(super) has_global_state: bool,
}

struct Candidate<'a> {
    signature: &'a syn::Signature,
    body: &'a syn::Block,
    is_method: bool,
}

/// A file that does not parse is built as a program, so that rustc says what is wrong with it.
pub(super) fn outline(text: &str) -> Outline {
    let Ok(file) = syn::parse_file(text) else {
        return Outline {
            has_main: true,
            ..Outline::default()
        };
    };
    let entry = |candidate: Candidate| {
        let name = |(index, input): (usize, &FnArg)| match input {
            FnArg::Typed(typed) if matches!(&*typed.pat, Pat::Ident(_)) => {
                let pattern = &text[typed.pat.span().byte_range()];
                pattern
                    .rsplit([' ', '#'])
                    .next()
                    .unwrap_or(pattern)
                    .to_owned()
            }
            _ => format!("argument{}", index + 1),
        };
        let names = candidate.signature.inputs.iter().enumerate().map(name);
        let signature = Signature::untyped(
            &candidate.signature.ident.to_string(),
            &names.collect::<Vec<_>>(),
        );
        let signature = Signature {
            in_place: returns_nothing(candidate.signature),
            ..signature
        };
        Entry {
            signature,
            is_method: candidate.is_method,
            declares_result: true,
            body: code(&text[candidate.body.span().byte_range()]),
        }
    };
    Outline {
        entries: scan::prefer_solution(candidates(&file).into_iter().map(entry).collect()),
        has_main: main_of(&file).is_some(),
        reads_stdin: regex!(r"\b[Ss]tdin\b|\binput *!|from_raw_fd").is_match(&code(text))
            || text.contains("\"/dev/stdin\""),
    }
}

pub(super) fn is_well_formed(text: &str) -> bool {
    syn::parse_file(text).is_ok()
}

/// Without comments, literals and lifetimes.
fn code(text: &str) -> String {
    scan::masked(
        text,
        regex!(concat!(
            r"//.*|/\*(?s:.*?)\*/",
            r##"|r#"(?s:.*?)"#|\br"[^"]*"|"(?s:\\.|[^"\\])*""##,
            r"|'(?:\\.[^']*|[^'\\])'|'static",
        )),
    )
}

fn candidates(file: &syn::File) -> Vec<Candidate<'_>> {
    let (mut public, mut private) = (Vec::new(), Vec::new());
    for item in &file.items {
        match item {
            Item::Fn(function) if function.sig.ident == "solution" => {
                public.push(Candidate {
                    signature: &function.sig,
                    body: &function.block,
                    is_method: false,
                });
            }
            Item::Impl(block)
                if block.trait_.is_none()
                    && matches!(&*block.self_ty, Type::Path(name) if name.path.is_ident("Solution")) =>
            {
                for item in &block.items {
                    let ImplItem::Fn(method) = item else { continue };
                    let list = if matches!(method.vis, Visibility::Inherited) {
                        &mut private
                    } else {
                        &mut public
                    };
                    list.push(Candidate {
                        signature: &method.sig,
                        body: &method.block,
                        is_method: true,
                    });
                }
            }
            _ => {}
        }
    }
    let mut candidates = if public.is_empty() { private } else { public };
    candidates.retain(|candidate| candidate.signature.receiver().is_none());
    candidates
}

fn main_of(file: &syn::File) -> Option<&syn::ItemFn> {
    file.items.iter().find_map(|item| match item {
        Item::Fn(function) if function.sig.ident == "main" => Some(function),
        _ => None,
    })
}

fn returns_nothing(signature: &syn::Signature) -> bool {
    match &signature.output {
        ReturnType::Default => true,
        ReturnType::Type(_, kind) => {
            matches!(&**kind, Type::Tuple(tuple) if tuple.elems.is_empty())
        }
    }
}

impl Callee {
    pub fn find(text: &str, entry: &Entry) -> Result<Callee> {
        let file = syn::parse_file(text)?;
        let is_entry = |candidate: &Candidate| {
            candidate.signature.ident == entry.signature.name
                && candidate.is_method == entry.is_method
        };
        let signature = candidates(&file)
            .into_iter()
            .find(is_entry)
            .context("the entry is gone")?
            .signature;
        let kinds: Vec<&Type> = signature
            .inputs
            .iter()
            .filter_map(|input| {
                if let FnArg::Typed(typed) = input {
                    Some(&*typed.ty)
                } else {
                    None
                }
            })
            .collect();
        let passing = |kind: &&Type| match kind {
            Type::Reference(reference) if reference.mutability.is_some() => Passing::Mutable,
            Type::Reference(_) => Passing::Shared,
            _ => Passing::Owned,
        };
        let aliases = file
            .items
            .iter()
            .filter(|item| matches!(item, Item::Type(_)))
            .map(Spanned::span);
        let mut callee = Callee {
            path: format!(
                "{}{}",
                if entry.is_method { "Solution::" } else { "" },
                signature.ident
            ),
            passing: kinds.iter().map(passing).collect(),
            returns_nothing: returns_nothing(signature),
            types: aliases
                .chain([signature.span()])
                .map(|span| &text[span.byte_range()])
                .collect(),
            unsupported: None,
            has_global_state: scan::mentions(&code(text), "static"),
        };
        let generics = signature
            .generics
            .params
            .iter()
            .filter(|generic| !matches!(generic, GenericParam::Lifetime(_)))
            .map(Spanned::span);
        let opaque = kinds
            .iter()
            .map(Spanned::span)
            .filter(|span| scan::mentions(&text[span.byte_range()], "impl"));
        callee.unsupported = match generics.chain(opaque).next() {
            Some(span) => Some(format!("the generic type `{}`", &text[span.byte_range()])),
            None => (callee.returns_nothing && callee.changed_argument().is_none())
                .then(|| "the result `()` with no `&mut` parameter".to_owned()),
        };
        Ok(callee)
    }

    /// The argument that stands for the result, where there is none.
    pub fn changed_argument(&self) -> Option<usize> {
        self.passing
            .iter()
            .position(|&passing| self.returns_nothing && passing == Passing::Mutable)
    }
}

/// The new name has the same length, so that columns in messages stay true.
pub(super) fn with_main_renamed(text: &str) -> String {
    let mut renamed = text.to_owned();
    if let Some(name) = syn::parse_file(text)
        .ok()
        .as_ref()
        .and_then(main_of)
        .map(|main| main.sig.ident.span())
    {
        renamed.replace_range(name.byte_range(), "mAiN");
    }
    renamed
}

/// The source without its `#[cfg(test)]` items, and without `main` unless it is to be kept.
pub fn without_scratch(text: &str, keep_main: bool) -> Result<String> {
    let file = syn::parse_file(text)?;
    let mut doomed: Vec<Range<usize>> = main_of(&file)
        .filter(|_| !keep_main)
        .map(|main| main.span().byte_range())
        .into_iter()
        .collect();
    find_tests(text, &file.items, &mut doomed);
    doomed.sort_by_key(|range| range.start);
    doomed.dedup();
    let mut kept = text.to_owned();
    for range in doomed.into_iter().rev() {
        kept.replace_range(text[..range.start].trim_end().len()..range.end, "");
    }
    Ok(format!("{}\n", kept.trim()))
}

fn find_tests(text: &str, items: &[Item], found: &mut Vec<Range<usize>>) {
    // syn has no way to the attributes of any item, but they can be parsed from its start.
    let is_test = |range: &Range<usize>| {
        let attributes = |input: syn::parse::ParseStream| {
            let attributes = input.call(Attribute::parse_outer);
            input.parse::<proc_macro2::TokenStream>().and(attributes)
        };
        let for_tests = |attribute: &Attribute| {
            attribute.path().is_ident("test")
                || (attribute.path().is_ident("cfg")
                    && attribute
                        .parse_args::<syn::Ident>()
                        .is_ok_and(|word| word == "test"))
        };
        syn::parse::Parser::parse_str(attributes, &text[range.clone()])
            .is_ok_and(|attributes| attributes.iter().any(for_tests))
    };
    for item in items {
        match item {
            _ if is_test(&item.span().byte_range()) => found.push(item.span().byte_range()),
            Item::Mod(module) => module
                .content
                .iter()
                .for_each(|(_, items)| find_tests(text, items, found)),
            Item::Impl(block) => found.extend(
                block
                    .items
                    .iter()
                    .map(|item| item.span().byte_range())
                    .filter(is_test),
            ),
            _ => {}
        }
    }
}
