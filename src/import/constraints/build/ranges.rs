//! Turns comparisons into a range for each quantity.
//!
//! The quantities are put in the order in which they are generated, and a comparison becomes a
//! bound of the last one in it. Going from the last to the first, each range then passes on what
//! keeps it from being empty: `a < b` and `b <= 9` give `a <= 8`. That is Fourier–Motzkin
//! elimination. What cannot be a bound becomes a condition.

use super::facts::Facts;
use super::linear::{End, Linear};
use crate::import::constraints::fact::{Place, Quantity, Term};
use crate::import::constraints::inputs::Kind;
use crate::inputs::{Comparison, PathStep};
use crate::value::Type;
use std::collections::BTreeMap;

/// Lower limit on the maximum of a length that nothing bounds, however short the cases are.
const DEFAULT_MAX_LENGTH: i128 = 8;

/// Maximum magnitude of an integer that nothing bounds and no case shows.
const DEFAULT_MAX_ABS: i128 = 10;

/// Maximum number of bounds on one quantity. More would make the elimination explode.
const MAX_BOUNDS: usize = 12;

/// A comparison that is left for the `where` list.
pub type Unsolved = (Term, Comparison, Term);

#[derive(Default)]
pub struct Range {
    pub lows: Vec<Linear>,
    pub highs: Vec<Linear>,
    /// Conditions to check once the quantity has its value.
    pub conditions: Vec<Unsolved>,
    /// Whether both ends come from the cases.
    pub is_unstated: bool,
    /// Bounds that would keep the range of a list's items from being empty. The list itself may be
    /// empty, so they serve only for an end that has nothing else.
    hints: Vec<End>,
}

impl Range {
    pub fn exact(&self) -> Option<&Linear> {
        self.lows.iter().find(|low| self.highs.contains(low))
    }

    pub fn constant_low(&self) -> Option<i128> {
        self.lows.iter().find_map(Linear::as_number)
    }

    pub fn constant_high(&self) -> Option<i128> {
        self.highs.iter().find_map(Linear::as_number)
    }

    fn take_hints(&mut self) {
        let (lacks_low, lacks_high) = (self.lows.is_empty(), self.highs.is_empty());
        for hint in std::mem::take(&mut self.hints) {
            match hint {
                End::High(_) if lacks_high => self.add(hint),
                End::Low(_) if lacks_low => self.add(hint),
                _ => {}
            }
        }
    }

    /// Adds a bound, and keeps only the tighter of two that differ by a number.
    fn add(&mut self, end: End) {
        let (bounds, bound, is_low) = match end {
            End::Low(bound) => (&mut self.lows, bound, true),
            End::High(bound) => (&mut self.highs, bound, false),
        };
        match bounds.iter_mut().find(|known| known.parts == bound.parts) {
            Some(known) if is_low => known.constant = known.constant.max(bound.constant),
            Some(known) => known.constant = known.constant.min(bound.constant),
            None => bounds.push(bound),
        }
    }
}

pub struct Ranges<'a> {
    facts: &'a Facts<'a>,
    /// The quantities that come before all lists, in their order.
    pub leading: Vec<Quantity>,
    /// The indices of the other parameters, in their order.
    pub trailing: Vec<usize>,
    pub by_quantity: BTreeMap<Quantity, Range>,
    /// Conditions with a total, which are checked last.
    pub on_totals: Vec<Unsolved>,
    /// Quantities with an end that only the cases show. A length may lack its lower end.
    pub unbounded: Vec<Quantity>,
}

