//! Every setting, declared once for the command line and for `problem.toml`.

mod file;
mod package;
mod units;

pub use file::{FILE_NAME, Origin, beside};

use crate::compare::{Rule, Tolerance, Whitespace};
use crate::judge::{Protocol, Style};
use crate::language::{self, Toolchain};
use crate::process::Limits;
use crate::report::Format;
use clap::ValueHint::FilePath;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;
use toml::Spanned;
use units::{Margin, Size, Time};

/// A command line, and the folder that it is to run in.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub struct Line {
    pub text: String,
    pub folder: PathBuf,
}

impl Line {
    /// The file to build, if the line is nothing but the path of one.
    pub fn source_file(&self) -> Option<PathBuf> {
        let path = beside(&self.folder, self.text.as_ref());
        (language::for_path(&path).is_some() && (path.is_file() || !self.text.contains(' ')))
            .then_some(path)
    }
}

impl From<String> for Line {
    fn from(text: String) -> Line {
        Line {
            text,
            folder: PathBuf::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    Auto,
    Always,
    Never,
}

#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// Source to build and judge [default: solution.*, src/solution.rs]
    #[arg(short, long, value_name = "FILE", value_hint = FilePath, help_heading = "What to judge")]
    pub solution: Option<PathBuf>,
    /// Judge a command on stdin/stdout; shell syntax works
    #[arg(
        short,
        long,
        value_name = "CMD",
        conflicts_with = "solution",
        help_heading = "What to judge"
    )]
    pub command: Option<Line>,
    /// Run once before --command; its failure is a compile error
    #[arg(long, value_name = "CMD", help_heading = "What to judge")]
    pub build: Option<Line>,
    /// How the source is called [default: detected]
    #[arg(long, help_heading = "What to judge")]
    pub style: Option<Style>,
    /// The method to call, where several fit the cases
    #[arg(long, value_name = "NAME", help_heading = "What to judge")]
    pub entry: Option<String>,

    /// CPU time per case: 2, 1.5s, 500ms [default: 10s]
    #[arg(short, long, value_name = "T", help_heading = "Limits")]
    pub time_limit: Option<Time>,
    /// Peak resident memory: 256, 256M, 1G [default: 1G]
    #[arg(short, long, value_name = "M", help_heading = "Limits")]
    pub memory_limit: Option<Size>,
    /// Stack size [default: 256M]
    #[arg(long, value_name = "M", help_heading = "Limits")]
    pub stack_limit: Option<Size>,
    /// Size of the output or result [default: 64M]
    #[arg(long, value_name = "M", help_heading = "Limits")]
    pub output_limit: Option<Size>,

    /// Numbers match within E, absolute or relative
    #[arg(short = 'e', long, value_name = "E", help_heading = "Comparing")]
    pub tolerance: Option<Margin>,
    /// Numbers match within E
    #[arg(long, value_name = "E", help_heading = "Comparing")]
    pub abs_tolerance: Option<Margin>,
    /// Numbers match within E times the expected one
    #[arg(long, value_name = "E", help_heading = "Comparing")]
    pub rel_tolerance: Option<Margin>,
    /// The outermost list, or the lines, may come in any order
    #[arg(long, help_heading = "Comparing")]
    pub any_order: bool,
    /// Which white space counts [default: lines]
    #[arg(long, value_name = "MODE", help_heading = "Comparing")]
    pub compare: Option<Whitespace>,
    /// Upper and lower case match
    #[arg(long, help_heading = "Comparing")]
    pub ignore_case: bool,
    /// A command or source file that judges the output
    #[arg(long, value_name = "CMD", help_heading = "Comparing")]
    pub checker: Option<Line>,
    /// A command or source file that talks to the solution
    #[arg(long, value_name = "CMD", help_heading = "Comparing")]
    pub interactor: Option<Line>,
    /// How those two are called [default: testlib]
    #[arg(long, help_heading = "Comparing")]
    pub protocol: Option<Protocol>,

    /// Cases at once [default: all cores]
    #[arg(short, long, value_name = "N", help_heading = "Running")]
    pub jobs: Option<NonZeroUsize>,
    /// Start no case after the first failure
    #[arg(long, help_heading = "Running")]
    pub fail_fast: bool,
    /// Save the result as expected, where a case has none
    #[arg(long, help_heading = "Running")]
    pub bless: bool,
    /// Judge again when the solution, a case or the settings change
    #[arg(short, long, help_heading = "Running")]
    pub watch: bool,
    /// What goes to standard output [default: human]
    #[arg(long, help_heading = "Running")]
    pub format: Option<Format>,
    /// When to use colour [default: auto, which honours NO_COLOR]
    #[arg(long, value_name = "WHEN", help_heading = "Running")]
    pub color: Option<Color>,

    /// A slow and plainly right solution to compare with
    #[arg(long, value_name = "FILE", value_hint = FilePath, help_heading = "For stress and scale")]
    pub reference: Option<PathBuf>,
    /// A command or source file, called as CMD SEED SIZE, that prints an input
    #[arg(long, value_name = "CMD", help_heading = "For stress and scale")]
    pub generator: Option<Line>,
    /// A function that says whether an input is legal
    #[arg(long, value_name = "FILE", value_hint = FilePath, help_heading = "For stress and scale")]
    pub valid: Option<PathBuf>,
    /// Repeat an earlier run [default: random]
    #[arg(long, value_name = "N", help_heading = "For stress and scale")]
    pub seed: Option<u64>,
    /// How many inputs stress tries [default: 10000]
    #[arg(long, value_name = "N", help_heading = "For stress and scale")]
    pub runs: Option<NonZeroUsize>,

    #[arg(skip)]
    pub input: BTreeMap<String, Spanned<String>>,
    #[arg(skip)]
    pub text: Option<Vec<String>>,
    /// Each language's table, by its key.
    #[arg(skip)]
    #[serde(skip)]
    pub toolchains: BTreeMap<String, Toolchain>,
    #[arg(skip)]
    #[serde(skip)]
    pub origin: Origin,
}

