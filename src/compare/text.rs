//! Compares a program's output. Text is a run of gaps and tokens: the mode says which gaps are
//! alike, and case and tolerance say which tokens are.

use super::unordered::{Unpaired, unpaired};
use super::{Difference, Mode, Rule, lowercase};
use crate::text::{encoding, line_at, show};
use crate::verdict::Excerpt;
use memchr::{memchr, memrchr};
use std::cmp::Ordering;

const LINES_BEFORE: usize = 2;
const LINES_SHOWN: usize = 6;

/// For hints, which must be cheap and may miss.
pub fn matches(rule: &Rule, expected: &[u8], actual: &[u8]) -> bool {
    let plainly_other_bytes =
        || rule.tolerance.is_none() && !rule.ignore_case && ink(expected) != ink(actual);
    first_mismatch(rule, expected, actual).is_none()
        || (rule.any_order
            && !plainly_other_bytes()
            && unpaired_line(rule, expected, actual, false).is_none())
}

pub fn difference(rule: &Rule, expected: &[u8], actual: &[u8]) -> Option<Difference> {
    let (wanted, found) = first_mismatch(rule, expected, actual)?;
    let ends_differ =
        rule.mode == Mode::Exact && expected.ends_with(b"\n") != actual.ends_with(b"\n");
    if rule.any_order && !ends_differ {
        let show = |line| format!("the line `{}`", show::clipped(line, 30));
        return Some(
            unpaired_line(rule, expected, actual, rule.tolerance.is_some())?.describe(show),
        );
    }
    let (wanted, found) = (
        Place {
            text: expected,
            at: wanted,
        },
        Place {
            text: actual,
            at: found,
        },
    );
    let line = line_at(actual, found.at);
    let before = &actual[found.line_start()..found.at];
    let column = before.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() + 1;
    let token = tokens(before).count() + 1;
    let shared = common_prefix(wanted.piece(), found.piece());
    let message = format!(
        "line {line}, column {column}{}: expected {}, got {}",
        if token > 1 {
            format!(" (token {token})")
        } else {
            String::new()
        },
        wanted.describe(shared),
        found.describe(shared),
    );
    let above = (line.min(line_at(expected, wanted.at)) - 1).min(LINES_BEFORE);
    let (expected, actual) = (
        wanted.window(rule, above, shared),
        found.window(rule, above, shared),
    );
    let adds_nothing = expected.len().max(actual.len()) == 1
        && before.is_empty()
        && !expected.concat().contains(' ');
    let excerpt = (!adds_nothing).then_some(Excerpt::Lines {
        first: Some(line - above),
        expected,
        actual,
    });
    Some(Difference { message, excerpt })
}

/// Both texts without the whole lines that they start and end with alike.
pub fn differing_lines<'a>(expected: &'a [u8], actual: &'a [u8]) -> (&'a [u8], &'a [u8]) {
    let start = Place {
        text: expected,
        at: common_prefix(expected, actual),
    }
    .line_start();
    let (expected, actual) = (&expected[start..], &actual[start..]);
    let blocks = expected
        .rchunks_exact(BLOCK)
        .zip(actual.rchunks_exact(BLOCK));
    let tail = &expected[expected.len() - BLOCK * blocks.take_while(|(a, b)| a == b).count()..];
    // Blank lines count only before more text, so some text has to stay after the difference.
    let kept = tail.len() - tail.trim_ascii_start().len();
    let cut = memchr(b'\n', &tail[kept..]).map_or(0, |end| tail.len() - kept - end);
    (
        &expected[..expected.len() - cut],
        &actual[..actual.len() - cut],
    )
}

pub fn encoding_hint(rule: &Rule, expected: &[u8], actual: &[u8]) -> Option<String> {
    let recoded = |bytes: &[u8]| encoding::from_cp949(bytes).map(String::into_bytes);
    let (passes, sides) = match (
        str::from_utf8(expected).is_ok(),
        str::from_utf8(actual).is_ok(),
    ) {
        (false, true) => (
            matches(rule, &recoded(expected)?, actual),
            "the expected file is CP949 and the output UTF-8",
        ),
        (true, false) => (
            matches(rule, expected, &recoded(actual)?),
            "the output is CP949 and the expected file UTF-8",
        ),
        _ => return None,
    };
    passes.then(|| format!("only the encoding differs: {sides}; use UTF-8 for both"))
}

/// Where each text has the first gap or token that the other does not match.
fn first_mismatch(rule: &Rule, expected: &[u8], actual: &[u8]) -> Option<(usize, usize)> {
    let (mut wanted, mut found) = (
        Place {
            text: expected,
            at: 0,
        },
        Place {
            text: actual,
            at: 0,
        },
    );
    loop {
        // Skip what is the same byte for byte, back to the end of the last whole token in it.
        let same = &wanted.rest()[..common_prefix(wanted.rest(), found.rest())];
        let skipped = same[..same.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0)]
            .trim_ascii_end()
            .len();
        wanted.at += skipped;
        found.at += skipped;

        let (wanted_gap, found_gap) = (wanted.take(true), found.take(true));
        let (wanted_ends, found_ends) = (wanted.rest().is_empty(), found.rest().is_empty());
        let gaps_differ = match rule.mode {
            Mode::Exact => wanted_gap != found_gap,
            Mode::Lines => !wanted_ends && !found_ends && layout(wanted_gap) != layout(found_gap),
            Mode::Tokens => false,
        };
        if gaps_differ {
            let shared = common_prefix(wanted_gap, found_gap);
            return Some((
                wanted.at - wanted_gap.len() + shared,
                found.at - found_gap.len() + shared,
            ));
        }
        if wanted_ends && found_ends {
            return None;
        }
        let starts = (wanted.at, found.at);
        let (wanted_token, found_token) = (wanted.take(false), found.take(false));
        let close = || {
            rule.tolerance
                .is_some_and(|tolerance| tolerance.accepts(wanted_token, found_token))
        };
        if !rule.same_letters(wanted_token, found_token) && !close() {
            return Some(starts);
        }
    }
}

