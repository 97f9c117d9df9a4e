//! `format("{} {:02}", (T, U))`: a string with fields in it, such as `"U 12"` or `"05:34 IN"`.

use super::{Layout, RecordForm, Rules, Survey};
use crate::inputs::generate::{Editor, Generator, Repairer, simpler_numbers};
use crate::inputs::stdin::StdinReader;
use crate::text::regex;
use crate::value::{Value, plain_text};
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct FormatForm {
    pub template: Template,
    /// The fields, one for each hole of the template.
    pub record: RecordForm,
}

/// Text with a hole for each field: `{}`, or `{:02}` for a number with leading zeros.
#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    /// The text before each hole, and after the last.
    texts: Vec<String>,
    /// The minimum width of each hole.
    widths: Vec<usize>,
}

impl Template {
    /// Returns `None` unless it has a hole, and text between every two.
    pub fn new(source: &str) -> Option<Template> {
        let hole = regex!(r"\{(?::0(\d\d?))?\}");
        let texts = Vec::from_iter(hole.split(source).map(str::to_owned));
        let mut widths = Vec::new();
        for found in hole.captures_iter(source) {
            widths.push(found.get(1).map_or(Ok(0), |it| it.as_str().parse()).ok()?);
        }
        let between = texts.get(1..widths.len())?;
        let is_plain = !source.contains(['"', '\\', '\n']);
        (is_plain && !between.contains(&String::new())).then_some(Template { texts, widths })
    }

    pub fn holes(&self) -> usize {
        self.widths.len()
    }

    /// Returns the text in each hole.
    pub fn split<'a>(&self, text: &'a str) -> Option<Vec<&'a str>> {
        let inner = text.strip_prefix(&self.texts[0])?;
        let mut rest = inner.strip_suffix(&self.texts[self.holes()])?;
        let mut fields = Vec::new();
        for separator in &self.texts[1..self.holes()] {
            let (field, after) = rest.split_once(separator)?;
            fields.push(field);
            rest = after;
        }
        fields.push(rest);
        Some(fields)
    }

    pub fn fill(&self, fields: &[Value]) -> Value {
        let mut text = self.texts[0].clone();
        for ((field, &width), after) in fields.iter().zip(&self.widths).zip(&self.texts[1..]) {
            text += &match field {
                Value::Int(number) => format!("{number:0width$}{after}"),
                other => format!("{}{after}", plain_text::word(other)),
            };
        }
        Value::Str(text)
    }
}

impl FormatForm {
    fn fields_of(&self, value: &Value) -> Option<Vec<Value>> {
        let mut values = Vec::new();
        let texts = self.template.split(value.as_str()?)?;
        for (field, text) in self.record.fields.iter().zip(texts) {
            let mut reader = StdinReader {
                rest: text,
                repairer: Repairer::default(),
            };
            values.push(field.form.rules().read(&mut reader)?);
        }
        Some(values)
    }
}

impl Rules for FormatForm {
    fn generate(&self, generator: &mut Generator) -> Option<Value> {
        let fields = self.record.generate(generator)?;
        Some(self.template.fill(fields.as_list()?))
    }

    fn repair(&self, value: Value, repairer: &mut Repairer) -> Option<Value> {
        let fields = Value::list(self.fields_of(&value)?);
        let repaired = self.record.repair(fields, repairer)?;
        Some(self.template.fill(repaired.as_list()?))
    }

    fn list_edits<'a>(&'a self, value: &Value, editor: &mut Editor<'a>) {
        let values = self.fields_of(value).unwrap_or_default();
        for (index, (field, current)) in self.record.fields.iter().zip(&values).enumerate() {
            let allowed = field.integer_bounds().and_then(|bounds| bounds.extent());
            let simpler: Vec<Value> = match (current, allowed) {
                (Value::Int(number), Some(allowed)) => {
                    let numbers = simpler_numbers(*number, allowed).into_iter();
                    numbers.map(Value::Int).collect()
                }
                _ => Vec::from_iter(field.form.rules().min_value(&mut editor.repairer.scope)),
            };
            for other in simpler {
                let mut edited = values.clone();
                edited[index] = other;
                editor.simplify(value, [self.template.fill(&edited)]);
            }
        }
    }

    fn layout(&self) -> Layout {
        if self.template.texts.concat().contains(' ') {
            Layout::Line
        } else {
            Layout::Word
        }
    }

    fn read(&self, reader: &mut StdinReader) -> Option<Value> {
        let spaces = self.template.texts.concat().matches(' ').count();
        let words = Vec::from_iter((0..=spaces).map(|_| reader.word()));
        let value = Value::Str(words.join(" "));
        self.fields_of(&value).and(Some(value))
    }

    fn survey<'a>(&'a self, survey: &mut Survey<'a>) {
        self.record.survey(survey);
    }

    fn max_values(&self) -> i128 {
        self.record.max_values()
    }
}

impl fmt::Display for FormatForm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "format(\"{}", self.template.texts[0])?;
        for (width, after) in self.template.widths.iter().zip(&self.template.texts[1..]) {
            match width {
                0 => write!(f, "{{}}{after}")?,
                _ => write!(f, "{{:0{width}}}{after}")?,
            }
        }
        write!(f, "\", {})", self.record)
    }
}
