//! Writes the JavaScript function that `new` starts with, in the form that Programmers gives.

use crate::language::stub::{is_among, parameters_avoiding};
use crate::value::Signature;

/// The stub declares `answer` itself.
const RESERVED: &str = "\
    answer arguments await break case catch class const continue debugger default delete do else \
    enum eval export extends false finally for function if implements import in instanceof \
    interface let new null package private protected public return static super switch this \
    throw true try typeof var void while with yield";

/// Writes the stub. Only nodes get a comment with their type, since that is how the driver knows to
/// build them.
pub fn function(signature: &Signature) -> String {
    let mut comments = String::new();
    let mut names = Vec::new();
    for parameter in parameters_avoiding(is_reserved, signature) {
        if let Some(node) = parameter.kind.node_name() {
            comments += &format!("/** @param {{{node}}} {} */\n", parameter.name);
        }
        names.push(parameter.name);
    }
    if let Some(node) = signature.result.node_name() {
        comments += &format!("/** @return {{{node}}} answer */\n");
    }
    let names = names.join(", ");
    format!(
        "\
{comments}function solution({names}) {{
  let answer = null;
  return answer;
}}
"
    )
}

fn is_reserved(name: &str) -> bool {
    is_among(RESERVED, name)
}
