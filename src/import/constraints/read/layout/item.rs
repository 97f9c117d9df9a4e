//! What the layout of a program's input is made of.

use crate::import::constraints::fact::Place;
use crate::import::constraints::read::syntax::Node;

/// Maximum length of the names of some rows' fields, for the rows to be named after them.
const MAX_NAME_LENGTH: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    /// A number or a string.
    Word(Symbol),
    /// The word that tells a kind of query.
    Literal(String),
    Repeat(Repeat),
    /// One of several kinds of line.
    Kinds(Vec<Vec<Item>>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Symbol {
    /// Its name, with any subscript that is not an index, as in `x_1`.
    pub name: String,
    /// Whether the statement calls it a string, so that `0110` is no number.
    pub is_text: bool,
    /// The index of the sentence that gives it, if prose does.
    pub sentence: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Repeat {
    pub count: Node,
    /// The subscript of the first repeat.
    pub first_index: i128,
    pub items: Vec<Item>,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Words along a line.
    Across,
    /// Characters with no spaces, which are one string.
    Joined,
    /// A line each.
    Down,
    /// Whole tests, whose names take no subscript.
    Tests,
}

impl Item {
    pub fn word(name: &str) -> Item {
        let name = name.to_owned();
        Item::Word(Symbol {
            name,
            ..Symbol::default()
        })
    }

    pub fn repeat(count: Node, shape: Shape, items: Vec<Item>) -> Item {
        Item::Repeat(Repeat {
            count,
            first_index: 1,
            items,
            shape,
        })
    }

    /// Returns the symbol that names this: its own, or that of the only thing in it.
    pub fn symbol(&self) -> Option<&Symbol> {
        match self {
            Item::Word(symbol) => Some(symbol),
            Item::Repeat(repeat) if repeat.items.len() == 1 && repeat.shape != Shape::Tests => {
                repeat.items[0].symbol()
            }
            _ => None,
        }
    }

    /// Returns the name of its entry or field.
    pub fn name(&self) -> String {
        match (self.symbol(), self) {
            (Some(symbol), _) => symbol.name.clone(),
            (_, Item::Repeat(repeat)) if repeat.shape == Shape::Tests => "tests".to_owned(),
            (_, Item::Repeat(repeat)) if matches!(repeat.items[..], [Item::Kinds(_)]) => {
                "queries".to_owned()
            }
            (_, Item::Repeat(repeat)) => {
                let fields = String::from_iter(repeat.items.iter().map(Item::name));
                if fields.len() <= MAX_NAME_LENGTH {
                    fields + "_rows"
                } else {
                    "rows".to_owned()
                }
            }
            _ => "kind".to_owned(),
        }
    }
}

impl Repeat {
    /// Returns each item with its place. A repeat of several items is a list of records.
    pub fn placed(&self, list: &Place) -> Vec<(&Item, Place)> {
        match &self.items[..] {
            [only] => vec![(only, list.items())],
            items => fields(items, &list.items()),
        }
    }
}

pub fn fields<'a>(items: &'a [Item], record: &Place) -> Vec<(&'a Item, Place)> {
    let numbered = items.iter().enumerate();
    numbered
        .map(|(index, item)| (item, record.field(index)))
        .collect()
}
