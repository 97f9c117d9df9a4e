//! The report of `stress`: the failure that it saved, or that it found none.

use super::style::{GOOD, paint};
use super::{human, json};
use crate::text::show;
use crate::verdict::Judgement;
use serde_json::json;
use std::path::{Path, PathBuf};

pub struct StressReport<'a> {
    pub seed: u64,
    pub runs: usize,
    /// This is the file of the new case, and the judgement on it.
    pub saved: Option<(PathBuf, &'a Judgement)>,
}

impl StressReport<'_> {
    pub fn for_people(&self, runs_and_rate: &str, rerun: &str) -> String {
        let Some((path, judgement)) = &self.saved else {
            return paint(GOOD.bold(), format!("no failure in {runs_and_rate}")) + "\n";
        };
        let failure = human::failure(&case_name(path), judgement);
        let rerun = human::rerun_line(rerun, path);
        let path = show::escaped(path.display().to_string());
        format!("{failure}{rerun}\nfound after {runs_and_rate}, and saved as {path}\n")
    }

    pub fn as_json(&self) -> String {
        let failure = match &self.saved {
            Some((path, judgement)) => {
                json!({ "name": case_name(path), "verdict": judgement.verdict, "warning": judgement.warning })
            }
            None => json!(null),
        };
        let report = json!({
            "version": json::VERSION,
            "seed": self.seed,
            "runs": self.runs,
            "failure": failure,
        });
        json::encode(&report) + "\n"
    }
}

fn case_name(input_file: &Path) -> String {
    input_file
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
