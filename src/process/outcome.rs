//! The result of running a process: its exit, resource usage and output.

use super::Limit;
use crate::text::show;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::RangeInclusive;
use std::process::ExitStatus;
use std::time::Duration;

/// Offset that a shell adds to the signal that killed its child, to form its own exit code.
const SHELL_SIGNAL_OFFSET: i32 = 128;

const SIGBUS: i32 = if cfg!(target_os = "linux") { 7 } else { 10 };

const EXCEPTION_CODES: RangeInclusive<u32> = 0x8000_0001..=0xcfff_ffff;

#[derive(Debug)]
pub struct Outcome {
    pub stats: Stats,
    pub stdout: Vec<u8>,
    /// Standard error, with the middle omitted if it was long.
    pub stderr: String,
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        self.stats.exit == Exit::Code(0) && self.stats.exceeded.is_none()
    }

    /// Describes how the process ended, as a phrase to follow its name.
    pub fn describe_exit(&self) -> String {
        match self.stats.exceeded {
            Some(Limit::Cpu | Limit::Wall | Limit::Starved) => {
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

/// The exit and resource usage of a process.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Stats {
    pub exit: Exit,
    pub exceeded: Option<Limit>,
    pub wall: Duration,
    /// `None`, like `memory`, if the back end cannot measure it.
    pub cpu: Option<Duration>,
    /// Peak resident memory, in bytes.
    pub memory: Option<u64>,
}

impl Stats {
    /// Records an exceeded limit, unless one that comes earlier in [`Limit`] is already recorded.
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
    /// An unhandled Windows exception, with its code.
    Exception(u32),
}

impl From<ExitStatus> for Exit {
    fn from(status: ExitStatus) -> Exit {
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Exit::Signal(signal);
        }
        let code = status.code().unwrap_or(-1);
        if cfg!(windows) && EXCEPTION_CODES.contains(&(code as u32)) {
            return Exit::Exception(code as u32);
        }
        Exit::Code(code)
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let explanation = match *self {
            Exit::Code(code) => {
                write!(f, "exit code {code}")?;
                if cfg!(windows) {
                    None
                } else {
                    explain_signal(code.wrapping_sub(SHELL_SIGNAL_OFFSET))
                }
            }
            Exit::Signal(signal) => {
                write!(f, "signal {signal}")?;
                explain_signal(signal)
            }
            Exit::Exception(code) => {
                write!(f, "exception {code:#X}")?;
                explain_exception(code)
            }
        };
        match explanation {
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

fn explain_exception(code: u32) -> Option<&'static str> {
    match code {
        0xc000_00fd => {
            Some("stack overflow: the recursion never ends, or needs more than `--stack-limit`")
        }
        0xc000_0005 => Some("access violation: likely a bad index or pointer"),
        0xc000_0094 => Some("an integer division by zero"),
        0xc000_0095 => Some("an integer overflow, likely in a division"),
        0xc000_001d | 0x8000_0003 => Some("likely a trap, such as a missing return"),
        0xc000_0409 => Some("likely an abort, a failed assertion or an overrun buffer"),
        0xc000_0374 => Some("heap corruption: likely a write past the end of an array"),
        0xc000_0017 => Some("the system ran out of memory"),
        0xc000_0135 | 0xc000_0139 => {
            Some("a DLL is missing, or another version of it is on the PATH")
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_exception_is_named() {
        let shown = Exit::Exception(-1_073_741_571_i32 as u32).to_string();
        assert!(
            shown.starts_with("exception 0xC00000FD, stack overflow"),
            "{shown}"
        );
    }

    #[test]
    #[cfg(unix)]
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
