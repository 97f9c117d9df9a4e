//! JUnit XML, for CI systems. A verdict on the solution is a failure, and any other an error.

use super::{Plan, Report, human};
use crate::cases::Case;
use crate::text::show;
use crate::verdict::{Judgement, Summary};

pub struct Junit<'a> {
    plan: Plan<'a>,
    /// The counts come first in the file, so the cases wait here.
    body: String,
}

impl<'a> Junit<'a> {
    pub fn new(plan: Plan<'a>) -> Junit<'a> {
        Junit {
            plan,
            body: String::new(),
        }
    }
}

/// `show::escaped` removes every character that XML forbids.
fn xml(text: &str) -> String {
    show::escaped(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

impl Report for Junit<'_> {
    fn case(&mut self, case: &Case, judgement: &Judgement) -> String {
        let time = judgement.usage.unwrap_or_default().time.as_secs_f64();
        self.body += &format!(
            r#"    <testcase name="{}" classname="prejudge" time="{time:.6}">"#,
            xml(&case.name)
        );
        if !judgement.is_accepted() {
            let tag = if judgement.verdict.blames_solution() {
                "failure"
            } else {
                "error"
            };
            let details = anstream::adapter::strip_str(&human::details(judgement)).to_string();
            let details: Vec<String> = details.lines().map(xml).collect();
            let (verdict, message) = (
                judgement.verdict.words().replace(' ', "_"),
                xml(&judgement.message),
            );
            self.body += &format!(
                r#"<{tag} type="{verdict}" message="{message}">{}</{tag}>"#,
                details.join("\n")
            );
        }
        if let Some(warning) = &judgement.warning {
            self.body += &format!("<system-err>{}</system-err>", xml(warning));
        }
        self.body += "</testcase>\n";
        String::new()
    }

    fn finish(&mut self, summary: &Summary) -> String {
        for case in &self.plan.cases[summary.judged()..] {
            self.body += &format!(
                "    <testcase name=\"{}\" classname=\"prejudge\"><skipped/></testcase>\n",
                xml(&case.name)
            );
        }
        let failures: usize = summary
            .counts
            .iter()
            .filter(|(verdict, _)| verdict.blames_solution())
            .map(|(_, count)| count)
            .sum();
        let errors = summary.judged() - summary.accepted() - failures;
        let counts = format!(
            r#"tests="{}" failures="{failures}" errors="{errors}""#,
            self.plan.cases.len()
        );
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites {counts}>
  <testsuite name="{}" {counts} skipped="{}">
{}  </testsuite>
</testsuites>
"#,
            xml(self.plan.subject),
            summary.skipped,
            self.body,
        )
    }
}
