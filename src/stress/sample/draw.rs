//! Draws a *sample*: one random input that the `[input]` declaration allows, encoded as integers.
//!
//! Evenly spread values rarely break a solution. So the draw leans toward what does: bounds, zero,
//! repeats, sorted runs, sparse and dense grids, and arguments that resemble each other.

use super::order::sort;
use super::repair::{Cut, Repairer};
use crate::declaration::{Bounds, Declaration, Form, Interval, ListForm, Sample};
use crate::value::Value;
use fastrand::Rng;
use std::collections::HashSet;

/// These are the chances of each awkward choice.
const CHANCE_OF_RESEMBLING: f64 = 0.4;
const CHANCE_OF_CHANGING_AN_ITEM: f64 = 0.3;
const CHANCE_OF_SORTED_LIST: f64 = 0.1;
const CHANCE_OF_SORTED_PERMUTATION: f64 = 0.15;
const CHANCE_OF_LABELS_IN_ORDER: f64 = 0.3;
const CHANCE_OF_PATH: f64 = 0.2;
const CHANCE_OF_STAR: f64 = 0.15;

/// The favourite value of `Bias::Mostly` is drawn with at least this chance.
const LEAST_CHANCE_OF_FAVOURITE: f64 = 0.3;

/// This many of the first numbers are remembered, to be drawn again.
const REMEMBERED: usize = 64;

/// Drawing distinct items gives up after this many tries for each.
const TRIES_PER_DISTINCT_ITEM: usize = 30;

/// What kind of input is wanted.
#[derive(Clone, Copy, Debug)]
pub enum Aim {
    /// The values are awkward, and each list is up to `size` longer than its least. With
    /// `fills_size`, it is just that much longer.
    Awkward { size: u64, fills_size: bool },
    /// The values are evenly spread, and each length is `size / largest` of its greatest.
    Plain { size: u64, largest: u64 },
}

impl Aim {
    pub fn size(self) -> u64 {
        match self {
            Aim::Awkward { size, .. } | Aim::Plain { size, .. } => size,
        }
    }

    fn is_plain(self) -> bool {
        matches!(self, Aim::Plain { .. })
    }
}

/// Which way all the scalars of one entry lean.
#[derive(Clone, Copy)]
enum Bias {
    Uniform,
    /// They are bounds, numbers near zero, and numbers that were drawn before.
    Mixed,
    /// They are within this distance of zero, so there are many repeats.
    Narrow(i128),
    /// With this chance they are one favourite value, which lies at this share of the way through
    /// the range. That makes sparse and dense grids.
    Mostly {
        share: f64,
        chance: f64,
    },
}

/// Returns `None` where the values that were drawn first leave a later range empty.
pub fn draw(declaration: &Declaration, seed: u64, aim: Aim) -> Option<Sample> {
    let mut drawer = Drawer {
        random: Rng::with_seed(seed),
        aim,
        bias: Bias::Uniform,
        earlier: Vec::new(),
        remembered: Vec::new(),
    };
    let integers_are_sizes = aim.is_plain() && !declaration.has_lengths();
    let mut sample = Sample::new();
    for (index, entry) in declaration.entries.iter().enumerate() {
        drawer.choose_bias();
        let is_size = entry.is_size || (integers_are_sizes && entry.extent.is_some());
        let twin = declaration.entries[..index]
            .iter()
            .rposition(|other| other.form == entry.form);
        let value = match (&entry.form, twin) {
            (Form::Scalar(bounds, _), _) if is_size => Value::Int(drawer.size(bounds)?),
            (form, Some(twin)) if drawer.awkward_choice(CHANCE_OF_RESEMBLING) => {
                drawer.value_resembling(form, &sample[twin])?
            }
            (form, _) => drawer.value(form)?,
        };
        drawer.earlier.push(entry.form.integer_for_bounds(&value));
        sample.push(value);
    }
    Some(sample)
}

struct Drawer {
    random: Rng,
    aim: Aim,
    bias: Bias,
    /// These are the values of the entries so far, for the bounds of the next.
    earlier: Vec<i128>,
    remembered: Vec<i128>,
}

impl Drawer {
    /// Says yes with this chance, but never for a plain input.
    fn awkward_choice(&mut self, chance: f64) -> bool {
        !self.aim.is_plain() && self.random.f64() < chance
    }

