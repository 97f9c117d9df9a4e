//! Makes one input for the solution, and converts it for the helpers that must take it too.
//!
//! The solution may be a function while its reference is a program, or the other way round. The
//! declaration then translates between a function's arguments and a program's text.

use super::Tester;
use crate::cases::{self, Input};
use crate::inputs::Recipient;
use crate::inputs::generate::{Complexity, InputSpec, InputValues};
use crate::judge::Runnable;
use crate::process::Runner;
use crate::text::encoding;
use crate::text::show::{self, Keep};
use crate::value::{Signature, Value, read_arguments};
use anyhow::{Context, Result, bail};
use std::borrow::Cow;

/// Generators often read their seed into a signed 32-bit integer.
const GENERATOR_SEED_BITS: u32 = 31;

const GENERATOR_PREVIEW: Keep = Keep { first: 4, last: 4 };

/// Text takes about this many bytes for each value.
const BYTES_PER_VALUE: usize = 4;

/// What an input was made from. The same origin always makes the same input.
#[derive(Clone, Copy)]
pub struct Origin {
    pub seed: u64,
    pub spec: InputSpec,
}

/// Returns about how many values an input has, as a measure of the memory that it takes.
pub fn weight_of(input: &Input) -> usize {
    match input {
        Input::Text(bytes) => bytes.len() / BYTES_PER_VALUE,
        Input::Arguments(values) => Complexity::of(values).value_count,
    }
}

impl Tester {
    /// Returns `None` where the values that were drawn first left a later range empty.
    pub(super) fn make_input(
        &self,
        runner: &mut Runner,
        Origin { seed, spec }: Origin,
    ) -> Result<Option<Input>> {
        if let Some(generator) = &self.generator {
            let seed = seed >> (u64::BITS - GENERATOR_SEED_BITS);
            return Ok(Some(self.generate(
                runner,
                generator,
                seed,
                spec.size().max(1),
            )?));
        }
        let declaration = self
            .declaration
            .as_ref()
            .context("there is nothing to make inputs from")?;
        let Some(sample) = declaration.generate(seed, spec) else {
            return Ok(None);
        };
        let input = declaration.write_input(sample, self.recipient())?;
        Ok(Some(self.without_early_calls(&input).unwrap_or(input)))
    }

    pub(super) fn recipient(&self) -> Recipient<'_> {
        self.solution().recipient()
    }

    /// Returns an input as a sample, if it is one that the declaration could have drawn.
    pub(super) fn sample_of(&self, input: &Input, origin: Origin) -> Option<InputValues> {
        let declaration = self.declaration.as_ref()?;
        // A class's input may have lost some calls since it was drawn.
        if self.generator.is_none() && !self.signature().is_some_and(Signature::is_class) {
            // Drawing it again also gives the entries that the input does not hold.
            return declaration.generate(origin.seed, origin.spec);
        }
        let sample = declaration.read_input(input, self.recipient()).ok()?;
        if declaration.allows(&sample) {
            Some(sample)
        } else {
            None
        }
    }

    fn generate(
        &self,
        runner: &mut Runner,
        generator: &Runnable,
        seed: u64,
        size: u64,
    ) -> Result<Input> {
        let command = generator
            .command()
            .clone()
            .arg(seed.to_string())
            .arg(size.to_string());
        let outcome = runner.run(&command, b"", &generator.limits)?;
        let (cause, evidence) = if outcome.succeeded() {
            match self.read_generated(&outcome.stdout) {
                Ok(input) => return Ok(input),
                Err(error) => (
                    format!("printed an input that cannot be read: {error:#}"),
                    outcome.stdout,
                ),
            }
        } else {
            (outcome.describe_ending(), outcome.stderr.into_bytes())
        };
        let evidence = show::preview(&evidence, GENERATOR_PREVIEW).join("\n");
        bail!(
            "the generator `{} {seed} {size}` {cause}\n{evidence}",
            generator.name
        )
    }

    /// Turns what a generator printed into the solution's input. A generator may print arguments or
    /// a program's text, if the one can be turned into the other.
    fn read_generated(&self, printed: &[u8]) -> Result<Input> {
        let text = Input::Text(printed.to_vec());
        let Some(function) = self.any_signature() else {
            return Ok(text);
        };
        let solution = self.recipient();
        match (read_as_arguments(printed, function), solution) {
            (Ok(values), Recipient::Function(_)) => Ok(Input::Arguments(values)),
            // The text reads both ways, and the solution wants it as it is.
            (Ok(_), Recipient::Program) if self.convert(&text, solution, solution).is_ok() => {
                Ok(text)
            }
            (Ok(values), Recipient::Program) => self.convert(
                &Input::Arguments(values),
                Recipient::Function(function),
                solution,
            ),
            (Err(error), _) => self
                .convert(&text, Recipient::Program, solution)
                .or(Err(error)),
        }
    }

    /// Returns the signature of the solution, or failing that, of a helper that is a function.
    fn any_signature(&self) -> Option<&Signature> {
        let all = [
            Some(self.solution()),
            self.reference.as_ref(),
            self.validator.as_ref(),
        ];
        all.into_iter().flatten().find_map(Runnable::signature)
    }

    /// Returns the solution's input as a helper takes it, whose language or style may differ.
    pub(super) fn input_for<'a>(
        &self,
        helper: &Runnable,
        input: &'a Input,
    ) -> Result<Cow<'a, Input>> {
        let converted = match (input, self.signature(), helper.signature()) {
            (Input::Text(_), _, None) => return Ok(Cow::Borrowed(input)),
            (Input::Arguments(values), Some(ours), Some(theirs)) => {
                if ours.parameter_types() == theirs.parameter_types()
                    && ours.members == theirs.members
                {
                    return Ok(Cow::Borrowed(input));
                }
                cases::bind_in_order(values.clone(), theirs).map(Input::Arguments)
            }
            _ => self.convert(input, self.recipient(), helper.recipient()),
        };
        let converted = converted
            .with_context(|| format!("{} cannot take the solution's input", helper.name))?;
        Ok(Cow::Owned(converted))
    }

    fn convert(&self, input: &Input, from: Recipient, to: Recipient) -> Result<Input> {
        match &self.declaration {
            Some(declaration) => declaration.convert_input(input, from, to),
            None => {
                bail!("a function and a program share inputs only through an [input] declaration")
            }
        }
    }
}

fn read_as_arguments(printed: &[u8], signature: &Signature) -> Result<Vec<Value>> {
    let text = encoding::decode(printed)?;
    cases::bind(read_arguments(&text, 1)?, signature)
}
