//! Writes the Java method or class that `new` starts with.

use crate::language::shared::stub::parameter_list;
use crate::text::is_among;
use crate::value::{Signature, Type};
use anyhow::{Result, bail};

/// The stub declares `answer` itself.
const RESERVED: &str = "\
    abstract answer assert boolean break byte case catch char class const continue default do \
    double else enum extends false final finally float for goto if implements import instanceof \
    int interface long native new null package private protected public return short static \
    strictfp super switch synchronized this throw throws transient true try void volatile while";

pub fn function(signature: &Signature) -> Result<String> {
    Ok(format!("class Solution {{\n{}}}\n", method(signature)?))
}

pub fn class(members: &[Signature]) -> Result<String> {
    let class = &members[0].name;
    let mut methods = vec![format!(
        "    public {class}({}) {{}}\n",
        parameters(&members[0])?
    )];
    for member in &members[1..] {
        methods.push(method(member)?);
    }
    Ok(format!("class {class} {{\n{}}}\n", methods.join("\n")))
}

fn method(signature: &Signature) -> Result<String> {
    let (name, parameters) = (&signature.name, parameters(signature)?);
    if signature.returns_nothing {
        return Ok(format!("    public void {name}({parameters}) {{}}\n"));
    }
    let result = type_name(&signature.result)?;
    let answer = match signature.result {
        Type::Bool => "false",
        Type::Int { .. } | Type::Float(_) => "0",
        Type::Str(_) => "\"\"",
        Type::List(_) => "{}",
        _ => "null",
    };
    Ok(format!(
        "    public {result} {name}({parameters}) {{
        {result} answer = {answer};
        return answer;
    }}
"
    ))
}

fn parameters(signature: &Signature) -> Result<String> {
    parameter_list(is_reserved, signature, |parameter| {
        Ok(format!(
            "{} {}",
            type_name(&parameter.kind)?,
            parameter.name
        ))
    })
}

fn type_name(kind: &Type) -> Result<String> {
    let name = match kind {
        Type::Bool => "boolean",
        Type::Int { bits: 32, .. } => "int",
        Type::Int { bits: 64, .. } => "long",
        Type::Float(_) => "double",
        Type::Str(_) => "String",
        Type::Node(kind) => kind.class_name(),
        Type::List(item) => return Ok(format!("{}[]", type_name(item)?)),
        other => bail!("Java has no type for {other}"),
    };
    Ok(name.to_owned())
}

fn is_reserved(name: &str) -> bool {
    is_among(RESERVED, name)
}
