//! The command line.

use crate::language::LANGUAGES;
use crate::settings::Settings;
use crate::text::show::shell_quoted as quoted;
use clap::builder::PossibleValuesParser;
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  prejudge                            judge the solution beside cases/
  prejudge -s solution.py -t 2        a Python function, two seconds a case
  prejudge -c ./a.out test/           any program, on stdin and stdout
  prejudge new p --from page.txt      start a problem from its statement
  prejudge stress --reference ref.py  hunt for an input that fails

Exit codes: 0 all accepted, 1 some case was not, 2 could not judge,
3 the solution does not compile, 130 interrupted.";

/// A local judge: the verdict on your solution before you submit it
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, disable_help_subcommand = true, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    pub task: Option<Task>,
    /// Folders of cases, or single cases [default: cases/]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub settings: Settings,
    /// This command with the flags that bear on a verdict, for repeating it.
    #[arg(skip)]
    pub rerun: String,
}

#[derive(Subcommand)]
pub enum Task {
    /// Hunt for a failing input, shrink it and save it
    Stress(Target),
    /// Time growing inputs and predict the largest
    Scale(Target),
    /// Turn a statement's examples into cases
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
        /// A statement to take the examples from; - is standard input
        #[arg(long, value_name = "FILE")]
        from: Option<PathBuf>,
        /// The solution's language
        #[arg(long, value_name = "L", default_value = "rust", value_parser = language_keys())]
        lang: String,
    },
    /// Receive problems from Competitive Companion
    Listen {
        /// The port on 127.0.0.1
        #[arg(long, value_name = "N", default_value_t = 10043)]
        port: u16,
        /// Where the problems' folders go
        #[arg(long, value_name = "DIR", default_value = ".")]
        into: PathBuf,
    },
    /// Write the one file to paste into a stdin/stdout judge
    Export {
        /// Where to write it [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        #[command(flatten)]
        target: Target,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Target {
    /// The cases folder [default: cases/]
    pub path: Option<PathBuf>,
    #[command(flatten)]
    pub settings: Settings,
}

fn language_keys() -> PossibleValuesParser {
    PossibleValuesParser::new(LANGUAGES.map(|language| language.identity().key))
}

pub fn parse() -> Cli {
    let mut command = Cli::command();
    let matches = command.get_matches_mut();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let levels = [Some(&matches), matches.subcommand().map(|(_, inner)| inner)];
    let flags = levels
        .into_iter()
        .flatten()
        .flat_map(|matches| lasting_flags(&command, matches));
    Cli {
        rerun: [own_name()]
            .into_iter()
            .chain(flags)
            .collect::<Vec<_>>()
            .join(" "),
        ..cli
    }
}

/// How the user starts this program.
pub fn own_name() -> String {
    match std::env::var("CARGO_PKG_NAME") {
        Ok(package) if package == env!("CARGO_PKG_NAME") => "cargo run --".to_owned(),
        _ => quoted(
            &std::env::args_os()
                .next()
                .unwrap_or_default()
                .to_string_lossy(),
        ),
    }
}

fn lasting_flags(command: &clap::Command, matches: &ArgMatches) -> Vec<String> {
    let mut words = Vec::new();
    let lasting = command.get_arguments().filter(|arg| {
        matches!(
            arg.get_help_heading(),
            Some("What to judge" | "Limits" | "Comparing")
        )
    });
    for arg in lasting.filter(|arg| matches.ids().any(|id| id == arg.get_id())) {
        let id = arg.get_id().as_str();
        if matches.value_source(id) == Some(ValueSource::CommandLine) {
            words.push(
                arg.get_short()
                    .map_or(format!("--{}", arg.get_long().unwrap_or(id)), |short| {
                        format!("-{short}")
                    }),
            );
            let values = matches
                .get_raw(id)
                .into_iter()
                .flatten()
                .filter(|_| arg.get_action().takes_values());
            words.extend(values.map(|value| quoted(&value.to_string_lossy())));
        }
    }
    words
}
