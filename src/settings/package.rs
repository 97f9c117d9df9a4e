//! Reads the rules of another judge's problem *package*, where it has no `problem.toml`.
//!
//! A Kattis package has a `problem.yaml` beside its `data` folder, and a Library Checker problem
//! has an `info.toml` among its cases.

use super::for_problem::{LimitSettings, RefereeSettings};
use super::units::Margin;
use super::{CommandLine, CompareSettings, SettingsFile};
use crate::compare::Whitespace;
use crate::judge::Protocol;
use crate::language::{self, Toolchain};
use crate::process::paths::folder_above;
use crate::text::{encoding, regex};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Kattis keeps its cases this far below the package, as in `data/sample`.
const DEPTH_OF_KATTIS_CASES: usize = 2;

pub fn read(cases_folder: &Path) -> Option<SettingsFile> {
    let mut folder = cases_folder.to_owned();
    for _ in 0..=DEPTH_OF_KATTIS_CASES {
        if folder.join("problem.yaml").is_file() && folder.join("data").is_dir() {
            return read_kattis(&folder);
        }
        folder = folder_above(&folder);
    }
    read_library_checker(cases_folder)
}

fn read_kattis(package: &Path) -> Option<SettingsFile> {
    let path = package.join("problem.yaml");
    let for_all_groups =
        encoding::read_text(&package.join("data/testdata.yaml")).unwrap_or_default();
    let yaml = format!("{}\n{for_all_groups}", encoding::read_text(&path).ok()?);

    let mut file = SettingsFile {
        package_file: Some(path),
        ..SettingsFile::default()
    };
    let flags = yaml_value(&yaml, "validator_flags") + &yaml_value(&yaml, "output_validator_flags");
    file.problem.compare = kattis_comparison(&Vec::from_iter(flags.split_whitespace()));
    file.problem.limits = LimitSettings {
        time_limit: yaml_value(&yaml, "time_limit").parse().ok(),
        memory_limit: yaml_value(&yaml, "memory").parse().ok(),
        ..LimitSettings::default()
    };
    if let Some(validator) = kattis_validator(package) {
        let mut referees = RefereeSettings {
            protocol: Some(Protocol::Kattis),
            ..RefereeSettings::default()
        };
        let kind = yaml_value(&yaml, "validation") + &yaml_value(&yaml, "type");
        if kind.contains("interactive") {
            referees.interactor = Some(CommandLine::of_file(&validator));
        } else {
            referees.checker = Some(CommandLine::of_file(&validator));
        }
        file.problem.referees = referees;
    }
    Some(file)
}

/// Returns the rest of the first line that has this key, at any depth, without its quotes.
fn yaml_value(yaml: &str, key: &str) -> String {
    let mut pairs = regex!(r"(?m)^ *(?<key>\w+) *:(?<value>[^#\n]*)").captures_iter(yaml);
    match pairs.find(|pair| &pair["key"] == key) {
        Some(pair) => pair["value"].replace(['"', '\''], ""),
        None => String::new(),
    }
}

fn kattis_comparison(flags: &[&str]) -> CompareSettings {
    let is_exact = flags.contains(&"space_change_sensitive");
    CompareSettings {
        compare: Some(if is_exact {
            Whitespace::Exact
        } else {
            Whitespace::Tokens
        }),
        ignore_case: !flags.contains(&"case_sensitive"),
        any_order: false,
        tolerance: margin_after("float_tolerance", flags),
        abs_tolerance: margin_after("float_absolute_tolerance", flags),
        rel_tolerance: margin_after("float_relative_tolerance", flags),
    }
}

fn margin_after(flag: &str, flags: &[&str]) -> Option<Margin> {
    let position = flags.iter().position(|other| *other == flag)?;
    flags.get(position + 1)?.parse().ok()
}

fn kattis_validator(package: &Path) -> Option<PathBuf> {
    let mut sources = Vec::new();
    for folder in ["output_validators", "output_validator"] {
        for item in WalkDir::new(package.join(folder)).into_iter().flatten() {
            if language::for_path(item.path()).is_some() {
                sources.push(item.into_path());
            }
        }
    }
    sources.into_iter().min()
}

fn read_library_checker(folder: &Path) -> Option<SettingsFile> {
    let path = folder.join("info.toml");
    let info = encoding::read_text(&path).ok()?;
    let time_limit = regex!(r"(?m)^timelimit *= *(?<seconds>[\d.]+)").captures(&info)?;
    let mut file = SettingsFile {
        package_file: Some(path),
        ..SettingsFile::default()
    };
    file.problem.limits.time_limit = time_limit["seconds"].parse().ok();

    let checker = folder.join("checker.cpp");
    if checker.is_file() {
        file.problem.referees.checker = Some(CommandLine::of_file(&checker));
    }
    // The checker finds testlib.h in a folder at the top of the repository.
    if let Ok(common) = std::path::absolute(folder.join("../../common"))
        && common.is_dir()
        && let Some(language) = language::for_path(&checker)
    {
        let flags = Vec::from_iter(language.include_flag(&common));
        file.toolchains.insert(
            language.names().key,
            Toolchain {
                flags,
                ..Toolchain::default()
            },
        );
    }
    Some(file)
}
