//! The rules of another judge's package that `problem.toml` has no key for.

use super::kattis_cases::{CaseSettings, KattisCases};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The rules of a package for which `problem.toml` has no key.
#[derive(Clone, Debug, Default)]
pub struct Package {
    /// This is the package's main file of settings.
    pub file: PathBuf,
    /// The checker or the interactor gets this much time, and this many bytes of memory and output.
    pub checker_time: Option<Duration>,
    pub checker_memory: Option<u64>,
    pub checker_output: Option<u64>,
    /// The compiler gets this much time, and this many bytes of memory.
    pub build_time: Option<Duration>,
    pub build_memory: Option<u64>,
    /// A solution's source may have this many bytes.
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

    /// Returns the arguments that the referee gets for an input that is no case of the package.
    pub fn default_checker_arguments(&self) -> Vec<String> {
        self.kattis_cases
            .as_ref()
            .map(|cases| cases.usual_arguments.clone())
            .unwrap_or_default()
    }
}
