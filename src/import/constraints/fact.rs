//! Facts: single constraints that hold for every legal input.

use crate::inputs::forms::{Alphabet, Direction};
use crate::inputs::{Comparison, Form, Operator, PathStep};
use crate::value::Value;

/// A path to some values of an input, such as "the second field of each item of `edges`". Its first
/// step chooses the parameter.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(pub Vec<PathStep>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    Length(Place),
    Value(Place),
}

/// Arithmetic on quantities.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(i128),
    Fraction(f64),
    Of(Quantity),
    /// The sum of a quantity over a whole input.
    Total(Quantity),
    /// The index of an item in its list.
    Index,
    Operation(Box<Term>, Operator, Box<Term>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Compare(Term, Comparison, Term),
    /// The statement's name for a length or a field.
    Named(Quantity, String),
    /// A line that only defines an alias for this length, as `n == nums.length` does. It limits
    /// nothing, but puts the line beside the length's entry.
    DefinesAlias(Quantity),
    PowerOfTwo(Quantity),
    Is(Place, Property),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    MadeOf(Alphabet),
    /// A choice among literals and ranges of numbers.
    OneOf(Vec<Form>),
    Matching(String),
    WithoutLeadingZero {
        allows_zero: bool,
    },
    /// Words with one space between them, and none at either end.
    SingleSpaced,
    /// Equal lengths, within one input, of the lists or strings at this place.
    EquallyLong,
    /// Distinct values in these columns together, or with none, distinct items.
    Distinct(Vec<usize>),
    DistinctCells,
    Sorted(Option<usize>, Direction),
    /// An item of the parameter with this index.
    ItemOf(usize),
    Edges(Network),
    /// A limit on how often the value or the character occurs.
    Holds(Value, Comparison, i128),
    /// The maximum size of a connected piece of this value.
    Pieces(Value, i128),
    /// The value that the cell at these indices has, or has not.
    Cell {
        indices: Vec<Term>,
        is_equal: bool,
        value: Value,
    },
    /// A tree as each vertex's parent. It has the first label, and whether the root has an item.
    Parents(i128, bool),
    /// Every item but the root's is a vertex, which only a list of parents can keep.
    PointsToVertices,
}

/// What is said of the graph that a list of edges forms. Each is declared as a simple graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Network {
    Simple,
    Directed,
    Acyclic,
    Connected,
    Tree,
    /// A tree whose edges go from parent to child.
    Rooted,
    Binary,
}

impl Place {
    pub fn parameter(index: usize) -> Place {
        Place(vec![PathStep::Field(index)])
    }

    /// Returns the innermost list that this lies in.
    pub fn innermost_list(&self) -> Option<Place> {
        let (_, list) = self.innermost_item().split_last()?;
        Some(Place(list.to_vec()))
    }

    pub fn then(&self, step: PathStep) -> Place {
        Place([&self.0[..], &[step]].concat())
    }

    pub fn items(&self) -> Place {
        self.then(PathStep::EachItem)
    }

    pub fn field(&self, index: usize) -> Place {
        self.then(PathStep::Field(index))
    }

    pub fn is_parameter(&self) -> bool {
        self.0.len() == 1
    }

    /// Returns the index of the parameter that it lies in.
    pub fn root(&self) -> usize {
        match self.0[0] {
            PathStep::Field(index) => index,
            PathStep::EachItem => 0,
        }
    }

    /// Returns the place around this one and the step from there, unless this is a parameter.
    pub fn parent(&self) -> Option<(Place, PathStep)> {
        match &self.0[..] {
            [] | [_] => None,
            [outer @ .., last] => Some((Place(outer.to_vec()), *last)),
        }
    }

    /// Returns the steps up to the innermost list's item, which are none outside any list.
    pub fn innermost_item(&self) -> &[PathStep] {
        let last = self.0.iter().rposition(|step| *step == PathStep::EachItem);
        &self.0[..last.map_or(0, |index| index + 1)]
    }
}

impl Quantity {
    pub fn place(&self) -> &Place {
        match self {
            Quantity::Length(place) | Quantity::Value(place) => place,
        }
    }

    fn place_mut(&mut self) -> &mut Place {
        match self {
            Quantity::Length(place) | Quantity::Value(place) => place,
        }
    }
}

impl Term {
    pub fn compare(self, comparison: Comparison, right: Term) -> Fact {
        Fact::Compare(self, comparison, right)
    }

    pub fn value(place: &Place) -> Term {
        Term::Of(Quantity::Value(place.clone()))
    }

    pub fn length(place: &Place) -> Term {
        Term::Of(Quantity::Length(place.clone()))
    }

    /// Combines two terms, and works out the result if both are numbers.
    pub fn combine(self, operator: Operator, right: Term) -> Term {
        if let (Term::Number(left), Term::Number(right)) = (&self, &right)
            && let Some(result) = operator.apply(*left, *right)
        {
            return Term::Number(result);
        }
        Term::Operation(Box::new(self), operator, Box::new(right))
    }

    pub fn plus(self, number: i128) -> Term {
        match number {
            0 => self,
            ..0 => self.combine(Operator::Subtract, Term::Number(-number)),
            _ => self.combine(Operator::Add, Term::Number(number)),
        }
    }

    /// Returns the parts of it that are not operations.
    pub fn leaves(&self) -> Vec<&Term> {
        match self {
            Term::Operation(left, _, right) => [left.leaves(), right.leaves()].concat(),
            leaf => vec![leaf],
        }
    }

    pub fn quantities(&self) -> Vec<&Quantity> {
        let mut quantities = Vec::new();
        for leaf in self.leaves() {
            if let Term::Of(quantity) | Term::Total(quantity) = leaf {
                quantities.push(quantity);
            }
        }
        quantities
    }

    fn places_mut(&mut self) -> Vec<&mut Place> {
        match self {
            Term::Of(quantity) | Term::Total(quantity) => vec![quantity.place_mut()],
            Term::Operation(left, _, right) => {
                let mut places = left.places_mut();
                places.extend(right.places_mut());
                places
            }
            Term::Number(_) | Term::Fraction(_) | Term::Index => Vec::new(),
        }
    }

    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Term::Number(number) => Some(*number as f64),
            Term::Fraction(number) => Some(*number),
            _ => None,
        }
    }
}

impl Fact {
    /// Returns what it is about. A property counts as being about the value at its place.
    pub fn quantities(&self) -> Vec<Quantity> {
        match self {
            Fact::Compare(left, _, right) => {
                let both = [left.quantities(), right.quantities()].concat();
                both.into_iter().cloned().collect()
            }
            Fact::Named(quantity, _)
            | Fact::DefinesAlias(quantity)
            | Fact::PowerOfTwo(quantity) => vec![quantity.clone()],
            Fact::Is(place, Property::EquallyLong) => vec![Quantity::Length(place.clone())],
            Fact::Is(place, _) => vec![Quantity::Value(place.clone())],
        }
    }

    pub fn places_mut(&mut self) -> Vec<&mut Place> {
        match self {
            Fact::Compare(left, _, right) => {
                let mut places = left.places_mut();
                places.extend(right.places_mut());
                places
            }
            Fact::Named(quantity, _)
            | Fact::DefinesAlias(quantity)
            | Fact::PowerOfTwo(quantity) => vec![quantity.place_mut()],
            Fact::Is(place, _) => vec![place],
        }
    }
}
