//! A second reference: a shape is its bounding box, turned by reversing and transposing.

type Matrix = Vec<Vec<bool>>;

pub fn solution(game_board: Vec<Vec<i32>>, table: Vec<Vec<i32>>) -> i32 {
    let mut holes = matrices(game_board, 0);
    let mut filled = 0;
    for piece in matrices(table, 1) {
        let mut turns = vec![piece];
        for previous in 0..3 {
            turns.push(turned(&turns[previous]));
        }
        if let Some(index) = holes.iter().position(|hole| turns.contains(hole)) {
            filled += holes
                .swap_remove(index)
                .concat()
                .iter()
                .filter(|&&cell| cell)
                .count();
        }
    }
    filled as i32
}

pub fn turned<T: Copy>(matrix: &[Vec<T>]) -> Vec<Vec<T>> {
    (0..matrix[0].len())
        .map(|c| matrix.iter().rev().map(|row| row[c]).collect())
        .collect()
}

fn matrices(mut grid: Vec<Vec<i32>>, wanted: i32) -> Vec<Matrix> {
    let mut found = Vec::new();
    for r in 0..grid.len() {
        for c in 0..grid[r].len() {
            let mut cells = Vec::new();
            let mut stack = vec![(r, c)];
            while let Some((r, c)) = stack.pop() {
                if grid.get(r).and_then(|row| row.get(c)) == Some(&wanted) {
                    grid[r][c] = -1;
                    cells.push((r, c));
                    stack.extend([
                        (r + 1, c),
                        (r, c + 1),
                        (r.wrapping_sub(1), c),
                        (r, c.wrapping_sub(1)),
                    ]);
                }
            }
            found.extend(bounding_box(&cells));
        }
    }
    found
}

fn bounding_box(cells: &[(usize, usize)]) -> Option<Matrix> {
    let (rows, columns): (Vec<_>, Vec<_>) = cells.iter().copied().unzip();
    let (top, left) = (rows.iter().min()?, columns.iter().min()?);
    let mut matrix =
        vec![vec![false; columns.iter().max()? - left + 1]; rows.iter().max()? - top + 1];
    for (r, c) in cells {
        matrix[r - top][c - left] = true;
    }
    Some(matrix)
}
