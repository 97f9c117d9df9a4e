//! The report of `scale`: a table with bars for time and memory, how the time grows, and what that
//! means for the largest input.

use super::style::{BAD, DIM, GOOD, WARNING, paint};
use super::{human, json};
use crate::process::Limits;
use crate::stress::Step;
use crate::stress::growth::{self, Growth, Point};
use crate::text::show;
use serde_json::json;
use std::time::Duration;

const BAR_WIDTH: usize = 18;

/// These are bars of zero to seven eighths of a column.
const PARTIAL_BARS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// The fit divides by each time, so none may be zero.
const SHORTEST_TIME: Duration = Duration::from_nanos(1);

pub struct ScaleReport<'a> {
    pub seed: u64,
    /// Only the last of these can have failed.
    pub steps: &'a [Step],
    pub largest: u64,
    pub limits: Limits,
}

/// A size that passed.
struct Row {
    size: u64,
    time: Duration,
    memory: Option<u64>,
}

impl ScaleReport<'_> {
    pub fn for_people(&self) -> String {
        let growth = self.growth();
        let mut text = self.table();
        if let Some(step) = self.failed_step() {
            text += "\n";
            text += &human::failure(&format!("size {}", step.size), &step.judgement);
        }
        format!(
            "{text}\n{}\n{}\n",
            describe_growth(growth),
            self.describe_largest(growth)
        )
    }

    pub fn as_json(&self) -> String {
        let mut steps = Vec::new();
        for Step { size, judgement } in self.steps {
            let usage = judgement.usage.unwrap_or_default();
            steps.push(json!({
                "size": size,
                "verdict": judgement.verdict,
                "time_ms": json::milliseconds(usage.time),
                "memory_bytes": usage.memory,
            }));
        }
        let exponent = match self.growth() {
            Growth::Power(curve) => Some(curve.exponent),
            _ => None,
        };
        let report = json!({
            "version": json::VERSION,
            "seed": self.seed,
            "largest": self.largest,
            "steps": steps,
            "exponent": exponent,
        });
        json::encode(&report) + "\n"
    }

    fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for step in self.steps {
            if step.judgement.is_accepted()
                && let Some(usage) = step.judgement.usage
            {
                rows.push(Row {
                    size: step.size,
                    time: usage.time,
                    memory: usage.memory,
                });
            }
        }
        rows
    }

    fn failed_step(&self) -> Option<&Step> {
        self.steps.iter().find(|step| !step.judgement.is_accepted())
    }

    fn growth(&self) -> Growth {
        let mut points = Vec::new();
        for row in self.rows() {
            points.push(Point {
                size: row.size as f64,
                seconds: row.time.max(SHORTEST_TIME).as_secs_f64(),
            });
        }
        growth::fit(&points)
    }

    fn table(&self) -> String {
        let rows = self.rows();
        let longest_time = rows.iter().map(|row| row.time).max().unwrap_or_default();
        let most_memory = rows.iter().filter_map(|row| row.memory).max().unwrap_or(1);
        let size_width = self.largest.to_string().len().max("size".len());
        let header = format!(
            "{:>size_width$}  {:>8}  {:BAR_WIDTH$}  {:>8}",
            "size", "time", "", "memory"
        );
        let mut text = paint(DIM, header) + "\n";
        for Row { size, time, memory } in rows {
            let time_bar = paint(
                GOOD,
                format!("{:BAR_WIDTH$}", bar(time.div_duration_f64(longest_time))),
            );
            text += &format!(
                "{size:size_width$}  {:>8}  {time_bar}  ",
                show::duration(time)
            );
            if let Some(memory) = memory {
                let memory_bar = paint(DIM, bar(memory as f64 / most_memory as f64));
                text += &format!("{:>8}  {memory_bar}", show::bytes(memory));
            }
            text += "\n";
        }
        text
    }

    fn describe_largest(&self, growth: Growth) -> String {
        let subject = format!("the largest input (size {})", self.largest);
        let time_limit = show::duration(self.limits.cpu);
        if let Some(row) = self.rows().iter().find(|row| row.size == self.largest) {
            let mut text = format!(
                "{subject} takes {} of {time_limit}",
                show::duration(row.time)
            );
            if let Some(memory) = row.memory {
                text += &format!(
                    ", and {} of {}",
                    show::bytes(memory),
                    show::bytes(self.limits.memory)
                );
            }
            return paint(GOOD, text);
        }
        let text = match (self.failed_step(), growth) {
            (Some(step), _) if step.size == self.largest => {
                format!("{subject} fails: {}", step.judgement.verdict.words())
            }
            (_, Growth::Power(curve)) => {
                let seconds = curve.seconds_at(self.largest as f64);
                let forecast =
                    show::duration(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
                format!("{subject} was not reached; it would take about {forecast} of {time_limit}")
            }
            _ => format!("{subject} was not reached"),
        };
        paint(BAD, text)
    }
}

fn describe_growth(growth: Growth) -> String {
    match growth {
        Growth::Power(curve) => format!("time grows as size^{:.1}", curve.exponent),
        Growth::Explosive => paint(
            WARNING,
            "time grows faster than any usual power of the size",
        ),
        Growth::TooFew => "too few sizes were timed to fit their growth".to_owned(),
        Growth::TooSmall => "the times are too small to fit their growth".to_owned(),
        Growth::TooNoisy => "the times are too noisy to fit their growth".to_owned(),
    }
}

/// Draws a bar that takes this share of the full width, and is never quite empty.
fn bar(share: f64) -> String {
    let eighths = ((share * (8 * BAR_WIDTH) as f64).round() as usize).max(1);
    "█".repeat(eighths / 8) + PARTIAL_BARS[eighths % 8]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::{Judgement, Usage, Verdict};

    fn step(size: u64, judgement: Judgement) -> Step {
        let usage = Usage {
            time: Duration::from_micros(size * size),
            cpu: None,
            memory: Some(size << 16),
        };
        Step {
            size,
            judgement: Judgement {
                usage: Some(usage),
                ..judgement
            },
        }
    }

    #[test]
    fn a_failure_before_the_largest_size_gets_a_forecast() {
        let mut steps =
            Vec::from([100, 200, 400, 800].map(|size| step(size, Judgement::accepted())));
        steps.push(step(
            1600,
            Judgement::new(Verdict::TimeLimit, "over the time limit of 1.00 s"),
        ));
        let limits = Limits::roomy(Duration::from_secs(1));
        let report = ScaleReport {
            seed: 1,
            steps: &steps,
            largest: 10_000,
            limits,
        };
        insta::assert_snapshot!(human::without_color(&report.for_people()));
    }
}
