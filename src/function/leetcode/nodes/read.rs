//! Reads the notations in which LeetCode writes its linked structures.

use super::{Node, Table};
use crate::value::{Holds, NodeKind, Type, Value};
use anyhow::{Context, Result, bail, ensure};

impl Table {
    /// Reads a structure, and numbers its nodes from `first_id`. The first node is the root.
    pub fn read(kind: NodeKind, items: &[Value], first_id: usize) -> Result<Table> {
        let fields = kind.fields();
        let mut builder = Builder {
            link_count: fields.iter().filter(|it| it.holds == Holds::Link).count(),
            first_id,
            table: Table {
                kind,
                root: None,
                nodes: Vec::new(),
            },
        };
        match kind {
            NodeKind::List | NodeKind::DoublyList => builder.chain(items)?,
            NodeKind::MultilevelList => builder.levels_of_chains(items)?,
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

struct Builder {
    table: Table,
    first_id: usize,
    link_count: usize,
}

impl Builder {
    /// Adds a node that links to nothing yet, and returns its position.
    fn add(&mut self, values: Vec<Value>) -> usize {
        let position = self.table.nodes.len();
        self.table.nodes.push(Node {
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

    /// A null ends each level. Every further one moves the next level's parent on by one node.
    fn levels_of_chains(&mut self, items: &[Value]) -> Result<()> {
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
        self.link_randomly(items, &positions)
    }

    fn random_tree(&mut self, items: &[Value]) -> Result<()> {
        let positions = self.level_by_level(items, 2, |builder, item| {
            builder.add_integer(&pair(item)?[0])
        })?;
        self.link_randomly(items, &positions)
    }

    /// Each item is `[value, index]`, where the index counts the items, nulls and all.
    fn link_randomly(&mut self, items: &[Value], positions: &[Option<usize>]) -> Result<()> {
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
        self.level_by_level(items, 2, Builder::add_integer)?;
        Ok(())
    }

    fn quad_tree(&mut self, items: &[Value]) -> Result<()> {
        self.level_by_level(items, 4, |builder, item| {
            let [is_leaf, val] = pair(item)?;
            let truths = [val, is_leaf].map(|flag| Value::Bool(flag.is_truthy()));
            Ok(builder.add(truths.to_vec()))
        })?;
        Ok(())
    }

    /// Each node in turn takes the next `width` items as its children. Returns the position of
    /// each item's node.
    fn level_by_level(
        &mut self,
        items: &[Value],
        width: usize,
        add: fn(&mut Builder, &Value) -> Result<usize>,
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
            if let Some(place) = index.checked_sub(1) {
                let parent = place / width;
                ensure!(parent < position, "{} has no parent", item.brief());
                self.link(parent, Some(place % width), position);
                self.link(position, parent_slot, parent);
            }
        }
        Ok(positions)
    }

    /// The root and then the children of each node in turn are followed by a null.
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

    /// The nodes have the values 1, 2 and so on, and each item lists the neighbours of one.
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
