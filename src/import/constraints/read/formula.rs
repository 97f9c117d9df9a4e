//! Reads a chain of comparisons, such as `1 <= a, b < n <= 100`.
//!
//! Each link of it is a group of terms with commas between them.

use super::cursor::TokenCursor;
use super::lexer::Token;
use super::subject::Subject;
use crate::import::constraints::fact::{Fact, Property, Quantity, Term};
use crate::import::constraints::inputs::{Inputs, Kind};
use crate::inputs::{Comparison, Operator, PathStep};

pub struct Chain {
    groups: Vec<Vec<Term>>,
    /// The comparisons, each of which stands between two groups.
    comparisons: Vec<Comparison>,
}

impl TokenCursor<'_> {
    pub fn chain(&mut self) -> Option<Chain> {
        self.attempt(|cursor| {
            let mut chain = Chain {
                groups: Vec::new(),
                comparisons: Vec::new(),
            };
            let first = cursor.group(&chain)?;
            chain.groups.push(first);
            while let Some(Token::Compare(comparison)) = cursor.peek() {
                cursor.advance();
                if *comparison == Comparison::Equal && cursor.attempt(TokenCursor::gloss).is_some()
                {
                    continue;
                }
                chain.comparisons.push(*comparison);
                let group = cursor.group(&chain)?;
                chain.groups.push(group);
            }
            // An operator that is left over means that the last term was cut short.
            if chain.groups.len() < 2 || cursor.is_at_operator() {
                return None;
            }
            Some(chain)
        })
    }

    /// Moves past words that only name a length, as in `len(map) = its height = n`.
    fn gloss(&mut self) -> Option<()> {
        let start = self.position;
        while let Token::Unknown(_) | Token::Word(_) = self.peek()? {
            self.advance();
        }
        let is_gloss = self.position > start && matches!(self.peek()?, Token::Compare(_));
        if is_gloss { Some(()) } else { None }
    }

    fn group(&mut self, chain: &Chain) -> Option<Vec<Term>> {
        let start = self.position;
        let mut group = self.operands()?;
        while group.iter().all(|term| term.as_f64().is_none())
            && let Some(more) = self.attempt(|cursor| {
                cursor.expect_punct(',')?;
                cursor.operands().filter(|it| it[0].as_f64().is_none())
            })
        {
            group.extend(more);
        }
        // In `1 <= a <= n, a != b`, the comma starts another chain.
        let earlier = chain.groups.concat();
        let turns = match (self.peek(), chain.comparisons.last()) {
            (Some(Token::Compare(next)), Some(last)) => direction(*next) != direction(*last),
            _ => false,
        };
        if group.len() > 1
            && chain.groups.len() > 1
            && (turns || group.iter().any(|it| earlier.contains(it)))
        {
            self.position = start;
            return Some(vec![self.term()?]);
        }
        Some(group)
    }

    fn operands(&mut self) -> Option<Vec<Term>> {
        let subjects = self.attempt(|cursor| {
            let subjects = cursor.subjects()?;
            let goes_on = cursor.is_at_operator() || cursor.peek() == Some(&Token::Punct('('));
            if goes_on { None } else { Some(subjects) }
        });
        match subjects {
            Some(subjects) => Some(subjects.iter().map(Subject::to_term).collect()),
            None => Some(vec![self.term()?]),
        }
    }

    /// Reads `(a, b) != (c, d)`, or `(a_i, b_i) != (a_j, b_j)`, which says that rows are distinct.
    pub fn differing_rows(&mut self) -> Option<Fact> {
        self.attempt(|cursor| {
            cursor.expect_punct('(')?;
            let fields = cursor.subjects()?;
            cursor.expect_punct(')')?;
            if !cursor.eat(&Token::Compare(Comparison::Unequal)) {
                return None;
            }
            cursor.expect_punct('(')?;
            let others = cursor.subjects()?;
            cursor.expect_punct(')')?;
            if others != fields {
                return differing_points(&fields, &others, cursor.vocabulary.inputs);
            }
            let (row, _) = fields[0].place().parent()?;
            let is_whole_row = cursor.vocabulary.inputs.width(&row) == Some(fields.len());
            let (list, _) = row.parent().filter(|_| is_whole_row)?;
            Some(Fact::Is(list, Property::Distinct(None)))
        })
    }
}

