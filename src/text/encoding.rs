//! Turns files as editors and shells save them into plain UTF-8.

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

/// The most that is read from any one file.
const SIZE_LIMIT: u64 = 1 << 30;

/// Reads and decodes a file of values or settings. Errors name the file.
pub fn read_text(path: &Path) -> Result<String> {
    decode(read_bytes(path)?).with_context(|| path.display().to_string())
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = std::fs::File::open(path)?;
        let size = file.metadata()?.len();
        read_capped(file, size)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_capped(source: impl Read, known_size: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if known_size <= SIZE_LIMIT {
        bytes.reserve_exact(known_size as usize + 1);
        source.take(SIZE_LIMIT + 1).read_to_end(&mut bytes)?;
    }
    ensure!(
        known_size.max(bytes.len() as u64) <= SIZE_LIMIT,
        "it is over the limit of 1 GiB"
    );
    Ok(bytes)
}

/// Accepts UTF-8, UTF-16 and CP949, and ends every line with LF.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or_else(|| match bytes[..] {
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    let text = if (encoding, mark) == (UTF_8, 0) {
        String::from_utf8(bytes).or_else(|error| {
            let line = super::line_at(error.as_bytes(), error.utf8_error().valid_up_to());
            let failure = || format!("line {line} is neither UTF-8 nor CP949; save it as UTF-8");
            from_cp949(error.as_bytes()).with_context(failure)
        })?
    } else {
        match encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]) {
            Some(text) if !text.contains('\0') => text.into_owned(),
            _ => bail!("it is not valid {}; save it as UTF-8", encoding.name()),
        }
    };
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    })
}

pub fn from_cp949(bytes: &[u8]) -> Option<String> {
    EUC_KR
        .decode_without_bom_handling_and_without_replacement(bytes)
        .map(Cow::into_owned)
}

/// A stdin/stdout file as a judge would hold it: what a BOM declares is converted, CRLF becomes
/// LF, and every other byte stays.
pub fn as_on_a_judge(mut bytes: Vec<u8>) -> Vec<u8> {
    match Encoding::for_bom(&bytes) {
        Some((encoding, mark)) if encoding == UTF_8 => drop(bytes.drain(..mark)),
        Some((encoding, mark)) => {
            let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
            bytes = text
                .map(|text| text.into_owned().into_bytes())
                .unwrap_or(bytes);
        }
        None => {}
    }
    if memchr::memchr(b'\r', &bytes).is_none() {
        return bytes;
    }
    let mut plain = Vec::with_capacity(bytes.len());
    let mut from = 0;
    for at in memchr::memmem::find_iter(&bytes, b"\r\n").chain([bytes.len()]) {
        plain.extend_from_slice(&bytes[from..at]);
        from = at + 1;
    }
    plain
}
