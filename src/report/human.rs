//! The report for people: a line for a pass, and a few for a failure.

use super::{BAD, DIM, GOOD, Plan, Report, WARNING, excerpt, paint};
use crate::cases::Case;
use crate::text::show;
use crate::verdict::{Judgement, Summary, Verdict};
use anstyle::Style;
use std::path::Path;

/// After this many failures, the others get their message alone.
const DETAILED_FAILURES: usize = 10;
const WIDEST_NAME: usize = 43;

pub struct Human<'a> {
    plan: Plan<'a>,
    name_width: usize,
    failures: usize,
    /// The last case left a blank line after itself.
    is_spaced: bool,
}

impl<'a> Human<'a> {
    pub fn new(plan: Plan<'a>) -> Human<'a> {
        let widest = plan
            .cases
            .iter()
            .map(|case| show::columns(&case.name))
            .max();
        Human {
            plan,
            name_width: widest.unwrap_or(0).min(WIDEST_NAME),
            failures: 0,
            is_spaced: true,
        }
    }
}

impl Report for Human<'_> {
    fn start(&mut self) -> String {
        heading(&format!(
            "{}, {}",
            self.plan.subject,
            show::counted(self.plan.cases.len(), "case")
        )) + "\n"
    }

    fn case(&mut self, case: &Case, judgement: &Judgement) -> String {
        self.failures += usize::from(!judgement.is_accepted());
        let mut text = headline(&case.name, self.name_width, judgement);
        self.is_spaced = !judgement.is_accepted() && self.failures <= DETAILED_FAILURES;
        if self.is_spaced {
            text += &details(judgement);
            if judgement.verdict != Verdict::BadCase {
                text += &rerun_line(self.plan.rerun, &case.path);
            }
            text += "\n";
        }
        text
    }

    fn finish(&mut self, summary: &Summary) -> String {
        let mut counts = vec![format!(
            "{} of {} accepted",
            summary.accepted(),
            summary.judged() + summary.skipped
        )];
        let failures = summary
            .counts
            .iter()
            .filter(|(verdict, _)| **verdict != Verdict::Accepted);
        counts.extend(failures.map(|(verdict, count)| format!("{count} {}", verdict.words())));
        counts.extend((summary.skipped > 0).then(|| format!("{} not run", summary.skipped)));
        let slowest = summary
            .slowest
            .as_ref()
            .map(|crate::verdict::SlowestCase { time, name }| {
                format!("slowest {} ({name})", show::duration(*time))
            });
        let memory = summary
            .peak_memory
            .map(|memory| format!("peak memory {}", show::bytes(memory)));
        let usage: Vec<String> = slowest.into_iter().chain(memory).collect();
        let style = if summary.all_accepted() { GOOD } else { BAD };
        let opening = if summary.interrupted {
            "interrupted: "
        } else {
            ""
        };
        let usage = if usage.is_empty() {
            String::new()
        } else {
            paint(DIM, usage.join(", ")) + "\n"
        };
        let gap = if self.is_spaced { "" } else { "\n" };
        format!(
            "{gap}{}\n{usage}",
            paint(style.bold(), opening.to_owned() + &counts.join(", "))
        )
    }
}

pub fn heading(text: &str) -> String {
    paint(Style::new().bold(), text) + "\n"
}

/// The verdict, time and memory, and under them any message and warning.
pub fn headline(name: &str, name_width: usize, judgement: &Judgement) -> String {
    let style = match judgement.verdict {
        Verdict::Accepted => GOOD,
        verdict if verdict.blames_solution() => BAD.bold(),
        _ => WARNING.bold(),
    };
    let name = show::escaped(name);
    let mut text = format!(
        "{}  {name}",
        paint(style, format!("{:13}", judgement.verdict.words()))
    );
    if let Some(usage) = judgement.usage {
        let padding = " ".repeat(name_width.saturating_sub(show::columns(&name)));
        let memory = usage
            .memory
            .map(|memory| format!("  {:>8}", show::bytes(memory)))
            .unwrap_or_default();
        text += &paint(
            DIM,
            format!("{padding}  {:>8}{memory}", show::duration(usage.time)),
        );
    }
    text += "\n";
    if !judgement.message.is_empty() {
        text += &format!("  {}\n", show::escaped(&judgement.message));
    }
    text + &labelled("warning", WARNING, judgement.warning.as_slice())
}

pub fn details(judgement: &Judgement) -> String {
    let mut text = judgement
        .excerpt
        .as_ref()
        .map(excerpt::draw)
        .unwrap_or_default();
    for crate::verdict::Attachment { topic, lines } in &judgement.attachments {
        text += &labelled(topic.label(), DIM, lines);
    }
    text + &labelled("hint", WARNING, &judgement.hints)
}

pub fn rerun_line(command: &str, case: &Path) -> String {
    // A name that starts with a dash would be taken for a flag.
    let path = if case.to_string_lossy().starts_with('-') {
        Path::new(".").join(case)
    } else {
        case.to_owned()
    };
    labelled(
        "rerun",
        DIM,
        &[format!(
            "{command} {}",
            show::shell_quoted(&path.to_string_lossy())
        )],
    )
}

fn labelled(label: &str, style: Style, lines: &[String]) -> String {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    let line = |(label, line)| {
        format!(
            "  {} {}\n",
            paint(style, format!("{label:8}")),
            show::escaped(line)
        )
    };
    labels.zip(lines).map(line).collect()
}
