//! Times `solution` on dense 50 × 50 boards against the floor: summing both grids and dropping them.

#[path = "../scripts/puzzle/generator.rs"]
#[allow(dead_code)]
mod generator;
#[path = "../src/solution.rs"]
mod solution;

use generator::Grid;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Enough different boards that the branch predictor cannot learn them.
const BOARDS: u32 = 500;
const PASSES: usize = 21;

fn sum_and_drop(board: Grid, table: Grid) -> i32 {
    let sum = |grid: Grid| grid.iter().map(|row| row.iter().sum::<i32>()).sum::<i32>();
    sum(board) + sum(table)
}

fn time_per_board(inputs: &[(Grid, Grid)], function: fn(Grid, Grid) -> i32) -> Duration {
    let time = |input: &(Grid, Grid)| {
        // Cloned just before the call, so that the floor is not padded with cache misses.
        let (board, table) = black_box(input.clone());
        let start = Instant::now();
        black_box(function(board, table));
        start.elapsed()
    };
    inputs.iter().map(time).sum::<Duration>() / BOARDS
}

fn main() {
    let inputs: Vec<_> = (0..BOARDS)
        .map(|seed| generator::dense_input(seed.into(), 50))
        .collect();
    let (mut floors, mut ours): (Vec<_>, Vec<_>) = (0..PASSES)
        .map(|_| {
            (
                time_per_board(&inputs, sum_and_drop),
                time_per_board(&inputs, solution::solution),
            )
        })
        .unzip();
    floors.sort();
    ours.sort();
    let (floor, ours) = (floors[PASSES / 2], ours[PASSES / 2]);
    let ratio = ours.div_duration_f64(floor);
    println!("solution {ours:.1?}, floor {floor:.1?}, ratio {ratio:.1}");
}
