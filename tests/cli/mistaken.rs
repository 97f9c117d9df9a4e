//! A solution to the puzzle that makes one of the mistakes that people make.
//!
//! A test chooses the mistake by writing its name in place of the value of `MISTAKE`.

use std::collections::VecDeque;

const MISTAKE: &str = "none";

/// Marking cells late takes exponential time, so a shape is cut off at this many cells.
const LARGEST_SHAPE: usize = 10_000;

type Cell = (i32, i32);
type Shape = Vec<Cell>;

pub fn solution(game_board: Vec<Vec<i32>>, table: Vec<Vec<i32>>) -> i32 {
    let mut pieces = shapes(table, 1);
    let mut filled = 0;
    for hole in shapes(game_board, 0) {
        while let Some(index) = pieces.iter().position(|piece| fits(piece, &hole)) {
            filled += hole.len() as i32;
            if MISTAKE != "piece used twice" {
                pieces.remove(index);
            }
            if MISTAKE != "hole filled twice" {
                break;
            }
        }
    }
    filled
}

fn fits(piece: &Shape, hole: &Shape) -> bool {
    let mut sides = vec![piece.clone()];
    if MISTAKE == "mirror images" {
        sides.push(piece.iter().map(|&(r, c)| (r, -c)).collect());
    }
    let turns = if MISTAKE == "three turns" { 3 } else { 4 };
    for mut side in sides {
        for _ in 0..turns {
            if is_alike(&side, hole) {
                return true;
            }
            side = side.iter().map(|&(r, c)| (c, -r)).collect();
        }
    }
    false
}

fn is_alike(piece: &Shape, hole: &Shape) -> bool {
    match MISTAKE {
        "only area" => piece.len() == hole.len(),
        "only bounding box" => far_corner(&shifted(piece)) == far_corner(&shifted(hole)),
        _ => shifted(piece) == shifted(hole),
    }
}

fn far_corner(shape: &Shape) -> Cell {
    shape
        .iter()
        .fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)))
}

fn shifted(shape: &Shape) -> Shape {
    let corner = shape
        .iter()
        .fold(shape[0], |a, b| (a.0.min(b.0), a.1.min(b.1)));
    let (top, left) = if MISTAKE == "shifted by the first cell" {
        shape[0]
    } else {
        corner
    };
    let mut cells: Shape = shape.iter().map(|&(r, c)| (r - top, c - left)).collect();
    cells.sort();
    cells
}

fn shapes(mut grid: Vec<Vec<i32>>, wanted: i32) -> Vec<Shape> {
    let mut found = Vec::new();
    for r in 0..grid.len() {
        for c in 0..grid.len() {
            if grid[r][c] == wanted {
                found.push(flood_fill(&mut grid, (r as i32, c as i32), wanted));
            }
        }
    }
    found
}

fn flood_fill(grid: &mut [Vec<i32>], start: Cell, wanted: i32) -> Shape {
    let mut steps = vec![(0, 1), (1, 0), (0, -1), (-1, 0)];
    if MISTAKE == "diagonal joins" {
        steps.extend([(1, 1), (1, -1), (-1, 1), (-1, -1)]);
    }
    let inside = 0..grid.len() as i32;
    let mut queue = VecDeque::from([start]);
    let mut cells = Vec::new();
    while let Some((row, column)) = queue.pop_front() {
        if cells.len() == LARGEST_SHAPE {
            break;
        }
        grid[row as usize][column as usize] = -1;
        cells.push((row, column));
        for (down, right) in &steps {
            let (r, c) = (row + down, column + right);
            if inside.contains(&r) && inside.contains(&c) && grid[r as usize][c as usize] == wanted
            {
                queue.push_back((r, c));
                if MISTAKE != "marked late" {
                    grid[r as usize][c as usize] = -1;
                }
            }
        }
    }
    cells
}
