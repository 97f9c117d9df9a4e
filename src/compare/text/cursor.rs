//! A position in a text, with the tokens, gaps of white space and lines around it.

use crate::text::line_at;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub text: &'a [u8],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8], at: usize) -> Cursor<'a> {
        Cursor { text, at }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    pub fn is_at_end(&self) -> bool {
        self.at == self.text.len()
    }

    /// Moves past the white space that starts here, and returns it.
    pub fn take_gap(&mut self) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.len() - rest.trim_ascii_start().len();
        self.at += length;
        &rest[..length]
    }

    /// Returns the token that starts here, which is empty if white space does.
    pub fn token(&self) -> &'a [u8] {
        let rest = self.rest();
        let end = rest.iter().position(u8::is_ascii_whitespace);
        &rest[..end.unwrap_or(rest.len())]
    }

    pub fn line_number(&self) -> usize {
        line_at(self.text, self.at)
    }

    /// Returns the offset at which this line starts.
    pub fn line_start(&self) -> usize {
        match memchr::memrchr(b'\n', &self.text[..self.at]) {
            Some(line_break) => line_break + 1,
            None => 0,
        }
    }

    /// Returns the part of this line that lies before the cursor.
    pub fn line_so_far(&self) -> &'a [u8] {
        &self.text[self.line_start()..self.at]
    }
}
