//! Prints one dense legal input of the puzzle: `generator SEED SIZE`.
//!
//! Both grids are packed with shapes of one to six cells that never share an edge.

pub type Grid = Vec<Vec<i32>>;

/// SplitMix64, written out because a judged file has only the standard library.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = self.0;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }
}

/// A board and a table of `size` rows and columns.
pub fn dense_input(seed: u64, size: usize) -> (Grid, Grid) {
    let mut random = Random(seed);
    let holes = packed(&mut random, size);
    let flip = |row: &Vec<i32>| row.iter().map(|cell| 1 - cell).collect();
    (holes.iter().map(flip).collect(), packed(&mut random, size))
}

/// Grows a shape of 1s from every cell that still has room, in random order.
fn packed(random: &mut Random, size: usize) -> Grid {
    let mut grid = vec![vec![0; size]; size];
    let mut starts: Vec<_> = (0..size * size).map(|i| (i / size, i % size)).collect();
    while !starts.is_empty() {
        let mut frontier = vec![starts.swap_remove(random.below(starts.len()))];
        let mut shape = Vec::new();
        let wanted = 1 + random.below(6).max(random.below(6));
        while shape.len() < wanted && !frontier.is_empty() {
            let cell = frontier.swap_remove(random.below(frontier.len()));
            let around = neighbours(cell, size);
            let foreign = |&(r, c): &(usize, usize)| grid[r][c] == 1 && !shape.contains(&(r, c));
            if grid[cell.0][cell.1] == 0 && !around.iter().any(foreign) {
                grid[cell.0][cell.1] = 1;
                shape.push(cell);
                frontier.extend(around);
            }
        }
    }
    grid
}

fn neighbours((r, c): (usize, usize), size: usize) -> Vec<(usize, usize)> {
    [
        (r + 1, c),
        (r, c + 1),
        (r.wrapping_sub(1), c),
        (r, c.wrapping_sub(1)),
    ]
    .into_iter()
    .filter(|&(r, c)| r < size && c < size)
    .collect()
}

/// JSON, a row a line.
pub fn layout(grid: &Grid) -> String {
    let rows: Vec<String> = grid.iter().map(|row| format!("{row:?}")).collect();
    format!(
        "[{}]\n",
        rows.join(",\n").replace(' ', "").replace('\n', "\n ")
    )
}

#[allow(dead_code)] // Tests, the benchmark and the case writer use this file as a module.
fn main() {
    let numbers: Result<Vec<u64>, _> = std::env::args().skip(1).map(|word| word.parse()).collect();
    let Ok(&[seed, size]) = numbers.as_deref() else {
        eprintln!("usage: generator SEED SIZE");
        std::process::exit(2);
    };
    let (board, table) = dense_input(seed, size.clamp(3, 50) as usize);
    print!("{}{}", layout(&board), layout(&table));
}
