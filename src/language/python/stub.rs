//! Writes the Python function or class that `new` starts with.

use crate::language::shared::stub::parameters_avoiding;
use crate::text::is_among;
use crate::value::Signature;

const RESERVED: &str = "\
    False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return self try \
    while with yield";

pub fn function(signature: &Signature) -> String {
    let (parameters, result) = (parameters(signature).join(", "), result(signature));
    format!(
        "\
def solution({parameters}){result}:
    answer = None
    return answer
"
    )
}

pub fn class(members: &[Signature]) -> String {
    let mut methods = Vec::new();
    for (index, member) in members.iter().enumerate() {
        let name = if index == 0 { "__init__" } else { &member.name };
        let mut parameters = parameters(member);
        parameters.insert(0, "self".to_owned());
        let body = if member.returns_nothing {
            "pass"
        } else {
            "answer = None\n        return answer"
        };
        let (parameters, result) = (parameters.join(", "), result(member));
        methods.push(format!(
            "    def {name}({parameters}){result}:\n        {body}\n"
        ));
    }
    format!("class {}:\n{}", members[0].name, methods.join("\n"))
}

/// Only nodes are annotated, since that is how the driver knows to build them.
fn parameters(signature: &Signature) -> Vec<String> {
    let mut parameters = Vec::new();
    for parameter in parameters_avoiding(is_reserved, signature) {
        match parameter.kind.node_name() {
            Some(node) => parameters.push(format!("{}: \"{node}\"", parameter.name)),
            None => parameters.push(parameter.name),
        }
    }
    parameters
}

fn result(signature: &Signature) -> String {
    match signature.result.node_name() {
        Some(node) => format!(" -> \"{node}\""),
        None => String::new(),
    }
}

fn is_reserved(name: &str) -> bool {
    is_among(RESERVED, name)
}
