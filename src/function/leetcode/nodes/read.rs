//! Parses LeetCode's notations for linked structures.

use super::{NodeTable, TableNode};
use crate::value::{Holds, NodeKind, Type, Value};
use anyhow::{Context, Result, bail, ensure};

impl NodeTable {
    /// Reads a structure, and numbers its nodes from `first_id`. The first node is the root.
    pub fn read(kind: NodeKind, items: &[Value], first_id: usize) -> Result<NodeTable> {
        let fields = kind.fields();
        let mut builder = TableBuilder {
            link_count: fields.iter().filter(|it| it.holds == Holds::Link).count(),
            first_id,
            table: NodeTable {
                kind,
                root: None,
                nodes: Vec::new(),
            },
        };
        match kind {
            NodeKind::List | NodeKind::DoublyList => builder.chain(items)?,
            NodeKind::MultilevelList => builder.multilevel_list(items)?,
            NodeKind::RandomList => builder.random_list(items)?,
            NodeKind::Tree | NodeKind::NextTree | NodeKind::ParentTree => builder.tree(items)?,
            NodeKind::RandomTree => builder.random_tree(items)?,
            NodeKind::QuadTree => builder.quad_tree(items)?,
            NodeKind::WideTree => builder.wide_tree(items)?,
            NodeKind::Graph => builder.graph(items)?,
            NodeKind::Employee | NodeKind::Interval => builder.record(items)?,
        }
        if !builder.table.nodes.is_empty() {
            builder.table.root = Some(0);
        }
        Ok(builder.table)
    }
}

struct TableBuilder {
    table: NodeTable,
    first_id: usize,
    link_count: usize,
}

impl TableBuilder {
    /// Adds an unlinked node and returns its position.
    fn add(&mut self, values: Vec<Value>) -> usize {
        let position = self.table.nodes.len();
        self.table.nodes.push(TableNode {
            id: self.first_id + position,
            values,
            links: vec![None; self.link_count],
        });
        position
    }

    fn add_integer(&mut self, value: &Value) -> Result<usize> {
        let mut value = value.clone();
        Type::integer(32).fit(&mut value, "a node's value")?;
        Ok(self.add(vec![value]))
    }

    /// Sets a link, if this kind of node has that slot.
    fn link(&mut self, from: usize, slot: Option<usize>, to: usize) {
        if let Some(slot) = slot {
            self.table.nodes[from].links[slot] = Some(to);
        }
    }

    fn chain(&mut self, items: &[Value]) -> Result<()> {
        let (prev, next) = (self.table.slot("prev"), self.table.slot("next"));
        for (index, item) in items.iter().enumerate() {
            let position = self.add_integer(item)?;
            if index > 0 {
                self.link(position - 1, next, position);
                self.link(position, prev, position - 1);
            }
        }
        Ok(())
    }

    /// Reads a multilevel list. A null ends each level, and each extra null moves the next level's
    /// parent one node along.
    fn multilevel_list(&mut self, items: &[Value]) -> Result<()> {
        let mut above = 0..0;
        let mut nulls = 0;
        for level in items.split(|item| *item == Value::Null) {
            if level.is_empty() {
                nulls += 1;
                continue;
            }
            let first = self.table.nodes.len();
            self.chain(level)?;
            if first > 0 {
                let parent = above.nth(nulls).context("a level has no parent")?;
                self.link(parent, self.table.slot("child"), first);
            }
            above = first..self.table.nodes.len();
            nulls = 0;
        }
        Ok(())
    }

    fn random_list(&mut self, items: &[Value]) -> Result<()> {
        let mut values = Vec::new();
        for item in items {
            values.push(pair(item)?[0].clone());
        }
        self.chain(&values)?;
        let positions: Vec<Option<usize>> = (0..items.len()).map(Some).collect();
        self.set_random_links(items, &positions)
    }

    fn random_tree(&mut self, items: &[Value]) -> Result<()> {
        let positions = self.level_order(items, 2, |builder, item| {
            builder.add_integer(&pair(item)?[0])
        })?;
        self.set_random_links(items, &positions)
    }

