//! Decides how a source is called: as a program, or through which of its functions.
//!
//! LeetCode's `Solution` class may have several public methods. The entry point is the one that
//! fits the cases and that no other one calls.

use super::convention::Convention;
use super::outline::{Function, Outline};
use crate::cases::{Case, count_fitting};
use crate::text::suggestion;
use anyhow::{Result, bail};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum CallStyle {
    Function,
    Stdio,
}

/// The user's choices about how to call a source, and the cases that decide whatever is left open.
#[derive(Clone, Copy)]
pub struct CallOptions<'a> {
    pub style: Option<CallStyle>,
    pub entry_point: Option<&'a str>,
    pub cases: &'a [Case],
    /// Words in the input declaration, which include any methods that it calls.
    pub declared_methods: &'a [String],
}

impl CallOptions<'_> {
    pub const AS_PROGRAM: Self = CallOptions {
        style: Some(CallStyle::Stdio),
        entry_point: None,
        cases: &[],
        declared_methods: &[],
    };

    pub fn choose_style(&self, outline: &Outline) -> CallStyle {
        match self.style {
            Some(style) => style,
            None if self.entry_point.is_some() || !outline.is_program() => CallStyle::Function,
            // The `main` is then leftover test code, even if it reads stdin.
            None if self.cases_are_arguments_for(outline) => CallStyle::Function,
            None if !outline.reads_stdin && self.cases.iter().any(Case::is_imported) => {
                CallStyle::Function
            }
            None => CallStyle::Stdio,
        }
    }

    /// Returns whether the source could be a class to call. This differs from
    /// [`Self::choose_style`] because such a source has no candidate function, and any top-level
    /// code makes it look like a program.
    pub fn allows_class(&self, outline: &Outline) -> bool {
        let may_be_arguments = !outline.reads_stdin || self.cases.iter().any(Case::is_imported);
        match self.style {
            _ if self.entry_point.is_some() => false,
            Some(style) => style == CallStyle::Function,
            None => may_be_arguments,
        }
    }

    fn cases_are_arguments_for(&self, outline: &Outline) -> bool {
        if outline.candidates().is_empty() {
            return false;
        }
        let Some(case) = self.cases.iter().find(|case| case.is_for_function()) else {
            return false;
        };
        outline
            .candidates()
            .iter()
            .any(|function| case.arguments_for(&function.signature).is_some())
    }
}

pub fn filter_by_name<'a>(
    name: &str,
    mut candidates: Vec<&'a Function>,
    path: &str,
) -> Result<Vec<&'a Function>> {
    let advice = suggestion(name, candidates.iter().map(|it| it.name()));
    candidates.retain(|candidate| candidate.name() == name);
    if candidates.is_empty() {
        bail!("{path} has no public function `{name}`{advice}");
    }
    Ok(candidates)
}

/// Narrows the candidates without building them: first to those that fit the most cases, then to
/// those that no other one calls.
pub fn likeliest<'a>(candidates: Vec<&'a Function>, cases: &[Case]) -> Vec<&'a Function> {
    let fitting = keep_best(candidates, |candidate| {
        let convention = Convention::infer(candidate.signature.clone(), cases);
        count_fitting(&convention.signature, cases)
    });
    let mut uncalled = keep_best(fitting.clone(), |candidate| {
        !fitting.iter().any(|other| other.calls(candidate))
    });
    // Among overloads, the later ones are assumed to be helpers.
    uncalled.dedup_by(|later, earlier| later.name() == earlier.name());
    uncalled
}

/// Keeps the candidates with the highest score. A lone candidate is not scored.
pub fn keep_best<T, Score: Ord>(candidates: Vec<T>, score: impl Fn(&T) -> Score) -> Vec<T> {
    if candidates.len() <= 1 {
        return candidates;
    }
    let scores: Vec<Score> = candidates.iter().map(score).collect();
    let best = scores.iter().max();
    let mut kept = Vec::new();
    for (candidate, score) in candidates.into_iter().zip(&scores) {
        if Some(score) == best {
            kept.push(candidate);
        }
    }
    kept
}
