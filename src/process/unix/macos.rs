//! macOS support for the Unix back end.
//!
//! Only a command's main process can be measured while it runs, and its descendants are killed only
//! if they stay in the process group.

use super::Resources;
use rustix::process::Pid;
use std::io;
use std::time::Duration;

pub use std::env::current_exe as own_binary;
pub use tempfile::tempfile as anonymous_file;

/// Unit of `ru_maxrss`, in bytes.
pub const MAXRSS_UNIT: u64 = 1;

/// Does nothing, since a process cannot adopt orphans here.
pub fn prepare_launcher() -> io::Result<()> {
    Ok(())
}

/// Does nothing, since here a spawned process starts with a peak of its own.
pub fn shrink_own_peak_memory() -> io::Result<()> {
    Ok(())
}

pub fn descendants() -> Vec<Pid> {
    Vec::new()
}

/// Measures only memory. The wall clock stops a busy command, and its CPU time is read at the end.
pub fn measure_running(main: Pid, _memory_limit: u64) -> Resources {
    Resources {
        cpu: Duration::ZERO,
        memory: task_info(main).pti_resident_size,
    }
}

/// Returns whether any thread of the main process is running, or waiting only for a core.
pub fn is_runnable(main: Pid) -> bool {
    task_info(main).pti_numrunning > 0
}

fn task_info(process: Pid) -> libc::proc_taskinfo {
    // SAFETY: all zeros is a valid `proc_taskinfo`, and the call writes no more than its size.
    unsafe {
        let mut info: libc::proc_taskinfo = std::mem::zeroed();
        let size = size_of_val(&info) as libc::c_int;
        libc::proc_pidinfo(
            process.as_raw_pid(),
            libc::PROC_PIDTASKINFO,
            0,
            (&raw mut info).cast(),
            size,
        );
        info
    }
}
