//! Makes an edited *sample*, an input encoded as integers and lists, fit its declaration again, by
//! clamping, cutting and sorting.
//!
//! When an edit lowers a size such as `n`, the lists of that length have become too long. A `Cut`
//! says where they lose their items.

use super::{order, tree};
use crate::declaration::{Bounds, Declaration, Form, ListForm, Sample};
use crate::value::Value;
use fastrand::Rng;
use std::collections::HashSet;
use std::ops::Range;

/// Lists have a cutting place of their own down to this depth, and then the places repeat.
const DEPTHS: usize = 4;

/// Where lists that are too long lose their items. A place goes from 0, the start, to 1, the end.
#[derive(Clone, Copy)]
pub enum Cut {
    /// All lists are cut at this place.
    At(f64),
    /// Each entry, and each depth in it, is cut at a place that is drawn from this seed.
    Scattered(u64),
}

impl Cut {
    pub const FROM_THE_START: Cut = Cut::At(0.0);
}

/// Returns `None` if the sample cannot be made legal. A legal sample comes back unchanged.
pub fn repair_sample(declaration: &Declaration, edited: Sample, cut: Cut) -> Option<Sample> {
    let mut repairer = Repairer::new(&[], cut);
    let mut sample = Sample::new();
    for (entry, value) in declaration.entries.iter().zip(edited) {
        let repaired = repairer.repair(&entry.form, value)?;
        repairer
            .earlier
            .push(entry.form.integer_for_bounds(&repaired));
        sample.push(repaired);
    }
    Some(sample)
}

pub fn is_legal(declaration: &Declaration, sample: &Sample) -> bool {
    repair_sample(declaration, sample.clone(), Cut::FROM_THE_START).as_ref() == Some(sample)
}

pub struct Repairer {
    /// These are the values of the entries so far, for the bounds of the next.
    earlier: Vec<i128>,
    /// This has the place to cut at each depth of the entry in hand.
    places: [f64; DEPTHS],
    /// If the cut is scattered, this draws new places for each entry.
    random: Option<Rng>,
}

impl Repairer {
    pub fn new(earlier: &[i128], cut: Cut) -> Repairer {
        let (place, random) = match cut {
            Cut::At(place) => (place, None),
            Cut::Scattered(seed) => (0.0, Some(Rng::with_seed(seed))),
        };
        Repairer {
            earlier: earlier.to_vec(),
            places: [place; DEPTHS],
            random,
        }
    }

    /// Repairs the value of one entry.
    pub fn repair(&mut self, form: &Form, edited: Value) -> Option<Value> {
        if let Some(random) = &mut self.random {
            self.places.fill_with(|| random.f64());
        }
        self.value(form, edited, 0)
    }

    fn value(&self, form: &Form, edited: Value, depth: usize) -> Option<Value> {
        let items = match (form, edited) {
            (Form::Scalar(bounds, _), Value::Int(number)) => {
                return Some(Value::Int(bounds.evaluate(&self.earlier)?.clamp(number)));
            }
            (Form::Tuple(fields), Value::List(items)) if items.len() == fields.len() => {
                let pairs = fields.iter().zip(items);
                pairs
                    .map(|(field, item)| self.value(field, item, depth))
                    .collect()
            }
            (Form::List(list), Value::List(items)) => self.list(list, items, depth),
            (Form::Permutation(length), Value::List(items)) => {
                Some(ranks(&self.cut_to_length(items, length, depth)?))
            }
            (Form::Tree(vertices), Value::List(edges)) => self.tree(vertices, &edges, depth),
            _ => None,
        };
        Some(Value::List(items?))
    }

    fn list(&self, list: &ListForm, edited: Vec<Value>, depth: usize) -> Option<Vec<Value>> {
        let mut items = Vec::new();
        for item in self.cut_to_length(edited, &list.length, depth)? {
            items.push(self.value(&list.item, item, depth + 1)?);
        }
        if list.sorted {
            order::sort(&list.item, &mut items);
        }
        if list.distinct && has_repeats(&items) {
            None
        } else {
            Some(items)
        }
    }

    fn tree(&self, vertices: &Bounds, edges: &[Value], depth: usize) -> Option<Vec<Value>> {
        let allowed = vertices.evaluate_length(&self.earlier)?;
        if edges.len() + 1 < *allowed.start() {
            return None;
        }
        let most_edges = allowed.end().checked_sub(1)?;
        tree::contract(edges, self.surplus(edges.len(), most_edges, depth))
    }

    /// Returns `None` if there are too few items.
    fn cut_to_length(
        &self,
        mut items: Vec<Value>,
        length: &Bounds,
        depth: usize,
    ) -> Option<Vec<Value>> {
        let allowed = length.evaluate_length(&self.earlier)?;
        items.drain(self.surplus(items.len(), *allowed.end(), depth));
        if allowed.contains(&items.len()) {
            Some(items)
        } else {
            None
        }
    }

    /// Returns the indices to drop from `count` items, so that at most `most` remain.
    fn surplus(&self, count: usize, most: usize, depth: usize) -> Range<usize> {
        let kept = count.min(most);
        let start = kept.min((self.places[depth % DEPTHS] * (kept + 1) as f64) as usize);
        start..start + count - kept
    }
}

fn has_repeats(items: &[Value]) -> bool {
    let different: HashSet<String> = items.iter().map(Value::to_string).collect();
    different.len() < items.len()
}

/// Returns the permutation of 1, 2, 3 and so on that is in the same order as the items.
fn ranks(items: &[Value]) -> Vec<Value> {
    let mut indices: Vec<usize> = (0..items.len()).collect();
    indices.sort_by_key(|&index| items[index].as_int());
    let mut ranks = vec![Value::Null; items.len()];
    for (rank, index) in (1..).zip(indices) {
        ranks[index] = Value::Int(rank);
    }
    ranks
}
