//! Checks `src/solution.rs` and the fast second solution against two plain references.
//!
//! Including the solution here also shows it to rustfmt, clippy and editors.

#[path = "../../benches/solution/bitboard.rs"]
mod bitboard;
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

/// Draws any rectangle at any density, so pieces have every size, and rows can be very wide.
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

/// Returns the board whose holes are just the table's pieces.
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
    fn all_four_approaches_agree((board, table) in input()) {
        let expected = reference::solution(board.clone(), table.clone());
        prop_assert_eq!(matrices::solution(board.clone(), table.clone()), expected);
        prop_assert_eq!(bitboard::solution(board.clone(), table.clone()), expected);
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

/// Returns every way to add a cell, each moved so that its first cell is at (0, 0).
fn grown(shape: &Polyomino) -> Vec<Polyomino> {
    let mut larger = Vec::new();
    for &(r, c) in shape {
        for cell in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)] {
            let mut cells = shape.clone();
            if cells.insert(cell) {
                let (top, left) = *cells.first().unwrap();
                larger.push(cells.iter().map(|(r, c)| (r - top, c - left)).collect());
            }
        }
    }
    larger
}

fn table_holding(shape: &Polyomino) -> Grid {
    let mut table = vec![vec![0; 11]; 6];
    for &(r, c) in shape {
        table[r as usize][(c + 5) as usize] = 1;
    }
    table
}

/// For each size up to six cells, counts the polyominoes and the classes that fit each other.
fn count_classes(solution: fn(Grid, Grid) -> i32) -> Vec<(usize, usize)> {
    let mut shapes = BTreeSet::from([Polyomino::from([(0, 0)])]);
    // The classes are kept across sizes, so that a piece which fits another size is caught too.
    let mut classes: Vec<Grid> = Vec::new();
    let mut counts = Vec::new();
    for _ in 1..=6 {
        let before = classes.len();
        for shape in &shapes {
            let table = table_holding(shape);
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
    counts
}

#[test]
fn fixed_polyominoes_fall_into_the_known_classes() {
    let known = [(1, 1), (2, 1), (6, 2), (19, 7), (63, 18), (216, 60)];
    assert_eq!(count_classes(solution), known);
    assert_eq!(count_classes(bitboard::solution), known);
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
