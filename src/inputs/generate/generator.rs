//! The random choices behind every form: a length, and an integer.
//!
//! Uniform values rarely break a solution. So edge cases are biased toward what does: bounds, zero,
//! duplicates, sorted runs, and sparse and dense grids.

use super::{InputSpec, Shape};
use crate::inputs::{Bounds, Interval, Scope};
use fastrand::Rng;
use std::cmp::Ordering;
use std::collections::{BTreeMap, HashSet};

/// Probabilities of each choice in an edge case.
const ALL_NARROW_CHANCE: f64 = 0.2;
const SHAPE_CHANCE: f64 = 0.2;
const TREE_SHAPE_CHANCE: f64 = 0.3;

const EDGE_CASE_SHAPES: [Shape; 5] = [
    Shape::Ascending,
    Shape::Descending,
    Shape::Equal,
    Shape::Distinct,
    Shape::Alternating,
];

/// Minimum probability of the favourite value of [`Bias::Mostly`].
const MIN_FAVOURITE_CHANCE: f64 = 0.3;

/// Number of generated integers that are remembered for reuse.
const REMEMBERED: usize = 64;

/// The distribution of all the integers of one entry.
#[derive(Clone, Copy)]
enum Bias {
    Uniform,
    /// Bounds, numbers near zero, and numbers that were generated before.
    Mixed,
    /// Numbers within this distance of zero, which gives many duplicates.
    Narrow(i128),
    /// One favourite value with probability `chance`, which lies at the fraction `share` of the
    /// range. That makes sparse and dense grids.
    Mostly {
        share: f64,
        chance: f64,
    },
}

pub struct Generator {
    pub random: Rng,
    pub scope: Scope,
    spec: InputSpec,
    shape: Shape,
    bias: Bias,
    /// Whether every entry has small values, which makes sums and differences coincide.
    is_all_narrow: bool,
    remembered: Vec<i128>,
    position: ListPosition,
    used: Checkpoint,
    max_values: usize,
    has_hit_size_limit: bool,
}

/// The position of the current value within the enclosing lists.
#[derive(Clone, Copy, Default)]
struct ListPosition {
    is_in_list: bool,
    /// Whether the indices that lead to it have an odd sum.
    is_odd: bool,
    /// Lower bound on the number of values of the same form that follow.
    still_to_come: usize,
}

/// How much of the size limit and of each budget has been used.
#[derive(Clone, Default)]
pub struct Checkpoint {
    values: usize,
    budgets: BTreeMap<String, i128>,
}

impl Generator {
    /// Creates a generator for one input of at most `max_values` values.
    pub fn new(seed: u64, spec: InputSpec, max_values: usize) -> Generator {
        let mut generator = Generator {
            random: Rng::with_seed(seed),
            scope: Scope::default(),
            spec,
            shape: Shape::Random,
            bias: Bias::Uniform,
            is_all_narrow: false,
            remembered: Vec::new(),
            position: ListPosition::default(),
            used: Checkpoint::default(),
            max_values,
            has_hit_size_limit: false,
        };
        generator.is_all_narrow = generator.edge_case_choice(ALL_NARROW_CHANCE);
        generator.start_entry();
        generator
    }

    /// Chooses the shape and the bias of the next entry.
    pub(super) fn start_entry(&mut self) {
        if let InputSpec::Shaped { shape, .. } = self.spec {
            self.shape = shape;
            return;
        }
        self.shape = Shape::Random;
        if self.edge_case_choice(SHAPE_CHANCE) {
            self.shape = self.pick(&EDGE_CASE_SHAPES);
        }
        self.bias = match self.random.u8(..8) {
            _ if self.is_all_narrow => Bias::Narrow(self.random.i128(1..=12)),
            0 | 1 => Bias::Uniform,
            2..=4 => Bias::Mixed,
            5 => Bias::Narrow(self.random.i128(1..=5)),
            _ => {
                let anywhere = self.random.f64();
                Bias::Mostly {
                    share: self.pick(&[0.0, 1.0, anywhere]),
                    chance: MIN_FAVOURITE_CHANCE + self.random.f64(),
                }
            }
        };
    }

    /// Returns true with this probability for an edge case, and otherwise false.
    pub(super) fn edge_case_choice(&mut self, chance: f64) -> bool {
        matches!(self.spec, InputSpec::EdgeCases { .. }) && self.random.f64() < chance
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.random.usize(..options.len())]
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Returns the shape of a tree or a graph, which for an edge case is often one of these.
    pub fn shape_or_any_of(&mut self, shapes: &[Shape]) -> Shape {
        if self.edge_case_choice(TREE_SHAPE_CHANCE) {
            self.pick(shapes)
        } else {
            self.shape
        }
    }

    /// Returns whether the spec asks for an input of some size, and not any small one.
    pub fn wants_length(&self) -> bool {
        matches!(self.spec, InputSpec::Shaped { size: 1.., .. })
    }

