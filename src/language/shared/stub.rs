//! What all languages need in order to write a stub, the empty function that `new` starts with.

use crate::value::{Parameter, Signature};
use anyhow::Result;

/// Returns the parameters, with underscores after each name that `is_reserved` or that is taken.
/// A case still finds its parameter, since names are matched without their underscores.
pub fn parameters_avoiding(is_reserved: fn(&str) -> bool, signature: &Signature) -> Vec<Parameter> {
    let mut parameters: Vec<Parameter> = Vec::new();
    for parameter in &signature.parameters {
        let mut parameter = parameter.clone();
        if is_reserved(&parameter.name) {
            parameter.name.push('_');
        }
        while parameters
            .iter()
            .any(|earlier| earlier.name == parameter.name)
        {
            parameter.name.push('_');
        }
        parameters.push(parameter);
    }
    parameters
}

/// Writes each parameter in the way that `declare` says, with commas between them.
pub fn parameter_list(
    is_reserved: fn(&str) -> bool,
    signature: &Signature,
    declare: impl Fn(&Parameter) -> Result<String>,
) -> Result<String> {
    let mut declared = Vec::new();
    for parameter in parameters_avoiding(is_reserved, signature) {
        declared.push(declare(&parameter)?);
    }
    Ok(declared.join(", "))
}
