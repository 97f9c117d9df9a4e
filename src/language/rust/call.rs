//! How generated code calls the user's Rust function: its path, and how each argument is passed.

use super::outline::{Definition, definitions};
use crate::function::Function;
use crate::text::mentions;
use anyhow::{Context, Result};
use syn::spanned::Spanned;
use syn::{FnArg, GenericParam, Item, Type};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passing {
    Owned,
    Shared,
    Mutable,
}

impl Passing {
    /// Returns the type annotation for the argument's variable. A `&mut` needs one, so that the
    /// call reborrows it instead of moving it.
    pub fn annotation(self) -> &'static str {
        match self {
            Passing::Mutable => ": &mut _",
            Passing::Owned | Passing::Shared => "",
        }
    }
}

pub struct CallSite {
    pub path: String,
    pub passing: Vec<Passing>,
    pub takes_self: bool,
    pub returns_nothing: bool,
    /// Index of the first `&mut` argument.
    pub changed_argument: Option<usize>,
    /// Text of the signature, and of every type alias that it may use.
    pub types_text: String,
    /// A part of the signature that no case can supply, such as "the generic type `T`".
    pub unsupported_feature: Option<String>,
}

impl CallSite {
    /// Finds how to call a function. `file` must be the parse of `text`.
    pub fn of(wanted: &Function, file: &syn::File, text: &str) -> Result<CallSite> {
        let path = match &wanted.class {
            Some(class) => format!("{class}::{}", wanted.name()),
            None => wanted.name().to_owned(),
        };
        let function = definitions(file)
            .into_iter()
            .find(|function| function.name == wanted.name() && function.class == wanted.class)
            .with_context(|| format!("there is no `{path}` to call"))?;
        let passing: Vec<Passing> = parameter_types(&function)
            .into_iter()
            .map(passing_of)
            .collect();

        let mut types_text = text_of(function.signature, text).to_owned();
        for item in &file.items {
            if let Item::Type(alias) = item {
                types_text += "\n";
                types_text += text_of(alias, text);
            }
        }
        Ok(CallSite {
            path,
            takes_self: function.signature.receiver().is_some(),
            returns_nothing: function.returns_nothing(),
            changed_argument: passing.iter().position(|&way| way == Passing::Mutable),
            passing,
            types_text,
            unsupported_feature: generic_type(&function, text)
                .map(|it| format!("the generic type `{it}`")),
        })
    }

    /// Returns the index of the argument that holds the answer, if the function works in place.
    pub fn in_place_argument(&self) -> Option<usize> {
        self.changed_argument.filter(|_| self.returns_nothing)
    }
}

fn text_of<'a>(node: &impl Spanned, text: &'a str) -> &'a str {
    &text[node.span().byte_range()]
}

fn parameter_types<'a>(function: &Definition<'a>) -> Vec<&'a Type> {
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
fn generic_type<'a>(function: &Definition, text: &'a str) -> Option<&'a str> {
    for generic in &function.signature.generics.params {
        if !matches!(generic, GenericParam::Lifetime(_)) {
            return Some(text_of(generic, text));
        }
    }
    let mut types = parameter_types(function)
        .into_iter()
        .map(|kind| text_of(kind, text));
    types.find(|kind| mentions(kind, "impl"))
}
