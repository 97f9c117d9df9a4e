//! An [`Executor`] for unit tests, whose programs are closures.

use super::{Command, Executor, Exit, Limits, Outcome, Runner, Stats, Streams};
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

type Program = dyn Fn(&Started) -> Outcome + Send + Sync;

/// What a fake program was started with.
pub struct Started<'a> {
    pub command: &'a Command,
    pub stdin: &'a str,
    pub limits: &'a Limits,
}

impl Started<'_> {
    pub fn env(&self, name: &str) -> Option<PathBuf> {
        let command = self.command.to_std();
        let (_, value) = command.get_envs().find(|(key, _)| *key == name)?;
        value.map(PathBuf::from)
    }
}

/// Clones share their programs, and their count of starts.
#[derive(Clone, Default)]
pub struct FakeSystem {
    programs: Arc<Mutex<HashMap<PathBuf, Arc<Program>>>>,
    starts: Arc<Mutex<Vec<PathBuf>>>,
}

impl FakeSystem {
    /// Installs a program, and returns the command that starts it.
    pub fn install(
        &self,
        name: impl AsRef<Path>,
        program: impl Fn(&Started) -> Outcome + Send + Sync + 'static,
    ) -> Command {
        let mut programs = self.programs.lock().unwrap();
        programs.insert(name.as_ref().to_owned(), Arc::new(program));
        Command::new(name.as_ref())
    }

    pub fn runner(&self) -> Runner {
        Runner::new(self.another())
    }

    pub fn starts_of(&self, name: &str) -> usize {
        let starts = self.starts.lock().unwrap();
        starts.iter().filter(|it| *it == Path::new(name)).count()
    }
}

impl Executor for FakeSystem {
    fn execute(
        &mut self,
        command: &Command,
        streams: Streams,
        limits: &Limits,
    ) -> io::Result<Outcome> {
        let Streams::Captured(stdin) = streams else {
            return Err(io::ErrorKind::Unsupported.into());
        };
        let program = self.programs.lock().unwrap().get(&command.program).cloned();
        let program = program.ok_or(io::ErrorKind::NotFound)?;
        self.starts.lock().unwrap().push(command.program.clone());
        let stdin = &String::from_utf8_lossy(stdin);
        Ok(program(&Started {
            command,
            stdin,
            limits,
        }))
    }

    fn another(&self) -> Box<dyn Executor> {
        Box::new(self.clone())
    }
}

/// A quick, small process that prints this and succeeds.
pub fn prints(stdout: &str) -> Outcome {
    Outcome {
        stdout: stdout.into(),
        ..exits(0, "")
    }
}

/// A quick, small process that ends with this code.
pub fn exits(code: i32, stderr: &str) -> Outcome {
    let time = Duration::from_millis(1);
    let stats = Stats {
        exit: Exit::Code(code),
        exceeded: None,
        wall: time,
        cpu: Some(time),
        memory: Some(1 << 20),
    };
    Outcome {
        stats,
        stdout: Vec::new(),
        stderr: stderr.to_owned(),
    }
}

/// A process that was stopped at a limit.
pub fn stopped_at(limit: super::Limit) -> Outcome {
    let mut outcome = exits(0, "");
    outcome.stats.exit = Exit::Signal(9);
    outcome.stats.exceeded = Some(limit);
    outcome
}
