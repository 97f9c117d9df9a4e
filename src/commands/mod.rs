//! Wires each command together, and chooses the exit code.

mod export;
mod import;
mod judge;
mod listen;
mod locate;
mod problem;
mod rig;
mod scale;
mod stress;
mod watch;

use crate::cli::{Cli, Target, Task};
use crate::language::CompileError;
use crate::process::interrupt::{self, Interrupted};
use crate::report::{BAD, Console, paint};
use crate::text::show;
use anyhow::Result;
use clap::CommandFactory;
use problem::Problem;
use std::io::Write;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    CouldNotJudge = 2,
    DoesNotCompile = 3,
    Interrupted = 130,
}

impl From<Status> for std::process::ExitCode {
    fn from(status: Status) -> Self {
        (status as u8).into()
    }
}

pub fn run(cli: Cli) -> Status {
    dispatch(cli).unwrap_or_else(|error| complain(&error))
}

fn dispatch(
    Cli {
        task,
        paths,
        settings,
        rerun,
    }: Cli,
) -> Result<Status> {
    // `import` and `new` may wait on a terminal, where Ctrl-C has to end them at once.
    if !matches!(task, Some(Task::Import { .. } | Task::New { .. })) {
        interrupt::catch_signals()?;
    }
    let open = |target: Target| {
        Problem::open(
            target.path.as_slice(),
            target.settings.over(settings.clone()),
            &rerun,
        )
    };
    match task {
        None => match Problem::open(&paths, settings.clone(), &rerun) {
            Ok(problem) if !problem.settings.watch => judge::run(&problem, &mut Default::default()),
            Err(error) if !settings.watch => Err(error),
            _ => watch::run(&|| Problem::open(&paths, settings.clone(), &rerun), &paths),
        },
        Some(Task::Stress(target)) => stress::run(&open(target)?),
        Some(Task::Scale(target)) => scale::run(&open(target)?),
        Some(Task::Export { output, target }) => export::run(&open(target)?, output.as_deref()),
        Some(Task::Import { file, into }) => import::run(&file, &into),
        Some(Task::New { dir, from, lang }) => import::start_problem(&dir, from.as_deref(), &lang),
        Some(Task::Listen { port, into }) => listen::run(port, &into),
        Some(Task::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut Cli::command(),
                env!("CARGO_PKG_NAME"),
                &mut script,
            );
            Console::open()
                .print(&String::from_utf8_lossy(&script))
                .map(|()| Status::Passed)
        }
    }
}

/// Prints an error. It may quote a compiler or a file, so it is clipped and escaped.
fn complain(error: &anyhow::Error) -> Status {
    const MOST_LINES: usize = 60;
    if error.is::<Interrupted>() {
        return Status::Interrupted;
    }
    let text = format!("{error:#}").replace('\t', "    ");
    let mut lines: Vec<String> = text
        .lines()
        .take(MOST_LINES)
        .map(|line| show::clipped(line, 500))
        .collect();
    lines.extend(
        text.lines()
            .count()
            .checked_sub(MOST_LINES + 1)
            .map(|more| format!("… {} more lines", more + 1)),
    );
    let _ = writeln!(
        anstream::stderr(),
        "{} {}",
        paint(BAD.bold(), "error:"),
        lines.join("\n")
    );
    if error.is::<CompileError>() {
        Status::DoesNotCompile
    } else {
        Status::CouldNotJudge
    }
}
