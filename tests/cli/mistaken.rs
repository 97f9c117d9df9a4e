//! A solution to the puzzle that makes one of the mistakes people make. Tests put its name here.

use std::collections::VecDeque;

const MISTAKE: &str = "none";

type Shape = Vec<(i32, i32)>;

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
    let mirrored = piece.iter().map(|&(r, c)| (r, -c)).collect();
    let sides = [
        Some(piece.clone()),
        Some(mirrored).filter(|_| MISTAKE == "mirror images"),
    ];
    let turn = |shape: &Shape| Some(shape.iter().map(|&(r, c)| (c, -r)).collect());
    let turns = if MISTAKE == "three turns" { 3 } else { 4 };
    let mut views = sides
        .into_iter()
        .flat_map(|side| std::iter::successors(side, turn).take(turns));
    let corner = |shape: &Shape| {
        shape
            .iter()
            .fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)))
    };
    views.any(|view| match MISTAKE {
        "only area" => view.len() == hole.len(),
        "only bounding box" => corner(&shifted(&view)) == corner(&shifted(hole)),
        _ => shifted(&view) == shifted(hole),
    })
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
    let size = grid.len() as i32;
    let steps = [
        (0, 1),
        (1, 0),
        (0, -1),
        (-1, 0),
        (1, 1),
        (1, -1),
        (-1, 1),
        (-1, -1),
    ];
    let steps = &steps[..if MISTAKE == "diagonal joins" { 8 } else { 4 }];
    let mut found = Vec::new();
    for start in (0..size * size).map(|i| (i / size, i % size)) {
        let is_open = |grid: &[Vec<i32>], (r, c): (i32, i32)| {
            r.min(c) >= 0 && r.max(c) < size && grid[r as usize][c as usize] == wanted
        };
        let mut queue: VecDeque<_> = Some(start)
            .filter(|&cell| is_open(&grid, cell))
            .into_iter()
            .collect();
        let mut cells = Vec::new();
        // The cap keeps late marking, which is exponential, from running away.
        while let Some((r, c)) = queue.pop_front().filter(|_| cells.len() < 10_000) {
            grid[r as usize][c as usize] = -1;
            cells.push((r, c));
            for next in steps.iter().map(|step| (r + step.0, c + step.1)) {
                if is_open(&grid, next) {
                    queue.push_back(next);
                    if MISTAKE != "marked late" {
                        grid[next.0 as usize][next.1 as usize] = -1;
                    }
                }
            }
        }
        found.extend(Some(cells).filter(|cells| !cells.is_empty()));
    }
    found
}
