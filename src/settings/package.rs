//! The rules that a Kattis or Library Checker problem brings with it, where it has no `problem.toml`.

use super::{Line, Settings, beside};
use crate::compare::Whitespace;
use crate::judge::Protocol;
use crate::language::{self, Toolchain};
use crate::text::{encoding, regex};
use std::path::{Path, PathBuf};

/// The settings, and the file that they are from.
pub fn read(cases: &Path) -> Option<(Settings, PathBuf)> {
    // Kattis keeps its cases two folders down, as in `data/sample`.
    let folders = std::iter::successors(Some(cases.to_owned()), |folder| {
        Some(beside(folder, Path::new("..")))
    });
    let kattis = folders
        .take(3)
        .find(|folder| folder.join("problem.yaml").is_file() && folder.join("data").is_dir());
    let file = kattis.as_ref().map_or(cases.join("info.toml"), |folder| {
        folder.join("problem.yaml")
    });
    let text = encoding::read_text(&file).ok()?;
    let settings = match kattis {
        Some(folder) => from_kattis(&folder, &text),
        None => from_library_checker(cases, &text)?,
    };
    Some((settings, file))
}

fn from_kattis(folder: &Path, yaml: &str) -> Settings {
    let for_all_groups =
        encoding::read_text(&folder.join("data/testdata.yaml")).unwrap_or_default();
    let yaml = &format!("{yaml}\n{for_all_groups}");
    let value = |key: &str| {
        let mut pairs = regex!(r"(?m)^ *(\w+) *:([^#\n]*)").captures_iter(yaml);
        pairs
            .find(|pair| &pair[1] == key)
            .map(|pair| pair[2].replace(['"', '\''], ""))
            .unwrap_or_default()
    };
    let flags = value("validator_flags") + &value("output_validator_flags");
    let flags: Vec<&str> = flags.split_whitespace().collect();
    let margin = |flag: &str| {
        flags.windows(2).find(|pair| pair[0] == flag)?[1]
            .parse()
            .ok()
    };

    let validators = ["output_validators", "output_validator"]
        .map(|name| walkdir::WalkDir::new(folder.join(name)));
    let files = validators
        .into_iter()
        .flatten()
        .flatten()
        .map(walkdir::DirEntry::into_path);
    let validator = files
        .filter(|file| language::for_path(file).is_some())
        .min()
        .as_deref()
        .map(source);
    let is_interactive = (value("validation") + &value("type")).contains("interactive");
    Settings {
        compare: Some(if flags.contains(&"space_change_sensitive") {
            Whitespace::Exact
        } else {
            Whitespace::Tokens
        }),
        ignore_case: !flags.contains(&"case_sensitive"),
        tolerance: margin("float_tolerance"),
        abs_tolerance: margin("float_absolute_tolerance"),
        rel_tolerance: margin("float_relative_tolerance"),
        time_limit: value("time_limit").parse().ok(),
        memory_limit: value("memory").parse().ok(),
        protocol: validator.as_ref().map(|_| Protocol::Kattis),
        checker: validator.clone().filter(|_| !is_interactive),
        interactor: validator.filter(|_| is_interactive),
        ..Settings::default()
    }
}

fn from_library_checker(folder: &Path, info: &str) -> Option<Settings> {
    let time_limit = regex!(r"(?m)^timelimit *= *([\d.]+)").captures(info)?[1]
        .parse()
        .ok();
    // Its checkers find testlib.h in a folder at the top of the repository.
    let common = std::path::absolute(folder.join("../../common"))
        .ok()
        .filter(|common| common.is_dir());
    let toolchain = common.map(|common| {
        (
            "cpp".to_owned(),
            Toolchain::with_flag(format!("-iquote{}", common.display())),
        )
    });
    Some(Settings {
        time_limit,
        checker: Some(folder.join("checker.cpp"))
            .filter(|file| file.is_file())
            .as_deref()
            .map(source),
        toolchains: toolchain.into_iter().collect(),
        ..Settings::default()
    })
}

fn source(file: &Path) -> Line {
    file.display().to_string().into()
}
