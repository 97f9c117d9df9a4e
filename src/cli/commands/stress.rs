//! `stress`: searches for an input that fails, shrinks it, saves it as a case and shows it.

use super::context::{Context, build_tester, note_defaults};
use super::status::{CommandResult, Status};
use crate::cases::{self, Answer, Content, Input, Naming};
use crate::cli::args::StressArgs;
use crate::language;
use crate::problem::settings::{Settings, StressSettings, thread_count};
use crate::problem::{InputOptions, Problem, ReferenceOptions};
use crate::process::{Runner, interrupt};
use crate::report::stress::StressReport;
use crate::report::{Console, SearchFormat, lines};
use crate::stress::{self, Counterexample, Failure, Search, Tester};
use crate::text::show::{self, PreviewLines};
use crate::verdict::Verdict;
use anyhow::{Context as _, Result, anyhow};
use std::cell::Cell;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

const DEFAULT_RUNS: usize = 10_000;

struct StressOptions {
    reference: Option<ReferenceOptions>,
    runs: usize,
    threads: usize,
}

impl StressOptions {
    fn resolve(settings: StressSettings) -> StressOptions {
        let StressSettings {
            reference,
            reference_entry: entry_point,
            runs,
            jobs,
        } = settings;
        StressOptions {
            reference: reference.map(|path| ReferenceOptions { path, entry_point }),
            runs: runs.map_or(DEFAULT_RUNS, NonZeroUsize::get),
            threads: thread_count(jobs),
        }
    }
}

pub fn run(args: StressArgs, context: &Context) -> CommandResult {
    let console = &context.console;
    if let Some(path) = &args.path
        && path.is_file()
        && language::for_path(path).is_some()
    {
        let path = path.display();
        let advice = format!("test it with `-s {path}`, or trust it with `--reference {path}`");
        return Err(anyhow!("{path} is a source file, not a cases folder; {advice}").into());
    }
    let (problem, file) = context.open_problem(args.path.as_slice(), args.problem)?;
    let inputs = InputOptions::resolve(args.inputs, &file);
    let options = StressOptions::resolve(args.stress.over(file.stress));
    let mut tester = build_tester(&problem, &inputs, options.reference.as_ref(), console)?;
    print_heading(&problem, &tester, &inputs, console)?;
    console.show_progress("starting".to_owned());
    let runner = &mut Runner::default();
    tester.prepare_reference(runner, &problem.cases_if_any(), inputs.seed)?;

    let mut search = Search::new(inputs.seed);
    let start = Instant::now();
    let rate = Cell::new(0.0);
    let mut result = stress::search(
        &tester,
        runner,
        &mut search,
        options.runs,
        options.threads,
        &|search| {
            if search.largest.is_some() {
                return console.show_progress("trying the largest inputs".to_owned());
            }
            rate.set(search.runs as f64 / start.elapsed().as_secs_f64());
            let (runs, wanted, rate) = (search.runs, options.runs, rate.get());
            console.show_progress(format!("{runs} of {wanted} runs, {rate:.0} a second"));
        },
    );
    if result.is_ok() {
        console.show_progress("shrinking".to_owned());
        result = stress::shrink(&tester, runner, &mut search, &|failure| {
            console.show_progress(format!("shrinking: {}", size_of(failure)));
        });
    }
    console.clear_progress();

    // A counterexample is saved even if shrinking was cut short.
    let mut saved = None;
    if let Some(Counterexample { failure, .. }) = &mut search.failure {
        tester.add_caveats(&mut failure.judgement);
        // An undecided failure may be due to a wrong answer of the reference.
        if failure.judgement.verdict == Verdict::Undecided {
            failure.expected = None;
        }
        for Content { input, expected } in &search.earlier_inputs {
            save(input, expected.as_ref(), &problem, &tester)?;
        }
        let expected = failure.expected.as_ref();
        saved = Some(save(&failure.input, expected, &problem, &tester)?);
    }
    let has_error = result
        .as_ref()
        .is_err_and(|error| !interrupt::is_cause_of(error));
    if saved.is_some() || !has_error {
        let report = StressReport {
            tester: &tester,
            search: &search,
            saved,
        };
        console.print(&match inputs.format {
            SearchFormat::Human => {
                report.to_human(rate.get(), &context.rerun.commands_for(&problem))
            }
            SearchFormat::Json => report.to_json(),
        })?;
    }
    result?;
    Ok(Status::passed_if(search.failure.is_none()))
}

fn print_heading(
    problem: &Problem,
    tester: &Tester,
    inputs: &InputOptions,
    console: &Console,
) -> Result<()> {
    let seed = inputs.seed;
    if inputs.format == SearchFormat::Json {
        note_defaults(problem, console);
        console.note(&format!("seed {seed}"));
        return Ok(());
    }
    let has_checker = tester.judge.checker.is_some() || tester.judge.interactor.is_some();
    let against = match &tester.reference {
        Some(_) if tester.judge.checking.rule.has_several_answers && !has_checker => {
            "with several right answers and no --checker, so only for crashes and limits".to_owned()
        }
        Some(reference) => format!("against {}", show::escaped_prose(reference.runnable.name())),
        None if has_checker => "with no reference".to_owned(),
        None => "with no reference, so only for crashes and limits".to_owned(),
    };
    let heading = lines::heading(&problem.describe(&tester.judge.solution));
    console.print(&format!("{heading}seed {seed}, {against}\n\n"))
}

fn size_of(failure: &Failure) -> String {
    show::bytes(failure.input.to_bytes().len() as u64)
}

/// Saves an input as a new case. If the case cannot be written, the error shows the input, so that
/// it is not lost.
fn save(
    input: &Input,
    expected: Option<&Answer>,
    problem: &Problem,
    tester: &Tester,
) -> Result<PathBuf> {
    let owner = problem.owner_of_new_cases();
    let naming = match &owner {
        Some(stem) => Naming::Owner(stem),
        None => Naming::Prefix("stress"),
    };
    let path = cases::CaseSaver::new(&problem.folder, naming)
        .save(input, expected)
        .with_context(|| {
            let shown = show::preview(&input.to_bytes(), PreviewLines { first: 50, last: 0 });
            format!(
                "this failing input could not be saved:\n{}\n",
                shown.join("\n")
            )
        })?;
    cases::save_unverified_constraints(&path, &tester.inputs.unverified.constraints_to_check())?;
    Ok(path)
}
