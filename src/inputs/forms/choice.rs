//! `one_of(T, ...)`: a value of any of several forms. `bool` is one too.

use super::{Form, FormMeasure, Layout, Rules, Survey};
use crate::inputs::Interval;
use crate::inputs::generate::{Editor, Generator, Repairer};
use crate::inputs::stdin::StdinReader;
use crate::value::Value;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct ChoiceForm {
    /// The alternatives, of which there is at least one.
    pub options: Vec<Form>,
}

impl ChoiceForm {
    fn option_for(&self, value: &Value, repairer: &mut Repairer) -> Option<&Form> {
        let mut options = self.options.iter();
        options.find(|option| option.rules().allows(value, repairer))
    }
}

impl Rules for ChoiceForm {
    fn generate(&self, generator: &mut Generator) -> Option<Value> {
        let chosen = generator.integer(Interval::indices(self.options.len())?) as usize;
        // The earlier values may leave the chosen option empty, and then another will do.
        let (before, from_chosen) = self.options.split_at(chosen);
        let mut options = from_chosen.iter().chain(before);
        options.find_map(|option| option.rules().generate(generator))
    }

    fn repair(&self, value: Value, repairer: &mut Repairer) -> Option<Value> {
        if self.option_for(&value, repairer).is_some() {
            return Some(value);
        }
        let mut repairs = Vec::new();
        for option in &self.options {
            repairs.extend(option.rules().repair(value.clone(), repairer));
        }
        // A query's first item is its type, which the repair should preserve.
        let same_kind = repairs
            .iter()
            .position(|repaired| first_item(repaired) == first_item(&value));
        repairs.into_iter().nth(same_kind.unwrap_or(0))
    }

    fn list_edits<'a>(&'a self, value: &Value, editor: &mut Editor<'a>) {
        let mut simplest = Vec::new();
        for option in &self.options {
            simplest.extend(option.rules().min_value(&mut editor.repairer.scope));
        }
        editor.simplify(value, simplest);
        if let Some(option) = self.option_for(value, &mut editor.repairer) {
            option.rules().list_edits(value, editor);
        }
    }

    fn layout(&self) -> Layout {
        let layouts = self.options.iter().map(|option| option.rules().layout());
        layouts.max().unwrap_or(Layout::Word)
    }

    /// Takes the first option that gives a legal value, or failing that, any value.
    fn read(&self, reader: &mut StdinReader) -> Option<Value> {
        let start = reader.rest;
        let mut fallback = None;
        for option in &self.options {
            reader.rest = start;
            if let Some(value) = option.rules().read(reader) {
                if option.rules().allows(&value, &mut reader.repairer) {
                    return Some(value);
                }
                fallback.get_or_insert((value, reader.rest));
            }
        }
        let (value, rest) = fallback?;
        reader.rest = rest;
        Some(value)
    }

    fn survey<'a>(&'a self, survey: &mut Survey<'a>) {
        for option in &self.options {
            option.rules().survey(survey);
        }
    }

    fn max_values(&self) -> i128 {
        let counts = self.options.iter().map(|form| form.rules().max_values());
        counts.max().unwrap_or(1)
    }

    fn measure(&self) -> Option<FormMeasure> {
        let (mut integers, mut lengths) = (Vec::new(), Vec::new());
        for option in &self.options {
            match option.rules().measure()? {
                FormMeasure::Integer(extent) => integers.extend([extent.min, extent.max]),
                FormMeasure::Length(extent) => lengths.extend([extent.min, extent.max]),
            }
        }
        match (Interval::spanning(&integers), Interval::spanning(&lengths)) {
            (Some(extent), None) => Some(FormMeasure::Integer(extent)),
            (None, Some(extent)) => Some(FormMeasure::Length(extent)),
            _ => None,
        }
    }
}

fn first_item(value: &Value) -> Option<&Value> {
    value.as_list()?.first()
}

impl fmt::Display for ChoiceForm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let options: Vec<String> = self.options.iter().map(Form::to_string).collect();
        if options == ["false", "true"] {
            f.write_str("bool")
        } else {
            write!(f, "one_of({})", options.join(", "))
        }
    }
}
