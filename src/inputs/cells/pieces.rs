//! The pieces of a grid: groups of marked cells that are joined by their edges.

use fastrand::Rng;

type Cell = (usize, usize);

pub fn largest(marks: &[Vec<bool>]) -> usize {
    let mut waiting = marks.to_vec();
    let mut largest = 0;
    for cell in all_cells(marks) {
        largest = largest.max(take_piece(cell, &mut waiting).len());
    }
    largest
}

/// Chooses marked cells without which every piece fits. Returns their indices, counted row by row.
///
/// The marks are put back one by one in a random order, each unless it makes a piece too large.
pub fn cells_to_clear(
    marks: &[Vec<bool>],
    fits: impl Fn(usize) -> bool,
    random: &mut Rng,
) -> Vec<usize> {
    let mut order = Vec::from_iter(all_cells(marks).enumerate());
    order.retain(|&(_, (row, column))| marks[row][column]);
    random.shuffle(&mut order);
    let mut kept = Vec::from_iter(marks.iter().map(|row| vec![false; row.len()]));
    let mut cleared = Vec::new();
    for (index, (row, column)) in order {
        kept[row][column] = true;
        let piece = take_piece((row, column), &mut kept);
        for &(row, column) in &piece {
            kept[row][column] = true;
        }
        if !fits(piece.len()) {
            kept[row][column] = false;
            cleared.push(index);
        }
    }
    cleared
}

fn all_cells(marks: &[Vec<bool>]) -> impl Iterator<Item = Cell> {
    let rows = marks.iter().enumerate();
    rows.flat_map(|(row, cells)| (0..cells.len()).map(move |column| (row, column)))
}

/// Unmarks the piece at a cell, and returns its cells.
fn take_piece(start: Cell, marks: &mut [Vec<bool>]) -> Vec<Cell> {
    let mut piece = Vec::new();
    let mut waiting = vec![start];
    while let Some((row, column)) = waiting.pop() {
        let mark = marks.get_mut(row).and_then(|cells| cells.get_mut(column));
        if mark.is_some_and(std::mem::take) {
            piece.push((row, column));
            waiting.extend([(row + 1, column), (row, column + 1)]);
            waiting.extend([(row.wrapping_sub(1), column), (row, column.wrapping_sub(1))]);
        }
    }
    piece
}