    pub fn is_in_list(&self) -> bool {
        self.position.is_in_list
    }

    /// Counts values that are about to be made. Returns `None` if the input would be too large.
    pub fn reserve(&mut self, values: usize) -> Option<()> {
        self.used.values = self.used.values.saturating_add(values);
        if self.used.values > self.max_values {
            self.has_hit_size_limit = true;
            return None;
        }
        Some(())
    }

    pub(super) fn has_hit_size_limit(&self) -> bool {
        self.has_hit_size_limit
    }

    pub fn checkpoint(&self) -> Checkpoint {
        self.used.clone()
    }

    /// Gives back what a rejected value used. The rest of the entry is uniform, since a bias or a
    /// shape would keep giving the same value.
    pub fn try_again_from(&mut self, checkpoint: Checkpoint) {
        self.used = checkpoint;
        self.bias = Bias::Uniform;
        if matches!(
            self.shape,
            Shape::Equal
                | Shape::Alternating
                | Shape::MinValues
                | Shape::MaxValues
                | Shape::MinItems
        ) {
            self.shape = Shape::Random;
        }
    }

    /// Evaluates bounds, and narrows them to what is left of their budget.
    pub fn allowed(&self, bounds: &Bounds) -> Option<Interval> {
        let allowed = bounds.evaluate(&self.scope)?;
        let Some(budget) = &bounds.budget else {
            return Some(allowed);
        };
        let spent = self.used.budgets.get(&budget.key).copied().unwrap_or(0);
        let left = self.scaled(budget.limit.evaluate(&self.scope)?) - spent;
        let to_come = self.position.still_to_come as i128;
        // One shape shares the budget evenly, and the others give the first all that they can.
        let max = match self.shape {
            Shape::Equal => left / (to_come + 1),
            _ => left.saturating_sub(to_come.saturating_mul(allowed.min.max(0))),
        };
        Interval::new(allowed.min, allowed.clamp(max))
    }

    pub fn spend(&mut self, bounds: &Bounds, number: i128) {
        if let Some(budget) = &bounds.budget {
            let spent = self.used.budgets.entry(budget.key.clone()).or_default();
            *spent = spent.saturating_add(number);
        }
    }

    /// Narrows a range of integers to what a slow reference can finish in time.
    pub fn within_max_abs(&self, allowed: Interval) -> Interval {
        match self.spec {
            InputSpec::EdgeCases { max_abs, .. } => allowed.near_zero(max_abs),
            InputSpec::Shaped { .. } => allowed,
        }
    }

    fn scaled(&self, max: i128) -> i128 {
        match self.spec {
            InputSpec::Shaped { size, largest, .. } => match max.checked_mul(size.into()) {
                Some(product) => product / i128::from(largest),
                None => max,
            },
            InputSpec::EdgeCases { .. } => max,
        }
    }

    /// Generates an integer that a length depends on.
    pub fn size(&mut self, bounds: &Bounds) -> Option<i128> {
        self.size_within(bounds, Interval::new(i128::MIN, i128::MAX)?)
    }

    pub fn size_within(&mut self, bounds: &Bounds, possible: Interval) -> Option<i128> {
        let allowed = self.allowed(bounds)?.overlap(possible)?;
        let size = match self.spec {
            InputSpec::Shaped { size: 0, .. } => allowed.min,
            // A bound that depends on an earlier size has been scaled with it.
            InputSpec::Shaped { .. } if !bounds.high.variables().is_empty() => allowed.max,
            InputSpec::Shaped { .. } => allowed.clamp(self.scaled(bounds.max_length())),
            InputSpec::EdgeCases {
                size, fills_size, ..
            } => {
                let max = allowed.clamp(allowed.min + i128::from(size));
                if fills_size {
                    max
                } else {
                    self.random.i128(allowed.min..=max)
                }
            }
        };
        self.spend(bounds, size);
        Some(size)
    }

    pub fn length(&mut self, bounds: &Bounds) -> Option<usize> {
        usize::try_from(self.size_within(bounds, Interval::new(0, i128::MAX)?)?).ok()
    }

    pub fn integer(&mut self, allowed: Interval) -> i128 {
        let ListPosition {
            is_in_list, is_odd, ..
        } = self.position;
        // A lone number is often a window or a count, which costs most in the middle or at the top.
        let is_lone = !is_in_list && self.wants_length();
        match self.shape {
            Shape::MinValues => allowed.min,
            Shape::MaxValues => allowed.max,
            Shape::Distinct | Shape::Alternating | Shape::MinItems if is_lone => allowed.max,
            Shape::MinItems => allowed.min,
            Shape::Ascending | Shape::Descending | Shape::Equal if is_lone => allowed.middle(),
            Shape::Alternating if is_odd => allowed.max,
            Shape::Alternating => allowed.min,
            _ => self.biased_integer(allowed),
        }
    }

