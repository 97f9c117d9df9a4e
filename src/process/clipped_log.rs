//! Keeps the start and the end of a stream of any length, in bounded memory.

use crate::text::show;

/// This many bytes are kept at each end, enough for a deep stack trace or a screen of errors.
const KEPT: usize = 32 << 10;

#[derive(Default)]
pub struct ClippedLog {
    bytes: Vec<u8>,
    dropped: usize,
}

impl ClippedLog {
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        // The middle is left to grow for a while, so that each push need not move the end.
        if self.bytes.len() > 3 * KEPT {
            let middle = KEPT..self.bytes.len() - KEPT;
            self.dropped += middle.len();
            self.bytes.drain(middle);
        }
    }

    pub fn into_text(self) -> String {
        if self.dropped == 0 {
            return String::from_utf8_lossy(&self.bytes).into_owned();
        }
        let (start, end) = self.bytes.split_at(KEPT);
        format!(
            "{}\n… {} left out\n{}",
            String::from_utf8_lossy(start),
            show::bytes(self.dropped as u64),
            String::from_utf8_lossy(end),
        )
    }
}
