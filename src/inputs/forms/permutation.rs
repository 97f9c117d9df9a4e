//! `permutation(N)`: the numbers from 1 to N, in any order.

use super::{Form, FormMeasure, Layout, Rules, SeenLength, Survey};
use crate::inputs::generate::{Editor, Generator, Repairer, Shape, remove_items};
use crate::inputs::stdin::StdinReader;
use crate::inputs::{Bounds, Expression, order};
use crate::value::Value;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct PermutationForm {
    pub length: Bounds,
}

impl Rules for PermutationForm {
    fn generate(&self, generator: &mut Generator) -> Option<Value> {
        let length = generator.length(&self.length)?;
        generator.reserve(length)?;
        let mut items: Vec<Value> = (1..=length as i128).map(Value::Int).collect();
        generator.random.shuffle(&mut items);
        generator.arrange(&mut items, order::compare);
        Some(Value::list(items))
    }

    /// Numbers the items from 1 again, in the order that they have.
    fn repair(&self, value: Value, repairer: &mut Repairer) -> Option<Value> {
        let Value::List(mut items) = value else {
            return None;
        };
        repairer.cut_to_length(&mut items, &self.length)?;
        let mut indices: Vec<usize> = (0..items.len()).collect();
        indices.sort_by_key(|&index| items[index].as_int());
        for (rank, index) in (1..).zip(indices) {
            items[index] = Value::Int(rank);
        }
        Some(Value::List(items))
    }

    fn list_edits<'a>(&'a self, value: &Value, editor: &mut Editor<'a>) {
        let count = value.as_list().unwrap_or_default().len();
        editor.remove_runs(&self.length, count, remove_items);
    }

    fn layout(&self) -> Layout {
        Layout::Line
    }

    fn read(&self, reader: &mut StdinReader) -> Option<Value> {
        self.item_form()?.read_list(self.length.exact(), reader)
    }

    fn survey<'a>(&'a self, survey: &mut Survey<'a>) {
        survey.lengths.push(&self.length);
        survey.shapes.extend([Shape::Ascending, Shape::Descending]);
    }

    fn max_values(&self) -> i128 {
        self.length.max_length()
    }

    fn measure(&self) -> Option<FormMeasure> {
        FormMeasure::of_length(&self.length)
    }

    fn item_form(&self) -> Option<Form> {
        Some(Form::integer(Bounds::between(1, self.length.max_length())))
    }

    fn item_count(&self) -> Option<Expression> {
        self.length.exact().cloned()
    }

    fn note_lengths<'a>(&'a self, value: &Value, lengths: &mut Vec<SeenLength<'a>>) {
        let count = value.as_list().unwrap_or_default().len();
        SeenLength::note(&self.length, count, lengths);
    }
}

impl fmt::Display for PermutationForm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "permutation({})", self.length)
    }
}
