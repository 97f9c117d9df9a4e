//! Writes the Rust function that `new` starts with.

use crate::language::stub::parameters_avoiding;
use crate::value::{Signature, Type};
use anyhow::{Result, bail};

const KEYWORDS: &str = "\
    as async await box break const continue crate do dyn else enum extern false final fn for gen \
    if impl in let loop macro match mod move mut pub ref return self static struct super trait \
    true try type unsafe use where while yield";

const IMPORTS_FOR_TREES: &str = "use std::cell::RefCell;\nuse std::rc::Rc;\n\n";

pub fn function(signature: &Signature) -> Result<String> {
    let mut parameters = Vec::new();
    for parameter in parameters_avoiding(KEYWORDS, signature) {
        parameters.push(format!(
            "{}: {}",
            parameter.name,
            type_name(&parameter.kind)?
        ));
    }
    let head = format!(
        "pub fn solution({}) -> {}",
        parameters.join(", "),
        type_name(&signature.result)?
    );
    let imports = if head.contains("Rc<") {
        IMPORTS_FOR_TREES
    } else {
        ""
    };
    Ok(format!("{imports}{head} {{\n    Default::default()\n}}\n"))
}

fn type_name(kind: &Type) -> Result<String> {
    Ok(match kind {
        Type::Bool => "bool".to_owned(),
        Type::Int { bits, .. } => format!("i{bits}"),
        Type::Float(_) => "f64".to_owned(),
        Type::Str(_) => "String".to_owned(),
        Type::List(item) => format!("Vec<{}>", type_name(item)?),
        Type::Option(inner) => format!("Option<{}>", type_name(inner)?),
        Type::Map(item) => format!("std::collections::HashMap<String, {}>", type_name(item)?),
        Type::ListNode => "Option<Box<ListNode>>".to_owned(),
        Type::TreeNode => "Option<Rc<RefCell<TreeNode>>>".to_owned(),
        other => bail!("Rust has no type for {other}"),
    })
}
