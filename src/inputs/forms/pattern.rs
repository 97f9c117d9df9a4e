//! `pattern("REGEX")`: a string that matches a regular expression from end to end.
//!
//! The expression is kept as a small tree, which serves both to generate and to match. `regex-lite`
//! could not do the matching, since it spells out every repeat of `[0-9]{1,100000}`.

use super::{Alphabet, Layout, Measure, Rules, Survey};
use crate::inputs::generate::{
    CHARACTERS_PER_VALUE, Editor, Generator, Repairer, Shape, remove_items,
};
use crate::inputs::stdin::StdinReader;
use crate::inputs::{Bounds, Interval};
use crate::text::regex;
use crate::value::Value;
use anyhow::{Result, anyhow, bail, ensure};
use regex_lite::Captures;
use regex_syntax::hir::{Class, Hir, HirKind, Look};
use std::collections::BTreeSet;
use std::fmt;

/// Maximum number of repeats that are generated for `*` and `+` beyond their minimum.
const UNBOUNDED_REPEATS: u32 = 100;

const NESTING_LIMIT: u32 = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct PatternForm {
    source: String,
    root: Node,
    length: Bounds,
}

#[derive(Clone, Debug, PartialEq)]
enum Node {
    Character(Alphabet),
    Sequence(Vec<Node>),
    Either(Vec<Node>),
    Repeat(Box<Repeat>),
}

#[derive(Clone, Debug, PartialEq)]
struct Repeat {
    node: Node,
    least: u32,
    most: Option<u32>,
    /// The repeat counts that are generated.
    drawn: Bounds,
}

impl PatternForm {
    pub fn new(source: &str) -> Result<PatternForm> {
        let source_in_ascii = regex!(r"\\.").replace_all(source, class_in_ascii);
        let parsed = regex_syntax::ParserBuilder::new()
            .nest_limit(NESTING_LIMIT)
            .build()
            .parse(&source_in_ascii)
            .map_err(explain)?;
        let root = Node::new(&parsed)?;
        Ok(PatternForm {
            source: source.to_owned(),
            length: Bounds::between(0, root.longest()),
            root,
        })
    }

    pub fn matches(&self, text: &str) -> bool {
        let symbols: Vec<char> = text.chars().collect();
        let ends = self.root.advance(&symbols, BTreeSet::from([0]));
        ends.contains(&symbols.len())
    }
}

/// Spells out `\d` and its like, which would otherwise match the digits of every script.
fn class_in_ascii(escape: &Captures) -> String {
    let class = match &escape[0] {
        r"\d" => "[0-9]",
        r"\D" => "[^0-9]",
        r"\w" => "[0-9A-Za-z_]",
        r"\W" => "[^0-9A-Za-z_]",
        r"\s" => "[ ]",
        r"\S" => "[^ ]",
        other => other,
    };
    class.to_owned()
}

fn explain(error: regex_syntax::Error) -> anyhow::Error {
    match error {
        regex_syntax::Error::Parse(error) => anyhow!("{}", error.kind()),
        regex_syntax::Error::Translate(error) => anyhow!("{}", error.kind()),
        other => anyhow!("{other}"),
    }
}

impl Node {
    fn new(parsed: &Hir) -> Result<Node> {
        Ok(match parsed.kind() {
            HirKind::Empty | HirKind::Look(Look::Start | Look::End) => Node::Sequence(Vec::new()),
            HirKind::Look(_) => bail!("a pattern cannot draw a boundary such as \\b"),
            HirKind::Literal(literal) => {
                let text = String::from_utf8_lossy(&literal.0);
                let alphabets = text.chars().map(|symbol| Alphabet::of_characters([symbol]));
                Node::Sequence(alphabets.map(Node::Character).collect())
            }
            HirKind::Class(class) => Node::Character(alphabet_of(class)?),
            HirKind::Capture(group) => Node::new(&group.sub)?,
            HirKind::Concat(parts) => {
                Node::Sequence(parts.iter().map(Node::new).collect::<Result<_>>()?)
            }
            HirKind::Alternation(options) => {
                Node::Either(options.iter().map(Node::new).collect::<Result<_>>()?)
            }
            HirKind::Repetition(repetition) => {
                let (least, most) = (repetition.min, repetition.max);
                let most_drawn = most.unwrap_or(least.saturating_add(UNBOUNDED_REPEATS));
                Node::Repeat(Box::new(Repeat {
                    node: Node::new(&repetition.sub)?,
                    least,
                    most,
                    drawn: Bounds::between(least.into(), most_drawn.into()),
                }))
            }
        })
    }

    fn longest(&self) -> i128 {
        match self {
            Node::Character(_) => 1,
            Node::Sequence(parts) => parts
                .iter()
                .map(Node::longest)
                .fold(0, i128::saturating_add),
            Node::Either(options) => options.iter().map(Node::longest).max().unwrap_or(0),
            Node::Repeat(repeat) => repeat.drawn.longest().saturating_mul(repeat.node.longest()),
        }
    }

    /// Returns this node and all those inside it.
    fn all(&self) -> Vec<&Node> {
        let mut nodes = vec![self];
        match self {
            Node::Character(_) => {}
            Node::Sequence(inner) | Node::Either(inner) => {
                nodes.extend(inner.iter().flat_map(Node::all));
            }
            Node::Repeat(repeat) => nodes.extend(repeat.node.all()),
        }
        nodes
    }

