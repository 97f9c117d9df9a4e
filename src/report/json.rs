//! The JSON report, written case by case so that it needs no memory.

use super::{Plan, Report};
use crate::cases::Case;
use crate::verdict::{Judgement, Summary, Verdict};
use serde::Serialize;
use serde_json::json;
use std::time::Duration;

pub struct Json<'a> {
    plan: Plan<'a>,
    separator: &'static str,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    verdict: Verdict,
    time_ms: f64,
    cpu_ms: Option<f64>,
    memory_bytes: Option<u64>,
    message: &'a str,
    hints: &'a [String],
    warning: Option<&'a str>,
}

impl<'a> Json<'a> {
    pub fn new(plan: Plan<'a>) -> Json<'a> {
        Json {
            plan,
            separator: "",
        }
    }
}

/// JSON in which the controls that it may leave bare are escaped too.
pub fn encode(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("reports have only string keys");
    let escape = |symbol: char| {
        if symbol.is_control() {
            format!("\\u{:04x}", u32::from(symbol))
        } else {
            symbol.to_string()
        }
    };
    if text.contains(char::is_control) {
        text.chars().map(escape).collect()
    } else {
        text
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

impl Report for Json<'_> {
    fn start(&mut self) -> String {
        format!(
            "{{\"version\": 1,\n \"subject\": {},\n \"cases\": [",
            encode(&self.plan.subject)
        )
    }

    fn case(&mut self, case: &Case, judgement: &Judgement) -> String {
        let usage = judgement.usage;
        let row = Row {
            name: &case.name,
            verdict: judgement.verdict,
            time_ms: usage.map_or(0.0, |usage| milliseconds(usage.time)),
            cpu_ms: usage.map_or(Some(0.0), |usage| usage.cpu.map(milliseconds)),
            memory_bytes: usage.map_or(Some(0), |usage| usage.memory),
            message: &judgement.message,
            hints: &judgement.hints,
            warning: judgement.warning.as_deref(),
        };
        format!(
            "{}\n  {}",
            std::mem::replace(&mut self.separator, ","),
            encode(&row)
        )
    }

    fn finish(&mut self, summary: &Summary) -> String {
        let summary = json!({
            "total": summary.judged(),
            "accepted": summary.accepted(),
            "skipped": summary.skipped,
            "interrupted": summary.interrupted,
        });
        format!("],\n \"summary\": {summary}}}\n")
    }
}
