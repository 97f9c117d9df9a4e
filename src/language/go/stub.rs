//! Writes the Go function that `new` starts with, in the form that Programmers gives.

use crate::language::shared::stub::parameter_list;
use crate::text::is_among;
use crate::value::{Signature, Type};
use anyhow::{Result, bail};

/// Besides the keywords, these are the types that the stub names, and its own `answer`.
const RESERVED: &str = "\
    answer bool break case chan const continue default defer else fallthrough float64 for func go \
    goto if import int int64 interface map package range return select string struct switch type \
    var";

pub fn function(signature: &Signature) -> Result<String> {
    let parameters = parameter_list(is_reserved, signature, |parameter| {
        Ok(format!(
            "{} {}",
            parameter.name,
            type_name(&parameter.kind)?
        ))
    })?;
    let result = type_name(&signature.result)?;
    Ok(format!(
        "func solution({parameters}) {result} {{\n\tvar answer {result}\n\treturn answer\n}}\n"
    ))
}

fn type_name(kind: &Type) -> Result<String> {
    Ok(match kind {
        Type::Bool => "bool".to_owned(),
        Type::Int { bits: 32, .. } => "int".to_owned(),
        Type::Int { bits: 64, .. } => "int64".to_owned(),
        Type::Float(_) => "float64".to_owned(),
        Type::Str(_) => "string".to_owned(),
        Type::Node(kind) => format!("*{}", kind.class_name()),
        Type::List(item) => format!("[]{}", type_name(item)?),
        other => bail!("Go has no type for {other}"),
    })
}

fn is_reserved(name: &str) -> bool {
    is_among(RESERVED, name)
}
