//! Writes the C++ function that `new` starts with, in the form that Programmers gives.

use crate::language::stub::parameters_avoiding;
use crate::value::{Signature, Type};
use anyhow::{Result, bail};

const KEYWORDS: &str = "\
    and auto bool break case catch char class const continue default delete do double else enum \
    export extern false float for friend goto if int long namespace new not operator or private \
    protected public register return short signed static string struct switch template this \
    throw true try union unsigned using vector virtual void while xor";

pub fn function(signature: &Signature) -> Result<String> {
    let mut parameters = Vec::new();
    for parameter in parameters_avoiding(KEYWORDS, signature) {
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
