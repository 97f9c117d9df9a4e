//! Removes scratch code from a Rust source: its tests, and a `main` that only tries things out.

use crate::language::rust::outline::main_function;
use proc_macro2::TokenStream;
use std::ops::Range;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Ident, ImplItem, Item, ItemStruct, Type};

/// The structs that LeetCode declares itself, each with its fields.
const LEETCODE_TYPES: [(&str, &[&str]); 3] = [
    ("Solution", &[]),
    ("ListNode", &["val", "next"]),
    ("TreeNode", &["val", "left", "right"]),
];

/// What to remove. Each kind includes those before it.
#[derive(PartialEq, PartialOrd)]
pub enum Scratch {
    Tests,
    Main,
    /// The copies of LeetCode's types that let the source compile elsewhere.
    LeetCodeTypes,
}

/// Returns the source without its scratch code. `file` must be the parse of `text`.
pub fn remove(text: &str, file: &syn::File, kind: Scratch) -> String {
    let mut scratch = Vec::new();
    find_tests(text, &file.items, &mut scratch);
    if kind >= Scratch::Main
        && let Some(function) = main_function(file)
    {
        scratch.push(function.span().byte_range());
    }
    if kind >= Scratch::LeetCodeTypes {
        find_leetcode_types(&file.items, &mut scratch);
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

fn find_leetcode_types(items: &[Item], found: &mut Vec<Range<usize>>) {
    let mut nodes = Vec::new();
    for item in items {
        if let Item::Struct(own) = item
            && is_leetcodes(own)
        {
            found.push(item.span().byte_range());
            nodes.extend(Some(&own.ident).filter(|_| !own.fields.is_empty()));
        }
    }
    let is_node = |kind: &Type| matches!(kind, Type::Path(it) if nodes.iter().any(|node| it.path.is_ident(*node)));
    for item in items {
        match item {
            Item::Impl(block) if block.trait_.is_none() && is_node(&block.self_ty) => {
                let is_new =
                    |it: &&ImplItem| matches!(it, ImplItem::Fn(it) if it.sig.ident == "new");
                match block.items.iter().find(is_new) {
                    Some(_) if block.items.len() == 1 => found.push(item.span().byte_range()),
                    Some(constructor) => found.push(constructor.span().byte_range()),
                    None => {}
                }
            }
            _ => {}
        }
    }
}

/// Returns whether a struct is a copy of LeetCode's, and not the user's own of the same name.
fn is_leetcodes(own: &ItemStruct) -> bool {
    let fields = own.fields.iter().filter_map(|field| field.ident.as_ref());
    let fields = Vec::from_iter(fields.map(Ident::to_string));
    LEETCODE_TYPES
        .iter()
        .any(|(name, theirs)| own.ident == name && fields == *theirs)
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
