//! The report for `--watch` at a terminal, which stays within one screen.
//!
//! The first failure is shown at once. The other cases wait for the summary, and get the rows that
//! are left.

use super::archive::{ArchiveSummary, JudgedSolution};
use super::human::{self, HumanReport};
use super::{Plan, Report, lines, screen};
use crate::cases::Case;
use crate::verdict::{Judgement, Summary};

/// The summary needs this many rows, with one for the other cases and a blank one.
const ROWS_FOR_ENDING: usize = 4;

pub struct WatchedReport {
    whole: HumanReport,
    rows_left: usize,
    has_shown_failure: bool,
    /// These have a line for each case that has not been shown.
    failed: String,
    accepted: String,
}

impl WatchedReport {
    pub fn new(rows: usize) -> WatchedReport {
        WatchedReport {
            whole: HumanReport::default(),
            rows_left: rows,
            has_shown_failure: false,
            failed: String::new(),
            accepted: String::new(),
        }
    }

    /// Returns as much of a text as leaves some rows free.
    fn take_rows(&mut self, text: &str, to_leave: usize) -> String {
        let shown = screen::fitted(text, self.rows_left.saturating_sub(to_leave));
        self.rows_left = self.rows_left.saturating_sub(screen::rows_of(&shown));
        shown
    }
}

impl Report for WatchedReport {
    fn start(&mut self, plan: &Plan) -> String {
        let heading = self.whole.start(plan);
        self.take_rows(&heading, 0)
    }

    fn case(&mut self, plan: &Plan, case: &Case, judgement: &Judgement) -> String {
        self.whole.case(plan, case, judgement);
        if judgement.is_accepted() {
            self.accepted += &self.whole.verdict_lines(case, judgement);
        } else if self.has_shown_failure {
            self.failed += &lines::verdict_line(&case.name, self.whole.name_width, judgement);
        } else {
            self.has_shown_failure = true;
            let failure = self.whole.failure_in_full(plan, case, judgement);
            return self.take_rows(&failure, ROWS_FOR_ENDING);
        }
        String::new()
    }

    fn finish(&mut self, plan: &Plan, summary: &Summary) -> String {
        let totals = format!("\n{}", human::totals(summary));
        let others = match self.whole.advice_if_nothing_fits(plan) {
            Some(advice) => advice,
            None => format!("{}{}", self.failed, self.accepted),
        };
        self.take_rows(&others, screen::rows_of(&totals)) + &totals
    }

    fn solution(&mut self, solution: &JudgedSolution) -> String {
        self.whole.solution(solution)
    }

    fn finish_archive(&mut self, summary: &ArchiveSummary) -> String {
        self.whole.finish_archive(summary)
    }
}
