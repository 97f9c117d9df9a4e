//! A fast second solution to the puzzle, which keeps each small shape as the bits of one integer.
//!
//! The idea is that of `src/solution.rs`: count holes and pieces by canonical form. A shape of up
//! to six cells, as all of the judge's are, is found and turned with shifts and masks. A larger
//! one is walked cell by cell, so any grid works.

use std::collections::HashMap;

/// A row and a column.
type Cell = (isize, isize);

/// A bitmap holds 8 × 8 cells, a byte for each column.
type Bitmap = u64;

/// A shape of up to this many cells is kept as a bitmap.
const SMALL: usize = 6;

/// The least divisor that leaves each of the 89 small forms a remainder of its own, so the
/// remainder is a perfect hash.
const SLOTS: u64 = 475;

/// A shape's first cell is placed this many columns into the bitmap that is searched for it.
const MARGIN: usize = 3;

const FIRST_AND_LAST_COLUMN: Bitmap = 0xff00_0000_0000_00ff;

pub fn solution(game_board: Vec<Vec<i32>>, table: Vec<Vec<i32>>) -> i32 {
    let holes = Areas::by_form(Shapes::find(game_board, 0));
    let pieces = Areas::by_form(Shapes::find(table, 1));
    let mut filled = 0;
    for (hole_area, piece_area) in holes.small.iter().zip(&pieces.small) {
        filled += hole_area.min(piece_area);
    }
    for (form, hole_area) in &holes.large {
        if let Some(piece_area) = pieces.large.get(form) {
            filled += hole_area.min(piece_area);
        }
    }
    filled as i32
}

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
            let area = shape.len() as u32;
            *areas.large.entry(large_form(shape)).or_default() += area;
        }
        areas
    }
}

/// A small shape is too short to wrap from one byte to the next, so dropping the low zeros moves
/// it to the origin and loses nothing. Reversing the bits is a half turn.
fn small_form(shape: Bitmap) -> Bitmap {
    let quarter_turn = transpose(shape).swap_bytes();
    let mut least = Bitmap::MAX;
    for turn in [
        shape,
        quarter_turn,
        shape.reverse_bits(),
        quarter_turn.reverse_bits(),
    ] {
        least = least.min(turn >> turn.trailing_zeros());
    }
    least
}

fn large_form(mut cells: Vec<Cell>) -> Vec<Cell> {
    let mut turns: Vec<Vec<Cell>> = Vec::new();
    for _ in 0..4 {
        for cell in &mut cells {
            *cell = (cell.1, -cell.0);
        }
        cells.sort_unstable();
        let (top, left) = cells[0];
        turns.push(
            cells
                .iter()
                .map(|&(row, column)| (row - top, column - left))
                .collect(),
        );
    }
    turns.into_iter().min().unwrap_or_default()
}

/// Mirrors a bitmap in its diagonal, by swapping blocks of 1, 2 and then 4 cells across it.
fn transpose(mut bitmap: Bitmap) -> Bitmap {
    let swaps = [
        (7, 0x00aa_00aa_00aa_00aa),
        (14, 0x0000_cccc_0000_cccc),
        (28, 0xf0f0_f0f0),
    ];
    for (shift, mask) in swaps {
        let changed = (bitmap ^ (bitmap >> shift)) & mask;
        bitmap ^= changed ^ (changed << shift);
    }
    bitmap
}

/// The shapes that one value makes in a grid.
struct Shapes {
    small: Vec<Bitmap>,
    large: Vec<Vec<Cell>>,
}

