//! Edits a source by byte offsets, which preserves its comments and layout.

use anyhow::{Result, anyhow};
use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;

#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    pub fn insert(&mut self, offset: usize, text: impl Into<String>) {
        self.replace(offset..offset, text);
    }

    /// Applies the edits. One that lies within a range that another replaces is dropped.
    pub fn apply_to(mut self, text: &str) -> String {
        self.0.sort_by_key(|(range, _)| range.start);
        let mut edited = String::new();
        let mut done = 0;
        for (range, replacement) in self.0 {
            if range.start >= done {
                edited.extend([&text[done..range.start], &replacement]);
                done = range.end;
            }
        }
        edited + &text[done..]
    }
}

pub fn tokens_of(text: &str) -> Result<Vec<TokenTree>> {
    let stream: TokenStream = text.parse().map_err(|error| anyhow!("{error}"))?;
    Ok(stream.into_iter().collect())
}

/// Returns whether the tokens start with these identifiers and punctuation characters.
pub fn starts_with(tokens: &[TokenTree], words: &[&str]) -> bool {
    tokens.len() >= words.len()
        && tokens
            .iter()
            .zip(words)
            .all(|(token, word)| is_word(token, word))
}

pub fn ends_with(tokens: &[TokenTree], words: &[&str]) -> bool {
    starts_with(&tokens[tokens.len().saturating_sub(words.len())..], words)
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == word
}

pub fn range_of(first: &TokenTree, last: &TokenTree) -> Range<usize> {
    first.span().byte_range().start..last.span().byte_range().end
}
