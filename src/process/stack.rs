//! The stack size of a process's main thread.
//!
//! On Unix it is an inherited limit. On Windows it is a field in the binary's header, which we
//! patch in the binaries that we build, so that it works with any linker.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

pub const IS_SET_IN_BINARY: bool = cfg!(windows);

/// Offset of the field that points to the signature in a Windows (PE) binary.
const SIGNATURE_POINTER_OFFSET: u64 = 0x3c;
const SIGNATURE: [u8; 4] = *b"PE\0\0";
/// Offset of the stack size from the signature.
const STACK_SIZE_OFFSET: u64 = 96;

/// Maximum size written to a binary. A 32-bit process has no room for more, and in a 64-bit binary
/// only the low half of the field is written.
const MAX_SIZE_IN_BINARY: u64 = 1 << 30;

/// Default stack size of Microsoft's linker.
const WINDOWS_DEFAULT_SIZE: u64 = 1 << 20;

/// Returns the stack size that `program` actually gets when run with `limit`.
pub fn of_main_thread(program: &Path, limit: u64) -> u64 {
    if IS_SET_IN_BINARY {
        return limit.min(read_from_binary(program).unwrap_or(WINDOWS_DEFAULT_SIZE));
    }
    limit.min(hard_limit())
}

/// Returns the hard limit, which on macOS is just under 64 MiB.
#[cfg(unix)]
fn hard_limit() -> u64 {
    let limits = rustix::process::getrlimit(rustix::process::Resource::Stack);
    limits.maximum.unwrap_or(u64::MAX)
}

#[cfg(not(unix))]
fn hard_limit() -> u64 {
    u64::MAX
}

/// Sets the limit that our children inherit.
#[cfg(unix)]
pub(super) fn set_limit(size: u64) -> io::Result<()> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let limits = Rlimit {
        current: Some(size.min(hard_limit())),
        ..getrlimit(Resource::Stack)
    };
    Ok(setrlimit(Resource::Stack, limits)?)
}

#[cfg(not(unix))]
pub(super) fn set_limit(_size: u64) -> io::Result<()> {
    Ok(())
}

pub fn write_into_binary(binary: &Path, size: u64) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(binary)?;
    seek_size(&mut file)?;
    file.write_all(&(size.min(MAX_SIZE_IN_BINARY) as u32).to_le_bytes())
}

fn read_from_binary(binary: &Path) -> io::Result<u64> {
    let mut file = File::open(binary)?;
    seek_size(&mut file)?;
    Ok(u32::from_le_bytes(next_word(&mut file)?).into())
}

fn seek_size(file: &mut File) -> io::Result<()> {
    file.seek(SeekFrom::Start(SIGNATURE_POINTER_OFFSET))?;
    let offset = u64::from(u32::from_le_bytes(next_word(file)?));
    file.seek(SeekFrom::Start(offset))?;
    if next_word(file)? != SIGNATURE {
        return Err(io::Error::other("it is not a Windows binary"));
    }
    file.seek(SeekFrom::Start(offset + STACK_SIZE_OFFSET))?;
    Ok(())
}

fn next_word(file: &mut File) -> io::Result<[u8; 4]> {
    let mut word = [0; 4];
    file.read_exact(&mut word)?;
    Ok(word)
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn only_a_windows_binary_is_changed() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut bytes = vec![0; 256];
        std::fs::write(&file, &bytes).unwrap();
        assert!(write_into_binary(file.path(), 1).is_err());

        bytes[0x3c] = 0x80;
        bytes[0x80..0x84].copy_from_slice(b"PE\0\0");
        std::fs::write(&file, &bytes).unwrap();
        write_into_binary(file.path(), 256 << 20).unwrap();
        // The file header takes 20 bytes, and the size is at offset 72 of the optional header.
        bytes[0x84 + 20 + 72 + 3] = 0x10;
        assert_eq!(std::fs::read(&file).unwrap(), bytes);
        assert_eq!(read_from_binary(file.path()).unwrap(), 256 << 20);
    }
}
