//! Writes the Rust function that `new` starts with.

use crate::language::stub::{is_among, parameters_avoiding};
use crate::value::{Signature, Type};
use anyhow::{Result, bail};

/// A parameter is a pattern, so it cannot be called after a variant of the prelude either.
const RESERVED: &str = "\
    Err None Ok Self Some abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut \
    override priv pub ref return self static struct super trait true try type typeof unsafe \
    unsized use virtual where while yield";

const IMPORTS_FOR_TREES: &str = "use std::cell::RefCell;\nuse std::rc::Rc;\n\n";

pub fn function(signature: &Signature) -> Result<String> {
    let mut parameters = Vec::new();
    for parameter in parameters_avoiding(is_reserved, signature) {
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

fn is_reserved(name: &str) -> bool {
    is_among(RESERVED, name)
}
