//! Saves new cases without overwriting existing ones.

use super::layout::expected_path;
use super::{Answer, Input, find};
use crate::text::file;
use anyhow::Result;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// How new cases are named.
#[derive(Clone, Copy)]
pub enum Naming<'a> {
    /// `PREFIX-N.in` and `PREFIX-N.out`.
    Prefix(&'a str),
    /// `STEM_inputN.txt` and `STEM_outputN.txt`, which apply only to the source with that stem.
    Owner(&'a str),
}

/// Writes cases, each under the first free number.
pub struct CaseSaver<'a> {
    folder: &'a Path,
    naming: Naming<'a>,
    /// Existing case names, in lower case because some file systems ignore case.
    taken_names: HashSet<String>,
    last_number: usize,
}

impl<'a> CaseSaver<'a> {
    pub fn new(folder: &'a Path, naming: Naming<'a>) -> CaseSaver<'a> {
        let cases = find(folder).unwrap_or_default();
        CaseSaver {
            folder,
            naming,
            taken_names: cases.iter().map(|case| case.name.to_lowercase()).collect(),
            last_number: 0,
        }
    }

    /// Writes one case, and returns the path of its input.
    pub fn save(&mut self, input: &Input, expected: Option<&Answer>) -> Result<PathBuf> {
        let path = self.next_free_path();
        file::create(&path, &input.to_bytes())?;
        if let Some(expected) = expected
            && let Err(error) = file::create(&expected_path(&path), &expected.to_bytes())
        {
            // Half a case would be judged as one with no expected answer.
            let _ = std::fs::remove_file(&path);
            return Err(error);
        }
        Ok(path)
    }

    fn next_free_path(&mut self) -> PathBuf {
        loop {
            self.last_number += 1;
            let (name, extension) = match self.naming {
                Naming::Prefix(prefix) => (format!("{prefix}-{}", self.last_number), "in"),
                Naming::Owner(stem) => (format!("{stem}_input{}", self.last_number), "txt"),
            };
            if !self.taken_names.contains(&name.to_lowercase()) {
                return self.folder.join(format!("{name}.{extension}"));
            }
        }
    }
}
