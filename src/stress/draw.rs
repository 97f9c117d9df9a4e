//! Draws legal samples, leaning toward what breaks solutions.

use super::repair::{self, Cut, order};
use crate::declaration::{Declaration, Domain, List, Range, Sample};
use crate::value::Value;
use fastrand::Rng;
use std::collections::HashSet;

#[derive(Clone, Copy)]
pub enum Aim {
    /// Awkward values, in lists up to this much longer than their least.
    Awkward { size: u64, full: bool },
    /// Plain values, with every length at this share of its greatest.
    Plain { size: u64, of: u64 },
}

impl Aim {
    pub fn size(self) -> u64 {
        let (Aim::Awkward { size, .. } | Aim::Plain { size, .. }) = self;
        size
    }
}

/// How all the scalars of one entry lean.
#[derive(Clone, Copy)]
enum Flavour {
    Uniform,
    /// Bounds, numbers near zero, and numbers drawn before.
    Mixed,
    /// Only a few neighbouring values, so many repeats.
    Narrow(i128),
    /// One value, at this place in the range, with this chance: sparse and dense grids.
    Mostly(f64, f64),
}

struct Drawer {
    random: Rng,
    aim: Aim,
    flavour: Flavour,
    numbers: Vec<i128>,
    drawn: Vec<i128>,
}

pub fn sample(declaration: &Declaration, seed: u64, aim: Aim) -> Option<Sample> {
    let mut drawer = Drawer {
        random: Rng::with_seed(seed),
        aim,
        flavour: Flavour::Uniform,
        numbers: Vec::new(),
        drawn: Vec::new(),
    };
    let mut sample = Sample::new();
    let numbers_are_sizes = matches!(aim, Aim::Plain { .. }) && !declaration.has_lengths();
    for entry in &declaration.entries {
        drawer.choose_flavour();
        let twin = declaration
            .entries
            .iter()
            .zip(&sample)
            .rfind(|(earlier, _)| earlier.domain == entry.domain);
        let value = match (&entry.domain, twin) {
            (Domain::Scalar(range, _), _)
                if entry.is_size || (numbers_are_sizes && entry.extent.is_some()) =>
            {
                Value::Int(drawer.size(range)?)
            }
            (domain, Some((_, twin))) if drawer.is_awkward(0.4) => {
                drawer.resembling(domain, twin)?
            }
            (domain, _) => drawer.value(domain)?,
        };
        drawer.numbers.push(entry.domain.number(&value));
        sample.push(value);
    }
    Some(sample)
}

impl Drawer {
    fn is_awkward(&mut self, chance: f64) -> bool {
        matches!(self.aim, Aim::Awkward { .. }) && self.random.f64() < chance
    }

    fn choose_flavour(&mut self) {
        self.flavour = match self.random.u8(..8) {
            _ if matches!(self.aim, Aim::Plain { .. }) => Flavour::Uniform,
            0 | 1 => Flavour::Uniform,
            2..=4 => Flavour::Mixed,
            5 => Flavour::Narrow(self.random.i128(1..=5)),
            _ => Flavour::Mostly(
                [0.0, 1.0, self.random.f64()][self.random.usize(..3)],
                (0.3 + self.random.f64()).min(1.0),
            ),
        };
    }

    fn size(&mut self, range: &Range) -> Option<i128> {
        let (low, high) = range.ends(&self.numbers)?;
        Some(match self.aim {
            // A bound that depends on an earlier size has been scaled with it.
            Aim::Plain { .. } if !range.1.entries().is_empty() => high,
            Aim::Plain { size, of } => high
                .checked_mul(size.into())
                .map_or(high, |product| product / i128::from(of))
                .clamp(low, high),
            Aim::Awkward { size, full } => {
                let high = high.min(low + i128::from(size));
                if full {
                    high
                } else {
                    self.random.i128(low..=high)
                }
            }
        })
    }

    fn count(&mut self, range: &Range) -> Option<usize> {
        usize::try_from(self.size(range)?).ok()
    }

    fn scalar(&mut self, low: i128, high: i128) -> i128 {
        let zero = 0.clamp(low, high);
        let number = match (self.flavour, self.random.u8(..10)) {
            (Flavour::Narrow(reach), _) => self
                .random
                .i128(low.max(zero - reach)..=high.min(zero + reach)),
            (Flavour::Mostly(place, chance), _) if self.random.f64() < chance => {
                low + ((high - low) as f64 * place).round() as i128 + i128::from(place == 1.0)
            }
            (Flavour::Mixed, 0 | 1) => {
                [low, high, low + 1, high - 1, low, high][self.random.usize(..6)]
            }
            (Flavour::Mixed, 2 | 3) => zero + self.random.i128(-3..=3),
            (Flavour::Mixed, 4 | 5) if !self.drawn.is_empty() => {
                self.drawn[self.random.usize(..self.drawn.len())]
                    + [0, 0, 1, -1][self.random.usize(..4)]
            }
            // Every order of magnitude alike.
            (Flavour::Mixed, 6) => {
                zero + ((self.random.i128(low..=high) - zero)
                    >> self.random.u32(..=(high - low).max(1).ilog2()))
            }
            _ => self.random.i128(low..=high),
        };
        if self.drawn.len() < 64 {
            self.drawn.push(number);
        }
        number.clamp(low, high)
    }

