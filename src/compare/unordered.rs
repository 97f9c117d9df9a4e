//! Pairs up two collections whose order does not matter.

use super::Difference;
use std::cmp::Ordering;

/// Up to this many items every pairing is tried; beyond it, sorted order decides.
const EXHAUSTIVE_LIMIT: usize = 1000;

/// An expected item with no partner, and an actual one. At least one is present.
pub struct Unpaired<T>(Option<T>, Option<T>);

impl<T> Unpaired<T> {
    pub fn describe(self, show: impl Fn(T) -> String) -> Difference {
        let missing = self.0.map(|item| format!("{} is missing", show(item)));
        let extra = self.1.map(|item| format!("{} is not expected", show(item)));
        let parts: Vec<String> = missing.into_iter().chain(extra).collect();
        Difference {
            message: format!("in any order: {}", parts.join(", and ")),
            excerpt: None,
        }
    }
}

/// With `thorough`, pairings other than the sorted one are tried too.
pub fn unpaired<T: Copy>(
    mut expected: Vec<T>,
    mut actual: Vec<T>,
    order: impl Fn(T, T) -> Ordering,
    same: impl Fn(T, T) -> bool,
    thorough: bool,
) -> Option<Unpaired<T>> {
    expected.sort_unstable_by(|&a, &b| order(a, b));
    actual.sort_unstable_by(|&a, &b| order(a, b));
    let (mut wanted, mut found) = (
        expected.iter().copied().peekable(),
        actual.iter().copied().peekable(),
    );
    let (mut missing, mut extra) = (None, None);
    loop {
        match (wanted.peek().copied(), found.peek().copied()) {
            (None, None) => break,
            (Some(a), Some(b)) if same(a, b) => drop((wanted.next(), found.next())),
            (Some(a), b) if b.is_none_or(|b| order(a, b).is_le()) => {
                missing = missing.or(wanted.next())
            }
            _ => extra = extra.or(found.next()),
        }
    }
    // Within a tolerance, partners need not sort alike: (1.0, b) and (1.0000001, a) may swap.
    let could_pair = thorough
        && expected.len() == actual.len()
        && expected.len() <= EXHAUSTIVE_LIMIT
        && missing.is_some_and(|a| actual.iter().any(|&b| same(a, b)))
        && extra.is_some_and(|b| expected.iter().any(|&a| same(a, b)));
    let paired = (missing.is_none() && extra.is_none())
        || (could_pair && perfect_matching(expected.len(), &|a, b| same(expected[a], actual[b])));
    (!paired).then_some(Unpaired(missing, extra))
}

/// Kuhn's augmenting paths.
fn perfect_matching(count: usize, fits: &dyn Fn(usize, usize) -> bool) -> bool {
    fn place(
        item: usize,
        owners: &mut [Option<usize>],
        tried: &mut [bool],
        fits: &dyn Fn(usize, usize) -> bool,
    ) -> bool {
        // Both sides are sorted, so the partner is most likely at the same index or soon after.
        let mut slots = (item..owners.len()).chain(0..item);
        if let Some(free) = slots
            .clone()
            .find(|&slot| owners[slot].is_none() && fits(item, slot))
        {
            owners[free] = Some(item);
            return true;
        }
        slots.any(|slot| {
            if tried[slot] || !fits(item, slot) {
                return false;
            }
            tried[slot] = true;
            let freed = owners[slot].is_none_or(|owner| place(owner, owners, tried, fits));
            if freed {
                owners[slot] = Some(item);
            }
            freed
        })
    }
    let mut owners = vec![None; count];
    (0..count).all(|item| place(item, &mut owners, &mut vec![false; count], fits))
}
