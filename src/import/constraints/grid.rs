//! Heuristics that tell a grid from a list of words or of records.
//!
//! A type does not say which of those a nested list is, so these go by the examples. Each answers a
//! different question, with thresholds to suit the cost of a wrong answer.

use super::fact::{Fact, Place, Quantity, Term};
use super::inputs::{Inputs, Kind};
use crate::inputs::{Comparison, PathStep, order};
use std::collections::BTreeSet;

/// Minimum number of strings, over all examples, that can be taken for the rows of a grid.
const MIN_TEXT_ROWS: usize = 4;

/// Maximum alphabet size of strings that are taken to be equally long by design.
const MAX_GRID_ALPHABET: usize = 6;

/// Maximum alphabet size and minimum length of strings that are taken for the rows of a maze.
const MAX_MAZE_ALPHABET: usize = 3;
const MIN_MAZE_WIDTH: usize = 3;

/// Maximum width of a record, when a statement calls its list sorted or distinct.
pub const MAX_STATED_RECORD_WIDTH: usize = 4;

/// Maximum width of a record, when a range is guessed for each of its columns.
const MAX_GUESSED_RECORD_WIDTH: usize = 5;

/// Returns whether rows that are equally long in every example are so by design, unlike words that
/// are so by chance.
pub fn is_rectangular_by_design(rows: &Place, inputs: &Inputs) -> bool {
    let Some((list, _)) = rows.parent().filter(|_| !inputs.has_items(rows)) else {
        return true;
    };
    // One example of anagrams looks like a grid too.
    let heights = inputs.numbers(&Quantity::Length(list)).concat();
    let max_alphabet = match heights.iter().filter(|&&height| height > 1).count() {
        0 | 1 => MAX_MAZE_ALPHABET,
        _ => MAX_GRID_ALPHABET,
    };
    are_text_rows(&inputs.texts(rows), max_alphabet)
}

/// Returns whether strings look like the rows of a maze, and so are neither keywords nor numbers,
/// even if they repeat or have only digits.
pub fn are_maze_rows(texts: &[&str]) -> bool {
    are_text_rows(texts, MAX_MAZE_ALPHABET) && texts.iter().all(|it| it.len() >= MIN_MAZE_WIDTH)
}

fn are_text_rows(texts: &[&str], max_alphabet: usize) -> bool {
    let alphabet = BTreeSet::from_iter(texts.iter().flat_map(|text| text.chars()));
    texts.len() >= MIN_TEXT_ROWS && alphabet.len() <= max_alphabet
}

/// Returns whether a list has the type of a grid of characters, whatever its values are.
pub fn has_text_cells(list: &Place, inputs: &Inputs) -> bool {
    inputs.has_items(list) && inputs.kind(&inputs.leaf(list)) == Kind::Text
}

/// Returns whether a place is inside two lists, and is no field of a record.
pub fn is_cell(place: &Place) -> bool {
    matches!(place.0[..], [.., PathStep::EachItem, PathStep::EachItem])
}

/// Returns whether a list has rows that are too wide, ragged or always square to be records. A
/// statement that calls such a list sorted or distinct could mean its rows, columns or cells.
pub fn has_grid_dimensions(list: &Place, inputs: &Inputs) -> bool {
    let heights = inputs.numbers(&Quantity::Length(list.clone())).concat();
    let has_records = inputs.width(&list.items()).is_some_and(|width| {
        let is_always_square = width > 2 && heights.iter().all(|&it| it == width as i128);
        width <= MAX_STATED_RECORD_WIDTH && !is_always_square
    });
    inputs.has_items(&list.items()) && !has_records
}

/// Returns the width of a row whose columns should each be guessed apart, or `None` for the row of
/// a grid. That is a tuple, or a short row whose length `guessed` fixes, with over two values.
pub fn guessed_record_width(row: &Place, guessed: &[Fact], inputs: &Inputs) -> Option<usize> {
    let width = inputs.width(row)?;
    if inputs.kind(row) == Kind::Tuple {
        return Some(width);
    }
    let has_fixed_length = guessed.contains(&Fact::Compare(
        Term::length(row),
        Comparison::Equal,
        Term::Number(width as i128),
    ));
    let cells = inputs.values(&row.items()).into_iter();
    let is_binary = BTreeSet::from_iter(cells.map(order::fingerprint)).len() <= 2;
    let is_record =
        !row.is_parameter() && has_fixed_length && !is_binary && width <= MAX_GUESSED_RECORD_WIDTH;
    is_record.then_some(width)
}
