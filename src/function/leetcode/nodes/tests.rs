//! Tests that each notation survives the trip to a driver, and that broken links are reported.

use super::NodeTable;
use crate::testing::{seeded, value};
use crate::value::{NodeKind, Value};
use pretty_assertions::assert_eq;
use proptest::prelude::*;

fn table(kind: NodeKind, text: &str) -> NodeTable {
    NodeTable::read(kind, value(text).as_list().unwrap(), 7).unwrap()
}

/// Returns the notation, or the error message.
fn written(table: &NodeTable, is_circular: bool) -> String {
    match NodeTable::from_wire(&table.to_wire())
        .unwrap()
        .write(is_circular)
    {
        Ok(value) => value.to_string(),
        Err(error) => error.message,
    }
}

#[test]
fn each_notation_is_written_as_it_was_read() {
    for (kind, text) in [
        (NodeKind::List, "[]"),
        (NodeKind::DoublyList, "[1,2,3]"),
        (NodeKind::RandomList, "[[7,null],[8,2],[9,2]]"),
        (NodeKind::ParentTree, "[1,null,2,3]"),
        (NodeKind::RandomTree, "[[1,null],null,[4,3],[7,0]]"),
        (NodeKind::WideTree, "[1,null,2,3,null,null,4,5]"),
        (NodeKind::QuadTree, "[[0,1],[1,0],[1,1],[1,1],[1,0]]"),
        (NodeKind::Graph, "[[2,3],[1],[1]]"),
        (NodeKind::Employee, "[1,5,[2,3]]"),
    ] {
        assert_eq!(written(&table(kind, text), false), text);
    }
}

#[test]
fn a_table_has_ids_for_links() {
    let wire = table(NodeKind::MultilevelList, "[1,2,null,null,3]").to_wire();
    let rows = "[7,[7,1,-1,8,-1],[8,2,7,-1,9],[9,3,-1,-1,-1]]";
    assert_eq!(
        wire.to_string(),
        format!(r#"{{"$multilevel_list":{rows}}}"#)
    );
}

#[test]
fn a_broken_link_is_reported() {
    let mut list = table(NodeKind::DoublyList, "[1,2,3]");
    assert_eq!(
        written(&list, true),
        "the result's node 3 does not link back to the head"
    );
    list.close_list_at(0);
    assert_eq!(written(&list, true), "[1,2,3]");
    assert_eq!(
        written(&list, false),
        "the list that was returned has a cycle"
    );
    list.nodes[1].links[0] = None;
    assert_eq!(
        written(&list, true),
        "the result's node 2 has a wrong `prev`"
    );

    let unflattened = table(NodeKind::MultilevelList, "[1,null,2]");
    assert_eq!(
        written(&unflattened, false),
        "the result's node 1 still has a child"
    );
    let unlinked = table(NodeKind::NextTree, "[1,2,3]");
    assert_eq!(written(&unlinked, false), r##"[1,"#",2,"#"]"##);
}

#[test]
fn links_outside_the_notation_are_checked_too() {
    let mut tree = table(NodeKind::ParentTree, "[1,2,3]");
    let slot = tree.slot("parent").unwrap();
    tree.nodes[2].links[slot] = Some(1);
    assert_eq!(
        written(&tree, false),
        "the result's node 3 has a wrong `parent`"
    );
    let mut graph = table(NodeKind::Graph, "[[2],[1]]");
    graph.root = Some(1);
    assert_eq!(
        written(&graph, false),
        "the result's node 2 is returned in place of node 1"
    );
}

#[test]
fn a_tree_may_share_a_node_but_not_lead_back_to_one() {
    let mut tree = table(NodeKind::Tree, "[1,2]");
    tree.nodes[0].links[1] = Some(1);
    assert_eq!(written(&tree, false), "[1,2,2]");
    tree.nodes[1].links[0] = Some(0);
    assert_eq!(
        written(&tree, false),
        "the tree that was returned has a cycle"
    );
}

const KINDS: [NodeKind; 7] = [
    NodeKind::MultilevelList,
    NodeKind::RandomList,
    NodeKind::NextTree,
    NodeKind::RandomTree,
    NodeKind::WideTree,
    NodeKind::QuadTree,
    NodeKind::Graph,
];

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_notation_and_no_link_causes_a_panic_or_a_hang(
        kind in prop::sample::select(&KINDS[..]),
        text in r"\[((null|[0-3]),){0,7}\]|\[((null|\[[0-3],(null|[0-3])\]),){0,6}\]",
        (from, slot, to) in (0..4_usize, 0..4_usize, 0..4_usize),
    ) {
        if let Ok(mut table) = NodeTable::read(kind, value(&text).as_list().unwrap(), 0) {
            let count = table.nodes.len();
            if from < count && to < count && slot < table.nodes[from].links.len() {
                table.nodes[from].links[slot] = Some(to);
            }
            match table.write(false) {
                Ok(written) => prop_assert_eq!(written == Value::list(Vec::new()), count == 0),
                Err(error) => prop_assert!(error.message.starts_with("the ")),
            }
        }
    }
}
