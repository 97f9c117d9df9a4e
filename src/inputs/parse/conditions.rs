//! Parses a condition of the `where` list, and attaches it to the last field that it names.

use super::bounds::FUNCTIONS;
use super::parser::Parser;
use crate::inputs::forms::{Field, FormMeasure, LiteralForm};
use crate::inputs::{
    Bounds, Budget, Comparison, Condition, Count, Counted, Expression, FixedCell, Form, Operator,
    PathStep, SymbolTable, Total,
};
use crate::text::suggestion;
use crate::value::Value;
use anyhow::{Result, bail};

pub fn add_condition(text: &str, entries: &mut [Field]) -> Result<()> {
    let mut attacher = Attacher {
        text,
        named: Vec::new(),
        totals: Vec::new(),
        names: SymbolTable::default(),
        attached: Vec::new(),
    };
    attacher.find_names(entries)?;
    attacher.visit_fields(entries, true)?;
    if attacher.attached.is_empty() {
        // If the condition has a syntax error, report that instead.
        if attacher.named.is_empty() {
            attacher.parse()?;
        }
        bail!("\"{text}\" must name entries, or the fields of one record and the entries above it");
    }
    for condition in &attacher.attached {
        set_budget(condition, entries);
    }
    Ok(())
}

struct Attacher<'a> {
    text: &'a str,
    /// The names that must be in scope where the condition is checked.
    named: Vec<String>,
    totals: Vec<Total>,
    names: SymbolTable,
    attached: Vec<Condition>,
}

impl Attacher<'_> {
    fn find_names(&mut self, entries: &[Field]) -> Result<()> {
        let mut paths = Vec::new();
        for (slot, entry) in entries.iter().enumerate() {
            list_paths(entry, slot, &mut Vec::new(), &mut paths);
        }
        let mut no_names = SymbolTable::default();
        let parser = Parser::new(String::new(), self.text, &mut no_names)?;
        let tokens: Vec<&str> = parser.remaining().collect();
        for (position, &token) in tokens.iter().enumerate() {
            let is_function = FUNCTIONS.contains(&token) && tokens.get(position + 1) == Some(&"(");
            let is_counted_value =
                position > 2 && matches!(tokens[..], ["count" | "piece", "(", ..]);
            let is_cell_value = position == tokens.len() - 1 && tokens.get(1) == Some(&"[");
            if is_function
                || is_counted_value
                || is_cell_value
                || !token.starts_with(|it: char| it.is_alphabetic() || it == '_')
            {
                continue;
            }
            let Some(path) = paths.iter().find(|path| path.field.name == token) else {
                let advice = suggestion(token, paths.iter().map(|it| it.field.name.as_str()));
                let cause = format!("`{token}` is not in [input]{advice}");
                return Err(parser.error_at(position, &cause));
            };
            match tokens[..position] {
                [.., function @ ("total" | "sum"), "("] => {
                    let Some(total) = path.total(function) else {
                        let cause =
                            format!("`{function}` finds no integers or lengths in `{token}`");
                        return Err(parser.error_at(position, &cause));
                    };
                    self.totals.push(total);
                    self.named.push(entries[path.entry].name.clone());
                }
                _ => self.named.push(token.to_owned()),
            }
        }
        Ok(())
    }

    fn visit_fields(&mut self, fields: &mut [Field], are_entries: bool) -> Result<()> {
        let first_slot = self.names.next_slot();
        for field in fields {
            self.visit_form(&mut field.form)?;
            self.names.push(&field.name, &field.form);
            let is_in_scope = self.named.contains(&field.name)
                && self.named.iter().all(|it| self.names.slot_of(it).is_some());
            if is_in_scope && (are_entries || self.totals.is_empty()) {
                let conditions = self.parse()?;
                self.attached.extend(conditions.clone());
                field.conditions.extend(conditions);
            }
        }
        self.names.truncate(first_slot);
        Ok(())
    }

    fn visit_form(&mut self, form: &mut Form) -> Result<()> {
        match form {
            Form::Record(record) => self.visit_fields(&mut record.fields, false),
            Form::Format(format) => self.visit_fields(&mut format.record.fields, false),
            Form::List(list) => self.visit_form(&mut list.item),
            Form::Choice(choice) => {
                let mut options = choice.options.iter_mut();
                options.try_for_each(|option| self.visit_form(option))
            }
            _ => Ok(()),
        }
    }

    /// Parses the text in the scope so far. A chain such as `a < b < c` makes several conditions.
    fn parse(&mut self) -> Result<Vec<Condition>> {
        let mut parser = Parser::new(String::new(), self.text, &mut self.names)?;
        parser.totals = &self.totals;
        if let Some(condition) = parser.differing_lists() {
            return Ok(vec![condition]);
        }
        match Vec::from_iter(parser.remaining())[..] {
            ["count" | "piece", "(", ..] => return Ok(vec![Condition::Count(parser.count()?)]),
            [_, "[", ..] => return Ok(vec![Condition::Cell(parser.fixed_cell()?)]),
            _ => {}
        }
        let mut conditions = Vec::new();
        let mut left = parser.integer_expression()?;
        let mut next = Some(parser.comparison()?);
        while let Some(comparison) = next {
            let right = parser.integer_expression()?;
            conditions.push(Condition::Numbers(left, comparison, right.clone()));
            left = right;
            next = parser.comparison().ok();
        }
        parser.expect_end()?;
        Ok(conditions)
    }
}