/// What `lines` keeps of a gap: how many lines it ends, and the space that follows the last.
fn layout(gap: &[u8]) -> (usize, &[u8]) {
    let breaks = gap.iter().filter(|&&byte| byte == b'\n').count();
    (
        breaks,
        gap.rsplit(|&byte| byte == b'\n').next().unwrap_or_default(),
    )
}

const BLOCK: usize = 256;

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let whole = BLOCK
        * a.chunks_exact(BLOCK)
            .zip(b.chunks_exact(BLOCK))
            .take_while(|(a, b)| a == b)
            .count();
    whole
        + a[whole..]
            .iter()
            .zip(&b[whole..])
            .take_while(|(a, b)| a == b)
            .count()
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
}

/// A sum that no reordering or spacing changes, to spare a sort that cannot succeed.
fn ink(text: &[u8]) -> u32 {
    text.iter().fold(0, |sum, &byte| {
        sum.wrapping_add(if byte > b' ' { byte.into() } else { 0 })
    })
}

fn unpaired_line<'a>(
    rule: &Rule,
    expected: &'a [u8],
    actual: &'a [u8],
    thorough: bool,
) -> Option<Unpaired<&'a [u8]>> {
    let lines = |text: &'a [u8]| {
        let text = if rule.mode == Mode::Exact {
            text
        } else {
            text.trim_ascii_end()
        };
        let blank_is_nothing = rule.mode == Mode::Tokens || text.is_empty();
        let lines = text.split(|&byte| byte == b'\n');
        lines
            .filter(|line| !(blank_is_nothing && line.trim_ascii().is_empty()))
            .collect()
    };
    let order = |a: &[u8], b: &[u8]| line_order(rule, a, b);
    unpaired(
        lines(expected),
        lines(actual),
        order,
        |a, b| first_mismatch(rule, a, b).is_none(),
        thorough,
    )
}

/// An order in which lines that match sort together.
fn line_order(rule: &Rule, a: &[u8], b: &[u8]) -> Ordering {
    let number = |token: &[u8]| {
        rule.tolerance
            .and_then(|_| str::from_utf8(token).ok()?.parse::<f64>().ok())
    };
    let token_order = |(a, b): (&[u8], &[u8])| match (number(a), number(b)) {
        // Adding zero turns -0 into 0.
        (Some(a), Some(b)) => (a + 0.0).total_cmp(&(b + 0.0)),
        (None, None) if rule.ignore_case => lowercase(a).cmp(&lowercase(b)),
        (None, None) => a.cmp(b),
        (a, b) => a.is_some().cmp(&b.is_some()),
    };
    let by_token = tokens(a)
        .zip(tokens(b))
        .map(token_order)
        .find(|order| order.is_ne());
    by_token.unwrap_or_else(|| {
        tokens(a)
            .count()
            .cmp(&tokens(b).count())
            .then(a.trim_ascii_end().cmp(b.trim_ascii_end()))
    })
}

#[derive(Clone, Copy)]
struct Place<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Place<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    /// Moves past the gap, or the token, that starts here.
    fn take(&mut self, gap: bool) -> &'a [u8] {
        let rest = self.rest();
        let length = rest
            .iter()
            .position(|byte| byte.is_ascii_whitespace() != gap)
            .unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn piece(mut self) -> &'a [u8] {
        self.take(false)
    }

    fn line_start(&self) -> usize {
        memrchr(b'\n', &self.text[..self.at]).map_or(0, |end| end + 1)
    }

    fn describe(&self, focus: usize) -> String {
        match self.rest().first() {
            None if self.text.is_empty() => "no output".to_owned(),
            None => "the end of the output".to_owned(),
            Some(b'\n') => "the end of the line".to_owned(),
            Some(b'\r') => "a carriage return".to_owned(),
            Some(b'\t') => "a tab".to_owned(),
            Some(b' ') => "a space".to_owned(),
            Some(_) => {
                format!(
                    "`{}`",
                    show::around(&self.rest()[..self.piece().len().max(1)], focus, 30)
                )
            }
        }
    }

    /// The lines around this place, all cut to the columns near it.
    fn window(&self, rule: &Rule, above: usize, into_token: usize) -> Vec<String> {
        let focus = self.at - self.line_start() + into_token;
        let start = (0..above).fold(self.line_start(), |start, _| {
            Place {
                at: start - 1,
                ..*self
            }
            .line_start()
        });
        let show = |line: &[u8]| {
            let line = line.strip_suffix(b"\n").unwrap_or(line);
            let line = if rule.mode == Mode::Exact {
                line
            } else {
                line.trim_ascii_end()
            };
            let shown = show::around(line, focus, 60);
            let visible = shown.trim_end_matches(' ');
            format!("{visible}{}", "·".repeat(shown.len() - visible.len()))
        };
        self.text[start..]
            .split_inclusive(|&byte| byte == b'\n')
            .take(LINES_SHOWN)
            .map(show)
            .collect()
    }
}