    fn choose_bias(&mut self) {
        let roll = self.random.u8(..8);
        self.bias = match roll {
            _ if self.aim.is_plain() => Bias::Uniform,
            0 | 1 => Bias::Uniform,
            2..=4 => Bias::Mixed,
            5 => Bias::Narrow(self.random.i128(1..=5)),
            _ => {
                let anywhere = self.random.f64();
                let share = pick(&mut self.random, &[0.0, 1.0, anywhere]);
                Bias::Mostly {
                    share,
                    chance: LEAST_CHANCE_OF_FAVOURITE + self.random.f64(),
                }
            }
        };
    }

    fn size(&mut self, bounds: &Bounds) -> Option<i128> {
        let allowed = bounds.evaluate(&self.earlier)?;
        match self.aim {
            // A bound that depends on an earlier size has been scaled with it.
            Aim::Plain { .. } if !bounds.high.entries_used().is_empty() => Some(allowed.most),
            Aim::Plain { size, largest } => match allowed.most.checked_mul(size.into()) {
                Some(product) => Some(allowed.clamp(product / i128::from(largest))),
                None => Some(allowed.most),
            },
            Aim::Awkward { size, fills_size } => {
                let most = allowed.clamp(allowed.least + i128::from(size));
                Some(if fills_size {
                    most
                } else {
                    self.random.i128(allowed.least..=most)
                })
            }
        }
    }

    fn length(&mut self, bounds: &Bounds) -> Option<usize> {
        usize::try_from(self.size(bounds)?).ok()
    }

    fn value(&mut self, form: &Form) -> Option<Value> {
        let items = match form {
            Form::Scalar(bounds, _) => {
                return Some(Value::Int(self.scalar(bounds.evaluate(&self.earlier)?)));
            }
            Form::Tuple(fields) => fields.iter().map(|field| self.value(field)).collect(),
            Form::List(list) => self.list(list),
            Form::Permutation(length) => self.permutation(length),
            Form::Tree(vertices) => self.tree(vertices),
        };
        Some(Value::List(items?))
    }

    fn scalar(&mut self, allowed: Interval) -> i128 {
        let Interval { least, most } = allowed;
        let zero = allowed.clamp(0);
        let roll = self.random.u8(..10);
        let number = match self.bias {
            Bias::Narrow(reach) => self
                .random
                .i128(least.max(zero - reach)..=most.min(zero + reach)),
            Bias::Mostly { share, chance } if self.random.f64() < chance => {
                favourite(allowed, share)
            }
            Bias::Mixed if roll < 2 => pick(
                &mut self.random,
                &[least, most, least + 1, most - 1, least, most],
            ),
            Bias::Mixed if roll < 4 => zero + self.random.i128(-3..=3),
            Bias::Mixed if roll < 6 && !self.remembered.is_empty() => {
                pick(&mut self.random, &self.remembered) + pick(&mut self.random, &[0, 0, 1, -1])
            }
            Bias::Mixed if roll == 6 => self.number_of_any_magnitude(allowed),
            _ => self.random.i128(least..=most),
        };
        if self.remembered.len() < REMEMBERED {
            self.remembered.push(number);
        }
        allowed.clamp(number)
    }

    /// Draws so that every order of magnitude is about as likely as any other.
    fn number_of_any_magnitude(&mut self, allowed: Interval) -> i128 {
        let zero = allowed.clamp(0);
        let distance = self.random.i128(allowed.least..=allowed.most) - zero;
        let bits = (allowed.most - allowed.least).max(1).ilog2();
        zero + (distance >> self.random.u32(..=bits))
    }

    fn list(&mut self, list: &ListForm) -> Option<Vec<Value>> {
        let length = self.length(&list.length)?;
        let mut items = if list.distinct {
            self.distinct_items(list, length)?
        } else {
            (0..length)
                .map(|_| self.value(&list.item))
                .collect::<Option<_>>()?
        };
        if list.sorted {
            sort(&list.item, &mut items);
        } else if length > 1 && self.awkward_choice(CHANCE_OF_SORTED_LIST) {
            sort(&list.item, &mut items);
            self.maybe_reverse(&mut items);
        }
        Some(items)
    }

    /// Draws items that all differ. May return fewer than `length`, if there are not that many and
    /// the list may be shorter.
    fn distinct_items(&mut self, list: &ListForm, length: usize) -> Option<Vec<Value>> {
        let least_length = *list.length.evaluate_length(&self.earlier)?.start();
        let allowed = match &list.item {
            Form::Scalar(bounds, _) => bounds.evaluate(&self.earlier),
            _ => None,
        };
        let items = match allowed {
            // Drawing and rejecting would take too long to fill a tight range.
            Some(Interval { least, most }) if most - least < 2 * length as i128 => {
                let mut all: Vec<Value> = (least..=most).map(Value::Int).collect();
                self.random.shuffle(&mut all);
                all.truncate(length);
                all
            }
            _ => self.draw_rejecting_repeats(&list.item, length)?,
        };
        if items.len() >= least_length {
            Some(items)
        } else {
            None
        }
    }

