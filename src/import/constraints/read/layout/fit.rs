//! Reads the samples by a layout. That gives their values, their types and their lines, or shows
//! that the layout is wrong.

use super::item::{Item, Repeat, Shape, fields};
use crate::import::constraints::fact::Place;
use crate::import::constraints::inputs::{Inputs, Notation};
use crate::import::constraints::read::meaning::full_name;
use crate::import::constraints::read::syntax::Node;
use crate::text::regex;
use crate::value::{Parameter, Type, Value};
use std::collections::{BTreeMap, HashMap};

pub struct Fitted {
    pub inputs: Inputs,
    /// The `text` key: the entries on each line.
    pub lines: Vec<String>,
}

/// Returns `None` unless the layout takes every word of every sample.
pub fn fit(layout: &[Item], samples: &[&str]) -> Option<Fitted> {
    let mut reader = SampleReader {
        words: Vec::new(),
        numbers: HashMap::new(),
        types: BTreeMap::new(),
        starts_line: BTreeMap::new(),
        notations: BTreeMap::new(),
    };
    let entries = fields(layout, &Place(Vec::new()));
    // Only after one pass is it known which places hold numbers.
    reader.read_all(&entries, samples)?;
    let cases = reader.read_all(&entries, samples)?;

    let mut parameters: Vec<Parameter> = Vec::new();
    let mut lines: Vec<String> = Vec::new();
    for (item, place) in &entries {
        let mut name = item.name();
        while parameters.iter().any(|it| it.name == name) {
            name.push('_');
        }
        match lines.last_mut() {
            Some(line) if !reader.starts_line(item, place) => *line += &format!(" {name}"),
            _ => lines.push(name.clone()),
        }
        parameters.push(Parameter::required(name, reader.type_of(item, place)));
    }
    let inputs = Inputs {
        parameters,
        cases,
        notations: reader.notations,
    };
    Some(Fitted { inputs, lines })
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum WordType {
    Integer,
    Float,
    Text,
}

struct SampleReader<'a> {
    /// The words that are left, last first, each with whether it starts a line.
    words: Vec<(&'a str, bool)>,
    /// The latest value of each name.
    numbers: HashMap<String, i128>,
    types: BTreeMap<Place, WordType>,
    starts_line: BTreeMap<Place, bool>,
    notations: BTreeMap<Place, Notation>,
}

impl<'a> SampleReader<'a> {
    fn read_all(
        &mut self,
        entries: &[(&Item, Place)],
        samples: &[&'a str],
    ) -> Option<Vec<Vec<Value>>> {
        let mut cases = Vec::new();
        for sample in samples {
            for line in sample.lines() {
                let words = line.split_whitespace().enumerate();
                self.words
                    .extend(words.map(|(index, word)| (word, index == 0)));
            }
            self.words.reverse();
            cases.push(self.record(entries)?);
            if !self.words.is_empty() {
                return None;
            }
        }
        Some(cases)
    }

    fn record(&mut self, items: &[(&Item, Place)]) -> Option<Vec<Value>> {
        let mut values = Vec::new();
        for (index, (item, place)) in items.iter().enumerate() {
            values.push(self.item(item, place, index > 0)?);
        }
        Some(values)
    }

    /// Reads an item. One that comes first shows nothing of where its lines start.
    fn item(&mut self, item: &Item, place: &Place, follows_another: bool) -> Option<Value> {
        let (before, next) = (self.words.len(), self.words.last().copied());
        let value = match item {
            Item::Word(symbol) => {
                let (word, _) = self.words.pop()?;
                self.numbers
                    .extend(word.parse().ok().map(|it| (symbol.name.clone(), it)));
                self.numbers
                    .insert(format!("|{}|", symbol.name), word.len() as i128);
                self.word(word, place, symbol.is_text)
            }
            Item::Literal(text) => {
                let (word, _) = self.words.pop().filter(|it| it.0 == text)?;
                self.word(word, place, false)
            }
            Item::Repeat(repeat) => self.repeat(repeat, place)?,
            Item::Kinds(kinds) => {
                let label = Item::Literal(next?.0.to_owned());
                let kind = kinds.iter().position(|it| it[0] == label)?;
                let mut rows = vec![Value::Null; kinds.len()];
                rows[kind] = Value::list(self.record(&fields(&kinds[kind], &place.field(kind)))?);
                Value::list(rows)
            }
        };
        if follows_another && self.words.len() < before {
            self.starts_line.entry(place.clone()).or_insert(next?.1);
        }
        Some(value)
    }

    fn word(&mut self, word: &str, place: &Place, is_text: bool) -> Value {
        let own_type = if is_text {
            WordType::Text
        } else if regex!(r"^(0|-?[1-9]\d{0,29})$").is_match(word) {
            WordType::Integer
        } else if regex!(r"^-?\d+\.\d+$").is_match(word) {
            WordType::Float
        } else {
            WordType::Text
        };
        let widest = self.types.entry(place.clone()).or_insert(own_type);
        *widest = own_type.max(*widest);
        match (widest, word.parse(), word.parse()) {
            (WordType::Integer, Ok(integer), _) => Value::Int(integer),
            (WordType::Float, _, Ok(float)) => Value::Float(float),
            _ => Value::Str(word.to_owned()),
        }
    }

    fn repeat(&mut self, repeat: &Repeat, place: &Place) -> Option<Value> {
        let count = usize::try_from(self.evaluate(&repeat.count)?).ok()?;
        if repeat.shape == Shape::Joined {
            let (word, _) = self
                .words
                .pop()
                .filter(|it| it.0.chars().count() == count)?;
            return Some(self.word(word, place, true));
        }
        if count > self.words.len() {
            return None;
        }
        let placed = repeat.placed(place);
        let mut values = Vec::new();
        for index in 0..count {
            values.push(match &placed[..] {
                [(only, inner)] => self.item(only, inner, index > 0)?,
                _ => Value::list(self.record(&placed)?),
            });
        }
        Some(Value::list(values))
    }

    fn evaluate(&self, node: &Node) -> Option<i128> {
        if let Some((name, subscripts)) = node.as_symbol() {
            // `L_1` is this row's `L`, `ki` is too, and `HW` is a product.
            let keys = [
                full_name(name, &subscripts),
                name.to_owned(),
                name.trim_end_matches('i').to_owned(),
            ];
            let letter = |ch: char| self.numbers.get(&ch.to_string()).copied();
            let product = || {
                name.chars()
                    .try_fold(1, |all: i128, ch| all.checked_mul(letter(ch)?))
            };
            return keys
                .iter()
                .find_map(|key| self.numbers.get(key).copied())
                .or_else(product);
        }
        match &node.children[..] {
            [left, right] => node
                .tag
                .operator()?
                .apply(self.evaluate(left)?, self.evaluate(right)?),
            [string] => self.numbers.get(&format!("|{}|", string.text)).copied(),
            _ => node.integer(),
        }
    }

    /// Where no sample shows it, only a list starts a line.
    fn starts_line(&self, item: &Item, place: &Place) -> bool {
        let seen = self.starts_line.get(place).copied();
        seen.unwrap_or(matches!(item, Item::Repeat(_)))
    }

    /// Returns an item's type, and notes how it is written.
    fn type_of(&mut self, item: &Item, place: &Place) -> Type {
        match item {
            Item::Repeat(repeat) if repeat.shape != Shape::Joined => {
                let placed = repeat.placed(place);
                let [(only, inner)] = &placed[..] else {
                    return Type::list_of(self.record_type(&placed, &place.items()));
                };
                let item_type = self.type_of(only, inner);
                let is_down = self
                    .starts_line
                    .get(inner)
                    .copied()
                    .unwrap_or(repeat.shape != Shape::Across);
                if is_down && !item_type.is_written_as_list() {
                    self.notations.insert(place.clone(), Notation::Column);
                }
                Type::list_of(item_type)
            }
            Item::Kinds(kinds) => {
                self.notations.insert(place.clone(), Notation::Kinds);
                let mut types = Vec::new();
                for (index, kind) in kinds.iter().enumerate() {
                    types.push(
                        self.record_type(&fields(kind, &place.field(index)), &place.field(index)),
                    );
                }
                Type::Tuple(types)
            }
            _ => {
                let is_unseen_word =
                    matches!(item, Item::Literal(text) if text.parse::<i128>().is_err());
                let example = match self.types.get(place) {
                    Some(WordType::Float) => Value::Float(0.5),
                    Some(WordType::Integer) | None if !is_unseen_word => return Type::integer(128),
                    _ => Value::Str("text".to_owned()),
                };
                Type::of_values(vec![&example])
            }
        }
    }

    fn record_type(&mut self, items: &[(&Item, Place)], record: &Place) -> Type {
        let ends = items[1..]
            .iter()
            .map(|(item, place)| self.starts_line(item, place));
        self.notations
            .insert(record.clone(), Notation::Lines(ends.collect()));
        Type::Tuple(
            items
                .iter()
                .map(|(item, place)| self.type_of(item, place))
                .collect(),
        )
    }
}
