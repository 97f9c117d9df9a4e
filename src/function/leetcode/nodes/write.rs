//! Writes a returned node table in LeetCode's notation, and reports links that break its structure.

use super::NodeTable;
use crate::function::BadResult;
use crate::inputs::generate::MAX_INPUT_VALUES;
use crate::inputs::order;
use crate::value::{NodeKind, Value};
use std::collections::HashMap;

/// Marker that ends each level of a tree written along its `next` links.
const END_OF_LEVEL: &str = "#";

type WrittenItems = Result<Vec<Value>, BadResult>;

impl NodeTable {
    /// Writes the structure in its notation. If `is_circular`, a list must lead back to its head,
    /// and a tree must have become such a list, linked by `left` and `right`.
    pub fn write(&self, is_circular: bool) -> Result<Value, BadResult> {
        let Some(root) = self.root else {
            return Ok(Value::list(Vec::new()));
        };
        let items = match self.kind {
            NodeKind::List | NodeKind::DoublyList | NodeKind::MultilevelList => {
                self.list(root, ["prev", "next"], is_circular)?
            }
            NodeKind::Tree if is_circular => self.list(root, ["left", "right"], true)?,
            NodeKind::RandomList => {
                let chain = self.chain(root, "next", false)?;
                self.with_random_links(&chain.into_iter().map(Some).collect::<Vec<_>>())?
            }
            NodeKind::Tree | NodeKind::ParentTree => {
                let order = self.level_order(root, 2)?;
                self.ensure_parents_match(&order)?;
                order.into_iter().map(|link| self.value_at(link)).collect()
            }
            NodeKind::RandomTree => self.with_random_links(&self.level_order(root, 2)?)?,
            NodeKind::NextTree => self.along_next_links(root)?,
            NodeKind::QuadTree => self.quad_tree(root)?,
            NodeKind::WideTree => self.wide_tree(root)?,
            NodeKind::Graph => self.graph(root)?,
            NodeKind::Employee | NodeKind::Interval => self.nodes[root].values.clone(),
        };
        Ok(Value::list(items))
    }

    pub fn value_at(&self, link: Option<usize>) -> Value {
        link.map_or(Value::Null, |it| self.nodes[it].values[0].clone())
    }

    fn error_at(&self, position: usize, what: &str) -> BadResult {
        let value = self.nodes[position].values[0].brief();
        BadResult::wrong(format!("the result's node {value} {what}"))
    }

    /// Returns the nodes reached by following one link from `head`.
    fn chain(&self, head: usize, link: &str, is_circular: bool) -> Result<Vec<usize>, BadResult> {
        let slot = self.slot(link).unwrap_or_default();
        let mut chain = vec![head];
        let mut last = head;
        loop {
            last = match self.nodes[last].links[slot] {
                None if is_circular => {
                    return Err(self.error_at(last, "does not link back to the head"));
                }
                None => return Ok(chain),
                Some(next) if is_circular && next == head => return Ok(chain),
                Some(_) if chain.len() == self.nodes.len() => return Err(BadResult::cycle("list")),
                Some(next) => next,
            };
            chain.push(last);
        }
    }

    fn list(&self, head: usize, [backward, forward]: [&str; 2], is_circular: bool) -> WrittenItems {
        let chain = self.chain(head, forward, is_circular)?;
        let (backward_slot, child_slot) = (self.slot(backward), self.slot("child"));
        let mut previous = None;
        if is_circular {
            previous = chain.last().copied();
        }
        let mut values = Vec::new();
        for position in chain {
            let links = &self.nodes[position].links;
            if backward_slot.is_some_and(|slot| links[slot] != previous) {
                return Err(self.error_at(position, &format!("has a wrong `{backward}`")));
            }
            if child_slot.is_some_and(|slot| links[slot].is_some()) {
                return Err(self.error_at(position, "still has a child"));
            }
            previous = Some(position);
            values.push(self.value_at(previous));
        }
        Ok(values)
    }

    /// Fails if the first `width` links of the nodes form a cycle. Two parents may share a child,
    /// as they do in a memoised result.
    fn ensure_has_no_cycle(&self, width: usize) -> Result<(), BadResult> {
        let children_of = |position: usize| self.nodes[position].links.iter().take(width).flatten();
        let mut parents_left = vec![0; self.nodes.len()];
        for &child in (0..self.nodes.len()).flat_map(children_of) {
            parents_left[child] += 1;
        }
        let mut free: Vec<usize> = (0..self.nodes.len()).collect();
        free.retain(|&position| parents_left[position] == 0);
        while let Some(position) = free.pop() {
            for &child in children_of(position) {
                parents_left[child] -= 1;
                if parents_left[child] == 0 {
                    free.push(child);
                }
            }
        }
        if parents_left.iter().any(|&count| count > 0) {
            return Err(BadResult::cycle("tree"));
        }
        Ok(())
    }

    /// Checks the `parent` links. The root's is ignored, since the result may be a subtree.
    fn ensure_parents_match(&self, order: &[Option<usize>]) -> Result<(), BadResult> {
        let Some(slot) = self.slot("parent") else {
            return Ok(());
        };
        for &parent in order.iter().flatten() {
            for &child in self.nodes[parent].links[..2].iter().flatten() {
                if self.nodes[child].links[slot] != Some(parent) {
                    return Err(self.error_at(child, "has a wrong `parent`"));
                }
            }
        }
        Ok(())
    }

