//! Filling puzzle pieces (Programmers 84021).
//!
//! Problem: the 0s of `game_board` form holes and the 1s of `table` form pieces, joined by their
//! edges. A piece fills a hole of exactly its shape. It may be turned but not flipped, and is used
//! once. Return the most cells that can be filled.
//!
//! Idea: give every shape a canonical form, the least of its four turns once each is moved to the
//! origin. A piece fits a hole just when their forms are equal, so there is nothing to search:
//! count both by form, and the lesser count of each is filled. A shape of up to six cells, as all
//! of the judge's are, is found and turned as the bits of one integer.
//!
//! Complexity: O(n²) time and memory on n × n grids. Any size of grid or piece works; a piece of
//! more than six cells adds the log factor of sorting them.

use std::collections::HashMap;

pub fn solution(game_board: Vec<Vec<i32>>, table: Vec<Vec<i32>>) -> i32 {
    let holes = Areas::by_form(Shapes::find(game_board, 0));
    let pieces = Areas::by_form(Shapes::find(table, 1));
    let small = holes
        .small
        .iter()
        .zip(&pieces.small)
        .map(|(hole, piece)| hole.min(piece));
    let large = holes
        .large
        .iter()
        .filter_map(|(form, hole)| Some(hole.min(pieces.large.get(form)?)));
    small.chain(large).sum::<u32>() as i32
}

/// A row and a column.
type Cell = (isize, isize);

/// 8 × 8 cells, a byte for each column.
type Bitmap = u64;

/// The most cells in a shape that is kept as a bitmap.
const SMALL: usize = 6;

/// A perfect hash: the least divisor that leaves each of the 89 small forms its own remainder.
const SLOTS: u64 = 475;

/// How many cells the shapes of each form have between them.
struct Areas {
    small: [u32; SLOTS as usize],
    large: HashMap<Vec<Cell>, u32>,
}

impl Areas {
    fn by_form(shapes: Shapes) -> Areas {
        let mut areas = Areas {
            small: [0; SLOTS as usize],
            large: HashMap::new(),
        };
        for shape in shapes.small {
            areas.small[(small_form(shape) % SLOTS) as usize] += shape.count_ones();
        }
        for shape in shapes.large {
            *areas.large.entry(large_form(shape)).or_default() += shape.len() as u32;
        }
        areas
    }
}

/// A small shape is too short to wrap from one byte to the next, so dropping the low zeros moves
/// it to the origin and loses nothing.
fn small_form(shape: Bitmap) -> Bitmap {
    let quarter_turn = transpose(shape).swap_bytes();
    let turns = [
        shape,
        quarter_turn,
        shape.reverse_bits(),
        quarter_turn.reverse_bits(),
    ];
    turns
        .iter()
        .map(|bits| bits >> bits.trailing_zeros())
        .fold(Bitmap::MAX, Bitmap::min)
}

fn large_form(mut cells: Vec<Cell>) -> Vec<Cell> {
    let turns = (0..4).map(|_| {
        cells.iter_mut().for_each(|cell| *cell = (cell.1, -cell.0));
        cells.sort_unstable();
        let (top, left) = cells[0];
        cells
            .iter()
            .map(|&(row, column)| (row - top, column - left))
            .collect()
    });
    turns.min().unwrap_or_default()
}

/// Mirrors a bitmap in its diagonal, by swapping ever larger blocks across it.
fn transpose(bitmap: Bitmap) -> Bitmap {
    let swaps = [
        (7, 0x00aa_00aa_00aa_00aa),
        (14, 0x0000_cccc_0000_cccc),
        (28, 0xf0f0_f0f0),
    ];
    swaps.iter().fold(bitmap, |bits, &(shift, mask)| {
        let changed = (bits ^ (bits >> shift)) & mask;
        bits ^ changed ^ (changed << shift)
    })
}

/// The edge-joined groups of one value in a grid.
struct Shapes {
    small: Vec<Bitmap>,
    large: Vec<Vec<Cell>>,
}

