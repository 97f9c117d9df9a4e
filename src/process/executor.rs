//! The one trait between the judge's logic and real processes.

use super::Command;
use super::limits::Limits;
use super::outcome::Outcome;
use std::io::{self, PipeReader, PipeWriter};
use std::sync::atomic::AtomicBool;

#[cfg(unix)]
pub use std::os::fd::OwnedFd as Handle;
#[cfg(windows)]
pub use std::os::windows::io::OwnedHandle as Handle;

/// Where a command's standard input comes from, and where its standard output goes.
pub enum Streams<'a> {
    /// These bytes are its input, as a file, and its output is kept.
    Captured(&'a [u8]),
    /// The caller holds the other ends of the pipes, and may end the process by setting `stop`.
    Piped {
        stdin: PipeReader,
        stdout: PipeWriter,
        stop: &'a AtomicBool,
    },
    /// It uses these as they are, and nothing that it prints is kept.
    Attached {
        stdin: Handle,
        stdout: Handle,
        stderr: Handle,
    },
}

/// Starts commands and measures them. The system's back end does so for real, and unit tests
/// use a fake.
pub trait Executor: Send {
    /// Runs a command to its end, or until it breaks a limit.
    fn execute(
        &mut self,
        command: &Command,
        streams: Streams,
        limits: &Limits,
    ) -> io::Result<Outcome>;

    /// Returns an executor of the same kind, for another thread.
    fn another(&self) -> Box<dyn Executor>;
}
