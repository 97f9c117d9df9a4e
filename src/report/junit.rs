//! The JUnit XML report, for CI systems.
//!
//! A verdict that blames the solution is a `failure`, and any other except `accepted` is an
//! `error`.

use super::archive::{ArchiveSummary, JudgedSolution};
use super::style::without_color;
use super::{Plan, Report, lines};
use crate::cases::Case;
use crate::text::show;
use crate::verdict::{Judgement, Summary};

const PROLOG: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

#[derive(Default)]
pub struct JunitReport {
    suite: Suite,
    has_solutions: bool,
}

/// A test suite. Its counts come first in the file, so its cases are buffered until the end.
#[derive(Default)]
struct Suite {
    test_cases: String,
    tests: usize,
    failures: usize,
    errors: usize,
    skipped: usize,
}

impl Report for JunitReport {
    fn case(&mut self, _: &Plan, case: &Case, judgement: &Judgement) -> String {
        self.suite.add(&case.name, judgement);
        String::new()
    }

    fn finish(&mut self, plan: &Plan, summary: &Summary) -> String {
        for case in &plan.cases[summary.judged()..] {
            self.suite.skipped += 1;
            self.suite.add_element(&case.name, "", "<skipped/>");
        }
        self.suite.to_file(plan.subject)
    }

    fn solution(&mut self, solution: &JudgedSolution) -> String {
        let mut suite = Suite::default();
        match &solution.cases {
            Ok(cases) => {
                for case in cases {
                    suite.add(&case.name, &case.judgement);
                }
            }
            Err(error) => {
                let (headline, details) = error.split_once('\n').unwrap_or((error, ""));
                suite.add_build_error(headline, details);
            }
        }
        let element = suite.to_element(&solution.solution);
        if std::mem::replace(&mut self.has_solutions, true) {
            element
        } else {
            format!("{PROLOG}\n<testsuites>\n{element}")
        }
    }

    fn finish_archive(&mut self, _: &ArchiveSummary) -> String {
        "</testsuites>\n".to_owned()
    }

    /// Reports the build as the only test, since a CI system takes a missing file for no tests.
    fn build_error(&mut self, headline: &str, details: &str) -> String {
        self.suite.add_build_error(headline, details);
        self.suite.to_file("build")
    }
}

impl Suite {
    fn add(&mut self, name: &str, judgement: &Judgement) {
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
        let seconds = judgement.usage.unwrap_or_default().time.as_secs_f64();
        self.add_element(name, &format!(r#" time="{seconds:.6}""#), &content);
    }

    fn add_build_error(&mut self, headline: &str, details: &str) {
        self.errors += 1;
        let headline = escaped(headline);
        let details = Vec::from_iter(details.lines().map(escaped)).join("\n");
        let error = format!(r#"<error type="build_error" message="{headline}">{details}</error>"#);
        self.add_element("build", "", &error);
    }

    fn add_element(&mut self, name: &str, attributes: &str, content: &str) {
        self.tests += 1;
        let name = escaped(name);
        self.test_cases += &format!(
            "    <testcase name=\"{name}\" classname=\"prejudge\"{attributes}>{content}</testcase>\n"
        );
    }

    fn counts(&self) -> String {
        let (tests, failures, errors) = (self.tests, self.failures, self.errors);
        format!(r#"tests="{tests}" failures="{failures}" errors="{errors}""#)
    }

    fn to_element(&self, name: &str) -> String {
        let (name, counts, skipped) = (escaped(name), self.counts(), self.skipped);
        let opening = format!(r#"<testsuite name="{name}" {counts} skipped="{skipped}">"#);
        format!("  {opening}\n{}  </testsuite>\n", self.test_cases)
    }

    fn to_file(&self, name: &str) -> String {
        let (counts, suite) = (self.counts(), self.to_element(name));
        format!("{PROLOG}\n<testsuites {counts}>\n{suite}</testsuites>\n")
    }
}

fn element(tag: &str, judgement: &Judgement) -> String {
    let verdict = judgement.verdict.label().replace(' ', "_");
    let message = escaped(&judgement.message);
    let details: Vec<String> = without_color(&lines::details(judgement))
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
    show::escaped_prose(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