/// Declares that two points differ. They do if the square of their distance is not zero.
fn differing_points(first: &[Subject], second: &[Subject], inputs: &Inputs) -> Option<Fact> {
    let squares = first.iter().zip(second).map(|(a, b)| {
        let difference = a.to_term().combine(Operator::Subtract, b.to_term());
        difference.combine(Operator::Power, Term::Number(2))
    });
    let distance = squares.reduce(|sum, square| sum.combine(Operator::Add, square))?;
    compare(&distance, Comparison::Unequal, &Term::Number(0), inputs)?.pop()
}

fn direction(comparison: Comparison) -> Option<bool> {
    match comparison {
        Comparison::Less | Comparison::AtMost | Comparison::Equal => Some(true),
        Comparison::Greater | Comparison::AtLeast => Some(false),
        Comparison::Unequal => None,
    }
}

impl Chain {
    pub fn subjects(&self) -> Vec<Subject> {
        let mut subjects = Vec::new();
        // A chain is about its middle, and not about the limits at its ends.
        let middle = match &self.groups[..] {
            [_, middle @ .., _] if !middle.is_empty() => middle,
            all => all,
        };
        for term in middle.iter().flatten() {
            if let Term::Of(quantity) = term {
                subjects.push(Subject {
                    quantity: quantity.clone(),
                    ..Subject::at(quantity.place().clone())
                });
            }
        }
        subjects
    }

    /// Returns `None` if some link compares what cannot be compared.
    pub fn facts(&self, inputs: &Inputs) -> Option<Vec<Fact>> {
        let mut facts = Vec::new();
        let last = self.groups.len() - 1;
        let is_plain = |group: usize| !matches!(self.groups[group][0], Term::Operation(..));
        for from in 0..last {
            for to in from + 1..=last {
                // The ends bound every group, even where a link between two cannot be declared.
                let is_from_number = from == 0 && self.groups[0][0].as_f64().is_some();
                let is_to_number = to == last && self.groups[last][0].as_f64().is_some();
                let Some(comparison) = implied(&self.comparisons[from..to]) else {
                    continue;
                };
                // What all equals one number needs no ties among itself.
                let is_fixed = is_plain(from)
                    && self.groups[last][0].as_f64().is_some()
                    && self.comparisons[from..]
                        .iter()
                        .all(|it| *it == Comparison::Equal);
                let links_neighbours = to == from + 1 && (!is_fixed || to == last);
                let links_an_end = is_from_number != is_to_number && is_plain(from) && is_plain(to);
                if links_neighbours || links_an_end {
                    for left in &self.groups[from] {
                        for right in &self.groups[to] {
                            facts.extend(compare(left, comparison, right, inputs)?);
                        }
                    }
                }
            }
        }
        Some(facts)
    }
}

/// Returns how the two ends of some links compare, if that follows from them.
fn implied(links: &[Comparison]) -> Option<Comparison> {
    if let [only] = links {
        return Some(*only);
    }
    let is_rising = links.iter().all(|it| direction(*it) == Some(true));
    match links {
        _ if !is_rising => None,
        _ if links.contains(&Comparison::Less) => Some(Comparison::Less),
        _ if links.contains(&Comparison::AtMost) => Some(Comparison::AtMost),
        _ => Some(Comparison::Equal),
    }
}

