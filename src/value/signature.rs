//! A function's name, its parameters and the type of its result.

use super::Type;
use serde::Serialize;
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// The last parameter stands for any number of arguments.
    pub variadic: bool,
    pub result: Type,
    /// The function returns nothing, so its result is the first argument that it can change.
    pub in_place: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
    /// A case may leave this parameter out.
    pub optional: bool,
}

impl Parameter {
    pub fn required(name: impl Into<String>, kind: Type) -> Parameter {
        Parameter {
            name: name.into(),
            kind,
            optional: false,
        }
    }

    /// Makes up a name for a parameter that has none. `index` counts from 0.
    pub fn default_name(index: usize) -> String {
        format!("argument{}", index + 1)
    }
}

impl Signature {
    /// This is what Programmers calls the function of every problem.
    pub const SOLUTION_NAME: &str = "solution";

    pub fn new(name: &str, parameters: Vec<Parameter>, result: Type) -> Signature {
        Signature {
            name: name.to_owned(),
            parameters,
            variadic: false,
            result,
            in_place: false,
        }
    }

    /// Makes a signature whose types are not known.
    pub fn untyped(name: &str, parameter_names: &[String]) -> Signature {
        let parameters = parameter_names
            .iter()
            .map(|name| Parameter::required(name, Type::Any));
        Signature::new(name, parameters.collect(), Type::Any)
    }

    /// Makes a signature that takes one or more values of any type.
    pub fn taking_anything(name: &str) -> Signature {
        Signature {
            variadic: true,
            ..Signature::untyped(name, &["input".to_owned()])
        }
    }

    pub fn parameter_names(&self) -> Vec<&str> {
        self.parameters
            .iter()
            .map(|parameter| parameter.name.as_str())
            .collect()
    }

    pub fn parameter_types(&self) -> Vec<&Type> {
        self.parameters
            .iter()
            .map(|parameter| &parameter.kind)
            .collect()
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}({})", self.name, self.parameter_names().join(", "))
    }
}
