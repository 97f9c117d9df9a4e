//! The report of `stress`: the failure that it saved, or what it covered without finding one.

use super::events::Rerun;
use super::style::{DIM, GOOD, WARNING, paint};
use super::{json, lines};
use crate::inputs::generate::Shape;
use crate::stress::{Counterexample, Failure, InputCaps, Largest, Search, Tester};
use crate::text::show;
use serde_json::json;
use std::path::{Path, PathBuf};

const SHAPES_PER_LINE: usize = 5;

pub struct StressReport<'a> {
    pub tester: &'a Tester,
    pub search: &'a Search,
    /// The input file of the saved case.
    pub saved: Option<PathBuf>,
}

impl StressReport<'_> {
    pub fn to_human(&self, runs_per_second: f64, rerun: &Rerun) -> String {
        let runs = show::counted(self.search.runs, "run");
        let runs = format!("{runs} ({runs_per_second:.0} a second)");
        let (Some(path), Some(Counterexample { failure, .. })) =
            (&self.saved, &self.search.failure)
        else {
            let headline = paint(GOOD.bold(), format!("no failure in {runs}"));
            return format!("{headline}\n{}{}", self.coverage(), self.first_warning());
        };
        let can_inspect = self.tester.judge.interactor.is_none();
        let commands = lines::commands(rerun, path, &failure.judgement, can_inspect);
        let failure = lines::failure(&case_name(path), &failure.judgement);
        let path = show::escaped_prose(&path.to_string_lossy());
        let when = match self.search.largest.as_ref().and_then(|it| it.tried.last()) {
            Some(shape) => format!("among the largest inputs ({})", shape.label()),
            None => format!("after {runs}"),
        };
        let earlier = match self.search.earlier_inputs.len() {
            0 => String::new(),
            count => format!(", after {} to set it up", show::counted(count, "case")),
        };
        format!("{failure}{commands}\nfound {when}, and saved as {path}{earlier}\n")
    }

    fn coverage(&self) -> String {
        let (mut tried, mut missed) = (Vec::new(), Vec::new());
        if self.search.runs > 0 {
            tried.push("the minimal input, and small edge cases".to_owned());
        }
        if let Some(InputCaps { max_len, max_abs }) = self.search.caps {
            let numbers = max_abs.map(|it| format!(", and to numbers up to {it}"));
            missed.push(format!(
                "the reference is slow, so small inputs were kept to size {max_len}{}",
                numbers.unwrap_or_default()
            ));
        }
        match &self.search.largest {
            Some(largest) => self.describe_largest(largest, &mut tried, &mut missed),
            None => missed.push("the largest inputs were not reached".to_owned()),
        }
        if self.search.skipped > 0 {
            let inputs = show::counted(self.search.skipped, "input");
            missed.push(format!(
                "the reference failed on {inputs}, treated as illegal"
            ));
        }
        if self.search.starved > 0 {
            let inputs = show::counted(self.search.starved, "input");
            missed.push(format!("the machine was too busy to time {inputs}"));
        }
        if self.search.has_stalled {
            missed.push("it stopped early, since the reference kept hanging".to_owned());
        }
        if self.tester.inputs.unverified.is_guess {
            missed.push("the sizes are guessed, and the real ones may be far larger".to_owned());
        }
        lines::labelled("tried", DIM, &tried) + &lines::labelled("but", WARNING, &missed)
    }

    fn describe_largest(
        &self,
        largest: &Largest,
        tried: &mut Vec<String>,
        missed: &mut Vec<String>,
    ) {
        let size = largest.size;
        // A size of 1 means that nothing can grow.
        let subject = if size > 1 {
            format!("the largest input (size {size})")
        } else {
            "the largest input".to_owned()
        };
        match &largest.tried[..] {
            [] => {}
            [Shape::Random] => tried.push(subject),
            shapes => {
                tried.push(format!("{subject} in these shapes:"));
                tried.extend(shapes.chunks(SHAPES_PER_LINE).map(list_of));
            }
        }
        if size < largest.declared_size {
            let declared = largest.declared_size;
            missed.push(format!(
                "the declared size, {declared}, would take too many values"
            ));
        }
        if largest.tried.is_empty() {
            missed.push(format!("no legal input of size {size} was found"));
        } else if !largest.missed.is_empty() {
            let shapes = list_of(&largest.missed);
            missed.push(format!("none of that size was legal in these: {shapes}"));
        }
        if largest.uncompared > 0 {
            missed.push(format!(
                "the reference could not answer {} of the largest, so those are unchecked",
                largest.uncompared
            ));
        }
    }

    fn first_warning(&self) -> String {
        let Some(Counterexample { failure, .. }) = &self.search.first_warning else {
            return String::new();
        };
        let warning = lines::labelled("warning", WARNING, failure.judgement.warning.as_slice());
        let input = lines::labelled("input", DIM, &self.preview(failure));
        format!("\nthis input passes, with a warning:\n{warning}{input}")
    }

    fn preview(&self, failure: &Failure) -> Vec<String> {
        failure
            .input
            .preview(self.tester.judge.solution.signature())
    }

    pub fn to_json(&self) -> String {
        let mut report = json!({
            "version": json::VERSION,
            "seed": self.search.seed,
            "runs": self.search.runs,
            "failure": null,
        });
        match (
            &self.saved,
            &self.search.failure,
            &self.search.first_warning,
        ) {
            (Some(path), Some(Counterexample { failure, .. }), _) => {
                report["failure"] = json!({
                    "name": case_name(path),
                    "verdict": failure.judgement.verdict,
                    "warning": failure.judgement.warning,
                    "hints": failure.judgement.hints,
                    "certain": self.tester.inputs.unverified.is_certain(),
                });
            }
            (_, _, Some(Counterexample { failure, .. })) => {
                report["finding"] = json!({
                    "warning": failure.judgement.warning,
                    "input": self.preview(failure).join("\n"),
                });
            }
            _ => {}
        }
        if self.search.skipped > 0 {
            report["skipped"] = json!(self.search.skipped);
        }
        if self.search.starved > 0 {
            report["undecided"] = json!(self.search.starved);
        }
        json::encode(&report) + "\n"
    }
}

fn list_of(shapes: &[Shape]) -> String {
    let words: Vec<&str> = shapes.iter().map(|shape| shape.label()).collect();
    words.join(", ")
}

fn case_name(input_file: &Path) -> String {
    input_file
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
