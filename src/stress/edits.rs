//! The ways to make a sample smaller, and what smaller means.

use super::repair::{self, Cut};
use crate::declaration::{Declaration, Domain, Sample};
use crate::value::Value;
use std::collections::BTreeSet;
use std::iter::successors;

/// How many ways are tried to cut the lists that share a size, each in a place of its own.
const SCATTERED_CUTS: u64 = 200;

/// The way to a value: its entry, then indices.
type Path = Vec<usize>;

pub enum Edit {
    Set(Path, i128, Cut),
    Remove(Path, std::ops::Range<usize>),
    /// Everywhere at once, since a failure may need two values to stay equal.
    Replace(i128, i128),
}

/// Fewer values first, then values nearer to zero, with a positive one before its negative.
pub fn weight(sample: &[Value]) -> (usize, Vec<u128>) {
    fn add(value: &Value, total: &mut (usize, Vec<u128>)) {
        total.0 += 1;
        match value {
            Value::List(items) => items.iter().for_each(|item| add(item, total)),
            scalar => total.1.extend(
                scalar
                    .as_int()
                    .map(|number| 2 * number.unsigned_abs() + u128::from(number < 0)),
            ),
        }
    }
    let mut total = (0, Vec::new());
    sample.iter().for_each(|value| add(value, &mut total));
    total
}

/// Past this many edits of scalars, a sample is left to the cuts.
const EDIT_LIMIT: usize = 100_000;

#[derive(Default)]
struct Edits {
    cuts: Vec<Edit>,
    scalars: Vec<Edit>,
    values: BTreeSet<(i128, i128)>,
    numbers: Vec<i128>,
}

/// Every edit worth trying, the boldest first.
pub fn edits(declaration: &Declaration, sample: &[Value]) -> Vec<Edit> {
    let mut edits = Edits::default();
    for (index, (entry, value)) in declaration.entries.iter().zip(sample).enumerate() {
        match (&entry.domain, value) {
            (Domain::Scalar(range, _), &Value::Int(size)) if entry.is_size => {
                let least = range.ends(&edits.numbers).map_or(size, |(least, _)| least);
                for step in halves(size - least) {
                    let places = (size / step).clamp(1, 64);
                    let shared = (0..=places)
                        .rev()
                        .map(|place| Cut::at(place as f64 / places as f64));
                    let scattered =
                        (0..if step == 1 { SCATTERED_CUTS } else { 8 }).map(Cut::scattered);
                    edits.cuts.extend(
                        shared
                            .chain(scattered)
                            .map(|cut| Edit::Set(vec![index], size - step, cut)),
                    );
                }
            }
            (domain, _) => edits.visit(domain, value, &mut vec![index]),
        }
        edits.numbers.push(entry.domain.number(value));
    }
    let together = edits.values.iter().flat_map(|&(number, goal)| {
        toward(number, goal).map(move |simpler| Edit::Replace(number, simpler))
    });
    edits
        .cuts
        .into_iter()
        .chain(together)
        .chain(edits.scalars)
        .collect()
}

impl Edits {
    fn visit(&mut self, domain: &Domain, value: &Value, path: &mut Path) {
        if self.scalars.len() + self.cuts.len() > EDIT_LIMIT {
            return;
        }
        if let (Domain::Scalar(range, _), &Value::Int(number)) = (domain, value) {
            let goal = range
                .ends(&self.numbers)
                .map_or(number, |(low, high)| 0.clamp(low, high));
            self.values.insert((number, goal));
            self.scalars.extend(
                toward(number, goal)
                    .map(|simpler| Edit::Set(path.clone(), simpler, Cut::default())),
            );
        }
        let items = value.as_list().unwrap_or_default();
        if domain
            .length()
            .is_some_and(|length| length.exact().is_none())
        {
            for step in halves(items.len() as i128)
                .map(|step| step as usize)
                .filter(|step| items.len() / step < 10_000)
            {
                let starts = (0..items.len()).step_by(step);
                self.cuts.extend(
                    starts.map(|start| {
                        Edit::Remove(path.clone(), start..items.len().min(start + step))
                    }),
                );
            }
        }
        for (index, item) in items.iter().enumerate() {
            path.push(index);
            match domain {
                Domain::List(list) => self.visit(&list.item, item, path),
                Domain::Tuple(fields) => self.visit(&fields[index], item, path),
                _ => {}
            }
            path.pop();
        }
    }
}

/// `whole`, half of it, and so on down to 1.
fn halves(whole: i128) -> impl Iterator<Item = i128> {
    successors(Some(whole), |step| Some(step / 2)).take_while(|&step| step != 0)
}

/// The goal, round numbers and the positive twin, then ever smaller steps from `number`.
fn toward(number: i128, goal: i128) -> impl Iterator<Item = i128> {
    let powers = successors(Some(1_i128), |power| power.checked_mul(10))
        .take_while(move |&power| power <= number.abs());
    let round = powers.map(move |power| power * number.signum());
    [goal]
        .into_iter()
        .chain(round)
        .chain([number.abs()])
        .chain(halves(number - goal).skip(1).map(move |step| number - step))
        .filter(move |&other| other != number)
}

impl Edit {
    pub fn apply(&self, declaration: &Declaration, sample: &[Value]) -> Option<Sample> {
        fn at<'a>(value: &'a mut Value, path: &[usize]) -> Option<&'a mut Value> {
            path.iter().try_fold(value, |value, &index| {
                if let Value::List(items) = value {
                    items.get_mut(index)
                } else {
                    None
                }
            })
        }
        fn replace(value: &mut Value, from: i128, to: i128) {
            match value {
                Value::List(items) => items.iter_mut().for_each(|item| replace(item, from, to)),
                _ if *value == Value::Int(from) => *value = Value::Int(to),
                _ => {}
            }
        }
        let (mut edited, mut cut) = (sample.to_vec(), Cut::default());
        match self {
            Edit::Set(path, number, how) => {
                (*at(&mut edited[path[0]], &path[1..])?, cut) = (Value::Int(*number), how.clone())
            }
            Edit::Remove(path, range) => {
                let Value::List(items) = at(&mut edited[path[0]], &path[1..])? else {
                    return None;
                };
                if matches!(declaration.entries[path[0]].domain, Domain::Tree(_)) {
                    *items = repair::contracted(items, range.clone())?;
                } else {
                    items.drain(range.clone());
                }
            }
            Edit::Replace(from, to) => {
                let values = edited
                    .iter_mut()
                    .zip(&declaration.entries)
                    .filter(|(_, entry)| !entry.is_size);
                values.for_each(|(value, _)| replace(value, *from, *to));
            }
        }
        repair::sample(declaration, edited, cut)
    }
}