    fn biased_integer(&mut self, allowed: Interval) -> i128 {
        let Interval { min, max } = allowed;
        let roll = self.random.u8(..10);
        let number = match self.bias {
            Bias::Narrow(max_abs) => self.any_in(allowed.near_zero(max_abs)),
            Bias::Mostly { share, chance } if self.random.f64() < chance => {
                favourite(allowed, share)
            }
            Bias::Mixed if roll < 2 => self.pick(&[min, max, min + 1, max - 1, min, max]),
            Bias::Mixed if roll < 4 => allowed.clamp(0) + self.random.i128(-3..=3),
            Bias::Mixed if roll < 6 && !self.remembered.is_empty() => {
                let earlier = self.remembered[self.random.usize(..self.remembered.len())];
                earlier + self.pick(&[0, 0, 1, -1])
            }
            Bias::Mixed if roll == 6 => self.number_of_any_magnitude(allowed),
            _ => self.any_in(allowed),
        };
        if self.remembered.len() < REMEMBERED {
            self.remembered.push(number);
        }
        allowed.clamp(number)
    }

    fn any_in(&mut self, allowed: Interval) -> i128 {
        self.random.i128(allowed.min..=allowed.max)
    }

    /// Generates a number whose order of magnitude is about uniform.
    fn number_of_any_magnitude(&mut self, allowed: Interval) -> i128 {
        let zero = allowed.clamp(0);
        let distance = self.any_in(allowed) - zero;
        zero + (distance >> self.random.u32(..=allowed.count().ilog2()))
    }

    /// Generates `count` integers that all differ, or all that there are if those are fewer.
    pub fn distinct_integers(&mut self, allowed: Interval, count: usize) -> Vec<i128> {
        let wanted = count as i128;
        let pool = match (self.shape, self.bias) {
            (Shape::MinValues | Shape::MinItems, _) => {
                Interval::new(allowed.min, allowed.min + wanted - 1)
            }
            (Shape::MaxValues, _) => Interval::new(allowed.max - wanted + 1, allowed.max),
            (_, Bias::Narrow(max_abs)) => Some(allowed.near_zero(max_abs + wanted)),
            _ => Some(allowed.near_zero(self.within_max_abs(allowed).count().max(wanted))),
        };
        let pool = pool.and_then(|it| it.overlap(allowed)).unwrap_or(allowed);
        // Generating and rejecting would take too long to fill a tight range.
        if pool.count() <= 2 * wanted {
            let mut numbers: Vec<i128> = (pool.min..=pool.max).collect();
            self.random.shuffle(&mut numbers);
            numbers.truncate(count);
            return numbers;
        }
        let mut numbers = Vec::new();
        let mut seen = HashSet::new();
        while numbers.len() < count {
            let mut number = self.biased_integer(pool);
            while !seen.insert(number) {
                number = self.any_in(pool);
            }
            numbers.push(number);
        }
        numbers
    }

    /// Generates the items of a list, each with `generate`.
    pub fn sequence<T>(
        &mut self,
        count: usize,
        mut generate: impl FnMut(&mut Generator) -> Option<T>,
    ) -> Option<Vec<T>> {
        let start = self.random.get_seed();
        let mut items = Vec::with_capacity(count);
        for index in 0..count {
            // The same choices make the same item, and keep to any budget, as a copy would not.
            if self.shape == Shape::Equal {
                self.random.seed(start);
            }
            items.push(self.item(index, count, &mut generate)?);
        }
        Some(items)
    }

    /// Generates one of the `count` items of a list.
    pub fn item<T>(
        &mut self,
        index: usize,
        count: usize,
        generate: impl FnOnce(&mut Generator) -> T,
    ) -> T {
        let (outer, outer_index) = (self.position, self.scope.index);
        self.position = ListPosition {
            is_in_list: true,
            is_odd: outer.is_odd != (index % 2 == 1),
            still_to_come: outer.still_to_come.saturating_mul(count) + (count - index - 1),
        };
        self.scope.index = index;
        let item = generate(self);
        (self.position, self.scope.index) = (outer, outer_index);
        item
    }

    /// Generates a field of a record. Fields alternate too, which makes `{l, r}` the widest span.
    pub fn field<T>(&mut self, index: usize, generate: impl FnOnce(&mut Generator) -> T) -> T {
        let outer = self.position;
        self.position.is_odd = outer.is_odd != (index % 2 == 1);
        let field = generate(self);
        self.position = outer;
        field
    }

    /// Sorts the items, if the shape asks for that.
    pub fn arrange<T>(&self, items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
        match self.shape {
            Shape::Ascending => items.sort_by(compare),
            Shape::Descending => items.sort_by(|a, b| compare(b, a)),
            _ => {}
        }
    }
}

fn favourite(allowed: Interval, share: f64) -> i128 {
    // A float would round a wide range, and could miss its end.
    if share == 1.0 {
        return allowed.max;
    }
    allowed.min + ((allowed.max - allowed.min) as f64 * share).round() as i128
}
