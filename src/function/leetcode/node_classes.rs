//! Finds the node classes that a source may use.
//!
//! LeetCode calls many kinds of node just `Node`, and defines the one that a problem needs in a
//! comment in its template. The kind is inferred from the fields in that comment, or else from the
//! fields that the code uses.

use crate::text::{mentions, regex};
use crate::value::NodeKind;

/// Names that a template may give to a problem-specific node.
const NODE_NAMES: [&str; 3] = ["Node", "_Node", "NodeCopy"];

/// Kinds in matching order. The first whose links are all present wins, so larger kinds come first.
const NODE_KINDS: [NodeKind; 11] = [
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
    /// Returns the classes in the order that a driver tries them on an object: most fields first.
    /// `ListNode` and `TreeNode` are always included.
    pub fn all_for(text: &str) -> Vec<NodeClass> {
        let mut classes = Vec::new();
        let standard = [NodeKind::List, NodeKind::Tree].map(NodeClass::of_kind);
        classes.extend(standard.iter().filter(|it| mentions(text, it.name)));
        if NODE_NAMES.iter().any(|name| mentions(text, name))
            && let Some(kind) = infer_node_kind(text)
        {
            classes.extend(NODE_NAMES.map(|name| NodeClass { name, kind }));
        }
        classes.extend(standard.iter().filter(|it| !mentions(text, it.name)));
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

/// Encodes the kinds and their fields for a reflection-based driver, as in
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

fn infer_node_kind(text: &str) -> Option<NodeKind> {
    let defined = NODE_NAMES.iter().find_map(|it| definition_of(it, text));
    // A definition must have every field, but code need not use the value field.
    let (words, fields_to_skip) = match defined {
        Some(definition) => (definition, 0),
        None => {
            let uses = regex!(r"(\.|->)\w+").find_iter(text);
            let uses: Vec<&str> = uses.map(|found| found.as_str()).collect();
            (uses.join(" ").to_lowercase(), 1)
        }
    };
    let mut kinds = NODE_KINDS.into_iter();
    kinds.find(|&kind| has_fields(&words, kind, fields_to_skip))
}

/// Returns the definition of a class in lower case, whether it is in the code or in a comment.
fn definition_of(name: &str, text: &str) -> Option<String> {
    let heads = regex!(r"\b(?:class|struct|function|type) (?<name>\w+)\b");
    let head = heads.captures_iter(text).find(|it| &it["name"] == name)?;
    let rest = &text[head.get(0)?.end()..];
    let end = regex!(r#"\bclass \w|\bfunc |@param|\*/|"""|'''"#).find(rest);
    Some(rest[..end.map_or(rest.len(), |it| it.start())].to_lowercase())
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
    fn the_kind_comes_from_the_definition_or_else_from_the_uses() {
        let defined = "/* class Node { int val; Node left, right, next; } */ node.random";
        assert_eq!(infer_node_kind(defined), Some(NodeKind::NextTree));
        assert_eq!(
            infer_node_kind("a->next->random"),
            Some(NodeKind::RandomList)
        );
        assert_eq!(
            infer_node_kind("struct Node { int key; Node* next; };"),
            None
        );
    }
}
