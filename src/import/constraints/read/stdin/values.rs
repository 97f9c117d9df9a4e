//! Reads a program's examples into values, by the layout that the statement gives.

use super::part::LayoutPart;
use crate::text::regex;
use crate::value::Value;
use std::collections::{BTreeMap, BTreeSet};

/// Returns the value of each entry for each text, or `None` if some text has another layout.
pub fn read(parts: &[LayoutPart], texts: &[&str], strings: &[String]) -> Option<Vec<Vec<Value>>> {
    let mut reader = SampleReader {
        lines: Vec::new(),
        integers: BTreeMap::new(),
        strings: strings.iter().cloned().collect(),
    };
    // Some strings look like numbers, so a first pass only finds the names that stand for strings.
    for text in texts {
        reader.sample(parts, text)?;
    }
    texts
        .iter()
        .map(|text| reader.sample(parts, text))
        .collect()
}

struct SampleReader<'a> {
    /// The lines that are left, with the next one last.
    lines: Vec<&'a str>,
    integers: BTreeMap<String, usize>,
    strings: BTreeSet<String>,
}

impl<'a> SampleReader<'a> {
    /// Reads one sample input. Returns `None` unless the parts consume all of it.
    fn sample(&mut self, parts: &[LayoutPart], text: &'a str) -> Option<Vec<Value>> {
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        self.lines = lines.rev().collect();
        let mut values = Vec::new();
        for part in parts {
            values.extend(self.part(part)?);
        }
        self.lines.is_empty().then_some(values)
    }

    fn part(&mut self, part: &LayoutPart) -> Option<Vec<Value>> {
        let mut items = Vec::new();
        match part {
            LayoutPart::Words(names) => return self.words(names),
            LayoutPart::List { name, count } if self.count(count)? > 0 => {
                items = self.series(name)?
            }
            LayoutPart::List { .. } => {}
            LayoutPart::Rows { names, count } => {
                for _ in 0..self.count(count)? {
                    items.push(Value::list(self.words(names)?));
                }
            }
            LayoutPart::Grid { name, rows, .. } => {
                for _ in 0..self.count(rows)? {
                    items.push(Value::list(self.series(name)?));
                }
            }
            LayoutPart::Tests { count, parts } => {
                for _ in 0..self.count(count)? {
                    items.push(self.test(parts)?);
                }
            }
        }
        Some(vec![Value::list(items)])
    }

    fn test(&mut self, parts: &[LayoutPart]) -> Option<Value> {
        self.lines.last()?;
        let mut fields = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let values = self.part(part)?;
            if part.is_nested_after(parts[..index].last()) {
                fields.push(Value::list(values));
            } else {
                fields.extend(values);
            }
        }
        Some(Value::list(fields))
    }

    fn words(&mut self, names: &[String]) -> Option<Vec<Value>> {
        let words: Vec<&str> = self.lines.pop()?.split_whitespace().collect();
        if words.len() != names.len() {
            return None;
        }
        let mut values = Vec::new();
        for (name, word) in names.iter().zip(words) {
            if let Ok(number) = word.parse() {
                self.integers.insert(name.clone(), number);
            }
            values.push(self.value(name, word));
        }
        Some(values)
    }

    fn series(&mut self, name: &str) -> Option<Vec<Value>> {
        let words = self.lines.pop()?.split_whitespace();
        Some(words.map(|word| self.value(name, word)).collect())
    }

    fn value(&mut self, name: &str, word: &str) -> Value {
        if !self.strings.contains(name) && regex!(r"^-?(0|[1-9]\d*)(\.\d+)?$").is_match(word) {
            match (word.parse(), word.parse()) {
                (Ok(number), _) => return Value::Int(number),
                (_, Ok(number)) if word.contains('.') => return Value::Float(number),
                _ => {}
            }
        }
        self.strings.insert(name.to_owned());
        Value::Str(word.to_owned())
    }

    /// Evaluates a count such as `N`, `N-1` or `2N`.
    fn count(&self, written: &str) -> Option<usize> {
        let pattern = regex!(r"^(\d*)\*?([A-Za-z]\w*)?((?:[-+]\d+)*)$");
        let compact = written.replace([' ', '(', ')'], "");
        let found = pattern.captures(&compact)?;
        let mut count: i128 = found[1].parse::<u32>().unwrap_or(1).into();
        if let Some(name) = found.get(2) {
            count *= *self.integers.get(name.as_str())? as i128;
        }
        for step in regex!(r"[-+]\d+").find_iter(&found[3]) {
            count += i128::from(step.as_str().parse::<i32>().ok()?);
        }
        usize::try_from(count).ok()
    }
}
