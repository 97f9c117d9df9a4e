//! The tree that a template makes of a sentence.

use crate::inputs::{Comparison, Operator};
use serde::Deserialize;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub tag: Tag,
    /// The text of a leaf.
    pub text: Rc<str>,
    pub children: Rc<[Node]>,
}

/// What a node stands for. A template writes `Tag::AtMost` as `@at_most`.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Tag {
    // Leaves, which the slots of the same names make.
    Number,
    Name,
    Literal,
    Noun,

    // Arithmetic.
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Negate,
    /// `|x|`: a length, or an absolute value.
    Bars,
    /// A sum within one test.
    Sum,
    /// A sum over all the tests of an input.
    Total,

    // Parts of the input. As predicates, `Length`, `Count`, `Items` and `Values` apply their
    // children to that part of the subject.
    Subscript,
    QuotedName,
    Length,
    /// The length of a list, or else the number itself.
    Count,
    /// The number of things that a noun stands for.
    HowMany,
    /// The length that all the rows of a grid have.
    Width,
    /// Both the number of rows and the width.
    Sides,
    Items,
    /// The items of a grid, where they are surely not its cells.
    Rows,
    /// The innermost numbers or strings.
    Values,
    Characters,
    /// What the statement spoke of last.
    It,
    Points,
    /// The list of edges or of parents.
    Graph,
    /// The binary trees and linked lists.
    Nodes,
    /// All the strings of the input.
    Strings,
    /// Several operands, of each of which the same is said.
    List,
    Tuple,
    /// `a_1, …, a_n` or `1, …, n`, with its first and last members.
    Enumeration,
    Dots,

    // Comparisons: between the operands of a `Chain`, or as predicates with one child.
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,

    // Other predicates.
    /// An operand and then its comparison, in the order of Korean.
    Bound,
    Between,
    Positive,
    NonNegative,
    NonZero,
    Even,
    Odd,
    MultipleOf,
    PowerOfTwo,
    Text,
    OneOf,
    MadeOf,
    Binary,
    NoLeadingZero,
    /// No leading zero, unless the whole string is `0`.
    NoExtraZero,
    SingleSpaced,
    EquallyLong,
    Square,
    Distinct,
    /// Distinct items or characters inside the subject, even if that is an item itself.
    NoRepeats,
    Strictly,
    Ascending,
    Descending,
    /// A column, and then its order.
    SortedBy,
    Permutation,
    ItemOf,
    /// A limit on how often a value occurs: comparisons, and the value.
    Contains,
    /// A limit on the size of a value's connected pieces.
    Pieces,
    Tree,
    SearchTree,
    Simple,
    NoLoops,
    NoRepeatedEdges,
    Connected,
    Acyclic,
    Directed,
    Rooted,
    /// The names of a row's fields.
    Fields,
    /// A string with the names of its fields in it, such as `"d k"`.
    Format,
    /// The numbers of a grid's rows and columns.
    Size,
    /// A claim that is recognised, but that no form can keep.
    Other,

    // Classes of characters.
    Lowercase,
    Uppercase,
    Letters,
    Digits,
    Space,
    Punctuation,
    Parentheses,
    Printable,

    // Clauses.
    Chain,
    /// Predicates, and their `Subject` unless that is implied.
    Says,
    Subject,
    /// Chains of which at least one holds.
    Either,
    /// The kinds of query that the rest of the sentence is about.
    OfKind,
    /// The maximum number of calls of a design problem.
    Calls,
    /// A value of a grid, and what it stands for.
    Legend,

    // The layout of a program's input.
    /// The start of the lines that each test has.
    Test,
    /// A line of its own, such as "the second line".
    Line,
    /// A number of lines that are alike.
    Lines,
    /// What a line holds: a `Many`, a `List` of names, and predicates, each of which may be absent.
    Holds,
    Many,
}

impl Node {
    pub fn leaf(tag: Tag, text: &str) -> Node {
        Node {
            tag,
            text: text.into(),
            children: Rc::new([]),
        }
    }

    pub fn new(tag: Tag, children: Vec<Node>) -> Node {
        Node {
            tag,
            text: "".into(),
            children: children.into(),
        }
    }

    pub fn child(&self, tag: Tag) -> Option<&Node> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub fn integer(&self) -> Option<i128> {
        self.text.parse().ok().filter(|_| self.tag == Tag::Number)
    }

    /// Returns this node and all those below it, each before its children.
    pub fn descendants(&self) -> Vec<&Node> {
        let below = self.children.iter().flat_map(Node::descendants);
        std::iter::once(self).chain(below).collect()
    }

    /// Returns the symbols in a list, a subject or a chain. An enumeration counts as its first.
    pub fn symbols(&self) -> Vec<&Node> {
        match self.tag {
            Tag::Name | Tag::Subscript => vec![self],
            Tag::Enumeration => self.children[0].symbols(),
            Tag::List | Tag::Subject | Tag::Chain | Tag::Bars => {
                self.children.iter().flat_map(Node::symbols).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Splits `a_{i,j}` or `a[i][j]` into the name and its subscripts.
    pub fn as_symbol(&self) -> Option<(&str, Vec<&Node>)> {
        match (self.tag, &self.children[..]) {
            (Tag::Name, _) => Some((&self.text, Vec::new())),
            (Tag::Subscript, [base, added @ ..]) => {
                let (name, mut subscripts) = base.as_symbol()?;
                subscripts.extend(added);
                Some((name, subscripts))
            }
            _ => None,
        }
    }
}

impl Tag {
    pub fn operator(self) -> Option<Operator> {
        Some(match self {
            Tag::Add => Operator::Add,
            Tag::Subtract => Operator::Subtract,
            Tag::Multiply => Operator::Multiply,
            Tag::Divide => Operator::Divide,
            Tag::Remainder => Operator::Remainder,
            Tag::Power => Operator::Power,
            Tag::Min => Operator::Min,
            Tag::Max => Operator::Max,
            _ => return None,
        })
    }

    pub fn comparison(self) -> Option<Comparison> {
        Some(match self {
            Tag::Less => Comparison::Less,
            Tag::AtMost => Comparison::AtMost,
            Tag::Equal => Comparison::Equal,
            Tag::Unequal => Comparison::Unequal,
            Tag::AtLeast => Comparison::AtLeast,
            Tag::Greater => Comparison::Greater,
            _ => return None,
        })
    }
}