    /// Sets the `random` links. Each item is `[value, index]`, where the index counts null items
    /// too.
    fn set_random_links(&mut self, items: &[Value], positions: &[Option<usize>]) -> Result<()> {
        let random = self.table.slot("random");
        for (item, position) in items.iter().zip(positions) {
            let Some(position) = *position else {
                continue;
            };
            let index = &pair(item)?[1];
            if *index == Value::Null {
                continue;
            }
            let target = index_below(index, positions.len()).and_then(|index| positions[index]);
            let target = target.with_context(|| format!("there is no node at index {index}"))?;
            self.link(position, random, target);
        }
        Ok(())
    }

    fn tree(&mut self, items: &[Value]) -> Result<()> {
        self.level_order(items, 2, TableBuilder::add_integer)?;
        Ok(())
    }

    fn quad_tree(&mut self, items: &[Value]) -> Result<()> {
        self.level_order(items, 4, |builder, item| {
            let [is_leaf, val] = pair(item)?;
            let flags = [val, is_leaf].map(|flag| Value::Bool(flag.is_truthy()));
            Ok(builder.add(flags.to_vec()))
        })?;
        Ok(())
    }

    /// Reads a tree in level order, with `width` children per node. Returns each item's node
    /// position.
    fn level_order(
        &mut self,
        items: &[Value],
        width: usize,
        add: fn(&mut TableBuilder, &Value) -> Result<usize>,
    ) -> Result<Vec<Option<usize>>> {
        let parent_slot = self.table.slot("parent");
        let mut positions = Vec::new();
        for (index, item) in items.iter().enumerate() {
            if *item == Value::Null {
                positions.push(None);
                continue;
            }
            let position = add(self, item)?;
            positions.push(Some(position));
            if let Some(child_index) = index.checked_sub(1) {
                let parent = child_index / width;
                ensure!(parent < position, "{} has no parent", item.brief());
                self.link(parent, Some(child_index % width), position);
                self.link(position, parent_slot, parent);
            }
        }
        Ok(positions)
    }

    /// Reads an n-ary tree. A null follows the root, and each node's group of children.
    fn wide_tree(&mut self, items: &[Value]) -> Result<()> {
        for (index, group) in items.split(|item| *item == Value::Null).enumerate() {
            let first = self.table.nodes.len();
            for item in group {
                let position = self.add_integer(item)?;
                match index.checked_sub(1) {
                    None if position == 0 => {}
                    Some(parent) if parent < first => {
                        self.table.nodes[parent].links.push(Some(position));
                    }
                    _ => bail!("{item} has no parent; a null follows the root and each family"),
                }
            }
        }
        Ok(())
    }

    /// Reads an adjacency list. The nodes have the values 1, 2 and so on.
    fn graph(&mut self, items: &[Value]) -> Result<()> {
        for (value, item) in (1..).zip(items) {
            let position = self.add(vec![Value::Int(value)]);
            let neighbours = item.as_list().context("expected a list for each node")?;
            for neighbour in neighbours {
                let target =
                    index_below(neighbour, items.len() + 1).and_then(|it| it.checked_sub(1));
                let target = target.with_context(|| format!("there is no node {neighbour}"))?;
                self.table.nodes[position].links.push(Some(target));
            }
        }
        Ok(())
    }

    fn record(&mut self, items: &[Value]) -> Result<()> {
        let mut types = Vec::new();
        for field in self.table.kind.fields() {
            types.push(match field.holds {
                Holds::Integers => Type::list_of(Type::integer(32)),
                _ => Type::integer(32),
            });
        }
        let mut record = Value::list(items.to_vec());
        Type::Tuple(types).fit(&mut record, self.table.kind.class_name())?;
        self.add(record.as_list().unwrap_or_default().to_vec());
        Ok(())
    }
}

fn pair(item: &Value) -> Result<&[Value; 2]> {
    let pair = item.as_list().and_then(|items| items.try_into().ok());
    pair.with_context(|| format!("expected a pair for each node, found {}", item.brief()))
}

fn index_below(value: &Value, length: usize) -> Option<usize> {
    let index = usize::try_from(value.as_int()?).ok()?;
    if index < length { Some(index) } else { None }
}
