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
    Ok(rustix::process::set_child_subreaper(Some(
        rustix::process::getpid(),
    ))?)
}

/// Makes this process small enough to start children with `vfork`, and says whether that worked.
///
/// Such a child inherits our whole peak, most of which is code that the kernel mapped in large
/// chunks and we never run. So the unchanged file mappings are dropped, and split into stripes
/// that later faults cannot spill over. `fork` needs none of this, but makes a tiny case take a
/// third longer.
pub fn shed_memory() -> bool {
    const STRIPE: usize = 16 << 10;
    let shed = || -> Option<()> {
        let maps = fs::read_to_string("/proc/self/smaps").ok()?;
        let mut range = None;
        for line in maps.lines() {
            let mut words = line.split_whitespace();
            match (words.next()?, words.next()) {
                (addresses, Some("r--p" | "r-xp")) if line.contains('/') => {
                    range = addresses.split_once('-')
                }
                ("Anonymous:", private) => {
                    let Some((start, end)) = range.take().filter(|_| private == Some("0")) else {
                        continue;
                    };
                    let [start, end] =
                        [start, end].map(|address| usize::from_str_radix(address, 16).ok());
                    let (start, end) = (start?, end?);
                    // SAFETY: these are a file's unchanged pages, so they come back the same.
                    let advise = |at: usize, length: usize, advice| unsafe {
                        libc::madvise(at as *mut _, length, advice)
                    };
                    for stripe in (start..end).step_by(2 * STRIPE) {
                        advise(stripe, STRIPE.min(end - stripe), libc::MADV_RANDOM);
                    }
                    advise(start, end - start, libc::MADV_DONTNEED);
                }
                _ => {}
            }
        }
        // Resets the peak to what is resident now.
        fs::write("/proc/self/clear_refs", "5").ok()
    };
    shed().is_some()
}

pub fn descendants() -> Vec<Pid> {
    let mut found = vec![rustix::process::getpid()];
    let mut done = 0;
    while let Some(parent) = found.get(done) {
        let threads = fs::read_dir(format!("/proc/{}/task", parent.as_raw_pid()));
        for thread in threads.into_iter().flatten().flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            found.extend(
                children
                    .split_whitespace()
                    .filter_map(|pid| Pid::from_raw(pid.parse().ok()?)),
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
    let (ticks, resident): (Vec<u64>, Vec<u64>) = tree
        .iter()
        .filter_map(|&pid| ticks_and_resident(pid))
        .unzip();
    let cpu =
        Duration::from_secs(ticks.iter().sum()) / rustix::param::clock_ticks_per_second() as u32;
    let mut memory = resident.iter().copied().max().unwrap_or(0);
    // A plain sum counts shared pages twice. The fair one is slow, so it waits until it matters.
    if tree.len() > 1 && resident.iter().sum::<u64>() > memory_limit {
        memory = memory.max(
            tree.iter()
                .filter_map(|&pid| proportional_memory(pid))
                .sum(),
        );
    }
    (cpu, memory)
}

fn ticks_and_resident(pid: Pid) -> Option<(u64, u64)> {
    let stat = fs::read(format!("/proc/{}/stat", pid.as_raw_pid())).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // Fields are numbered as in proc_pid_stat(5); the third follows the name in parentheses.
    let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    Some((
        (14..=17).filter_map(field).sum(),
        field(24)? * rustix::param::page_size() as u64,
    ))
}

fn proportional_memory(pid: Pid) -> Option<u64> {
    let totals = fs::read_to_string(format!("/proc/{}/smaps_rollup", pid.as_raw_pid())).ok()?;
    let kibibytes = totals
        .lines()
        .find_map(|line| line.strip_prefix("Pss:")?.strip_suffix("kB"))?;
    Some(kibibytes.trim().parse::<u64>().ok()? * 1024)
}
