//! Writes the C# method that `new` starts with, in the form that Programmers gives.

use crate::language::shared::stub::parameter_list;
use crate::text::is_among;
use crate::value::{Signature, Type};
use anyhow::{Result, bail};

/// The stub declares `answer` itself.
const RESERVED: &str = "\
    abstract answer as base bool break byte case catch char checked class const continue decimal \
    default delegate do double else enum event explicit extern false finally fixed float for \
    foreach goto if implicit in int interface internal is lock long namespace new null object \
    operator out override params private protected public readonly ref return sbyte sealed short \
    sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked \
    unsafe ushort using virtual void volatile while";

pub fn function(signature: &Signature) -> Result<String> {
    let parameters = parameter_list(is_reserved, signature, |parameter| {
        Ok(format!(
            "{} {}",
            type_name(&parameter.kind)?,
            parameter.name
        ))
    })?;
    let result = type_name(&signature.result)?;
    Ok(format!(
        "\
using System;

public class Solution {{
    public {result} solution({parameters}) {{
        {result} answer = default({result});
        return answer;
    }}
}}
"
    ))
}

fn type_name(kind: &Type) -> Result<String> {
    let name = match kind {
        Type::Bool => "bool",
        Type::Int { bits: 32, .. } => "int",
        Type::Int { bits: 64, .. } => "long",
        Type::Float(_) => "double",
        Type::Str(_) => "string",
        Type::Node(kind) => kind.class_name(),
        // Programmers has `int[,]` for a grid, but that cannot hold rows of different lengths.
        Type::List(item) => return Ok(format!("{}[]", type_name(item)?)),
        other => bail!("C# has no type for {other}"),
    };
    Ok(name.to_owned())
}

fn is_reserved(name: &str) -> bool {
    is_among(RESERVED, name)
}
