//! A command's main process with all that it has started: measures them, and kills them.
//!
//! Memory is sampled while they run, and read exactly from each process when it is *reaped*, that
//! is, when we collect its exit status.

use super::{Resources, system};
use crate::process::Exit;
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

/// A process that has gained other rights cannot be killed, so we give up after this long.
const TIME_TO_KILL: Duration = Duration::from_secs(5);
const PAUSE_AFTER_KILL: Duration = Duration::from_micros(200);

pub struct ProcessTree {
    main: Pid,
    main_exit: Option<Exit>,
    cpu_of_reaped: Duration,
    peak_memory: u64,
}

#[derive(PartialEq)]
pub enum Children {
    SomeAreRunning,
    AllHaveEnded,
}

impl ProcessTree {
    /// Starts to track a child. The child must lead a process group of its own.
    pub fn of(child: &Child) -> ProcessTree {
        ProcessTree {
            main: Pid::from_child(child),
            main_exit: None,
            cpu_of_reaped: Duration::ZERO,
            peak_memory: 0,
        }
    }

    /// Says how the main process ended, once it has been reaped.
    pub fn main_exit(&self) -> Option<Exit> {
        self.main_exit
    }

    /// Returns the CPU time that has been used so far, and the memory that is in use now.
    pub fn measure(&mut self, memory_limit: u64) -> Resources {
        let running = system::measure_running(self.main, memory_limit);
        self.peak_memory = self.peak_memory.max(running.memory);
        Resources {
            cpu: self.cpu_of_reaped + running.cpu,
            memory: running.memory,
        }
    }

    /// Kills every process that is left, and returns the total CPU time and the peak memory.
    pub fn kill(mut self) -> Resources {
        let _ = kill_process_group(self.main, Signal::KILL);
        let deadline = Instant::now() + TIME_TO_KILL;
        while self.reap() == Children::SomeAreRunning && Instant::now() < deadline {
            // These may have left the process group.
            for descendant in system::descendants() {
                let _ = kill_process(descendant, Signal::KILL);
            }
            std::thread::sleep(PAUSE_AFTER_KILL);
        }
        Resources {
            cpu: self.cpu_of_reaped,
            memory: self.peak_memory,
        }
    }

    /// Reaps the children that have ended, without waiting for any.
    pub fn reap(&mut self) -> Children {
        loop {
            let mut status = 0;
            // SAFETY: all zeros is a valid `rusage`, and both pointers outlive the call.
            let (pid, usage) = unsafe {
                let mut usage: libc::rusage = std::mem::zeroed();
                (
                    libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage),
                    usage,
                )
            };
            if pid == 0 {
                return Children::SomeAreRunning;
            }
            if pid < 0 {
                return Children::AllHaveEnded;
            }
            self.cpu_of_reaped += duration_of(usage.ru_utime) + duration_of(usage.ru_stime);
            self.peak_memory = self
                .peak_memory
                .max(usage.ru_maxrss as u64 * system::MAXRSS_UNIT);
            if pid == self.main.as_raw_pid() {
                self.main_exit = Some(ExitStatus::from_raw(status).into());
            }
        }
    }
}

fn duration_of(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}
