//! Measures and kills a command's main process and its descendants.
//!
//! Memory is sampled while they run, and read exactly from each process when it is reaped.

use super::{Resources, system};
use crate::process::Exit;
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

/// Maximum wait for killed processes. One that has gained privileges cannot be killed.
const KILL_TIMEOUT: Duration = Duration::from_secs(5);
const KILL_POLL_INTERVAL: Duration = Duration::from_micros(200);

pub struct ProcessTree {
    main: Pid,
    main_exit: Option<Exit>,
    reaped_cpu: Duration,
    peak_memory: u64,
}

#[derive(PartialEq)]
pub enum ReapResult {
    SomeAreRunning,
    AllHaveEnded,
}

impl ProcessTree {
    /// Starts to track a child. The child must lead a process group of its own.
    pub fn of(child: &Child) -> ProcessTree {
        ProcessTree {
            main: Pid::from_child(child),
            main_exit: None,
            reaped_cpu: Duration::ZERO,
            peak_memory: 0,
        }
    }

    /// Returns the exit of the main process, once it has been reaped.
    pub fn main_exit(&self) -> Option<Exit> {
        self.main_exit
    }

    /// Returns the CPU time so far and the current memory use.
    pub fn measure(&mut self, memory_limit: u64) -> Resources {
        let running = system::measure_running(self.main, memory_limit);
        self.peak_memory = self.peak_memory.max(running.memory);
        Resources {
            cpu: self.reaped_cpu + running.cpu,
            memory: running.memory,
        }
    }

    /// Returns whether any thread would run if it had a core, rather than wait.
    pub fn is_runnable(&self) -> bool {
        system::is_runnable(self.main)
    }

    /// Kills every process that is left, and returns the total CPU time and the peak memory.
    pub fn kill(mut self) -> Resources {
        let _ = kill_process_group(self.main, Signal::KILL);
        let deadline = Instant::now() + KILL_TIMEOUT;
        while self.reap() == ReapResult::SomeAreRunning && Instant::now() < deadline {
            // These may have left the process group.
            for descendant in system::descendants() {
                let _ = kill_process(descendant, Signal::KILL);
            }
            std::thread::sleep(KILL_POLL_INTERVAL);
        }
        Resources {
            cpu: self.reaped_cpu,
            memory: self.peak_memory,
        }
    }

    /// Reaps the children that have ended, without waiting for any.
    pub fn reap(&mut self) -> ReapResult {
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
                return ReapResult::SomeAreRunning;
            }
            if pid < 0 {
                return ReapResult::AllHaveEnded;
            }
            self.reaped_cpu += duration_of(usage.ru_utime) + duration_of(usage.ru_stime);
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
