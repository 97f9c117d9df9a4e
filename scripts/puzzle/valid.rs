//! Says whether the judge could send an input: each grid has a shape, and none has over six cells.

use std::ops::RangeInclusive;

const ALLOWED_AREA: RangeInclusive<usize> = 1..=6;

pub fn solution(game_board: Vec<Vec<i32>>, table: Vec<Vec<i32>>) -> bool {
    ALLOWED_AREA.contains(&largest_area(game_board, 0))
        && ALLOWED_AREA.contains(&largest_area(table, 1))
}

fn largest_area(mut grid: Vec<Vec<i32>>, wanted: i32) -> usize {
    let mut largest = 0;
    for r in 0..grid.len() {
        for c in 0..grid[r].len() {
            largest = largest.max(erase(&mut grid, r, c, wanted));
        }
    }
    largest
}

/// Erases the shape at a cell and returns its area.
fn erase(grid: &mut [Vec<i32>], r: usize, c: usize, wanted: i32) -> usize {
    if r >= grid.len() || c >= grid[r].len() || grid[r][c] != wanted {
        return 0;
    }
    grid[r][c] = 1 - wanted;
    let mut area = 1;
    for (r, c) in [
        (r + 1, c),
        (r, c + 1),
        (r.wrapping_sub(1), c),
        (r, c.wrapping_sub(1)),
    ] {
        area += erase(grid, r, c, wanted);
    }
    area
}