    fn generate(&self, generator: &mut Generator, text: &mut String) -> Option<()> {
        match self {
            Node::Character(alphabet) => text.push(alphabet.generate(generator)?),
            Node::Sequence(parts) => {
                for part in parts {
                    part.generate(generator, text)?;
                }
            }
            Node::Either(options) => {
                // The largest input of `0|[1-9][0-9]*` is never the 0.
                let option = if generator.wants_length() {
                    options.iter().max_by_key(|option| option.longest())?
                } else {
                    &options[generator.integer(Interval::indices(options.len())?) as usize]
                };
                option.generate(generator, text)?;
            }
            Node::Repeat(repeat) => {
                let count = generator.length(&repeat.drawn)?;
                generator.make_room(count.div_ceil(CHARACTERS_PER_VALUE))?;
                generator.sequence(count, |generator| repeat.node.generate(generator, text))?;
            }
        }
        Some(())
    }

    /// Returns every position at which a match can end, if it starts at one of these.
    fn advance(&self, symbols: &[char], starts: BTreeSet<usize>) -> BTreeSet<usize> {
        let mut ends = BTreeSet::new();
        match self {
            Node::Character(alphabet) => {
                for start in starts {
                    if symbols
                        .get(start)
                        .is_some_and(|&next| alphabet.contains(next))
                    {
                        ends.insert(start + 1);
                    }
                }
            }
            Node::Sequence(parts) => {
                ends = starts;
                for part in parts {
                    ends = part.advance(symbols, ends);
                }
            }
            Node::Either(options) => {
                for option in options {
                    ends.extend(option.advance(symbols, starts.clone()));
                }
            }
            Node::Repeat(repeat) => {
                let mut reached = starts;
                for count in 0..=repeat.most.unwrap_or(u32::MAX) {
                    if count >= repeat.least {
                        // A position that fewer repeats have reached has been followed already.
                        reached.retain(|&position| ends.insert(position));
                    }
                    if reached.is_empty() {
                        break;
                    }
                    reached = repeat.node.advance(symbols, reached);
                }
            }
        }
        ends
    }
}

/// Returns a class's characters. Of `.` and a negated class, those are the printable ASCII ones.
fn alphabet_of(class: &Class) -> Result<Alphabet> {
    let mut alphabet = match class {
        Class::Unicode(class) => {
            Alphabet::of_ranges(class.iter().map(|range| (range.start(), range.end())))
        }
        Class::Bytes(class) => Alphabet::of_ranges(
            class
                .iter()
                .map(|range| (range.start().into(), range.end().into())),
        ),
    };
    if alphabet.contains(char::MAX) {
        alphabet = alphabet.overlap(&Alphabet::of_ranges([(' ', '~')]));
    }
    ensure!(alphabet.ranks().is_some(), "a class has no characters");
    Ok(alphabet)
}

impl Rules for PatternForm {
    fn generate(&self, generator: &mut Generator) -> Option<Value> {
        let mut text = String::new();
        self.root.generate(generator, &mut text)?;
        Some(Value::Str(text))
    }

    fn repair(&self, value: Value, _repairer: &mut Repairer) -> Option<Value> {
        if self.matches(value.as_str()?) {
            Some(value)
        } else {
            None
        }
    }

    fn list_edits<'a>(&'a self, value: &Value, editor: &mut Editor<'a>) {
        let text = value.as_str().unwrap_or_default();
        let least = self.min_value(&mut editor.repairer.scope);
        editor.simplify(value, least);
        editor.remove_runs(&self.length, text.chars().count(), remove_items);
        let nodes = self.root.all();
        editor.simplify_characters(text, |symbol| {
            let mut simpler = BTreeSet::new();
            for node in &nodes {
                if let Node::Character(alphabet) = node {
                    simpler.extend(alphabet.simpler_than(symbol));
                }
            }
            Vec::from_iter(simpler)
        });
    }

    fn layout(&self) -> Layout {
        Layout::Word
    }

    fn read(&self, reader: &mut StdinReader) -> Option<Value> {
        reader.string()
    }

    fn survey<'a>(&'a self, survey: &mut Survey<'a>) {
        for node in self.root.all() {
            if let Node::Repeat(repeat) = node {
                survey.lengths.push(&repeat.drawn);
            }
        }
        let shapes = [Shape::Least, Shape::Greatest, Shape::Alternating];
        survey.shapes.extend(shapes);
    }

    fn most_values(&self) -> i128 {
        1 + self.length.longest() / CHARACTERS_PER_VALUE as i128
    }

    fn measure(&self) -> Option<Measure> {
        Measure::of_length(&self.length)
    }
}

impl fmt::Display for PatternForm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // The text between the quotes is taken as it is, so a quote is written as its code.
        write!(f, "pattern('{}')", self.source.replace('\'', r"\x27"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn matching_agrees_with_a_regex_engine(
            source in r"((a|b|\[ab\]|\(a\|bb\)|\(a\?b\?\))(\*|\+|\?|\{2\}|\{1,3\})?){1,4}",
            text in "[ab]{0,7}",
        ) {
            let engine = regex_lite::Regex::new(&format!("^(?:{source})$")).unwrap();
            prop_assert_eq!(PatternForm::new(&source).unwrap().matches(&text), engine.is_match(&text));
        }
    }
}