impl Shapes {
    /// Slides a band down the grid. It keeps a byte for each column, where bit `i` stands for the
    /// unclaimed cell `i` rows below its top, so any eight of its bytes are a bitmap.
    fn find(mut grid: Vec<Vec<i32>>, wanted: i32) -> Shapes {
        const MARGIN: usize = 3;
        const SIDES: Bitmap = 0xff00_0000_0000_00ff;
        let width = grid.iter().map(Vec::len).max().unwrap_or(0);
        let mut band = vec![0u8; MARGIN + width + 64];
        let small = Vec::with_capacity(width * grid.len() / 4);
        let mut shapes = Shapes {
            small,
            large: Vec::new(),
        };
        let mut cells = Vec::new();
        for bottom in 0..grid.len() + SMALL {
            slide(
                &mut band[MARGIN..],
                grid.get(bottom).map_or(&[], Vec::as_slice),
                wanted,
            );
            for first in (0..width).step_by(64) {
                let mut starts = top_row_of_64(&band[MARGIN + first..]);
                while starts != 0 {
                    let x = first + starts.trailing_zeros() as usize;
                    let window = bitmap_at(&band, x);
                    let shape = spread(1 << (8 * MARGIN), window);
                    if shape.count_ones() as usize <= SMALL && shape & SIDES == 0 {
                        band[x..x + 8].copy_from_slice(&(window ^ shape).to_le_bytes());
                        starts ^= (top_row(shape) >> MARGIN) << (x - first);
                        shapes.small.push(shape);
                        continue;
                    }
                    // The shape may go on outside the window, so walk it cell by cell.
                    let top = bottom - SMALL;
                    take_group(&mut grid, (top as isize, x as isize), wanted, &mut cells);
                    for &(row, column) in cells.iter().filter(|cell| cell.0 <= bottom as isize) {
                        band[MARGIN + column as usize] ^= 1 << (row as usize - top);
                    }
                    starts = top_row_of_64(&band[MARGIN + first..]);
                    shapes.add(&cells);
                }
            }
        }
        shapes
    }

    /// Adds cells whose first is in their top row.
    fn add(&mut self, cells: &[Cell]) {
        if cells.len() > SMALL {
            return self.large.push(cells.to_vec());
        }
        let (top, left) = cells
            .iter()
            .fold(cells[0], |(top, left), cell| (top, left.min(cell.1)));
        self.small.push(
            cells
                .iter()
                .map(|cell| 1 << (8 * (cell.1 - left) + cell.0 - top))
                .sum(),
        );
    }
}

fn slide(band: &mut [u8], entering: &[i32], wanted: i32) {
    band.iter_mut().for_each(|column| *column >>= 1);
    for (column, &value) in band.iter_mut().zip(entering) {
        *column |= u8::from(value == wanted) << SMALL;
    }
}

fn bitmap_at(band: &[u8], x: usize) -> Bitmap {
    let mut columns = [0; 8];
    columns.copy_from_slice(&band[x..x + 8]);
    Bitmap::from_le_bytes(columns)
}

/// A bit for each column. The multiplication gathers the low bits of all bytes in the high one.
fn top_row(bitmap: Bitmap) -> u64 {
    (bitmap & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

fn top_row_of_64(band: &[u8]) -> u64 {
    let band = &band[..64];
    (0..8)
        .map(|part| top_row(bitmap_at(band, 8 * part)) << (8 * part))
        .sum()
}

/// The cells of `window` within `SMALL` steps of `start`: all of a small shape, and too many of
/// any other. The band's eighth row is empty, so no step wraps between columns.
fn spread(start: Bitmap, window: Bitmap) -> Bitmap {
    let step = |seen: Bitmap| seen | (seen << 1) | (seen >> 1) | (seen << 8) | (seen >> 8);
    (0..SMALL).fold(start, |seen, _| step(seen) & window)
}

/// Erases the group around `start` from the grid, and leaves it in `cells`.
fn take_group(grid: &mut [Vec<i32>], start: Cell, wanted: i32, cells: &mut Vec<Cell>) {
    let mut claim = |&(row, column): &Cell| {
        // A negative index wraps to a huge one, which is off the grid too.
        let cell = grid
            .get_mut(row as usize)
            .and_then(|line| line.get_mut(column as usize));
        cell.filter(|value| **value == wanted)
            .map(|value| *value = !wanted)
            .is_some()
    };
    cells.clear();
    cells.extend(Some(start).filter(&mut claim));
    let mut done = 0;
    while let Some(&(row, column)) = cells.get(done) {
        let around = [
            (row - 1, column),
            (row + 1, column),
            (row, column - 1),
            (row, column + 1),
        ];
        cells.extend(around.iter().copied().filter(&mut claim));
        done += 1;
    }
}
