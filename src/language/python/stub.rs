//! Writes the Python function that `new` starts with, in the form that Programmers gives.

use crate::language::stub::{is_among, parameters_avoiding};
use crate::value::Signature;

const RESERVED: &str = "\
    False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while \
    with yield";

/// Writes the stub. Only nodes are annotated, since that is how the driver knows to build them.
pub fn function(signature: &Signature) -> String {
    let mut parameters = Vec::new();
    for parameter in parameters_avoiding(is_reserved, signature) {
        match parameter.kind.node_name() {
            Some(node) => parameters.push(format!("{}: \"{node}\"", parameter.name)),
            None => parameters.push(parameter.name),
        }
    }
    let parameters = parameters.join(", ");
    let result = match signature.result.node_name() {
        Some(node) => format!(" -> \"{node}\""),
        None => String::new(),
    };
    format!(
        "\
def solution({parameters}){result}:
    answer = None
    return answer
"
    )
}

fn is_reserved(name: &str) -> bool {
    is_among(RESERVED, name)
}
