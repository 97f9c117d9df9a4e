//! Reads `problem.toml`.

use super::{Settings, package};
use crate::language::{LANGUAGES, Toolchain};
use crate::text::{encoding, line_at, regex, suggestion};
use anyhow::{Error, Result, anyhow, bail, ensure};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use toml::de::{DeTable, Deserializer, ValueDeserializer};

pub const FILE_NAME: &str = "problem.toml";

/// The file that settings came from, for messages that point into it.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// Another judge's file, if that stood in for ours.
    pub package: Option<PathBuf>,
    folder: PathBuf,
    text: String,
}

impl Origin {
    /// "cases/problem.toml: line 3".
    pub fn place(&self, offset: usize) -> String {
        format!(
            "{}: line {}",
            self.folder.join(FILE_NAME).display(),
            line_at(self.text.as_bytes(), offset)
        )
    }

    fn explain(&self, error: toml::de::Error) -> Error {
        let start = error.span().map_or(0, |span| span.start);
        let line = self.text[self.text[..start].rfind('\n').map_or(0, |end| end + 1)..]
            .lines()
            .next()
            .unwrap_or_default();
        let cause =
            match regex!(r"^unknown field `([^`]*)`, expected (.*)").captures(error.message()) {
                Some(unknown) => {
                    let known = unknown[2]
                        .split('`')
                        .skip(1)
                        .step_by(2)
                        .chain(LANGUAGES.map(|language| language.identity().key));
                    format!(
                        "unknown key `{}`{}",
                        &unknown[1],
                        suggestion(&unknown[1], known)
                    )
                }
                None if line.contains(['“', '”', '‘', '’', '\u{a0}']) => {
                    "TOML needs straight quotes and plain spaces".to_owned()
                }
                None => error.message().trim_end().to_owned(),
            };
        anyhow!("{}: {cause}\n  {}", self.place(start), line.trim())
    }
}

impl Settings {
    /// The settings in `folder`, with their paths made relative to the current folder.
    pub fn read(folder: &Path) -> Result<Settings> {
        let path = folder.join(FILE_NAME);
        if let Some((settings, file)) = (!path.exists()).then(|| package::read(folder)).flatten() {
            return Ok(Settings {
                origin: Origin {
                    package: Some(file),
                    ..Origin::default()
                },
                ..settings
            });
        }
        let text = if path.exists() {
            encoding::read_text(&path)?
        } else {
            String::new()
        };
        let origin = Origin {
            package: None,
            folder: folder.to_owned(),
            text,
        };
        let mut settings = parse(&origin.text).map_err(|error| origin.explain(error))?;
        ensure!(
            settings.solution.is_none() || settings.command.is_none(),
            "{}: give `solution` or `command`, not both",
            path.display()
        );
        // In TOML, whatever follows a table's header belongs to that table.
        if let Some((key, form)) = settings.input.iter().find(|(key, _)| key.contains('-')) {
            bail!(
                "{}: `{key}` is a setting; move it above [input]",
                origin.place(form.span().start)
            );
        }
        for file in [
            &mut settings.solution,
            &mut settings.reference,
            &mut settings.valid,
        ]
        .into_iter()
        .flatten()
        {
            *file = beside(folder, file);
        }
        let Settings {
            command,
            build,
            checker,
            interactor,
            generator,
            ..
        } = &mut settings;
        for line in [command, build, checker, interactor, generator]
            .into_iter()
            .flatten()
        {
            line.folder = folder.to_owned();
        }
        Ok(Settings { origin, ..settings })
    }
}

/// `file` as seen from here: `cases` and `../a.py` make `a.py`, unless `cases` is a link.
pub fn beside(folder: &Path, file: &Path) -> PathBuf {
    match (folder.parent(), file.strip_prefix("..")) {
        (Some(parent), Ok(rest))
            if folder.file_name().is_some() && !folder.components().as_path().is_symlink() =>
        {
            beside(parent, rest)
        }
        _ => folder.join(file),
    }
}

fn parse(text: &str) -> Result<Settings, toml::de::Error> {
    let mut table = DeTable::parse(text)?;
    let mut toolchains = std::collections::BTreeMap::new();
    for key in LANGUAGES.map(|language| language.identity().key) {
        if let Some(own) = table.get_mut().remove(key) {
            toolchains.insert(
                key.to_owned(),
                Toolchain::deserialize(ValueDeserializer::from(own))?,
            );
        }
    }
    Ok(Settings {
        toolchains,
        ..Settings::deserialize(Deserializer::from(table))?
    })
}
