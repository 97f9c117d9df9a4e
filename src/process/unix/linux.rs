//! Linux support for the Unix back end.
//!
//! The launcher adopts the orphans of its commands, and reads the time and memory of a whole
//! running process tree from `/proc`.

use super::Resources;
use rustix::process::Pid;
use std::ffi::CString;
use std::fs::{self, File};
use std::io;
use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;
use std::time::Duration;

/// Unit of `ru_maxrss`, in bytes.
pub const MAXRSS_UNIT: u64 = 1024;

/// Fields of `/proc/PID/stat`, numbered as in proc_pid_stat(5). The four CPU fields are the user
/// and system ticks of the process and of its reaped children.
const FIELD_AFTER_NAME: usize = 3;
const CPU_TICKS_FIELDS: RangeInclusive<usize> = 14..=17;
const RESIDENT_PAGES_FIELD: usize = 24;

/// Maximum bytes of the launcher's code that one page fault maps.
const STRIPE_SIZE: usize = 16 << 10;

/// Returns a path to this program that stays valid if the file is replaced, as by a rebuild during
/// `--watch`.
pub fn own_binary() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// Creates an unnamed file, in memory if possible. WSL1 and some sandboxes lack `memfd_create`.
pub fn anonymous_file() -> io::Result<File> {
    match rustix::fs::memfd_create("stream", rustix::fs::MemfdFlags::CLOEXEC) {
        Ok(file) => Ok(file.into()),
        Err(_) => tempfile::tempfile(),
    }
}

/// Names this process, and makes it the parent of any orphan among its descendants.
pub fn prepare_launcher() -> io::Result<()> {
    rustix::thread::set_name(&CString::new(super::launcher::NAME)?)?;
    Ok(rustix::process::set_child_subreaper(Some(
        rustix::process::getpid(),
    ))?)
}

/// Makes this process small enough to start children with `vfork`.
///
/// Such a child inherits our whole peak, most of which is code that the kernel mapped in large
/// chunks and that we never run. So the unchanged pages of files are dropped, and the peak is
/// reset. `fork` needs none of this, but makes a tiny case take a third longer.
pub fn shrink_own_peak_memory() -> io::Result<()> {
    for mapping in unchanged_file_mappings(&fs::read_to_string("/proc/self/smaps")?) {
        // Giving every other stripe different advice splits the mapping, and a later fault cannot
        // spill from one part into the next.
        for start in mapping.clone().step_by(2 * STRIPE_SIZE) {
            advise(
                start..mapping.end.min(start + STRIPE_SIZE),
                libc::MADV_RANDOM,
            );
        }
        advise(mapping, libc::MADV_DONTNEED);
    }
    // Writing 5 here resets the peak to what is resident now.
    fs::write("/proc/self/clear_refs", "5")
}

fn advise(unchanged_pages: Range<usize>, advice: libc::c_int) {
    // SAFETY: these are a file's unchanged pages, so if they are dropped they come back the same.
    unsafe {
        libc::madvise(
            unchanged_pages.start as *mut _,
            unchanged_pages.len(),
            advice,
        )
    };
}

/// Returns the address ranges of unmodified read-only files in `smaps`. Each mapping there has a
/// heading and then a line per kind of page. Modified pages count as `Anonymous`.
fn unchanged_file_mappings(smaps: &str) -> Vec<Range<usize>> {
    let mut unchanged = Vec::new();
    let mut read_only_file = None;
    for line in smaps.lines() {
        let mut words = line.split_whitespace();
        match (words.next(), words.next()) {
            (Some(addresses), Some("r--p" | "r-xp")) if line.contains('/') => {
                read_only_file = parse_addresses(addresses);
            }
            (Some("Anonymous:"), Some("0")) => unchanged.extend(read_only_file.take()),
            (Some("Anonymous:"), _) => read_only_file = None,
            _ => {}
        }
    }
    unchanged
}

fn parse_addresses(text: &str) -> Option<Range<usize>> {
    let (start, end) = text.split_once('-')?;
    Some(usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?)
}

/// Lists the children of this process, their children, and so on.
pub fn descendants() -> Vec<Pid> {
    let mut found = children_of(rustix::process::getpid());
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        found.extend(children_of(parent));
        next += 1;
    }
    found
}

/// Returns the `/proc` folder of each of a process's threads, or none if it exits meanwhile.
fn threads_of(process: Pid) -> Vec<PathBuf> {
    let threads = fs::read_dir(format!("/proc/{}/task", process.as_raw_pid()));
    Vec::from_iter(threads.into_iter().flatten().flatten().map(|it| it.path()))
}

fn children_of(parent: Pid) -> Vec<Pid> {
    let mut children = Vec::new();
    for thread in threads_of(parent) {
        let list = fs::read_to_string(thread.join("children")).unwrap_or_default();
        for number in list.split_whitespace() {
            children.extend(number.parse().ok().and_then(Pid::from_raw));
        }
    }
    children
}

/// Returns whether any thread of the command is running, or waiting only for a core or the disk.
pub fn is_runnable(main: Pid) -> bool {
    let processes = descendants().into_iter().chain([main]);
    processes.flat_map(threads_of).any(|thread| {
        let status = fs::read(thread.join("status")).unwrap_or_default();
        let status = String::from_utf8_lossy(&status);
        status.contains("\nState:\tR") || status.contains("\nState:\tD")
    })
}

/// Returns the CPU time and resident memory of everything that the command has running.
pub fn measure_running(main: Pid, memory_limit: u64) -> Resources {
    let mut processes = descendants();
    // Not every kernel lists children.
    if processes.is_empty() {
        processes.push(main);
    }
    let mut total = Resources::default();
    let mut memory = 0;
    for &pid in &processes {
        let used = measure_process(pid).unwrap_or_default();
        total.cpu += used.cpu;
        total.memory += used.memory;
        memory = memory.max(used.memory);
    }
    // A plain sum counts shared pages twice. PSS is slow, so read it only when it matters.
    if processes.len() > 1 && total.memory > memory_limit {
        memory = memory.max(processes.into_iter().filter_map(proportional_memory).sum());
    }
    Resources {
        cpu: total.cpu,
        memory,
    }
}

fn measure_process(pid: Pid) -> Option<Resources> {
    let stat = fs::read(format!("/proc/{}/stat", pid.as_raw_pid())).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // The name is in parentheses, and may hold spaces.
    let (_, after_name) = stat.rsplit_once(')')?;
    let (mut ticks, mut pages) = (0, 0);
    for (number, field) in (FIELD_AFTER_NAME..).zip(after_name.split_whitespace()) {
        if CPU_TICKS_FIELDS.contains(&number) {
            ticks += field.parse::<u64>().ok()?;
        } else if number == RESIDENT_PAGES_FIELD {
            pages = field.parse::<u64>().ok()?;
        }
    }
    Some(Resources {
        cpu: Duration::from_secs(ticks) / rustix::param::clock_ticks_per_second() as u32,
        memory: pages * rustix::param::page_size() as u64,
    })
}

/// Returns a process's PSS: its memory, with each shared page divided among its users.
fn proportional_memory(pid: Pid) -> Option<u64> {
    let totals = fs::read_to_string(format!("/proc/{}/smaps_rollup", pid.as_raw_pid())).ok()?;
    let amount = totals.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    let kibibytes: u64 = amount.strip_suffix("kB")?.trim().parse().ok()?;
    Some(kibibytes * 1024)
}
