//! Makes the entries in their order, and keeps track of what a bound may refer to by then.

use super::facts::Facts;
use super::linear::Linear;
use super::ranges::{Range, Ranges, Unsolved};
use crate::import::constraints::fact::{Fact, Place, Property, Quantity, Term};
use crate::import::constraints::inputs::Inputs;
use crate::inputs::forms::Field;
use crate::inputs::{
    Bounds, Comparison, Condition, Count, Counted, Declaration, Expression, FixedCell, Form,
    Operator, PathStep, SymbolTable, Total,
};
use crate::text::regex;
use crate::value::Value;
use std::collections::{BTreeMap, BTreeSet};

/// Names for a length that the statement does not name. The first free one is used.
const LENGTH_NAMES: [&str; 3] = ["n", "m", "k"];

/// Maximum magnitude of a bound, which is well within what a declaration accepts.
const MAX_BOUND: i128 = 10_i128.pow(36);

pub struct BuiltDeclaration {
    pub declaration: Declaration,
    /// What each entry holds: a parameter's value, or a length.
    pub subjects: Vec<Quantity>,
    /// Places whose values no fact limits, so that they are taken from the cases.
    pub unstated: Vec<Place>,
    /// Quantities of which no fact gives both ends, so that one is taken from the cases.
    pub unbounded: Vec<Quantity>,
}

/// Builds the entries. Returns `None` if some fact cannot be declared.
pub fn build(inputs: &Inputs, facts: &[&Fact]) -> Option<BuiltDeclaration> {
    let facts = Facts::new(inputs, facts)?;
    let ranges = Ranges::solve(&facts)?;
    let mut builder = DeclarationBuilder {
        facts: &facts,
        ranges: &ranges,
        names: SymbolTable::default(),
        taken_names: inputs.parameters.iter().map(|it| it.name.clone()).collect(),
        visible: BTreeMap::new(),
        slots: BTreeMap::new(),
        field_names: BTreeMap::new(),
        handled: BTreeSet::new(),
        declared: BTreeSet::new(),
        unstated: Vec::new(),
        uses_index: false,
    };
    let (mut entries, mut subjects) = (Vec::new(), Vec::new());
    for quantity in &ranges.leading {
        if let Leading::Entry(entry) = builder.leading_entry(quantity)? {
            entries.push(*entry);
            subjects.push(quantity.clone());
        }
    }
    for &index in &ranges.trailing {
        let place = Place::parameter(index);
        entries.push(builder.field(&inputs.parameters[index].name, &place)?);
        subjects.push(Quantity::Value(place));
    }
    for unsolved in &ranges.on_totals {
        let condition = builder.condition(unsolved)?;
        entries.last_mut()?.conditions.push(condition);
    }
    for (quantity, range) in &ranges.by_quantity {
        if !range.conditions.is_empty() && !builder.handled.contains(quantity) {
            return None;
        }
    }
    for fact in &facts.all {
        if let Fact::Is(place, Property::Holds(..) | Property::Pieces(..) | Property::Cell { .. }) =
            fact
            && !builder.declared.contains(place)
        {
            return None;
        }
    }
    Some(BuiltDeclaration {
        declaration: Declaration::new(entries),
        subjects,
        unstated: builder.unstated,
        unbounded: ranges.unbounded.clone(),
    })
}

/// How a quantity that comes before all lists is declared.
enum Leading {
    Entry(Box<Field>),
    /// A length that its own list can state.
    Implied,
}

pub struct DeclarationBuilder<'a> {
    pub facts: &'a Facts<'a>,
    pub ranges: &'a Ranges<'a>,
    pub names: SymbolTable,
    taken_names: BTreeSet<String>,
    /// The expression by which a bound refers to each quantity in scope.
    pub visible: BTreeMap<Quantity, Expression>,
    /// The slots of the entries and fields in scope.
    pub slots: BTreeMap<Place, usize>,
    pub field_names: BTreeMap<Place, String>,
    /// Quantities whose conditions have been handled.
    pub handled: BTreeSet<Quantity>,
    /// Places that have an entry or a field, to which a condition on cells can refer.
    declared: BTreeSet<Place>,
    pub unstated: Vec<Place>,
    pub uses_index: bool,
}

