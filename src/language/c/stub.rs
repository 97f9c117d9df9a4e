//! Writes the C function that `new` starts with, in the form that Programmers gives.

use crate::language::shared::gcc::is_reserved;
use crate::language::shared::stub::parameter_list;
use crate::value::{Parameter, Signature, Type};
use anyhow::{Result, bail};

pub fn function(signature: &Signature) -> Result<String> {
    let parameters = parameter_list(is_reserved, signature, declare)?;
    let result = type_name(&signature.result)?;
    let answer = if result.ends_with('*') { "NULL" } else { "0" };
    Ok(format!(
        "\
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

{result} solution({parameters}) {{
    return {answer};
}}
"
    ))
}

fn declare(Parameter { name, kind, .. }: &Parameter) -> Result<String> {
    let written = type_name(kind)?;
    let constness = if written.starts_with("char") {
        "const "
    } else {
        ""
    };
    let lengths = match (kind, kind.item_at(0)) {
        (Type::List(_), Type::List(_)) => format!(", size_t {name}_rows, size_t {name}_cols"),
        (Type::List(_), _) => format!(", size_t {name}_len"),
        _ => String::new(),
    };
    Ok(format!("{constness}{written} {name}{lengths}"))
}

fn type_name(kind: &Type) -> Result<String> {
    let name = match kind {
        Type::Bool => "bool",
        Type::Int { bits: 32, .. } => "int",
        Type::Int { bits: 64, .. } => "long long",
        Type::Float(_) => "double",
        Type::Str(_) => "char*",
        Type::List(item) => return Ok(format!("{}*", type_name(item)?)),
        other => bail!("C has no type for {other}"),
    };
    Ok(name.to_owned())
}
