//! Writes the C++ function that `new` starts with, in the form that Programmers gives.

use crate::language::stub::{is_among, parameters_avoiding};
use crate::text::regex;
use crate::value::{Signature, Type};
use anyhow::{Result, bail};

/// Besides the keywords, these are the types that the stub names and the macros in lower case.
const RESERVED: &str = "\
    ListNode TreeNode alignas alignof and and_eq asm auto bitand bitor bool break case catch \
    char char8_t char16_t char32_t class co_await co_return co_yield compl concept const \
    const_cast consteval constexpr constinit continue decltype default delete do double \
    dynamic_cast else enum errno explicit export extern false float for friend goto i386 if \
    inline int linux long main mutable namespace new noexcept not not_eq nullptr operator or \
    or_eq private protected public register reinterpret_cast requires return short signed sizeof \
    static static_assert static_cast stderr stdin stdout string struct switch template this \
    thread_local throw true try typedef typeid typename typeof union unix unsigned using vector \
    virtual void volatile wchar_t while xor xor_eq";

pub fn function(signature: &Signature) -> Result<String> {
    let mut parameters = Vec::new();
    for parameter in parameters_avoiding(is_reserved, signature) {
        parameters.push(format!(
            "{} {}",
            type_name(&parameter.kind)?,
            parameter.name
        ));
    }
    let parameters = parameters.join(", ");
    let result = type_name(&signature.result)?;
    Ok(format!(
        "\
#include <string>
#include <vector>

using namespace std;

{result} solution({parameters}) {{
    return {{}};
}}
"
    ))
}

fn type_name(kind: &Type) -> Result<String> {
    let name = match kind {
        Type::Bool => "bool",
        Type::Int { bits: 32, .. } => "int",
        Type::Int { bits: 64, .. } => "long long",
        Type::Float(_) => "double",
        Type::Str(_) => "string",
        Type::ListNode => "ListNode*",
        Type::TreeNode => "TreeNode*",
        Type::List(item) => return Ok(format!("vector<{}>", type_name(item)?)),
        other => bail!("C++ has no type for {other}"),
    };
    Ok(name.to_owned())
}

fn is_reserved(name: &str) -> bool {
    // The library's macros, such as `EOF` and `NULL`, are in capitals.
    is_among(RESERVED, name) || regex!(r"^[A-Z][A-Z\d_]{2,}$").is_match(name)
}
