//! The output of an inspector.
//!
//! An inspector is a small program in the source's own language. It parses the source with that
//! language's parser, without running it, and prints an [`Inspection`] as one line of JSON.

use crate::function::outline::ScriptFacts;
use crate::function::{Function, Outline};
use crate::value::Signature;
use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Inspection {
    pub functions: Vec<InspectedFunction>,
    pub classes: Vec<String>,
    pub has_main: bool,
    pub reads_stdin: bool,
    /// Each use of a node's link or value, such as `head.next`.
    pub links_followed: Vec<String>,
    #[serde(flatten)]
    pub script: ScriptFacts,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct InspectedFunction {
    pub name: String,
    pub class: Option<String>,
    pub is_constructor: bool,
    pub is_candidate: bool,
    /// `None` if they cannot be known without running the source.
    pub parameters: Option<Vec<InspectedParameter>>,
    /// Return type from an annotation or doc comment.
    pub result: Option<String>,
    pub returns_nothing: bool,
    pub calls: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct InspectedParameter {
    pub name: String,
    /// Type from an annotation or doc comment.
    pub declared: Option<String>,
    pub has_default: bool,
    pub is_variadic: bool,
}

/// Parses the last line that an inspector printed. The runtime may print its own notes first.
pub fn parse<T: DeserializeOwned>(printed: &[u8]) -> Result<T> {
    let printed = String::from_utf8_lossy(printed);
    let last_line = printed.lines().last().unwrap_or_default();
    serde_json::from_str(last_line).context("the language's runtime did not describe the source")
}

impl InspectedFunction {
    pub fn with_signature(&self, signature: Signature) -> Function {
        Function {
            is_constructor: self.is_constructor,
            is_candidate: self.is_candidate,
            called_names: self.calls.clone(),
            ..Function::new(signature, self.class.as_deref())
        }
    }
}

impl Inspection {
    pub fn into_outline(
        self,
        to_function: impl Fn(&InspectedFunction, &Self) -> Function,
    ) -> Outline {
        let functions = self.functions.iter();
        Outline {
            functions: functions.map(|it| to_function(it, &self)).collect(),
            classes: self.classes,
            has_main: self.has_main,
            reads_stdin: self.reads_stdin,
            script: self.script,
        }
    }
}
