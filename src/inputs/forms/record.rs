//! `{a: T, b: U}`: a record, whose later fields see the earlier ones.
//!
//! A tuple is a record without names, and the whole `[input]` table is a record too.

use super::{Form, Layout, Rules, ScalarKind, SeenLength, Survey};
use crate::inputs::generate::{Editor, Generator, Repairer};
use crate::inputs::stdin::{self, StdinReader};
use crate::inputs::{Bounds, Condition, Expression, Interval, Scope, cells};
use crate::value::Value;
use std::fmt;

/// Attempts at generating a field that meets its conditions.
const TRIES: usize = 4;

/// Maximum distance by which an integer that breaks a condition is first moved.
const NEARBY: i128 = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct RecordForm {
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// The field's name, which is empty in a tuple.
    pub name: String,
    pub form: Form,
    /// Whether the length of a later field depends on this one.
    pub is_size: bool,
    /// Conditions to check once this field has its value.
    pub conditions: Vec<Condition>,
    /// Whether a `;` follows it. In a record that has any, they alone end a program's lines.
    pub ends_line: bool,
}

impl Field {
    pub fn new(name: &str, form: Form) -> Field {
        Field {
            name: name.to_owned(),
            form,
            is_size: false,
            conditions: Vec::new(),
            ends_line: false,
        }
    }

    pub fn integer_bounds(&self) -> Option<&Bounds> {
        match &self.form {
            Form::Scalar(scalar) if scalar.kind == ScalarKind::Integer => Some(&scalar.bounds),
            _ => None,
        }
    }

    /// Puts a value in scope if it meets the conditions, and returns whether it does.
    fn bind(&self, value: Value, scope: &mut Scope) -> bool {
        let slot = scope.next_slot();
        self.form.push_value(value, scope);
        let is_met = self
            .conditions
            .iter()
            .all(|condition| condition.holds(scope));
        if !is_met {
            scope.take_from(slot);
        }
        is_met
    }

    /// Generates a value that meets the conditions, and leaves it in the generator's scope.
    pub fn generate_with(
        &self,
        generator: &mut Generator,
        generate: impl Fn(&mut Generator) -> Option<Value>,
    ) -> Option<()> {
        for _ in 0..TRIES {
            let before = generator.checkpoint();
            let mut value = generate(generator)?;
            if let (Value::Int(number), Some(bounds)) = (&mut value, self.integer_bounds())
                && !self.conditions.is_empty()
            {
                let allowed = bounds.evaluate(&generator.scope)?;
                let accepted = self.nearest_accepted(*number, allowed, &mut generator.scope);
                *number = accepted.unwrap_or(*number);
            }
            if self.meet_cell_conditions(&mut value, generator)
                && self.bind(value, &mut generator.scope)
            {
                return Some(());
            }
            generator.try_again_from(before);
        }
        None
    }

    /// Changes a value to meet the conditions on its cells. Returns whether it is still legal.
    fn meet_cell_conditions(&self, value: &mut Value, generator: &mut Generator) -> bool {
        if !cells::meet(&self.conditions, &self.form, value, generator) {
            return true;
        }
        let repaired = self.form.repair_generated(value.clone(), generator);
        repaired.as_ref() == Some(value)
    }

    pub fn generate_value(&self, generator: &mut Generator) -> Option<Value> {
        match self.integer_bounds() {
            Some(bounds) if self.is_size => generator.size(bounds).map(Value::Int),
            _ => self.form.rules().generate(generator),
        }
    }

    fn accepts(&self, number: i128, scope: &mut Scope) -> bool {
        let slot = scope.next_slot();
        let is_met = self.bind(Value::Int(number), scope);
        scope.take_from(slot);
        is_met
    }

    /// Finds an integer near `start` that meets the conditions. Generating again would hardly ever
    /// meet an equation, or reach the largest `m` that `n * m <= 10^5` allows.
    fn nearest_accepted(&self, start: i128, allowed: Interval, scope: &mut Scope) -> Option<i128> {
        let slot = scope.next_slot();
        self.form.push_value(Value::Int(start), scope);
        let conditions = self.conditions.iter();
        let shortfalls: Vec<i128> = conditions.filter_map(|it| it.shortfall(scope)).collect();
        scope.take_from(slot);
        for distance in (0..=NEARBY).chain(shortfalls) {
            for number in [
                start.saturating_sub(distance),
                start.saturating_add(distance),
            ] {
                if allowed.contains(number) && self.accepts(number, scope) {
                    return Some(number);
                }
            }
        }

        let mut ends = [allowed.min, allowed.max].into_iter();
        let mut good = ends.find(|&end| self.accepts(end, scope))?;
        let mut bad = start;
        while good.abs_diff(bad) > 1 {
            let middle = good.midpoint(bad);
            if self.accepts(middle, scope) {
                good = middle;
            } else {
                bad = middle;
            }
        }
        Some(good)
    }
}

impl RecordForm {
    /// Makes a record whose first field has this slot, and finds which fields are sizes.
    pub fn new(mut fields: Vec<Field>, first_slot: usize) -> RecordForm {
        for index in 0..fields.len() {
            let (earlier, later) = fields.split_at_mut(index);
            for length in later[0].form.survey().lengths {
                for variable in [length.low.variables(), length.high.variables()].concat() {
                    if let Expression::Integer(name) = variable
                        && let Some(position) = name.slot.checked_sub(first_slot)
                        && let Some(size) = earlier.get_mut(position)
                    {
                        size.is_size = true;
                    }
                }
            }
        }
        RecordForm { fields }
    }

