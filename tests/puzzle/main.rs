//! Proof of `src/solution.rs`. Including it here also shows it to rustfmt, clippy and editors.

#[path = "../../scripts/puzzle/generator.rs"]
#[allow(dead_code)]
mod generator;
mod matrices;
#[path = "../../scripts/puzzle/reference.rs"]
mod reference;
#[path = "../../src/solution.rs"]
#[clippy::msrv = "1.75"]
mod solution;
#[path = "../../scripts/puzzle/valid.rs"]
mod valid;

use generator::{Grid, dense_input};
use matrices::turned;
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use solution::solution;
use std::collections::BTreeSet;

/// Any rectangle at any density, so pieces of every size, and rows wider than a machine word.
fn grid() -> impl Strategy<Value = Grid> {
    (
        1..12usize,
        prop_oneof![1..12usize, 60..140usize],
        0.05..0.95,
    )
        .prop_flat_map(|(rows, columns, density)| {
            let cell = prop::bool::weighted(density).prop_map(i32::from);
            prop::collection::vec(prop::collection::vec(cell, columns), rows)
        })
}

fn input() -> impl Strategy<Value = (Grid, Grid)> {
    prop_oneof![
        (grid(), grid()),
        grid().prop_map(|table| (cut_from(&table).into_iter().rev().collect(), table)),
        (any::<u64>(), 3..=30usize).prop_map(|(seed, size)| dense_input(seed, size)),
    ]
}

fn cut_from(table: &Grid) -> Grid {
    table
        .iter()
        .map(|row| row.iter().map(|cell| 1 - cell).collect())
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(84021),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn all_three_approaches_agree((board, table) in input()) {
        let expected = reference::solution(board.clone(), table.clone());
        prop_assert_eq!(matrices::solution(board.clone(), table.clone()), expected);
        prop_assert_eq!(solution(board, table), expected);
    }

    #[test]
    fn turning_either_grid_changes_nothing((board, table) in input()) {
        let expected = solution(board.clone(), table.clone());
        prop_assert_eq!(solution(turned(&board), table.clone()), expected);
        prop_assert_eq!(solution(board, turned(&table)), expected);
    }

    #[test]
    fn a_board_cut_from_the_table_is_filled_whole(table in grid()) {
        let cells = table.concat().iter().sum::<i32>();
        prop_assert_eq!(solution(turned(&cut_from(&table)), table), cells);
    }

    #[test]
    fn generated_inputs_are_legal(seed: u64, size in 3..=20usize) {
        let (board, table) = dense_input(seed, size);
        prop_assert!(valid::solution(board, table));
    }
}

type Polyomino = BTreeSet<(i32, i32)>;

/// Every way to add a cell, moved so that the first cell is at (0, 0).
fn grown(shape: &Polyomino) -> Vec<Polyomino> {
    let around = shape
        .iter()
        .flat_map(|&(r, c)| [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]);
    let with = |cell| {
        let (top, left) = *shape.first().unwrap().min(&cell);
        shape
            .iter()
            .chain([&cell])
            .map(|(r, c)| (r - top, c - left))
            .collect()
    };
    around
        .filter(|cell| !shape.contains(cell))
        .map(with)
        .collect()
}

#[test]
fn fixed_polyominoes_fall_into_the_known_classes() {
    let mut shapes = BTreeSet::from([Polyomino::from([(0, 0)])]);
    // Kept across sizes, so that a piece which fits a hole of another size is caught too.
    let mut classes: Vec<Grid> = Vec::new();
    let mut counts = Vec::new();
    for _ in 1..=6 {
        let before = classes.len();
        for shape in &shapes {
            let cell = |r, c| i32::from(shape.contains(&(r, c)));
            let table: Grid = (0..6)
                .map(|r| (-5..6).map(|c| cell(r, c)).collect())
                .collect();
            let fits = classes
                .iter()
                .filter(|board| solution(board.to_vec(), table.clone()) > 0)
                .count();
            assert!(fits <= 1, "{shape:?} fits {fits} classes");
            if fits == 0 {
                classes.push(cut_from(&table));
            }
        }
        counts.push((shapes.len(), classes.len() - before));
        shapes = shapes.iter().flat_map(grown).collect();
    }
    assert_eq!(
        counts,
        [(1, 1), (2, 1), (6, 2), (19, 7), (63, 18), (216, 60)]
    );
}

#[test]
fn open_and_empty_grids_of_any_size_work() {
    assert_eq!(
        solution(vec![vec![0; 300]; 300], vec![vec![1; 300]; 300]),
        90_000
    );
    assert_eq!(solution(vec![], vec![vec![]]), 0);
}

#[test]
fn illegal_inputs_are_told_apart() {
    assert!(!valid::solution(
        vec![vec![0; 3]; 3],
        vec![vec![1, 0, 0]; 3]
    ));
    assert!(!valid::solution(
        vec![vec![1; 3]; 3],
        vec![vec![1, 0, 0]; 3]
    ));
}
