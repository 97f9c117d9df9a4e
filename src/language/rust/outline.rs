//! Finds the functions of a Rust source, by parsing it with `syn`.

use crate::function::outline::SOLUTION_CLASS;
use crate::function::{Function, Outline};
use crate::language::shared::scan;
use crate::text::regex;
use crate::value::{Parameter, Signature};
use proc_macro2::{TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{FnArg, ImplItem, Item, ItemFn, ItemImpl, Pat, ReturnType, Type, UseTree, Visibility};

pub const CONSTRUCTOR: &str = "new";

pub fn outline(text: &str) -> Outline {
    let Ok(file) = parse(text) else {
        // The file is then built as a program, so that rustc reports the syntax error.
        return Outline {
            has_main: true,
            ..Outline::default()
        };
    };
    let code = code_of(text);
    let functions = definitions(&file)
        .iter()
        .map(|function| function.to_function(&code))
        .collect();
    // Matches `stdin()`, proconio's `input!`, and opening descriptor 0.
    let reading = regex!(r"\b[Ss]tdin\b|\binput *!|from_raw_fd");
    Outline {
        functions,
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
                // Parentheses are the only brackets that callers need, to find calls.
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

/// Parses a source. syn would drop a `#!/...` line and shift every offset, so that line is turned
/// into a comment.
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

/// A top-level function, or one in an `impl` block that is not for a trait.
pub struct Definition<'a> {
    pub name: String,
    pub class: Option<String>,
    pub signature: &'a syn::Signature,
    body: &'a syn::Block,
    is_public: bool,
    is_candidate: bool,
}

/// Lists the definitions. The candidates are a free `solution` and the public functions of `impl
/// Solution`, or the private ones if there are no others.
pub fn definitions(file: &syn::File) -> Vec<Definition<'_>> {
    let mut found = Vec::new();
    let solution = name_behind_solution(file);
    for item in &file.items {
        match item {
            Item::Fn(function) => {
                let mut name = function.sig.ident.to_string();
                let is_candidate = name == solution;
                if is_candidate {
                    name = Signature::SOLUTION_NAME.to_owned();
                }
                found.push(Definition {
                    name,
                    class: None,
                    signature: &function.sig,
                    body: &function.block,
                    is_public: true,
                    is_candidate,
                });
            }
            Item::Impl(block) if block.trait_.is_none() => found.extend(methods_in(block)),
            _ => {}
        }
    }
    if found.iter().any(|it| it.is_candidate && it.is_public) {
        for definition in &mut found {
            definition.is_candidate &= definition.is_public;
        }
    }
    found
}

fn methods_in(block: &ItemImpl) -> Vec<Definition<'_>> {
    let class = match &*block.self_ty {
        Type::Path(name) => name.path.segments.last().map(|it| it.ident.to_string()),
        _ => return Vec::new(),
    };
    let mut methods = Vec::new();
    for item in &block.items {
        if let ImplItem::Fn(method) = item {
            // A method that takes `self` cannot be called without an object.
            let needs_object = method.sig.receiver().is_some();
            methods.push(Definition {
                name: method.sig.ident.to_string(),
                class: class.clone(),
                signature: &method.sig,
                body: &method.block,
                is_public: !matches!(method.vis, Visibility::Inherited),
                is_candidate: class.as_deref() == Some(SOLUTION_CLASS) && !needs_object,
            });
        }
    }
    methods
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

impl Definition<'_> {
    fn to_function(&self, code: &str) -> Function {
        let mut names = Vec::new();
        let inputs = self.signature.inputs.iter();
        for (index, input) in inputs
            .filter(|it| matches!(it, FnArg::Typed(_)))
            .enumerate()
        {
            names.push(parameter_name(input).unwrap_or_else(|| Parameter::default_name(index)));
        }
        Function {
            is_constructor: self.class.is_some() && self.name == CONSTRUCTOR,
            is_candidate: self.is_candidate,
            called_names: scan::called_names(&code[self.body.span().byte_range()]),
            ..Function::new(
                Signature::untyped(&self.name, &names),
                self.class.as_deref(),
            )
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
