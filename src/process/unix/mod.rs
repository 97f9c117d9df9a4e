//! The back end for Linux and macOS.
//!
//! A child inherits its parent's peak memory, so only a small parent can report a true figure. Each
//! runner therefore has a launcher: a fresh, small process of this same binary. The runner sends it
//! a command with three open files, and collects the output. The launcher starts the command,
//! watches its limits, and replies when it exits. However the runner ends, the launcher outlives it
//! just long enough to kill the command.

mod channel;
mod launcher;
mod process_tree;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod system;

pub use launcher::serve_if_launcher;

use super::{
    CHUNK_SIZE, ClippedLog, Command, Executor, Limits, Outcome, Resources, Stats, Streams,
    interrupt,
};
use channel::Channel;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::sync::atomic::AtomicBool;

/// No warning, since this back end enforces every limit.
pub const CAVEAT: Option<&str> = None;

/// Interval between checks of the limits and stop flags while a command runs.
const TICK: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 10_000_000,
};

/// Time within which most cases finish.
const TINY_CASE_TIME: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 1_000_000,
};

/// The launcher's reply. An error says why the command could not start.
type LauncherReply = Result<Stats, String>;

#[derive(Default)]
pub struct Backend {
    idle_launcher: Option<Launcher>,
    /// Files of the next and the previous command. They are opened and closed while the current
    /// command runs, when this thread would otherwise be idle.
    next_files: Option<StreamFiles>,
    files_to_close: Option<StreamFiles>,
}

impl Executor for Backend {
    fn execute(
        &mut self,
        command: &Command,
        streams: Streams,
        limits: &Limits,
    ) -> io::Result<Outcome> {
        let launcher = match self.idle_launcher.take() {
            Some(launcher) => launcher,
            None => Launcher::start()?,
        };
        let files = match self.next_files.take() {
            Some(files) => files,
            None => StreamFiles::open()?,
        };
        let request = (command, limits);
        let stderr = files.stderr.writer.as_fd();
        let stop = match streams {
            Streams::Captured(input) => {
                files.stdin.write_all_at(input, 0)?;
                let stdout = files.stdout.writer.as_fd();
                launcher
                    .channel
                    .send(&request, &[files.stdin.as_fd(), stdout, stderr])?;
                None
            }
            Streams::Piped {
                stdin,
                stdout,
                stop,
            } => {
                launcher
                    .channel
                    .send(&request, &[stdin.as_fd(), stdout.as_fd(), stderr])?;
                Some(stop)
            }
            Streams::Attached {
                stdin,
                stdout,
                stderr,
            } => {
                let streams = [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()];
                launcher.channel.send(&request, &streams)?;
                None
            }
        };
        self.files_to_close = None;
        self.next_files = StreamFiles::open().ok();

        let output = collect_output(&launcher.channel, &files, limits, stop)?;
        if output.is_cut_short {
            launcher.channel.hang_up();
        }
        let (reply, _) = launcher.channel.receive::<LauncherReply>()?;
        if !output.is_cut_short {
            self.idle_launcher = Some(launcher);
        }
        self.files_to_close = Some(files);
        let stats = reply.map_err(io::Error::other)?;
        Ok(Outcome {
            stats,
            stdout: output.stdout,
            stderr: output.stderr.into_text(),
        })
    }

    fn another(&self) -> Box<dyn Executor> {
        Box::new(Backend::default())
    }
}

#[derive(Default)]
struct CollectedOutput {
    stdout: Vec<u8>,
    stderr: ClippedLog,
    /// Whether collection stopped early. The command may still be running, and must be killed.
    is_cut_short: bool,
}

/// Reads what the command prints, until the launcher replies or there is a reason to stop.
fn collect_output(
    launcher: &Channel,
    files: &StreamFiles,
    limits: &Limits,
    stop: Option<&AtomicBool>,
) -> io::Result<CollectedOutput> {
    // For a tiny case, waiting first lets one wake-up serve for both its output and its end.
    let _ = poll(
        &mut [PollFd::new(launcher, PollFlags::IN)],
        Some(&TINY_CASE_TIME),
    );
    let (stdout, stderr) = (&files.stdout.reader, &files.stderr.reader);
    let mut output = CollectedOutput::default();
    loop {
        let [has_replied, has_stdout, has_stderr] =
            readable([launcher.as_fd(), stdout.as_fd(), stderr.as_fd()])?;
        if has_stdout {
            read_chunk(stdout, &mut output.stdout)?;
        }
        if has_stderr {
            let mut chunk = Vec::new();
            read_chunk(stderr, &mut chunk)?;
            output.stderr.push(&chunk);
        }
        output.is_cut_short =
            output.stdout.len() as u64 > limits.output || interrupt::should_stop(stop);
        // The launcher is polled first, so once it has replied, the pipes show all that is left.
        if output.is_cut_short || (has_replied && !has_stdout && !has_stderr) {
            return Ok(output);
        }
    }
}

/// Waits at most one tick, and returns which sources can be read without blocking.
fn readable<const N: usize>(sources: [BorrowedFd; N]) -> io::Result<[bool; N]> {
    let mut polled = sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
    rustix::io::retry_on_intr(|| poll(&mut polled, Some(&TICK)))?;
    Ok(polled.map(|source| !source.revents().is_empty()))
}

fn read_chunk(pipe: &PipeReader, bytes: &mut Vec<u8>) -> io::Result<usize> {
    bytes.reserve(CHUNK_SIZE);
    Ok(rustix::io::read(
        pipe,
        rustix::buffer::spare_capacity(bytes),
    )?)
}

/// The standard streams of one command.
struct StreamFiles {
    stdin: File,
    stdout: Pipe,
    stderr: Pipe,
}

impl StreamFiles {
    fn open() -> io::Result<StreamFiles> {
        Ok(StreamFiles {
            stdin: system::anonymous_file()?,
            stdout: Pipe::open()?,
            stderr: Pipe::open()?,
        })
    }
}

/// A pipe with both ends kept open, since the launcher, not EOF, signals the end of a command.
struct Pipe {
    reader: PipeReader,
    writer: PipeWriter,
}

impl Pipe {
    fn open() -> io::Result<Pipe> {
        let (reader, writer) = io::pipe()?;
        Ok(Pipe { reader, writer })
    }
}

/// The runner's handle on its launcher.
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
            channel: Channel::new(ours),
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
