//! Reads the rules of another judge's problem *package*, where it has no `problem.toml`.
//!
//! A package is followed whole or not at all. One with a rule that we lack is refused by the name
//! of that rule, since judging by the other rules alone could give a false verdict.

mod kattis;
mod kattis_cases;
mod library_checker;
mod yaml;

use super::{CompareSettings, SettingsFile};
use crate::cases;
use anyhow::Result;
use kattis_cases::KattisCases;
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
    kattis_cases: Option<KattisCases>,
}

/// How a package wants one case to be checked.
pub struct CaseSettings {
    pub compare: CompareSettings,
    /// These follow the usual arguments of the checker or the interactor.
    pub checker_arguments: Vec<String>,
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

/// Returns the settings of the package that a folder belongs to, or else no settings at all.
pub fn read(cases_folder: &Path) -> Result<SettingsFile> {
    if let Some(package) = cases::kattis_package_of(cases_folder) {
        return kattis::read(&package, cases_folder);
    }
    library_checker::read(cases_folder)
}