    fn value(&mut self, domain: &Domain) -> Option<Value> {
        Some(match domain {
            Domain::Scalar(range, _) => range
                .ends(&self.numbers)
                .map(|(low, high)| Value::Int(self.scalar(low, high)))?,
            Domain::Tuple(fields) => Value::List(
                fields
                    .iter()
                    .map(|field| self.value(field))
                    .collect::<Option<_>>()?,
            ),
            Domain::List(list) => Value::List(self.items(list)?),
            Domain::Permutation(length) => {
                let mut items: Vec<Value> =
                    (1..=self.count(length)? as i128).map(Value::Int).collect();
                self.random.shuffle(&mut items);
                self.sometimes_sort(&mut items);
                Value::List(items)
            }
            Domain::Tree(vertices) => self
                .count(vertices)
                .filter(|&count| count > 0)
                .map(|count| self.tree(count))?,
        })
    }

    fn items(&mut self, list: &List) -> Option<Vec<Value>> {
        let count = self.count(&list.length)?;
        let mut items = if list.distinct {
            self.distinct(list, count)?
        } else {
            (0..count)
                .map(|_| self.value(&list.item))
                .collect::<Option<_>>()?
        };
        if list.sorted {
            items.sort_by(|a, b| order(&list.item, a, b));
        } else if count > 1 && self.is_awkward(0.1) {
            items.sort_by(|a, b| order(&list.item, a, b));
            self.sometimes_reverse(&mut items);
        }
        Some(items)
    }

    fn distinct(&mut self, list: &List, count: usize) -> Option<Vec<Value>> {
        let least = list.length.counts(&self.numbers)?.0;
        // Drawing and rejecting would take too long to fill a tight range.
        if let Domain::Scalar(range, _) = &list.item
            && let Some((low, high)) = range
                .ends(&self.numbers)
                .filter(|(low, high)| high - low < 2 * count as i128)
        {
            let mut all: Vec<Value> = (low..=high).map(Value::Int).collect();
            self.random.shuffle(&mut all);
            all.truncate(count);
            return (all.len() >= least).then_some(all);
        }
        let (mut items, mut seen) = (Vec::new(), HashSet::new());
        for _ in 0..30 * count {
            let item = self.value(&list.item)?;
            if !seen.insert(item.to_string()) {
                self.flavour = Flavour::Uniform;
            } else if items.len() < count {
                items.push(item);
            } else {
                break;
            }
        }
        (items.len() >= least).then_some(items)
    }

    fn sometimes_sort(&mut self, items: &mut [Value]) {
        if self.is_awkward(0.15) {
            items.sort_by_key(Value::as_int);
            self.sometimes_reverse(items);
        }
    }

    fn sometimes_reverse(&mut self, items: &mut [Value]) {
        if self.random.bool() {
            items.reverse();
        }
    }

    /// A path, a star or anything between, with its labels and edges shuffled.
    fn tree(&mut self, count: usize) -> Value {
        let mut labels: Vec<i128> = (1..=count as i128).collect();
        if !self.is_awkward(0.3) {
            self.random.shuffle(&mut labels);
        }
        let (is_path, is_star) = (self.is_awkward(0.2), self.is_awkward(0.15));
        let mut edge = |vertex: usize| {
            let parent = if is_path {
                vertex - 1
            } else if is_star {
                0
            } else {
                self.random.usize(..vertex)
            };
            let mut ends = vec![Value::Int(labels[parent]), Value::Int(labels[vertex])];
            self.sometimes_reverse(&mut ends);
            Value::List(ends)
        };
        let mut edges: Vec<Value> = (1..count).map(&mut edge).collect();
        self.random.shuffle(&mut edges);
        Value::List(edges)
    }

    /// An earlier entry again: mirrored, turned, with its values flipped, or slightly changed.
    fn resembling(&mut self, domain: &Domain, twin: &Value) -> Option<Value> {
        let mut value = twin.clone();
        if let (Domain::List(list), Value::List(items)) = (domain, &mut value) {
            self.sometimes_reverse(items);
            if self.random.bool() {
                *items = transposed(items).unwrap_or_else(|| std::mem::take(items));
            }
            if !items.is_empty() && self.is_awkward(0.3) {
                let index = self.random.usize(..items.len());
                items[index] = self.value(&list.item)?;
            }
            if self.random.bool() {
                self.flip(domain, &mut value);
            }
        }
        repair::value(domain, value, &self.numbers, &mut Cut::default())
            .or_else(|| self.value(domain))
    }

    /// Mirrors each scalar in its range, so that 0 and 1 change places.
    fn flip(&self, domain: &Domain, value: &mut Value) {
        match (domain, value) {
            (Domain::Scalar(range, _), Value::Int(number)) => {
                *number = range
                    .ends(&self.numbers)
                    .map_or(*number, |(low, high)| low + high - *number)
            }
            (Domain::List(list), Value::List(items)) => items
                .iter_mut()
                .for_each(|item| self.flip(&list.item, item)),
            _ => {}
        }
    }
}

/// `None` unless the rows make a square.
fn transposed(rows: &[Value]) -> Option<Vec<Value>> {
    let cell = |row: &Value, column: usize| {
        Some(row.as_list().filter(|row| row.len() == rows.len())?[column].clone())
    };
    (0..rows.len())
        .map(|column| {
            rows.iter()
                .map(|row| cell(row, column))
                .collect::<Option<_>>()
                .map(Value::List)
        })
        .collect()
}
