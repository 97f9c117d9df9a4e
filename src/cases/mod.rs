//! Finds, reads and saves cases. A case is read only when its turn comes.

mod arguments;
mod bundle;
mod layout;
mod store;
mod walk;

pub use arguments::{bind, position_among};
pub use store::save_numbered;
pub use walk::{files, find};

use crate::text::encoding;
use crate::value::{self, Argument, Signature, Value};
use anyhow::{Context, Result, bail, ensure};
use std::borrow::Cow;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Text(Vec<u8>),
    Arguments(Vec<Value>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Text(Vec<u8>),
    Value(Value),
}

impl Input {
    /// Equal, but for space at the end of a text.
    pub fn resembles(&self, other: &Input) -> bool {
        match (self, other) {
            (Input::Text(ours), Input::Text(theirs)) => {
                ours.trim_ascii_end() == theirs.trim_ascii_end()
            }
            _ => self == other,
        }
    }

    /// As it is written to a case file.
    pub fn to_bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Input::Text(bytes) => bytes.into(),
            Input::Arguments(values) => values
                .iter()
                .map(Value::to_file_text)
                .collect::<String>()
                .into_bytes()
                .into(),
        }
    }
}

impl Answer {
    /// As it is written to a case file.
    pub fn to_bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Answer::Text(bytes) => bytes.into(),
            Answer::Value(value) => value.to_file_text().into_bytes().into(),
        }
    }
}

/// What a case is read for.
#[derive(Clone, Copy)]
pub enum Reading<'a> {
    Program { exact: bool },
    Function(&'a Signature),
}

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    /// The PATH that selects just this case.
    pub path: PathBuf,
    content: Content,
    /// The files that give the expected answer. Several must agree.
    expected_files: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
enum Content {
    /// `path` is the input.
    File,
    /// `path` is a JSON file of one case, which is not kept in memory.
    Json,
    Inline(Box<bundle::Entry>),
    Broken(String),
}

/// One side of a case, and the file that it is from.
#[derive(Clone, Debug)]
enum Part {
    File(PathBuf),
    Lines {
        file: PathBuf,
        first_line: usize,
        text: String,
    },
    Value {
        file: PathBuf,
        value: Value,
    },
}

impl Case {
    /// An error is a bad case, and names the file at fault.
    pub fn read(&self, reading: Reading) -> Result<(Input, Option<Answer>)> {
        let entry = match &self.content {
            Content::File => bundle::Entry {
                input: Part::File(self.path.clone()),
                expected: None,
            },
            Content::Json => bundle::read_json(&self.path)?
                .into_single()
                .context("the file has changed")?,
            Content::Inline(entry) => (**entry).clone(),
            Content::Broken(cause) => bail!("{cause}"),
        };
        let input = entry.input.into_input(reading)?;
        let mut first: Option<(PathBuf, Answer)> = None;
        for part in entry
            .expected
            .into_iter()
            .chain(self.expected_files.iter().cloned().map(Part::File))
        {
            let (file, answer) = (part.file().to_owned(), part.into_answer(reading)?);
            match &first {
                Some((other, earlier)) => ensure!(
                    *earlier == answer,
                    "{} and {} expect different answers; remove one",
                    other.display(),
                    file.display()
                ),
                None => first = Some((file, answer)),
            }
        }
        Ok((input, first.map(|(_, answer)| answer)))
    }

    /// The input's values before any signature is known, if it is made of values.
    pub fn raw_values(&self) -> Option<Vec<Value>> {
        let Ok((Input::Arguments(values), _)) =
            self.read(Reading::Function(&Signature::taking_anything("solution")))
        else {
            return None;
        };
        Some(values)
    }

    /// Where an expected answer for this case belongs.
    pub fn expected_path(&self) -> PathBuf {
        layout::expected_path(&self.path)
    }
}

impl Part {
    fn file(&self) -> &Path {
        let (Part::File(file) | Part::Lines { file, .. } | Part::Value { file, .. }) = self;
        file
    }

    fn into_input(self, reading: Reading) -> Result<Input> {
        let signature = match reading {
            Reading::Program { exact } => return self.into_bytes(exact).map(Input::Text),
            Reading::Function(signature) => signature,
        };
        let file = self.file().display().to_string();
        let unnamed = |value| Argument { name: None, value };
        let items = match self {
            Part::File(path) => value::read_arguments(&encoding::read_text(&path)?, 1),
            Part::Lines {
                text, first_line, ..
            } => value::read_arguments(&text, first_line),
            Part::Value {
                value: Value::List(values),
                ..
            } => Ok(values.into_iter().map(unnamed).collect()),
            Part::Value { value, .. } => Ok(vec![unnamed(value)]),
        };
        items
            .and_then(|items| bind(items, signature))
            .map(Input::Arguments)
            .context(file)
    }

    fn into_answer(self, reading: Reading) -> Result<Answer> {
        let signature = match reading {
            Reading::Program { exact } => return self.into_bytes(exact).map(Answer::Text),
            Reading::Function(signature) => signature,
        };
        let file = self.file().display().to_string();
        let mut value = match self {
            Part::File(path) => value::read_value(&encoding::read_text(&path)?, 1),
            Part::Lines {
                text, first_line, ..
            } => value::read_value(&text, first_line),
            Part::Value { value, .. } => Ok(value),
        }
        .with_context(|| file.clone())?;
        signature.result.fit(&mut value, "result").context(file)?;
        Ok(Answer::Value(value))
    }

    fn into_bytes(self, exact: bool) -> Result<Vec<u8>> {
        let bytes = match self {
            Part::File(path) => encoding::read_bytes(&path)?,
            Part::Lines { text, .. }
            | Part::Value {
                value: Value::Str(text),
                ..
            } => text.into_bytes(),
            Part::Value { value, .. } if value.is_number() => format!("{value}\n").into_bytes(),
            Part::Value { file, value } => bail!(
                "{}: a program reads and writes text, so expected a string, found {}",
                file.display(),
                value.brief()
            ),
        };
        Ok(if exact {
            bytes
        } else {
            encoding::as_on_a_judge(bytes)
        })
    }
}
