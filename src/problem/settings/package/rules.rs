//! The rules of another judge's package that `problem.toml` has no key for.

use super::kattis_cases::{CaseSettings, KattisCases};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A package's own limits and rules. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Package {
    /// The package's main settings file.
    pub file: PathBuf,
    /// Limits of the checker or interactor. Memory and output are in bytes.
    pub checker_time: Option<Duration>,
    pub checker_memory: Option<u64>,
    pub checker_output: Option<u64>,
    /// Limits of the compiler. Memory is in bytes.
    pub build_time: Option<Duration>,
    pub build_memory: Option<u64>,
    /// Maximum size of a solution's source, in bytes.
    pub source_size: Option<u64>,
    pub counts_memory_limit_as_crash: bool,
    pub(super) kattis_cases: Option<KattisCases>,
}

impl Package {
    /// Returns the settings for each of these input files, if they can differ between cases.
    pub fn settings_for(&self, inputs: &[&Path]) -> Result<Option<Vec<CaseSettings>>> {
        match &self.kattis_cases {
            Some(cases) => Ok(Some(cases.settings_for(inputs)?)),
            None => Ok(None),
        }
    }

    /// Returns the checker's or interactor's arguments for an input that is not a case of the
    /// package.
    pub fn default_checker_arguments(&self) -> Vec<String> {
        self.kattis_cases
            .as_ref()
            .map(|cases| cases.default_arguments.clone())
            .unwrap_or_default()
    }
}
