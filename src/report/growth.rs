//! What `scale` found: a table with bars for time and memory, and a forecast.

use super::json::{encode, milliseconds};
use super::{BAD, DIM, GOOD, WARNING, human, paint};
use crate::process::Limits;
use crate::stress::fit::{self, Growth};
use crate::stress::scale::Step;
use crate::text::show;
use serde_json::json;
use std::time::Duration;

const BAR_WIDTH: f64 = 18.0;

pub struct Measurements<'a> {
    pub seed: u64,
    pub steps: &'a [Step],
    pub largest: u64,
    pub limits: Limits,
}

impl Measurements<'_> {
    fn passed(&self) -> impl Iterator<Item = (u64, Duration, Option<u64>)> {
        let passed = self
            .steps
            .iter()
            .filter(|step| step.judgement.is_accepted());
        passed.filter_map(|step| {
            step.judgement
                .usage
                .map(|usage| (step.size, usage.time, usage.memory))
        })
    }

    fn growth(&self) -> Growth {
        fit::growth(
            &self
                .passed()
                .map(|(size, time, _)| (size as f64, time.as_secs_f64().max(1e-9)))
                .collect::<Vec<_>>(),
        )
    }

    pub fn for_people(&self) -> String {
        let longest = self
            .passed()
            .map(|(_, time, _)| time)
            .max()
            .unwrap_or_default();
        let most = self
            .passed()
            .filter_map(|(.., memory)| memory)
            .max()
            .unwrap_or(1);
        let width = self.largest.to_string().len().max(4);
        let mut text = paint(
            DIM,
            format!(
                "{:>width$}  {:>8}  {:18}  {:>8}",
                "size", "time", "", "memory"
            ),
        ) + "\n";
        for (size, time, memory) in self.passed() {
            let memory = memory.map(|memory| {
                format!(
                    "{:>8}  {}",
                    show::bytes(memory),
                    paint(DIM, bar(memory as f64 / most as f64))
                )
            });
            let time_bar = paint(GOOD, format!("{:18}", bar(time.div_duration_f64(longest))));
            text += &format!(
                "{size:width$}  {:>8}  {time_bar}  {}\n",
                show::duration(time),
                memory.unwrap_or_default()
            );
        }
        let growth = self.growth();
        let failure = self
            .steps
            .last()
            .filter(|step| !step.judgement.is_accepted());
        if let Some(Step { size, judgement }) = failure {
            text += &format!(
                "\n{}{}",
                human::headline(&format!("size {size}"), 0, judgement),
                human::details(judgement)
            );
        }
        text += &match growth {
            Growth::Power(curve) => format!("\ntime grows as size^{:.1}\n", curve.exponent),
            Growth::Explosive => format!(
                "\n{}\n",
                paint(
                    WARNING,
                    "time grows faster than any usual power of the size"
                )
            ),
            Growth::TooFew => "\ntoo few sizes were timed to fit their growth\n".to_owned(),
            Growth::TooSmall => "\nthe times are too small to fit their growth\n".to_owned(),
            Growth::TooNoisy => "\nthe times are too noisy to fit their growth\n".to_owned(),
        };
        let opening = format!("the largest input (size {})", self.largest);
        let limit = show::duration(self.limits.cpu);
        text + &match (failure, self.passed().last(), growth) {
            (None, Some((size, time, memory)), _) if size == self.largest => {
                let memory = memory.map(|memory| {
                    format!(
                        ", and {} of {}",
                        show::bytes(memory),
                        show::bytes(self.limits.memory)
                    )
                });
                paint(
                    GOOD,
                    format!(
                        "{opening} takes {} of {limit}{}",
                        show::duration(time),
                        memory.unwrap_or_default()
                    ),
                )
            }
            (Some(step), ..) if step.size == self.largest => paint(
                BAD,
                format!("{opening} fails: {}", step.judgement.verdict.words()),
            ),
            (_, _, Growth::Power(curve)) => {
                let forecast = Duration::try_from_secs_f64(curve.seconds_at(self.largest as f64))
                    .unwrap_or(Duration::MAX);
                paint(
                    BAD,
                    format!(
                        "{opening} was not reached; it would take about {} of {limit}",
                        show::duration(forecast)
                    ),
                )
            }
            _ => paint(BAD, format!("{opening} was not reached")),
        } + "\n"
    }

    pub fn as_json(&self) -> String {
        let step = |Step { size, judgement }: &Step| {
            let usage = judgement.usage.unwrap_or_default();
            json!({
                "size": size,
                "verdict": judgement.verdict,
                "time_ms": milliseconds(usage.time),
                "memory_bytes": usage.memory,
            })
        };
        let exponent = if let Growth::Power(curve) = self.growth() {
            Some(curve.exponent)
        } else {
            None
        };
        let steps: Vec<_> = self.steps.iter().map(step).collect();
        encode(&json!({
            "version": 1,
            "seed": self.seed,
            "largest": self.largest,
            "steps": steps,
            "exponent": exponent,
        })) + "\n"
    }
}

/// In eighths of a column.
fn bar(share: f64) -> String {
    let eighths = ((share * BAR_WIDTH * 8.0).round() as usize).max(1);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
