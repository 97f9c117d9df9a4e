//! Keeps the start and the end of a stream of any length, in bounded memory.

use crate::text::show;

/// Bytes kept at each end: enough for a deep stack trace or a screen of errors.
const KEPT_BYTES: usize = 32 << 10;

#[derive(Default)]
pub struct ClippedLog {
    bytes: Vec<u8>,
    dropped: usize,
}

impl ClippedLog {
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        // Let the middle grow for a while, so that not every push moves the tail.
        if self.bytes.len() > 3 * KEPT_BYTES {
            let middle = KEPT_BYTES..self.bytes.len() - KEPT_BYTES;
            self.dropped += middle.len();
            self.bytes.drain(middle);
        }
    }

    pub fn into_text(self) -> String {
        if self.dropped == 0 {
            return String::from_utf8_lossy(&self.bytes).into_owned();
        }
        let (start, end) = self.bytes.split_at(KEPT_BYTES);
        format!(
            "{}\n… {} left out\n{}",
            String::from_utf8_lossy(start),
            show::bytes(self.dropped as u64),
            String::from_utf8_lossy(end),
        )
    }
}
