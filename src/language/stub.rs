//! What all languages need in order to write a stub, the empty function that `new` starts with.

use crate::value::{Parameter, Signature};

/// Returns the parameters, with an underscore after each name that is one of the `keywords`.
pub fn parameters_avoiding(keywords: &str, signature: &Signature) -> Vec<Parameter> {
    let mut parameters = signature.parameters.clone();
    for parameter in &mut parameters {
        if keywords.split(' ').any(|keyword| keyword == parameter.name) {
            parameter.name.push('_');
        }
    }
    parameters
}
