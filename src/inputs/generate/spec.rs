//! What kind of input is wanted, and how large one may be.

/// An input, as one value for each entry.
pub type InputValues = Vec<crate::value::Value>;

/// Maximum number of values in one input. Where the declaration allows more, its largest inputs are
/// scaled down.
pub const MAX_INPUT_VALUES: usize = 10_000_000;

/// Characters of a string that count as one value, since they take far less memory.
pub const CHARACTERS_PER_VALUE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputSpec {
    /// Edge-case values. Each list is up to `size` longer than its minimum, or exactly that with
    /// `fills_size`. Integers stay within `max_abs` of zero if they can.
    EdgeCases {
        size: u64,
        fills_size: bool,
        max_abs: i128,
    },
    /// Values of this shape, with each length at `size / largest` of its maximum.
    Shaped {
        shape: Shape,
        size: u64,
        largest: u64,
    },
}

impl InputSpec {
    /// The shortest lists and the smallest values.
    pub const MINIMAL: InputSpec = InputSpec::Shaped {
        shape: Shape::MinValues,
        size: 0,
        largest: 1,
    };

    pub fn edge_cases(size: u64) -> InputSpec {
        InputSpec::EdgeCases {
            size,
            fills_size: false,
            max_abs: i128::MAX,
        }
    }

    pub fn size(self) -> u64 {
        match self {
            InputSpec::EdgeCases { size, .. } | InputSpec::Shaped { size, .. } => size,
        }
    }
}

/// A pattern in an input that random values would never have. Most slow solutions are slow on only
/// one shape. A form that a shape does not apply to is generated at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Random,
    /// Sorted lists. A tree or a graph is a path with its vertices in order.
    Ascending,
    Descending,
    Equal,
    Distinct,
    /// The minimum and the maximum in turn, as on a chessboard.
    Alternating,
    /// Every value at its minimum, so a grid of 0 and 1 is empty.
    MinValues,
    MaxValues,
    /// List items at their minimum, and a lone number at its maximum. That takes the most steps
    /// where the items are rates and the number is an amount.
    MinItems,
    /// A tree or a graph of maximum depth. A binary tree zigzags.
    Path,
    Star,
    Balanced,
}

impl Shape {
    pub fn label(self) -> &'static str {
        match self {
            Shape::Random => "random",
            Shape::Ascending => "ascending",
            Shape::Descending => "descending",
            Shape::Equal => "all equal",
            Shape::Distinct => "all distinct",
            Shape::Alternating => "alternating",
            Shape::MinValues => "least values",
            Shape::MaxValues => "greatest values",
            Shape::MinItems => "least items",
            Shape::Path => "path",
            Shape::Star => "star",
            Shape::Balanced => "balanced",
        }
    }
}
