//! `scale`: times ever larger inputs of the slowest shape, up to the largest or to the first that
//! fails.

use super::{CommandResult, Context, Status};
use crate::cli::ScaleArgs;
use crate::problem::{InputOptions, SearchFormat};
use crate::report::human;
use crate::report::scale::ScaleReport;

pub fn run(args: ScaleArgs, context: &Context) -> CommandResult {
    let console = &context.console;
    let (problem, file) = context.open_problem(args.path.as_slice(), args.problem)?;
    let options = InputOptions::resolve(args.inputs, &file, console);
    let tester = problem.build_tester(&options, None, console)?;
    let mut scaling = tester.plan_scaling(options.seed)?;
    if options.format == SearchFormat::Human {
        let heading = human::heading(&problem.describe(&tester.judge.solution));
        console.print(&format!("{heading}seed {}\n\n", options.seed))?;
    } else {
        problem.note_defaults(console);
    }

    let ending = tester.scale(&mut scaling, &|doing| console.show_progress(doing));
    console.clear_progress();
    for failure in &mut scaling.failures {
        failure
            .judgement
            .add_unverified_hint(tester.unverified.things_to_check());
    }
    if !scaling.steps.is_empty() || !scaling.failures.is_empty() {
        let report = ScaleReport {
            scaling: &scaling,
            limits: tester.judge.solution.limits,
        };
        console.print(&match options.format {
            SearchFormat::Human => report.for_people(),
            SearchFormat::Json => report.as_json(),
        })?;
    }
    if tester.unverified.is_guess {
        console.note(
            "these sizes are only guessed from the cases: declare the real ones under [input]",
        );
    }
    ending?;
    Ok(if scaling.failures.is_empty() {
        Status::Passed
    } else {
        Status::Failed
    })
}
