//! Works out how each case of a Kattis package is checked.
//!
//! The validator's arguments are set for a group, which is a folder of cases, or for one case. The
//! nearest setting wins. Where the package has no validator of its own, those arguments say how the
//! output is compared.

use super::yaml::{YamlFile, refusal};
use crate::compare::Whitespace;
use crate::problem::settings::CompareSettings;
use crate::problem::settings::units::Margin;
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

/// Keys for the validator's arguments, across versions of the format.
const ARGUMENT_KEYS: [&str; 2] = ["output_validator_args", "output_validator_flags"];

#[derive(Clone, Debug)]
pub struct KattisCases {
    /// The canonical path of the package's `data` folder.
    data: PathBuf,
    has_own_validator: bool,
    /// Arguments from `problem.yaml`, which precede a group's.
    common_arguments: Vec<String>,
    /// All the arguments for a new case in the cases folder.
    pub default_arguments: Vec<String>,
}

impl KattisCases {
    pub fn read(
        package: &Path,
        problem: &YamlFile,
        has_own_validator: bool,
        cases_folder: &Path,
    ) -> Result<KattisCases> {
        let mut cases = KattisCases {
            data: package.join("data").canonicalize()?,
            has_own_validator,
            common_arguments: problem.words("validator_flags")?.unwrap_or_default(),
            default_arguments: Vec::new(),
        };
        let from_group = cases.group_arguments(cases_folder)?;
        cases.default_arguments = [&cases.common_arguments[..], &from_group].concat();
        Ok(cases)
    }

    pub fn default_comparison(&self) -> Result<CompareSettings> {
        self.comparison(&self.default_arguments)
    }

    pub fn settings_for(&self, inputs: &[&Path]) -> Result<Vec<CaseSettings>> {
        let mut groups: HashMap<&Path, Vec<String>> = HashMap::new();
        let mut settings = Vec::new();
        for input in inputs {
            let files = input.with_extension("files");
            if files.is_dir() {
                return Err(refusal(&files, "files that a submission reads"));
            }
            let folder = input.parent().unwrap_or(Path::new(""));
            if !groups.contains_key(folder) {
                groups.insert(folder, self.group_arguments(folder)?);
            }
            let from_case = arguments_in(input.with_extension("yaml"))?;
            let nearest = from_case.as_ref().unwrap_or(&groups[folder]);
            let arguments = [&self.common_arguments[..], nearest].concat();
            settings.push(CaseSettings {
                compare: self.comparison(&arguments)?,
                checker_arguments: arguments,
            });
        }
        Ok(settings)
    }

    /// Reads the files of a group and of all those above it, since any of them may be refused.
    fn group_arguments(&self, folder: &Path) -> Result<Vec<String>> {
        let folder = folder.join(".").canonicalize()?;
        let mut nearest = None;
        for group in folder
            .ancestors()
            .take_while(|group| group.starts_with(&self.data))
        {
            for name in GROUP_FILES {
                nearest = nearest.or(arguments_in(group.join(name))?);
            }
        }
        Ok(nearest.unwrap_or_default())
    }

    /// Reads the arguments as Kattis's default validator does.
    fn comparison(&self, arguments: &[String]) -> Result<CompareSettings> {
        let mut compare = CompareSettings {
            compare: Some(Whitespace::Tokens),
            ignore_case: true,
            ..CompareSettings::default()
        };
        if self.has_own_validator {
            return Ok(compare);
        }
        let mut words = arguments.iter();
        while let Some(flag) = words.next() {
            match flag.as_str() {
                "case_sensitive" => compare.ignore_case = false,
                "space_change_sensitive" => compare.compare = Some(Whitespace::Exact),
                "float_tolerance" => compare.tolerance = Some(margin(flag, words.next())?),
                "float_absolute_tolerance" => {
                    compare.abs_tolerance = Some(margin(flag, words.next())?)
                }
                "float_relative_tolerance" => {
                    compare.rel_tolerance = Some(margin(flag, words.next())?)
                }
                _ => return Err(refusal(&self.data, &format!("the validator flag `{flag}`"))),
            }
        }
        Ok(compare)
    }
}

fn margin(flag: &str, number: Option<&String>) -> Result<Margin> {
    let margin = number.and_then(|number| number.parse().ok());
    margin.with_context(|| format!("the package's validator flag `{flag}` needs a number after it"))
}

/// Reads the validator's arguments from the file of a group or a case, if it sets them.
fn arguments_in(path: PathBuf) -> Result<Option<Vec<String>>> {
    let yaml = YamlFile::read(path)?;
    if yaml.has_word("grading", "custom")? {
        return Err(refusal(&yaml.path, "a grader"));
    }
    if !yaml.words("args")?.unwrap_or_default().is_empty() {
        return Err(refusal(&yaml.path, "arguments for a submission"));
    }
    for key in ARGUMENT_KEYS {
        // The legacy format may also give a map of the validator's name and its flags.
        match yaml.get(key) {
            Some(value) if value.is_hash() => return yaml.words(&format!("{key}.flags")),
            Some(_) => return yaml.words(key),
            None => {}
        }
    }
    Ok(None)
}

/// How a package wants one case to be checked.
pub struct CaseSettings {
    pub compare: CompareSettings,
    /// Extra arguments for the checker or interactor, after those of its protocol.
    pub checker_arguments: Vec<String>,
}
