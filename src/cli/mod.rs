//! Reads the command line.
//!
//! Each command declares the groups of settings that it uses, and its `--help` lists just those.
//! The comment on each command and field here is its line in that help.

pub mod commands;
#[cfg(windows)]
mod patterns;
mod rerun;
mod unused;

pub use rerun::own_name;

use crate::problem::settings::{
    ExportSettings, InputSettings, JudgeSettings, ProblemSettings, RunSettings, Settings,
    StressSettings,
};
use crate::report::Color;
use crate::{cases, language};
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  prejudge                            judge the solution beside cases/
  prejudge -s solution.py -t 2        another source, two seconds a case
  prejudge -c ./a.out test/           any program, on stdin and stdout
  prejudge run --debug example-1      step through a case
  prejudge new p --from page.txt      start a problem from its statement
  prejudge stress --reference ref.py  hunt for an input that fails

Exit codes: 0 all accepted, 1 some case was not, 2 could not judge,
3 the solution does not compile, 130 interrupted.";

/// What the user has asked for.
pub struct Invocation {
    pub action: Action,
    pub color: Option<Color>,
    /// This is the command with just the flags that bear on a verdict, for repeating it.
    pub rerun: String,
    /// Each of these is about an option that was given, and that the command does not use.
    pub warnings: Vec<String>,
}

/// A local judge: the verdict on your solution before you submit it
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
#[command(disable_help_subcommand = true, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    action: Option<Action>,
    /// When to use colour [default: auto, which honours NO_COLOR]
    #[arg(long, value_name = "WHEN", global = true)]
    color: Option<Color>,
    #[command(flatten)]
    judge: JudgeArgs,
}

