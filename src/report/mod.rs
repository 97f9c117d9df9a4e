//! Shows what judging found. Nothing here decides a verdict.

mod console;
mod excerpt;
pub mod growth;
pub mod human;
pub mod hunt;
mod json;
mod junit;
mod programmers;

pub use console::{BAD, Console, paint};

use console::{DIM, GOOD, WARNING};

use crate::cases::Case;
use crate::verdict::{Judgement, Summary};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    Human,
    Json,
    Junit,
    Programmers,
}

/// What is about to be judged.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub subject: &'a str,
    pub cases: &'a [Case],
    /// The command line that judges one case again, less that case's path.
    pub rerun: &'a str,
}

/// Each method returns the text to print for its event.
pub trait Report {
    fn start(&mut self) -> String {
        String::new()
    }

    fn case(&mut self, case: &Case, judgement: &Judgement) -> String;

    fn finish(&mut self, summary: &Summary) -> String;
}

impl Format {
    pub fn report<'a>(self, plan: Plan<'a>) -> Box<dyn Report + 'a> {
        match self {
            Format::Human => Box::new(human::Human::new(plan)),
            Format::Json => Box::new(json::Json::new(plan)),
            Format::Junit => Box::new(junit::Junit::new(plan)),
            Format::Programmers => Box::new(programmers::Programmers::default()),
        }
    }
}
