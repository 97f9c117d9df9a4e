//! Finds the functions of a Rust source that an online judge might call, by parsing it with `syn`.

use crate::language::outline::{SOLUTION_CLASS, prefer_named_solution};
use crate::language::{EntryPoint, Outline, scan};
use crate::text::regex;
use crate::value::{Parameter, Signature};
use proc_macro2::{TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{FnArg, ImplItem, Item, ItemFn, ItemImpl, Pat, ReturnType, Type, UseTree, Visibility};

pub fn outline(text: &str) -> Outline {
    let Ok(file) = parse(text) else {
        // The file is then built as a program, so that rustc says what is wrong with it.
        return Outline {
            has_main: true,
            ..Outline::default()
        };
    };
    let code = code_of(text);
    let entry_points = candidates(&file)
        .iter()
        .map(|function| function.to_entry_point(&code))
        .collect();
    // These are `stdin()`, proconio's `input!`, and opening descriptor 0.
    let reading = regex!(r"\b[Ss]tdin\b|\binput *!|from_raw_fd");
    Outline {
        entry_points: prefer_named_solution(entry_points),
        classes: scan::type_names_after(&["struct"], &code),
        has_main: main_function(&file).is_some(),
        reads_stdin: reading.is_match(&code) || text.contains("\"/dev/stdin\""),
        ..Outline::default()
    }
}

/// Returns the text with its comments, its literals and the `'static` lifetime blanked out. That
/// lifetime would otherwise be taken for the keyword of a global variable.
pub fn code_of(text: &str) -> String {
    let mut code = vec![b' '; text.len()];
    if let Ok(tokens) = text.parse() {
        copy_code(tokens, text, &mut code);
    }
    String::from_utf8_lossy(&code).replace("'static", "       ")
}

fn copy_code(tokens: TokenStream, text: &str, code: &mut [u8]) {
    for token in tokens {
        let (span, written) = match token {
            TokenTree::Group(group) => {
                copy_code(group.stream(), text, code);
                // Only a call's opening parenthesis matters to those who read the code.
                (group.span_open(), "(".to_owned())
            }
            TokenTree::Literal(_) => continue,
            other => (other.span(), other.to_string()),
        };
        // A doc comment turns into tokens that are not in the text.
        if text.get(span.byte_range()) == Some(&written) {
            code[span.byte_range()].copy_from_slice(written.as_bytes());
        }
    }
}

/// Parses a source. syn would drop a `#!/...` line and shift every offset, so that is made a
/// comment.
pub fn parse(text: &str) -> syn::Result<syn::File> {
    match text.strip_prefix("#!/") {
        Some(rest) => syn::parse_file(&format!("// {rest}")),
        None => syn::parse_file(text),
    }
}

pub fn main_function(file: &syn::File) -> Option<&ItemFn> {
    file.items.iter().find_map(|item| match item {
        Item::Fn(function) if function.sig.ident == "main" => Some(function),
        _ => None,
    })
}

/// A function that may be the entry point.
pub struct Candidate<'a> {
    pub name: String,
    pub signature: &'a syn::Signature,
    body: &'a syn::Block,
    pub is_method: bool,
}

/// Returns a free `solution` and the public functions of `impl Solution`. Only where there are none
/// of those do the private ones count.
pub fn candidates(file: &syn::File) -> Vec<Candidate<'_>> {
    let mut public = Vec::new();
    let mut private = Vec::new();
    let solution = name_behind_solution(file);
    for item in &file.items {
        match item {
            Item::Fn(function) if function.sig.ident == solution => {
                public.push(Candidate {
                    name: Signature::SOLUTION_NAME.to_owned(),
                    signature: &function.sig,
                    body: &function.block,
                    is_method: false,
                });
            }
            Item::Impl(block) if is_impl_of_solution(block) => {
                for item in &block.items {
                    let ImplItem::Fn(method) = item else {
                        continue;
                    };
                    // A method that takes `self` cannot be called without an object.
                    if method.sig.receiver().is_some() {
                        continue;
                    }
                    let candidate = Candidate {
                        name: method.sig.ident.to_string(),
                        signature: &method.sig,
                        body: &method.block,
                        is_method: true,
                    };
                    match method.vis {
                        Visibility::Inherited => private.push(candidate),
                        _ => public.push(candidate),
                    }
                }
            }
            _ => {}
        }
    }
    if public.is_empty() { private } else { public }
}

/// Returns `fast` if the file has `use self::fast as solution`, and otherwise `solution`.
fn name_behind_solution(file: &syn::File) -> String {
    for item in &file.items {
        let Item::Use(import) = item else {
            continue;
        };
        let mut tree = &import.tree;
        while let UseTree::Path(path) = tree {
            tree = &path.tree;
        }
        if let UseTree::Rename(alias) = tree
            && alias.rename == Signature::SOLUTION_NAME
        {
            return alias.ident.to_string();
        }
    }
    Signature::SOLUTION_NAME.to_owned()
}

fn is_impl_of_solution(block: &ItemImpl) -> bool {
    block.trait_.is_none()
        && matches!(&*block.self_ty, Type::Path(name) if name.path.is_ident(SOLUTION_CLASS))
}

impl Candidate<'_> {
    fn to_entry_point(&self, code: &str) -> EntryPoint {
        let mut names = Vec::new();
        for (index, input) in self.signature.inputs.iter().enumerate() {
            names.push(parameter_name(input).unwrap_or_else(|| Parameter::default_name(index)));
        }
        let mut signature = Signature::untyped(&self.name, &names);
        signature.in_place = self.returns_nothing();
        EntryPoint {
            signature,
            is_method: self.is_method,
            states_result_type: true,
            called_names: scan::called_names(&code[self.body.span().byte_range()]),
        }
    }

    pub fn returns_nothing(&self) -> bool {
        match &self.signature.output {
            ReturnType::Default => true,
            ReturnType::Type(_, kind) => {
                matches!(&**kind, Type::Tuple(tuple) if tuple.elems.is_empty())
            }
        }
    }
}

/// Returns a parameter's name. A parameter that is a pattern, such as `(a, b)`, has no name.
fn parameter_name(input: &FnArg) -> Option<String> {
    let FnArg::Typed(typed) = input else {
        return None;
    };
    match &*typed.pat {
        Pat::Ident(binding) => Some(binding.ident.unraw().to_string()),
        _ => None,
    }
}