    fn draw_rejecting_repeats(&mut self, form: &Form, length: usize) -> Option<Vec<Value>> {
        let mut items = Vec::new();
        let mut seen = HashSet::new();
        for _ in 0..TRIES_PER_DISTINCT_ITEM * length {
            let item = self.value(form)?;
            if !seen.insert(item.to_string()) {
                // The other biases keep giving the same values.
                self.bias = Bias::Uniform;
            } else if items.len() < length {
                items.push(item);
            } else {
                break;
            }
        }
        Some(items)
    }

    fn permutation(&mut self, length: &Bounds) -> Option<Vec<Value>> {
        let mut items: Vec<Value> = (1..=self.length(length)? as i128).map(Value::Int).collect();
        self.random.shuffle(&mut items);
        if self.awkward_choice(CHANCE_OF_SORTED_PERMUTATION) {
            items.sort_by_key(Value::as_int);
            self.maybe_reverse(&mut items);
        }
        Some(items)
    }

    fn maybe_reverse(&mut self, items: &mut [Value]) {
        if self.random.bool() {
            items.reverse();
        }
    }

    /// Draws a path, a star or anything between, with its labels and its edges shuffled.
    fn tree(&mut self, vertices: &Bounds) -> Option<Vec<Value>> {
        let count = self.length(vertices)?;
        if count == 0 {
            return None;
        }
        let mut labels: Vec<i128> = (1..=count as i128).collect();
        if !self.awkward_choice(CHANCE_OF_LABELS_IN_ORDER) {
            self.random.shuffle(&mut labels);
        }
        let is_path = self.awkward_choice(CHANCE_OF_PATH);
        let is_star = self.awkward_choice(CHANCE_OF_STAR);
        let mut edges = Vec::new();
        for vertex in 1..count {
            let parent = if is_path {
                vertex - 1
            } else if is_star {
                0
            } else {
                self.random.usize(..vertex)
            };
            let mut ends = vec![Value::Int(labels[parent]), Value::Int(labels[vertex])];
            self.maybe_reverse(&mut ends);
            edges.push(Value::List(ends));
        }
        self.random.shuffle(&mut edges);
        Some(edges)
    }

    /// Copies an earlier entry of the same form: mirrored, turned, inverted or slightly changed.
    fn value_resembling(&mut self, form: &Form, twin: &Value) -> Option<Value> {
        let mut value = twin.clone();
        if let (Form::List(list), Value::List(items)) = (form, &mut value) {
            self.maybe_reverse(items);
            if self.random.bool()
                && let Some(columns) = transposed(items)
            {
                *items = columns;
            }
            if !items.is_empty() && self.awkward_choice(CHANCE_OF_CHANGING_AN_ITEM) {
                let index = self.random.usize(..items.len());
                items[index] = self.value(&list.item)?;
            }
            if self.random.bool() {
                self.invert(form, &mut value);
            }
        }
        let repaired = Repairer::new(&self.earlier, Cut::FROM_THE_START).repair(form, value);
        repaired.or_else(|| self.value(form))
    }

    /// Mirrors each scalar within its bounds, so that in a grid of 0 and 1 they change places.
    fn invert(&self, form: &Form, value: &mut Value) {
        match (form, value) {
            (Form::Scalar(bounds, _), Value::Int(number)) => {
                if let Some(allowed) = bounds.evaluate(&self.earlier) {
                    *number = allowed.least + allowed.most - *number;
                }
            }
            (Form::List(list), Value::List(items)) => {
                for item in items {
                    self.invert(&list.item, item);
                }
            }
            _ => {}
        }
    }
}

fn pick<T: Copy>(random: &mut Rng, options: &[T]) -> T {
    options[random.usize(..options.len())]
}

fn favourite(allowed: Interval, share: f64) -> i128 {
    // A float would round a wide range, and could miss its end.
    if share == 1.0 {
        return allowed.most;
    }
    allowed.least + ((allowed.most - allowed.least) as f64 * share).round() as i128
}

/// Returns the columns of a grid, if it is square.
fn transposed(rows: &[Value]) -> Option<Vec<Value>> {
    let mut columns = vec![Vec::new(); rows.len()];
    for row in rows {
        let cells = row.as_list()?;
        if cells.len() != rows.len() {
            return None;
        }
        for (column, cell) in columns.iter_mut().zip(cells) {
            column.push(cell.clone());
        }
    }
    Some(columns.into_iter().map(Value::List).collect())
}