/// Returns the fact that a comparison states. The definition of an alias only names its length.
pub fn compare(
    left: &Term,
    comparison: Comparison,
    right: &Term,
    inputs: &Inputs,
) -> Option<Vec<Fact>> {
    if left == right {
        return match (left, comparison) {
            (Term::Of(length @ Quantity::Length(_)), Comparison::Equal) => {
                Some(vec![Fact::DefinesAlias(length.clone())])
            }
            (Term::Operation(..), Comparison::Equal) => Some(Vec::new()),
            // This was `a[i] != a[j]`.
            (Term::Of(Quantity::Value(item)), Comparison::Unequal) => match item.parent()? {
                (list, PathStep::EachItem) => Some(vec![Fact::Is(list, Property::Distinct(None))]),
                (row, PathStep::Field(column)) => Some(vec![Fact::Is(
                    row.parent()?.0,
                    Property::Distinct(Some(column)),
                )]),
            },
            _ => None,
        };
    }
    let is_whole =
        |term: &Term| matches!(term, Term::Of(Quantity::Value(it)) if inputs.has_length(it));
    if is_whole(left) && is_whole(right) {
        let fact = Fact::Compare(left.clone(), comparison, right.clone());
        return if comparison == Comparison::Unequal {
            Some(vec![fact])
        } else {
            None
        };
    }
    let (left, right) = (
        as_number(left, right, inputs)?,
        as_number(right, left, inputs)?,
    );
    // After `2 * n == a.length`, `n` is half a length. That is no quantity that could have bounds,
    // so they go to the whole.
    match (&left, comparison, &right) {
        (Term::Operation(parts, Operator::Multiply, part), Comparison::Equal, whole)
        | (whole, Comparison::Equal, Term::Operation(parts, Operator::Multiply, part))
            if **part == whole.clone().combine(Operator::Divide, (**parts).clone()) =>
        {
            let rest = whole
                .clone()
                .combine(Operator::Remainder, (**parts).clone());
            return compare(&rest, comparison, &Term::Number(0), inputs);
        }
        (Term::Number(_), Comparison::AtMost, Term::Operation(whole, Operator::Divide, parts))
            if parts.as_f64().is_some() =>
        {
            let low = left.clone().combine(Operator::Multiply, (**parts).clone());
            return compare(&low, comparison, whole, inputs);
        }
        (Term::Operation(whole, Operator::Divide, parts), Comparison::AtMost, Term::Number(_))
            if parts.as_f64().is_some() =>
        {
            let high = right.clone().combine(Operator::Multiply, (**parts).clone());
            return compare(whole, comparison, &high, inputs);
        }
        _ => {}
    }
    if left.quantities().is_empty() && right.quantities().is_empty() {
        return None;
    }
    let mut facts = Vec::new();
    // The rows of two grids can be equally long only if each grid's rows are.
    if let (Term::Of(Quantity::Length(a)), Comparison::Equal, Term::Of(Quantity::Length(b))) =
        (&left, comparison, &right)
        && [a, b]
            .iter()
            .all(|rows| rows.0[1..] == [PathStep::EachItem])
    {
        facts.extend([a, b].map(|rows| Fact::Is(rows.clone(), Property::EquallyLong)));
    }
    facts.push(Fact::Compare(left, comparison, right));
    Some(facts)
}

/// Makes each subject in a term a number: a row stands for its numbers, and a word for its length.
fn as_number(term: &Term, limit: &Term, inputs: &Inputs) -> Option<Term> {
    match term {
        Term::Of(Quantity::Value(place)) => {
            let leaf = inputs.leaf(place);
            // A string of digits stands for its length only where its value is plainly not meant.
            let could_be_value = |text: &&str| match (text.parse::<f64>(), limit.as_f64()) {
                (Ok(value), Some(limit)) => value <= limit,
                (parsed, _) => parsed.is_ok(),
            };
            match inputs.kind(&leaf) {
                // A whole list could as well stand for its length.
                _ if leaf != *place && place.is_parameter() => None,
                Kind::Integer | Kind::Float => Some(Term::value(&leaf)),
                Kind::Text if leaf == *place && !inputs.texts(place).iter().all(could_be_value) => {
                    Some(Term::length(place))
                }
                _ => None,
            }
        }
        Term::Operation(left, operator, right) => Some(
            as_number(left, limit, inputs)?.combine(*operator, as_number(right, limit, inputs)?),
        ),
        other => Some(other.clone()),
    }
}
