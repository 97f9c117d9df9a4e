//! Reads `problem.toml`, the file of settings in a cases folder.
//!
//! The file is flat, so each group of settings picks its own keys out of the same table. All groups
//! are read whatever the command, so that a mistake is reported at once.

use super::for_problem::SubjectSettings;
use super::{
    ExportSettings, InputSettings, JudgeSettings, ProblemSettings, StressSettings, all_options,
    package,
};
use crate::cases::{ExampleForm, Quoting};
use crate::declaration::WrittenEntry;
use crate::language::{self, Toolchain};
use crate::process::paths::join_simply;
use crate::report::Color;
use crate::text::{encoding, line_at, regex, suggestion};
use anyhow::{Error, Result, anyhow, bail};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml::Spanned;
use toml::de::{DeTable, Deserializer, ValueDeserializer};

pub const FILE_NAME: &str = "problem.toml";

/// The paths and commands in here have been made relative to the current folder.
#[derive(Debug, Default)]
pub struct SettingsFile {
    pub problem: ProblemSettings,
    pub judge: JudgeSettings,
    pub inputs: InputSettings,
    pub stress: StressSettings,
    pub export: ExportSettings,
    pub color: Option<Color>,
    /// This is the `[input]` table, in the order in which it is written.
    pub declaration: Vec<WrittenEntry>,
    /// This is the `text` key: the entries on each line of a program's input.
    pub stdin_lines: Option<Vec<String>>,
    /// This is what the keys that start with `example-` say.
    pub example_form: Option<ExampleForm>,
    /// This has each language's table, by the language's key.
    pub toolchains: BTreeMap<&'static str, Toolchain>,
    /// If there is no `problem.toml`, the settings may be from this file of another judge's.
    pub package_file: Option<PathBuf>,
}

/// The keys that belong to no group.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct OtherKeys {
    color: Option<Color>,
    input: BTreeMap<String, Spanned<String>>,
    text: Option<Vec<String>>,
    example_arguments: Option<Vec<String>>,
    example_strings: Option<Quoting>,
}

const OTHER_KEYS: [&str; 5] = [
    "color",
    "input",
    "text",
    "example-arguments",
    "example-strings",
];

impl SettingsFile {
    pub fn read(cases_folder: &Path) -> Result<SettingsFile> {
        let path = cases_folder.join(FILE_NAME);
        if !path.exists() {
            return Ok(package::read(cases_folder).unwrap_or_default());
        }
        let text = encoding::read_text(&path)?;
        let mut file = Document {
            path: &path,
            text: &text,
        }
        .parse()?;
        file.make_relative_to(cases_folder);
        Ok(file)
    }

    fn make_relative_to(&mut self, folder: &Path) {
        let ProblemSettings {
            subject, referees, ..
        } = &mut self.problem;
        let paths = [
            &mut subject.solution,
            &mut self.stress.reference,
            &mut self.inputs.valid,
        ];
        for path in paths.into_iter().flatten() {
            *path = join_simply(folder, path);
        }
        let lines = [
            &mut subject.command,
            &mut subject.build,
            &mut referees.checker,
            &mut referees.interactor,
            &mut self.inputs.generator,
        ];
        for line in lines.into_iter().flatten() {
            line.folder = folder.to_owned();
        }
    }
}

/// The text of the file, with its path for messages.
struct Document<'a> {
    path: &'a Path,
    text: &'a str,
}

