//! All writing to standard output and standard error.
//!
//! The report goes to standard output. Notes and errors go to standard error, and so does a line of
//! progress if that is a terminal. A thread keeps that line up to date, and any other output erases
//! it.

use super::screen;
use super::style::{BAD, paint};
use crate::text::show;
use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};
use serde::Deserialize;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

/// Delay before progress is shown, so that quick work shows none.
const PROGRESS_DELAY: Duration = Duration::from_millis(300);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// Maximum width of the clock at the end of the progress line.
const CLOCK_WIDTH: usize = 14;

/// An error may quote a compiler or a file, so it is clipped.
const MAX_ERROR_LINES: usize = 60;
const MAX_ERROR_WIDTH: usize = 500;

const ERASE_LINE: &str = "\r\x1b[K";
const ERASE_SCREEN: &str = "\x1b[H\x1b[2J";

#[derive(Clone, Copy, Debug, Default, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    #[default]
    Auto,
    Always,
    Never,
}

impl From<Color> for ColorChoice {
    fn from(color: Color) -> ColorChoice {
        match color {
            Color::Auto => ColorChoice::Auto,
            Color::Always => ColorChoice::Always,
            Color::Never => ColorChoice::Never,
        }
    }
}

pub struct Console {
    state: Arc<Mutex<State>>,
}

struct State {
    color: Color,
    stdout: AutoStream<io::Stdout>,
    progress: Option<Progress>,
    is_progress_drawn: bool,
    /// Rows still free, if all output must fit on one screen.
    rows_left: Option<usize>,
    is_silent: bool,
}

impl State {
    fn new(color: Color) -> State {
        State {
            color,
            stdout: AutoStream::new(io::stdout(), color.into()),
            progress: None,
            is_progress_drawn: false,
            rows_left: None,
            is_silent: false,
        }
    }
}

struct Progress {
    text: String,
    since: Instant,
}

impl Console {
    pub fn open(color: Color) -> Console {
        screen::measure();
        let state = Arc::new(Mutex::new(State::new(color)));
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        if io::stderr().is_terminal() && !is_dumb {
            let shared = Arc::downgrade(&state);
            std::thread::spawn(move || keep_drawing_progress(&shared));
        }
        Console { state }
    }

    /// Returns a console that drops reports and notes, for work that is part of a larger report.
    pub fn silent() -> Console {
        let state = State {
            is_silent: true,
            ..State::new(Color::Never)
        };
        Console {
            state: Arc::new(Mutex::new(state)),
        }
    }

    pub fn set_color(&self, color: Color) {
        let mut state = lock(&self.state);
        state.color = color;
        state.stdout = AutoStream::new(io::stdout(), color.into());
    }

    /// Prints a part of the report, which has been escaped and styled already.
    pub fn print(&self, text: &str) -> Result<()> {
        let mut state = self.erase_progress();
        if state.is_silent {
            return Ok(());
        }
        write_report(&mut state.stdout, text)
    }

    /// Prints a part of the report to standard error, for when standard output is the solution's.
    pub fn print_to_stderr(&self, text: &str) {
        let state = self.erase_progress();
        let _ = AutoStream::new(io::stderr(), state.color.into()).write_all(text.as_bytes());
    }

    /// Prints lines of plain text, which are escaped here.
    pub fn say(&self, text: &str) -> Result<()> {
        self.print(&escaped_lines(text))
    }

    /// Prints a file byte for byte, whatever the choice of colour.
    pub fn print_verbatim(&self, text: &str) -> Result<()> {
        let _state = self.erase_progress();
        write_report(&mut io::stdout(), text)
    }

    /// Clears the terminal, if there is one. Later output must fit on it, with `rows_to_leave` to
    /// spare.
    pub fn start_screen(&self, rows_to_leave: usize) -> Result<()> {
        if !io::stdout().is_terminal() {
            return Ok(());
        }
        let rows = screen::measure();
        lock(&self.state).rows_left = rows.map(|rows| rows.saturating_sub(rows_to_leave));
        self.print_verbatim(ERASE_SCREEN)
    }

    /// Returns the rows of that screen that no note has taken.
    pub fn rows_left(&self) -> Option<usize> {
        lock(&self.state).rows_left
    }

    /// Prints a note to standard error, outside the report.
    pub fn note(&self, text: &str) {
        let mut state = self.erase_progress();
        if state.is_silent {
            return;
        }
        let text = escaped_lines(text);
        if let Some(rows) = &mut state.rows_left {
            *rows = rows.saturating_sub(screen::rows_of(&text));
        }
        let _ = io::stderr().write_all(text.as_bytes());
    }

    pub fn error(&self, text: &str) {
        let text = show::with_plain_spaces(text).replace('\t', "    ");
        let mut lines: Vec<String> = text
            .lines()
            .take(MAX_ERROR_LINES)
            .map(|line| show::clipped(line, MAX_ERROR_WIDTH))
            .collect();
        let hidden = text.lines().count() - lines.len();
        if hidden > 0 {
            lines.push(format!("… {hidden} more lines"));
        }
        let text = format!("{} {}\n", paint(BAD.bold(), "error:"), lines.join("\n"));
        self.print_to_stderr(&screen::fitted(
            &text,
            self.rows_left().unwrap_or(usize::MAX),
        ));
    }

    /// Sets the progress line. Its clock runs from the first call until
    /// [`Console::clear_progress`].
    pub fn show_progress(&self, text: String) {
        let mut state = lock(&self.state);
        match &mut state.progress {
            Some(progress) => progress.text = text,
            None => {
                state.progress = Some(Progress {
                    text,
                    since: Instant::now(),
                })
            }
        }
    }

    pub fn clear_progress(&self) {
        self.erase_progress().progress = None;
    }

    /// Erases the line of progress, which stays away for as long as the returned lock is held.
    fn erase_progress(&self) -> MutexGuard<'_, State> {
        let mut state = lock(&self.state);
        if state.is_progress_drawn {
            state.is_progress_drawn = false;
            let _ = write!(io::stderr(), "{ERASE_LINE}");
        }
        state
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.clear_progress();
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

fn keep_drawing_progress(state: &Weak<Mutex<State>>) {
    while let Some(state) = state.upgrade() {
        draw_progress(&mut lock(&state));
        std::thread::sleep(REDRAW_INTERVAL);
    }
}

fn draw_progress(state: &mut State) {
    if let Some(Progress { text, since }) = &state.progress
        && since.elapsed() > PROGRESS_DELAY
    {
        let text = show::clipped(
            show::with_plain_spaces(text),
            show::screen_width() - CLOCK_WIDTH,
        );
        let _ = write!(
            io::stderr(),
            "{ERASE_LINE}{text} ({:.1} s)",
            since.elapsed().as_secs_f64()
        );
        state.is_progress_drawn = true;
    }
}

fn escaped_lines(text: &str) -> String {
    text.lines()
        .map(|line| show::escaped_prose(line) + "\n")
        .collect()
}

/// Writes and flushes a part of the report. A closed pipe is not an error: the reader has what it
/// wanted, and the exit code stays true.
fn write_report(out: &mut impl Write, text: &str) -> Result<()> {
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the report"),
    }
}
