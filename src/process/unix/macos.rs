//! macOS shows only the main process while it runs, and leaves strays to the process group.

use rustix::process::Pid;
use std::time::Duration;

pub use std::env::current_exe as own_binary;
pub use tempfile::tempfile as anonymous_file;

pub const MAXRSS_UNIT: u64 = 1;

pub fn prepare_launcher() -> std::io::Result<()> {
    Ok(())
}

/// Nothing to do: here a spawned process starts with a peak of its own.
pub fn shed_memory() -> bool {
    true
}

pub fn descendants() -> Vec<Pid> {
    Vec::new()
}

/// Memory only: the wall clock stops a busy case, and its CPU time is checked afterwards.
pub fn usage_of_running(main: Pid, _memory_limit: u64) -> (Duration, u64) {
    // SAFETY: all zeros is a valid `proc_taskinfo`, and the call writes no more than its size.
    let info = unsafe {
        let mut info: libc::proc_taskinfo = std::mem::zeroed();
        let size = size_of_val(&info) as libc::c_int;
        libc::proc_pidinfo(
            main.as_raw_pid(),
            libc::PROC_PIDTASKINFO,
            0,
            (&raw mut info).cast(),
            size,
        );
        info
    };
    (Duration::ZERO, info.pti_resident_size)
}
