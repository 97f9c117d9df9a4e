//! The types of parameters and results, in a form that all languages share.
//!
//! A compiled solution reports its types as the JSON form of [`Type`], so the variant names are
//! part of the protocol with the drivers: our code that calls a solution in each language.

use super::NodeKind;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The type of a value. A scalar type carries its name in the user's language, for messages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Type {
    /// A type that the source does not declare.
    Any,
    /// An unknown type that may be a node, so null and `[]` are equivalent.
    AnyOrNode,
    Bool,
    Int {
        name: String,
        signed: bool,
        bits: u32,
    },
    Float(String),
    /// One character, with the highest code point that the type holds.
    Char(u32),
    Str(String),
    List(Box<Type>),
    /// A list of fixed length.
    Array(Box<Type>, usize),
    Tuple(Vec<Type>),
    Option(Box<Type>),
    /// A map from strings to values of the given type.
    Map(Box<Type>),
    /// A linked structure, written as a list in a case.
    Node(NodeKind),
}

impl Type {
    /// Creates a language-neutral signed integer type.
    pub fn integer(bits: u32) -> Type {
        Type::Int {
            name: "an integer".to_owned(),
            signed: true,
            bits,
        }
    }

    pub fn list_of(item: Type) -> Type {
        Type::List(Box::new(item))
    }

    /// Returns LeetCode's name for this type, if it is a node.
    pub fn node_name(&self) -> Option<&'static str> {
        match self {
            Type::Node(kind) => Some(kind.class_name()),
            _ => None,
        }
    }

    /// Returns the kind of the first node that this type is or holds.
    pub fn node_inside(&self) -> Option<NodeKind> {
        match self {
            Type::Node(kind) => Some(*kind),
            Type::List(inner) | Type::Array(inner, _) | Type::Option(inner) | Type::Map(inner) => {
                inner.node_inside()
            }
            Type::Tuple(fields) => fields.iter().find_map(Type::node_inside),
            _ => None,
        }
    }

    pub fn holds_nodes(&self) -> bool {
        self.node_inside().is_some()
    }

    /// Returns the type of an item of a value of this type.
    pub fn item_at(&self, index: usize) -> &Type {
        match self {
            Type::List(item) | Type::Array(item, _) | Type::Map(item) => item,
            Type::Option(inner) => inner.item_at(index),
            Type::Tuple(fields) if index < fields.len() => &fields[index],
            _ => &Type::Any,
        }
    }

    /// Returns whether a case writes a value of this type as a list.
    pub fn is_written_as_list(&self) -> bool {
        matches!(
            self,
            Type::List(_) | Type::Array(..) | Type::Tuple(_) | Type::Node(_)
        )
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Any | Type::AnyOrNode => f.write_str("any value"),
            Type::Bool => f.write_str("true or false"),
            Type::Int { name, .. } | Type::Float(name) | Type::Str(name) => f.write_str(name),
            Type::Char(..0x80) => f.write_str("one ASCII character"),
            Type::Char(_) => f.write_str("one character"),
            Type::List(item) => write!(f, "a list of {item}"),
            Type::Array(item, length) => write!(f, "a list of {length} × {item}"),
            Type::Tuple(fields) => {
                let fields: Vec<String> = fields.iter().map(Type::to_string).collect();
                write!(f, "({})", fields.join(", "))
            }
            Type::Option(inner) => write!(f, "{inner} or null"),
            Type::Map(item) => write!(f, "an object of {item}"),
            Type::Node(kind) => write!(f, "a {}, written as a list", kind.class_name()),
        }
    }
}