impl Document<'_> {
    fn parse(&self) -> Result<SettingsFile> {
        let table = DeTable::parse(self.text).map_err(|error| self.explain(error))?;
        self.reject_unknown_keys(table.get_ref())?;
        let subject: SubjectSettings = self.group(&table)?;
        if subject.solution.is_some() && subject.command.is_some() {
            bail!(
                "{}: give `solution` or `command`, not both",
                self.path.display()
            );
        }
        let OtherKeys {
            color,
            input,
            text,
            example_arguments,
            example_strings,
        } = self.group(&table)?;
        let mut example_form = None;
        if example_arguments.is_some() || example_strings.is_some() {
            example_form = Some(ExampleForm {
                argument_names: example_arguments.unwrap_or_default(),
                strings: example_strings,
            });
        }
        Ok(SettingsFile {
            problem: ProblemSettings {
                subject,
                limits: self.group(&table)?,
                compare: self.group(&table)?,
                referees: self.group(&table)?,
            },
            judge: self.group(&table)?,
            inputs: self.group(&table)?,
            stress: self.group(&table)?,
            export: self.group(&table)?,
            color,
            declaration: self.declaration(input)?,
            stdin_lines: text,
            example_form,
            toolchains: self.toolchains(table.get_ref())?,
            package_file: None,
        })
    }

    fn group<T: DeserializeOwned>(&self, table: &Spanned<DeTable>) -> Result<T> {
        T::deserialize(Deserializer::from(table.clone())).map_err(|error| self.explain(error))
    }

    fn reject_unknown_keys(&self, table: &DeTable) -> Result<()> {
        let options = all_options();
        let mut known: Vec<&str> = options.iter().filter_map(clap::Arg::get_long).collect();
        known.extend(OTHER_KEYS);
        known.extend(language::keys());
        for key in table.keys() {
            if !known.contains(&key.get_ref().as_ref()) {
                return Err(self.error_at(key.span().start, &unknown_key(key.get_ref(), known)));
            }
        }
        Ok(())
    }

    fn declaration(&self, table: BTreeMap<String, Spanned<String>>) -> Result<Vec<WrittenEntry>> {
        let mut in_order = Vec::from_iter(table);
        in_order.sort_by_key(|(_, form)| form.span().start);
        let mut entries = Vec::new();
        for (name, form) in in_order {
            let place = self.place(form.span().start);
            // In TOML, whatever follows a table's header belongs to that table.
            if name.contains('-') {
                bail!("{place}: `{name}` is a setting; move it above [input]");
            }
            entries.push(WrittenEntry {
                place,
                name,
                form: form.into_inner(),
            });
        }
        Ok(entries)
    }

    fn toolchains(&self, table: &DeTable) -> Result<BTreeMap<&'static str, Toolchain>> {
        let mut toolchains = BTreeMap::new();
        for key in language::keys() {
            if let Some(value) = table.get(key) {
                let toolchain = Toolchain::deserialize(ValueDeserializer::from(value.clone()));
                toolchains.insert(key, toolchain.map_err(|error| self.explain(error))?);
            }
        }
        Ok(toolchains)
    }

    /// Rewords the TOML parser's error where we can name the fix.
    fn explain(&self, error: toml::de::Error) -> Error {
        let offset = error.span().map_or(0, |span| span.start);
        let unknown_field = regex!(r"^unknown field `(?<key>[^`]*)`, expected (?<known>.*)");
        if let Some(found) = unknown_field.captures(error.message()) {
            let known = regex!(r"[\w-]+")
                .find_iter(&found["known"])
                .map(|word| word.as_str());
            let known = known.filter(|word| !matches!(*word, "one" | "of" | "or"));
            self.error_at(offset, &unknown_key(&found["key"], known.collect()))
        } else if self.line(offset).contains(['“', '”', '‘', '’', '\u{a0}']) {
            self.error_at(offset, "TOML needs straight quotes and plain spaces")
        } else {
            self.error_at(offset, error.message().trim_end())
        }
    }

    fn error_at(&self, offset: usize, cause: &str) -> Error {
        anyhow!(
            "{}: {cause}\n  {}",
            self.place(offset),
            self.line(offset).trim()
        )
    }

    /// Names a place, as in "cases/problem.toml: line 3".
    fn place(&self, offset: usize) -> String {
        format!(
            "{}: line {}",
            self.path.display(),
            line_at(self.text.as_bytes(), offset)
        )
    }

    fn line(&self, offset: usize) -> &str {
        self.text
            .lines()
            .nth(line_at(self.text.as_bytes(), offset) - 1)
            .unwrap_or_default()
    }
}

fn unknown_key(key: &str, known: Vec<&str>) -> String {
    format!("unknown key `{key}`{}", suggestion(key, known))
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    fn parse(text: &str) -> Result<SettingsFile> {
        Document {
            path: Path::new(FILE_NAME),
            text,
        }
        .parse()
    }

    /// No key may be accepted and then ignored, and a list is the wrong type for all of them.
    #[test]
    fn every_option_is_a_key_that_some_group_reads() {
        for option in all_options() {
            let key = option.get_long().unwrap();
            let error = parse(&format!("{key} = [[]]")).unwrap_err().to_string();
            assert!(
                error.starts_with("problem.toml: line 1: ") && !error.contains("unknown key"),
                "{error}"
            );
        }
    }

    #[test]
    fn the_declaration_keeps_its_order() {
        let file = parse("[input]\nn = '1..=9'\na = '[0..=1; n]'").unwrap();
        let places: Vec<_> = file
            .declaration
            .iter()
            .map(|entry| (&*entry.name, &*entry.place))
            .collect();
        assert_eq!(
            places,
            [("n", "problem.toml: line 2"), ("a", "problem.toml: line 3")]
        );
    }
}
