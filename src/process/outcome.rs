//! What became of a process: how it ended, what it used and what it printed.

use super::Limit;
use crate::text::show;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

/// A shell exits with this much more than the number of the signal that ended its child.
const SHELL_SIGNAL_OFFSET: i32 = 128;

const SIGBUS: i32 = if cfg!(target_os = "linux") { 7 } else { 10 };

#[derive(Debug)]
pub struct Outcome {
    pub stats: Stats,
    pub stdout: Vec<u8>,
    /// If standard error was long, this has only its start and its end.
    pub stderr: String,
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        self.stats.exit == Exit::Code(0) && self.stats.exceeded.is_none()
    }

    /// Says how the process ended, in words that follow its name.
    pub fn describe_ending(&self) -> String {
        match self.stats.exceeded {
            Some(Limit::Cpu | Limit::Wall) => {
                format!("was stopped after {}", show::duration(self.stats.wall))
            }
            Some(Limit::Memory) => "used too much memory".to_owned(),
            Some(Limit::Output) => "printed too much".to_owned(),
            None => format!("ended with {}", self.stats.exit),
        }
    }

    /// Returns standard output followed by standard error.
    pub fn all_output(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned() + &self.stderr
    }
}

/// How a process ended, and what it used.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Stats {
    pub exit: Exit,
    pub exceeded: Option<Limit>,
    pub wall: Duration,
    /// This is absent, like `memory`, where the back end cannot measure it.
    pub cpu: Option<Duration>,
    /// This is the peak of the resident memory, in bytes.
    pub memory: Option<u64>,
}

impl Stats {
    /// Records a broken limit, unless one that comes earlier in [`Limit`] is recorded already.
    pub fn mark_exceeded(&mut self, limit: Limit) {
        if self.exceeded.is_none_or(|recorded| limit < recorded) {
            self.exceeded = Some(limit);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

impl From<ExitStatus> for Exit {
    fn from(status: ExitStatus) -> Exit {
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Exit::Signal(signal);
        }
        Exit::Code(status.code().unwrap_or(-1))
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let signal = match *self {
            Exit::Code(code) => {
                write!(f, "exit code {code}")?;
                code.wrapping_sub(SHELL_SIGNAL_OFFSET)
            }
            Exit::Signal(signal) => {
                write!(f, "signal {signal}")?;
                signal
            }
        };
        match explain_signal(signal) {
            Some(explanation) => write!(f, ", {explanation}"),
            None => Ok(()),
        }
    }
}

fn explain_signal(signal: i32) -> Option<&'static str> {
    match signal {
        4 | 5 => Some("SIGILL or SIGTRAP: likely a trap, such as a missing return"),
        6 => Some("SIGABRT: likely an abort or a failed assertion"),
        SIGBUS => Some("SIGBUS: likely a bad memory access"),
        8 => Some("SIGFPE: likely an integer division by zero"),
        9 => Some("SIGKILL: likely the system ran out of memory"),
        11 => Some("SIGSEGV: likely a bad index or pointer, or a stack overflow"),
        13 => Some("SIGPIPE: likely writing to a closed pipe"),
        15 => Some("SIGTERM: likely another process stopped it"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_signal_is_explained_also_when_a_shell_reports_it() {
        let explanation = "SIGFPE: likely an integer division by zero";
        assert_eq!(
            Exit::Signal(8).to_string(),
            format!("signal 8, {explanation}")
        );
        assert_eq!(
            Exit::Code(136).to_string(),
            format!("exit code 136, {explanation}")
        );
        assert_eq!(Exit::Code(8).to_string(), "exit code 8");
    }
}
