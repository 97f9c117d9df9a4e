//! Writes the Rust function or struct that `new` starts with.

use crate::language::shared::stub::parameter_list;
use crate::text::{is_among, regex};
use crate::value::{NodeKind, Signature, Type};
use anyhow::{Result, bail};

/// A parameter is a pattern, so it cannot be called after a variant of the prelude either.
const RESERVED: &str = "\
    Err None Ok Self Some abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut \
    override priv pub ref return self static struct super trait true try type typeof unsafe \
    unsized use virtual where while yield";

const IMPORTS_FOR_TREES: &str = "use std::cell::RefCell;\nuse std::rc::Rc;\n\n";

pub fn function(signature: &Signature) -> Result<String> {
    let (parameters, result) = (parameters(signature)?, type_name(&signature.result)?);
    Ok(with_imports(format!(
        "pub fn solution({parameters}) -> {result} {{\n    Default::default()\n}}\n"
    )))
}

pub fn class(members: &[Signature]) -> Result<String> {
    let class = &members[0].name;
    let mut methods = vec![format!(
        "    fn new({}) -> Self {{\n        {class} {{}}\n    }}\n",
        parameters(&members[0])?
    )];
    for member in &members[1..] {
        let mut head = format!("    fn {}(&mut self", in_snake_case(&member.name));
        if !member.parameters.is_empty() {
            head += &format!(", {}", parameters(member)?);
        }
        methods.push(if member.returns_nothing {
            format!("{head}) {{}}\n")
        } else {
            let result = type_name(&member.result)?;
            format!("{head}) -> {result} {{\n        Default::default()\n    }}\n")
        });
    }
    let methods = methods.join("\n");
    Ok(with_imports(format!(
        "struct {class} {{}}\n\nimpl {class} {{\n{methods}}}\n"
    )))
}

fn with_imports(code: String) -> String {
    if code.contains("Rc<") {
        IMPORTS_FOR_TREES.to_owned() + &code
    } else {
        code
    }
}

fn parameters(signature: &Signature) -> Result<String> {
    parameter_list(is_reserved, signature, |parameter| {
        let reference = if parameter.is_changed { "&mut " } else { "" };
        let kind = type_name(&parameter.kind)?;
        Ok(format!("{}: {reference}{kind}", parameter.name))
    })
}

/// A call finds its method whatever the case of its letters and its underscores.
fn in_snake_case(name: &str) -> String {
    let mut words = regex!("([a-z])([A-Z])")
        .replace_all(name, "${1}_$2")
        .to_lowercase();
    if is_reserved(&words) {
        words.push('_');
    }
    words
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
        Type::Node(NodeKind::List) => "Option<Box<ListNode>>".to_owned(),
        Type::Node(NodeKind::Tree) => "Option<Rc<RefCell<TreeNode>>>".to_owned(),
        other => bail!("Rust has no type for {other}"),
    })
}

fn is_reserved(name: &str) -> bool {
    is_among(RESERVED, name)
}
