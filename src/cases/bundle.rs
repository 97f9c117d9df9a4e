//! Files that hold whole cases: `NAME.json`, and leetgo's `testcases.txt`.

use super::Part;
use crate::text::encoding::read_text;
use crate::value::{Value, read_value};
use anyhow::{Context, Result, bail};
use std::path::Path;

/// A JSON file with neither is no case.
const KEYS: [&str; 2] = ["input", "expected"];

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub input: Part,
    pub expected: Option<Part>,
}

pub(super) enum Bundle {
    Unrelated,
    Single(Entry),
    /// One bad entry does not spoil the others.
    List(Vec<Result<Entry>>),
}

impl Bundle {
    pub fn into_single(self) -> Option<Entry> {
        if let Bundle::Single(entry) = self {
            Some(entry)
        } else {
            None
        }
    }
}

pub(super) fn read_json(file: &Path) -> Result<Bundle> {
    let is_case = |value: &Value| match value {
        Value::Map(fields) => fields
            .keys()
            .any(|key| KEYS.contains(&&*key.to_lowercase())),
        _ => false,
    };
    let text = read_text(file)?;
    if !KEYS
        .iter()
        .any(|key| text.to_ascii_lowercase().contains(key))
    {
        return Ok(Bundle::Unrelated);
    }
    Ok(
        match read_value(&text, 1).with_context(|| file.display().to_string())? {
            single if is_case(&single) => Bundle::Single(json_entry(file, single)?),
            Value::List(list) if list.iter().any(is_case) => Bundle::List(
                list.into_iter()
                    .map(|value| json_entry(file, value))
                    .collect(),
            ),
            _ => Bundle::Unrelated,
        },
    )
}

fn json_entry(file: &Path, value: Value) -> Result<Entry> {
    let wanted = || {
        format!(
            r#"{}: expected {{"input": ..., "expected": ...}}"#,
            file.display()
        )
    };
    let Value::Map(mut fields) = value else {
        bail!("{}, found {}", wanted(), value.brief())
    };
    let mut part = |name: &str| {
        let key = fields
            .keys()
            .find(|key| key.eq_ignore_ascii_case(name))?
            .clone();
        Some(Part::Value {
            file: file.to_owned(),
            value: fields.remove(&key)?,
        })
    };
    let input =
        part("input").with_context(|| format!(r#"{}, but "input" is missing"#, wanted()))?;
    Ok(Entry {
        input,
        expected: part("expected").or_else(|| part("output")),
    })
}

pub(super) fn read_leetgo(file: &Path) -> Result<Bundle> {
    let mut entries: Vec<Entry> = Vec::new();
    for (number, line) in (1..).zip(read_text(file)?.lines()) {
        let part = |rest: &str| Part::Lines {
            file: file.to_owned(),
            first_line: number,
            text: format!("{rest}\n"),
        };
        match (line.trim().split_once(':'), entries.last_mut()) {
            (Some(("input", rest)), _) => entries.push(Entry {
                input: part(rest),
                expected: None,
            }),
            (
                Some(("output", rest)),
                Some(Entry {
                    expected: expected @ None,
                    ..
                }),
            ) => *expected = Some(part(rest)),
            (_, Some(entry)) => {
                if let Part::Lines { text, .. } =
                    entry.expected.as_mut().unwrap_or(&mut entry.input)
                {
                    text.extend([line, "\n"]);
                }
            }
            // Older versions open the file with the case to run.
            (Some(("target_case", _)), None) => {}
            (_, None) if line.trim().is_empty() => {}
            (_, None) => bail!("{}: line {number}: expected `input:`", file.display()),
        }
    }
    // leetgo leaves `output:` empty where the answer is not known.
    for entry in &mut entries {
        entry
            .expected
            .take_if(|part| matches!(part, Part::Lines { text, .. } if text.trim().is_empty()));
    }
    Ok(Bundle::List(entries.into_iter().map(Ok).collect()))
}
