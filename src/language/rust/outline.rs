//! Finds the functions of a Rust source that an online judge might call, by parsing it with `syn`.

use crate::language::outline::{SOLUTION_CLASS, prefer_named_solution};
use crate::language::{EntryPoint, Outline, scan};
use crate::text::regex;
use crate::value::{Parameter, Signature};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{FnArg, ImplItem, Item, ItemFn, ItemImpl, Pat, ReturnType, Type, Visibility};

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
        .map(|function| function.to_entry_point(text))
        .collect();
    // These are `stdin()`, proconio's `input!`, and opening descriptor 0.
    let reading = regex!(r"\b[Ss]tdin\b|\binput *!|from_raw_fd");
    Outline {
        entry_points: prefer_named_solution(entry_points),
        classes: scan::type_names_after(&["struct"], &code),
        has_main: main_function(&file).is_some(),
        reads_stdin: reading.is_match(&code) || text.contains("\"/dev/stdin\""),
    }
}

/// Returns the text with its comments, its literals and the `'static` lifetime blanked out. That
/// lifetime would otherwise be taken for the keyword of a global variable.
pub fn code_of(text: &str) -> String {
    let hidden = regex!(
        r##"(?x)
          //.* | /\*(?s:.*?)\*/                                     # a comment
        | r\#"(?s:.*?)"\# | \br"[^"]*" | "(?s:\\.|[^"\\])*"         # a string
        | '(?:\\.[^']*|[^'\\])' | 'static
        "##
    );
    scan::blank_out(text, hidden)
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
    pub signature: &'a syn::Signature,
    body: &'a syn::Block,
    pub is_method: bool,
}

/// Returns a free `solution` and the public functions of `impl Solution`. Only where there are none
/// of those do the private ones count.
pub fn candidates(file: &syn::File) -> Vec<Candidate<'_>> {
    let mut public = Vec::new();
    let mut private = Vec::new();
    for item in &file.items {
        match item {
            Item::Fn(function) if function.sig.ident == Signature::SOLUTION_NAME => {
                public.push(Candidate {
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

fn is_impl_of_solution(block: &ItemImpl) -> bool {
    block.trait_.is_none()
        && matches!(&*block.self_ty, Type::Path(name) if name.path.is_ident(SOLUTION_CLASS))
}

impl Candidate<'_> {
    fn to_entry_point(&self, text: &str) -> EntryPoint {
        let mut names = Vec::new();
        for (index, input) in self.signature.inputs.iter().enumerate() {
            names.push(parameter_name(input).unwrap_or_else(|| Parameter::default_name(index)));
        }
        let mut signature = Signature::untyped(&self.signature.ident.to_string(), &names);
        signature.in_place = self.returns_nothing();
        EntryPoint {
            signature,
            is_method: self.is_method,
            states_result_type: true,
            body: code_of(&text[self.body.span().byte_range()]),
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
