//! The size of the terminal, and how much of it some text takes.

use super::style::without_color;
use crate::text::show;
use terminal_size::{Height, Width, terminal_size_of};

/// Sets the report width from the terminal's current size, and returns its height. Without a
/// terminal, the width comes from `COLUMNS`.
pub fn measure() -> Option<usize> {
    if let Some((Width(columns), Height(rows))) = terminal_size_of(std::io::stdout()) {
        show::set_screen_width(columns.into());
        return Some(rows.into());
    }
    show::set_screen_width(std::env::var("COLUMNS").ok()?.parse().ok()?);
    None
}

/// Counts the rows that styled text takes, where a long line wraps.
pub fn rows_of(text: &str) -> usize {
    let plain = without_color(text);
    let widths = plain.lines().map(show::columns);
    widths
        .map(|width| width.div_ceil(show::screen_width()).max(1))
        .sum()
}

/// Returns as many leading lines as fit in `rows`. The last row counts the lines left out.
pub fn fitted(text: &str, rows: usize) -> String {
    if rows_of(text) <= rows {
        return text.to_owned();
    }
    let mut kept = String::new();
    let mut lines = text.lines().peekable();
    let mut used = 1;
    while let Some(line) = lines.next_if(|line| used + rows_of(line).max(1) <= rows) {
        used += rows_of(line).max(1);
        kept += &format!("{line}\n");
    }
    format!("{kept}… {}\n", show::counted(lines.count(), "more line"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_line_that_wraps_counts_for_all_its_rows() {
        let text = format!("a\n\n{}\nb\nc\n", "한".repeat(41));
        assert_eq!(rows_of(&text), 6);
        assert_eq!(fitted(&text, 6), text);
        assert_eq!(fitted(&text, 4), "a\n\n… 3 more lines\n");
    }
}
