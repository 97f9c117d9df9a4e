//! The time, memory and output that a process may use before it is stopped.

use serde::{Deserialize, Serialize};
use std::time::Duration;

/// Resource limits for one process. Sizes are in bytes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Wall-clock time, which also stops a process that only waits.
    pub wall: Duration,
    pub memory: u64,
    pub stack: u64,
    pub output: u64,
}

/// Effectively unlimited time, yet small enough to add to without overflow.
const UNLIMITED: Duration = Duration::from_secs(365 * 24 * 3600);

impl Limits {
    /// Returns generous limits for compilers and helper programs, which only stop a runaway.
    pub fn generous(time: Duration) -> Limits {
        Limits {
            cpu: time,
            wall: time,
            memory: 4 << 30,
            stack: 256 << 20,
            output: 256 << 20,
        }
    }

    /// Returns these limits for a process that may wait indefinitely for the user.
    pub fn without_wall_clock(self) -> Limits {
        Limits {
            // A back end that cannot measure CPU time applies that limit to the wall clock.
            cpu: if super::CAVEAT.is_some() {
                UNLIMITED
            } else {
                self.cpu
            },
            wall: UNLIMITED,
            ..self
        }
    }

    /// Returns these limits with `time` added to both clocks.
    pub fn extended_by(self, time: Duration) -> Limits {
        Limits {
            cpu: self.cpu + time,
            wall: self.wall + time,
            ..self
        }
    }

    /// Returns the first limit that a running command has exceeded, if any.
    pub(super) fn exceeded_by(&self, used: Option<Resources>, wall: Duration) -> Option<Limit> {
        let cannot_measure = super::CAVEAT.is_some();
        match used {
            Some(used) if used.cpu > self.cpu => Some(Limit::Cpu),
            _ if wall > self.wall || (cannot_measure && wall > self.cpu) => Some(Limit::Wall),
            Some(used) if used.memory > self.memory => Some(Limit::Memory),
            _ => None,
        }
    }
}

/// The CPU time and the resident memory, in bytes, of some processes.
#[derive(Clone, Copy, Default)]
pub(super) struct Resources {
    pub cpu: Duration,
    pub memory: u64,
}

/// A limit that a process can exceed. If it exceeds several, the first in this list is reported,
/// since an infinite loop often exhausts memory and output too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Limit {
    Cpu,
    /// The wall clock ran out while the process was waiting.
    Wall,
    Memory,
    Output,
    /// The process could not be timed, since the machine was too busy to run it. A back end sees
    /// this when the wall clock runs out, and the judge also in a slow call or dialogue.
    Starved,
}
