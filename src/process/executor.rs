//! The boundary between the judge's logic and real processes.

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
    /// The given bytes are the input, as a file, and the output is captured.
    Captured(&'a [u8]),
    /// Pipes whose other ends the caller holds. Setting `stop` kills the process.
    Piped {
        stdin: PipeReader,
        stdout: PipeWriter,
        stop: &'a AtomicBool,
    },
    /// Handles that the command uses directly. No output is captured.
    Attached {
        stdin: Handle,
        stdout: Handle,
        stderr: Handle,
    },
}

/// A way to run and measure commands: the system's back end, or a fake in unit tests.
pub trait Executor: Send {
    /// Runs a command until it exits or exceeds a limit.
    fn execute(
        &mut self,
        command: &Command,
        streams: Streams,
        limits: &Limits,
    ) -> io::Result<Outcome>;

    /// Returns an executor of the same kind, for another thread.
    fn another(&self) -> Box<dyn Executor>;
}
