//! Whether the judge could send an input: each grid has a shape, and none has over six cells.

pub fn solution(game_board: Vec<Vec<i32>>, table: Vec<Vec<i32>>) -> bool {
    [largest_group(game_board, 0), largest_group(table, 1)]
        .iter()
        .all(|area| (1..=6).contains(area))
}

fn largest_group(mut grid: Vec<Vec<i32>>, wanted: i32) -> usize {
    let size = grid.len();
    (0..size * size)
        .map(|i| erase(&mut grid, i / size, i % size, wanted))
        .max()
        .unwrap_or(0)
}

/// Erases the group at a cell and returns its area.
fn erase(grid: &mut [Vec<i32>], r: usize, c: usize, wanted: i32) -> usize {
    if grid.get(r).and_then(|row| row.get(c)) != Some(&wanted) {
        return 0;
    }
    grid[r][c] = 1 - wanted;
    let around = [
        (r + 1, c),
        (r, c + 1),
        (r.wrapping_sub(1), c),
        (r, c.wrapping_sub(1)),
    ];
    1 + around
        .iter()
        .map(|&(r, c)| erase(grid, r, c, wanted))
        .sum::<usize>()
}
