//! Makes inputs, and hunts through them for a failure or for the growth of the running time.

mod derive;
mod draw;
mod edits;
pub mod fit;
mod hunt;
mod repair;
pub mod scale;
mod screen;
mod shrink;

pub use derive::derive;
pub use hunt::Hunt;
pub use screen::Failure;

use crate::cases::{self, Input};
use crate::declaration::Declaration;
use crate::judge::{self, Judge, Program};
use crate::process::Runner;
use crate::text::{encoding, show};
use crate::value::{Argument, Signature, read_arguments};
use anyhow::{Context, Result, anyhow};
use draw::Aim;
use std::borrow::Cow;

/// A judge with all that is needed to make inputs for it. It has a declaration or a generator.
pub struct Rig {
    pub judge: Judge,
    pub declaration: Option<Declaration>,
    pub generator: Option<Program>,
    pub reference: Option<Program>,
    pub valid: Option<Program>,
}

impl Rig {
    fn signature(&self) -> Option<&Signature> {
        self.judge.program.signature()
    }

    /// One input for the solution; `None` where the drawn values left a later range empty.
    fn make(&self, runner: &mut Runner, seed: u64, aim: Aim) -> Result<Option<Input>> {
        match (&self.generator, &self.declaration) {
            // Generators often read their seed into an `int`.
            (Some(generator), _) => self
                .generate(runner, generator, seed >> 33, aim.size())
                .map(Some),
            (None, Some(declaration)) => {
                let sample = draw::sample(declaration, seed, aim);
                sample
                    .map(|sample| declaration.input(declaration.spell(&sample), self.signature()))
                    .transpose()
            }
            (None, None) => Ok(None),
        }
    }

    fn generate(
        &self,
        runner: &mut Runner,
        generator: &Program,
        seed: u64,
        size: u64,
    ) -> Result<Input> {
        let command = generator
            .command()
            .clone()
            .args([seed.to_string(), size.to_string()]);
        let outcome = runner.run(&command, b"", &generator.limits)?;
        let blame = |cause: String, text: &[u8]| {
            anyhow!(
                "the generator `{} {seed} {size}` {cause}\n{}",
                generator.name,
                show::preview(text, show::Keep { first: 4, last: 4 }).join("\n")
            )
        };
        if !outcome.succeeded() {
            return Err(blame(outcome.describe_ending(), outcome.stderr.as_bytes()));
        }
        // It may print either form, as long as the declaration can turn it into the other.
        let others = [&self.reference, &self.valid].into_iter().flatten();
        let Some(function) = self
            .signature()
            .or(others.filter_map(Program::signature).next())
        else {
            return Ok(Input::Text(outcome.stdout));
        };
        let as_arguments = encoding::decode(outcome.stdout.clone())
            .and_then(|text| cases::bind(read_arguments(&text, 1)?, function));
        let text = Input::Text(outcome.stdout);
        let input = match as_arguments {
            Ok(values) if self.signature().is_some() => return Ok(Input::Arguments(values)),
            Ok(values) => self
                .recast(&text, None, None)
                .map(|_| text.clone())
                .or_else(|_| self.recast(&Input::Arguments(values), Some(function), None)),
            Err(error) => self
                .recast(&text, None, self.signature())
                .map_err(|_| error),
        };
        input.map_err(|error| {
            blame(
                format!("printed an input that cannot be read: {error:#}"),
                &text.to_bytes(),
            )
        })
    }

    /// The solution's input, as a helper in another language or style takes it.
    fn input_for<'a>(&self, helper: &Program, input: &'a Input) -> Result<Cow<'a, Input>> {
        let kinds = |signature: &Signature| {
            signature
                .parameters
                .iter()
                .map(|parameter| parameter.kind.clone())
                .collect::<Vec<_>>()
        };
        match (input, helper.signature()) {
            (Input::Text(_), None) => Ok(Cow::Borrowed(input)),
            (Input::Arguments(_), Some(theirs))
                if self.signature().map(kinds) == Some(kinds(theirs)) =>
            {
                Ok(Cow::Borrowed(input))
            }
            (Input::Arguments(values), Some(theirs)) => {
                let items = values.iter().map(|value| Argument {
                    name: None,
                    value: value.clone(),
                });
                cases::bind(items.collect(), theirs)
                    .map(|values| Cow::Owned(Input::Arguments(values)))
            }
            (_, theirs) => self.recast(input, self.signature(), theirs).map(Cow::Owned),
        }
        .with_context(|| format!("{} cannot take the solution's input", helper.name))
    }

    /// Between a function's arguments and the stdin form, where a missing signature means stdin.
    fn recast(
        &self,
        input: &Input,
        from: Option<&Signature>,
        to: Option<&Signature>,
    ) -> Result<Input> {
        let declaration = self
            .declaration
            .as_ref()
            .context("a function and a program share inputs only through an [input] declaration")?;
        declaration.input(declaration.values(input, from)?, to)
    }

    /// An error that puts a failure down to a helper.
    fn blame(&self, role: &str, helper: &Program, cause: &str, input: &Input) -> anyhow::Error {
        let shown = judge::preview(input, self.signature()).join("\n  ");
        anyhow!(
            "{role} {} is at fault: {cause}\non this input:\n  {shown}",
            helper.name
        )
    }
}
