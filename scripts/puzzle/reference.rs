//! The puzzle's reference: slow and plainly right.
//!
//! A shape is a sorted list of cells, and every hole is tried against every unused piece.

use std::collections::{BTreeSet, VecDeque};

type Shape = Vec<(i32, i32)>;

pub fn solution(game_board: Vec<Vec<i32>>, table: Vec<Vec<i32>>) -> i32 {
    let mut pieces = shapes(&table, 1);
    let mut filled = 0;
    for hole in shapes(&game_board, 0) {
        if let Some(index) = pieces.iter().position(|piece| fits(piece, &hole)) {
            pieces.remove(index);
            filled += hole.len();
        }
    }
    filled as i32
}

fn fits(piece: &Shape, hole: &Shape) -> bool {
    if piece.len() != hole.len() {
        return false;
    }
    let mut turned = piece.clone();
    for _ in 0..4 {
        turned = moved_to_origin(turned.iter().map(|&(r, c)| (c, -r)).collect());
        if turned == *hole {
            return true;
        }
    }
    false
}

fn moved_to_origin(mut cells: Shape) -> Shape {
    let top = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    let left = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    cells.sort();
    cells.iter().map(|&(r, c)| (r - top, c - left)).collect()
}

fn shapes(grid: &[Vec<i32>], wanted: i32) -> Vec<Shape> {
    let mut unseen = BTreeSet::new();
    for (r, row) in grid.iter().enumerate() {
        for (c, &value) in row.iter().enumerate() {
            if value == wanted {
                unseen.insert((r as i32, c as i32));
            }
        }
    }
    let mut shapes = Vec::new();
    while let Some(start) = unseen.pop_first() {
        let mut queue = VecDeque::from([start]);
        let mut cells = Vec::new();
        while let Some((r, c)) = queue.pop_front() {
            cells.push((r, c));
            for next in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)] {
                if unseen.remove(&next) {
                    queue.push_back(next);
                }
            }
        }
        shapes.push(moved_to_origin(cells));
    }
    shapes
}
