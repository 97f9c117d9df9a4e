//! Runs a command where the user can see it: on our own standard streams, as it goes.
//!
//! A command has a process group of its own, and so may not read from the terminal. What is typed
//! is therefore *relayed*: a thread copies it into a pipe.

use super::{CHUNK_SIZE, Command, Limits, Outcome, Runner, Streams};
use anyhow::Result;
use std::fs::File;
use std::io::{self, IsTerminal, PipeReader, Read, Seek, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use super::executor::Handle;

/// No more than this many bytes of relayed input are remembered.
const MOST_RECORDED: usize = 64 << 20;

/// What an attached command reads.
#[derive(Clone, Copy)]
pub enum Feed<'a> {
    Bytes(&'a [u8]),
    /// It gets our own standard input, as that comes, and this remembers what it was.
    Relayed(&'a Recording),
}

/// How an attached command's output reaches ours.
#[derive(Clone, Copy)]
pub enum Printing {
    Direct,
    /// A last line that lacks its end gets one, so that what we print next has a line of its own.
    InWholeLines,
}

#[derive(Clone, Default)]
pub struct Recording(Arc<Mutex<Vec<u8>>>);

impl Recording {
    /// Returns the input so far, unless that was too long to remember.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        let bytes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if bytes.len() > MOST_RECORDED {
            return None;
        }
        Some(bytes.clone())
    }

    fn push(&self, chunk: &[u8]) {
        let mut bytes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if bytes.len() <= MOST_RECORDED {
            bytes.extend_from_slice(chunk);
        }
    }
}

impl Runner {
    /// Runs a command under limits, and keeps none of its output.
    pub fn run_attached(
        &mut self,
        command: &Command,
        feed: Feed,
        printing: Printing,
        limits: &Limits,
    ) -> Result<Outcome> {
        let stdin = match feed {
            Feed::Bytes(bytes) => Handle::from(file_holding(bytes)?),
            Feed::Relayed(recording) => Handle::from(relay_stdin(recording.clone())?),
        };
        let mut stdout = duplicate(&io::stdout())?;
        let mut stderr = duplicate(&io::stderr())?;
        let mut relay = None;
        if let Printing::InWholeLines = printing {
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

/// Says whether our standard input is a file, and so is all there already.
pub fn is_stdin_a_file() -> bool {
    let metadata = duplicate(&io::stdin()).and_then(|stdin| File::from(stdin).metadata());
    metadata.is_ok_and(|metadata| metadata.is_file())
}

pub(super) fn file_holding(bytes: &[u8]) -> io::Result<File> {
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

/// Nobody waits for the thread, since the user may never end the input.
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

/// Goes on reading if nobody wants the output, since the command must not be blamed for that.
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
