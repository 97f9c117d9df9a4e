//! The settings that a file holds.

use super::for_problem::CompareSettings;
use super::package::rules::Package;
use super::{
    CommandLine, ExportSettings, InputSettings, JudgeSettings, ProblemSettings, RunSettings,
    Settings, StressSettings,
};
use crate::cases::ExampleForm;
use crate::inputs::{RawDeclaration, Unverified};
use crate::language::Toolchain;
use crate::process::paths::join_simply;
use crate::report::Color;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The paths and commands in here have been made relative to the current folder.
#[derive(Debug, Default)]
pub struct SettingsFile {
    pub problem: ProblemSettings,
    pub judge: JudgeSettings,
    pub run: RunSettings,
    pub inputs: InputSettings,
    pub stress: StressSettings,
    pub export: ExportSettings,
    pub color: Option<Color>,
    pub declaration: RawDeclaration,
    /// This is what the keys `unread` and `guessed` say.
    pub unverified: Unverified,
    /// This is what the keys that start with `example-` say.
    pub example_form: Option<ExampleForm>,
    /// This has each language's table, by the language's key.
    pub toolchains: BTreeMap<&'static str, Toolchain>,
    /// If there is no `problem.toml`, the settings may be from another judge's package.
    pub package: Option<Package>,
    /// These are the keys at the top of the file.
    pub(super) keys: Vec<String>,
}

impl SettingsFile {
    /// Returns the paths that may be the files of the user's helpers, such as a checker.
    pub fn files_of_helpers(&self) -> Vec<PathBuf> {
        let checkers = &self.problem.checkers;
        let lines = [
            &checkers.checker,
            &checkers.interactor,
            &self.inputs.generator,
        ];
        let lines = lines.into_iter().flatten();
        let mut files = Vec::from_iter(lines.flat_map(CommandLine::words_as_paths));
        files.extend(self.problem.subject.harness.clone());
        files.extend(self.stress.reference.clone());
        files.extend(self.inputs.valid.clone());
        files
    }

    /// Lays this file over the user's defaults, which say nothing about the inputs.
    pub(super) fn over(mut self, weaker: SettingsFile) -> SettingsFile {
        for (key, toolchain) in weaker.toolchains {
            let own = self.toolchains.remove(key).unwrap_or_default();
            self.toolchains.insert(key, own.over(toolchain));
        }
        let weaker_problem = self.allowed_of(weaker.problem);
        SettingsFile {
            problem: self.problem.over(weaker_problem),
            judge: self.judge.over(weaker.judge),
            run: self.run.over(weaker.run),
            inputs: self.inputs.over(weaker.inputs),
            stress: self.stress.over(weaker.stress),
            export: self.export.over(weaker.export),
            color: self.color.or(weaker.color),
            ..self
        }
    }

    /// Returns the defaults that may apply here. A package's silence on comparing is a rule too.
    pub(super) fn allowed_of(&self, mut defaults: ProblemSettings) -> ProblemSettings {
        if self.package.is_some() {
            defaults.compare = CompareSettings::default();
        }
        defaults
    }

    pub(super) fn make_relative_to(&mut self, folder: &Path) {
        let ProblemSettings {
            subject, checkers, ..
        } = &mut self.problem;
        let paths = [
            &mut subject.solution,
            &mut subject.harness,
            &mut self.stress.reference,
            &mut self.inputs.valid,
        ];
        for path in paths.into_iter().flatten() {
            *path = join_simply(folder, path);
        }
        let lines = [
            &mut subject.command,
            &mut subject.build,
            &mut checkers.checker,
            &mut checkers.interactor,
            &mut self.inputs.generator,
        ];
        for line in lines.into_iter().flatten() {
            line.folder = folder.to_owned();
        }
    }
}
