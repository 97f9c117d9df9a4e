//! The back end for Windows and for any other system. It starts each command itself.
//!
//! A thread reads each of the child's two pipes and sends us the chunks, while we watch the limits.
//! What can be measured and killed is up to the system's `ProcessTree`.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(windows), path = "other.rs")]
mod system;

pub use system::CAVEAT;

use super::attached::file_holding;
use super::{
    CHUNK_SIZE, ClippedLog, Command, Executor, Limit, Limits, Outcome, Resources, Stats, Streams,
    interrupt,
};
use std::io::{self, Read};
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};
use system::ProcessTree;

/// The clock is looked at this often, and so is whether the run has been told to stop.
const TICK: Duration = Duration::from_millis(1);

const TIME_BETWEEN_MEASUREMENTS: Duration = Duration::from_millis(10);

/// Once the child has ended, a silence of this length ends the wait for its output.
const WAIT_FOR_CHUNK: Duration = Duration::from_millis(200);

/// That wait also ends after this long, in case a process that the child left keeps printing.
const WAIT_FOR_ALL_CHUNKS: Duration = Duration::from_secs(1);

const QUEUED_CHUNKS: usize = 16;

/// Does nothing, since this back end starts each command itself, with no helper process.
pub fn serve_if_launcher() {}

#[derive(Default)]
pub struct Backend {}

impl Executor for Backend {
    fn execute(
        &mut self,
        command: &Command,
        streams: Streams,
        limits: &Limits,
    ) -> io::Result<Outcome> {
        let mut command = command.to_std();
        command.stderr(Stdio::piped());
        let stop = match streams {
            Streams::Captured(input) => {
                command.stdin(file_holding(input)?).stdout(Stdio::piped());
                None
            }
            Streams::Piped {
                stdin,
                stdout,
                stop,
            } => {
                command.stdin(stdin).stdout(stdout);
                Some(stop)
            }
            Streams::Attached {
                stdin,
                stdout,
                stderr,
            } => {
                command.stdin(stdin).stdout(stdout).stderr(stderr);
                None
            }
        };
        let (mut child, tree) = ProcessTree::start(&mut command)?;
        // The command holds copies of the child's pipes, which would keep them open.
        drop(command);

        let mut output = Output::of(&mut child, limits.output);
        let stats = watch(child, tree, &mut output, limits, stop)?;
        output.receive_the_rest();
        // The caller marks output that is over the limit, as it does for any back end.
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

/// Waits until the main process ends or has to be stopped, and then kills all that is left.
fn watch(
    mut child: Child,
    mut tree: ProcessTree,
    output: &mut Output,
    limits: &Limits,
    stop: Option<&AtomicBool>,
) -> io::Result<Stats> {
    let started = Instant::now();
    let mut last_measured = started;
    let mut used = None;
    let mut exceeded = None;
    loop {
        if output.receive(TICK) == Err(RecvTimeoutError::Disconnected) {
            // Both pipes have closed, so the child is probably about to end.
            thread::sleep(TICK / 10);
        }
        if child.try_wait()?.is_some() {
            break;
        }
        if last_measured.elapsed() >= TIME_BETWEEN_MEASUREMENTS {
            last_measured = Instant::now();
            used = tree.measure(&child);
        }
        exceeded = broken_limit(used, started.elapsed(), limits);
        if exceeded.is_some() || output.is_over_limit() || is_told_to_stop(stop) {
            break;
        }
    }
    let wall = started.elapsed();
    let used = tree.measure(&child);
    tree.kill(&mut child)?;
    Ok(Stats {
        exit: child.wait()?.into(),
        exceeded,
        wall,
        cpu: used.map(|used| used.cpu),
        memory: used.map(|used| used.memory),
    })
}

fn broken_limit(used: Option<Resources>, wall: Duration, limits: &Limits) -> Option<Limit> {
    let cannot_measure = CAVEAT.is_some();
    match used {
        Some(used) if used.cpu > limits.cpu => Some(Limit::Cpu),
        _ if wall > limits.wall || (cannot_measure && wall > limits.cpu) => Some(Limit::Wall),
        Some(used) if used.memory > limits.memory => Some(Limit::Memory),
        _ => None,
    }
}

fn is_told_to_stop(stop: Option<&AtomicBool>) -> bool {
    stop.is_some_and(|stop| stop.load(Relaxed)) || interrupt::check().is_err()
}

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

/// What a child has printed so far.
struct Output {
    chunks: Receiver<Chunk>,
    stdout: Vec<u8>,
    stderr: ClippedLog,
    limit: u64,
}

impl Output {
    fn of(child: &mut Child, limit: u64) -> Output {
        let (sender, chunks) = mpsc::sync_channel(QUEUED_CHUNKS);
        if let Some(pipe) = child.stdout.take() {
            forward(pipe, Chunk::Stdout, sender.clone());
        }
        if let Some(pipe) = child.stderr.take() {
            forward(pipe, Chunk::Stderr, sender);
        }
        Output {
            chunks,
            stdout: Vec::new(),
            stderr: ClippedLog::default(),
            limit,
        }
    }

    fn is_over_limit(&self) -> bool {
        self.stdout.len() as u64 > self.limit
    }

    fn receive_the_rest(&mut self) {
        let start = Instant::now();
        while start.elapsed() < WAIT_FOR_ALL_CHUNKS {
            if self.receive(WAIT_FOR_CHUNK).is_err() {
                return;
            }
        }
    }

    fn receive(&mut self, timeout: Duration) -> Result<(), RecvTimeoutError> {
        match self.chunks.recv_timeout(timeout)? {
            Chunk::Stdout(_) if self.is_over_limit() => {}
            Chunk::Stdout(bytes) => self.stdout.extend(bytes),
            Chunk::Stderr(bytes) => self.stderr.push(&bytes),
        }
        Ok(())
    }
}

/// Sends on what comes through a pipe. Nobody waits for the thread, as the pipe may never close.
fn forward(
    mut pipe: impl Read + Send + 'static,
    to_chunk: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) {
    thread::spawn(move || {
        let mut buffer = vec![0; CHUNK_SIZE];
        while let Ok(count @ 1..) = pipe.read(&mut buffer) {
            if sender.send(to_chunk(buffer[..count].to_vec())).is_err() {
                break;
            }
        }
    });
}
