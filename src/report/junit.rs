//! The JUnit XML report, for CI systems.
//!
//! A verdict that blames the solution is a `failure`, and any other that is no pass is an `error`.

use super::{Plan, Report, human};
use crate::cases::Case;
use crate::text::show;
use crate::verdict::{Judgement, Summary};

pub struct JunitReport<'a> {
    plan: Plan<'a>,
    /// The counts come first in the file, so the cases wait here until the end.
    test_cases: String,
    failures: usize,
    errors: usize,
}

impl<'a> JunitReport<'a> {
    pub fn new(plan: Plan<'a>) -> JunitReport<'a> {
        JunitReport {
            plan,
            test_cases: String::new(),
            failures: 0,
            errors: 0,
        }
    }
}

impl Report for JunitReport<'_> {
    fn case(&mut self, case: &Case, judgement: &Judgement) -> String {
        let mut content = String::new();
        if judgement.verdict.blames_solution() {
            self.failures += 1;
            content += &element("failure", judgement);
        } else if !judgement.is_accepted() {
            self.errors += 1;
            content += &element("error", judgement);
        }
        if let Some(warning) = &judgement.warning {
            content += &format!("<system-err>{}</system-err>", escaped(warning));
        }
        let name = escaped(&case.name);
        let seconds = judgement.usage.unwrap_or_default().time.as_secs_f64();
        self.test_cases += &format!(
            "    <testcase name=\"{name}\" classname=\"prejudge\" time=\"{seconds:.6}\">{content}</testcase>\n"
        );
        String::new()
    }

    fn finish(&mut self, summary: &Summary) -> String {
        for case in &self.plan.cases[summary.judged()..] {
            let name = escaped(&case.name);
            self.test_cases += &format!(
                "    <testcase name=\"{name}\" classname=\"prejudge\"><skipped/></testcase>\n"
            );
        }
        let JunitReport {
            plan,
            test_cases,
            failures,
            errors,
        } = self;
        let counts = format!(
            r#"tests="{}" failures="{failures}" errors="{errors}""#,
            plan.cases.len()
        );
        let (subject, skipped) = (escaped(plan.subject), summary.skipped);
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites {counts}>
  <testsuite name="{subject}" {counts} skipped="{skipped}">
{test_cases}  </testsuite>
</testsuites>
"#
        )
    }
}

/// Writes a report whose one test is the build.
pub fn report_of_error(headline: &str, details: &str) -> String {
    let headline = escaped(headline);
    let details: Vec<String> = details.lines().map(escaped).collect();
    let details = details.join("\n");
    let counts = r#"tests="1" failures="0" errors="1""#;
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites {counts}>
  <testsuite name="build" {counts} skipped="0">
    <testcase name="build" classname="prejudge"><error type="build_error" message="{headline}">{details}</error></testcase>
  </testsuite>
</testsuites>
"#
    )
}

fn element(tag: &str, judgement: &Judgement) -> String {
    let verdict = judgement.verdict.words().replace(' ', "_");
    let message = escaped(&judgement.message);
    let details: Vec<String> = human::without_color(&human::details(judgement))
        .lines()
        .map(escaped)
        .collect();
    format!(
        r#"<{tag} type="{verdict}" message="{message}">{}</{tag}>"#,
        details.join("\n")
    )
}

/// Escapes one line. `show::escaped` has already replaced every character that XML forbids.
fn escaped(text: &str) -> String {
    show::escaped(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
