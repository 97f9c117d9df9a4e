//! `tree(N, ...)` and `graph(N, M, ...)`: a list of edges, with no loops and no edge twice.
//!
//! A tree is a connected graph with one edge fewer than it has vertices. Within this module the
//! vertices count from 0, whatever the first label is.

mod edges;
mod generate;
mod parents;
mod repair;

pub use parents::ParentsForm;

use super::{Field, Form, FormMeasure, Layout, RecordForm, Rules, SeenLength, Survey};
use crate::inputs::generate::{Editor, Generator, Repairer, Shape};
use crate::inputs::stdin::{StdinReader, write_value};
use crate::inputs::{Bounds, Expression, Interval, Operator};
use crate::value::Value;
use edges::Edge;
use std::fmt;
use std::ops::Range;

/// Limit on vertex numbers. No graph that can be generated is larger.
const MAX_VERTICES: usize = 1 << 26;

#[derive(Clone, Debug, PartialEq)]
pub struct GraphForm {
    pub vertices: Bounds,
    /// Number of edges, or `None` for a tree.
    pub edges: Option<Bounds>,
    pub options: GraphOptions,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GraphOptions {
    pub first_label: i128,
    pub weight: Option<Form>,
    /// Whether the graph is connected. For a directed graph that means weakly connected.
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
    /// Whether each edge has its smaller label first.
    pub ordered: bool,
    /// Whether each edge of a tree points away from its first vertex.
    pub rooted: bool,
    /// Whether no vertex of a tree has over two children, seen from its first vertex.
    pub binary: bool,
}

impl Default for GraphOptions {
    fn default() -> GraphOptions {
        GraphOptions {
            first_label: 1,
            weight: None,
            connected: false,
            directed: false,
            acyclic: false,
            ordered: false,
            rooted: false,
            binary: false,
        }
    }
}

impl GraphForm {
    fn is_connected(&self) -> bool {
        self.options.connected || self.edges.is_none()
    }

    fn is_forest(&self) -> bool {
        (self.options.acyclic && !self.options.directed) || self.edges.is_none()
    }

    /// Returns whether two vertices may have an edge in each direction.
    fn is_two_way(&self) -> bool {
        self.options.directed && !self.options.acyclic && !self.options.ordered
    }

    /// Returns the numbers of edges that a graph of this kind can have on so many vertices.
    fn possible_edges(&self, vertices: usize) -> Option<Interval> {
        let vertices = vertices as i128;
        let pairs = vertices * (vertices - 1) / 2;
        let max = if self.is_forest() {
            vertices - 1
        } else if self.is_two_way() {
            2 * pairs
        } else {
            pairs
        };
        let min = if self.is_connected() { vertices - 1 } else { 0 };
        Interval::new(min.max(0), max)
    }

    fn to_value(&self, mut edges: Vec<Edge>) -> Value {
        if self.options.rooted {
            edges::point_away_from_root(&mut edges);
        }
        let mut rows = Vec::with_capacity(edges.len());
        for Edge { mut ends, weight } in edges {
            if self.options.ordered {
                ends.sort();
            }
            let labels = ends.map(|vertex| Value::Int(self.options.first_label + vertex as i128));
            rows.push(Value::List(labels.into_iter().chain(weight).collect()));
        }
        Value::list(rows)
    }

    fn edges_of(&self, value: &Value) -> Option<Vec<Edge>> {
        let mut edges = Vec::new();
        for row in value.as_list()? {
            let (from, to, weight) = match (row.as_list()?, &self.options.weight) {
                ([from, to], None) => (from, to, None),
                ([from, to, weight], Some(_)) => (from, to, Some(weight.clone())),
                _ => return None,
            };
            let ends = [self.vertex_of(from)?, self.vertex_of(to)?];
            edges.push(Edge { ends, weight });
        }
        Some(edges)
    }

    fn vertex_of(&self, label: &Value) -> Option<usize> {
        let vertex = label.as_int()?.checked_sub(self.options.first_label)?;
        usize::try_from(vertex).ok().filter(|&it| it < MAX_VERTICES)
    }

    /// Removes a run of edges. In a tree they are contracted, so that it stays connected.
    fn remove_edges(&self, value: Value, removed: Range<usize>) -> Option<Value> {
        let mut edges = self.edges_of(&value)?;
        if self.edges.is_none() {
            return Some(self.to_value(edges::contract(edges, removed)));
        }
        edges.drain(removed);
        Some(self.to_value(edges))
    }

