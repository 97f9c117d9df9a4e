//! `stress`: hunt, shrink, save and show.

use super::{Problem, Status};
use crate::cases;
use crate::process::interrupt::Interrupted;
use crate::report::hunt::Outcome;
use crate::report::{Console, human};
use crate::stress::{Failure, Hunt};
use crate::text::show;
use anyhow::{Context, Result};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

const RUNS: usize = 10_000;

pub fn run(problem: &Problem) -> Result<Status> {
    let (settings, console) = (&problem.settings, Console::open());
    let rig = problem.rig(true, &console)?;
    let is_json = problem.wants_json();
    let mut hunt = Hunt::new(problem.seed());
    let against = match (
        &rig.reference,
        rig.judge.checker.is_some() || rig.judge.interactor.is_some(),
    ) {
        (Some(reference), _) => format!("against {}", reference.name),
        (None, true) => "with no reference".to_owned(),
        (None, false) => "with no reference, so only for crashes and limits".to_owned(),
    };
    if is_json {
        console.note(&format!("seed {}", hunt.seed));
    } else {
        let heading = human::heading(&rig.judge.program.description());
        console.print(&format!(
            "{heading}seed {}, {}\n\n",
            hunt.seed,
            show::escaped(against)
        ))?;
    }

    let (runs, start) = (
        settings.runs.map_or(RUNS, NonZeroUsize::get),
        Instant::now(),
    );
    let rate = |hunt: &Hunt| {
        format!(
            "{:.0} a second",
            hunt.runs as f64 / start.elapsed().as_secs_f64()
        )
    };
    console.working("starting".to_owned());
    let mut finished = rig.hunt(&mut hunt, runs, settings.threads(), |hunt| {
        console.working(format!("{} of {runs} runs, {}", hunt.runs, rate(hunt)))
    });
    let tally = format!("{} ({})", show::counted(hunt.runs, "run"), rate(&hunt));
    let size = |failure: &Failure| show::bytes(failure.input.to_bytes().len() as u64);
    if let Some(failure) = &hunt.failure {
        console.working(format!("shrinking from {}", size(failure)));
        finished = rig.shrink(&mut hunt, &|failure| {
            console.working(format!("shrinking: {}", size(failure)))
        });
    }
    console.idle();

    // What was found is kept, whatever cut the shrinking short.
    let saved = hunt
        .failure
        .as_ref()
        .map(|failure| save(problem, failure))
        .transpose()?;
    let has_outcome = finished
        .as_ref()
        .map_or_else(anyhow::Error::is::<Interrupted>, |()| true);
    if has_outcome || saved.is_some() {
        let outcome = Outcome {
            hunt: &hunt,
            saved: saved.as_deref(),
        };
        console.print(&if is_json {
            outcome.as_json()
        } else {
            outcome.for_people(&tally, &problem.rerun)
        })?;
    }
    finished?;
    Ok(if saved.is_some() {
        Status::Failed
    } else {
        Status::Passed
    })
}

fn save(
    problem: &Problem,
    Failure {
        input, expected, ..
    }: &Failure,
) -> Result<PathBuf> {
    cases::save_numbered(&problem.folder, "stress", input, expected.as_ref()).with_context(|| {
        let shown = show::preview(&input.to_bytes(), show::Keep { first: 50, last: 0 }).join("\n");
        format!("this failing input could not be saved:\n{shown}\n")
    })
}
