//! The report for `--watch` at a terminal, which stays within one screen.
//!
//! The first failure is shown at once. The other cases wait for the summary, and get the rows that
//! are left.

use super::archive::{ArchiveSummary, JudgedSolution};
use super::human::{self, HumanReport};
use super::{Plan, Report, lines, screen};
use crate::cases::Case;
use crate::verdict::{Judgement, Summary};

/// Rows reserved for the summary, including one for the other cases and a blank one.
const SUMMARY_ROWS: usize = 4;

pub struct WatchedReport {
    inner: HumanReport,
    rows_left: usize,
    has_shown_failure: bool,
    /// Lines for the failed and the accepted cases that have not been shown yet.
    failed: String,
    accepted: String,
}

impl WatchedReport {
    pub fn new(rows: usize) -> WatchedReport {
        WatchedReport {
            inner: HumanReport::default(),
            rows_left: rows,
            has_shown_failure: false,
            failed: String::new(),
            accepted: String::new(),
        }
    }

    /// Returns as much of `text` as fits while leaving `to_leave` rows free.
    fn take_rows(&mut self, text: &str, to_leave: usize) -> String {
        let shown = screen::fitted(text, self.rows_left.saturating_sub(to_leave));
        self.rows_left = self.rows_left.saturating_sub(screen::rows_of(&shown));
        shown
    }
}

impl Report for WatchedReport {
    fn start(&mut self, plan: &Plan) -> String {
        let heading = self.inner.start(plan);
        self.take_rows(&heading, 0)
    }

    fn case(&mut self, plan: &Plan, case: &Case, judgement: &Judgement) -> String {
        self.inner.case(plan, case, judgement);
        if judgement.is_accepted() {
            self.accepted += &self.inner.verdict_lines(case, judgement);
        } else if self.has_shown_failure {
            self.failed += &lines::verdict_line(&case.name, self.inner.name_width, judgement);
        } else {
            self.has_shown_failure = true;
            let failure = self.inner.failure_in_full(plan, case, judgement);
            return self.take_rows(&failure, SUMMARY_ROWS);
        }
        String::new()
    }

    fn finish(&mut self, plan: &Plan, summary: &Summary) -> String {
        let totals = format!("\n{}", human::totals(summary));
        let others = match self.inner.advice_if_nothing_fits(plan) {
            Some(advice) => advice,
            None => format!("{}{}", self.failed, self.accepted),
        };
        self.take_rows(&others, screen::rows_of(&totals)) + &totals
    }

    fn solution(&mut self, solution: &JudgedSolution) -> String {
        self.inner.solution(solution)
    }

    fn finish_archive(&mut self, summary: &ArchiveSummary) -> String {
        self.inner.finish_archive(summary)
    }
}
