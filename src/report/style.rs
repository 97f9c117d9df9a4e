//! The colours of the reports. Text is always styled, and the console strips the styles when colour
//! is off.

use crate::text::show;
use anstyle::{AnsiColor, Style};

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default();
pub const DIM: Style = Style::new().dimmed();
pub const BOLD: Style = Style::new().bold();

/// Styles a line of text. It is escaped on the way, so that only our own escapes reach a terminal.
pub fn paint(style: Style, text: impl AsRef<[u8]>) -> String {
    format!("{style}{}{style:#}", show::escaped(text))
}

pub fn without_color(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
