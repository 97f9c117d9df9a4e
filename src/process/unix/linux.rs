//! What Linux offers beyond Unix: adopting orphans, and `/proc` for a whole tree of processes.

use rustix::process::Pid;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::time::Duration;

pub const MAXRSS_UNIT: u64 = 1024;

/// Still valid after the file is replaced, as by a rebuild during `--watch`.
pub fn own_binary() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

pub fn anonymous_file() -> io::Result<File> {
    Ok(rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)?.into())
}

pub fn prepare_launcher() -> io::Result<()> {
    rustix::thread::set_name(&std::ffi::CString::new(super::launcher::NAME)?)?;
    Ok(rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?)
}

pub fn descendants() -> Vec<Pid> {
    let mut found = vec![rustix::process::getpid()];
    let mut done = 0;
    while let Some(parent) = found.get(done) {
        let threads = fs::read_dir(format!("/proc/{}/task", parent.as_raw_pid()));
        for thread in threads.into_iter().flatten().flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            found.extend(
                children.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)),
            );
        }
        done += 1;
    }
    found.split_off(1)
}

/// The CPU time and resident memory of everything that the case has running.
pub fn usage_of_running(main: Pid, memory_limit: u64) -> (Duration, u64) {
    let mut tree = descendants();
    if tree.is_empty() {
        tree.push(main);
    }
    let (ticks, resident): (Vec<u64>, Vec<u64>) =
        tree.iter().filter_map(|&pid| ticks_and_resident(pid)).unzip();
    let cpu =
        Duration::from_secs(ticks.iter().sum()) / rustix::param::clock_ticks_per_second() as u32;
    let mut memory = resident.iter().copied().max().unwrap_or(0);
    // A plain sum counts shared pages twice. The fair one is slow, so it waits until it matters.
    if tree.len() > 1 && resident.iter().sum::<u64>() > memory_limit {
        memory = memory.max(tree.iter().filter_map(|&pid| proportional_memory(pid)).sum());
    }
    (cpu, memory)
}

fn ticks_and_resident(pid: Pid) -> Option<(u64, u64)> {
    let stat = fs::read(format!("/proc/{}/stat", pid.as_raw_pid())).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // Fields are numbered as in proc_pid_stat(5); the third follows the name in parentheses.
    let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    Some(((14..=17).filter_map(field).sum(), field(24)? * rustix::param::page_size() as u64))
}

fn proportional_memory(pid: Pid) -> Option<u64> {
    let totals = fs::read_to_string(format!("/proc/{}/smaps_rollup", pid.as_raw_pid())).ok()?;
    let kibibytes =
        totals.lines().find_map(|line| line.strip_prefix("Pss:")?.strip_suffix("kB"))?;
    Some(kibibytes.trim().parse::<u64>().ok()? * 1024)
}
