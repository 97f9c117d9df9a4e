//! What `stress` found.

use super::{GOOD, human, json, paint};
use crate::stress::Hunt;
use crate::text::show;
use crate::verdict::Judgement;
use serde_json::json;
use std::path::Path;

pub struct Outcome<'a> {
    pub hunt: &'a Hunt,
    /// Where its failure's input went.
    pub saved: Option<&'a Path>,
}

impl Outcome<'_> {
    fn failure(&self) -> Option<(String, &Path, &Judgement)> {
        let name = self.saved?.file_stem()?.to_string_lossy().into_owned();
        Some((name, self.saved?, &self.hunt.failure.as_ref()?.judgement))
    }

    pub fn for_people(&self, tally: &str, rerun: &str) -> String {
        let Some((name, path, judgement)) = self.failure() else {
            return paint(GOOD.bold(), format!("no failure in {tally}")) + "\n";
        };
        let shown = human::headline(&name, 0, judgement)
            + &human::details(judgement)
            + &human::rerun_line(rerun, path);
        let place = show::escaped(path.display().to_string());
        format!("{shown}\nfound after {tally}, and saved as {place}\n")
    }

    pub fn as_json(&self) -> String {
        let Hunt { seed, runs, .. } = self.hunt;
        let failure = self
            .failure()
            .map(|(name, _, judgement)| json!({ "name": name, "verdict": judgement.verdict }));
        let report = json!({ "version": 1, "seed": seed, "runs": runs, "failure": failure });
        json::encode(&report) + "\n"
    }
}
