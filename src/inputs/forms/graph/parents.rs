//! `parents(N, ...)`: a tree as a list of each vertex's parent. The first vertex is the root.

use super::edges::{self, Edge};
use super::{GraphForm, generate, repair};
use crate::inputs::forms::{Form, FormMeasure, Layout, Rules, SeenLength, Survey};
use crate::inputs::generate::{Editor, Generator, Repairer};
use crate::inputs::stdin::StdinReader;
use crate::inputs::{Bounds, Expression};
use crate::value::Value;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct ParentsForm {
    pub tree: GraphForm,
    /// The root's own item, or `None` if the list starts with the second vertex.
    pub root: Option<i128>,
}

impl ParentsForm {
    fn length(&self) -> Bounds {
        match self.root {
            Some(_) => self.tree.vertices.clone(),
            None => self.tree.edge_count(),
        }
    }

    fn to_value(&self, edges: &[Edge]) -> Value {
        let parents = edges::parents(edges).into_iter().skip(1);
        let labels = parents.map(|parent| self.tree.options.first_label + parent as i128);
        Value::List(
            self.root
                .into_iter()
                .chain(labels)
                .map(Value::Int)
                .collect(),
        )
    }

    fn edges_of(&self, value: &Value) -> Option<Vec<Edge>> {
        let labels = value.as_list()?.get(usize::from(self.root.is_some())..)?;
        let mut edges = Vec::new();
        for (child, label) in (1..).zip(labels) {
            let ends = [self.tree.vertex_of(label)?, child];
            edges.push(Edge { ends, weight: None });
        }
        Some(edges)
    }
}

impl Rules for ParentsForm {
    fn generate(&self, generator: &mut Generator) -> Option<Value> {
        Some(self.to_value(&generate::generate(&self.tree, generator)?))
    }

    fn repair(&self, value: Value, repairer: &mut Repairer) -> Option<Value> {
        let edges = repair::repair(&self.tree, self.edges_of(&value)?, repairer)?;
        (!self.tree.options.binary || edges::is_binary(&edges)).then(|| self.to_value(&edges))
    }

    fn list_edits<'a>(&'a self, value: &Value, editor: &mut Editor<'a>) {
        let count = self.edges_of(value).unwrap_or_default().len();
        editor.remove_runs(&self.tree.vertices, count, |value, removed| {
            Some(self.to_value(&edges::contract(self.edges_of(&value)?, removed)))
        });
    }

    fn layout(&self) -> Layout {
        Layout::Line
    }

    fn read(&self, reader: &mut StdinReader) -> Option<Value> {
        self.item_form()?.read_list(self.length().exact(), reader)
    }

    fn survey<'a>(&'a self, survey: &mut Survey<'a>) {
        self.tree.survey(survey);
    }

    fn max_values(&self) -> i128 {
        self.tree.vertices.max_length()
    }

    fn measure(&self) -> Option<FormMeasure> {
        FormMeasure::of_length(&self.length())
    }

    fn item_form(&self) -> Option<Form> {
        let first = self.tree.options.first_label;
        let last = first.saturating_add(self.max_values() - 1);
        let root = self.root.unwrap_or(first);
        Some(Form::integer(Bounds::between(
            first.min(root),
            last.max(root),
        )))
    }

    fn item_count(&self) -> Option<Expression> {
        self.length().exact().cloned()
    }

    fn note_lengths<'a>(&'a self, value: &Value, lengths: &mut Vec<SeenLength<'a>>) {
        let count = value.as_list().unwrap_or_default().len() + usize::from(self.root.is_none());
        SeenLength::note(&self.tree.vertices, count, lengths);
    }
}

impl fmt::Display for ParentsForm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "parents({}{}", self.tree.vertices, self.tree.options)?;
        if let Some(root) = self.root {
            write!(f, ", root = {root}")?;
        }
        f.write_str(")")
    }
}
