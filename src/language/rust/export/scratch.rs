//! Removes scratch code from a Rust source: its tests, and a `main` that only tries things out.

use crate::language::rust::outline::main_function;
use proc_macro2::TokenStream;
use std::ops::Range;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Ident, Item};

#[derive(PartialEq)]
pub enum Main {
    Keep,
    Remove,
}

/// Returns the source without its scratch code. `file` must be the parse of `text`.
pub fn remove(text: &str, file: &syn::File, main: Main) -> String {
    let mut scratch = Vec::new();
    find_tests(text, &file.items, &mut scratch);
    if main == Main::Remove
        && let Some(function) = main_function(file)
    {
        scratch.push(function.span().byte_range());
    }
    scratch.sort_by_key(|range| range.start);
    scratch.dedup();

    let mut kept = String::new();
    let mut start = 0;
    for range in scratch {
        kept += text[start..range.start].trim_end();
        start = range.end;
    }
    kept += &text[start..];
    format!("{}\n", kept.trim())
}

fn find_tests(text: &str, items: &[Item], found: &mut Vec<Range<usize>>) {
    for item in items {
        let range = item.span().byte_range();
        if is_for_tests(&text[range.clone()]) {
            found.push(range);
        } else if let Item::Mod(module) = item
            && let Some((_, inner_items)) = &module.content
        {
            find_tests(text, inner_items, found);
        } else if let Item::Impl(block) = item {
            let members = block.items.iter().map(|member| member.span().byte_range());
            found.extend(members.filter(|range| is_for_tests(&text[range.clone()])));
        }
    }
}

/// Returns whether an item has `#[test]` or `#[cfg(test)]`. syn has no generic accessor for an
/// item's attributes, so they are parsed from its text.
fn is_for_tests(item_text: &str) -> bool {
    let attributes = leading_attributes.parse_str(item_text).unwrap_or_default();
    attributes.iter().any(marks_a_test)
}

fn leading_attributes(input: ParseStream) -> syn::Result<Vec<Attribute>> {
    let attributes = input.call(Attribute::parse_outer)?;
    let _rest_of_item: TokenStream = input.parse()?;
    Ok(attributes)
}

fn marks_a_test(attribute: &Attribute) -> bool {
    let is_cfg_test = attribute.path().is_ident("cfg")
        && attribute
            .parse_args::<Ident>()
            .is_ok_and(|word| word == "test");
    is_cfg_test || attribute.path().is_ident("test")
}
