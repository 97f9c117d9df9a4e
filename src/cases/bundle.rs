//! Reads *bundles*: files that hold whole cases, each input together with its answer.
//!
//! One kind is a JSON file of `{"input": ..., "expected": ...}`, or of a list of those. The other
//! is the `testcases.txt` that leetgo writes, with `input:` and `output:` lines.

use super::Part;
use crate::text::encoding::read_text;
use crate::value::{Value, read_value};
use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;
use std::path::Path;

/// A JSON object with neither of these keys is no case.
const KEYS: [&str; 2] = ["input", "expected"];

const JSON_CASE: &str = r#"{"input": ..., "expected": ...}"#;

#[derive(Clone, Debug)]
pub struct BundledCase {
    pub input: Part,
    pub expected: Option<Part>,
}

pub enum Bundle {
    /// The file is some other JSON, and holds no cases.
    Unrelated,
    Single(BundledCase),
    /// One bad case does not spoil the others.
    List(Vec<Result<BundledCase>>),
}

pub fn read_json(file: &Path) -> Result<Bundle> {
    let text = read_text(file)?;
    // An unrelated file is not parsed at all, so that it may be malformed.
    let lowercase = text.to_ascii_lowercase();
    if !KEYS.iter().any(|key| lowercase.contains(key)) {
        return Ok(Bundle::Unrelated);
    }
    let value = read_value(&text, 1).with_context(|| file.display().to_string())?;
    match value {
        single if looks_like_a_case(&single) => Ok(Bundle::Single(json_case(file, single)?)),
        Value::List(items) if items.iter().any(looks_like_a_case) => Ok(Bundle::List(
            items
                .into_iter()
                .map(|item| json_case(file, item))
                .collect(),
        )),
        _ => Ok(Bundle::Unrelated),
    }
}

fn looks_like_a_case(value: &Value) -> bool {
    match value {
        Value::Map(fields) => fields
            .keys()
            .any(|key| KEYS.contains(&key.to_lowercase().as_str())),
        _ => false,
    }
}

fn json_case(file: &Path, value: Value) -> Result<BundledCase> {
    let Value::Map(mut fields) = value else {
        bail!(
            "{}: expected {JSON_CASE}, found {}",
            file.display(),
            value.brief()
        );
    };
    let Some(input) = take_field(file, &mut fields, "input") else {
        bail!(
            r#"{}: expected {JSON_CASE}, but "input" is missing"#,
            file.display()
        );
    };
    let expected = take_field(file, &mut fields, "expected")
        .or_else(|| take_field(file, &mut fields, "output"));
    Ok(BundledCase { input, expected })
}

/// Removes the field whose key is `name` in upper or lower case.
fn take_field(file: &Path, fields: &mut BTreeMap<String, Value>, name: &str) -> Option<Part> {
    let key = fields
        .keys()
        .find(|key| key.eq_ignore_ascii_case(name))?
        .clone();
    Some(Part::Json {
        file: file.to_owned(),
        value: fields.remove(&key)?,
    })
}

/// The lines from an `input:` or `output:` label up to the next one.
struct Section {
    first_line: usize,
    text: String,
}

impl Section {
    fn new(first_line: usize, after_label: &str) -> Section {
        Section {
            first_line,
            text: format!("{after_label}\n"),
        }
    }

    fn into_part(self, file: &Path) -> Part {
        Part::Lines {
            file: file.to_owned(),
            first_line: self.first_line,
            text: self.text,
        }
    }
}

struct LeetgoCase {
    input: Section,
    output: Option<Section>,
}

pub fn read_leetgo(file: &Path) -> Result<Bundle> {
    let cases = split_leetgo(&read_text(file)?).with_context(|| file.display().to_string())?;
    let mut bundled = Vec::new();
    for LeetgoCase { input, output } in cases {
        // leetgo leaves `output:` empty where the answer is not known.
        let expected = match output {
            Some(output) if !output.text.trim().is_empty() => Some(output.into_part(file)),
            _ => None,
        };
        bundled.push(Ok(BundledCase {
            input: input.into_part(file),
            expected,
        }));
    }
    Ok(Bundle::List(bundled))
}

fn split_leetgo(text: &str) -> Result<Vec<LeetgoCase>> {
    let mut cases: Vec<LeetgoCase> = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let trimmed = line.trim();
        if let Some(rest) = trimmed.strip_prefix("input:") {
            cases.push(LeetgoCase {
                input: Section::new(number, rest),
                output: None,
            });
            continue;
        }
        let Some(case) = cases.last_mut() else {
            // Older versions open the file with the number of the case to run.
            if trimmed.is_empty() || trimmed.starts_with("target_case:") {
                continue;
            }
            bail!("line {number}: expected `input:`");
        };
        match trimmed.strip_prefix("output:") {
            Some(rest) if case.output.is_none() => case.output = Some(Section::new(number, rest)),
            _ => {
                let section = case.output.as_mut().unwrap_or(&mut case.input);
                section.text += line;
                section.text += "\n";
            }
        }
    }
    Ok(cases)
}
