//! The English of LeetCode, AtCoder and Codeforces.

#[rustfmt::skip]

use crate::import::constraints::fact::Network;
use super::Meaning::*;
use super::Sentence::*;
use super::{BOTH_CASES, Class as Characters, DIGITS, Hint, LOWER, Phrases, SPACE, UPPER};
use crate::inputs::Comparison::*;
use crate::inputs::forms::Direction::*;

pub(super) const PHRASES: Phrases = Phrases {
    words: &[
        (
            Filler,
            "the|a|an|of|in|with|that|which|also|both|given|input|total|exactly",
        ),
        (
            Filler,
            "it is guaranteed that|it's guaranteed that|guaranteed|guaranteed to",
        ),
        (Filler, "is guaranteed that|you may assume|you can assume"),
        (
            Filler,
            "the input is generated such that|note|here|always|only|either|one of|following",
        ),
        (
            Filler,
            "inclusive|order|english|latin|alphabet|will|such that|array|arrays|list|lists",
        ),
        (
            Filler,
            "linked list|linked-list|linked lists|string|strings|matrix|grid|tree|trees",
        ),
        (
            Filler,
            "binary tree|binary trees|two|sequence|given in|s|there|it|they|for",
        ),
        (
            Filler,
            "may contain leading zeros|may contain leading zero(s)",
        ),
        (
            Filler,
            "might contain leading zeros|has|have|dot|dots|comma|commas|brackets|sign|signs",
        ),
        (
            Filler,
            "operator|operators|dash|dashes|period|slash|plus|minus|exclamation mark",
        ),
        (
            Filler,
            "underscore|hyphen|any|possible|if it is non-empty|binary matrix|linked|some",
        ),
        (
            Filler,
            "if i != j|for i != j|for all i != j|for all valid i|for all i|for each i",
        ),
        (
            Filler,
            "for every i|over all test cases|across all test cases|for all test cases",
        ),
        (Filler, "in all test cases|over all tests"),
        (Topic, "is|are|be|will be|must be|to be|can be|can only be"),
        (And, "and|or|and/or|nor"),
        (
            Length,
            ".length|.length()|.size()|.size|length|lengths|len|size|number of elements",
        ),
        (Length, "number of rows"),
        (Width, "number of columns"),
        (
            Item,
            "element|elements|value|values|item|items|entry|entries|character|characters|char",
        ),
        (
            Item,
            "chars|word|words|pair|pairs|point|points|interval|intervals|row|rows|cell|cells",
        ),
        (
            Item,
            "coordinates|position|positions|location|locations|tuples|names|ids|.val|score",
        ),
        (Item, "scores"),
        (Sum, "sum|total sum"),
        (
            Nodes,
            "number of nodes|number of the nodes|number of tree nodes",
        ),
        (Nodes, "length of the linked list|nodes|node"),
        (
            NodeValue,
            "node.val|treenode.val|listnode.val|node values|node's value|node value",
        ),
        (
            NodeValue,
            "nodes' values|values of the nodes|value of each node|value of nodes",
        ),
        (
            NodeValue,
            "values of nodes|values in the tree|values of the tree|each node has a",
        ),
        (
            NodeValue,
            "every node has a|each node's value|values in each tree",
        ),
        (Filler, "space-separated|space separated"),
        (NonZero, "non-zero|nonzero"),
        (Numeric, "integer|integers|number|numbers|real number"),
        (Signed(1), "positive"),
        (Signed(0), "non-negative|nonnegative"),
        (NonEmpty, "non-empty|nonempty|not empty"),
        (
            Before(AtMost),
            "at most|up to|no more than|not more than|less than or equal to",
        ),
        (
            Before(AtMost),
            "not greater than|does not exceed|doesn't exceed|do not exceed",
        ),
        (Before(AtMost), "will not exceed|won't exceed|not exceed"),
        (
            Before(AtLeast),
            "at least|no less than|not less than|greater than or equal to",
        ),
        (Before(Less), "less than|smaller than|fewer than"),
        (Before(Greater), "greater than|larger than|more than"),
        (Before(Equal), "equal to|equals"),
        (Before(Unequal), "not equal to|different from"),
        (Range, "range|between|from"),
        (To, "to|through"),
        (
            Class(Characters::Letters),
            "letter|letters|alphabets|alphabetic",
        ),
        (Class(LOWER), "lowercase|lower-case|lower case|small"),
        (Class(UPPER), "uppercase|upper-case|upper case|capital"),
        (
            Class(BOTH_CASES),
            "lower and upper case|upper and lower case|upper and lowercase",
        ),
        (
            Class(DIGITS),
            "digit|digits|numerical digits|decimal digits",
        ),
        (
            Class(Characters::Ranges(&[('0', '1')])),
            "binary string|binary strings|binary",
        ),
        (
            Class(Characters::Ranges(&[('0', '9'), ('A', 'Z'), ('a', 'z')])),
            "alphanumeric",
        ),
        (
            Class(Characters::Ranges(&[(' ', '~')])),
            "printable ascii|ascii|printable",
        ),
        (
            Class(Characters::Ranges(&[('(', ')')])),
            "parentheses|round brackets",
        ),
        (
            Class(Characters::Symbols),
            "symbol|symbols|special characters",
        ),
        (
            Class(SPACE),
            "space|spaces|whitespace|white space|empty spaces",
        ),
        (
            MadeOf,
            "consist|consists|consisting|contain|contains|containing|composed|made up|made",
        ),
        (
            MadeOf,
            "may contain|has only|have only|only has|only have|could contain|can contain",
        ),
        (
            Distinct,
            "unique|distinct|different|pairwise distinct|pairwise different",
        ),
        (
            Distinct,
            "mutually distinct|no duplicate|no duplicates|no duplicated|no repeated",
        ),
        (
            Distinct,
            "does not contain duplicates|does not contain any duplicates",
        ),
        (Distinct, "does not contain duplicate|without duplicates"),
        (
            Distinct,
            "does not contain duplicates elements|no two…are the same|no two…at the same…",
        ),
        (
            Distinct,
            "occur at most one time|occur at most once|appears at most once",
        ),
        (Distinct, "appear at most once"),
        (
            DistinctCharacters,
            "does not contain repeated characters|no repeated characters",
        ),
        (DistinctCharacters, "distinct characters"),
        (SingleSpaced, "no leading or trailing spaces"),
        (
            SingleSpaced,
            "does not contain any leading or trailing spaces",
        ),
        (SingleSpaced, "do not have leading or trailing spaces"),
        (SingleSpaced, "does not have leading or trailing spaces"),
        (
            SingleSpaced,
            "will not have any leading or trailing spaces|separated by a single space",
        ),
        (
            SingleSpaced,
            "separated by single spaces|separated by one space",
        ),
        (Each, "each"),
        (Every, "all|every"),
        (Ordered, "sorted"),
        (Vague, "valid"),
        (
            Sorted(Ascending),
            "ascending|increasing|non-decreasing|nondecreasing|non decreasing",
        ),
        (
            Sorted(Descending),
            "descending|decreasing|non-increasing|nonincreasing",
        ),
        (Strictly, "strictly|strict"),
        (By, "by"),
        (Parity(0), "even"),
        (Parity(1), "odd"),
        (Multiple, "multiple of|divisible by"),
        (Divisor, "divisor of"),
        (Same, "same|equal"),
        (
            SameLength,
            "same length|same lengths|equal length|same size",
        ),
        (SearchTree, "binary search tree|bst|binary search trees"),
        (
            NoLeadingZero,
            "no leading zeros|no leading zero|no leading zeroes|without leading zeros",
        ),
        (
            NoLeadingZero,
            "does not contain any leading zeros|do not contain any leading zero",
        ),
        (
            NoLeadingZero,
            "does not contain leading zeros|do not contain leading zeros",
        ),
        (
            NoLeadingZero,
            "does not have leading zeros|does not have any leading zeros",
        ),
        (
            NoLeadingZero,
            "don't have any leading zeros|do not have leading zeros",
        ),
        (
            NoLeadingZero,
            "do not contain any leading zeros|will not contain leading zeros",
        ),
        (
            NoLeadingZero,
            "have no leading zeros|do not have any leading zeros",
        ),
        (
            NoLeadingZero,
            "doesn't have leading zeros|will not have leading zeros",
        ),
        (
            ExceptZero,
            "except for the zero itself|except the number 0 itself",
        ),
        (ExceptZero, "except for zero itself|except for 0"),
        (
            In,
            "is in|are in|appear in|appears in|exist in|exists in|occurs in|one of the values in",
        ),
        (In, "present in"),
        (Permutation, "permutation|anagram"),
        (
            Edges(Network::Simple),
            "no repeated edges|no duplicate edges|no self-loops",
        ),
        (
            Edges(Network::Simple),
            "no multiple edges|self-loops|repeated edges|parallel edges",
        ),
        (
            Edges(Network::Simple),
            "multiple edges|graph is simple|no repeated connections",
        ),
        (
            Edges(Network::Simple),
            "no duplicate connections|no repeated roads",
        ),
        (
            Edges(Network::Simple),
            "will not be any multiple…between two…",
        ),
        (
            Edges(Network::Simple),
            "no two…are connected by more than one…",
        ),
        (Filler, "in the graph"),
        (
            Edges(Network::Connected),
            "graph is connected|graph is simple and connected",
        ),
        (
            Edges(Network::Acyclic),
            "graph is acyclic|graph has no cycles|directed acyclic graph",
        ),
        (
            Edges(Network::Acyclic),
            "graph is a dag|graph is a directed acyclic graph",
        ),
        (Edges(Network::Acyclic), "graph is guaranteed to be a dag"),
        (
            Edges(Network::Tree),
            "graph is a tree|represents a valid tree|represent a valid tree",
        ),
        (
            Edges(Network::Tree),
            "form a tree|represents a tree|forms a tree|is a valid tree",
        ),
        (Edges(Network::Tree), "edges form a tree"),
    ],
    sentences: &[
        (StartsConstraints, r"^(constraints?|制約)\s*:?$"),
        (
            EndsSection,
            r"^(follow[ -]?up\b|(sample )?(input|output)( format)?( ?\d+)?( ?copy)?:?$|examples? ?\d*:?$)",
        ),
        (
            EndsSection,
            r"^(solutions?|hints?( ?\d+)?|topics|companies|accepted|submissions|scoring|notes?)$",
        ),
        (
            EndsSection,
            r"^(seen this question|similar questions|discussion|acceptance rate|入力|出力)",
        ),
        (
            SurelyExplanation,
            r"\b(may|might) (contain|have) (self-loops|duplicate|repeated|multiple|cycles)",
        ),
        (
            Digression,
            r"^(note: )?this (question|problem) is the same as|^for example",
        ),
        (SurelyExplanation, r"^answers? within|will be accepted"),
        (
            SurelyExplanation,
            r"^(note: )?(you (should|must|need to|are not|cannot|can't)|return|do not|could you)\b",
        ),
        (
            Explanation,
            r"\b(may|might|can|could) (contain|have|be|appear|exist|occur|include)\b",
        ),
        (Explanation, r"not necessarily"),
        (
            Explanation,
            r"\b(represents?|denotes?|means|indicates?) the\b",
        ),
        (
            Restricts,
            r"\b(not|no|only|never|always|exactly|at (least|most)|guarantee|valid|unique|assume)",
        ),
        (Restricts, r"[<>≤≥]"),
        (
            Counts,
            r"^there (is|will be) (at least|exactly|only) one (character )?(\S+,? |and )+?in (the )?\w+\.?$",
        ),
        (
            Conditional,
            r"\b(if|when|unless|except|for (all|each|any|every))\b",
        ),
        (
            Promise,
            r"(is|are|'s|also) guaranteed|you (may|can) (always )?assume",
        ),
        (
            Promise,
            r"(tests?|test ?cases|input) (is|are|will be) (generated|given|such)",
        ),
        (
            Promise,
            r"\b(always valid|given a valid|(possibly |been |is |was )rotated)\b",
        ),
        (
            Rule,
            r"infinite|optimally|surrounded by water|is defined as|(is|are) circular",
        ),
        (Rule, r"(for|with) the given constraints|perfect rectangles"),
        (
            Qualifies,
            r"given.*(non-overlapping|disjoint|palindromic string|(complete|perfect|full) binary tree)",
        ),
        (
            Qualifies,
            r"given.*(were swapped|appears exactly|there is exactly one|row-wise|are also in|started as)",
        ),
        (
            Promise,
            r"given.*with the following (two )?(properties|conditions|rules)",
        ),
        (Promise, r"(the|this) matrix has the following"),
        (Qualifies, r"\bis (generated|obtained|produced) (by|from)"),
        (
            Qualifies,
            r"(every|each) (element|number|integer|value) (appears|occurs)",
        ),
        (
            Claims(Hint::Sorted(Ascending)),
            r"(given|you (have|get)).*\bsorted( in (\w+ )?(asc|inc|non-de)|[^ ]| [^i]| in[^ ]|$)",
        ),
        (
            Claims(Hint::Sorted(Descending)),
            r"(given|you (have|get)).*\bsorted in (\w+ )?(desc|decr|non-inc)",
        ),
        (
            Claims(Hint::Distinct),
            r"given.*(strictly (in|de)creasing|(distinct|unique) (positive )?(int|num|str|val|elem))",
        ),
        (Claims(Hint::EvenLength), r"given.*\beven length"),
        (
            Claims(Hint::Edges(Network::Connected)),
            r"\bconnected (undirected |weighted )*graph\b",
        ),
        (
            Claims(Hint::Edges(Network::Connected)),
            r"\b(any|every|each) \w+ can reach",
        ),
        (
            Claims(Hint::Edges(Network::Connected)),
            r"(can|possible to) .*between (any|every) (two|pair)",
        ),
        (
            Claims(Hint::Edges(Network::Tree)),
            r"given a (rooted )?tree\b|edges? of the tree",
        ),
        (
            Claims(Hint::Edges(Network::Acyclic)),
            r"directed acyclic|\bDAG\b",
        ),
        (
            Claims(Hint::Edges(Network::Tree)),
            r"\b(undirected|weighted) (connected |rooted )?tree\b",
        ),
        (
            Hints(Hint::Sorted(Ascending)),
            r"sorted|ascending|increasing|non-decreasing",
        ),
        (
            Hints(Hint::Sorted(Ascending)),
            r"binary search tree|\bBST\b",
        ),
        (
            Hints(Hint::Distinct),
            r"(given|have).*(distinct|unique|permutation|binary search tree|\bBST\b|(no|without) duplicate)",
        ),
        (
            Hints(Hint::Distinct),
            r"(has|have|with) (a )?(distinct|unique)",
        ),
        (Hints(Hint::Distinct), r"are (all )?(distinct|unique)"),
        (
            Hints(Hint::Once(Equal)),
            r"there (is|are|will be) (exactly|only) one",
        ),
        (
            Hints(Hint::Once(AtLeast)),
            r"(there (is|are|will be)|contains?) at least (one|1)\b",
        ),
        (Hints(Hint::Once(AtLeast)), r"^at least one"),
        (
            Hints(Hint::PowerOfTwo),
            r"is a power of (2|two)|== 2\^[a-z]",
        ),
        (
            Hints(Hint::EqualLengths),
            r"(same|equal) (length|size)|both of (length|size)",
        ),
        (Hints(Hint::Square), r"\bn x n\b|square (matrix|grid)"),
        (Hints(Hint::Edges(Network::Simple)), r"\b(graph|edges)\b"),
        (Hints(Hint::Edges(Network::Tree)), r"\btree\b"),
    ],
};
