//! Makes an edited sample legal again. Shrinking edits freely and leaves the rules to this.

use crate::declaration::{Declaration, Domain, Entry, Range, Sample, Spelling};
use crate::value::Value;
use fastrand::Rng;
use std::cmp::Ordering;
use std::collections::HashSet;

/// Where lists that have become too long lose their items.
#[derive(Clone, Default)]
pub struct Cut {
    /// From 0 for the start to 1 for the end, at each depth of the entry in hand.
    places: [f64; 4],
    depth: usize,
    /// Gives each entry and depth a place of its own; without it, all share one.
    random: Option<Rng>,
}

impl Cut {
    pub fn at(place: f64) -> Cut {
        Cut {
            places: [place; 4],
            ..Cut::default()
        }
    }

    pub fn scattered(seed: u64) -> Cut {
        Cut {
            random: Some(Rng::with_seed(seed)),
            ..Cut::default()
        }
    }

    /// The first of the items to drop, so that `kept` remain.
    fn start(&self, kept: usize) -> usize {
        ((self.places[self.depth % 4] * (kept + 1) as f64) as usize).min(kept)
    }

    /// `None` if there are too few.
    fn trim(&self, mut items: Vec<Value>, length: &Range, numbers: &[i128]) -> Option<Vec<Value>> {
        let (least, most) = length.counts(numbers)?;
        if let Some(excess) = items.len().checked_sub(most) {
            items.drain(self.start(most)..self.start(most) + excess);
        }
        (items.len() >= least).then_some(items)
    }
}

/// `None` if that cannot be done by cutting, clamping and sorting. A legal sample is unchanged.
pub fn sample(declaration: &Declaration, edited: Sample, mut cut: Cut) -> Option<Sample> {
    let mut numbers = Vec::new();
    let repair = |(entry, edited): (&Entry, Value)| {
        if let Some(random) = &mut cut.random {
            cut.places = cut.places.map(|_| random.f64());
        }
        let repaired = value(&entry.domain, edited, &numbers, &mut cut)?;
        numbers.push(entry.domain.number(&repaired));
        Some(repaired)
    };
    declaration.entries.iter().zip(edited).map(repair).collect()
}

pub fn value(domain: &Domain, edited: Value, numbers: &[i128], cut: &mut Cut) -> Option<Value> {
    let items = match (domain, edited) {
        (Domain::Scalar(range, _), Value::Int(number)) => {
            return range
                .ends(numbers)
                .map(|(low, high)| Value::Int(number.clamp(low, high)));
        }
        (Domain::Tuple(fields), Value::List(items)) if items.len() == fields.len() => fields
            .iter()
            .zip(items)
            .map(|(field, item)| value(field, item, numbers, cut))
            .collect::<Option<_>>()?,
        (Domain::List(list), Value::List(items)) => {
            let items = cut.trim(items, &list.length, numbers)?;
            cut.depth += 1;
            let mut items: Vec<Value> = items
                .into_iter()
                .map(|item| value(&list.item, item, numbers, cut))
                .collect::<Option<_>>()?;
            cut.depth -= 1;
            if list.sorted {
                items.sort_by(|a, b| order(&list.item, a, b));
            }
            let has_repeats = || {
                items
                    .iter()
                    .map(Value::to_string)
                    .collect::<HashSet<_>>()
                    .len()
                    < items.len()
            };
            (!list.distinct || !has_repeats()).then_some(items)?
        }
        (Domain::Permutation(length), Value::List(items)) => {
            ranks(&cut.trim(items, length, numbers)?)
        }
        (Domain::Tree(vertices), Value::List(edges)) => {
            let (least, most) = vertices.counts(numbers)?;
            let kept = edges.len().min(most.checked_sub(1)?);
            let start = cut.start(kept);
            contracted(&edges, start..start + edges.len() - kept).filter(|_| kept + 1 >= least)?
        }
        _ => return None,
    };
    Some(Value::List(items))
}

/// The order of the values that two samples spell.
pub fn order(domain: &Domain, a: &Value, b: &Value) -> Ordering {
    match (domain, a, b) {
        (Domain::Scalar(_, Spelling::Choice(values)), Value::Int(a), Value::Int(b)) => {
            match (&values[*a as usize], &values[*b as usize]) {
                (Value::Str(a), Value::Str(b)) => a.cmp(b),
                (a, b) => {
                    let number = |value: &Value| {
                        value
                            .to_string()
                            .parse()
                            .unwrap_or(f64::from(*value == Value::Bool(true)))
                    };
                    f64::total_cmp(&number(a), &number(b))
                }
            }
        }
        (_, Value::List(a), Value::List(b)) => {
            let inner = |index: usize| match domain {
                Domain::Tuple(fields) => &fields[index],
                Domain::List(list) => &list.item,
                other => other,
            };
            let by_item = a
                .iter()
                .zip(b)
                .enumerate()
                .map(|(index, (a, b))| order(inner(index), a, b))
                .find(|order| order.is_ne());
            by_item.unwrap_or(a.len().cmp(&b.len()))
        }
        _ => a.as_int().cmp(&b.as_int()),
    }
}

/// The permutation that has the same order.
fn ranks(items: &[Value]) -> Vec<Value> {
    let mut indices: Vec<usize> = (0..items.len()).collect();
    indices.sort_by_key(|&index| items[index].as_int());
    let mut ranks = vec![Value::Null; items.len()];
    for (rank, index) in (1..).zip(indices) {
        ranks[index] = Value::Int(rank);
    }
    ranks
}

/// Contracts some edges of a tree, which leaves a tree, and numbers the vertices from 1 again.
/// `None` if the edges are no tree.
pub fn contracted(edges: &[Value], surplus: std::ops::Range<usize>) -> Option<Vec<Value>> {
    let ends = |edge: &Value| match edge.as_list()? {
        [Value::Int(a), Value::Int(b)] => {
            Some([usize::try_from(*a).ok()?, usize::try_from(*b).ok()?])
        }
        _ => None,
    };
    let mut edges: Vec<[usize; 2]> = edges.iter().map(ends).collect::<Option<_>>()?;
    let count = edges.len() + 1;
    if edges
        .iter()
        .flatten()
        .any(|vertex| !(1..=count).contains(vertex))
    {
        return None;
    }
    let mut whole = Groups((0..=count).collect());
    edges.iter().all(|&edge| whole.join(edge)).then_some(())?;

    let mut merged = Groups((0..=count).collect());
    for edge in edges.drain(surplus) {
        merged.join(edge);
    }
    let survivors: Vec<usize> = (1..=count)
        .filter(|&vertex| merged.leader(vertex) == vertex)
        .collect();
    let mut label = |vertex: usize| {
        let leader = merged.leader(vertex);
        Value::Int(survivors.partition_point(|&other| other <= leader) as i128)
    };
    Some(
        edges
            .into_iter()
            .map(|edge| Value::List(edge.map(&mut label).into()))
            .collect(),
    )
}

/// Union-find, where a group is led by its least vertex.
struct Groups(Vec<usize>);

impl Groups {
    fn leader(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// False if they were one group already.
    fn join(&mut self, edge: [usize; 2]) -> bool {
        let [a, b] = edge.map(|vertex| self.leader(vertex));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}
