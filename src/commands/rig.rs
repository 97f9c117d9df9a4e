//! What `stress` and `scale` share: the declaration, and the helpers that make and check inputs.

use super::Problem;
use crate::cases::{self, Case, Input, Reading};
use crate::declaration::Declaration;
use crate::judge::{Choice, Judge, Style};
use crate::report::{Console, Format};
use crate::settings::FILE_NAME;
use crate::stress::{Rig, derive};
use crate::text::show;
use crate::value::Value;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

impl Problem {
    pub(super) fn seed(&self) -> u64 {
        self.settings
            .seed
            .unwrap_or_else(|| fastrand::u64(..1_000_000))
    }

    /// `stress` and `scale` have no other format for machines.
    pub(super) fn wants_json(&self) -> bool {
        self.settings.format == Some(Format::Json)
    }

    /// The one in `problem.toml`, if there is one.
    pub(super) fn declaration(&self) -> Result<Option<Declaration>> {
        let settings = &self.settings;
        let mut entries: Vec<_> = settings.input.iter().collect();
        entries.sort_by_key(|(_, form)| form.span().start);
        let written: Vec<_> = entries
            .iter()
            .map(|(name, form)| {
                (
                    settings.origin.place(form.span().start),
                    (*name).clone(),
                    form.get_ref().clone(),
                )
            })
            .collect();
        (!written.is_empty())
            .then(|| Declaration::parse(&written, settings.text.as_deref()))
            .transpose()
    }

    pub(super) fn rig(&self, with_reference: bool, console: &Console) -> Result<Rig> {
        let settings = &self.settings;
        let mut declaration = self.declaration()?;
        let cases = cases::find(&self.folder).unwrap_or_default();
        let judge = self.judge(&cases, console)?;
        if declaration.is_none() && settings.generator.is_none() {
            declaration = Some(self.guessed_declaration(&judge, &cases, console)?);
        }
        let helper = |role, path: Option<&PathBuf>, style| {
            path.map(|path| {
                self.helper(
                    role,
                    path,
                    Choice {
                        style,
                        entry: None,
                        cases: &cases,
                    },
                    console,
                )
            })
            .transpose()
        };
        let rig = Rig {
            reference: helper(
                "reference",
                settings.reference.as_ref().filter(|_| with_reference),
                settings.style.filter(|style| *style == Style::Stdio),
            )?,
            valid: helper(
                "`valid` file",
                settings.valid.as_ref(),
                Some(Style::Function),
            )?,
            generator: settings
                .generator
                .as_ref()
                .map(|line| self.tool("generator", line, console))
                .transpose()?,
            declaration,
            judge,
        };
        ensure!(
            rig.reference.is_none() || rig.judge.interactor.is_none(),
            "an interactor is its own judge; leave the reference out"
        );
        console.idle();
        Ok(rig)
    }

    fn guessed_declaration(
        &self,
        judge: &Judge,
        cases: &[Case],
        console: &Console,
    ) -> Result<Declaration> {
        let file = self.folder.join(FILE_NAME);
        let signature = judge.program.signature().with_context(|| {
            format!(
                "a program's inputs cannot be guessed; \
         declare them under [input] in {}, or give --generator",
                file.display()
            )
        })?;
        let arguments = |case: &Case| match case.read(Reading::Function(signature)) {
            Ok((Input::Arguments(values), _)) => Some(values),
            _ => None,
        };
        let entries = derive(
            signature,
            &cases
                .iter()
                .take(100)
                .filter_map(arguments)
                .collect::<Vec<_>>(),
        )?;
        let line = |(name, form): &(String, String)| {
            let is_bare_key = name
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            format!(
                "{} = {}\n",
                if is_bare_key {
                    name.clone()
                } else {
                    Value::Str(name.clone()).to_string()
                },
                Value::Str(form.clone())
            )
        };
        let advice = format!(
            "# Guessed from the cases. Paste it into {} and correct it.",
            show::escaped(file.to_string_lossy().as_bytes())
        );
        let text = format!(
            "{advice}\n[input]\n{}\n",
            entries.iter().map(line).collect::<String>()
        );
        if self.wants_json() {
            console.note(&text)
        } else {
            console.print(&text)?
        }
        Declaration::parse(
            &entries
                .into_iter()
                .map(|(name, form)| ("the guess".to_owned(), name, form))
                .collect::<Vec<_>>(),
            None,
        )
    }
}
