//! Scans two texts in order for the first token or gap that does not match.

use super::cursor::TextCursor;
use crate::compare::rule::{Rule, Whitespace};

/// Size of the blocks, each compared at once, in which equal bytes are skipped.
pub const BLOCK_SIZE: usize = 256;

/// The position of the first mismatch in each text.
pub struct TextMismatch<'a> {
    pub expected: TextCursor<'a>,
    pub actual: TextCursor<'a>,
}

pub fn first_mismatch<'a>(
    rule: &Rule,
    expected: &'a [u8],
    actual: &'a [u8],
) -> Option<TextMismatch<'a>> {
    let mut expected = TextCursor::new(expected, 0);
    let mut actual = TextCursor::new(actual, 0);
    loop {
        let shared = common_tokens_len(expected.rest(), actual.rest());
        expected.at += shared;
        actual.at += shared;

        let expected_gap = expected.take_gap();
        let actual_gap = actual.take_gap();
        let one_has_ended = expected.is_at_end() || actual.is_at_end();
        let gaps_match = match rule.whitespace {
            Whitespace::Exact => expected_gap == actual_gap,
            Whitespace::Lines => one_has_ended || same_layout(expected_gap, actual_gap),
            Whitespace::Tokens => true,
        };
        if !gaps_match {
            let shared = common_prefix(expected_gap, actual_gap);
            expected.at -= expected_gap.len() - shared;
            actual.at -= actual_gap.len() - shared;
            return Some(TextMismatch { expected, actual });
        }
        if expected.is_at_end() && actual.is_at_end() {
            return None;
        }

        let (expected_token, actual_token) = (expected.token(), actual.token());
        if !tokens_match(rule, expected_token, actual_token) {
            return Some(TextMismatch { expected, actual });
        }
        expected.at += expected_token.len();
        actual.at += actual_token.len();
    }
}

/// Returns the length of the common prefix, cut back to the end of a whole token.
fn common_tokens_len(a: &[u8], b: &[u8]) -> usize {
    let shared = &a[..common_prefix(a, b)];
    let last_gap = shared
        .iter()
        .rposition(u8::is_ascii_whitespace)
        .unwrap_or(0);
    shared[..last_gap].trim_ascii_end().len()
}

pub fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let blocks = a.chunks_exact(BLOCK_SIZE).zip(b.chunks_exact(BLOCK_SIZE));
    let in_blocks = BLOCK_SIZE * blocks.take_while(|(a, b)| a == b).count();
    let bytes = a[in_blocks..].iter().zip(&b[in_blocks..]);
    in_blocks + bytes.take_while(|(a, b)| a == b).count()
}

/// Returns whether two gaps are equal, ignoring trailing whitespace on each line.
fn same_layout(a: &[u8], b: &[u8]) -> bool {
    let mut a_lines = a.rsplit(|&byte| byte == b'\n');
    let mut b_lines = b.rsplit(|&byte| byte == b'\n');
    a_lines.next() == b_lines.next() && a_lines.count() == b_lines.count()
}

fn tokens_match(rule: &Rule, expected: &[u8], actual: &[u8]) -> bool {
    rule.same_text(expected, actual)
        || rule
            .tolerance
            .is_some_and(|tolerance| tolerance.accepts(expected, actual))
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
}
