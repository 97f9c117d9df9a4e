//! Makes foreign text safe and short enough to show.

use std::fmt::Write;
use std::time::Duration;
use unicode_width::UnicodeWidthChar;

/// One line of plain text: control codes, invisible characters and stray bytes become escapes.
pub fn escaped(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for symbol in chunk.valid().chars() {
            let invisible = symbol.is_whitespace()
                || matches!(symbol, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
                || matches!(
                    symbol,
                    '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
                );
            let _ = match symbol {
                ' ' => write!(text, " "),
                '\t' | '\n' | '\r' => write!(text, "{}", symbol.escape_default()),
                _ if symbol.is_ascii_control() => write!(text, "\\x{:02x}", symbol as u8),
                _ if symbol.is_control() || invisible => {
                    write!(text, "{}", symbol.escape_unicode())
                }
                _ => write!(text, "{symbol}"),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// The start of `bytes`, escaped, in at most `width` columns.
pub fn clipped(bytes: impl AsRef<[u8]>, width: usize) -> String {
    let bytes = bytes.as_ref();
    let head = &bytes[..bytes.len().min(4 * width + 4)];
    let mut text = escaped(head);
    if head.len() == bytes.len() && columns(&text) <= width {
        return text;
    }
    while columns(&text) >= width {
        text.pop();
    }
    text + "…"
}

/// Like [`clipped`], but starts late enough to show the byte at `focus`.
pub fn around(bytes: &[u8], focus: usize, width: usize) -> String {
    if focus < width * 2 / 3 {
        return clipped(bytes, width);
    }
    let mut start = (focus - width / 3).min(bytes.len());
    for _ in 0..3 {
        start += usize::from(bytes.get(start).is_some_and(|byte| byte & 0xc0 == 0x80));
    }
    format!("…{}", clipped(&bytes[start..], width - 1))
}

pub fn columns(text: &str) -> usize {
    text.chars().filter_map(UnicodeWidthChar::width).sum()
}

/// The first `head` and last `tail` lines, clipped, with a count of those between.
pub fn preview(bytes: &[u8], head: usize, tail: usize) -> Vec<String> {
    let bytes = bytes.trim_ascii_end();
    if bytes.is_empty() {
        return Vec::new();
    }
    let line = |line: &[u8]| clipped(line.strip_suffix(b"\r").unwrap_or(line), LINE_WIDTH);
    let lines = bytes.split(|&byte| byte == b'\n');
    let hidden = super::line_at(bytes, bytes.len()).saturating_sub(head + tail);
    if hidden <= 1 {
        return lines.map(line).collect();
    }
    let mut shown: Vec<String> = lines.clone().take(head).map(line).collect();
    shown.push(format!("… {hidden} more lines"));
    shown.extend(lines.rev().take(tail).map(line));
    shown[head + 1..].reverse();
    shown
}

/// What is left of 80 columns after the report's indent.
pub const LINE_WIDTH: usize = 68;

pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        ..0.000_000_999_5 => format!("{} ns", time.as_nanos()),
        seconds @ ..0.000_999_5 => format!("{} µs", three_digits(seconds * 1e6)),
        seconds @ ..0.9995 => format!("{} ms", three_digits(seconds * 1e3)),
        seconds => format!("{} s", three_digits(seconds)),
    }
}

pub fn bytes(count: u64) -> String {
    match count as f64 / 1024.0 {
        ..1.0 => format!("{count} B"),
        kibibytes @ ..1024.0 => format!("{} KiB", three_digits(kibibytes)),
        kibibytes @ ..1_048_576.0 => format!("{} MiB", three_digits(kibibytes / 1024.0)),
        kibibytes => format!("{} GiB", three_digits(kibibytes / 1_048_576.0)),
    }
}

fn three_digits(number: f64) -> String {
    let decimals = usize::from(number < 99.95) + usize::from(number < 9.995);
    format!("{number:.decimals$}")
}

/// "1 case", "2 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A word as a shell must be given it.
pub fn quoted(word: &str) -> String {
    let plain = |symbol: char| {
        symbol.is_alphanumeric() || std::path::is_separator(symbol) || "-_.:,+@".contains(symbol)
    };
    if !word.is_empty() && word.chars().all(plain) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}
