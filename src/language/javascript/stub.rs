//! Writes the JavaScript function or class that `new` starts with.

use crate::language::shared::stub::parameters_avoiding;
use crate::text::is_among;
use crate::value::Signature;

/// The stub declares `answer` itself.
const RESERVED: &str = "\
    answer arguments await break case catch class const continue debugger default delete do else \
    enum eval export extends false finally for function if implements import in instanceof \
    interface let new null package private protected public return static super switch this \
    throw true try typeof var void while with yield";

pub fn function(signature: &Signature) -> String {
    let (comments, names) = (comments(signature, ""), names(signature));
    format!(
        "\
{comments}function solution({names}) {{
  let answer = null;
  return answer;
}}
"
    )
}

pub fn class(members: &[Signature]) -> String {
    let mut methods = Vec::new();
    for (index, member) in members.iter().enumerate() {
        let name = if index == 0 {
            "constructor"
        } else {
            &member.name
        };
        let body = if member.returns_nothing {
            "{}"
        } else {
            "{\n    return null;\n  }"
        };
        let (comments, names) = (comments(member, "  "), names(member));
        methods.push(format!("{comments}  {name}({names}) {body}\n"));
    }
    format!("class {} {{\n{}}}\n", members[0].name, methods.join("\n"))
}

fn names(signature: &Signature) -> String {
    let parameters = parameters_avoiding(is_reserved, signature).into_iter();
    Vec::from_iter(parameters.map(|it| it.name)).join(", ")
}

/// Only nodes get a comment with their type, since that is how the driver knows to build them.
fn comments(signature: &Signature, indent: &str) -> String {
    let mut comments = String::new();
    for parameter in parameters_avoiding(is_reserved, signature) {
        if let Some(node) = parameter.kind.node_name() {
            comments += &format!("{indent}/** @param {{{node}}} {} */\n", parameter.name);
        }
    }
    if let Some(node) = signature.result.node_name() {
        comments += &format!("{indent}/** @return {{{node}}} answer */\n");
    }
    comments
}

fn is_reserved(name: &str) -> bool {
    is_among(RESERVED, name)
}
