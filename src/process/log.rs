//! Keeps both ends of a stream of any length.

/// The bytes kept at each end: enough for a deep traceback or a screen of compiler errors.
const KEPT: usize = 32 << 10;

#[derive(Default)]
pub struct Log {
    bytes: Vec<u8>,
    dropped: usize,
}

impl Log {
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() > 3 * KEPT {
            self.dropped += self.bytes.drain(KEPT..self.bytes.len() - KEPT).count();
        }
    }

    pub fn into_text(mut self) -> String {
        if self.dropped > 0 {
            let gap = format!(
                "\n… {} left out\n",
                crate::text::show::bytes(self.dropped as u64)
            );
            self.bytes.splice(KEPT..KEPT, gap.bytes());
        }
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}
