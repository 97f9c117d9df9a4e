//! Writes the C++ function or class that `new` starts with.

use crate::language::shared::gcc::is_reserved;
use crate::language::shared::stub::parameter_list;
use crate::value::{Signature, Type};
use anyhow::{Result, bail};

const HEADERS: &str = "#include <string>\n#include <vector>\n\nusing namespace std;\n";

pub fn function(signature: &Signature) -> Result<String> {
    let (result, parameters) = (type_name(&signature.result)?, parameters(signature)?);
    Ok(format!(
        "{HEADERS}\n{result} solution({parameters}) {{\n    return {{}};\n}}\n"
    ))
}

pub fn class(members: &[Signature]) -> Result<String> {
    let class = &members[0].name;
    let mut methods = vec![format!("    {class}({}) {{}}\n", parameters(&members[0])?)];
    for member in &members[1..] {
        let (name, parameters) = (&member.name, parameters(member)?);
        methods.push(if member.returns_nothing {
            format!("    void {name}({parameters}) {{}}\n")
        } else {
            let result = type_name(&member.result)?;
            format!("    {result} {name}({parameters}) {{\n        return {{}};\n    }}\n")
        });
    }
    let methods = methods.join("\n");
    Ok(format!(
        "{HEADERS}\nclass {class} {{\npublic:\n{methods}}};\n"
    ))
}

fn parameters(signature: &Signature) -> Result<String> {
    parameter_list(is_reserved, signature, |parameter| {
        let reference = if parameter.is_changed { "&" } else { "" };
        let kind = type_name(&parameter.kind)?;
        Ok(format!("{kind}{reference} {}", parameter.name))
    })
}

fn type_name(kind: &Type) -> Result<String> {
    let name = match kind {
        Type::Bool => "bool",
        Type::Int { bits: 32, .. } => "int",
        Type::Int { bits: 64, .. } => "long long",
        Type::Float(_) => "double",
        Type::Str(_) => "string",
        Type::Node(kind) => return Ok(format!("{}*", kind.class_name())),
        Type::List(item) => return Ok(format!("vector<{}>", type_name(item)?)),
        other => bail!("C++ has no type for {other}"),
    };
    Ok(name.to_owned())
}
