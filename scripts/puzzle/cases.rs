//! Writes the puzzle's generated cases into the folder that it is given.

mod generator;
mod reference;

use generator::{Grid, dense_input, layout};
use std::path::Path;

/// A name, the board and the table. `#` marks a hole's cell on the board and a piece's on the table.
const DRAWN: &[(&str, &str, &str)] = &[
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

fn drawn(picture: &str, mark: i32) -> Grid {
    let cell = |symbol| if symbol == '#' { mark } else { 1 - mark };
    picture
        .split(' ')
        .map(|row| row.chars().map(cell).collect())
        .collect()
}

fn largest(cell: impl Fn(usize, usize) -> bool) -> Grid {
    (0..50)
        .map(|r| (0..50).map(|c| i32::from(cell(r, c))).collect())
        .collect()
}

fn cases() -> Vec<(&'static str, (Grid, Grid))> {
    let small = DRAWN
        .iter()
        .map(|&(name, board, table)| (name, (drawn(board, 0), drawn(table, 1))));
    let checkerboard = largest(|r, c| (r + c) % 2 == 0);
    let corners = (
        largest(|r, c| (r, c) != (49, 49)),
        largest(|r, c| (r, c) == (0, 0)),
    );
    let extremes = [
        ("max-dense", dense_input(1, 50)),
        ("max-most-pieces", (checkerboard.clone(), checkerboard)),
        ("max-one-piece", corners),
        (
            "beyond-limits-open-board",
            (largest(|_, _| false), largest(|_, _| true)),
        ),
    ];
    small.chain(extremes).collect()
}

fn main() -> std::io::Result<()> {
    let folder = std::env::args_os().nth(1).unwrap_or_else(|| "cases".into());
    for (name, (board, table)) in cases() {
        let path = Path::new(&folder).join(name);
        std::fs::write(path.with_extension("in"), layout(&board) + &layout(&table))?;
        let answer = reference::solution(board, table);
        std::fs::write(path.with_extension("out"), format!("{answer}\n"))?;
    }
    Ok(())
}
