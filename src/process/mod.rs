//! Runs one command under limits and reports the facts. All that depends on the system is here.
#![allow(unsafe_code)]

mod command;
pub mod interrupt;
mod log;
mod pool;

#[cfg_attr(
    all(
        any(target_os = "linux", target_os = "macos"),
        not(feature = "portable")
    ),
    path = "unix/mod.rs"
)]
#[cfg_attr(
    any(
        not(any(target_os = "linux", target_os = "macos")),
        feature = "portable"
    ),
    path = "portable.rs"
)]
mod backend;

pub use backend::{CAVEAT, serve_if_launcher};
pub use command::Command;
pub use log::Log;
pub use pool::run_in_order;

use crate::text::show;
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use std::io::{PipeReader, PipeWriter};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{fmt, fs};

/// Whether a C++ driver can give each input a process of its own.
pub const CAN_FORK: bool = cfg!(unix);

/// The usual name of the Python 3 interpreter.
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    pub stack: u64,
    pub output: u64,
}

impl Limits {
    /// With `time` more on both clocks.
    pub fn extended_by(self, time: Duration) -> Limits {
        Limits {
            cpu: self.cpu + time,
            wall: self.wall + time,
            ..self
        }
    }

    /// Roomy limits for compilers, checkers and other helpers, which only stop a runaway.
    pub fn for_tool(time: Duration) -> Limits {
        Limits {
            cpu: time,
            wall: time,
            memory: 4 << 30,
            stack: 256 << 20,
            output: 256 << 20,
        }
    }
}

/// In the order in which they are blamed when several are hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let meaning = |signal| match signal {
            4 | 5 => Some(("SIGILL or SIGTRAP", "a trap, such as a missing return")),
            6 => Some(("SIGABRT", "an abort or a failed assertion")),
            7 | 10 if (signal == 7) == cfg!(target_os = "linux") => {
                Some(("SIGBUS", "a bad memory access"))
            }
            8 => Some(("SIGFPE", "an integer division by zero")),
            9 => Some(("SIGKILL", "the system ran out of memory")),
            11 => Some(("SIGSEGV", "a bad index or pointer, or a stack overflow")),
            13 => Some(("SIGPIPE", "writing to a closed pipe")),
            15 => Some(("SIGTERM", "another process stopped it")),
            _ => None,
        };
        // A shell reports its child's signal as 128 more.
        let (how, signal) = match *self {
            Exit::Code(code) => (format!("exit code {code}"), code.wrapping_sub(128)),
            Exit::Signal(signal) => (format!("signal {signal}"), signal),
        };
        match meaning(signal) {
            Some((name, cause)) => write!(f, "{how}, {name}: likely {cause}"),
            None => f.write_str(&how),
        }
    }
}

/// How a process ended and what it used.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Facts {
    pub exit: Exit,
    pub exceeded: Option<Limit>,
    pub wall: Duration,
    pub cpu: Option<Duration>,
    pub memory: Option<u64>,
}

impl Facts {
    /// A limit counts whether it was seen during the run or only after it.
    pub fn exceed(&mut self, limit: Limit, over: bool) {
        if over {
            self.exceeded = Some(self.exceeded.map_or(limit, |earlier| earlier.min(limit)));
        }
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub facts: Facts,
    pub stdout: Vec<u8>,
    /// Both ends of standard error.
    pub stderr: String,
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        self.facts.exit == Exit::Code(0) && self.facts.exceeded.is_none()
    }

    /// How a helper ended, for a message about it.
    pub fn ending(&self) -> String {
        match self.facts.exceeded {
            Some(Limit::Cpu | Limit::Wall) => {
                format!("was stopped after {}", show::duration(self.facts.wall))
            }
            Some(Limit::Memory) => "used too much memory".to_owned(),
            Some(Limit::Output) => "printed too much".to_owned(),
            None => format!("ended with {}", self.facts.exit),
        }
    }
}

pub enum Streams<'a> {
    /// These bytes are standard input, as a file, and standard output is kept.
    Fed(&'a [u8]),
    /// The caller holds the other ends, and may end the process by setting `stop`.
    Piped {
        stdin: PipeReader,
        stdout: PipeWriter,
        stop: &'a AtomicBool,
    },
}

/// Runs one command at a time. Each thread has its own.
#[derive(Default)]
pub struct Runner {
    backend: backend::Backend,
    scratch: Option<tempfile::TempDir>,
}

impl Runner {
    pub fn run(&mut self, command: &Command, input: &[u8], limits: &Limits) -> Result<Outcome> {
        self.run_with(command, Streams::Fed(input), limits)
    }

    /// An error means that the command could not be run, or that judging was interrupted.
    pub fn run_with(
        &mut self,
        command: &Command,
        streams: Streams,
        limits: &Limits,
    ) -> Result<Outcome> {
        interrupt::check()?;
        let outcome = self.backend.run(command, streams, limits);
        interrupt::check()?;
        let mut outcome =
            outcome.with_context(|| format!("cannot start {}", command.program.display()))?;
        if let Some(complaint) = command.shell_complaint(&outcome) {
            bail!("cannot start the command: {complaint}");
        }
        let facts = &mut outcome.facts;
        facts.exceed(Limit::Cpu, facts.cpu.is_some_and(|cpu| cpu > limits.cpu));
        facts.exceed(
            Limit::Memory,
            facts.memory.is_some_and(|memory| memory > limits.memory),
        );
        facts.exceed(Limit::Output, outcome.stdout.len() as u64 > limits.output);
        Ok(outcome)
    }

    /// A private folder that lives as long as this runner.
    pub fn scratch(&mut self) -> Result<&Path> {
        let folder = match self.scratch.take() {
            Some(folder) => folder,
            None => tempfile::tempdir().context("cannot make a temporary folder; check TMPDIR")?,
        };
        Ok(self.scratch.insert(folder).path())
    }
}

/// With links resolved, except on Windows, where few programs take the path that this gives.
pub fn real_path(path: &Path) -> std::io::Result<std::path::PathBuf> {
    if cfg!(windows) {
        std::path::absolute(path)
    } else {
        path.canonicalize()
    }
}

/// Makes a folder, and its parents, that only this user can enter.
pub fn create_private_folder(path: &Path) -> std::io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    builder.recursive(true);
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.create(path)
}
