//! Makes the forms for a list of edges and for a list of parents.

use super::entries::DeclarationBuilder;
use super::linear::Linear;
use crate::import::constraints::fact::{Network, Place, Property, Quantity, Term};
use crate::inputs::forms::{GraphForm, GraphOptions, ParentsForm};
use crate::inputs::{Bounds, Comparison, Form, Operator};

impl DeclarationBuilder<'_> {
    pub fn graph(&mut self, place: &Place) -> Option<Form> {
        let row = place.items();
        let ends = [0, 1].map(|index| Quantity::Value(row.field(index)));
        let (from, to) = (self.range(&ends[0])?, self.range(&ends[1])?);
        // The two ends must be alike, and may only be said to differ or to come in order.
        let from_term = Term::Of(ends[0].clone());
        let ordered = to
            .lows
            .iter()
            .any(|low| low.parts == [(from_term.clone(), 1)]);
        let is_only_unequal = |(left, comparison, right): &(Term, Comparison, Term)| {
            *comparison == Comparison::Unequal && left.as_f64().or(right.as_f64()).is_none()
        };
        let is_alike = ordered || (from.lows == to.lows && from.highs == to.highs);
        if !is_alike || !to.conditions.iter().all(is_only_unequal) {
            return None;
        }
        self.handled.insert(ends[1].clone());
        let first_label = from.constant_low()?;
        let shift = Linear::number(1 - first_label);
        let counts = to.highs.iter().map(|high| high.plus(&shift, 1));
        let counts: Vec<Linear> = counts.collect::<Option<_>>()?;
        let vertices = Bounds::exactly(self.tightest(&counts, Operator::Min)?);
        let weight = match self.facts.record_width(&row)? {
            2 => None,
            3 => Some(self.form(&row.field(2))?),
            _ => return None,
        };
        let networks = self.facts.networks(place);
        let is = |network: Network| networks.contains(&network);
        let (is_tree, is_rooted) = (is(Network::Tree), is(Network::Rooted));
        if (!is_tree && (is_rooted || is(Network::Binary))) || (is_rooted && ordered) {
            return None;
        }
        let edges = if is_tree {
            None
        } else {
            Some(self.bounds(&Quantity::Length(place.clone()))?)
        };
        let options = GraphOptions {
            first_label,
            weight,
            connected: is(Network::Connected) && !is_tree,
            directed: is(Network::Directed) && !is_tree,
            acyclic: is(Network::Acyclic) && !is_tree,
            ordered,
            rooted: is_rooted,
            binary: is(Network::Binary),
        };
        Some(Form::Graph(Box::new(GraphForm {
            vertices,
            edges,
            options,
        })))
    }

    /// Returns `None` unless the list is a tree whose root is known to come first.
    pub fn parents(&mut self, place: &Place) -> Option<Form> {
        let (mut labels, mut root) = (None, None);
        for property in self.facts.properties(place) {
            match property {
                Property::Parents(first_label, has_root) => {
                    labels = Some((*first_label, *has_root))
                }
                Property::Cell {
                    indices,
                    is_equal: true,
                    value,
                } if indices[..] == [Term::Number(0)] => {
                    root = value.as_int();
                }
                _ => {}
            }
        }
        let (first_label, has_root) = labels?;
        let items = self.range(&Quantity::Value(place.items()))?;
        let uses_index = items
            .highs
            .iter()
            .any(|high| high.to_term().leaves().contains(&&Term::Index));
        if has_root != root.is_some() || uses_index {
            return None;
        }
        let length = self.range(&Quantity::Length(place.clone()))?;
        let vertices = match length.exact() {
            _ if has_root => self.bounds(&Quantity::Length(place.clone()))?,
            exact => Bounds::exactly(
                self.tightest(&[exact?.plus(&Linear::number(1), 1)?], Operator::Min)?,
            ),
        };
        let options = GraphOptions {
            first_label,
            ..GraphOptions::default()
        };
        let tree = GraphForm {
            vertices,
            edges: None,
            options,
        };
        Some(Form::Parents(Box::new(ParentsForm { tree, root })))
    }
}