#[derive(Subcommand)]
pub enum Action {
    // This is what runs when no command is named.
    #[command(skip)]
    Judge(JudgeArgs),
    /// Run once, on a case or on typed input, and show all that it prints
    Run(RunArgs),
    /// Hunt for a failing input, shrink it and save it
    Stress(StressArgs),
    /// Time growing inputs and predict the largest
    Scale(ScaleArgs),
    /// Turn a statement into cases, limits and a declaration of its inputs
    Import {
        /// The statement as text, Markdown or HTML; - is standard input
        file: PathBuf,
        /// The cases folder
        #[arg(long, value_name = "DIR", default_value = "cases")]
        into: PathBuf,
    },
    /// Start a problem: DIR/solution.EXT and DIR/cases/
    New {
        /// The problem's folder
        dir: PathBuf,
        /// A statement (- is standard input), or the folder of an earlier attempt
        #[arg(long, value_name = "FILE")]
        from: Option<PathBuf>,
        /// The solution's language [default: rust]
        #[arg(long, value_name = "L", value_parser = language_names())]
        lang: Option<String>,
    },
    /// Receive problems from Competitive Companion
    Listen(ListenArgs),
    /// Write the one file to paste into a judge
    Export(ExportArgs),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct JudgeArgs {
    /// Folders of cases, or single cases [default: cases/]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Judge every problem below each PATH, and write nothing there
    #[arg(long, conflicts_with_all = ["solution", "command", "bless", "watch"])]
    pub all: bool,
    #[command(flatten)]
    pub problem: ProblemSettings,
    #[command(flatten)]
    pub judge: JudgeSettings,
}

#[derive(Args)]
pub struct RunArgs {
    /// A case's path or name, or any file of input [default: standard input]
    pub case: Option<PathBuf>,
    #[command(flatten)]
    pub problem: ProblemSettings,
    #[command(flatten)]
    pub run: RunSettings,
}

#[derive(Args)]
pub struct StressArgs {
    /// The cases folder [default: cases/]
    pub path: Option<PathBuf>,
    #[command(flatten)]
    pub problem: ProblemSettings,
    #[command(flatten)]
    pub stress: StressSettings,
    #[command(flatten)]
    pub inputs: InputSettings,
}

#[derive(Args)]
pub struct ScaleArgs {
    /// The cases folder [default: cases/]
    pub path: Option<PathBuf>,
    #[command(flatten)]
    pub problem: ProblemSettings,
    #[command(flatten)]
    pub inputs: InputSettings,
}

#[derive(Args)]
pub struct ListenArgs {
    /// The port on 127.0.0.1
    #[arg(long, value_name = "N", default_value_t = 10043)]
    pub port: u16,
    /// Where the problems' folders go
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub into: PathBuf,
    /// Also write a source in this language for each problem
    #[arg(long, value_name = "L", value_parser = language_names())]
    pub lang: Option<String>,
    /// Put a contest's problems together, in a folder of its name
    #[arg(long)]
    pub by_contest: bool,
}

#[derive(Args)]
pub struct ExportArgs {
    /// The cases folder [default: cases/]
    pub path: Option<PathBuf>,
    /// Where to write it [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The judge's language, if it is another: javascript can carry a Rust function
    #[arg(long, value_name = "L", hide_possible_values = true)]
    #[arg(value_parser = language_names())]
    pub lang: Option<String>,
    #[command(flatten)]
    pub problem: ProblemSettings,
    #[command(flatten)]
    pub export: ExportSettings,
}

/// Returns the whole command line as clap describes it.
pub fn command() -> clap::Command {
    unused::accept_all_options(Cli::command())
}

/// Exits with a message if the command line is wrong, or asks only for help.
pub fn parse() -> Invocation {
    if let Some(invocation) = plain_run_of_folder_called_run() {
        return invocation;
    }
    let mut command = command();
    let matches = command.try_get_matches_from_mut(std::env::args_os());
    match matches.and_then(|matches| read(&command, &matches)) {
        Ok(invocation) => invocation,
        Err(error) => error.exit(),
    }
}

/// Scripts judge a folder of cases that is called `run`, and that must not start the command.
fn plain_run_of_folder_called_run() -> Option<Invocation> {
    let folder = Path::new("run");
    if !folder.is_dir() || cases::find(folder).ok()?.is_empty() {
        return None;
    }
    let mut command = command().mut_subcommand("run", |run| run.name("run-once"));
    let matches = command.try_get_matches_from_mut(std::env::args_os()).ok()?;
    let invocation = read(&command, &matches).ok()?;
    match &invocation.action {
        Action::Judge(args)
            if args.paths.iter().all(|it| it.is_dir()) && !matches.get_flag("debug") =>
        {
            Some(invocation)
        }
        _ => None,
    }
}

fn read(command: &clap::Command, matches: &ArgMatches) -> Result<Invocation, clap::Error> {
    let Cli {
        action,
        color,
        judge,
    } = Cli::from_arg_matches(matches)?;
    let mut action = action.unwrap_or(Action::Judge(judge));
    #[cfg(windows)]
    if let Action::Judge(args) = &mut action {
        args.paths = patterns::expand(&args.paths);
    }
    match &mut action {
        Action::Run(args) => {
            add_leading_flags(&mut args.problem, matches)?;
            add_leading_flags(&mut args.run, matches)?;
        }
        Action::Stress(args) => {
            add_leading_flags(&mut args.problem, matches)?;
            add_leading_flags(&mut args.stress, matches)?;
            add_leading_flags(&mut args.inputs, matches)?;
        }
        Action::Scale(args) => {
            add_leading_flags(&mut args.problem, matches)?;
            add_leading_flags(&mut args.inputs, matches)?;
        }
        Action::Export(args) => {
            add_leading_flags(&mut args.problem, matches)?;
            add_leading_flags(&mut args.export, matches)?;
        }
        _ => {}
    }
    Ok(Invocation {
        action,
        color,
        rerun: rerun::command(matches),
        warnings: unused::warnings(command, matches),
    })
}

/// Fills the gaps in a command's settings from the top level. Flags may also stand before a
/// command's name, as in `prejudge -t 2 stress`. Those after it win.
fn add_leading_flags<S: Settings>(
    settings: &mut S,
    top_level: &ArgMatches,
) -> Result<(), clap::Error> {
    *settings = std::mem::take(settings).over(S::from_arg_matches(top_level)?);
    Ok(())
}

/// Returns the flags before a command's name, and then those after it.
fn levels(matches: &ArgMatches) -> Vec<&ArgMatches> {
    match matches.subcommand() {
        Some((_, after_name)) => vec![matches, after_name],
        None => vec![matches],
    }
}

/// Says whether the user gave this option at this level.
fn is_given(option: &clap::Arg, level: &ArgMatches) -> bool {
    let id = option.get_id();
    level.ids().any(|known| known == id)
        && level.value_source(id.as_str()) == Some(clap::parser::ValueSource::CommandLine)
}

/// Takes a language's key, which the help lists, or any of its extensions.
fn language_names() -> PossibleValuesParser {
    PossibleValuesParser::new(language::LANGUAGES.iter().map(|language| {
        let names = language.names();
        PossibleValue::new(names.key).aliases(names.extensions)
    }))
}
