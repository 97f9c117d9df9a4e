//! The main job: judge every case, and report as the results come.

use super::{Problem, Status};
use crate::process::interrupt::Interrupted;
use crate::process::run_in_order;
use crate::report::{Console, Plan};
use crate::verdict::{Judgement, Summary};
use anyhow::Result;
use std::collections::HashSet;

/// The cases in `failures` go first, and it is left holding those that are known to fail.
pub fn run(problem: &Problem, failures: &mut HashSet<String>) -> Result<Status> {
    let settings = &problem.settings;
    let console = Console::open();
    let mut cases = problem.cases()?;
    let judge = problem.judge(&cases, &console)?;
    if !failures.is_empty() {
        cases.sort_by_key(|case| !failures.contains(&case.name));
    }

    let plan = Plan {
        subject: &judge.program.description(),
        cases: &cases,
        rerun: &problem.rerun,
    };
    let mut report = settings.format.unwrap_or_default().report(plan);
    let progress = |done: usize| {
        cases.get(done).map(|next| {
            console.working(format!(
                "judging {} of {}: {}",
                done + 1,
                cases.len(),
                next.name
            ))
        })
    };
    // Held back until there is a result, so that a command that cannot start gets one message.
    let mut opening = report.start();
    let mut summary = Summary::default();
    progress(0);
    let finished = run_in_order(
        cases.len(),
        settings.threads(),
        |runner, index| judge.case(runner, &cases[index], settings.bless),
        |judgement: &Judgement| settings.fail_fast && !judgement.is_accepted(),
        |index, judgement| {
            let case = &cases[index];
            summary.add(&case.name, &judgement);
            if judgement.is_accepted() {
                failures.remove(&case.name);
            } else {
                failures.insert(case.name.clone());
            }
            progress(index + 1);
            console.print(&(std::mem::take(&mut opening) + &report.case(case, &judgement)))
        },
    );
    console.idle();
    summary.skipped = cases.len() - summary.judged();
    summary.interrupted = finished
        .as_ref()
        .is_err_and(anyhow::Error::is::<Interrupted>);
    if summary.judged() > 0 || summary.interrupted {
        console.print(&(opening + &report.finish(&summary)))?;
    }
    finished?;
    Ok(if summary.all_accepted() {
        Status::Passed
    } else {
        Status::Failed
    })
}
