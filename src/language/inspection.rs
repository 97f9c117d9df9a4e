//! What an *inspector* says about a source.
//!
//! An inspector is a small program of ours in the source's own language. It parses the source with
//! that language's parser, runs none of it, and prints this as one line of JSON.

use super::outline::prefer_named_solution;
use super::script::ScriptFacts;
use super::{EntryPoint, Outline};
use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Inspection {
    /// These are the functions that an online judge might call.
    pub functions: Vec<Function>,
    pub classes: Vec<String>,
    pub has_main: bool,
    pub reads_stdin: bool,
    /// This lists each use of a node's link, such as `head.next`.
    pub links_followed: Vec<String>,
    #[serde(flatten)]
    pub script: ScriptFacts,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Function {
    pub name: String,
    pub is_method: bool,
    /// This is absent where only running the source would tell.
    pub parameters: Option<Vec<WrittenParameter>>,
    /// This is the type that an annotation or a comment gives.
    pub result: Option<String>,
    pub returns_nothing: bool,
    pub calls: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct WrittenParameter {
    pub name: String,
    /// This is the type that an annotation or a comment gives.
    pub declared: Option<String>,
    pub has_default: bool,
    pub is_variadic: bool,
}

/// Reads the last line that an inspector printed. A runtime may print its own remarks before that.
pub fn parse<T: DeserializeOwned>(printed: &[u8]) -> Result<T> {
    let printed = String::from_utf8_lossy(printed);
    let last_line = printed.lines().last().unwrap_or_default();
    serde_json::from_str(last_line).context("the language's runtime did not describe the source")
}

impl Inspection {
    pub fn into_outline(self, to_entry_point: fn(&Function, &Inspection) -> EntryPoint) -> Outline {
        let entry_points = self
            .functions
            .iter()
            .map(|function| to_entry_point(function, &self));
        Outline {
            entry_points: prefer_named_solution(entry_points.collect()),
            classes: self.classes,
            has_main: self.has_main,
            reads_stdin: self.reads_stdin,
            script: self.script,
        }
    }
}
