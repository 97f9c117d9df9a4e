//! `binary_tree(T; N)` and `search_tree(T; N)`: N nodes in any shape.
//!
//! A tree is written in level order, with a null for each missing child. Here it is held as a
//! Cartesian tree: its nodes in order, each with a height, where the highest node of any run is
//! that run's root. So any heights make a tree, any nodes can be removed, and a search tree is a
//! tree whose values are sorted.

use super::{Form, FormMeasure, Layout, ListForm, Rules, SeenLength, Survey};
use crate::inputs::generate::{Editor, Generator, Repairer, Shape};
use crate::inputs::stdin::StdinReader;
use crate::value::Value;
use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub struct BinaryTreeForm {
    /// The values in order, which are sorted in a search tree.
    pub values: ListForm,
}

struct InorderNode {
    value: Value,
    height: i64,
}

/// The indices of a node's left and right child.
type ChildIndices = [Option<usize>; 2];

/// Returns a tree's values from left to right, or `None` if it is not a tree.
pub fn values_in_order(tree: &Value) -> Option<Vec<Value>> {
    let nodes = read_levels(tree)?.into_iter();
    Some(nodes.map(|node| node.value).collect())
}

fn read_levels(tree: &Value) -> Option<Vec<InorderNode>> {
    let items = match tree {
        Value::Null => &[],
        other => other.as_list()?,
    };
    let mut children: Vec<ChildIndices> = vec![[None; 2]; items.len()];
    let mut heights = vec![0; items.len()];
    let mut open_slots = VecDeque::new();
    let mut root = None;
    for (index, item) in items.iter().enumerate() {
        let slot: Option<(usize, usize)> = open_slots.pop_front();
        match slot {
            _ if *item == Value::Null => continue,
            Some((parent, side)) => {
                children[parent][side] = Some(index);
                heights[index] = heights[parent] - 1;
            }
            None if index == 0 => root = Some(0),
            None => return None,
        }
        open_slots.extend([(index, 0), (index, 1)]);
    }

    let mut nodes = Vec::new();
    let mut ancestors = Vec::new();
    let mut next = root;
    loop {
        while let Some(index) = next {
            ancestors.push(index);
            next = children[index][0];
        }
        let Some(index) = ancestors.pop() else {
            return Some(nodes);
        };
        nodes.push(InorderNode {
            value: items[index].clone(),
            height: heights[index],
        });
        next = children[index][1];
    }
}

fn write_levels(mut nodes: Vec<InorderNode>) -> Value {
    let mut children: Vec<ChildIndices> = vec![[None; 2]; nodes.len()];
    // The right spine of the tree so far, from the root down.
    let mut right_edge: Vec<usize> = Vec::new();
    for index in 0..nodes.len() {
        while let Some(lower) = right_edge.pop_if(|last| nodes[*last].height < nodes[index].height)
        {
            children[index][0] = Some(lower);
        }
        if let Some(&parent) = right_edge.last() {
            children[parent][1] = Some(index);
        }
        right_edge.push(index);
    }

    let mut items = Vec::new();
    let mut queue = VecDeque::from([right_edge.first().copied()]);
    while let Some(slot) = queue.pop_front() {
        match slot {
            Some(index) => {
                items.push(std::mem::replace(&mut nodes[index].value, Value::Null));
                queue.extend(children[index]);
            }
            None => items.push(Value::Null),
        }
    }
    while items.last() == Some(&Value::Null) {
        items.pop();
    }
    Value::list(items)
}

fn with_heights(values: Vec<Value>, heights: Vec<i64>) -> Value {
    let pairs = values.into_iter().zip(heights);
    write_levels(
        pairs
            .map(|(value, height)| InorderNode { value, height })
            .collect(),
    )
}

fn remove_nodes(value: Value, removed: Range<usize>) -> Option<Value> {
    let mut nodes = read_levels(&value)?;
    nodes.drain(removed);
    Some(write_levels(nodes))
}

fn generate_heights(generator: &mut Generator, count: i64) -> Vec<i64> {
    let shape = generator.shape_or_any_of(&[Shape::Path, Shape::Balanced]);
    let mut heights = Vec::new();
    for index in 0..count {
        heights.push(match shape {
            Shape::Ascending => -index,
            Shape::Descending => index,
            // The outermost nodes are the highest, so the path zigzags inward.
            Shape::Path => (2 * index - count).abs(),
            Shape::Balanced => (index + 1).trailing_zeros().into(),
            _ => generator.random.i64(..),
        });
    }
    heights
}

impl Rules for BinaryTreeForm {
    fn generate(&self, generator: &mut Generator) -> Option<Value> {
        let values = self.values.generate_items(generator)?;
        let heights = generate_heights(generator, values.len() as i64);
        Some(with_heights(values, heights))
    }

    fn repair(&self, value: Value, repairer: &mut Repairer) -> Option<Value> {
        let mut nodes = read_levels(&value)?;
        repairer.cut_to_length(&mut nodes, &self.values.length)?;
        let pairs = nodes.into_iter().map(|node| (node.value, node.height));
        let (values, heights): (Vec<Value>, Vec<i64>) = pairs.unzip();
        let values = self.values.repair_items(values, repairer)?;
        // A legal tree stays as it was written, with any nulls at its end.
        if values_in_order(&value).as_ref() == Some(&values) {
            return Some(value);
        }
        Some(with_heights(values, heights))
    }

    fn list_edits<'a>(&'a self, value: &Value, editor: &mut Editor<'a>) {
        let count = self.measure_of(value).unwrap_or(0) as usize;
        editor.remove_runs(&self.values.length, count, remove_nodes);
        for (index, item) in value.as_list().unwrap_or_default().iter().enumerate() {
            if *item != Value::Null {
                editor.item(index, |editor| {
                    self.values.item.rules().list_edits(item, editor)
                });
            }
        }
    }

    fn layout(&self) -> Layout {
        Layout::Line
    }

    fn read(&self, reader: &mut StdinReader) -> Option<Value> {
        let items = reader.rest_of_line(|reader| {
            let start = reader.rest;
            if reader.word() == "null" {
                return Some(Value::Null);
            }
            reader.rest = start;
            self.values.item.rules().read(reader)
        });
        items.map(Value::list)
    }

    fn survey<'a>(&'a self, survey: &mut Survey<'a>) {
        self.values.survey(survey);
        let shapes = [
            Shape::Ascending,
            Shape::Descending,
            Shape::Path,
            Shape::Balanced,
        ];
        survey.shapes.extend(shapes);
    }

    fn max_values(&self) -> i128 {
        self.values.max_values()
    }

    fn measure(&self) -> Option<FormMeasure> {
        self.values.measure()
    }

    /// Returns the number of nodes.
    fn measure_of(&self, value: &Value) -> Option<i128> {
        let items = value.as_list().unwrap_or_default().iter();
        Some(items.filter(|item| **item != Value::Null).count() as i128)
    }

    fn item_form(&self) -> Option<Form> {
        self.values.item_form()
    }

    fn note_lengths<'a>(&'a self, value: &Value, lengths: &mut Vec<SeenLength<'a>>) {
        let count = self.measure_of(value).unwrap_or(0) as usize;
        SeenLength::note(&self.values.length, count, lengths);
    }
}

impl fmt::Display for BinaryTreeForm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut arrangement = self.values.arrangement.clone();
        let name = match arrangement.sorted.take() {
            Some(_) => "search_tree",
            None => "binary_tree",
        };
        let tree = format!("{name}({}; {})", self.values.item, self.values.length);
        f.write_str(&arrangement.around(tree))
    }
}