    /// Sets which fields end a program's lines, unless those end there anyway.
    pub fn set_line_ends(&mut self, ends: &[bool]) {
        let pairs = self.fields.windows(2);
        let usual = pairs.map(|pair| !pair.iter().all(|field| field.form.is_word()));
        if usual.zip(ends).all(|(usual, end)| usual == *end) {
            return;
        }
        for (field, end) in self.fields.iter_mut().zip(ends) {
            field.ends_line = *end;
        }
        if let Some((last, earlier)) = self.fields.split_last_mut() {
            last.ends_line = !earlier.iter().any(|field| field.ends_line);
        }
    }

    pub fn is_tuple(&self) -> bool {
        self.fields.iter().all(|field| field.name.is_empty())
    }

    fn generate_fields(&self, generator: &mut Generator) -> Option<()> {
        for (index, field) in self.fields.iter().enumerate() {
            field.generate_with(generator, |generator| {
                generator.field(index, |generator| field.generate_value(generator))
            })?;
        }
        Some(())
    }

    fn repair_fields(&self, values: Vec<Value>, repairer: &mut Repairer) -> Option<()> {
        for (field, value) in self.fields.iter().zip(values) {
            repairer.start_field();
            let repaired = field.form.rules().repair(value, repairer)?;
            if !field.bind(repaired, &mut repairer.scope) {
                return None;
            }
        }
        Some(())
    }

    fn read_fields(&self, reader: &mut StdinReader) -> Option<()> {
        for field in &self.fields {
            let value = field.form.rules().read(reader)?;
            field.form.push_value(value, &mut reader.repairer.scope);
        }
        Some(())
    }
}

impl Rules for RecordForm {
    fn generate(&self, generator: &mut Generator) -> Option<Value> {
        let first_slot = generator.scope.next_slot();
        let outcome = self.generate_fields(generator);
        let values = generator.scope.take_from(first_slot);
        outcome.and(Some(Value::list(values)))
    }

    fn repair(&self, value: Value, repairer: &mut Repairer) -> Option<Value> {
        let values = match value {
            Value::List(values) if values.len() == self.fields.len() => values,
            _ => return None,
        };
        let first_slot = repairer.scope.next_slot();
        let outcome = self.repair_fields(values.into(), repairer);
        let values = repairer.scope.take_from(first_slot);
        outcome.and(Some(Value::list(values)))
    }

    fn list_edits<'a>(&'a self, value: &Value, editor: &mut Editor<'a>) {
        let first_slot = editor.repairer.scope.next_slot();
        let values = value.as_list().unwrap_or_default();
        for (index, (field, value)) in self.fields.iter().zip(values).enumerate() {
            match (field.integer_bounds(), value) {
                (Some(bounds), Value::Int(size)) if field.is_size => {
                    editor.lower_size(index, bounds, *size);
                }
                _ => editor.field(index, |editor| field.form.rules().list_edits(value, editor)),
            }
            field
                .form
                .push_value(value.clone(), &mut editor.repairer.scope);
        }
        editor.repairer.scope.take_from(first_slot);
    }

    fn layout(&self) -> Layout {
        Layout::Line
    }

    fn read(&self, reader: &mut StdinReader) -> Option<Value> {
        let first_slot = reader.repairer.scope.next_slot();
        let outcome = self.read_fields(reader);
        let values = reader.repairer.scope.take_from(first_slot);
        outcome.and(Some(Value::list(values)))
    }

    /// With no `;`, a record's adjacent words share a line, and a tuple's if it has only words.
    fn write(&self, value: &Value, text: &mut String) {
        let values = value.as_list().unwrap_or_default();
        let has_line_ends = self.fields.iter().any(|field| field.ends_line);
        let shares_lines = !self.is_tuple() || values.iter().all(Value::is_scalar);
        let mut is_line_open = false;
        for (field, value) in self.fields.iter().zip(values) {
            let may_share = has_line_ends || (shares_lines && value.is_scalar());
            let continues_line = is_line_open && may_share;
            if !(continues_line && value.as_list() == Some(&[])) {
                if continues_line {
                    stdin::continue_line(text);
                }
                field.form.rules().write(value, text);
            }
            is_line_open = may_share && !field.ends_line;
        }
    }

    fn survey<'a>(&'a self, survey: &mut Survey<'a>) {
        for field in &self.fields {
            field.form.rules().survey(survey);
        }
    }

    fn max_values(&self) -> i128 {
        let counts = self.fields.iter().map(|it| it.form.rules().max_values());
        counts.fold(0, i128::saturating_add)
    }

    fn item_count(&self) -> Option<Expression> {
        Some(Expression::Number(self.fields.len() as i128))
    }

    fn note_lengths<'a>(&'a self, value: &Value, lengths: &mut Vec<SeenLength<'a>>) {
        for (field, value) in self.fields.iter().zip(value.as_list().unwrap_or_default()) {
            field.form.rules().note_lengths(value, lengths);
        }
    }
}

impl fmt::Display for RecordForm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        for field in &self.fields {
            if !field.name.is_empty() {
                text += &format!("{}: ", field.name);
            }
            let separator = if field.ends_line { ';' } else { ',' };
            text += &format!("{}{separator} ", field.form);
        }
        let text = text.trim_end();
        let without_comma = text.strip_suffix(',').unwrap_or(text);
        match &self.fields[..] {
            _ if !self.is_tuple() => write!(f, "{{{without_comma}}}"),
            [_] => write!(f, "({text})"),
            _ => write!(f, "({without_comma})"),
        }
    }
}