    /// Returns the nodes in level order, following the first `width` links of each.
    fn level_order(&self, root: usize, width: usize) -> Result<Vec<Option<usize>>, BadResult> {
        self.ensure_has_no_cycle(width)?;
        let mut order = vec![Some(root)];
        self.add_children(&mut order, |links| links[..width].to_vec())?;
        Ok(order)
    }

    /// Appends the `children` of each listed node, breadth first, and drops trailing gaps.
    fn add_children(
        &self,
        order: &mut Vec<Option<usize>>,
        children: impl Fn(&[Option<usize>]) -> Vec<Option<usize>>,
    ) -> Result<(), BadResult> {
        let mut next = 0;
        while let Some(&link) = order.get(next) {
            if let Some(position) = link {
                order.extend(children(&self.nodes[position].links));
            }
            if order.len() > MAX_INPUT_VALUES.max(5 * self.nodes.len()) {
                return Err(BadResult::wrong(
                    "the result repeats its nodes too often to write",
                ));
            }
            next += 1;
        }
        while order.last() == Some(&None) {
            order.pop();
        }
        Ok(())
    }

    fn wide_tree(&self, root: usize) -> WrittenItems {
        self.ensure_has_no_cycle(usize::MAX)?;
        let mut order = vec![Some(root), None];
        self.add_children(&mut order, |links| [links, &[None]].concat())?;
        Ok(order.into_iter().map(|it| self.value_at(it)).collect())
    }

    fn quad_tree(&self, root: usize) -> WrittenItems {
        let mut items = Vec::new();
        for link in self.level_order(root, 4)? {
            items.push(match link.map(|it| &self.nodes[it].values[..]) {
                Some([val, is_leaf]) => quad_item(is_leaf, val),
                _ => Value::Null,
            });
        }
        Ok(items)
    }

    fn with_random_links(&self, order: &[Option<usize>]) -> WrittenItems {
        let slot = self.slot("random").unwrap_or_default();
        let indices: HashMap<Option<usize>, i128> = order.iter().copied().zip(0..).collect();
        let mut items = Vec::new();
        for &link in order {
            let Some(position) = link else {
                items.push(Value::Null);
                continue;
            };
            let index = match self.nodes[position].links[slot] {
                None => Value::Null,
                target => match indices.get(&target) {
                    Some(&index) => Value::Int(index),
                    None => return Err(self.error_at(position, "has a `random` outside it")),
                },
            };
            items.push(Value::list(vec![self.value_at(link), index]));
        }
        Ok(items)
    }

    /// Writes each level by following `next` from its leftmost node.
    fn along_next_links(&self, root: usize) -> WrittenItems {
        self.ensure_has_no_cycle(2)?;
        let mut items = Vec::new();
        let mut level = vec![root];
        while let Some(&leftmost) = level.first() {
            for position in self.chain(leftmost, "next", false)? {
                items.push(self.value_at(Some(position)));
            }
            items.push(Value::Str(END_OF_LEVEL.to_owned()));
            let children = level.iter().flat_map(|&it| &self.nodes[it].links[..2]);
            level = children.flatten().copied().take(self.nodes.len()).collect();
        }
        Ok(items)
    }

    fn graph(&self, root: usize) -> WrittenItems {
        if self.nodes[root].values[0] != Value::Int(1) {
            return Err(self.error_at(root, "is returned in place of node 1"));
        }
        let mut positions: Vec<usize> = (0..self.nodes.len()).collect();
        positions.sort_by_key(|&position| self.nodes[position].values[0].as_int());
        let mut rows = Vec::new();
        for (number, position) in (1..).zip(positions) {
            match self.nodes[position].values[0].as_int() {
                Some(value) if value == number => {}
                Some(value) if value > number => {
                    return Err(BadResult::wrong(format!("the result has no node {number}")));
                }
                _ => return Err(self.error_at(position, "is one too many")),
            }
            let links = self.nodes[position].links.iter();
            let mut neighbours: Vec<Value> = links.map(|&link| self.value_at(link)).collect();
            neighbours.sort_by(order::compare);
            rows.push(Value::list(neighbours));
        }
        Ok(rows)
    }
}

/// Writes a quad tree node. Only a leaf's value is meaningful, so any other node gets 1.
fn quad_item(is_leaf: &Value, val: &Value) -> Value {
    let flags = [is_leaf.is_truthy(), val.is_truthy() || !is_leaf.is_truthy()];
    Value::list(flags.map(|flag| Value::Int(flag.into())).to_vec())
}

/// Rewrites an expected structure as [`NodeTable::write`] would, where the notation is ambiguous.
pub fn normalise_expected(kind: NodeKind, expected: &mut Value) {
    let Value::List(items) = expected else {
        return;
    };
    for item in items {
        match (kind, &mut *item) {
            (NodeKind::Graph, Value::List(neighbours)) => neighbours.sort_by(order::compare),
            (NodeKind::QuadTree, Value::List(pair)) if pair.len() == 2 => {
                *item = quad_item(&pair[0], &pair[1]);
            }
            _ => {}
        }
    }
}
