//! Windows support for the portable back end: a job object around each command.
//!
//! Every process that the command starts belongs to its job. The job sums their CPU time and kills
//! them all when its handle closes, even if we are killed. It counts committed memory, which for a
//! JVM far exceeds what is used, so we read the working sets instead.

use super::Resources;
use std::collections::HashMap;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, OpenThread,
    PROCESS_QUERY_LIMITED_INFORMATION, ResumeThread, THREAD_SUSPEND_RESUME,
};

/// No warning, since this back end enforces every limit.
pub const CAVEAT: Option<&str> = None;

/// The unit of CPU time on Windows.
const NANOS_PER_TICK: u64 = 100;

const MAX_MEASURED_PROCESSES: usize = 256;
const KILLED_EXIT_CODE: u32 = 1;

/// Maximum wait for killed processes. Termination is asynchronous, and their files stay locked
/// until it completes.
const KILL_TIMEOUT: Duration = Duration::from_secs(5);
const KILL_POLL_INTERVAL: Duration = Duration::from_millis(1);

pub struct ProcessTree {
    job: OwnedHandle,
    /// The other processes, by id. An open handle lets us read a peak after its process exits.
    descendants: HashMap<u32, OwnedHandle>,
    peak_memory: u64,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
#[repr(C)]
struct ProcessIds {
    assigned: u32,
    listed: u32,
    ids: [usize; MAX_MEASURED_PROCESSES],
}

impl ProcessTree {
    /// Starts the command suspended, so that it spawns nothing before it is in the job. Its own
    /// process group keeps Ctrl-C from reaching it first, which would look like a crash.
    pub fn start(command: &mut Command) -> io::Result<(Child, ProcessTree)> {
        let job = new_job()?;
        let mut child = command
            .creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP)
            .spawn()?;
        // SAFETY: both handles are open.
        let assigned =
            unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) };
        if let Err(error) = succeeded(assigned).and_then(|()| resume(child.id())) {
            let _ = child.kill();
            let _ = child.wait();
            return Err(error);
        }
        let tree = ProcessTree {
            job,
            descendants: HashMap::new(),
            peak_memory: 0,
        };
        Ok((child, tree))
    }

    /// Returns the CPU time and the peak memory so far.
    pub fn measure(&mut self, main: &Child) -> Option<Resources> {
        self.find_descendants(main.id());
        let others = self.descendants.values().map(AsRawHandle::as_raw_handle);
        let mut in_use = 0;
        for process in others.chain([main.as_raw_handle()]) {
            let memory = memory_of(process);
            in_use += memory.WorkingSetSize as u64;
            self.peak_memory = self.peak_memory.max(memory.PeakWorkingSetSize as u64);
        }
        self.peak_memory = self.peak_memory.max(in_use);
        let accounts = self.accounts();
        let ticks = (accounts.TotalUserTime + accounts.TotalKernelTime) as u64;
        Some(Resources {
            cpu: Duration::from_nanos(ticks * NANOS_PER_TICK),
            memory: self.peak_memory,
        })
    }

    pub fn kill(self, _main: &mut Child) -> io::Result<()> {
        // SAFETY: the handle is open.
        succeeded(unsafe { TerminateJobObject(self.job.as_raw_handle(), KILLED_EXIT_CODE) })?;
        let deadline = Instant::now() + KILL_TIMEOUT;
        while self.accounts().ActiveProcesses > 0 && Instant::now() < deadline {
            std::thread::sleep(KILL_POLL_INTERVAL);
        }
        Ok(())
    }

    fn accounts(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        // SAFETY: the type is the one of this class.
        unsafe { self.query(JobObjectBasicAccountingInformation) }
    }

    fn find_descendants(&mut self, main: u32) {
        // SAFETY: the type has the layout of this class.
        let list: ProcessIds = unsafe { self.query(JobObjectBasicProcessIdList) };
        for &id in list.ids.iter().take(list.listed as usize) {
            let id = id as u32;
            if id == main || self.descendants.contains_key(&id) {
                continue;
            }
            // SAFETY: the call takes no pointer, and its handle is ours alone.
            let opened = unsafe { owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id)) };
            if let Ok(process) = opened {
                self.descendants.insert(id, process);
            }
        }
    }

    /// Queries one information class of the job. Returns all zeros on failure.
    ///
    /// # Safety
    ///
    /// `T` must be the structure of plain numbers that goes with the class.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS) -> T {
        // SAFETY: all zeros is a valid `T`, and the call writes no more than its size.
        unsafe {
            let mut answer: T = std::mem::zeroed();
            let (start, size) = ((&raw mut answer).cast(), size_of::<T>() as u32);
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                class,
                start,
                size,
                std::ptr::null_mut(),
            );
            answer
        }
    }
}

/// Creates a job in which a crash ends the process at once, without a dialog.
fn new_job() -> io::Result<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: null asks for no name and the default rights, and the limits outlive the call.
    unsafe {
        let job = owned(CreateJobObjectW(std::ptr::null(), std::ptr::null()))?;
        succeeded(SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size_of_val(&limits) as u32,
        ))?;
        Ok(job)
    }
}

/// Resumes a new process. The standard library does not expose its thread handle, so this searches
/// all threads.
fn resume(process: u32) -> io::Result<()> {
    let mut entry = THREADENTRY32 {
        dwSize: size_of::<THREADENTRY32>() as u32,
        ..THREADENTRY32::default()
    };
    let mut has_resumed = false;
    // SAFETY: the entry states its own size and outlives the calls, and each handle is ours alone.
    unsafe {
        let snapshot = owned(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0))?;
        let mut has_entry = Thread32First(snapshot.as_raw_handle(), &mut entry);
        while has_entry != 0 {
            if entry.th32OwnerProcessID == process
                && let Ok(thread) = owned(OpenThread(THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID))
            {
                has_resumed |= ResumeThread(thread.as_raw_handle()) != u32::MAX;
            }
            has_entry = Thread32Next(snapshot.as_raw_handle(), &mut entry);
        }
    }
    if has_resumed {
        Ok(())
    } else {
        Err(io::Error::other("its thread cannot be resumed"))
    }
}

fn memory_of(process: HANDLE) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the call writes no more than the size that it is given.
    unsafe { K32GetProcessMemoryInfo(process, &mut counters, size_of_val(&counters) as u32) };
    counters
}

fn succeeded(result: i32) -> io::Result<()> {
    match result {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Takes ownership of a returned handle, or returns the call's error.
///
/// # Safety
///
/// Nothing else may close the handle.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: it is open, and the caller has promised that it is ours.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
