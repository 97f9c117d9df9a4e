//! The JSON report, for scripts. It is written case by case, so that memory use stays constant.

use super::archive::{ArchiveSummary, JudgedSolution};
use super::{Plan, Report};
use crate::cases::Case;
use crate::verdict::{Judgement, Summary, Usage, Verdict};
use serde::Serialize;
use serde_json::json;
use std::time::Duration;

/// The schema version. Fields may be added to any JSON report without changing it.
pub const VERSION: u32 = 1;

/// Usage of a case that never ran. Zeros, since `null` means that the system cannot measure.
const NOTHING_RAN: Usage = Usage {
    time: Duration::ZERO,
    cpu: Some(Duration::ZERO),
    memory: Some(0),
};

#[derive(Default)]
pub struct JsonReport {
    has_rows: bool,
}

#[derive(Serialize)]
struct SolutionRow<'a> {
    name: &'a str,
    solution: &'a str,
    cases: Vec<CaseRow<'a>>,
    error: Option<&'a String>,
}

#[derive(Serialize)]
struct CaseRow<'a> {
    name: &'a str,
    verdict: Verdict,
    time_ms: f64,
    cpu_ms: Option<f64>,
    memory_bytes: Option<u64>,
    message: &'a str,
    hints: &'a [String],
    warning: Option<&'a str>,
}

impl<'a> CaseRow<'a> {
    fn new(name: &'a str, judgement: &'a Judgement) -> CaseRow<'a> {
        let usage = judgement.usage.unwrap_or(NOTHING_RAN);
        CaseRow {
            name,
            verdict: judgement.verdict,
            time_ms: milliseconds(usage.time),
            cpu_ms: usage.cpu.map(milliseconds),
            memory_bytes: usage.memory,
            message: &judgement.message,
            hints: &judgement.hints,
            warning: judgement.warning.as_deref(),
        }
    }
}

impl Report for JsonReport {
    fn start(&mut self, plan: &Plan) -> String {
        let subject = encode(&plan.subject);
        format!("{{\"version\": {VERSION},\n \"subject\": {subject},\n \"cases\": [")
    }

    fn case(&mut self, _: &Plan, case: &Case, judgement: &Judgement) -> String {
        let row = CaseRow::new(&case.name, judgement);
        let separator = if self.has_rows { "," } else { "" };
        self.has_rows = true;
        format!("{separator}\n  {}", encode(&row))
    }

    fn finish(&mut self, _: &Plan, summary: &Summary) -> String {
        let summary = json!({
            "total": summary.judged(),
            "accepted": summary.accepted(),
            "skipped": summary.skipped,
            "interrupted": summary.interrupted,
        });
        closing(&summary)
    }

    fn solution(&mut self, solution: &JudgedSolution) -> String {
        let cases = solution.cases.iter().flatten();
        let row = encode(&SolutionRow {
            name: &solution.name,
            solution: &solution.solution,
            cases: cases
                .map(|it| CaseRow::new(&it.name, &it.judgement))
                .collect(),
            error: solution.cases.as_ref().err(),
        });
        if std::mem::replace(&mut self.has_rows, true) {
            format!(",\n  {row}")
        } else {
            format!("{{\"version\": {VERSION},\n \"problems\": [\n  {row}")
        }
    }

    fn finish_archive(&mut self, summary: &ArchiveSummary) -> String {
        let summary = json!({
            "total": summary.total(),
            "accepted": summary.accepted(),
            "errors": summary.count_of(None),
            "skipped": summary.skipped.values().sum::<usize>(),
            "interrupted": summary.interrupted,
        });
        closing(&summary)
    }
}

/// Closes the list of rows, and ends the report with its summary.
fn closing(summary: &serde_json::Value) -> String {
    format!("],\n \"summary\": {summary}}}\n")
}

/// Serializes to JSON, and also escapes the control codes that JSON allows bare but a terminal
/// would obey.
pub fn encode(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("reports have only string keys");
    let mut escaped = String::with_capacity(json.len());
    for ch in json.chars() {
        if ch.is_control() {
            escaped += &format!("\\u{:04x}", u32::from(ch));
        } else {
            escaped.push(ch);
        }
    }
    escaped
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}
