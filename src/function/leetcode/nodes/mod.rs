//! Represents a linked structure as a flat table of nodes, in which a link is an index.
//!
//! [`NodeTable::read`] parses the notation of a case, and [`NodeTable::write`] does the reverse. On
//! the wire to and from a driver, a table is `{"$KIND": [ROOT, ROW...]}`. A row is a node's id
//! followed by its fields, a link is an id, and -1 is null.

mod read;
#[cfg(test)]
mod tests;
mod write;

pub use write::normalise_expected;

use crate::value::{Holds, NodeKind, Value};
use std::collections::{BTreeMap, HashMap};

/// Prefix of a table's key, which distinguishes it from the user's own objects.
const TABLE_MARK: char = '$';

const NO_NODE: i128 = -1;

pub struct NodeTable {
    pub kind: NodeKind,
    pub root: Option<usize>,
    pub nodes: Vec<TableNode>,
}

#[derive(Clone)]
pub struct TableNode {
    /// The driver's id for the node. An input node keeps its id in the result.
    pub id: usize,
    /// The fields that are not links.
    pub values: Vec<Value>,
    /// The link fields in order, or the items of the node's single list of links.
    pub links: Vec<Option<usize>>,
}

impl NodeTable {
    /// Returns a field's index among a node's links, if this kind has the field.
    fn slot(&self, name: &str) -> Option<usize> {
        let fields = self.kind.fields().into_iter();
        let mut links = fields.filter(|field| field.holds == Holds::Link);
        links.position(|field| field.name == name)
    }

    pub fn position_of_value(&self, value: &Value) -> Option<usize> {
        self.nodes.iter().position(|node| node.values[0] == *value)
    }

    /// Links the last node of a list to the one at `position`.
    pub fn close_list_at(&mut self, position: usize) {
        let Some(last) = self.nodes.len().checked_sub(1) else {
            return;
        };
        let is_list = matches!(self.kind, NodeKind::List | NodeKind::DoublyList);
        if is_list && let Some(next) = self.slot("next") {
            self.nodes[last].links[next] = Some(position);
        }
        if is_list && let Some(prev) = self.slot("prev") {
            self.nodes[position].links[prev] = Some(last);
        }
    }

    /// Encodes the table for a driver.
    pub fn to_wire(&self) -> Value {
        let fields = self.kind.fields();
        let has_list_of_links = fields.iter().any(|field| field.holds == Holds::Links);
        let mut rows = vec![self.id_at(self.root)];
        for node in &self.nodes {
            let mut row = vec![Value::Int(node.id as i128)];
            row.extend(node.values.iter().cloned());
            let links = node.links.iter().map(|&link| self.id_at(link));
            if has_list_of_links {
                row.push(Value::List(links.collect()));
            } else {
                row.extend(links);
            }
            rows.push(Value::list(row));
        }
        marked(self.kind, rows)
    }

    /// Encodes a table with no rows, which refers to a node of an earlier argument.
    pub fn reference_to(&self, position: usize) -> Value {
        marked(self.kind, vec![self.id_at(Some(position))])
    }

    fn id_at(&self, link: Option<usize>) -> Value {
        Value::Int(link.map_or(NO_NODE, |position| self.nodes[position].id as i128))
    }

    /// Decodes a table from a driver. Returns `None` for any other value.
    pub fn from_wire(value: &Value) -> Option<NodeTable> {
        let Value::Map(fields) = value else {
            return None;
        };
        let (key, items) = fields.first_key_value()?;
        let kind = NodeKind::from_key(key.strip_prefix(TABLE_MARK)?)?;
        let (root, rows) = items.as_list()?.split_first()?;
        let rows: Vec<&[Value]> = rows.iter().map(Value::as_list).collect::<Option<_>>()?;
        let mut positions = HashMap::new();
        for (position, row) in rows.iter().enumerate() {
            positions.insert(row.first()?.as_int()?, position);
        }
        let position_of = |id: &Value| positions.get(&id.as_int()?).copied();

        let fields = kind.fields();
        let mut nodes = Vec::new();
        for row in rows {
            let mut node = TableNode {
                id: usize::try_from(row[0].as_int()?).ok()?,
                values: Vec::new(),
                links: Vec::new(),
            };
            for (index, field) in fields.iter().enumerate() {
                let cell = row.get(index + 1)?;
                match field.holds {
                    Holds::Link => node.links.push(position_of(cell)),
                    Holds::Links => {
                        let ids = cell.as_list().unwrap_or_default();
                        node.links.extend(ids.iter().map(position_of));
                    }
                    Holds::Integer | Holds::Bool | Holds::Integers => {
                        node.values.push(cell.clone());
                    }
                }
            }
            nodes.push(node);
        }
        Some(NodeTable {
            kind,
            root: position_of(root),
            nodes,
        })
    }

    /// Applies the changes that a call made to part of this table. Ids here must equal positions.
    pub fn update_from(&mut self, changed: &NodeTable) {
        let known = self.nodes.len();
        let mut positions = Vec::new();
        for node in &changed.nodes {
            if node.id < known {
                positions.push(node.id);
            } else {
                positions.push(self.nodes.len());
                self.nodes.push(node.clone());
            }
        }
        for (node, &position) in changed.nodes.iter().zip(&positions) {
            let links = node.links.iter();
            self.nodes[position] = TableNode {
                links: links.map(|link| link.map(|to| positions[to])).collect(),
                ..node.clone()
            };
        }
    }
}

fn marked(kind: NodeKind, items: Vec<Value>) -> Value {
    let key = format!("{TABLE_MARK}{}", kind.key());
    Value::Map(BTreeMap::from([(key, Value::list(items))]))
}