impl<'a> DeclarationBuilder<'a> {
    pub fn range(&self, quantity: &Quantity) -> Option<&'a Range> {
        self.ranges.by_quantity.get(quantity)
    }

    /// Returns `None` if the quantity cannot be declared.
    fn leading_entry(&mut self, quantity: &Quantity) -> Option<Leading> {
        let place = match quantity {
            Quantity::Value(place) => {
                let name = &self.facts.inputs.parameters[place.root()].name;
                return Some(Leading::Entry(Box::new(self.field(name, place)?)));
            }
            Quantity::Length(place) => place,
        };
        let bounds = self.bounds(quantity)?;
        let has_conditions = !self.range(quantity)?.conditions.is_empty();
        if let Some(exact) = bounds.exact()
            && !has_conditions
        {
            self.visible.insert(quantity.clone(), exact.clone());
            return Some(Leading::Implied);
        }
        // On standard input, rows with no count would run on into the next entry.
        let has_rows = self.facts.inputs.has_items(&place.items());
        let is_last = self.ranges.trailing.last() == Some(&place.root());
        let needs_count = has_rows && !is_last && self.facts.networks(place).is_empty();
        if place.is_parameter() && !has_conditions && !needs_count && !self.is_used(quantity) {
            return Some(Leading::Implied);
        }
        let wanted = self.facts.name_of(quantity).into_iter().chain(LENGTH_NAMES);
        let name = self.free_name(wanted, "length");
        let mut field = Field::new(&name, Form::integer(bounds));
        self.bind(&mut field, std::slice::from_ref(quantity))?;
        Some(Leading::Entry(Box::new(field)))
    }

    /// Returns whether the range or a condition of another quantity refers to this one.
    fn is_used(&self, quantity: &Quantity) -> bool {
        let mut conditions = Vec::from_iter(&self.ranges.on_totals);
        let mut used = Vec::new();
        for range in self.ranges.by_quantity.values() {
            used.extend(
                range
                    .lows
                    .iter()
                    .chain(&range.highs)
                    .flat_map(Linear::quantities),
            );
            conditions.extend(&range.conditions);
        }
        for (left, _, right) in conditions {
            used.extend(left.quantities().into_iter().chain(right.quantities()));
        }
        used.contains(&quantity)
    }

    /// Takes the first of the wanted names that is plain and free, or else numbers the fallback.
    pub fn free_name<'n>(
        &mut self,
        wanted: impl IntoIterator<Item = &'n str>,
        fallback: &str,
    ) -> String {
        let is_plain = regex!(r"^[A-Za-z][A-Za-z0-9_]{0,30}$");
        let plain = wanted
            .into_iter()
            .filter(|name| is_plain.is_match(name) && *name != "bool");
        let numbered = (1..).map(|number| format!("{fallback}{number}"));
        let mut candidates = plain.map(str::to_owned).chain(numbered);
        let name = candidates.find(|name| !self.taken_names.contains(name));
        let name = name.unwrap_or_default();
        self.taken_names.insert(name.clone());
        name
    }

    /// Makes the entry or field for a place, and brings it into scope.
    pub fn field(&mut self, name: &str, place: &Place) -> Option<Field> {
        let mut field = Field::new(name, self.form(place)?);
        self.slots.insert(place.clone(), self.names.next_slot());
        self.field_names.insert(place.clone(), name.to_owned());
        let quantities = [
            Quantity::Length(place.clone()),
            Quantity::Value(place.clone()),
        ];
        self.bind(&mut field, &quantities)?;
        for property in self.facts.properties(place) {
            let within = self.names.whole(self.names.next_slot() - 1);
            let count = |counted, wanted: &Value, comparison, limit: &i128| Count {
                counted,
                within: within.clone(),
                wanted: wanted.clone(),
                comparison,
                limit: *limit,
            };
            field.conditions.push(match property {
                Property::Holds(value, comparison, limit) => {
                    Condition::Count(count(Counted::Occurrences, value, *comparison, limit))
                }
                Property::Pieces(value, limit) => Condition::Count(count(
                    Counted::LargestPiece,
                    value,
                    Comparison::AtMost,
                    limit,
                )),
                // A list of parents states its root itself.
                Property::Cell { indices, .. }
                    if matches!(field.form, Form::Parents(_))
                        && indices[..] == [Term::Number(0)] =>
                {
                    continue;
                }
                Property::Cell {
                    indices,
                    is_equal,
                    value,
                } => Condition::Cell(FixedCell {
                    within,
                    indices: indices
                        .iter()
                        .map(|it| self.expression(it))
                        .collect::<Option<_>>()?,
                    is_equal: *is_equal,
                    value: value.clone(),
                }),
                _ => continue,
            });
            if !is_identifier(name) {
                return None;
            }
        }
        self.declared.insert(place.clone());
        Some(field)
    }

    /// Brings a field into scope as these quantities, and gives it their conditions.
    fn bind(&mut self, field: &mut Field, quantities: &[Quantity]) -> Option<()> {
        let slot = self.names.next_slot();
        self.names.push(&field.name, &field.form);
        for quantity in quantities {
            let Some(range) = self.range(quantity) else {
                continue;
            };
            let is_whole =
                matches!(quantity, Quantity::Value(place) if self.facts.inputs.has_length(place));
            if let Some(measure) = self.names.measure(slot)
                && !is_whole
                && is_identifier(&field.name)
            {
                self.visible.entry(quantity.clone()).or_insert(measure);
            }
            if self.handled.insert(quantity.clone()) {
                for unsolved in &range.conditions {
                    let condition = self.condition(unsolved)?;
                    if !always_holds(&condition) {
                        field.conditions.push(condition);
                    }
                }
            }
        }
        Some(())
    }

    fn condition(&mut self, (left, comparison, right): &Unsolved) -> Option<Condition> {
        if let (Term::Of(Quantity::Value(left)), Term::Of(Quantity::Value(right))) = (left, right)
            && self.facts.inputs.has_length(left)
            && self.facts.inputs.has_length(right)
            && *comparison == Comparison::Unequal
        {
            let (left, right) = (*self.slots.get(left)?, *self.slots.get(right)?);
            return Some(Condition::Differ(
                self.names.whole(left),
                self.names.whole(right),
            ));
        }
        let (left, right) = (self.expression(left)?, self.expression(right)?);
        Some(Condition::Numbers(left, *comparison, right))
    }

    /// Returns `None` if the term has a quantity that is not in scope.
    pub fn expression(&mut self, term: &Term) -> Option<Expression> {
        match term {
            Term::Number(number) => Some(Expression::Number(*number)),
            Term::Fraction(_) => None,
            Term::Of(quantity) => self.visible.get(quantity).cloned(),
            Term::Total(quantity) => self.total(quantity.place()).map(Expression::Total),
            Term::Index => {
                self.uses_index = true;
                Some(Expression::Index)
            }
            Term::Operation(left, operator, right) => Some(
                self.expression(left)?
                    .combine(*operator, self.expression(right)?),
            ),
        }
    }

    fn total(&self, place: &Place) -> Option<Total> {
        let (function, named) = match place.parent() {
            Some((list, PathStep::EachItem)) => ("sum", list),
            _ => ("total", place.clone()),
        };
        let name = self
            .field_names
            .get(&named)
            .filter(|name| is_identifier(name))?;
        Some(Total {
            text: format!("{function}({name})"),
            entry: *self.slots.get(&Place::parameter(place.root()))?,
            steps: place.0[1..].to_vec(),
        })
    }

    pub fn bounds(&mut self, quantity: &Quantity) -> Option<Bounds> {
        if let Some(known) = self.visible.get(quantity) {
            return Some(Bounds::exactly(known.clone()));
        }
        let range = self.range(quantity)?;
        let bounds = match range.exact() {
            Some(exact) => Bounds::exactly(self.bound(exact)?),
            None => Bounds::new(
                self.tightest(&range.lows, Operator::Max)?,
                self.tightest(&range.highs, Operator::Min)?,
            ),
        };
        let extent = bounds.extent()?;
        if extent.min > extent.max || extent.magnitude()? > MAX_BOUND {
            return None;
        }
        Some(bounds)
    }

    /// Writes a bound. A length that has no entry is replaced by what it equals, so that
    /// `len(edges) + 1` becomes `n` and not `n - 1 + 1`.
    fn bound(&mut self, bound: &Linear) -> Option<Expression> {
        let mut simplest = bound.clone();
        for (term, factor) in &bound.parts {
            if let Term::Of(length @ Quantity::Length(_)) = term
                && self.ranges.leading.contains(length)
                && let Some(exact) = self.range(length)?.exact()
            {
                simplest = simplest
                    .plus(&Linear::of(term)?, -factor)?
                    .plus(exact, *factor)?;
            }
        }
        self.expression(&simplest.to_term())
    }

    /// Joins several bounds by `min` or `max`, without those that never decide.
    pub fn tightest(&mut self, bounds: &[Linear], joiner: Operator) -> Option<Expression> {
        let mut kept: Vec<Expression> = Vec::new();
        for bound in bounds {
            let bound = self.bound(bound)?;
            let is_enough =
                |other: &Expression| *other == bound || always_wins(other, joiner, &bound);
            if !kept.iter().any(is_enough) {
                kept.retain(|other| !always_wins(&bound, joiner, other));
                kept.push(bound);
            }
        }
        kept.into_iter()
            .reduce(|all, next| all.combine(joiner, next))
    }
}

fn always_holds(condition: &Condition) -> bool {
    match condition {
        Condition::Numbers(low, Comparison::AtMost, high) => always_wins(low, Operator::Min, high),
        _ => false,
    }
}

fn always_wins(bound: &Expression, joiner: Operator, other: &Expression) -> bool {
    match (bound.extent(), other.extent()) {
        (Some(ours), Some(theirs)) if joiner == Operator::Min => ours.max <= theirs.min,
        (Some(ours), Some(theirs)) => ours.min >= theirs.max,
        _ => false,
    }
}

/// Returns whether a bound can refer to an entry by this name.
pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && name.chars().all(|it| it.is_alphanumeric() || it == '_')
        && name != "bool"
}
