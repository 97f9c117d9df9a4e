//! Draws the neighbourhood of a difference. Signs and brackets carry the meaning without colour.

use super::{BAD, DIM, GOOD, paint};
use crate::text::show::columns;
use crate::verdict::{Excerpt, GridCell};
use anstyle::Style;
use similar::{ChangeTag, TextDiff};

pub fn draw(excerpt: &Excerpt) -> String {
    match excerpt {
        Excerpt::Lines {
            first_number: first,
            expected,
            actual,
        } => diff(*first, expected, actual),
        Excerpt::Grid { top, left, rows } => grids(*top, *left, rows),
    }
}

fn diff(first: Option<usize>, expected: &[String], actual: &[String]) -> String {
    let width = first.map_or(0, |first| {
        (first + expected.len().max(actual.len())).to_string().len()
    });
    let gutter = |index: Option<usize>| {
        first
            .zip(index)
            .map_or(" ".repeat(width), |(first, index)| {
                format!("{:width$}", first + index)
            })
    };
    let [expected, actual] =
        [expected, actual].map(|lines| lines.iter().map(String::as_str).collect::<Vec<_>>());
    let diff = TextDiff::from_slices(&expected, &actual);
    let mut text = format!(
        "    {}  {}\n",
        paint(GOOD, "- expected"),
        paint(BAD, "+ got")
    );
    for change in diff.iter_all_inline_changes() {
        let (sign, style) = match change.tag() {
            ChangeTag::Equal => (" ", DIM),
            ChangeTag::Delete => ("-", GOOD),
            ChangeTag::Insert => ("+", BAD),
        };
        let gutters = format!(
            "{} {} │",
            gutter(change.old_index()),
            gutter(change.new_index())
        );
        let parts = change.values().iter().map(|(changed, part)| {
            paint(
                if *changed {
                    style.bold().underline()
                } else {
                    style
                },
                part,
            )
        });
        text += &format!(
            "    {}{} {}\n",
            paint(DIM, gutters),
            paint(style, sign),
            parts.collect::<String>()
        );
    }
    text
}

/// Side by side where they fit in 80 columns, and otherwise one above the other.
fn grids(top: usize, left: usize, rows: &[Vec<GridCell>]) -> String {
    let count = rows.first().map_or(0, Vec::len);
    let cells = rows
        .iter()
        .flatten()
        .map(|cell| columns(&cell.expected).max(columns(&cell.actual)));
    let width = cells
        .max()
        .unwrap_or(1)
        .max((left + count - 1).to_string().len());
    let margin = (top + rows.len() - 1).to_string().len();
    let span = (margin + 1 + count * (width + 2)).max("expected".len());
    let padding = " ".repeat(span - margin - 1 - count * (width + 2));

    let grid = |title: &str, style: Style, side: fn(&GridCell) -> &str| {
        let numbers: String = (left..left + count)
            .map(|column| format!(" {column:width$} "))
            .collect();
        let mut lines = vec![
            paint(style, format!("{title:span$}")),
            paint(DIM, format!("{:margin$} {numbers}{padding}", "")),
        ];
        lines.extend((top..).zip(rows).map(|(number, row)| {
            let cell = |cell: &GridCell| {
                let text = " ".repeat(width - columns(side(cell))) + side(cell);
                if cell.differs {
                    paint(style.bold(), format!("[{text}]"))
                } else {
                    format!(" {text} ")
                }
            };
            format!(
                "{} {}{padding}",
                paint(DIM, format!("{number:margin$}")),
                row.iter().map(cell).collect::<String>()
            )
        }));
        lines
    };
    let (expected, actual) = (
        grid("expected", GOOD, |cell| &cell.expected),
        grid("got", BAD, |cell| &cell.actual),
    );
    if 4 + 2 * span + 3 <= 80 {
        expected
            .iter()
            .zip(&actual)
            .map(|(expected, actual)| format!("    {expected}   {actual}\n"))
            .collect()
    } else {
        expected
            .iter()
            .chain(&actual)
            .map(|line| format!("    {line}\n"))
            .collect()
    }
}
