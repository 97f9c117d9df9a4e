//! Inlines the files that a Rust source loads with `mod NAME;` and the `include` macros.

use super::edits::{Edits, range_of, starts_with, tokens_of};
use super::scratch::{self, Scratch};
use crate::language::rust::outline;
use crate::text::encoding::read_text;
use anyhow::{Context, Result, ensure};
use proc_macro2::{Literal, TokenTree};
use std::path::{Path, PathBuf};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, Item, ItemMod, Lit, LitStr, Meta};

const MAX_FILE_DEPTH: usize = 64;

/// The folders in which a file's includes and modules are looked up.
struct FileLocation {
    /// Base of its includes and top-level `#[path]` attributes.
    folder: PathBuf,
    /// Folder with its modules' files.
    module_folder: PathBuf,
    depth: usize,
}

impl FileLocation {
    /// Returns a location whose includes and modules are both in `folder`.
    fn in_folder(folder: PathBuf, depth: usize) -> FileLocation {
        FileLocation {
            module_folder: folder.clone(),
            folder,
            depth,
        }
    }
}

/// Returns a crate's root file with all its other files inlined, and without its tests.
pub fn inlined(text: &str, root_file: &Path) -> Result<String> {
    let location = FileLocation::in_folder(root_file.with_file_name(""), 0);
    inline_at(text, &location).with_context(|| format!("cannot bundle {}", root_file.display()))
}

fn inline_at(text: &str, location: &FileLocation) -> Result<String> {
    ensure!(
        location.depth < MAX_FILE_DEPTH,
        "its files include each other in a cycle"
    );
    let text = &scratch::remove(text, &outline::parse(text)?, Scratch::Tests);
    let mut edits = Edits::default();
    inline_modules(&outline::parse(text)?.items, location, &mut edits)?;
    if text.contains("include") {
        inline_includes(&tokens_of(text)?, location, &mut edits)?;
    }
    Ok(edits.apply_to(text))
}

fn inline_modules(items: &[Item], location: &FileLocation, edits: &mut Edits) -> Result<()> {
    for item in items {
        let Item::Mod(module) = item else {
            continue;
        };
        let name = module.ident.unraw().to_string();
        let named = path_attribute(module);
        if let Some((_, inner_items)) = &module.content {
            let folder = match &named {
                Some((path, _)) => location.folder.join(path),
                None => location.module_folder.join(&name),
            };
            let inner = FileLocation::in_folder(folder, location.depth);
            inline_modules(inner_items, &inner, edits)?;
            continue;
        }
        let below = location.module_folder.join(&name);
        let (file, module_folder) = match &named {
            Some((path, _)) => (
                location.folder.join(path),
                location.folder.join(path).with_file_name(""),
            ),
            None if below.join("mod.rs").is_file() => (below.join("mod.rs"), below),
            None => (below.with_extension("rs"), below),
        };
        // The source has been built, so a module with no file is behind a `cfg` that does not hold.
        if !file.is_file() {
            continue;
        }
        let inner = FileLocation {
            folder: file.with_file_name(""),
            module_folder,
            depth: location.depth + 1,
        };
        let body = inline_at(&read_text(&file)?, &inner).context(file.display().to_string())?;
        edits.replace(module.semi.span().byte_range(), format!(" {{\n{body}}}"));
        if let Some((_, attribute)) = named {
            edits.replace(attribute, "");
        }
    }
    Ok(())
}

/// Returns the value of a module's `#[path]`, and the attribute's range.
fn path_attribute(module: &ItemMod) -> Option<(String, std::ops::Range<usize>)> {
    let attribute = module.attrs.iter().find(|it| it.path().is_ident("path"))?;
    let Meta::NameValue(pair) = &attribute.meta else {
        return None;
    };
    match &pair.value {
        Expr::Lit(ExprLit {
            lit: Lit::Str(path),
            ..
        }) => Some((path.value(), attribute.span().byte_range())),
        _ => None,
    }
}

fn inline_includes(tokens: &[TokenTree], location: &FileLocation, edits: &mut Edits) -> Result<()> {
    for (index, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            inline_includes(&Vec::from_iter(group.stream()), location, edits)?;
        }
        let [
            TokenTree::Ident(name),
            _,
            last @ TokenTree::Group(arguments),
            rest @ ..,
        ] = &tokens[index..]
        else {
            continue;
        };
        if !starts_with(&tokens[index + 1..], &["!"]) {
            continue;
        }
        let Ok(path) = syn::parse2::<LitStr>(arguments.stream()) else {
            continue;
        };
        let file = location.folder.join(path.value());
        let mut range = range_of(token, last);
        let replacement = match name.to_string().as_str() {
            _ if !file.is_file() => continue,
            "include_str" => Literal::string(&std::fs::read_to_string(&file)?).to_string(),
            "include_bytes" => Literal::byte_string(&std::fs::read(&file)?).to_string(),
            "include" => {
                let text = read_text(&file)?;
                let inner = FileLocation::in_folder(file.with_file_name(""), location.depth + 1);
                if outline::parse(&text).is_err() {
                    format!("({text}\n)")
                } else {
                    // Items take no semicolon after them.
                    if starts_with(rest, &[";"]) {
                        range = range_of(token, &rest[0]);
                    }
                    inline_at(&text, &inner)?
                }
            }
            _ => continue,
        };
        edits.replace(range, replacement);
    }
    Ok(())
}
