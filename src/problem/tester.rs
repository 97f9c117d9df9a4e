//! Sets up what `stress` and `scale` share: a `Judge`, and the means to make inputs for it.

use super::Problem;
use super::settings::{CommandLine, FILE_NAME, InputSettings, Settings, SettingsFile};
use crate::cases::Case;
use crate::import::constraints;
use crate::inputs::Declaration;
use crate::judge::{CallOptions, CallStyle, Judge, NamedFiles, Runnable};
use crate::language::BuildError;
use crate::report::{Console, Format};
use crate::stress::Tester;
use crate::text::{regex, show};
use crate::value::Value;
use anyhow::{Context, Result, anyhow, bail};
use std::path::{Path, PathBuf};

/// A seed that nobody chose is short, so that it is easy to type again.
const RANDOM_SEED_LIMIT: u64 = 1_000_000;

/// A declaration is guessed from this many of the cases.
const CASES_FOR_GUESS: usize = 100;

/// The options of `stress` and `scale`, with their defaults filled in.
pub struct InputOptions {
    pub generator: Option<CommandLine>,
    pub validator: Option<PathBuf>,
    pub seed: u64,
    pub format: SearchFormat,
}

/// The report formats that `stress` and `scale` have.
#[derive(Clone, Copy, PartialEq)]
pub enum SearchFormat {
    Human,
    Json,
}

impl InputOptions {
    pub fn resolve(flags: InputSettings, file: &SettingsFile, console: &Console) -> InputOptions {
        // A format in the file is meant for plain runs, so only a flag is warned about.
        if matches!(flags.format, Some(Format::Junit | Format::Programmers)) {
            console
                .note("warning: this command has only --format human and json, so it uses human");
        }
        let InputSettings {
            generator,
            valid,
            seed,
            format,
        } = flags.over(file.inputs.clone());
        InputOptions {
            generator,
            validator: valid,
            seed: seed.unwrap_or_else(|| fastrand::u64(..RANDOM_SEED_LIMIT)),
            format: if format == Some(Format::Json) {
                SearchFormat::Json
            } else {
                SearchFormat::Human
            },
        }
    }
}

impl Problem {
    pub fn build_tester(
        &self,
        options: &InputOptions,
        reference: Option<&Path>,
        console: &Console,
    ) -> Result<Tester, BuildError> {
        let mut declaration = self.declaration()?;
        // These commands need no cases, but any that there are tell something about the inputs.
        let cases = self.cases_if_any();
        let judge = self.build_judge(&cases, console)?;
        let mut unverified = self.unverified.clone();
        if options.validator.is_some() {
            unverified.unread.clear();
            unverified.guessed.clear();
        }
        if options.validator.is_none()
            && options.generator.is_none()
            && let Some(convention) = &judge.solution.convention
            && convention.takes_undeclarable_nodes()
        {
            unverified
                .unread
                .push("what the statement says of its nodes' links".to_owned());
        }
        if declaration.is_none() && options.generator.is_none() {
            unverified.is_guess = true;
            declaration = Some(self.guess_and_show(&judge, &cases, options.format, console)?);
        }

        let mut tester = Tester {
            judge,
            declaration,
            generator: None,
            reference: None,
            validator: None,
            unverified,
        };
        if let Some(path) = reference {
            if self.interactor.is_some() {
                return Err(
                    anyhow!("an interactor is its own judge; leave the reference out").into(),
                );
            }
            // `--style function` is about the solution alone, whose reference may well be a
            // program.
            let style = self.style.filter(|&style| style == CallStyle::Stdio);
            let call = CallOptions {
                style,
                entry_point: None,
                cases: &cases,
                declared_methods: &self.declared_methods(),
            };
            let mut reference = self.build_reference(path, &tester.judge, call, console);
            // A reference that is written like the solution needs the same choice made for it.
            if reference.is_err() && self.entry_point.is_some() {
                let entry_point = self.entry_point.as_deref();
                let call = CallOptions {
                    entry_point,
                    ..call
                };
                let named = self.build_reference(path, &tester.judge, call, console);
                reference = named.or(reference);
            }
            let mut reference = reference.context("the reference")?;
            reference.named_files = NamedFiles {
                are_optional: true,
                ..self.named_files.clone()
            };
            tester.reference = Some(reference);
        }
        if let Some(path) = &options.validator {
            let call = CallOptions {
                style: Some(CallStyle::Function),
                entry_point: None,
                cases: &cases,
                declared_methods: &self.declared_methods(),
            };
            tester.validator = Some(
                self.build_helper(path, call, console)
                    .context("the `valid` file")?,
            );
        }
        if let Some(line) = &options.generator {
            tester.generator = Some(
                self.helper_from_line(line, console)
                    .context("the generator")?,
            );
        }
        console.clear_progress();
        Ok(tester)
    }

    /// A reference in the solution's language needs the harness too, unless it has its own `solution`.
    fn build_reference(
        &self,
        path: &Path,
        judge: &Judge,
        call: CallOptions,
        console: &Console,
    ) -> Result<Runnable> {
        let request = self.helper_request(path)?;
        let is_like_solution = judge
            .solution
            .source()
            .is_some_and(|it| it.language.is(request.source.language))
            && !regex!(r"\bsolution\s*[(=]").is_match(&request.source.text);
        if !is_like_solution {
            return self.build_helper(path, call, console);
        }
        console.show_progress(format!("building {}", path.display()));
        self.build_with_rules(self.with_harness(request)?, call)
            .map_err(BuildError::into_general_error)
    }

    /// Guesses a declaration, and prints it for the user to paste and correct.
    fn guess_and_show(
        &self,
        judge: &Judge,
        cases: &[Case],
        format: SearchFormat,
        console: &Console,
    ) -> Result<Declaration> {
        let file = self.folder.join(FILE_NAME).display().to_string();
        let Some(signature) = judge.solution.signature() else {
            bail!(
                "a program's inputs cannot be guessed; \
                 declare them under [input] in {file}, or give --generator"
            );
        };
        // A case that an earlier guess made up shows nothing about what is legal.
        let arguments: Vec<Vec<Value>> = cases
            .iter()
            .filter(|case| case.unverified().is_empty())
            .take(CASES_FOR_GUESS)
            .filter_map(|case| case.arguments_for(signature))
            .collect();

        let guess = constraints::guess(signature, &arguments)?;
        let text = format!(
            "# Guessed from the cases. Paste it into {} and correct it.\n{}\n",
            show::escaped(file),
            guess.to_settings().trim_start()
        );
        match format {
            SearchFormat::Human => console.print(&text)?,
            SearchFormat::Json => console.note(&text),
        }
        Ok(guess.declaration)
    }
}
