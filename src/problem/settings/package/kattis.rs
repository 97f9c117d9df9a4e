//! Reads a Kattis package's `problem.yaml`, in the legacy format or in a later one.

use super::kattis_cases::KattisCases;
use super::rules::Package;
use super::yaml::{YamlFile, refusal};
use crate::judge::Protocol;
use crate::problem::settings::for_problem::LimitSettings;
use crate::problem::settings::units::{ByteSize, Time};
use crate::problem::settings::{CommandLine, SettingsFile};
use crate::text::encoding;
use anyhow::{Result, anyhow, bail};
use std::path::{Path, PathBuf};

const KNOWN_VERSIONS: [&str; 6] = [
    "legacy",
    "legacy-icpc",
    "2023-07-draft",
    "2023-07",
    "2025-09-draft",
    "2025-09",
];

/// Scores are not added up, so a scoring problem gets a verdict for each case like any other.
const SUPPORTED_TYPES: [&str; 3] = ["pass-fail", "scoring", "interactive"];
const SUPPORTED_VALIDATION: [&str; 4] = ["default", "custom", "score", "interactive"];

/// Folders whose contents we cannot run, with a description of each.
const REFUSED_FOLDERS: [(&str, &str); 3] = [
    ("graders", "a grader"),
    ("include", "files that are added to a submission"),
    ("static_validator", "a static validator"),
];

/// The memory limit that the format calls the typical default.
const DEFAULT_MEMORY: ByteSize = ByteSize(2048 << 20);

pub fn read(package: &Path, cases_folder: &Path) -> Result<SettingsFile> {
    let yaml = YamlFile::read(package.join("problem.yaml"))?;
    refuse_unsupported(package, &yaml)?;
    let validator = output_validator(package, &yaml)?;
    let cases = KattisCases::read(package, &yaml, validator.is_some(), cases_folder)?;

    let mut file = SettingsFile::default();
    file.problem.compare = cases.default_comparison()?;
    file.problem.limits = LimitSettings {
        time_limit: time_limit(package, &yaml)?,
        memory_limit: Some(yaml.amount("limits.memory", "M")?.unwrap_or(DEFAULT_MEMORY)),
        output_limit: yaml.amount("limits.output", "M")?,
        stack_limit: None,
    };
    let checkers = &mut file.problem.checkers;
    let is_interactive =
        yaml.has_word("type", "interactive")? || yaml.has_word("validation", "interactive")?;
    match validator {
        Some(path) if is_interactive => checkers.interactor = Some(CommandLine::of_file(&path)),
        Some(path) => checkers.checker = Some(CommandLine::of_file(&path)),
        None if is_interactive => bail!(
            "{} is interactive, but has no output validator",
            yaml.path.display()
        ),
        None => {}
    }
    if checkers.checker.is_some() || checkers.interactor.is_some() {
        checkers.protocol = Some(Protocol::Kattis);
    }

    let time = |key| anyhow::Ok(yaml.amount(key, "s")?.map(|Time(time)| time));
    let size = |key, unit| anyhow::Ok(yaml.amount(key, unit)?.map(|ByteSize(size)| size));
    file.package = Some(Package {
        file: yaml.path.clone(),
        checker_time: time("limits.validation_time")?,
        checker_memory: size("limits.validation_memory", "M")?,
        checker_output: size("limits.validation_output", "M")?,
        build_time: time("limits.compilation_time")?,
        build_memory: size("limits.compilation_memory", "M")?,
        source_size: size("limits.code", "K")?,
        counts_memory_limit_as_crash: true,
        kattis_cases: Some(cases),
    });
    Ok(file)
}

fn refuse_unsupported(package: &Path, yaml: &YamlFile) -> Result<()> {
    let supported_words: [(&str, &[&str]); 3] = [
        ("problem_format_version", &KNOWN_VERSIONS),
        ("type", &SUPPORTED_TYPES),
        ("validation", &SUPPORTED_VALIDATION),
    ];
    for (key, supported) in supported_words {
        for word in yaml.words(key)?.unwrap_or_default() {
            if !supported.contains(&word.as_str()) {
                return Err(refusal(&yaml.path, &format!("`{key}: {word}`")));
            }
        }
    }
    if yaml.get("constants").is_some() {
        return Err(refusal(&yaml.path, "`constants`"));
    }
    for (name, what) in REFUSED_FOLDERS {
        if !items_except_readme(&package.join(name)).is_empty() {
            return Err(refusal(&package.join(name), what));
        }
    }
    Ok(())
}

/// Reads the time limit. The legacy format has no key for one, but tools keep it in `.timelimit`.
fn time_limit(package: &Path, yaml: &YamlFile) -> Result<Option<Time>> {
    let limit = yaml.amount("limits.time_limit", "s")?;
    let path = package.join(".timelimit");
    if limit.is_some() || !path.exists() {
        return Ok(limit);
    }
    match encoding::read_text(&path)?.parse() {
        Ok(limit) => Ok(Some(limit)),
        Err(cause) => Err(anyhow!("{}: {cause}", path.display())),
    }
}

/// Returns the file or the folder of the package's own validator, if it uses one.
fn output_validator(package: &Path, yaml: &YamlFile) -> Result<Option<PathBuf>> {
    let folder = package.join("output_validator");
    match &items_except_readme(&folder)[..] {
        [] => {}
        [only] if only.is_dir() => return Ok(Some(only.clone())),
        _ => return Ok(Some(folder)),
    }
    // A legacy package may keep a validator that it does not use.
    if yaml.has_word("validation", "default")? {
        return Ok(None);
    }
    let is_custom = yaml.has_word("validation", "custom")?;
    let folder = package.join("output_validators");
    match &items_except_readme(&folder)[..] {
        [] if is_custom => bail!(
            "{} wants a custom validator, but {} has none",
            yaml.path.display(),
            folder.display()
        ),
        [] => Ok(None),
        [only] => Ok(Some(only.clone())),
        _ => Err(refusal(&folder, "several output validators")),
    }
}

fn items_except_readme(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for item in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = item.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && !name.starts_with("README") {
            paths.push(item.path());
        }
    }
    paths
}