impl Settings {
    /// These settings, with `weaker` filling the gaps.
    pub fn over(mut self, mut weaker: Settings) -> Settings {
        // Two ways to say one thing count as one setting.
        if self.solution.is_some() || self.command.is_some() {
            (weaker.solution, weaker.command) = (None, None);
        }
        if self.solution.is_some() {
            weaker.build = None;
        }
        if self
            .tolerance
            .or(self.abs_tolerance)
            .or(self.rel_tolerance)
            .is_some()
        {
            (weaker.tolerance, weaker.abs_tolerance, weaker.rel_tolerance) = (None, None, None);
        }
        macro_rules! fill {
            ($($option:ident)*; $($flag:ident)*) => {{
                $(weaker.$option = self.$option.take().or(weaker.$option);)*
                $(weaker.$flag |= self.$flag;)*
            }};
        }
        fill!(
            solution command build style entry time_limit memory_limit stack_limit output_limit
            tolerance abs_tolerance rel_tolerance compare checker interactor protocol
            jobs format color reference generator valid seed runs;
            any_order ignore_case fail_fast bless watch
        );
        weaker
    }

    pub fn limits(&self) -> Limits {
        let cpu = self
            .time_limit
            .map_or(Duration::from_secs(10), |limit| limit.0);
        let size =
            |limit: Option<Size>, mebibytes: u64| limit.map_or(mebibytes << 20, |limit| limit.0);
        Limits {
            cpu,
            wall: 2 * cpu + Duration::from_secs(1),
            memory: size(self.memory_limit, 1024),
            stack: size(self.stack_limit, 256),
            output: size(self.output_limit, 64),
        }
    }

    pub fn rule(&self) -> Rule {
        let [absolute, relative] = [self.abs_tolerance, self.rel_tolerance]
            .map(|own| own.or(self.tolerance).map(|margin| margin.0));
        Rule {
            whitespace: self.compare.unwrap_or_default(),
            ignore_case: self.ignore_case,
            any_order: self.any_order,
            tolerance: absolute
                .or(relative)
                .map(|_| Tolerance::new(absolute.unwrap_or(0.0), relative.unwrap_or(0.0))),
        }
    }

    pub fn threads(&self) -> usize {
        self.jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
    }
}
