//! The trait that each format implements.

use super::archive::{ArchiveSummary, JudgedSolution};
use crate::cases::Case;
use crate::value::Signature;
use crate::verdict::{Judgement, Summary};

/// A report on one problem's cases, or on an archive. Each method returns the text to print.
pub trait Report {
    fn start(&mut self, _plan: &Plan) -> String {
        String::new()
    }

    fn case(&mut self, plan: &Plan, case: &Case, judgement: &Judgement) -> String;

    fn finish(&mut self, plan: &Plan, summary: &Summary) -> String;

    /// Reports one solution of an archive.
    fn solution(&mut self, solution: &JudgedSolution) -> String;

    fn finish_archive(&mut self, summary: &ArchiveSummary) -> String;

    /// Reports a run that judged nothing. The error is also printed to standard error.
    fn build_error(&mut self, _headline: &str, _details: &str) -> String {
        String::new()
    }

    /// Returns whether the report has a place for the subject and for warnings.
    fn has_room_for_notes(&self) -> bool {
        true
    }
}

/// What is about to be judged.
pub struct Plan<'a> {
    /// This says what the solution is, and how it is called.
    pub subject: &'a str,
    pub cases: &'a [Case],
    pub rerun: &'a Rerun,
    /// This is what the user types to start this program.
    pub program: &'a str,
    /// A program has none.
    pub signature: Option<&'a Signature>,
    /// A case is all that the solution reads, since no interactor talks to it.
    pub has_fixed_inputs: bool,
}

/// The commands that a report offers for a failed case, each without the case's path.
#[derive(Clone, Default)]
pub struct Rerun {
    /// Judges the case again.
    pub judge: String,
    /// Runs it, and shows all that the solution prints.
    pub inspect: String,
}