    fn edge_count(&self) -> Bounds {
        match &self.edges {
            Some(edges) => edges.clone(),
            None => {
                let one_fewer = |end: &Expression| {
                    end.clone()
                        .combine(Operator::Subtract, Expression::Number(1))
                };
                Bounds::new(
                    one_fewer(&self.vertices.low),
                    one_fewer(&self.vertices.high),
                )
            }
        }
    }
}

impl Rules for GraphForm {
    fn generate(&self, generator: &mut Generator) -> Option<Value> {
        Some(self.to_value(generate::generate(self, generator)?))
    }

    fn repair(&self, value: Value, repairer: &mut Repairer) -> Option<Value> {
        let edges = repair::repair(self, self.edges_of(&value)?, repairer)?;
        if self.options.binary && !edges::is_binary(&edges) {
            return None;
        }
        Some(self.to_value(edges))
    }

    fn list_edits<'a>(&'a self, value: &Value, editor: &mut Editor<'a>) {
        let rows = value.as_list().unwrap_or_default();
        editor.remove_runs(&self.edge_count(), rows.len(), |value, removed| {
            self.remove_edges(value, removed)
        });
        let Some(weight) = &self.options.weight else {
            return;
        };
        for (index, row) in rows.iter().enumerate() {
            if let Some([_, _, value]) = row.as_list() {
                editor.field(index, |editor| {
                    editor.field(2, |editor| weight.rules().list_edits(value, editor));
                });
            }
        }
    }

    fn layout(&self) -> Layout {
        Layout::Rows
    }

    fn read(&self, reader: &mut StdinReader) -> Option<Value> {
        self.item_form()?
            .read_list(self.edge_count().exact(), reader)
    }

    fn write(&self, value: &Value, text: &mut String) {
        for row in value.as_list().unwrap_or_default() {
            write_value(row, text);
        }
    }

    fn survey<'a>(&'a self, survey: &mut Survey<'a>) {
        survey.lengths.push(&self.vertices);
        survey.lengths.extend(&self.edges);
        let shapes = [
            Shape::Ascending,
            Shape::Descending,
            Shape::Path,
            Shape::Star,
        ];
        survey.shapes.extend(shapes);
        if self.options.weight.is_some() {
            survey.shapes.extend([Shape::MinValues, Shape::MaxValues]);
        }
    }

    fn max_values(&self) -> i128 {
        let in_each_edge = self.item_form().map_or(2, |it| it.rules().max_values());
        let in_edges = self.edge_count().max_length().saturating_mul(in_each_edge);
        in_edges.max(self.vertices.max_length())
    }

    fn measure(&self) -> Option<FormMeasure> {
        FormMeasure::of_length(&self.edge_count())
    }

    fn item_form(&self) -> Option<Form> {
        let first = self.options.first_label;
        let last = first.saturating_add(self.vertices.max_length() - 1);
        let end = Form::integer(Bounds::between(first, last));
        let forms = [end.clone(), end]
            .into_iter()
            .chain(self.options.weight.clone());
        let fields = forms.map(|form| Field::new("", form)).collect();
        Some(Form::Record(RecordForm { fields }))
    }

    fn item_count(&self) -> Option<Expression> {
        self.edge_count().exact().cloned()
    }

    fn note_lengths<'a>(&'a self, value: &Value, lengths: &mut Vec<SeenLength<'a>>) {
        let count = value.as_list().unwrap_or_default().len();
        let Some(edge_count) = &self.edges else {
            return SeenLength::note(&self.vertices, count + 1, lengths);
        };
        SeenLength::note(edge_count, count, lengths);
        lengths.push(SeenLength {
            declared: &self.vertices,
            count: edges::vertex_count(&self.edges_of(value).unwrap_or_default()),
            is_lower_bound: true,
        });
    }
}

impl fmt::Display for GraphForm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.edges {
            Some(edges) => write!(f, "graph({}, {edges}{})", self.vertices, self.options),
            None => write!(f, "tree({}{})", self.vertices, self.options),
        }
    }
}

/// Writes each option that is set, after a comma.
impl fmt::Display for GraphOptions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let flags = [
            (self.connected, "connected"),
            (self.directed, "directed"),
            (self.acyclic, "acyclic"),
            (self.ordered, "ordered"),
            (self.rooted, "rooted"),
            (self.binary, "binary"),
        ];
        for (is_set, name) in flags {
            if is_set {
                write!(f, ", {name}")?;
            }
        }
        if self.first_label != GraphOptions::default().first_label {
            write!(f, ", from = {}", self.first_label)?;
        }
        if let Some(weight) = &self.weight {
            write!(f, ", weight = {weight}")?;
        }
        Ok(())
    }
}
