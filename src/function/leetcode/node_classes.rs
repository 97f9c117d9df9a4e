//! Finds the classes of nodes that a source may use.
//!
//! LeetCode calls many kinds of node just `Node`, and defines the one that a problem needs in a
//! comment of its template. The fields in that comment, or else those that the code uses, tell which
//! kind it is.

use crate::text::{mentions, regex};
use crate::value::NodeKind;

/// A template may have any of these names for its own kind of node.
const NAMES_OF_NODE: [&str; 3] = ["Node", "_Node", "NodeCopy"];

/// A kind is taken if the node has all of its links, so those with the most come first.
const KINDS_OF_NODE: [NodeKind; 11] = [
    NodeKind::QuadTree,
    NodeKind::MultilevelList,
    NodeKind::RandomTree,
    NodeKind::ParentTree,
    NodeKind::NextTree,
    NodeKind::RandomList,
    NodeKind::DoublyList,
    NodeKind::Tree,
    NodeKind::WideTree,
    NodeKind::Graph,
    NodeKind::List,
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodeClass {
    pub name: &'static str,
    pub kind: NodeKind,
}

impl NodeClass {
    /// Lists the classes in the order in which a driver tries to fit them to an object: those with
    /// the most fields first. `ListNode` and `TreeNode` are always among them.
    pub fn all_for(text: &str) -> Vec<NodeClass> {
        let mut classes = Vec::new();
        let usual = [NodeKind::List, NodeKind::Tree].map(NodeClass::of_kind);
        classes.extend(usual.iter().filter(|it| mentions(text, it.name)));
        if NAMES_OF_NODE.iter().any(|name| mentions(text, name))
            && let Some(kind) = kind_of_node(text)
        {
            classes.extend(NAMES_OF_NODE.map(|name| NodeClass { name, kind }));
        }
        classes.extend(usual.iter().filter(|it| !mentions(text, it.name)));
        for class in [NodeKind::Employee, NodeKind::Interval].map(NodeClass::of_kind) {
            if definition_of(class.name, text).is_some_and(|it| has_fields(&it, class.kind, 0)) {
                classes.push(class);
            }
        }
        classes.sort_by_key(|class| std::cmp::Reverse(class.kind.fields().len()));
        classes
    }

    fn of_kind(kind: NodeKind) -> NodeClass {
        NodeClass {
            name: kind.class_name(),
            kind,
        }
    }
}

/// Lists the kinds with their fields for a driver that works by reflection, as in
/// `tree,val,left,right;list,val,next`.
pub fn describe_kinds(classes: &[NodeClass]) -> String {
    let mut kinds = Vec::new();
    for class in classes {
        let mut words = vec![class.kind.key()];
        words.extend(class.kind.fields().iter().map(|it| it.name.to_owned()));
        kinds.push(words.join(","));
    }
    kinds.dedup();
    kinds.join(";")
}

fn kind_of_node(text: &str) -> Option<NodeKind> {
    let defined = NAMES_OF_NODE.iter().find_map(|it| definition_of(it, text));
    // A definition must have every field, while code need not use the value.
    let (words, fields_to_skip) = match defined {
        Some(definition) => (definition, 0),
        None => {
            let uses = regex!(r"(\.|->)\w+").find_iter(text);
            let uses: Vec<&str> = uses.map(|found| found.as_str()).collect();
            (uses.join(" ").to_lowercase(), 1)
        }
    };
    let mut kinds = KINDS_OF_NODE.into_iter();
    kinds.find(|&kind| has_fields(&words, kind, fields_to_skip))
}

/// Returns the definition of a class in lower case, whether it is in the code or in a comment.
fn definition_of(name: &str, text: &str) -> Option<String> {
    let heads = regex!(r"\b(?:class|struct|function|type) (?<name>\w+)\b");
    let head = heads.captures_iter(text).find(|it| &it["name"] == name)?;
    let rest = &text[head.get(0)?.end()..];
    let ending = regex!(r#"\bclass \w|\bfunc |@param|\*/|"""|'''"#).find(rest);
    Some(rest[..ending.map_or(rest.len(), |it| it.start())].to_lowercase())
}

fn has_fields(words: &str, kind: NodeKind, fields_to_skip: usize) -> bool {
    let mut fields = kind.fields().into_iter().skip(fields_to_skip);
    fields.all(|field| mentions(words, &field.name.to_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn the_definition_decides_and_without_one_the_uses_do() {
        let defined = "/* class Node { int val; Node left, right, next; } */ node.random";
        assert_eq!(kind_of_node(defined), Some(NodeKind::NextTree));
        assert_eq!(kind_of_node("a->next->random"), Some(NodeKind::RandomList));
        assert_eq!(kind_of_node("struct Node { int key; Node* next; };"), None);
    }
}
