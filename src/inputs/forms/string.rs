//! `string(T, LEN)`: a string of the characters T.

use super::{Alphabet, Arrangement, Form, FormMeasure, Layout, Rules, SeenLength, Survey};
use crate::inputs::Bounds;
use crate::inputs::generate::{
    CHARACTERS_PER_VALUE, Editor, Generator, Repairer, Shape, remove_items,
};
use crate::inputs::stdin::StdinReader;
use crate::value::Value;
use std::collections::HashSet;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct StringForm {
    pub character: Form,
    pub length: Bounds,
    pub arrangement: Arrangement,
}

impl StringForm {
    fn is_distinct(&self) -> bool {
        !self.arrangement.distinct.is_empty()
    }

    fn sorted_into_value(&self, mut chars: Vec<char>) -> Value {
        if let Some((_, direction)) = self.arrangement.sorted {
            chars.sort_by(|a, b| direction.apply(a.cmp(b)));
        }
        Value::Str(String::from_iter(chars))
    }
}

impl Rules for StringForm {
    fn generate(&self, generator: &mut Generator) -> Option<Value> {
        let alphabet = Alphabet::of_form(&self.character, &generator.scope)?;
        let min = self.length.evaluate_length(&generator.scope)?.min;
        let length = generator.length(&self.length)?;
        generator.reserve(length / CHARACTERS_PER_VALUE)?;
        // In a list of words, it is the words that a shape sorts or keeps apart.
        let takes_shape = !generator.is_in_list();
        let mut chars: Vec<char>;
        if self.is_distinct() || (takes_shape && generator.shape() == Shape::Distinct) {
            let ranks = generator.distinct_integers(alphabet.ranks()?, length);
            let count = if self.is_distinct() {
                ranks.len()
            } else {
                length
            };
            let ranks = ranks.into_iter().cycle().take(count);
            chars = ranks.map(|rank| alphabet.character(rank)).collect();
        } else {
            chars = generator.sequence(length, |generator| alphabet.generate(generator))?;
        }
        if (chars.len() as i128) < min {
            return None;
        }
        if takes_shape {
            generator.arrange(&mut chars, char::cmp);
        }
        Some(self.sorted_into_value(chars))
    }

    fn repair(&self, value: Value, repairer: &mut Repairer) -> Option<Value> {
        let alphabet = Alphabet::of_form(&self.character, &repairer.scope)?;
        let mut chars: Vec<char> = value.as_str()?.chars().collect();
        repairer.cut_to_length(&mut chars, &self.length)?;
        for ch in &mut chars {
            if !alphabet.contains(*ch) {
                *ch = alphabet.character(alphabet.ranks()?.min);
            }
        }
        if self.is_distinct() && HashSet::<&char>::from_iter(&chars).len() < chars.len() {
            return None;
        }
        Some(self.sorted_into_value(chars))
    }

    fn list_edits<'a>(&'a self, value: &Value, editor: &mut Editor<'a>) {
        let text = value.as_str().unwrap_or_default();
        editor.remove_runs(&self.length, text.chars().count(), remove_items);
        if let Some(alphabet) = Alphabet::of_form(&self.character, &editor.repairer.scope) {
            editor.simplify_characters(text, |ch| alphabet.simpler_than(ch));
        }
    }

    fn layout(&self) -> Layout {
        Layout::Word
    }

    fn read(&self, reader: &mut StdinReader) -> Option<Value> {
        reader.string()
    }

    fn survey<'a>(&'a self, survey: &mut Survey<'a>) {
        survey.lengths.push(&self.length);
        survey.shapes.extend(self.arrangement.shapes());
    }

    fn max_values(&self) -> i128 {
        1 + self.length.max_length() / CHARACTERS_PER_VALUE as i128
    }

    fn measure(&self) -> Option<FormMeasure> {
        FormMeasure::of_length(&self.length)
    }

    fn note_lengths<'a>(&'a self, value: &Value, lengths: &mut Vec<SeenLength<'a>>) {
        let count = value.as_str().unwrap_or_default().chars().count();
        SeenLength::note(&self.length, count, lengths);
    }
}

impl fmt::Display for StringForm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let string = format!("string({}, {})", self.character, self.length);
        f.write_str(&self.arrangement.around(string))
    }
}
