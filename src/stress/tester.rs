//! Everything that `stress` and `scale` need to try a solution on generated inputs.

use super::batch::Response;
use super::inputs::InputSource;
use super::recipe::Recipe;
use super::reference::{Expectation, Reference, ReferenceMode};
use crate::cases::{Answer, Case, Input};
use crate::inputs::Declaration;
use crate::inputs::generate::InputSpec;
use crate::judge::{Judge, Runnable};
use crate::process::Runner;
use crate::value::Value;
use crate::verdict::Judgement;
use anyhow::Result;

pub struct Tester {
    pub judge: Judge,
    pub inputs: InputSource,
    pub reference: Option<Reference>,
    pub validator: Option<Runnable>,
}

impl Tester {
    pub(super) fn solution(&self) -> &Runnable {
        &self.judge.solution
    }

    /// Returns whether one process of the solution can take many inputs.
    pub(super) fn takes_batches(&self) -> bool {
        self.judge.solution.artifact.takes_batches()
    }

    /// Adds the caveats on a failure: unverified constraints, and anything else that may be to
    /// blame.
    pub fn add_caveats(&self, judgement: &mut Judgement) {
        judgement.add_unverified_hint(self.inputs.unverified.constraints_to_check());
        self.judge.excuse_if_in_doubt(judgement);
        if let Some(reference) = &self.reference
            && let Some(problem) = reference.runnable.artifact.encoding_problem()
        {
            judgement.make_undecided(&problem);
        }
    }

    /// Checks the reference on the existing cases, and sets its timeout.
    pub fn prepare_reference(
        &mut self,
        runner: &mut Runner,
        cases: &[Case],
        seed: u64,
    ) -> Result<()> {
        if self.reference.is_none() {
            return Ok(());
        }
        let recipe = Recipe {
            seed,
            spec: InputSpec::MINIMAL,
        };
        let minimal = self.generate_legal(runner, recipe)?;
        if let Some(reference) = &mut self.reference {
            reference.set_timeout(runner, &self.inputs, minimal.as_ref())?;
            reference.check_on(runner, &self.inputs, &self.judge, cases)?;
        }
        Ok(())
    }

    /// Asks the reference about one input, in a fresh process.
    pub(super) fn expected_for(
        &self,
        runner: &mut Runner,
        input: &Input,
    ) -> Result<Option<Answer>> {
        let Some(reference) = &self.reference else {
            return Ok(None);
        };
        let mode = ReferenceMode::SkipUnanswered;
        let mut answers = reference.ask(runner, &self.inputs, &[input], mode, &|| false)?;
        match answers.expectations.pop() {
            Some(Expectation::Answer(answer)) => Ok(Some(answer)),
            _ => Ok(None),
        }
    }

    /// Generates an input. Returns `None` if there is none for this recipe, or it is illegal.
    pub(super) fn generate_legal(
        &self,
        runner: &mut Runner,
        recipe: Recipe,
    ) -> Result<Option<Input>> {
        match self.inputs.generate(runner, recipe)? {
            Some(input) if self.is_legal(runner, &input)? => Ok(Some(input)),
            _ => Ok(None),
        }
    }

    pub(super) fn is_legal(&self, runner: &mut Runner, input: &Input) -> Result<bool> {
        let legal = self.legal_indices(runner, std::slice::from_ref(input))?;
        Ok(!legal.is_empty())
    }

    /// Returns the indices of the inputs whose nodes can be built, and that the validator allows.
    pub(super) fn legal_indices(
        &self,
        runner: &mut Runner,
        inputs: &[Input],
    ) -> Result<Vec<usize>> {
        let mut possible = Vec::from_iter(0..inputs.len());
        possible.retain(|&index| self.solution().allows(&inputs[index]));
        let Some(validator) = &self.validator else {
            if self.inputs.generator.is_none() {
                possible.retain(|&index| self.inputs.without_early_calls(&inputs[index]).is_none());
            }
            return Ok(possible);
        };
        let to_validate: Vec<&Input> = possible.iter().map(|&index| &inputs[index]).collect();
        let mut batcher = self.inputs.batcher(validator, &to_validate)?;
        let mut legal = Vec::new();
        for (position, (index, input)) in possible.into_iter().zip(to_validate).enumerate() {
            let cause = match batcher.respond(runner, position)? {
                Response::Answer(Answer::Value(Value::Bool(is_legal))) => {
                    if is_legal {
                        legal.push(index);
                    }
                    continue;
                }
                Response::Answer(_) => "it must return true or false".to_owned(),
                Response::Failed(cause) | Response::TooCostly(cause) => cause,
            };
            let cause = format!("`valid` {} failed: {cause}", validator.name());
            return Err(self.inputs.error_on(input, &cause));
        }
        Ok(legal)
    }

    /// Returns advice for when hardly any input is legal.
    pub(super) fn advice_on_illegal_inputs(&self) -> String {
        match &self.validator {
            Some(validator) => format!(
                "`valid` ({}) rejects nearly everything; narrow [input], or write a generator",
                validator.name()
            ),
            None => {
                let hardest = self
                    .inputs
                    .declaration
                    .as_ref()
                    .and_then(Declaration::hardest_entry);
                format!(
                    "`{}` can rarely be met; look for a range that earlier entries leave empty, \
                     too few values for `distinct`, too many or too few edges for a graph, \
                     or a condition that random values hardly ever meet",
                    hardest.unwrap_or("[input]")
                )
            }
        }
    }
}
