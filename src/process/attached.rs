//! Runs a command on our own standard streams, so that the user sees its output live.
//!
//! The command has its own process group and so cannot read from the terminal. A thread relays
//! typed input to it through a pipe.

use super::executor::Handle;
use super::{CHUNK_SIZE, Command, Limits, Outcome, Runner, Streams};
use anyhow::Result;
use std::fs::File;
use std::io::{self, IsTerminal, PipeReader, Read, Seek, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

/// Maximum bytes of relayed input that are recorded.
const MAX_RECORDED_BYTES: usize = 64 << 20;

/// The standard input of an attached command.
#[derive(Clone, Copy)]
pub enum AttachedInput<'a> {
    Bytes(&'a [u8]),
    /// Our own standard input, relayed as it arrives and recorded.
    Relayed(&'a Recording),
}

/// How an attached command's output reaches ours.
#[derive(Clone, Copy)]
pub enum OutputMode {
    Direct,
    /// Adds a missing final line break, so that our next output starts on its own line.
    InWholeLines,
}

#[derive(Clone, Default)]
pub struct Recording(Arc<Mutex<Vec<u8>>>);

impl Recording {
    /// Returns the input so far, or `None` if it was too long to record.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        let bytes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if bytes.len() > MAX_RECORDED_BYTES {
            return None;
        }
        Some(bytes.clone())
    }

    fn push(&self, chunk: &[u8]) {
        let mut bytes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if bytes.len() <= MAX_RECORDED_BYTES {
            bytes.extend_from_slice(chunk);
        }
    }
}

impl Runner {
    /// Runs a command under limits without capturing its output.
    pub fn run_attached(
        &mut self,
        command: &Command,
        feed: AttachedInput,
        printing: OutputMode,
        limits: &Limits,
    ) -> Result<Outcome> {
        let stdin = match feed {
            AttachedInput::Bytes(bytes) => Handle::from(temp_file_with(bytes)?),
            AttachedInput::Relayed(recording) => Handle::from(relay_stdin(recording.clone())?),
        };
        let mut stdout = duplicate(&io::stdout())?;
        let mut stderr = duplicate(&io::stderr())?;
        let mut relay = None;
        if let OutputMode::InWholeLines = printing {
            let (reader, writer) = io::pipe()?;
            // Sharing the pipe keeps the two streams in order on the screen.
            if io::stdout().is_terminal() && io::stderr().is_terminal() {
                stderr = writer.try_clone()?.into();
            }
            stdout = writer.into();
            relay = Some(thread::spawn(move || print_in_whole_lines(reader)));
        }
        let streams = Streams::Attached {
            stdin,
            stdout,
            stderr,
        };
        let outcome = self.run_with(command, streams, limits);
        if let Some(relay) = relay {
            let _ = relay.join();
        }
        outcome
    }
}

/// Returns whether our standard input is a regular file, and so is available in full.
pub fn is_stdin_a_file() -> bool {
    let metadata = duplicate(&io::stdin()).and_then(|stdin| File::from(stdin).metadata());
    metadata.is_ok_and(|metadata| metadata.is_file())
}

pub(super) fn temp_file_with(bytes: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file)
}

#[cfg(unix)]
pub(super) fn duplicate(stream: &impl std::os::fd::AsFd) -> io::Result<Handle> {
    stream.as_fd().try_clone_to_owned()
}

#[cfg(windows)]
pub(super) fn duplicate(stream: &impl std::os::windows::io::AsHandle) -> io::Result<Handle> {
    stream.as_handle().try_clone_to_owned()
}

/// Relays our standard input into a pipe. The thread is detached, since the input may never end.
fn relay_stdin(recording: Recording) -> io::Result<PipeReader> {
    let (reader, mut writer) = io::pipe()?;
    thread::spawn(move || {
        let mut buffer = vec![0; CHUNK_SIZE];
        while let Ok(count @ 1..) = io::stdin().read(&mut buffer) {
            recording.push(&buffer[..count]);
            if writer.write_all(&buffer[..count]).is_err() {
                break;
            }
        }
    });
    Ok(reader)
}

/// Copies `pipe` to standard output, adding a missing final line break. Keeps reading after a write
/// error, which must not make the command fail.
pub(super) fn print_in_whole_lines(mut pipe: impl Read) {
    let mut buffer = vec![0; CHUNK_SIZE];
    let mut last_byte = b'\n';
    while let Ok(count @ 1..) = pipe.read(&mut buffer) {
        last_byte = buffer[count - 1];
        let _ = io::stdout().write_all(&buffer[..count]);
        let _ = io::stdout().flush();
    }
    if last_byte != b'\n' {
        let _ = writeln!(io::stdout());
    }
}
