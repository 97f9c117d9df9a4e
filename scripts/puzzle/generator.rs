//! Prints one dense legal input of the puzzle: `generator SEED SIZE`.
//!
//! Both grids are packed with shapes of one to six cells that never share an edge.

pub type Grid = Vec<Vec<i32>>;

/// A row and a column.
type Cell = (usize, usize);

const LARGEST_AREA: usize = 6;
const SMALLEST_GRID: u64 = 3;
const LARGEST_GRID: u64 = 50;

/// This is SplitMix64, written out because a judged file has only the standard library.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = self.0;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }

    /// Removes one of the cells, chosen at random, and returns it.
    fn take(&mut self, cells: &mut Vec<Cell>) -> Cell {
        cells.swap_remove(self.below(cells.len()))
    }
}

/// Returns a board and a table of `size` rows and columns.
pub fn dense_input(seed: u64, size: usize) -> (Grid, Grid) {
    let mut random = Random(seed);
    let mut board = packed_grid(&mut random, size);
    // The board's shapes are made of 0s.
    for cell in board.iter_mut().flatten() {
        *cell = 1 - *cell;
    }
    (board, packed_grid(&mut random, size))
}

/// Grows a shape of 1s from every cell that still has room, in random order.
fn packed_grid(random: &mut Random, size: usize) -> Grid {
    let mut grid = vec![vec![0; size]; size];
    let mut starts: Vec<Cell> = (0..size * size).map(|i| (i / size, i % size)).collect();
    while !starts.is_empty() {
        let start = random.take(&mut starts);
        grow_shape(&mut grid, start, random);
    }
    grid
}

fn grow_shape(grid: &mut Grid, start: Cell, random: &mut Random) {
    // The greater of two draws favours large shapes, which have the most forms.
    let area = 1 + random.below(LARGEST_AREA).max(random.below(LARGEST_AREA));
    let mut frontier = vec![start];
    let mut shape = Vec::new();
    while shape.len() < area && !frontier.is_empty() {
        let (row, column) = random.take(&mut frontier);
        let around = neighbours((row, column), grid.len());
        let touches_another = around
            .iter()
            .any(|&(r, c)| grid[r][c] == 1 && !shape.contains(&(r, c)));
        if grid[row][column] == 0 && !touches_another {
            grid[row][column] = 1;
            shape.push((row, column));
            frontier.extend(around);
        }
    }
}

fn neighbours((r, c): Cell, size: usize) -> Vec<Cell> {
    let mut around = vec![
        (r + 1, c),
        (r, c + 1),
        (r.wrapping_sub(1), c),
        (r, c.wrapping_sub(1)),
    ];
    around.retain(|&(r, c)| r < size && c < size);
    around
}

/// Writes a grid as JSON, a row a line.
pub fn to_json(grid: &Grid) -> String {
    let rows: Vec<String> = grid
        .iter()
        .map(|row| format!("{row:?}").replace(' ', ""))
        .collect();
    format!("[{}]\n", rows.join(",\n "))
}

#[allow(dead_code)] // Tests, the benchmark and the case writer use this file as a module.
fn main() {
    let numbers: Result<Vec<u64>, _> = std::env::args().skip(1).map(|word| word.parse()).collect();
    let Ok(&[seed, size]) = numbers.as_deref() else {
        eprintln!("usage: generator SEED SIZE");
        std::process::exit(2);
    };
    let (board, table) = dense_input(seed, size.clamp(SMALLEST_GRID, LARGEST_GRID) as usize);
    print!("{}{}", to_json(&board), to_json(&table));
}
