//! The names by which a statement refers to parts of its input.
//!
//! Besides the parameters there are fields, as in `edges[i] = [from, to]`, and aliases, as in
//! `n == nums.length`. An older Korean statement may use no name at all, but the words with which
//! its description introduced the parameter. Those are the parameter's gloss.

use super::lexer::{self, Token};
use crate::import::constraints::fact::{Fact, Place, Property, Quantity, Term};
use crate::import::constraints::inputs::{Inputs, Kind};
use crate::text::regex;
use std::collections::{BTreeMap, BTreeSet};

/// Minimum length and similarity for a name to be taken for a misspelling of a parameter's.
const MIN_MISSPELT_LENGTH: usize = 6;
const MIN_SIMILARITY: f64 = 0.85;

/// Maximum number of names that a statement can define.
const MAX_NAMES: usize = 100;

pub struct Vocabulary<'a> {
    pub inputs: &'a Inputs,
    /// The defined names, without underscores, since a pasted subscript has none.
    defined: BTreeMap<String, Term>,
    glosses: Vec<BTreeSet<String>>,
    /// Facts that follow from the definitions.
    pub facts: Vec<Fact>,
    last_mentioned: Option<usize>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(inputs: &'a Inputs) -> Vocabulary<'a> {
        Vocabulary {
            inputs,
            defined: BTreeMap::new(),
            glosses: vec![BTreeSet::new(); inputs.parameters.len()],
            facts: Vec::new(),
            last_mentioned: None,
        }
    }

    pub fn tokens(&self, text: &str) -> Vec<Token> {
        lexer::tokens(text, &|word| self.is_name(word))
    }

    pub fn is_name(&self, word: &str) -> bool {
        self.parameter(word).is_some() || self.defined.contains_key(word)
    }

    /// Returns whether a token is a name that stands for something.
    pub fn knows(&self, token: &Token) -> bool {
        matches!(token, Token::Name(name) if self.look_up(name).is_some())
    }

    fn parameter(&self, name: &str) -> Option<usize> {
        self.inputs.parameters.iter().position(|it| it.name == name)
    }

    pub fn look_up(&self, name: &str) -> Option<Term> {
        if let Some(index) = self.parameter(name) {
            return Some(Term::value(&Place::parameter(index)));
        }
        if let Some(term) = self.defined.get(&name.replace('_', "")) {
            return Some(term.clone());
        }
        self.with_subscripts(name).or_else(|| self.misspelt(name))
    }

    /// Reads `A_i_j`, or `Aij` as it is pasted, as the items of `A`.
    fn with_subscripts(&self, name: &str) -> Option<Term> {
        let found = regex!(r"^(\w+?)_?([ijk])(_?[ijk])?$").captures(name)?;
        let mut place = match self.parameter(&found[1]) {
            Some(index) => Place::parameter(index),
            None => match self.defined.get(&found[1])? {
                Term::Of(Quantity::Value(place)) => place.clone(),
                _ => return None,
            },
        };
        for _ in found.iter().skip(2).flatten() {
            if self.inputs.has_items(&place) {
                place = place.items();
            }
        }
        Some(Term::value(&place))
    }

    fn misspelt(&self, name: &str) -> Option<Term> {
        let wanted = name.replace('_', "").to_lowercase();
        let mut near = self.inputs.roots().filter(|root| {
            let own = self.inputs.parameters[root.root()]
                .name
                .replace('_', "")
                .to_lowercase();
            own == wanted
                || (wanted.len() >= MIN_MISSPELT_LENGTH
                    && strsim::normalized_damerau_levenshtein(&own, &wanted) >= MIN_SIMILARITY)
        });
        match (near.next(), near.next()) {
            (Some(only), None) => Some(Term::value(&only)),
            _ => None,
        }
    }

    /// Makes a name stand for a term, unless it is a parameter's.
    pub fn define(&mut self, name: &str, term: Term) {
        if self.parameter(name).is_some() || self.defined.len() >= MAX_NAMES {
            return;
        }
        if let Term::Of(quantity) = &term {
            let plain = name.strip_suffix("_i").unwrap_or(name);
            let mut facts = vec![Fact::Named(quantity.clone(), plain.to_owned())];
            if let Quantity::Length(rows) = quantity
                && !rows.is_parameter()
            {
                facts.push(Fact::Is(rows.clone(), Property::EquallyLong));
            }
            facts.retain(|fact| !self.facts.contains(fact));
            self.facts.extend(facts);
        }
        self.defined.insert(name.replace('_', ""), term);
    }

    /// Learns the fields that a sentence lists, as in `[from, to, cost]`.
    pub fn learn_fields(&mut self, sentence: &str) {
        let item = regex!(r"[\[(] *([A-Za-z]\w*(?: *, *[A-Za-z]\w*)+) *[\])]|[A-Za-z]\w*");
        let mentioned = self.parameters_in(sentence);
        for found in item.captures_iter(sentence) {
            let Some(list) = found.get(1) else {
                self.last_mentioned = self.parameter(&found[0]).or(self.last_mentioned);
                continue;
            };
            let names: Vec<&str> = list.as_str().split(',').map(str::trim).collect();
            let candidates = self
                .last_mentioned
                .into_iter()
                .chain(mentioned.iter().copied());
            // Brackets are seldom anything but a record, so there any parameter may be meant.
            let others = if found[0].starts_with('[')
                && !names.iter().all(|it| self.look_up(it).is_some())
            {
                self.inputs.parameters.len()
            } else {
                0
            };
            let candidates = candidates.chain(0..others);
            let mut records = candidates.filter_map(|index| self.record_in(index, names.len()));
            let is_new = |name: &&str| self.parameter(name).is_none();
            if let Some(record) = records.next()
                && names.iter().any(is_new)
                && (found[0].starts_with('[') || !self.has_fields(&record))
            {
                for (index, name) in names.iter().enumerate() {
                    self.define(name, Term::value(&record.field(index)));
                }
            }
        }
    }

    fn has_fields(&self, record: &Place) -> bool {
        self.defined
            .values()
            .any(|it| *it == Term::value(&record.field(0)))
    }

    fn parameters_in(&self, sentence: &str) -> Vec<usize> {
        let words = regex!(r"[A-Za-z]\w*").find_iter(sentence);
        let mut indices: Vec<usize> = Vec::new();
        for index in words.filter_map(|word| self.parameter(word.as_str())) {
            if !indices.contains(&index) {
                indices.push(index);
            }
        }
        indices
    }

    /// Finds the innermost lists of a parameter, if they all have this many items.
    fn record_in(&self, parameter: usize, width: usize) -> Option<Place> {
        let (record, _) = self.inputs.leaf(&Place::parameter(parameter)).parent()?;
        if self.inputs.width(&record) == Some(width) && self.inputs.kind(&record) != Kind::Tree {
            Some(record)
        } else {
            None
        }
    }

    /// Learns the words that come before each parameter's name in a Korean sentence.
    pub fn learn_glosses(&mut self, sentence: &str) {
        let mut words = Vec::new();
        for found in regex!(r"[A-Za-z]\w*|[가-힣]+|,").find_iter(sentence) {
            match self.parameter(found.as_str()) {
                Some(index) => self.glosses[index].extend(words.drain(..)),
                None if found.as_str() == "," => words.clear(),
                None => words.push(stem(found.as_str())),
            }
        }
    }

    /// Adds the words of a sentence that explains a parameter to its gloss.
    pub fn extend_gloss(&mut self, parameter: usize, sentence: &str) {
        let words = regex!(r"[가-힣]+").find_iter(sentence);
        self.glosses[parameter].extend(words.map(|word| stem(word.as_str())));
    }

    /// Finds the parameter whose gloss has the most of these words, and at least half of them. Of
    /// several, it is the one with the shortest gloss, which has the least else to it.
    pub fn by_gloss(&self, words: &[&str]) -> Option<Place> {
        if self.glosses.len() == 1 {
            return Some(Place::parameter(0));
        }
        let mut scores = Vec::new();
        for (index, gloss) in self.glosses.iter().enumerate() {
            let shared = words
                .iter()
                .filter(|word| gloss.contains(&stem(word)))
                .count();
            if shared > 0 && 2 * shared >= words.len() {
                scores.push((std::cmp::Reverse(shared), gloss.len(), index));
            }
        }
        scores.sort();
        match scores[..] {
            [(best, size, _), (next, other_size, _), ..] if (best, size) == (next, other_size) => {
                None
            }
            [(_, _, index), ..] => Some(Place::parameter(index)),
            [] => None,
        }
    }
}

/// Returns a Korean word's first two syllables without a particle, which is what its forms share.
fn stem(word: &str) -> String {
    let bare = word.strip_suffix(['은', '는', '이', '가', '을', '를', '의', '에']);
    let bare = bare.filter(|it| !it.is_empty()).unwrap_or(word);
    bare.chars().take(2).collect()
}
