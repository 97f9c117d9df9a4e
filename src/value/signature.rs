//! A function's name, its parameters and the type of its result.

use super::Type;
use anyhow::{Context, Result};
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// Whether the last parameter takes any number of arguments.
    pub variadic: bool,
    pub result: Type,
    /// Whether the function returns nothing. Unless it is a class member, its result is then its
    /// first mutable argument.
    pub returns_nothing: bool,
    /// A class's constructor followed by its methods. Empty for a function.
    pub members: Vec<Signature>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
    /// Whether a case may omit this parameter.
    pub optional: bool,
    /// Whether a stub must declare this parameter so that the function can mutate it.
    pub is_mutated: bool,
    /// Whether the type is a grid whose rows must all have the same length.
    pub is_rectangular: bool,
}

impl Parameter {
    pub fn required(name: impl Into<String>, kind: Type) -> Parameter {
        Parameter {
            name: name.into(),
            kind,
            optional: false,
            is_mutated: false,
            is_rectangular: false,
        }
    }

    /// Returns a name for an unnamed parameter. `index` counts from 0.
    pub fn default_name(index: usize) -> String {
        format!("argument{}", index + 1)
    }
}

impl Signature {
    /// The name of the function in every problem on Programmers.
    pub const SOLUTION_NAME: &str = "solution";

    pub fn new(name: &str, parameters: Vec<Parameter>, result: Type) -> Signature {
        Signature {
            name: name.to_owned(),
            parameters,
            variadic: false,
            result,
            returns_nothing: false,
            members: Vec::new(),
        }
    }

    /// Creates the signature used to read a class's cases. See [`super::CallList`].
    pub fn of_class(members: Vec<Signature>) -> Signature {
        let names = Type::list_of(Type::Str("a method's name".to_owned()));
        let parameters = vec![
            Parameter::required("calls", names),
            Parameter::required("arguments", Type::list_of(Type::list_of(Type::Any))),
        ];
        let mut class = Signature::new(&members[0].name, parameters, Type::list_of(Type::Any));
        class.members = members;
        class
    }

    pub fn is_class(&self) -> bool {
        !self.members.is_empty()
    }

    /// Finds a member of a class, and returns it with its position.
    pub fn member(&self, name: &str) -> Result<(usize, &Signature)> {
        let mut members = self.members.iter().enumerate();
        let found = members.find(|(_, member)| member.name == name);
        found.with_context(|| format!("{} has no method `{name}`", self.name))
    }

    /// Creates a signature with unknown types.
    pub fn untyped(name: &str, parameter_names: &[String]) -> Signature {
        let parameters = parameter_names
            .iter()
            .map(|name| Parameter::required(name, Type::Any));
        Signature::new(name, parameters.collect(), Type::Any)
    }

    /// Creates a signature that takes one or more values of any type.
    pub fn variadic_any(name: &str) -> Signature {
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
        if self.is_class() {
            return f.write_str(&self.name);
        }
        write!(f, "{}({})", self.name, self.parameter_names().join(", "))
    }
}
