//! The types of parameters and results, in a form that all languages share.
//!
//! A compiled solution reports its types in the JSON form of `Type`, so the names of the variants
//! are part of the protocol with the *drivers*, our code that calls a solution in each language.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A scalar type carries the name that the user's language gives it, for messages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Type {
    /// The source does not say what the type is.
    Any,
    /// The type is unknown, but it may be a node, so null and `[]` mean the same.
    AnyOrNode,
    Bool,
    Int {
        name: String,
        signed: bool,
        bits: u32,
    },
    Float(String),
    /// This is one character. The number is the highest code point that the type holds.
    Char(u32),
    Str(String),
    List(Box<Type>),
    /// This is a list of a fixed length.
    Array(Box<Type>, usize),
    Tuple(Vec<Type>),
    Option(Box<Type>),
    /// The keys are strings, and this is the type of the values.
    Map(Box<Type>),
    /// This is LeetCode's linked list, which a case writes as a list.
    ListNode,
    /// This is LeetCode's binary tree, which a case writes level by level, with nulls.
    TreeNode,
}

impl Type {
    /// Makes a signed integer type that belongs to no language.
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

    /// Returns what LeetCode calls this type, if it is one of its nodes.
    pub fn node_name(&self) -> Option<&'static str> {
        match self {
            Type::ListNode => Some("ListNode"),
            Type::TreeNode => Some("TreeNode"),
            _ => None,
        }
    }

    /// Says whether a case writes a value of this type as a list.
    pub fn is_written_as_list(&self) -> bool {
        matches!(
            self,
            Type::List(_) | Type::Array(..) | Type::Tuple(_) | Type::ListNode | Type::TreeNode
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
            Type::ListNode => f.write_str("a ListNode, written as a list"),
            Type::TreeNode => f.write_str("a TreeNode, written as a list"),
        }
    }
}
