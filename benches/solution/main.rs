//! Times both solutions of the puzzle on dense 50 × 50 boards.
//!
//! Each time is shown as a ratio to a floor, the least that any solution must do: sum both grids
//! and drop them.

mod bitboard;
#[path = "../../scripts/puzzle/generator.rs"]
#[allow(dead_code)]
mod generator;
#[path = "../../src/solution.rs"]
mod solution;

use generator::Grid;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// There are enough different boards that the branch predictor cannot learn them.
const BOARDS: u32 = 500;
const BOARD_SIZE: usize = 50;
const PASSES: usize = 21;

type Solution = fn(Grid, Grid) -> i32;

fn main() {
    let mut inputs = Vec::new();
    for seed in 0..BOARDS {
        let (board, table) = generator::dense_input(seed.into(), BOARD_SIZE);
        assert_eq!(
            bitboard::solution(board.clone(), table.clone()),
            solution::solution(board.clone(), table.clone()),
            "the two solutions disagree on the board of seed {seed}"
        );
        inputs.push((board, table));
    }

    // The three take turns, so that a change in the machine's speed touches them alike.
    let (mut floor, mut plain, mut fast) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..PASSES {
        floor.push(time_per_board(&inputs, sum_and_drop));
        plain.push(time_per_board(&inputs, solution::solution));
        fast.push(time_per_board(&inputs, bitboard::solution));
    }
    let floor = median(floor);
    for (name, time) in [("solution", median(plain)), ("bitboard", median(fast))] {
        let ratio = time.div_duration_f64(floor);
        println!("{name} {time:.1?}, floor {floor:.1?}, ratio {ratio:.1}");
    }
}

fn sum_and_drop(board: Grid, table: Grid) -> i32 {
    sum(board) + sum(table)
}

fn sum(grid: Grid) -> i32 {
    grid.iter().map(|row| row.iter().sum::<i32>()).sum()
}

fn time_per_board(inputs: &[(Grid, Grid)], solution: Solution) -> Duration {
    let mut total = Duration::ZERO;
    for input in inputs {
        // The input is cloned just before the call, so that cache misses do not pad the floor.
        let (board, table) = black_box(input.clone());
        let start = Instant::now();
        black_box(solution(board, table));
        total += start.elapsed();
    }
    total / BOARDS
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
