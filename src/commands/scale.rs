//! `scale`: times ever larger inputs, up to the largest or to the first that fails.

use super::{CommandResult, Context, Status};
use crate::cli::ScaleArgs;
use crate::problem::{InputOptions, SearchFormat};
use crate::process::Runner;
use crate::report::scale::ScaleReport;
use crate::report::{Console, human};
use crate::stress::{Step, Tester};
use anyhow::Result;

pub fn run(args: ScaleArgs, context: &Context) -> CommandResult {
    let console = &context.console;
    let (problem, file) = context.open_problem(args.path.as_slice(), args.problem)?;
    let options = InputOptions::resolve(args.inputs, &file, console);
    let tester = problem.build_tester(&options, None, console)?;
    let sizes = tester.sizes_to_time()?;
    if options.format == SearchFormat::Human {
        let heading = human::heading(&tester.judge.solution.description());
        console.print(&format!("{heading}seed {}\n\n", options.seed))?;
    }

    let mut steps = Vec::new();
    let ending = time_sizes(&tester, options.seed, &sizes, &mut steps, console);
    console.clear_progress();
    if !steps.is_empty() {
        let limits = tester.judge.solution.limits;
        let report = ScaleReport {
            seed: options.seed,
            steps: &steps,
            largest: largest_of(&sizes),
            limits,
        };
        console.print(&match options.format {
            SearchFormat::Human => report.for_people(),
            SearchFormat::Json => report.as_json(),
        })?;
    }
    if tester.generator.is_none() && !problem.has_declaration() {
        console.note(
            "these sizes are only guessed from the cases: declare the real ones under [input]",
        );
    }
    Ok(ending?)
}

/// Adds to `steps` as it goes, so that they can be reported even after an error or an interrupt.
fn time_sizes(
    tester: &Tester,
    seed: u64,
    sizes: &[u64],
    steps: &mut Vec<Step>,
    console: &Console,
) -> Result<Status> {
    let largest = largest_of(sizes);
    let mut runner = Runner::default();
    for &size in sizes {
        console.show_progress(format!("timing size {size} of {largest}"));
        let step = tester.time_size(&mut runner, seed, size, largest)?;
        let has_failed = !step.judgement.is_accepted();
        steps.push(step);
        if has_failed {
            return Ok(Status::Failed);
        }
    }
    Ok(Status::Passed)
}

fn largest_of(sizes: &[u64]) -> u64 {
    sizes.last().copied().unwrap_or(1)
}
