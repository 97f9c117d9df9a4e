//! Reads one half of a stored case: its input or its expected answer.

use super::{Answer, ExampleNotation, Input, ReadAs, bind};
use crate::text::encoding;
use crate::value::{self, Argument, Signature, Type, Value};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub enum CasePart {
    /// A whole file.
    File(PathBuf),
    /// Some lines of a file that holds several cases.
    Lines {
        file: PathBuf,
        first_line: usize,
        text: String,
    },
    /// A field in a JSON file.
    Json { file: PathBuf, value: Value },
}

impl CasePart {
    pub fn file(&self) -> &Path {
        match self {
            CasePart::File(file) | CasePart::Lines { file, .. } | CasePart::Json { file, .. } => {
                file
            }
        }
    }

    pub fn into_input(self, read_as: ReadAs, notation: Option<&ExampleNotation>) -> Result<Input> {
        match read_as {
            ReadAs::Text => Ok(Input::Text(encoding::normalize(self.into_bytes()?))),
            ReadAs::ExactText => Ok(Input::Text(self.into_bytes()?)),
            ReadAs::Values(signature) => {
                Ok(Input::Arguments(self.into_arguments(signature, notation)?))
            }
        }
    }

    pub fn into_answer(
        self,
        read_as: ReadAs,
        notation: Option<&ExampleNotation>,
    ) -> Result<Answer> {
        match read_as {
            ReadAs::Text => Ok(Answer::Text(encoding::normalize(self.into_bytes()?))),
            ReadAs::ExactText => Ok(Answer::Text(self.into_bytes()?)),
            ReadAs::Values(signature) => Ok(Answer::Value(self.into_result(signature, notation)?)),
        }
    }

    /// Parses the values of an input, without binding them to a signature.
    pub fn into_raw_arguments(self) -> Result<Vec<Argument>> {
        match self {
            CasePart::File(path) => value::read_arguments(&encoding::read_text(&path)?, 1),
            CasePart::Lines {
                text, first_line, ..
            } => value::read_arguments(&text, first_line),
            CasePart::Json { value, .. } => Ok(match value {
                Value::List(values) => Vec::from(values)
                    .into_iter()
                    .map(Argument::unnamed)
                    .collect(),
                value => vec![Argument::unnamed(value)],
            }),
        }
    }

    /// Reads a result, unless it is a list, which may be long.
    pub fn into_result_unless_list(self) -> Option<Value> {
        let text = match self {
            CasePart::File(path) => encoding::read_text(&path).ok()?,
            CasePart::Lines { text, .. } => text,
            CasePart::Json { value, .. } if value.is_list() => return None,
            CasePart::Json { value, .. } => return Some(value),
        };
        if text.trim_start().starts_with('[') {
            return None;
        }
        let mut result = value::read_result(&text, 1).ok()?;
        Type::Any.fit(&mut result, "result").ok()?;
        Some(result)
    }

    fn into_arguments(
        self,
        signature: &Signature,
        notation: Option<&ExampleNotation>,
    ) -> Result<Vec<Value>> {
        let file_name = self.file().display().to_string();
        let mut arguments = self.into_raw_arguments().context(file_name.clone())?;
        if let Some(notation) = notation {
            notation.arrange(&mut arguments, signature);
        }
        bind(arguments, signature).context(file_name)
    }

    fn into_result(
        self,
        signature: &Signature,
        notation: Option<&ExampleNotation>,
    ) -> Result<Value> {
        let file_name = self.file().display().to_string();
        let result = match self {
            CasePart::File(path) => value::read_result(&encoding::read_text(&path)?, 1),
            CasePart::Lines {
                text, first_line, ..
            } => value::read_result(&text, first_line),
            CasePart::Json { value, .. } => Ok(value),
        };
        let mut result = result.context(file_name.clone())?;
        if let Some(notation) = notation {
            notation.quote_if_text(&mut result, &signature.result);
        }
        signature
            .result
            .fit(&mut result, "result")
            .context(file_name)?;
        Ok(result)
    }

    fn into_bytes(self) -> Result<Vec<u8>> {
        match self {
            CasePart::File(path) => encoding::read_bytes(&path),
            CasePart::Lines { text, .. } => Ok(text.into_bytes()),
            CasePart::Json {
                value: Value::Str(text),
                ..
            } => Ok(text.into_bytes()),
            CasePart::Json { value, .. } if value.is_number() => {
                Ok(format!("{value}\n").into_bytes())
            }
            CasePart::Json { file, value } => bail!(
                "{}: a program reads and writes text, so expected a string, found {}",
                file.display(),
                value.brief()
            ),
        }
    }
}