impl<'a> Ranges<'a> {
    /// Returns `None` if the comparisons contradict each other or cannot be used.
    pub fn solve(facts: &'a Facts<'a>) -> Option<Ranges<'a>> {
        let mut all = Vec::new();
        for root in facts.inputs.roots() {
            list_quantities(facts, &root, &mut all);
        }
        let mut trailing: Vec<usize> = (0..facts.inputs.parameters.len()).collect();
        trailing.retain(|&index| !facts.is_leading(&Quantity::Value(Place::parameter(index))));
        trailing.sort_by_key(|&index| {
            let (root, items) = (Place::parameter(index), Place::parameter(index).items());
            facts
                .source_of_items(&root)
                .or(facts.source_of_items(&items))
                .is_some()
        });
        let mut ranges = Ranges {
            facts,
            leading: leading_in_order(facts, &all),
            trailing,
            by_quantity: all
                .iter()
                .map(|it| (it.clone(), Range::default()))
                .collect(),
            on_totals: Vec::new(),
            unbounded: Vec::new(),
        };
        for (left, comparison, right) in facts.comparisons() {
            ranges.add_comparison(left, comparison, right)?;
        }
        for total in ranges.on_totals.clone() {
            ranges.hint_from_total(total);
        }
        all.sort_by_cached_key(|quantity| ranges.rank(quantity));
        for quantity in all.iter().rev() {
            ranges.eliminate(quantity)?;
        }
        Some(ranges)
    }

    /// A limit on a total also limits each of its terms, and their number, if nothing else does.
    fn hint_from_total(&mut self, total: Unsolved) -> Option<()> {
        let (Term::Total(each), Comparison::AtMost, Term::Number(limit)) = total else {
            return None;
        };
        let length = Quantity::Length(each.place().innermost_list()?);
        let count = self
            .by_quantity
            .get(&length)?
            .exact()
            .map_or(vec![&length], Linear::quantities);
        for quantity in [each.clone(), (*count.first()?).clone()] {
            let hint = End::High(Linear::number(limit));
            self.by_quantity.get_mut(&quantity)?.hints.push(hint);
        }
        Some(())
    }

    fn rank(&self, quantity: &Quantity) -> (usize, Vec<PathStep>) {
        if let Some(position) = self.leading.iter().position(|other| other == quantity) {
            return (position, Vec::new());
        }
        let place = quantity.place();
        let position = self.trailing.iter().position(|&it| it == place.root());
        (self.leading.len() + position.unwrap_or(0), place.0.clone())
    }

    fn last_of(&self, quantities: Vec<&Quantity>) -> Option<Quantity> {
        quantities
            .into_iter()
            .max_by_key(|it| self.rank(it))
            .cloned()
    }

    fn add_comparison(&mut self, left: &Term, comparison: Comparison, right: &Term) -> Option<()> {
        let unsolved = (left.clone(), comparison, right.clone());
        let leaves = [left.leaves(), right.leaves()].concat();
        if leaves.iter().any(|leaf| matches!(leaf, Term::Total(_))) {
            self.on_totals.push(unsolved);
            return Some(());
        }
        let quantities = [left.quantities(), right.quantities()].concat();
        let last = self.last_of(quantities.clone())?;
        if self.facts.inputs.kind(last.place()) == Kind::Float {
            // A float's form takes its bounds straight from the facts, if they are numbers.
            let has_number = left.as_f64().or(right.as_f64()).is_some();
            return if has_number && leaves.len() == 2 {
                Some(())
            } else {
                None
            };
        }

        let excess = Linear::of(right)?.plus(&Linear::of(left)?, -1)?;
        if let Some(difference) = excess.as_number() {
            return if comparison.holds(0, difference) {
                Some(())
            } else {
                None
            };
        }
        let deficit = Linear::default().plus(&excess, -1)?;
        let one = Linear::number(1);
        let never_negative = match comparison {
            Comparison::Less => vec![excess.plus(&one, -1)?],
            Comparison::AtMost => vec![excess],
            Comparison::Equal => vec![excess, deficit],
            Comparison::AtLeast => vec![deficit],
            Comparison::Greater => vec![deficit.plus(&one, -1)?],
            Comparison::Unequal => Vec::new(),
        };
        let ends: Vec<End> = never_negative
            .iter()
            .filter_map(|it| it.solve_for(&last))
            .collect();
        let can_be_bound = self.facts.is_generated(&last) || quantities.len() == 1;
        let range = self.by_quantity.entry(last).or_default();
        if ends.is_empty() || !can_be_bound {
            range.conditions.push(unsolved);
        } else {
            ends.into_iter().for_each(|end| range.add(end));
        }
        Some(())
    }

    /// Completes a quantity's range, and bounds the earlier quantities so that it is never empty.
    fn eliminate(&mut self, quantity: &Quantity) -> Option<()> {
        let mut range = self.by_quantity.remove(quantity)?;
        range.take_hints();
        let lacks_low = range.lows.is_empty() && matches!(quantity, Quantity::Value(_));
        if (lacks_low || range.highs.is_empty()) && self.facts.is_generated(quantity) {
            self.unbounded.push(quantity.clone());
        }
        self.complete(quantity, &mut range);
        if range.lows.len() + range.highs.len() > MAX_BOUNDS {
            return None;
        }
        let scope = self.scope_of(quantity);
        for low in &range.lows {
            for high in &range.highs {
                let slack = high.plus(low, -1)?;
                let Some(last) = self.last_of(slack.quantities()) else {
                    if slack.as_number().is_some_and(|slack| slack < 0) {
                        return None;
                    }
                    continue;
                };
                // An exact range drops its other bounds, which must then hold by other means.
                let is_needed = range.exact().is_some();
                let is_implied = self.scope_of(&last) == scope;
                let end = slack.solve_for(&last);
                let earlier = self.by_quantity.get_mut(&last)?;
                match end {
                    Some(end) if is_needed || is_implied => earlier.add(end),
                    Some(end) => earlier.hints.push(end),
                    None if is_needed => {
                        let condition = (low.to_term(), Comparison::AtMost, high.to_term());
                        earlier.conditions.push(condition);
                    }
                    None => {}
                }
            }
        }
        self.by_quantity.insert(quantity.clone(), range);
        Some(())
    }

    fn scope_of(&self, quantity: &Quantity) -> Vec<PathStep> {
        if self.leading.contains(quantity) {
            Vec::new()
        } else {
            quantity.place().innermost_item().to_vec()
        }
    }

    /// Gives a range the ends that it lacks, from the cases.
    fn complete(&self, quantity: &Quantity, range: &mut Range) {
        range.is_unstated = range.lows.is_empty() && range.highs.is_empty();
        let (min, max) = self.seen_range(quantity);
        if range.lows.is_empty() {
            let min = min.min(range.constant_high().unwrap_or(min));
            range.add(End::Low(Linear::number(min)));
        }
        if range.highs.is_empty() {
            let max = max.max(range.constant_low().unwrap_or(max));
            range.add(End::High(Linear::number(max)));
        }
    }

    fn seen_range(&self, quantity: &Quantity) -> (i128, i128) {
        let inputs = self.facts.inputs;
        let numbers = inputs.numbers(quantity).concat();
        let seen = numbers
            .iter()
            .min()
            .copied()
            .zip(numbers.iter().max().copied());
        match (quantity, inputs.type_at(quantity.place()), seen) {
            (Quantity::Length(_), Some(Type::Char(_)), _) => (1, 1),
            (Quantity::Length(_), Some(Type::Array(_, length)), _) => {
                (length as i128, length as i128)
            }
            (Quantity::Length(_), _, seen) => {
                let (min, max) = seen.unwrap_or((1, 1));
                (min.min(1), max.max(DEFAULT_MAX_LENGTH))
            }
            // One value alone says little, so its range is widened to reach 1.
            (_, _, Some((min, max))) if min == max => (min.min(1), max.max(1)),
            (_, _, Some(seen)) => seen,
            (_, Some(Type::Int { signed: false, .. }), None) => (0, DEFAULT_MAX_ABS),
            (_, _, None) => (-DEFAULT_MAX_ABS, DEFAULT_MAX_ABS),
        }
    }
}

