//! The results of `--all`. Each solution is reported as it finishes, so memory use does not grow
//! with the archive.

use crate::verdict::{Judgement, Verdict};
use std::collections::BTreeMap;

pub struct JudgedSolution {
    /// The problem's folder.
    pub name: String,
    pub solution: String,
    /// The judged cases, or why the solution could not be judged.
    pub cases: Result<Vec<JudgedCase>, String>,
    /// Warnings about the folder's files and settings.
    pub warnings: Vec<String>,
}

pub struct JudgedCase {
    pub name: String,
    pub judgement: Judgement,
}

impl JudgedSolution {
    pub fn is_accepted(&self) -> bool {
        self.verdict() == Some(Verdict::Accepted)
    }

    /// Returns the first warning of any case, after that case's name.
    pub fn first_case_warning(&self) -> Option<String> {
        let mut cases = self.cases.iter().flatten();
        cases.find_map(|it| Some(format!("{}: {}", it.name, it.judgement.warning.as_ref()?)))
    }

    pub(super) fn verdict(&self) -> Option<Verdict> {
        Some(self.deciding_case()?.judgement.verdict)
    }

    /// Returns the first case that blames the solution, or else any that failed, or else the
    /// slowest.
    pub(super) fn deciding_case(&self) -> Option<&JudgedCase> {
        let cases = self.cases.as_ref().ok()?;
        let blaming = cases
            .iter()
            .find(|it| it.judgement.verdict.blames_solution());
        blaming
            .or(cases.iter().find(|it| !it.judgement.is_accepted()))
            .or(cases
                .iter()
                .max_by_key(|it| it.judgement.usage.map(|usage| usage.time)))
    }
}

#[derive(Default)]
pub struct ArchiveSummary {
    /// The number of solutions with each verdict. `None` counts those that could not be judged.
    pub counts: BTreeMap<Option<Verdict>, usize>,
    /// The number of sources in other languages, by extension.
    pub skipped: BTreeMap<String, usize>,
    pub interrupted: bool,
}

impl ArchiveSummary {
    pub fn add(&mut self, solution: &JudgedSolution) {
        *self.counts.entry(solution.verdict()).or_default() += 1;
    }

    pub fn total(&self) -> usize {
        self.counts.values().sum()
    }

    pub fn accepted(&self) -> usize {
        self.count_of(Some(Verdict::Accepted))
    }

    pub fn count_of(&self, verdict: Option<Verdict>) -> usize {
        self.counts.get(&verdict).copied().unwrap_or(0)
    }
}
