//! Tests that drawing and shrinking stay within a declaration, and that shrinking goes all the way.

use super::edits::possible_edits;
use super::{Aim, FailureTest, draw, is_legal, minimize};
use crate::declaration::{Declaration, Recipient, Sample};
use crate::testing::{declaration, seeded, value};
use crate::value::Value;
use pretty_assertions::assert_eq;
use proptest::prelude::*;

const EVERY_FORM: &str = "\
    n = 1..=12
    edges = tree(n)
    order = permutation(n)
    keys = sorted(distinct([-3 * n..=3 * n; 2 * n]))
    word = string('a'..='c', 1..=n)
    steps = sorted([one_of(9, 2, 5); 0..=4])
    grid = [[0..=1; n]; n]
    twin = [[0..=1; n]; n]
    mix = (0.5..=2.0, bool, one_of('up', 'down'))";

fn integers(list: &Value) -> Vec<i128> {
    list.as_list()
        .unwrap()
        .iter()
        .map(|item| item.as_int().unwrap())
        .collect()
}

fn rows(list: &Value) -> Vec<Vec<i128>> {
    list.as_list().unwrap().iter().map(integers).collect()
}

fn is_connected(n: i128, edges: &[Vec<i128>]) -> bool {
    let mut reached = vec![1];
    for _ in 0..n {
        for edge in edges {
            if reached.contains(&edge[0]) != reached.contains(&edge[1]) {
                reached.extend(edge);
            }
        }
    }
    (1..=n).all(|vertex| reached.contains(&vertex))
}

/// Checks the values of `EVERY_FORM` without any of the code that draws or repairs them.
fn assert_every_form_is_met(values: &[Value]) {
    let [n, edges, order, keys, word, steps, grid, twin, mix] = values else {
        panic!("{values:?}");
    };
    let n = n.as_int().unwrap();
    assert!((1..=12).contains(&n));
    assert!(
        rows(edges).len() as i128 == n - 1 && is_connected(n, &rows(edges)),
        "{edges}"
    );

    let mut order = integers(order);
    order.sort();
    assert_eq!(order, Vec::from_iter(1..=n));

    let keys = integers(keys);
    assert_eq!(keys.len() as i128, 2 * n);
    assert!(
        keys.is_sorted_by(|a, b| a < b) && keys.iter().all(|key| key.abs() <= 3 * n),
        "{keys:?}"
    );

    let word = word.as_str().unwrap();
    assert!((1..=n).contains(&(word.len() as i128)) && word.chars().all(|c| "abc".contains(c)));

    let steps = integers(steps);
    assert!(steps.len() <= 4 && steps.is_sorted() && steps.iter().all(|s| [2, 5, 9].contains(s)));

    for grid in [rows(grid), rows(twin)] {
        assert!(grid.len() as i128 == n && grid.iter().all(|row| row.len() as i128 == n));
        assert!(grid.concat().iter().all(|cell| [0, 1].contains(cell)));
    }

    let Some([Value::Float(rate), Value::Bool(_), Value::Str(way)]) = mix.as_list() else {
        panic!("{mix}");
    };
    assert!((0.5..=2.0).contains(rate) && (way == "up" || way == "down"));
}

fn any_aim() -> impl Strategy<Value = Aim> {
    prop_oneof![
        (1..15_u64, any::<bool>()).prop_map(|(size, fills_size)| Aim::Awkward { size, fills_size }),
        (1..=12_u64).prop_map(|size| Aim::Plain { size, largest: 12 }),
    ]
}

/// Stands in for a solution that fails just where a function of the values says so.
struct FailsWhen<F>(F);

impl<F: Fn(&[Value]) -> bool> FailureTest for FailsWhen<F> {
    fn is_out_of_time(&self) -> bool {
        false
    }

    fn candidates_at_a_time(&self) -> usize {
        8
    }

    fn first_failing(
        &mut self,
        declared: &Declaration,
        candidates: &[Sample],
    ) -> anyhow::Result<Option<usize>> {
        Ok(candidates
            .iter()
            .position(|candidate| self.0(&declared.decode(candidate))))
    }
}

/// Draws until an input fails, and returns the values that it shrinks to.
fn shrunk(text: &str, seed: u64, fails: impl Fn(&[Value]) -> bool) -> Value {
    let declared = declaration(text);
    let aim = Aim::Awkward {
        size: 12,
        fills_size: false,
    };
    let mut samples = (0..10_000).filter_map(|round| draw(&declared, seed ^ round, aim));
    let start = samples
        .find(|sample| fails(&declared.decode(sample)))
        .unwrap();
    let smallest = minimize(&declared, start, &mut FailsWhen(fails)).unwrap();
    Value::List(declared.decode(&smallest))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_drawn_sample_is_legal(seed: u64, aim in any_aim()) {
        let declared = declaration(EVERY_FORM);
        let sample = draw(&declared, seed, aim).unwrap();
        assert_every_form_is_met(&declared.decode(&sample));
        prop_assert!(is_legal(&declared, &sample));
    }

    #[test]
    fn every_drawn_sample_reads_back_from_a_programs_input(seed: u64, aim in any_aim()) {
        let declared = declaration(EVERY_FORM);
        let sample = draw(&declared, seed, aim).unwrap();
        let input = declared.write_input(declared.decode(&sample), Recipient::Program).unwrap();
        let values = declared.read_input(&input, Recipient::Program).unwrap();
        prop_assert_eq!(declared.encode(&values), Some(sample));
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_edited_sample_is_legal(seed: u64, size in 1..7_u64) {
        let declared = declaration(EVERY_FORM);
        let sample = draw(&declared, seed, Aim::Awkward { size, fills_size: true }).unwrap();
        let edits = possible_edits(&declared, &sample);
        let edited = Vec::from_iter(edits.iter().filter_map(|edit| edit.apply(&declared, &sample)));
        prop_assert!(edited.len() > 100);
        for sample in edited {
            assert_every_form_is_met(&declared.decode(&sample));
        }
    }

    #[test]
    fn a_list_shrinks_to_its_one_telling_item(seed: u64) {
        let fails = |values: &[Value]| integers(&values[0]).iter().any(|&item| item <= -37);
        prop_assert_eq!(shrunk("a = [-1000..=1000; 1..=100]", seed, fails), value("[[-37]]"));
    }

    #[test]
    fn values_that_must_stay_equal_shrink_together(seed: u64) {
        let fails = |values: &[Value]| values[0] == values[1] && values[0].as_int() >= Some(50);
        prop_assert_eq!(shrunk("a = 0..=999\nb = 0..=999", seed, fails), value("[50, 50]"));
    }

    #[test]
    fn a_grid_shrinks_with_its_size(seed: u64) {
        let fails = |values: &[Value]| rows(&values[1]).concat().contains(&7);
        prop_assert_eq!(shrunk("n = 1..=9\ng = [[0..=7; n]; n]", seed, fails), value("[1, [[7]]]"));
    }

    #[test]
    fn a_tree_shrinks_to_the_smallest_that_has_a_fork(seed: u64) {
        let has_fork = |values: &[Value]| {
            let ends = rows(&values[0]).concat();
            ends.iter().any(|vertex| ends.iter().filter(|end| *end == vertex).count() >= 3)
        };
        let smallest = shrunk("edges = tree(1..=30)", seed, has_fork);
        prop_assert_eq!(rows(&smallest.as_list().unwrap()[0]).len(), 3);
    }
}
