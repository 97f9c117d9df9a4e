//! Carries out each command, and chooses the exit code.
//!
//! A command only wires things together: it opens the problem, resolves its own options, calls the
//! modules that do the work, and hands what they found to a report.

mod archive;
mod earlier_attempt;
mod export;
mod first_source;
mod import;
mod judge;
mod listen;
mod new;
mod run;
mod scale;
mod stress;
mod watch;

use super::{Action, Invocation};
use crate::cli;
use crate::language::{BuildError, CompileError};
use crate::problem::Problem;
use crate::problem::settings::{ProblemSettings, SettingsFile};
use crate::process::interrupt;
use crate::report::{Color, Console};
use std::path::PathBuf;
use std::process::ExitCode;

/// How a command ended. The numbers are its exit codes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    CouldNotJudge = 2,
    DoesNotCompile = 3,
    Interrupted = 130,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(status as u8)
    }
}

/// Why a command stopped before it had a result.
enum CommandError {
    DoesNotCompile(CompileError),
    Other(anyhow::Error),
}

impl From<BuildError> for CommandError {
    fn from(error: BuildError) -> CommandError {
        match error {
            BuildError::DoesNotCompile(error) => CommandError::DoesNotCompile(error),
            BuildError::CouldNotBuild(error) => CommandError::Other(error),
        }
    }
}

impl<E: Into<anyhow::Error>> From<E> for CommandError {
    fn from(error: E) -> CommandError {
        CommandError::Other(error.into())
    }
}

type CommandResult = Result<Status, CommandError>;

/// What every command has, whatever its own arguments.
struct Context {
    console: Console,
    color_flag: Option<Color>,
    rerun: String,
}

pub fn run(
    Invocation {
        action,
        color,
        rerun,
        warnings,
    }: Invocation,
) -> Status {
    let context = Context {
        console: Console::open(color.unwrap_or_default()),
        color_flag: color,
        rerun,
    };
    for warning in warnings {
        context.console.note(&format!("warning: {warning}"));
    }
    match dispatch(action, &context) {
        Ok(status) => status,
        Err(error) => context.report_error(error),
    }
}

fn dispatch(action: Action, context: &Context) -> CommandResult {
    // `import` and `new` may be waiting on a terminal, where Ctrl-C has to end them at once.
    if !matches!(action, Action::Import { .. } | Action::New { .. }) {
        interrupt::catch_signals()?;
    }
    let console = &context.console;
    match action {
        Action::Judge(args) => judge::run(&args, context),
        Action::Run(args) => run::run(args, context),
        Action::Stress(args) => stress::run(args, context),
        Action::Scale(args) => scale::run(args, context),
        Action::Export(args) => export::run(args, context),
        Action::Import { file, into } => import::run(&file, &into, console),
        Action::New { dir, from, lang } => {
            new::run(&dir, from.as_deref(), lang.as_deref(), console)
        }
        Action::Listen(args) => listen::run(&args, console),
        Action::Completions { shell } => print_completions(shell, console),
    }
}

fn print_completions(shell: clap_complete::Shell, console: &Console) -> CommandResult {
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut cli::command(),
        env!("CARGO_PKG_NAME"),
        &mut script,
    );
    console.print_verbatim(&String::from_utf8_lossy(&script))?;
    Ok(Status::Passed)
}

impl Context {
    /// Opens a problem, and from then on uses the colour that its settings may choose.
    fn open_problem(
        &self,
        paths: &[PathBuf],
        flags: ProblemSettings,
    ) -> anyhow::Result<(Problem, SettingsFile)> {
        let (problem, file) = Problem::open(paths, flags, &self.rerun)?;
        self.console
            .set_color(self.color_flag.or(file.color).unwrap_or_default());
        Ok((problem, file))
    }

    /// Prints an error, and returns the status that goes with it.
    fn report_error(&self, error: CommandError) -> Status {
        self.console.clear_progress();
        match error {
            CommandError::DoesNotCompile(error) => {
                self.console.error(&error.to_string());
                Status::DoesNotCompile
            }
            CommandError::Other(error) if interrupt::is_cause_of(&error) => Status::Interrupted,
            CommandError::Other(error) => {
                self.console.error(&format!("{error:#}"));
                Status::CouldNotJudge
            }
        }
    }
}
