//! The small process that starts each command, watches its limits and kills what it leaves.

use super::{Channel, readable, system};
use crate::process::{Command, Exit, Facts, Limit, Limits, interrupt};
use rustix::process::{
    Pid, Resource, Rlimit, Signal, getrlimit, kill_process, kill_process_group, setrlimit,
};
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, IntoRawFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::ExitStatus;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Not the runner's name, so that `killall -9 prejudge` leaves it to clean up.
pub const NAME: &str = "case-launcher";

/// Never returns if this process was started as a launcher.
pub fn serve_if_launcher() {
    if std::env::args_os().next().is_some_and(|name| name == NAME) {
        std::process::exit(serve().is_err().into());
    }
}

fn serve() -> io::Result<()> {
    let channel = Channel(io::stdin().as_fd().try_clone_to_owned()?.into());
    interrupt::install();
    system::prepare_launcher()?;
    set_limit(Resource::Core, 0)?;
    let child_ended = notify_of_children()?;
    // Unoptimised code is spread too thin for shedding to keep it small.
    let is_small = !cfg!(debug_assertions) && system::shed_memory();
    while let Ok(((command, limits), files)) = channel.receive::<(Command, Limits)>() {
        let facts = start(&command, &limits, files, is_small)
            .and_then(|case| case.watch(&limits, &channel, &child_ended));
        channel.send(&facts.map_err(|error| error.to_string()), &[])?;
    }
    Ok(())
}

/// Limits are set on the launcher and inherited, which lets the start use the faster `vfork`.
fn set_limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let maximum = getrlimit(resource).maximum;
    let current = Some(maximum.map_or(wanted, |maximum| maximum.min(wanted)));
    Ok(setrlimit(resource, Rlimit { current, maximum })?)
}

/// A pipe that becomes readable when a child ends, so that waiting needs no sleep loop.
fn notify_of_children() -> io::Result<PipeReader> {
    static WRITER: AtomicI32 = AtomicI32::new(-1);
    extern "C" fn wake(_: libc::c_int) {
        // SAFETY: `write` may be called in a handler, and the pipe is never closed.
        unsafe { libc::write(WRITER.load(Relaxed), c"".as_ptr().cast(), 1) };
    }
    let (reader, writer) = io::pipe()?;
    rustix::io::ioctl_fionbio(&writer, true)?;
    WRITER.store(writer.into_raw_fd(), Relaxed);
    // SAFETY: the handler makes one async-signal-safe call.
    unsafe { libc::signal(libc::SIGCHLD, wake as *const () as libc::sighandler_t) };
    Ok(reader)
}

struct Case {
    main: Pid,
    started: Instant,
    exit: Option<Exit>,
    /// Of the processes that have been reaped.
    cpu: Duration,
    memory: u64,
}

fn start(
    command: &Command,
    limits: &Limits,
    files: Vec<OwnedFd>,
    is_small: bool,
) -> io::Result<Case> {
    let [stdin, stdout, stderr] =
        <[OwnedFd; 3]>::try_from(files).map_err(|_| io::Error::other("too many open files"))?;
    set_limit(Resource::Stack, limits.stack)?;
    let mut command = command.to_std();
    if !is_small {
        // SAFETY: the hook does nothing. Having one forces `fork`, which leaves our peak behind.
        unsafe { command.pre_exec(|| Ok(())) };
    }
    let started = Instant::now();
    let child = command
        .process_group(0)
        .stdin(stdin)
        .stdout(stdout)
        .stderr(stderr)
        .spawn()?;
    Ok(Case {
        main: Pid::from_child(&child),
        started,
        exit: None,
        cpu: Duration::ZERO,
        memory: 0,
    })
}

impl Case {
    /// The case ends when its main process does.
    fn watch(
        mut self,
        limits: &Limits,
        runner: &Channel,
        mut child_ended: &PipeReader,
    ) -> io::Result<Facts> {
        let mut exceeded = None;
        let exit = loop {
            let [woken, hung_up] = readable([child_ended.as_fd(), runner.0.as_fd()])?;
            if woken && child_ended.read(&mut [0; 64])? > 0 {
                self.reap();
            }
            if let Some(exit) = self.exit {
                break exit;
            }
            let (cpu, memory) = system::usage_of_running(self.main, limits.memory);
            self.memory = self.memory.max(memory);
            let checks = [
                (Limit::Cpu, self.cpu + cpu > limits.cpu),
                (Limit::Wall, self.started.elapsed() > limits.wall),
                (Limit::Memory, memory > limits.memory),
            ];
            exceeded = checks
                .into_iter()
                .find_map(|(limit, over)| over.then_some(limit));
            if exceeded.is_some() || hung_up || interrupt::signalled() {
                break Exit::Signal(libc::SIGKILL);
            }
        };
        let wall = self.started.elapsed();
        self.kill_all();
        Ok(Facts {
            exit,
            exceeded,
            wall,
            cpu: Some(self.cpu),
            memory: Some(self.memory),
        })
    }

    fn kill_all(&mut self) {
        let _ = kill_process_group(self.main, Signal::KILL);
        // Bounded, because a process that has gained other rights cannot be killed.
        let deadline = Instant::now() + Duration::from_secs(5);
        while self.reap() && Instant::now() < deadline {
            for stray in system::descendants() {
                let _ = kill_process(stray, Signal::KILL);
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    /// Collects the children that have ended, and says whether any are still running.
    fn reap(&mut self) -> bool {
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
            if pid <= 0 {
                return pid == 0;
            }
            for time in [usage.ru_utime, usage.ru_stime] {
                self.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            }
            self.memory = self
                .memory
                .max(usage.ru_maxrss as u64 * system::MAXRSS_UNIT);
            if pid == self.main.as_raw_pid() {
                let status = ExitStatus::from_raw(status);
                self.exit = status
                    .code()
                    .map(Exit::Code)
                    .or(status.signal().map(Exit::Signal));
            }
        }
    }
}
