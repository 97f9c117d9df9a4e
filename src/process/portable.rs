//! The back end for any system: only the standard library, so only time and output are limited.

use super::{Command, Exit, Facts, Limit, Limits, Log, Outcome, Streams, interrupt};
use std::io::{self, Read, Seek, Write};
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

pub const CAVEAT: Option<&str> = Some(
    "on this system memory and CPU time are not measured: the time limit is on the wall clock, \
     the memory limit and a program's stack limit are not enforced, and its children are not killed",
);

pub fn serve_if_launcher() {}

/// How long output may stay silent after the exit, before a child is taken to hold the pipe.
const LINGER: Duration = Duration::from_millis(200);
const TICK: Duration = Duration::from_millis(1);

#[derive(Default)]
pub struct Backend {}

enum Chunk {
    Out(Vec<u8>),
    Err(Vec<u8>),
}

impl Backend {
    pub fn run(
        &mut self,
        command: &Command,
        streams: Streams,
        limits: &Limits,
    ) -> io::Result<Outcome> {
        let never = AtomicBool::new(false);
        let (stdin, stdout, stop): (Stdio, Stdio, _) = match streams {
            Streams::Fed(input) => {
                let mut file = tempfile::tempfile()?;
                file.write_all(input)?;
                file.rewind()?;
                (file.into(), Stdio::piped(), &never)
            }
            Streams::Piped {
                stdin,
                stdout,
                stop,
            } => (stdin.into(), stdout.into(), stop),
        };
        let start = Instant::now();
        let mut child = command
            .to_std()
            .stdin(stdin)
            .stdout(stdout)
            .stderr(Stdio::piped())
            .spawn()?;
        let (sender, chunks) = mpsc::sync_channel(16);
        forward(child.stdout.take(), Chunk::Out, sender.clone());
        forward(child.stderr.take(), Chunk::Err, sender);

        let (mut stdout, mut stderr) = (Vec::new(), Log::default());
        let mut ended: Option<Facts> = None;
        let facts = loop {
            match (
                chunks.recv_timeout(if ended.is_some() { LINGER } else { TICK }),
                ended,
            ) {
                (Ok(Chunk::Out(bytes)), _) if stdout.len() as u64 <= limits.output => {
                    stdout.extend(bytes)
                }
                (Ok(Chunk::Err(bytes)), _) => stderr.push(&bytes),
                (Err(_), Some(facts)) => break facts,
                (Err(RecvTimeoutError::Disconnected), None) => std::thread::sleep(TICK / 10),
                _ => {}
            }
            let wall = start.elapsed();
            match ended {
                Some(facts) if wall > facts.wall + 5 * LINGER => break facts,
                Some(_) => continue,
                None => {}
            }
            let late = wall > limits.cpu.min(limits.wall);
            if late
                || stdout.len() as u64 > limits.output
                || stop.load(Relaxed)
                || interrupt::check().is_err()
            {
                child.kill()?;
            }
            ended = child.try_wait()?.map(|status| {
                #[cfg(unix)]
                let signal = std::os::unix::process::ExitStatusExt::signal(&status);
                #[cfg(not(unix))]
                let signal = None;
                let exit = signal.map_or(Exit::Code(status.code().unwrap_or(-1)), Exit::Signal);
                Facts {
                    exit,
                    exceeded: late.then_some(Limit::Wall),
                    wall,
                    cpu: None,
                    memory: None,
                }
            });
        };
        Ok(Outcome {
            facts,
            stdout,
            stderr: stderr.into_text(),
        })
    }
}

/// The thread is left detached, since a child of the program may hold its pipe for ever.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    wrap: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) {
    let Some(mut pipe) = pipe else { return };
    std::thread::spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(count @ 1..) = pipe.read(&mut buffer) {
            if sender.send(wrap(buffer[..count].to_vec())).is_err() {
                break;
            }
        }
    });
}
