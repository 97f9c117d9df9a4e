//! Lists the edits that might make a *sample*, an input encoded as integers and lists, smaller.
//!
//! The boldest come first: those that remove items, then those that change a number wherever it
//! occurs, and last those that change a single scalar.

use super::repair::{Cut, repair_sample};
use super::tree;
use crate::declaration::{Bounds, Declaration, Form, Sample};
use crate::value::Value;
use std::collections::BTreeSet;
use std::ops::Range;

/// No more values are looked at once there are this many edits. Removing items will come first.
const EDIT_LIMIT: usize = 100_000;

/// A list is not split into more runs than this, to try removing each.
const MOST_RUNS: usize = 10_000;

/// When a size is lowered, its lists are cut together at up to this many evenly spread places.
const MOST_SHARED_CUTS: i128 = 64;

/// They are also cut in this many random ways, each list at a place of its own. The last step of
/// one gets more ways, since no finer step follows it.
const SCATTERED_CUTS: u64 = 8;
const SCATTERED_CUTS_FOR_ONE: u64 = 200;

/// The way to a value in a sample: the index of its entry, and then an index for each list.
type Path = Vec<usize>;

pub enum Edit {
    /// This sets a scalar. If that is a size, `cut` says where its lists lose items.
    Set {
        path: Path,
        number: i128,
        cut: Cut,
    },
    Remove {
        path: Path,
        items: Range<usize>,
    },
    /// This changes a number everywhere, since a failure may need two values to stay equal.
    Replace {
        from: i128,
        to: i128,
    },
}

pub fn possible_edits(declaration: &Declaration, sample: &[Value]) -> Vec<Edit> {
    let mut collector = Collector::default();
    for (index, (entry, value)) in declaration.entries.iter().zip(sample).enumerate() {
        match (&entry.form, value) {
            (Form::Scalar(bounds, _), Value::Int(size)) if entry.is_size => {
                collector.add_smaller_sizes(index, bounds, *size);
            }
            (form, _) => collector.visit(form, value, &mut vec![index]),
        }
        collector.earlier.push(entry.form.integer_for_bounds(value));
    }
    let mut edits = collector.removals;
    for (from, simplest) in collector.numbers {
        for to in simpler_numbers(from, simplest) {
            edits.push(Edit::Replace { from, to });
        }
    }
    edits.extend(collector.scalar_edits);
    edits
}

#[derive(Default)]
struct Collector {
    removals: Vec<Edit>,
    scalar_edits: Vec<Edit>,
    /// This has each number in the sample, with the simplest one that its bounds allow.
    numbers: BTreeSet<(i128, i128)>,
    /// These are the values of the entries so far, for the bounds of the next.
    earlier: Vec<i128>,
}

impl Collector {
    fn add_smaller_sizes(&mut self, entry: usize, bounds: &Bounds, size: i128) {
        let Some(allowed) = bounds.evaluate(&self.earlier) else {
            return;
        };
        for step in halvings(size - allowed.least) {
            let mut cuts = Vec::new();
            let places = (size / step).clamp(1, MOST_SHARED_CUTS);
            for place in (0..=places).rev() {
                cuts.push(Cut::At(place as f64 / places as f64));
            }
            let seeds = if step == 1 {
                SCATTERED_CUTS_FOR_ONE
            } else {
                SCATTERED_CUTS
            };
            cuts.extend((0..seeds).map(Cut::Scattered));
            for cut in cuts {
                self.removals.push(Edit::Set {
                    path: vec![entry],
                    number: size - step,
                    cut,
                });
            }
        }
    }

    fn visit(&mut self, form: &Form, value: &Value, path: &mut Path) {
        if self.scalar_edits.len() + self.removals.len() > EDIT_LIMIT {
            return;
        }
        match (form, value) {
            (Form::Scalar(bounds, _), Value::Int(number)) => {
                self.add_simpler(bounds, *number, path)
            }
            (_, Value::List(items)) => self.visit_items(form, items, path),
            _ => {}
        }
    }

