//! Filling puzzle pieces (Programmers 84021).
//!
//! The 0s of `game_board` form holes and the 1s of `table` form pieces. A piece fills one hole of
//! exactly its shape, and may be turned but not flipped. Return the most cells that can be filled.
//!
//! Give each shape a canonical form, which all of its turns share. A piece fits a hole just when
//! their forms are equal, so count both by form, and fill the lesser count of each.
//!
//! On n × n grids this takes O(n² log k) time, where the largest shape has k cells.

use std::collections::HashMap;

/// A row and a column.
type Cell = (i32, i32);

const HOLE: i32 = 0;
const PIECE: i32 = 1;
const VISITED: i32 = -1;
const NEIGHBOURS: [Cell; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
const QUARTER_TURNS: usize = 4;

pub fn solution(game_board: Vec<Vec<i32>>, table: Vec<Vec<i32>>) -> i32 {
    let holes = count_by_form(game_board, HOLE);
    let pieces = count_by_form(table, PIECE);
    let mut filled = 0;
    for (form, &hole_count) in &holes {
        if let Some(&piece_count) = pieces.get(form) {
            filled += form.len() * hole_count.min(piece_count);
        }
    }
    filled as i32
}

/// Counts the shapes that the `wanted` cells make, by canonical form.
fn count_by_form(mut grid: Vec<Vec<i32>>, wanted: i32) -> HashMap<Vec<Cell>, usize> {
    let mut counts = HashMap::new();
    // One buffer serves every shape, which spares an allocation for each.
    let mut shape = Vec::new();
    for row in 0..grid.len() {
        for column in 0..grid[row].len() {
            if grid[row][column] == wanted {
                flood_fill(&mut grid, (row as i32, column as i32), &mut shape);
                *counts.entry(canonical_form(&mut shape)).or_insert(0) += 1;
            }
        }
    }
    counts
}

/// Puts the cells of the shape around `start` in `shape`, and marks them as visited.
fn flood_fill(grid: &mut [Vec<i32>], start: Cell, shape: &mut Vec<Cell>) {
    let wanted = std::mem::replace(&mut grid[start.0 as usize][start.1 as usize], VISITED);
    shape.clear();
    shape.push(start);
    let mut next = 0;
    while let Some(&(row, column)) = shape.get(next) {
        next += 1;
        for (down, right) in NEIGHBOURS {
            // A negative index wraps to a huge one, so it is outside the grid too.
            let (r, c) = ((row + down) as usize, (column + right) as usize);
            if r < grid.len() && c < grid[r].len() && grid[r][c] == wanted {
                grid[r][c] = VISITED;
                shape.push((r as i32, c as i32));
            }
        }
    }
}

/// Returns the least of the shape's turns, each sorted and moved to start at the origin.
fn canonical_form(shape: &mut [Cell]) -> Vec<Cell> {
    let mut least: Vec<Cell> = Vec::new();
    for _ in 0..QUARTER_TURNS {
        for (row, column) in shape.iter_mut() {
            (*row, *column) = (*column, -*row);
        }
        shape.sort_unstable();
        let (first_row, first_column) = shape[0];
        for (row, column) in shape.iter_mut() {
            (*row, *column) = (*row - first_row, *column - first_column);
        }
        if least.is_empty() || *shape < *least {
            shape.clone_into(&mut least);
        }
    }
    least
}