impl Shapes {
    /// Slides a band down the grid. It keeps a byte for each column, where bit `i` stands for the
    /// unclaimed cell `i` rows below its top, so any eight of its bytes are a bitmap.
    fn find(mut grid: Vec<Vec<i32>>, wanted: i32) -> Shapes {
        let width = grid.iter().map(Vec::len).max().unwrap_or(0);
        let mut band = vec![0u8; MARGIN + width + 64];
        let small = Vec::with_capacity(width * grid.len() / 4);
        let mut shapes = Shapes {
            small,
            large: Vec::new(),
        };
        let mut cells = Vec::new();
        for bottom in 0..grid.len() + SMALL {
            let entering = grid.get(bottom).map_or(&[][..], Vec::as_slice);
            slide(&mut band[MARGIN..], entering, wanted);
            for first in (0..width).step_by(64) {
                let mut starts = top_row_of_64(&band[MARGIN + first..]);
                while starts != 0 {
                    let x = first + starts.trailing_zeros() as usize;
                    let window = bitmap_at(&band, x);
                    let shape = spread(1 << (8 * MARGIN), window);
                    if shape.count_ones() as usize <= SMALL && shape & FIRST_AND_LAST_COLUMN == 0 {
                        band[x..x + 8].copy_from_slice(&(window ^ shape).to_le_bytes());
                        starts ^= (top_row(shape) >> MARGIN) << (x - first);
                        shapes.small.push(shape);
                        continue;
                    }
                    // The shape may go on outside the window, so it is walked cell by cell.
                    let top = bottom - SMALL;
                    flood_fill(&mut grid, (top as isize, x as isize), wanted, &mut cells);
                    for &(row, column) in &cells {
                        if row <= bottom as isize {
                            band[MARGIN + column as usize] ^= 1 << (row as usize - top);
                        }
                    }
                    starts = top_row_of_64(&band[MARGIN + first..]);
                    shapes.add(&cells);
                }
            }
        }
        shapes
    }

    /// Adds a shape. Its first cell must be in its top row.
    fn add(&mut self, cells: &[Cell]) {
        if cells.len() > SMALL {
            self.large.push(cells.to_vec());
            return;
        }
        let top = cells[0].0;
        let left = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
        let mut bitmap = 0;
        for (row, column) in cells {
            bitmap |= 1 << (8 * (column - left) + row - top);
        }
        self.small.push(bitmap);
    }
}

/// Moves the band down a row, so that `entering` becomes its bottom row.
fn slide(band: &mut [u8], entering: &[i32], wanted: i32) {
    for column in band.iter_mut() {
        *column >>= 1;
    }
    for (column, &value) in band.iter_mut().zip(entering) {
        *column |= u8::from(value == wanted) << SMALL;
    }
}

fn bitmap_at(band: &[u8], x: usize) -> Bitmap {
    let mut columns = [0; 8];
    columns.copy_from_slice(&band[x..x + 8]);
    Bitmap::from_le_bytes(columns)
}

/// Returns a bit for each column. The product gathers the low bits of all bytes in the high one.
fn top_row(bitmap: Bitmap) -> u64 {
    (bitmap & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

fn top_row_of_64(band: &[u8]) -> u64 {
    let band = &band[..64];
    let mut row = 0;
    for column in (0..64).step_by(8) {
        row |= top_row(bitmap_at(band, column)) << column;
    }
    row
}

/// Returns the cells of `window` within `SMALL` steps of `start`: all of a small shape, and too
/// many of any other. The band's eighth row is empty, so no step wraps between columns.
fn spread(start: Bitmap, window: Bitmap) -> Bitmap {
    let mut seen = start;
    for _ in 0..SMALL {
        seen = (seen | (seen << 1) | (seen >> 1) | (seen << 8) | (seen >> 8)) & window;
    }
    seen
}

/// Erases the shape around `start` from the grid, and leaves it in `cells`.
fn flood_fill(grid: &mut [Vec<i32>], start: Cell, wanted: i32, cells: &mut Vec<Cell>) {
    grid[start.0 as usize][start.1 as usize] = !wanted;
    cells.clear();
    cells.push(start);
    let mut next = 0;
    while let Some(&(row, column)) = cells.get(next) {
        next += 1;
        for cell in [
            (row - 1, column),
            (row + 1, column),
            (row, column - 1),
            (row, column + 1),
        ] {
            // A negative index wraps to a huge one, so it is outside the grid too.
            let (r, c) = (cell.0 as usize, cell.1 as usize);
            if r < grid.len() && c < grid[r].len() && grid[r][c] == wanted {
                grid[r][c] = !wanted;
                cells.push(cell);
            }
        }
    }
}
