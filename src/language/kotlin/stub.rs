//! Writes the Kotlin method that `new` starts with, in the form that Programmers gives.

use crate::language::shared::stub::parameter_list;
use crate::text::is_among;
use crate::value::{Signature, Type};
use anyhow::{Result, bail};

const RESERVED: &str = "\
    as break class continue do else false for fun if in interface is null object package return \
    super this throw true try typealias typeof val var when while";

pub fn function(signature: &Signature) -> Result<String> {
    let parameters = parameter_list(is_reserved, signature, |parameter| {
        Ok(format!(
            "{}: {}",
            parameter.name,
            type_name(&parameter.kind)?
        ))
    })?;
    let result = type_name(&signature.result)?;
    let answer = match signature.result {
        Type::Bool => "false".to_owned(),
        Type::Int { .. } => "0".to_owned(),
        Type::Float(_) => "0.0".to_owned(),
        Type::Str(_) => "\"\"".to_owned(),
        Type::List(_) if result.starts_with("Array") => "arrayOf()".to_owned(),
        Type::List(_) => format!("{result}(0)"),
        _ => "null".to_owned(),
    };
    Ok(format!(
        "\
class Solution {{
    fun solution({parameters}): {result} {{
        return {answer}
    }}
}}
"
    ))
}

fn type_name(kind: &Type) -> Result<String> {
    Ok(match kind {
        Type::Bool => "Boolean".to_owned(),
        Type::Int { bits: 32, .. } => "Int".to_owned(),
        Type::Int { bits: 64, .. } => "Long".to_owned(),
        Type::Float(_) => "Double".to_owned(),
        Type::Str(_) => "String".to_owned(),
        Type::Node(kind) => format!("{}?", kind.class_name()),
        Type::List(item) => match **item {
            Type::Bool | Type::Int { .. } | Type::Float(_) => format!("{}Array", type_name(item)?),
            _ => format!("Array<{}>", type_name(item)?),
        },
        other => bail!("Kotlin has no type for {other}"),
    })
}

fn is_reserved(name: &str) -> bool {
    is_among(RESERVED, name)
}
