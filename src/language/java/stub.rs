//! Writes the Java method that `new` starts with, in the form that Programmers gives.

use crate::language::stub::{is_among, parameters_avoiding};
use crate::value::{Signature, Type};
use anyhow::{Result, bail};

/// The stub declares `answer` itself.
const RESERVED: &str = "\
    abstract answer assert boolean break byte case catch char class const continue default do \
    double else enum extends false final finally float for goto if implements import instanceof \
    int interface long native new null package private protected public return short static \
    strictfp super switch synchronized this throw throws transient true try void volatile while";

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
    let answer = match signature.result {
        Type::Bool => "false",
        Type::Int { .. } | Type::Float(_) => "0",
        Type::Str(_) => "\"\"",
        Type::List(_) => "{}",
        _ => "null",
    };
    Ok(format!(
        "\
class Solution {{
    public {result} solution({parameters}) {{
        {result} answer = {answer};
        return answer;
    }}
}}
"
    ))
}

fn type_name(kind: &Type) -> Result<String> {
    let name = match kind {
        Type::Bool => "boolean",
        Type::Int { bits: 32, .. } => "int",
        Type::Int { bits: 64, .. } => "long",
        Type::Float(_) => "double",
        Type::Str(_) => "String",
        Type::ListNode => "ListNode",
        Type::TreeNode => "TreeNode",
        Type::List(item) => return Ok(format!("{}[]", type_name(item)?)),
        other => bail!("Java has no type for {other}"),
    };
    Ok(name.to_owned())
}

fn is_reserved(name: &str) -> bool {
    is_among(RESERVED, name)
}
