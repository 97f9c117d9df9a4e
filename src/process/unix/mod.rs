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
use std::io::{self, PipeReader};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::sync::atomic::Ordering::Relaxed;

pub const CAVEAT: Option<&str> = None;

const CHUNK: usize = 64 << 10;

/// How often limits and flags are looked at while a process runs.
const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };

const MOMENT: Timespec = Timespec { tv_sec: 0, tv_nsec: 1_000_000 };

#[derive(Default)]
pub struct Backend {
    idle: Option<Launcher>,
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
        Ok(Launcher { channel: Channel(ours), process })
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
        let (stdin, child_out, mut out, stop): (OwnedFd, _, _, _) = match streams {
            Streams::Fed(input) => {
                let file = system::anonymous_file()?;
                file.write_all_at(input, 0)?;
                let (reader, writer) = io::pipe()?;
                (file.into(), writer, Some(reader), None)
            }
            Streams::Piped { stdin, stdout, stop } => (stdin.into(), stdout, None, Some(stop)),
        };
        let (err, child_err) = io::pipe()?;
        let mut err = Some(err);
        launcher
            .channel
            .send(&(command, limits), &[stdin.as_fd(), child_out.as_fd(), child_err.as_fd()])?;
        // Our copies of a captured pipe's far end stay open, which saves a wake-up at its end.
        let _held = out.is_some().then_some((stdin, child_out, child_err));

        let (mut stdout, mut stderr, mut chunk) = (Vec::new(), Log::default(), Vec::new());
        let mut stopping = false;
        // Most cases are over in a moment, and then one wake-up serves for the output and the end.
        let _ = poll(&mut [PollFd::new(&launcher.channel.0, PollFlags::IN)], Some(&MOMENT));
        loop {
            let sources = [
                out.as_ref().map(AsFd::as_fd),
                err.as_ref().map(AsFd::as_fd),
                Some(launcher.channel.0.as_fd()),
            ];
            let [has_out, has_err, has_ended] = readable(sources)?;
            if has_out {
                read_some(&mut out, &mut stdout)?;
            }
            if has_err {
                read_some(&mut err, &mut chunk)?;
                stderr.push(&std::mem::take(&mut chunk));
            }
            let flooded = stdout.len() as u64 > limits.output;
            if flooded || stop.is_some_and(|stop| stop.load(Relaxed)) || interrupt::check().is_err()
            {
                launcher.channel.hang_up();
                (stopping, out) = (true, None);
            }
            // Pipes are polled before the channel, so look once more for what came in between.
            if has_ended && (stopping || !has_output(&out, &err)?) {
                break;
            }
        }
        let (reply, _): (Result<Facts, String>, _) = launcher.channel.receive()?;
        self.idle = (!stopping).then_some(launcher);
        Ok(Outcome { facts: reply.map_err(io::Error::other)?, stdout, stderr: stderr.into_text() })
    }
}

fn has_output(out: &Option<PipeReader>, err: &Option<PipeReader>) -> io::Result<bool> {
    let mut waiting = out.iter().chain(err).map(rustix::io::ioctl_fionread);
    waiting.try_fold(false, |any, count| Ok(any || count? > 0))
}

/// Waits a tick at most, and says which sources can be read without blocking.
fn readable<const N: usize>(sources: [Option<BorrowedFd>; N]) -> io::Result<[bool; N]> {
    let mut polled: Vec<_> =
        sources.iter().flatten().map(|source| PollFd::new(source, PollFlags::IN)).collect();
    rustix::io::retry_on_intr(|| poll(&mut polled, Some(&TICK)))?;
    let mut ready = polled.iter().map(|source| !source.revents().is_empty());
    Ok(sources.map(|source| source.is_some() && ready.next() == Some(true)))
}

/// Appends what the pipe holds, and closes it at its end.
fn read_some(pipe: &mut Option<PipeReader>, bytes: &mut Vec<u8>) -> io::Result<()> {
    let Some(reader) = pipe else { return Ok(()) };
    bytes.reserve(CHUNK);
    if rustix::io::read(reader, rustix::buffer::spare_capacity(bytes))? == 0 {
        *pipe = None;
    }
    Ok(())
}