impl Parser<'_> {
    fn comparison(&mut self) -> Result<Comparison> {
        let found = Comparison::ALL
            .into_iter()
            .find(|it| self.eat(it.operator()));
        found.ok_or_else(|| self.error_here("expected one of < <= == != >= >"))
    }

    fn literal(&mut self) -> Result<Value> {
        let start = self.position;
        match self.option()? {
            Form::Literal(LiteralForm(value)) => Ok(value),
            _ => Err(self.error_at(start, "expected a number, quoted text, true or false")),
        }
    }

    /// Reads `NAME[INDEX] == VALUE`, with any number of indices, or the same with `!=`.
    fn fixed_cell(&mut self) -> Result<FixedCell> {
        let within = self.names.whole(self.earlier_slot()?);
        self.advance();
        let mut indices = Vec::new();
        while self.eat("[") {
            indices.push(self.integer_expression()?);
            self.expect("]")?;
        }
        let is_equal = self.eat("==");
        if !is_equal && !self.eat("!=") {
            return Err(self.error_here("expected == or !="));
        }
        let value = self.literal()?;
        self.expect_end()?;
        Ok(FixedCell {
            within,
            indices,
            is_equal,
            value,
        })
    }

    /// Reads `count(NAME, VALUE)` or `piece(NAME, VALUE)`, compared with a number.
    fn count(&mut self) -> Result<Count> {
        let counted = match self.advance() {
            "piece" => Counted::LargestPiece,
            _ => Counted::Occurrences,
        };
        self.advance();
        let within = self.names.whole(self.earlier_slot()?);
        self.advance();
        self.expect(",")?;
        let wanted = self.literal()?;
        self.expect(")")?;
        if counted == Counted::LargestPiece && !matches!(self.peek(), "<=" | "<") {
            return Err(self.error_here("expected <= or <"));
        }
        let comparison = self.comparison()?;
        let start = self.position;
        let Expression::Number(limit) = self.integer_expression()? else {
            return Err(self.error_at(start, "a count is compared with a plain number"));
        };
        self.expect_end()?;
        Ok(Count {
            counted,
            within,
            wanted,
            comparison,
            limit,
        })
    }

    /// Recognises `a != b`, where neither is an integer.
    fn differing_lists(&self) -> Option<Condition> {
        let [left, "!=", right] = Vec::from_iter(self.remaining())[..] else {
            return None;
        };
        let slots = [self.names.slot_of(left)?, self.names.slot_of(right)?];
        for slot in slots {
            if let Some(Expression::Integer(_)) = self.names.measure(slot) {
                return None;
            }
        }
        let [left, right] = slots.map(|slot| self.names.whole(slot));
        Some(Condition::Differ(left, right))
    }
}

/// An entry or a field, with the path to it.
struct FieldPath<'a> {
    field: &'a Field,
    entry: usize,
    /// `None` inside `one_of` and `format`, where no path leads to the value.
    steps: Option<Vec<PathStep>>,
}

