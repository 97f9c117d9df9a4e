//! The settings that can change a verdict: what is judged, its limits, and how answers are checked.
//!
//! The comment on each field is its line in `--help`.

use super::units::{ByteSize, Margin, OrderDepth, Time};
use super::{CommandLine, Settings};
use crate::compare::{Rule, Tolerance, Whitespace};
use crate::function::choice::CallStyle;
use crate::judge::{PlainName, Protocol};
use crate::process::Limits;
use clap::{Args, ValueHint};
use serde::Deserialize;
use std::path::PathBuf;
use std::time::Duration;

const DEFAULT_TIME: Time = Time(Duration::from_secs(10));
const DEFAULT_MEMORY: ByteSize = ByteSize(1 << 30);
const DEFAULT_STACK: ByteSize = ByteSize(256 << 20);
const DEFAULT_OUTPUT: ByteSize = ByteSize(64 << 20);

#[derive(Clone, Debug, Default, PartialEq, Args)]
pub struct ProblemSettings {
    #[command(flatten)]
    pub subject: SubjectSettings,
    #[command(flatten)]
    pub limits: LimitSettings,
    #[command(flatten)]
    pub compare: CompareSettings,
    #[command(flatten)]
    pub checkers: CheckerSettings,
}

impl Settings for ProblemSettings {
    fn over(self, fallback: Self) -> Self {
        ProblemSettings {
            subject: self.subject.over(fallback.subject),
            limits: self.limits.over(fallback.limits),
            compare: self.compare.over(fallback.compare),
            checkers: self.checkers.over(fallback.checkers),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Args, Deserialize)]
#[command(next_help_heading = "What to judge")]
#[serde(rename_all = "kebab-case")]
pub struct SubjectSettings {
    /// Source to build and judge [default: the file called solution]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub solution: Option<PathBuf>,
    /// Judge a command on stdin/stdout; shell syntax works
    #[arg(short, long, value_name = "CMD", conflicts_with = "solution")]
    pub command: Option<CommandLine>,
    /// Run once before --command; its failure is a compile error
    #[arg(long, value_name = "CMD")]
    pub build: Option<CommandLine>,
    /// How the source is called [default: detected]
    #[arg(long)]
    pub style: Option<CallStyle>,
    /// The method to call, where several fit the cases
    #[arg(long, value_name = "NAME")]
    pub entry: Option<String>,
    /// Source to build with the solution; its `solution` takes the case's values
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub harness: Option<PathBuf>,
    /// The result must share no node with the input
    #[arg(long)]
    #[serde(default)]
    pub deep_copy: bool,
    /// The last node of each linked list links to its first
    #[arg(long)]
    #[serde(default)]
    pub circular: bool,
    /// Build C and C++ with sanitizers [default: for LeetCode's form]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    pub sanitize: Option<bool>,
    /// The program reads this file in place of stdin
    #[arg(long, value_name = "NAME")]
    pub input_file: Option<PlainName>,
    /// The program writes this file in place of stdout
    #[arg(long, value_name = "NAME")]
    pub output_file: Option<PlainName>,
}

impl Settings for SubjectSettings {
    fn over(self, mut fallback: Self) -> Self {
        // A source and a command are two ways to say one thing, and a build goes with its command.
        if self.solution.is_some() || self.command.is_some() {
            fallback.solution = None;
            fallback.command = None;
        }
        if self.solution.is_some() {
            fallback.build = None;
        }
        SubjectSettings {
            solution: self.solution.or(fallback.solution),
            command: self.command.or(fallback.command),
            build: self.build.or(fallback.build),
            style: self.style.or(fallback.style),
            entry: self.entry.or(fallback.entry),
            harness: self.harness.or(fallback.harness),
            deep_copy: self.deep_copy || fallback.deep_copy,
            circular: self.circular || fallback.circular,
            sanitize: self.sanitize.or(fallback.sanitize),
            input_file: self.input_file.or(fallback.input_file),
            output_file: self.output_file.or(fallback.output_file),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Args, Deserialize)]
#[command(next_help_heading = "Limits")]
#[serde(rename_all = "kebab-case")]
pub struct LimitSettings {
    /// CPU time per case: 2, 1.5s, 500ms [default: 10s]
    #[arg(short, long, value_name = "T")]
    pub time_limit: Option<Time>,
    /// Peak resident memory: 256, 256M, 1G [default: 1G]
    #[arg(short, long, value_name = "M")]
    pub memory_limit: Option<ByteSize>,
    /// Stack size [default: 256M]
    #[arg(long, value_name = "M")]
    pub stack_limit: Option<ByteSize>,
    /// Size of the output or result [default: 64M]
    #[arg(long, value_name = "M")]
    pub output_limit: Option<ByteSize>,
}

impl Settings for LimitSettings {
    fn over(self, fallback: Self) -> Self {
        LimitSettings {
            time_limit: self.time_limit.or(fallback.time_limit),
            memory_limit: self.memory_limit.or(fallback.memory_limit),
            stack_limit: self.stack_limit.or(fallback.stack_limit),
            output_limit: self.output_limit.or(fallback.output_limit),
        }
    }
}

impl LimitSettings {
    pub fn resolve(self) -> Limits {
        let LimitSettings {
            time_limit,
            memory_limit,
            stack_limit,
            output_limit,
        } = self;
        let cpu = time_limit.unwrap_or(DEFAULT_TIME).0;
        Limits {
            cpu,
            // This leaves room for a busy machine, and still stops a solution that only waits.
            wall: 2 * cpu + Duration::from_secs(1),
            memory: memory_limit.unwrap_or(DEFAULT_MEMORY).0,
            stack: stack_limit.unwrap_or(DEFAULT_STACK).0,
            output: output_limit.unwrap_or(DEFAULT_OUTPUT).0,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Args, Deserialize)]
#[command(next_help_heading = "Comparing")]
#[serde(default, rename_all = "kebab-case")]
pub struct CompareSettings {
    /// Numbers match within E, absolute or relative
    #[arg(short = 'e', long, value_name = "E")]
    pub tolerance: Option<Margin>,
    /// Numbers match within E
    #[arg(long, value_name = "E")]
    pub abs_tolerance: Option<Margin>,
    /// Numbers match within E times the expected one
    #[arg(long, value_name = "E")]
    pub rel_tolerance: Option<Margin>,
    /// The outermost list, or the lines, may come in any order; with =deep, inner lists too
    #[arg(long, value_name = "DEPTH", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true")]
    pub any_order: Option<OrderDepth>,
    /// An answer that differs only in its order is undecided
    #[arg(long)]
    pub unsure_order: bool,
    /// Output that goes on after the expected answer is undecided
    #[arg(long)]
    pub unsure_end: bool,
    /// With no checker, any answer that differs is undecided
    #[arg(long)]
    pub several_answers: bool,
    /// Which white space counts [default: lines]
    #[arg(long, value_name = "MODE")]
    pub compare: Option<Whitespace>,
    /// Upper and lower case match
    #[arg(long)]
    pub ignore_case: bool,
}

impl Settings for CompareSettings {
    fn over(self, fallback: Self) -> Self {
        // The three tolerances count as one setting.
        let has_tolerance = self
            .tolerance
            .or(self.abs_tolerance)
            .or(self.rel_tolerance)
            .is_some();
        let tolerances = if has_tolerance { &self } else { &fallback };
        CompareSettings {
            tolerance: tolerances.tolerance,
            abs_tolerance: tolerances.abs_tolerance,
            rel_tolerance: tolerances.rel_tolerance,
            any_order: self.any_order.or(fallback.any_order),
            unsure_order: self.unsure_order || fallback.unsure_order,
            unsure_end: self.unsure_end || fallback.unsure_end,
            several_answers: self.several_answers || fallback.several_answers,
            compare: self.compare.or(fallback.compare),
            ignore_case: self.ignore_case || fallback.ignore_case,
        }
    }
}

impl CompareSettings {
    pub fn resolve(self) -> Rule {
        let CompareSettings {
            tolerance,
            abs_tolerance,
            rel_tolerance,
            any_order,
            unsure_order,
            unsure_end,
            several_answers,
            compare,
            ignore_case,
        } = self;
        let tolerance = match (abs_tolerance.or(tolerance), rel_tolerance.or(tolerance)) {
            (None, None) => None,
            (absolute, relative) => Some(Tolerance::new(
                absolute.unwrap_or_default().0,
                relative.unwrap_or_default().0,
            )),
        };
        Rule {
            whitespace: compare.unwrap_or_default(),
            ignore_case,
            free_order: any_order.unwrap_or_default().0,
            is_order_unsure: unsure_order,
            is_end_unsure: unsure_end,
            has_several_answers: several_answers,
            tolerance,
            site_float_tolerance: 0.0,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Args, Deserialize)]
#[command(next_help_heading = "Your own judge")]
pub struct CheckerSettings {
    /// A command or source file that judges the output; it may define `check`
    #[arg(long, value_name = "CMD")]
    pub checker: Option<CommandLine>,
    /// A command or source file that talks to the solution
    #[arg(long, value_name = "CMD")]
    pub interactor: Option<CommandLine>,
    /// Give no verdict without an interactor
    #[arg(long)]
    #[serde(default)]
    pub interactive: bool,
    /// How a checker and an interactor are called [default: testlib]
    #[arg(long)]
    pub protocol: Option<Protocol>,
}

impl Settings for CheckerSettings {
    fn over(self, fallback: Self) -> Self {
        CheckerSettings {
            checker: self.checker.or(fallback.checker),
            interactor: self.interactor.or(fallback.interactor),
            interactive: self.interactive || fallback.interactive,
            protocol: self.protocol.or(fallback.protocol),
        }
    }
}
