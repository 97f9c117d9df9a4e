//! The back end for Linux and macOS: a launcher starts and watches the process, and this side
//! collects its output.
//!
//! A child inherits its parent's peak memory, so only a small parent can report a true figure.
//! The launcher is this same binary started afresh. It also outlives us just long enough to kill
//! the case, however we end.

mod channel;
mod launcher;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod system;

pub use launcher::serve_if_launcher;

use super::{Command, Facts, Limits, Log, Outcome, Streams, interrupt};
use channel::Channel;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::sync::atomic::Ordering::Relaxed;

pub const CAVEAT: Option<&str> = None;

const CHUNK: usize = 64 << 10;

/// How often limits and flags are looked at while a process runs.
const TICK: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 10_000_000,
};

const MOMENT: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 1_000_000,
};

#[derive(Default)]
pub struct Backend {
    idle: Option<Launcher>,
    spare: Option<Files>,
    spent: Option<Files>,
}

/// One case's streams. We keep both ends of each pipe, since only the launcher says when it is over.
struct Files {
    input: File,
    out: (PipeReader, PipeWriter),
    err: (PipeReader, PipeWriter),
}

impl Files {
    fn open() -> io::Result<Files> {
        Ok(Files {
            input: system::anonymous_file()?,
            out: io::pipe()?,
            err: io::pipe()?,
        })
    }
}

struct Launcher {
    channel: Channel,
    process: Child,
}

impl Launcher {
    fn start() -> io::Result<Launcher> {
        let (ours, theirs) = UnixStream::pair()?;
        let process = std::process::Command::new(system::own_binary()?)
            .arg0(launcher::NAME)
            .process_group(0)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Launcher {
            channel: Channel(ours),
            process,
        })
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        self.channel.hang_up();
        let _ = self.process.wait();
    }
}

impl Backend {
    pub fn run(
        &mut self,
        command: &Command,
        streams: Streams,
        limits: &Limits,
    ) -> io::Result<Outcome> {
        let launcher = self.idle.take().map_or_else(Launcher::start, Ok)?;
        let files = self.spare.take().map_or_else(Files::open, Ok)?;
        let Files {
            input,
            out: (out, child_out),
            err: (err, child_err),
        } = &files;
        let send = |stdin: BorrowedFd, stdout: BorrowedFd| {
            launcher
                .channel
                .send(&(command, limits), &[stdin, stdout, child_err.as_fd()])
        };
        let stop = match streams {
            Streams::Fed(bytes) => {
                input.write_all_at(bytes, 0)?;
                send(input.as_fd(), child_out.as_fd()).map(|()| None)?
            }
            Streams::Piped {
                stdin,
                stdout,
                stop,
            } => send(stdin.as_fd(), stdout.as_fd()).map(|()| Some(stop))?,
        };
        // Opening and closing files is done now, while there is nothing to do but wait.
        (self.spent, self.spare) = (None, Files::open().ok());

        let (mut stdout, mut stderr, mut chunk) = (Vec::new(), Log::default(), Vec::new());
        // Most cases are over in a moment, and then one wake-up serves for the output and the end.
        let channel = launcher.channel.0.as_fd();
        let _ = poll(&mut [PollFd::new(&channel, PollFlags::IN)], Some(&MOMENT));
        let was_stopped = loop {
            let [has_ended, has_out, has_err] = readable([channel, out.as_fd(), err.as_fd()])?;
            if has_out {
                read_some(out, &mut stdout)?;
            }
            if has_err {
                read_some(err, &mut chunk)?;
                stderr.push(&std::mem::take(&mut chunk));
            }
            let is_flooded = stdout.len() as u64 > limits.output;
            if is_flooded
                || stop.is_some_and(|stop| stop.load(Relaxed))
                || interrupt::check().is_err()
            {
                launcher.channel.hang_up();
                break true;
            }
            // The channel is polled first, so all that the case wrote has shown by then.
            if has_ended && !has_out && !has_err {
                break false;
            }
        };
        let (reply, _): (Result<Facts, String>, _) = launcher.channel.receive()?;
        self.idle = (!was_stopped).then_some(launcher);
        self.spent = Some(files);
        Ok(Outcome {
            facts: reply.map_err(io::Error::other)?,
            stdout,
            stderr: stderr.into_text(),
        })
    }
}

/// Waits a tick at most, and says which sources can be read without blocking.
fn readable<const N: usize>(sources: [BorrowedFd; N]) -> io::Result<[bool; N]> {
    let mut polled = sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
    rustix::io::retry_on_intr(|| poll(&mut polled, Some(&TICK)))?;
    Ok(polled.map(|source| !source.revents().is_empty()))
}

fn read_some(pipe: &PipeReader, bytes: &mut Vec<u8>) -> io::Result<usize> {
    bytes.reserve(CHUNK);
    Ok(rustix::io::read(
        pipe,
        rustix::buffer::spare_capacity(bytes),
    )?)
}