impl FieldPath<'_> {
    /// Makes `total(NAME)`, or `sum(NAME)`, which is the total of that list's items.
    fn total(&self, function: &str) -> Option<Total> {
        let mut steps = self.steps.clone()?;
        let mut form = &self.field.form;
        if function == "sum" {
            let Form::List(list) = form else {
                return None;
            };
            form = &list.item;
            steps.push(PathStep::EachItem);
        }
        form.rules().measure()?;
        Some(Total {
            text: format!("{function}({})", self.field.name),
            entry: self.entry,
            steps,
        })
    }
}

fn list_paths<'a>(
    field: &'a Field,
    entry: usize,
    steps: &mut Vec<PathStep>,
    all: &mut Vec<FieldPath<'a>>,
) {
    all.push(FieldPath {
        field,
        entry,
        steps: Some(steps.clone()),
    });
    list_paths_in(&field.form, entry, steps, all);
}

fn list_paths_in<'a>(
    form: &'a Form,
    entry: usize,
    steps: &mut Vec<PathStep>,
    all: &mut Vec<FieldPath<'a>>,
) {
    let first = all.len();
    match form {
        Form::List(list) => {
            steps.push(PathStep::EachItem);
            list_paths_in(&list.item, entry, steps, all);
            steps.pop();
        }
        Form::Record(record) => {
            for (index, field) in record.fields.iter().enumerate() {
                steps.push(PathStep::Field(index));
                list_paths(field, entry, steps, all);
                steps.pop();
            }
        }
        Form::Choice(choice) => {
            for option in &choice.options {
                list_paths_in(option, entry, steps, all);
            }
        }
        Form::Format(format) => {
            for field in &format.record.fields {
                list_paths(field, entry, steps, all);
            }
        }
        _ => {}
    }
    if matches!(form, Form::Choice(_) | Form::Format(_)) {
        for path in &mut all[first..] {
            path.steps = None;
        }
    }
}

/// Gives a budget to the numbers whose total a condition limits from above.
fn set_budget(condition: &Condition, entries: &mut [Field]) {
    use Comparison::{AtLeast, AtMost, Equal, Greater, Less};
    use Expression::Total as Sum;
    let (total, limit) = match condition {
        Condition::Numbers(Sum(total), AtMost | Equal, limit)
        | Condition::Numbers(limit, AtLeast | Equal, Sum(total)) => (total, limit.clone()),
        Condition::Numbers(Sum(total), Less, limit)
        | Condition::Numbers(limit, Greater, Sum(total)) => {
            let one = Expression::Number(1);
            (total, limit.clone().combine(Operator::Subtract, one))
        }
        _ => return,
    };
    if limit.is_determined_by(total.entry)
        && let Some(bounds) = bounds_at(&mut entries[total.entry].form, &total.steps)
    {
        let key = total.text.clone();
        bounds.budget = Some(Budget { key, limit });
    }
}

/// Finds the bounds of the integer or the length at the end of these steps.
fn bounds_at<'a>(form: &'a mut Form, steps: &[PathStep]) -> Option<&'a mut Bounds> {
    match (form, steps) {
        (Form::Scalar(scalar), []) => Some(&mut scalar.bounds),
        (Form::String(string), []) => Some(&mut string.length),
        (Form::Permutation(permutation), []) => Some(&mut permutation.length),
        (Form::List(list), []) => Some(&mut list.length),
        (Form::List(list), [PathStep::EachItem, rest @ ..]) => bounds_at(&mut list.item, rest),
        (Form::Record(record), [PathStep::Field(index), rest @ ..]) => {
            let index = match rest {
                [] => size_field_of(&record.fields, *index).unwrap_or(*index),
                _ => *index,
            };
            bounds_at(&mut record.fields[index].form, rest)
        }
        _ => None,
    }
}

/// Finds the `n` of `{n: 1..=9, a: [0..=1; n]}`, since that is where the length of `a` is
/// generated.
fn size_field_of(fields: &[Field], list: usize) -> Option<usize> {
    let Some(FormMeasure::Length(_)) = fields[list].form.rules().measure() else {
        return None;
    };
    let Expression::Integer(size) = fields[list].form.survey().lengths.first()?.exact()? else {
        return None;
    };
    fields[..list].iter().position(|it| it.name == size.text)
}
