//! What kind of input is wanted, and how large one may be.

/// A sample has one value for each entry.
pub type InputValues = Vec<crate::value::Value>;

/// One input may hold this many values. Where the declaration allows more, its largest inputs are
/// scaled down.
pub const SIZE_LIMIT: usize = 10_000_000;

/// This many characters of a string count as one value, since they take far less memory.
pub const CHARACTERS_PER_VALUE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputSpec {
    /// The values are awkward, and each list is up to `size` longer than its least. With
    /// `fills_size`, it is just that much longer. Integers stay within `max_abs` of zero if they can.
    EdgeCases {
        size: u64,
        fills_size: bool,
        max_abs: i128,
    },
    /// The values have this shape, and each length is `size / largest` of its greatest.
    Shaped {
        shape: Shape,
        size: u64,
        largest: u64,
    },
}

impl InputSpec {
    /// This aims at the shortest lists and the least values.
    pub const MINIMAL: InputSpec = InputSpec::Shaped {
        shape: Shape::Least,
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

/// A *shape* is an order in an input that random values would never have. Most solutions that are
/// too slow are so only on one of them. A form for which a shape means nothing is drawn at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Random,
    /// Lists are sorted, and a tree or a graph is a path with its vertices in order.
    Ascending,
    Descending,
    Equal,
    Distinct,
    /// The least and the greatest value take turns, as on a chessboard.
    Alternating,
    /// Every value is at its least, so a grid of 0 and 1 is empty.
    Least,
    Greatest,
    /// The items of lists are at their least, and a lone number is at its greatest. That takes the
    /// most steps where the items are rates, and the number is an amount.
    LeastItems,
    /// A tree or a graph is as deep as it can be, and a binary tree zigzags.
    Path,
    Star,
    Balanced,
}

impl Shape {
    pub fn words(self) -> &'static str {
        match self {
            Shape::Random => "random",
            Shape::Ascending => "ascending",
            Shape::Descending => "descending",
            Shape::Equal => "all equal",
            Shape::Distinct => "all distinct",
            Shape::Alternating => "alternating",
            Shape::Least => "least values",
            Shape::Greatest => "greatest values",
            Shape::LeastItems => "least items",
            Shape::Path => "path",
            Shape::Star => "star",
            Shape::Balanced => "balanced",
        }
    }
}
