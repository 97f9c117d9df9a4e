//! The entry point that a driver calls: a function, an encoder with its decoder, or a class.

use super::outline::{Function, Site};
use crate::value::{Signature, Type};
use serde::Serialize;

#[derive(Clone, Debug)]
pub struct EntryPoint {
    pub kind: EntryKind,
    pub site: Site,
    /// Never empty. All belong to the same class, or to none.
    pub functions: Vec<Function>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum EntryKind {
    Function,
    /// The second function decodes the first one's result, on the same object.
    RoundTrip,
    /// Like `RoundTrip`, but decodes on a new object.
    RoundTripApart,
    /// The first function is a constructor, and the others are the methods that cases call.
    Class,
}

impl EntryKind {
    /// Returns the name that drivers use for this kind.
    pub fn key(self) -> String {
        let name = serde_json::json!(self);
        name.as_str().unwrap_or_default().to_owned()
    }
}

impl EntryPoint {
    pub fn of_function(function: Function) -> EntryPoint {
        EntryPoint {
            kind: EntryKind::Function,
            site: function.site(),
            functions: vec![function],
        }
    }

    pub fn first(&self) -> &Function {
        &self.functions[0]
    }

    pub fn class(&self) -> Option<&str> {
        self.first().class.as_deref()
    }

    /// Returns the second function of a round trip.
    pub fn decoder(&self) -> Option<&Function> {
        match self.kind {
            EntryKind::RoundTrip | EntryKind::RoundTripApart => self.functions.get(1),
            EntryKind::Function | EntryKind::Class => None,
        }
    }

    /// Returns the functions that a request can call by number. A round trip is one call.
    pub fn numbered(&self) -> &[Function] {
        match self.kind {
            EntryKind::Class => &self.functions,
            _ => &self.functions[..1],
        }
    }

    /// Returns the signatures of the numbered functions, with the types known so far.
    pub fn signatures(&self) -> Vec<Signature> {
        let numbered = self.numbered().iter();
        let mut signatures: Vec<Signature> = numbered.map(|it| it.signature.clone()).collect();
        if self.decoder().is_some() {
            let encoder = &mut signatures[0];
            encoder.returns_nothing = false;
            encoder.result = match encoder.parameters.first() {
                Some(parameter) => parameter.kind.clone(),
                None => Type::Any,
            };
        }
        signatures
    }

    /// Returns the command-line arguments for a reflection-based driver: the kind, the class, and
    /// then each function with its parameters, as in `put,key,value`.
    pub fn to_arguments(&self, class: &str) -> Vec<String> {
        let mut arguments = vec![self.kind.key(), class.to_owned()];
        for function in &self.functions {
            let mut names = function.signature.parameter_names();
            names.insert(0, function.name());
            arguments.push(names.join(","));
        }
        arguments
    }
}

/// Name of a checker function.
pub const CHECK_NAME: &str = "check";