/// Lists the integers and the lengths at and within a place.
fn list_quantities(facts: &Facts, place: &Place, all: &mut Vec<Quantity>) {
    if facts.inputs.kind(place) == Kind::Integer {
        all.push(Quantity::Value(place.clone()));
    } else if facts.inputs.has_length(place) {
        all.push(Quantity::Length(place.clone()));
    }
    if let Some(width) = facts.record_width(place) {
        for index in 0..width {
            list_quantities(facts, &place.field(index), all);
        }
    } else if facts.inputs.has_items(place) {
        list_quantities(facts, &place.items(), all);
    }
}

/// Orders the leading quantities so that each follows those that it is at most, and a length
/// follows what it equals. That gives `k = 1..=n` and not `n = k..=100`.
fn leading_in_order(facts: &Facts, all: &[Quantity]) -> Vec<Quantity> {
    let mut follows: Vec<(&Quantity, &Quantity)> = Vec::new();
    for (left, comparison, right) in facts.comparisons() {
        for first in left.quantities() {
            for second in right.quantities() {
                let is_first_later = match (comparison, first, second) {
                    // In `n - 1 <= m`, it is `m` that is bounded.
                    (Comparison::Less | Comparison::AtMost, ..) => {
                        matches!(left, Term::Of(_)) || !matches!(right, Term::Of(_))
                    }
                    (Comparison::Greater | Comparison::AtLeast, ..) => false,
                    (Comparison::Unequal, ..) => continue,
                    (_, Quantity::Length(_), Quantity::Value(_)) => true,
                    (_, Quantity::Value(_), Quantity::Length(_)) => false,
                    _ if matches!(left, Term::Of(_)) != matches!(right, Term::Of(_)) => {
                        matches!(left, Term::Of(_))
                    }
                    _ => first > second,
                };
                follows.push(if is_first_later {
                    (first, second)
                } else {
                    (second, first)
                });
            }
        }
    }
    let mut waiting: Vec<&Quantity> = all.iter().filter(|it| facts.is_leading(it)).collect();
    let mut order = Vec::new();
    while !waiting.is_empty() {
        let is_ready = |quantity: &&Quantity| {
            !follows.iter().any(|(later, earlier)| {
                later == quantity && earlier != quantity && waiting.contains(earlier)
            })
        };
        let next = waiting.iter().position(is_ready).unwrap_or(0);
        order.push(waiting.remove(next).clone());
    }
    order
}
