//! The kinds of node that LeetCode's functions take and return, with their fields.
//!
//! Every language generates its classes and looks up fields from this one table.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NodeKind {
    List,
    DoublyList,
    /// A doubly linked list in which any node may have another such list as its child.
    MultilevelList,
    RandomList,
    Tree,
    /// A binary tree in which each node also links to the next one on its level.
    NextTree,
    ParentTree,
    RandomTree,
    /// An N-ary tree.
    WideTree,
    QuadTree,
    Graph,
    Employee,
    Interval,
}

/// The type of a node's field.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Holds {
    Integer,
    Bool,
    Integers,
    Link,
    Links,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct NodeField {
    pub name: &'static str,
    pub holds: Holds,
}

impl NodeKind {
    /// Returns the fields in the order of LeetCode's constructor. The links come last.
    pub fn fields(self) -> Vec<NodeField> {
        use Holds::{Bool, Integer, Integers, Link, Links};
        let val = ("val", Integer);
        let (left, right) = (("left", Link), ("right", Link));
        let (prev, next) = (("prev", Link), ("next", Link));
        let fields = match self {
            NodeKind::List => vec![val, next],
            NodeKind::DoublyList => vec![val, prev, next],
            NodeKind::MultilevelList => vec![val, prev, next, ("child", Link)],
            NodeKind::RandomList => vec![val, next, ("random", Link)],
            NodeKind::Tree => vec![val, left, right],
            NodeKind::NextTree => vec![val, left, right, next],
            NodeKind::ParentTree => vec![val, left, right, ("parent", Link)],
            NodeKind::RandomTree => vec![val, left, right, ("random", Link)],
            NodeKind::WideTree => vec![val, ("children", Links)],
            NodeKind::QuadTree => vec![
                ("val", Bool),
                ("isLeaf", Bool),
                ("topLeft", Link),
                ("topRight", Link),
                ("bottomLeft", Link),
                ("bottomRight", Link),
            ],
            NodeKind::Graph => vec![val, ("neighbors", Links)],
            NodeKind::Employee => vec![
                ("id", Integer),
                ("importance", Integer),
                ("subordinates", Integers),
            ],
            NodeKind::Interval => vec![("start", Integer), ("end", Integer)],
        };
        let fields = fields.into_iter();
        fields
            .map(|(name, holds)| NodeField { name, holds })
            .collect()
    }

    /// Returns the name of this kind in the driver protocol.
    pub fn key(self) -> String {
        let name = serde_json::json!(self);
        name.as_str().unwrap_or_default().to_owned()
    }

    pub fn from_key(key: &str) -> Option<NodeKind> {
        serde_json::from_value(key.into()).ok()
    }

    /// Returns LeetCode's usual name for the class.
    pub fn class_name(self) -> &'static str {
        match self {
            NodeKind::List => "ListNode",
            NodeKind::Tree => "TreeNode",
            NodeKind::Employee => "Employee",
            NodeKind::Interval => "Interval",
            _ => "Node",
        }
    }
}
