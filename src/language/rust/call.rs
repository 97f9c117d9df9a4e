//! How generated code must call the user's Rust function: by which path, and passing each argument
//! how.

use super::outline::{Candidate, candidates};
use crate::language::outline::SOLUTION_CLASS;
use crate::language::{EntryPoint, scan};
use anyhow::{Context, Result};
use syn::spanned::Spanned;
use syn::{FnArg, GenericParam, Item, Type};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passing {
    Owned,
    Shared,
    Mutable,
}

pub struct Call {
    pub path: String,
    pub passing: Vec<Passing>,
    /// Where the function returns nothing, this argument stands for its result.
    pub changed_argument: Option<usize>,
    /// This is the text of the signature, and of every alias that its types may go through.
    pub text_of_types: String,
    /// This names what, if anything, keeps the function from being called with a case.
    pub obstacle: Option<String>,
}

impl Call {
    /// Works out how to call the entry point. `file` must be what `text` parses to.
    pub fn of(entry_point: &EntryPoint, file: &syn::File, text: &str) -> Result<Call> {
        let function = candidates(file)
            .into_iter()
            .find(|function| {
                function.name == entry_point.name() && function.is_method == entry_point.is_method
            })
            .context("the entry point is gone")?;

        let passing: Vec<Passing> = parameter_types(&function)
            .into_iter()
            .map(passing_of)
            .collect();
        let mut changed_argument = None;
        let mut obstacle =
            generic_type(&function, text).map(|name| format!("the generic type `{name}`"));
        if function.returns_nothing() {
            changed_argument = passing.iter().position(|&way| way == Passing::Mutable);
            if changed_argument.is_none() {
                obstacle.get_or_insert("the result `()` with no `&mut` parameter".to_owned());
            }
        }

        let mut text_of_types = text_of(function.signature, text).to_owned();
        for item in &file.items {
            if let Item::Type(alias) = item {
                text_of_types += "\n";
                text_of_types += text_of(alias, text);
            }
        }
        let path = if entry_point.is_method {
            format!("{SOLUTION_CLASS}::{}", entry_point.name())
        } else {
            entry_point.name().to_owned()
        };
        Ok(Call {
            path,
            passing,
            changed_argument,
            text_of_types,
            obstacle,
        })
    }
}

fn text_of<'a>(node: &impl Spanned, text: &'a str) -> &'a str {
    &text[node.span().byte_range()]
}

fn parameter_types<'a>(function: &Candidate<'a>) -> Vec<&'a Type> {
    let mut types = Vec::new();
    for input in &function.signature.inputs {
        if let FnArg::Typed(typed) = input {
            types.push(&*typed.ty);
        }
    }
    types
}

fn passing_of(kind: &Type) -> Passing {
    match kind {
        Type::Reference(reference) if reference.mutability.is_some() => Passing::Mutable,
        Type::Reference(_) => Passing::Shared,
        _ => Passing::Owned,
    }
}

/// Returns the first type parameter, or the first parameter that is an `impl Trait`.
fn generic_type<'a>(function: &Candidate, text: &'a str) -> Option<&'a str> {
    for generic in &function.signature.generics.params {
        if !matches!(generic, GenericParam::Lifetime(_)) {
            return Some(text_of(generic, text));
        }
    }
    let mut types = parameter_types(function)
        .into_iter()
        .map(|kind| text_of(kind, text));
    types.find(|kind| scan::mentions(kind, "impl"))
}
