//! The report for people: a line for each case, and under a failure a few lines on where and why.

use super::style::{BAD, BOLD, DIM, GOOD, WARNING, paint};
use super::{Plan, Report, excerpt};
use crate::cases::Case;
use crate::text::show;
use crate::verdict::{Judgement, Summary, Verdict};
use anstyle::Style;
use std::path::Path;

/// After this many failures, the others get only their message.
const DETAILED_FAILURES: usize = 10;

/// These are the widths of the columns. A longer name pushes its own time to the right.
const VERDICT_WIDTH: usize = 13;
const WIDEST_NAME: usize = 43;
const AMOUNT_WIDTH: usize = 8;
const LABEL_WIDTH: usize = 8;

pub struct HumanReport<'a> {
    plan: Plan<'a>,
    name_width: usize,
    failures: usize,
    ends_with_blank_line: bool,
}

impl<'a> HumanReport<'a> {
    pub fn new(plan: Plan<'a>) -> HumanReport<'a> {
        let widest = plan
            .cases
            .iter()
            .map(|case| show::columns(&case.name))
            .max()
            .unwrap_or(0);
        HumanReport {
            plan,
            name_width: widest.min(WIDEST_NAME),
            failures: 0,
            ends_with_blank_line: true,
        }
    }
}

impl Report for HumanReport<'_> {
    fn start(&mut self) -> String {
        let cases = show::counted(self.plan.cases.len(), "case");
        heading(&format!("{}, {cases}", self.plan.subject)) + "\n"
    }

    fn case(&mut self, case: &Case, judgement: &Judgement) -> String {
        let mut text = verdict_lines(&case.name, self.name_width, judgement);
        self.ends_with_blank_line = false;
        if judgement.is_accepted() {
            return text;
        }
        self.failures += 1;
        if self.failures <= DETAILED_FAILURES {
            text += &details(judgement);
            if judgement.verdict != Verdict::BadCase {
                text += &rerun_line(self.plan.rerun, &case.path);
            }
            text += "\n";
            self.ends_with_blank_line = true;
        }
        text
    }

    fn finish(&mut self, summary: &Summary) -> String {
        let gap = if self.ends_with_blank_line { "" } else { "\n" };
        format!("{gap}{}{}", counts_line(summary), usage_line(summary))
    }
}

fn counts_line(summary: &Summary) -> String {
    let mut text = format!(
        "{} of {} accepted",
        summary.accepted(),
        summary.judged() + summary.skipped
    );
    if summary.interrupted {
        text.insert_str(0, "interrupted: ");
    }
    for (&verdict, count) in &summary.counts {
        if verdict != Verdict::Accepted {
            text += &format!(", {count} {}", verdict.words());
        }
    }
    if summary.skipped > 0 {
        text += &format!(", {} not run", summary.skipped);
    }
    let style = if summary.all_accepted() { GOOD } else { BAD };
    paint(style.bold(), text) + "\n"
}

fn usage_line(summary: &Summary) -> String {
    let Some(slowest) = &summary.slowest else {
        return String::new();
    };
    let mut text = format!(
        "slowest {} ({})",
        show::duration(slowest.time),
        slowest.name
    );
    if let Some(memory) = summary.peak_memory {
        text += &format!(", peak memory {}", show::bytes(memory));
    }
    paint(DIM, text) + "\n"
}

pub fn heading(text: &str) -> String {
    paint(BOLD, text) + "\n"
}

/// Shows one failure in full, on its own.
pub fn failure(name: &str, judgement: &Judgement) -> String {
    verdict_lines(name, 0, judgement) + &details(judgement)
}

/// Shows the verdict with its time and memory, and under those any message and warning.
pub fn verdict_lines(name: &str, name_width: usize, judgement: &Judgement) -> String {
    let style = match judgement.verdict {
        Verdict::Accepted => GOOD,
        verdict if verdict.blames_solution() => BAD.bold(),
        _ => WARNING.bold(),
    };
    let verdict = paint(
        style,
        format!("{:VERDICT_WIDTH$}", judgement.verdict.words()),
    );
    let name = show::escaped(name);
    let mut text = format!("{verdict}  {name}");
    if let Some(usage) = judgement.usage {
        let mut amounts = " ".repeat(name_width.saturating_sub(show::columns(&name)));
        amounts += &format!("  {:>AMOUNT_WIDTH$}", show::duration(usage.time));
        if let Some(memory) = usage.memory {
            amounts += &format!("  {:>AMOUNT_WIDTH$}", show::bytes(memory));
        }
        text += &paint(DIM, amounts);
    }
    text += "\n";
    if !judgement.message.is_empty() {
        text += &format!("  {}\n", show::escaped(&judgement.message));
    }
    text + &labelled("warning", WARNING, judgement.warning.as_slice())
}

/// Shows the excerpt, the attachments and the hints.
pub fn details(judgement: &Judgement) -> String {
    let mut text = judgement
        .excerpt
        .as_ref()
        .map(excerpt::draw)
        .unwrap_or_default();
    for attachment in &judgement.attachments {
        text += &labelled(attachment.topic.label(), DIM, &attachment.lines);
    }
    text + &labelled("hint", WARNING, &judgement.hints)
}

pub fn rerun_line(command: &str, case: &Path) -> String {
    let mut path = case.to_string_lossy().into_owned();
    // A name that starts with a dash would be taken for a flag.
    if path.starts_with('-') {
        path = Path::new(".").join(case).to_string_lossy().into_owned();
    }
    labelled(
        "rerun",
        DIM,
        &[format!("{command} {}", show::shell_quoted(&path))],
    )
}

/// Puts the label before the first line, and lines up the others under that one.
pub fn labelled(label: &str, style: Style, lines: &[String]) -> String {
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        let label = if index == 0 { label } else { "" };
        text += &format!(
            "  {} {}\n",
            paint(style, format!("{label:LABEL_WIDTH$}")),
            show::escaped(line)
        );
    }
    text
}

pub fn without_color(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
