//! Reads files, and turns their bytes into text.
//!
//! Text is UTF-8, unless a byte order mark (BOM) says that it is UTF-16, as PowerShell writes it.
//! No other encoding is guessed.

use super::line_at;
use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Maximum bytes read from one file.
const MAX_FILE_SIZE: u64 = 1 << 30;

/// Reads and decodes a file of values or settings. An error names the file.
pub fn read_text(path: &Path) -> Result<String> {
    decode(&read_bytes(path)?).with_context(|| path.display().to_string())
}

/// Reads a file's raw bytes. An error names the file.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    read_file(path).with_context(|| format!("cannot read {}", path.display()))
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    ensure_within_limit(size)?;
    // The extra byte lets the last read find the end without growing the buffer.
    let mut bytes = Vec::with_capacity(size as usize + 1);
    // A pipe or a device reports no size, so the read has its own limit.
    file.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)?;
    ensure_within_limit(bytes.len() as u64)?;
    Ok(bytes)
}

fn ensure_within_limit(size: u64) -> Result<()> {
    ensure!(size <= MAX_FILE_SIZE, "it is over the limit of 1 GiB");
    Ok(())
}

/// Text in which any bytes that did not decode have become U+FFFD.
pub struct LossyText {
    pub text: String,
    /// The first line that has such bytes.
    pub bad_line: Option<usize>,
}

/// Decodes text and ends every line with LF. Fails if any bytes do not decode.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let LossyText { text, bad_line } = decode_lossily(bytes);
    // NUL is valid UTF-8 but not text. UTF-16 without a BOM is full of them.
    let nul_line = memchr::memchr(0, text.as_bytes()).map(|at| line_at(text.as_bytes(), at));
    match bad_line.or(nul_line) {
        Some(line) => bail!("line {line} is not UTF-8 text; save the file as UTF-8"),
        None => Ok(text),
    }
}

/// Like [`decode`], but replaces the bytes that do not decode.
pub fn decode_lossily(bytes: &[u8]) -> LossyText {
    let (text, _, had_errors) = UTF_8.decode(bytes);
    let mut text = text.into_owned();
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    let mut bad_line = None;
    if had_errors && let Some(offset) = text.find(char::REPLACEMENT_CHARACTER) {
        bad_line = Some(line_at(text.as_bytes(), offset));
    }
    LossyText { text, bad_line }
}

/// Normalises a program's input or expected output as an online judge would store it: text with a
/// BOM becomes plain UTF-8, CRLF becomes LF, and every other byte stays.
pub fn normalize(mut bytes: Vec<u8>) -> Vec<u8> {
    match Encoding::for_bom(&bytes) {
        Some((encoding, bom_length)) if encoding == UTF_8 => drop(bytes.drain(..bom_length)),
        Some((encoding, _)) => {
            if let (text, _, false) = encoding.decode(&bytes) {
                bytes = text.into_owned().into_bytes();
            }
        }
        None => {}
    }
    crlf_to_lf(bytes)
}

pub fn crlf_to_lf(bytes: Vec<u8>) -> Vec<u8> {
    if memchr::memchr(b'\r', &bytes).is_none() {
        return bytes;
    }
    let mut converted = Vec::with_capacity(bytes.len());
    let mut start = 0;
    for carriage_return in memchr::memmem::find_iter(&bytes, b"\r\n") {
        converted.extend_from_slice(&bytes[start..carriage_return]);
        start = carriage_return + 1;
    }
    converted.extend_from_slice(&bytes[start..]);
    converted
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_bom_chooses_the_encoding() {
        let files: [&[u8]; 4] = [
            "a한\r\n".as_bytes(),
            "\u{feff}a한\r".as_bytes(),
            b"\xff\xfea\x00\x5c\xd5\n\x00",
            b"\xfe\xff\x00a\xd5\x5c\x00\n",
        ];
        for bytes in files {
            assert_eq!(decode(bytes).unwrap(), "a한\n");
        }
    }

    #[test]
    fn no_other_encoding_is_guessed() {
        let gbk = b"1\n\"\xc4\xe3\xba\xc3\"";
        let cp949 = b"1\r\n\xc7\xd1";
        let utf16_without_bom = b"\n\x001\x00";
        let half_a_unit = b"\xff\xfe\n\x001";
        for bytes in [&gbk[..], cp949, utf16_without_bom, half_a_unit] {
            let error = decode(bytes).unwrap_err().to_string();
            assert_eq!(error, "line 2 is not UTF-8 text; save the file as UTF-8");
        }
    }

    #[test]
    fn a_programs_file_keeps_its_invalid_bytes() {
        let bytes = b"\xef\xbb\xbf\xff\r\na\rb\r\n".to_vec();
        assert_eq!(normalize(bytes), b"\xff\na\rb\n");
    }
}
