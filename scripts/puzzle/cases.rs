//! Writes the puzzle's generated cases into the folder that it is given.

mod generator;
mod reference;

use generator::{Grid, dense_input, to_json};
use std::path::Path;

const LARGEST_GRID: usize = 50;

/// Each row is a case's name, a picture of its board and one of its table. In a picture, a space
/// ends a row, and `#` marks a cell of a hole or a piece.
#[rustfmt::skip]
const PICTURES: &[(&str, &str, &str)] = &[
    ("one-cell", "... .#. ...", "#.. ... ..."),
    ("turn-none", "#.. #.. ##.", ".#. .#. .##"),
    ("turn-quarter", "#.. #.. ##.", "### #.. ..."),
    ("turn-half", "#.. #.. ##.", "##. .#. .#."),
    ("turn-three-quarters", "#.. #.. ##.", "... ..# ###"),
    ("mirror-l-does-not-fit", "#.. #.. ##.", ".#. .#. ##."),
    ("mirror-s-does-not-fit", ".## ##. ...", "##. .## ..."),
    ("piece-used-once", "##. ... .##", "#.. #.. ..."),
    ("hole-filled-once", "##. ... ...", "#.# #.# ..."),
    ("diagonal-cells-are-apart", "#.. .#. ..#", "#.# ... #.."),
    ("same-area-other-shape", "### ... ...", "##. #.. ..."),
    ("same-box-other-shape", "### .#. ...", "### #.. ..."),
    ("square-counts-each-cell-once", "##. ##. ...", "... .## .##"),
    ("first-cell-is-not-the-corner", ".#. ### .#.", ".#. ### .#."),
    ("piece-smaller-than-hole", "### ... ...", "##. ... ..#"),
    (
        "six-cells-in-a-line",
        "###### ...... ...... ....#. #####. ......",
        "#...## #...#. #...#. #...#. #...#. #.....",
    ),
    ("beyond-limits-ring", "### #.# ###", "### #.# ###"),
];

fn main() -> std::io::Result<()> {
    let folder = std::env::args_os().nth(1).unwrap_or_else(|| "cases".into());
    let folder = Path::new(&folder);
    for (name, board, table) in PICTURES {
        write_case(folder, name, from_picture(board, 0), from_picture(table, 1))?;
    }

    let (board, table) = dense_input(1, LARGEST_GRID);
    write_case(folder, "max-dense", board, table)?;

    let checkerboard = largest_grid(|r, c| (r + c) % 2 == 0);
    write_case(
        folder,
        "max-most-pieces",
        checkerboard.clone(),
        checkerboard,
    )?;

    let last = LARGEST_GRID - 1;
    let board = largest_grid(|r, c| (r, c) != (last, last));
    let table = largest_grid(|r, c| (r, c) == (0, 0));
    write_case(folder, "max-one-piece", board, table)?;

    let (board, table) = (largest_grid(|_, _| false), largest_grid(|_, _| true));
    write_case(folder, "beyond-limits-open-board", board, table)
}

fn write_case(folder: &Path, name: &str, board: Grid, table: Grid) -> std::io::Result<()> {
    let path = folder.join(name);
    std::fs::write(
        path.with_extension("in"),
        to_json(&board) + &to_json(&table),
    )?;
    let answer = reference::solution(board, table);
    std::fs::write(path.with_extension("out"), format!("{answer}\n"))
}

/// Makes a grid that has `mark` wherever the picture has `#`.
fn from_picture(picture: &str, mark: i32) -> Grid {
    let mut grid = Grid::new();
    for row in picture.split(' ') {
        grid.push(
            row.chars()
                .map(|symbol| if symbol == '#' { mark } else { 1 - mark })
                .collect(),
        );
    }
    grid
}

/// Makes a grid of the largest size, with a 1 at each row and column for which `is_one` holds.
fn largest_grid(is_one: impl Fn(usize, usize) -> bool) -> Grid {
    let mut grid = Grid::new();
    for r in 0..LARGEST_GRID {
        grid.push((0..LARGEST_GRID).map(|c| i32::from(is_one(r, c))).collect());
    }
    grid
}
