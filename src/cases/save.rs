//! Saves new cases, and never over an old one.

use super::{Answer, Input, find};
use crate::text::file;
use anyhow::Result;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Writes cases as `PREFIX-N.in` and `.out`, each under the first free N.
pub struct CaseSaver<'a> {
    folder: &'a Path,
    prefix: &'a str,
    /// These are in lower case, since some file systems do not tell upper from lower case.
    taken_names: HashSet<String>,
    last_number: usize,
}

impl<'a> CaseSaver<'a> {
    pub fn new(folder: &'a Path, prefix: &'a str) -> CaseSaver<'a> {
        let cases = find(folder).unwrap_or_default();
        CaseSaver {
            folder,
            prefix,
            taken_names: cases.iter().map(|case| case.name.to_lowercase()).collect(),
            last_number: 0,
        }
    }

    /// Writes one case, and returns the path of its input.
    pub fn save(&mut self, input: &Input, expected: Option<&Answer>) -> Result<PathBuf> {
        let path = self.folder.join(self.next_free_name()).with_extension("in");
        file::create(&path, &input.to_bytes())?;
        if let Some(expected) = expected
            && let Err(error) = file::create(&path.with_extension("out"), &expected.to_bytes())
        {
            // Half a case would be judged as one with no expected answer.
            let _ = std::fs::remove_file(&path);
            return Err(error);
        }
        Ok(path)
    }

    fn next_free_name(&mut self) -> String {
        loop {
            self.last_number += 1;
            let name = format!("{}-{}", self.prefix, self.last_number);
            if !self.taken_names.contains(&name) {
                return name;
            }
        }
    }
}