    fn add_simpler(&mut self, bounds: &Bounds, number: i128, path: &Path) {
        let Some(allowed) = bounds.evaluate(&self.earlier) else {
            return;
        };
        let simplest = allowed.clamp(0);
        self.numbers.insert((number, simplest));
        for number in simpler_numbers(number, simplest) {
            self.scalar_edits.push(Edit::Set {
                path: path.clone(),
                number,
                cut: Cut::FROM_THE_START,
            });
        }
    }

    fn visit_items(&mut self, form: &Form, items: &[Value], path: &mut Path) {
        if form.length().is_some_and(|length| length.exact().is_none()) {
            self.add_removals(items.len(), path);
        }
        for (index, item) in items.iter().enumerate() {
            let item_form = match form {
                Form::List(list) => &list.item,
                Form::Tuple(fields) => &fields[index],
                // Changing one number would break a permutation or a tree.
                _ => return,
            };
            path.push(index);
            self.visit(item_form, item, path);
            path.pop();
        }
    }

    /// Adds the removal of the whole list, of each half, of each quarter, and so on.
    fn add_removals(&mut self, length: usize, path: &Path) {
        let mut run = length;
        while run > 0 && length / run < MOST_RUNS {
            for start in (0..length).step_by(run) {
                let items = start..length.min(start + run);
                self.removals.push(Edit::Remove {
                    path: path.clone(),
                    items,
                });
            }
            run /= 2;
        }
    }
}

/// Returns `whole`, half of it, and so on down to 1 or -1.
fn halvings(mut whole: i128) -> Vec<i128> {
    let mut steps = Vec::new();
    while whole != 0 {
        steps.push(whole);
        whole /= 2;
    }
    steps
}

/// Returns what to try in place of `number`: the simplest, then the powers of ten, then the number
/// without its sign, and then ever smaller steps toward the simplest.
fn simpler_numbers(number: i128, simplest: i128) -> Vec<i128> {
    let mut numbers = vec![simplest];
    if let Some(digits_after_first) = number.abs().checked_ilog10() {
        for exponent in 0..=digits_after_first {
            numbers.push(number.signum() * 10_i128.pow(exponent));
        }
    }
    numbers.push(number.abs());
    for step in halvings((number - simplest) / 2) {
        numbers.push(number - step);
    }
    numbers.retain(|&other| other != number);
    numbers
}

impl Edit {
    /// Returns the edited and repaired sample, or `None` if it cannot be made legal.
    pub fn apply(&self, declaration: &Declaration, sample: &[Value]) -> Option<Sample> {
        let mut edited = sample.to_vec();
        match self {
            Edit::Set { path, number, cut } => {
                *value_at(&mut edited, path)? = Value::Int(*number);
                return repair_sample(declaration, edited, *cut);
            }
            Edit::Remove {
                path,
                items: removed,
            } => {
                let Value::List(items) = value_at(&mut edited, path)? else {
                    return None;
                };
                if matches!(declaration.entries[path[0]].form, Form::Tree(_)) {
                    *items = tree::contract(items, removed.clone())?;
                } else {
                    items.drain(removed.clone());
                }
            }
            Edit::Replace { from, to } => {
                for (entry, value) in declaration.entries.iter().zip(&mut edited) {
                    if !entry.is_size {
                        replace_everywhere(value, *from, *to);
                    }
                }
            }
        }
        repair_sample(declaration, edited, Cut::FROM_THE_START)
    }
}

fn value_at<'a>(values: &'a mut [Value], path: &[usize]) -> Option<&'a mut Value> {
    let (&index, rest) = path.split_first()?;
    match values.get_mut(index)? {
        value if rest.is_empty() => Some(value),
        Value::List(items) => value_at(items, rest),
        _ => None,
    }
}

fn replace_everywhere(value: &mut Value, from: i128, to: i128) {
    match value {
        Value::Int(number) if *number == from => *number = to,
        Value::List(items) => {
            for item in items {
                replace_everywhere(item, from, to);
            }
        }
        _ => {}
    }
}
