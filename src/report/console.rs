//! Standard output, and a line of progress on standard error when that is a terminal.

use crate::text::show;
use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default();
pub const DIM: Style = Style::new().dimmed();

/// Quick work shows no progress at all.
const QUIET: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);

/// Styles text, which is escaped on the way, so that only our own escapes reach a terminal.
pub fn paint(style: Style, text: impl AsRef<[u8]>) -> String {
    format!("{style}{}{style:#}", show::escaped(text))
}

pub struct Console {
    progress: Arc<Mutex<Progress>>,
    out: Mutex<AutoStream<io::Stdout>>,
}

#[derive(Default)]
struct Progress {
    work: Option<(String, Instant)>,
    is_drawn: bool,
}

impl Progress {
    fn draw(&mut self) {
        if let Some((text, since)) = self
            .work
            .as_ref()
            .filter(|(_, since)| since.elapsed() > QUIET)
        {
            let _ = write!(
                io::stderr(),
                "\r\x1b[K{} ({:.1} s)",
                show::clipped(text, 66),
                since.elapsed().as_secs_f64()
            );
            self.is_drawn = true;
        }
    }

    fn erase(&mut self) {
        if std::mem::take(&mut self.is_drawn) {
            let _ = write!(io::stderr(), "\r\x1b[K");
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Console {
    /// Colour is settled here, by the global choice.
    pub fn open() -> Console {
        let progress = Arc::new(Mutex::new(Progress::default()));
        if io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
        {
            let shared = Arc::downgrade(&progress);
            std::thread::spawn(move || {
                while shared
                    .upgrade()
                    .map(|progress| lock(&progress).draw())
                    .is_some()
                {
                    std::thread::sleep(REDRAW);
                }
            });
        }
        Console {
            progress,
            out: Mutex::new(AutoStream::auto(io::stdout())),
        }
    }

    /// Text that has been escaped and styled.
    pub fn print(&self, text: &str) -> Result<()> {
        self.write(&mut *lock(&self.out), text)
    }

    /// Lines of plain text, which are escaped here.
    pub fn say(&self, text: &str) -> Result<()> {
        self.print(
            &text
                .lines()
                .map(|line| show::escaped(line) + "\n")
                .collect::<String>(),
        )
    }

    /// Byte for byte, whatever the choice of colour.
    pub fn print_verbatim(&self, text: &str) -> Result<()> {
        self.write(&mut io::stdout(), text)
    }

    /// A closed pipe is no error: the reader has what it wanted, and the exit code stays true.
    fn write(&self, out: &mut dyn Write, text: &str) -> Result<()> {
        let mut progress = lock(&self.progress);
        progress.erase();
        match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result.context("cannot write the report"),
        }
    }

    /// A remark that is no part of the report.
    pub fn note(&self, text: &str) {
        let mut progress = lock(&self.progress);
        progress.erase();
        for line in text.lines() {
            let _ = writeln!(io::stderr(), "{}", show::escaped(line));
        }
    }

    /// Says what is going on. The clock runs from the first call until [`Console::idle`].
    pub fn working(&self, text: String) {
        let mut progress = lock(&self.progress);
        let since = progress
            .work
            .take()
            .map_or_else(Instant::now, |(_, since)| since);
        progress.work = Some((text, since));
    }

    pub fn idle(&self) {
        let mut progress = lock(&self.progress);
        progress.work = None;
        progress.erase();
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.idle();
    }
}
