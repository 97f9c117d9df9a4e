//! `scale`: time growing inputs until the largest, or until one breaks a limit.

use super::{Problem, Status};
use crate::process::Runner;
use crate::report::growth::Measurements;
use crate::report::{Console, human};
use anyhow::Result;

pub fn run(problem: &Problem) -> Result<Status> {
    let console = Console::open();
    let rig = problem.rig(false, &console)?;
    let (seed, sizes) = (problem.seed(), rig.sizes()?);
    let largest = sizes.last().copied().unwrap_or(1);
    if !problem.wants_json() {
        console.print(&format!(
            "{}seed {seed}\n\n",
            human::heading(&rig.judge.program.description())
        ))?;
    }
    let (mut runner, mut steps, mut status) = (Runner::default(), Vec::new(), Ok(Status::Passed));
    for size in sizes {
        console.working(format!("timing size {size} of {largest}"));
        status = rig.measure(&mut runner, seed, size, largest).map(|step| {
            let passed = step.judgement.is_accepted();
            steps.push(step);
            if passed {
                Status::Passed
            } else {
                Status::Failed
            }
        });
        if !matches!(status, Ok(Status::Passed)) {
            break;
        }
    }
    console.idle();
    if !steps.is_empty() {
        let measurements = Measurements {
            seed,
            steps: &steps,
            largest,
            limits: rig.judge.program.limits,
        };
        console.print(&if problem.wants_json() {
            measurements.as_json()
        } else {
            measurements.for_people()
        })?;
    }
    if rig.generator.is_none() && problem.settings.input.is_empty() {
        console.note(
            "these sizes are only guessed from the cases: declare the real ones under [input]",
        );
    }
    status
}
