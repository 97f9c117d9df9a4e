//! Guesses a *declaration*, the `[input]` table of legal inputs, from a function's signature and
//! its cases, for the user to correct.
//!
//! Each value gets the range that the cases show. A length that equals an integer parameter in
//! every case is tied to that parameter, and lengths that always agree get a name to share.

use crate::value::{Signature, Type, Value};
use anyhow::{Context, Result, bail};
use std::collections::BTreeSet;

/// A length that several lists share gets the first of these names that is free.
const NAMES_FOR_LENGTHS: [&str; 5] = ["n", "m", "k", "w", "h"];

/// A guessed length may always reach this, however short the cases are.
const SHORTEST_MAXIMUM_LENGTH: usize = 8;

/// Rows that all have this many items or fewer are taken for pairs or triples, and stay that long.
const WIDEST_TUPLE: usize = 3;

const MOST_CHOICES: usize = 100;

pub struct GuessedEntry {
    pub name: String,
    pub form: String,
}

/// Returns the entries in order. `cases` holds the arguments of each case.
pub fn guess_declaration(signature: &Signature, cases: &[Vec<Value>]) -> Result<Vec<GuessedEntry>> {
    let mut guesser = Guesser::default();
    // A first pass only notes the lengths, to find those that always agree.
    guesser.guess_parameters(signature, cases)?;
    guesser.name_integer_parameters(signature, cases);
    let mut entries = guesser.name_shared_lengths(signature);
    entries.extend(guesser.guess_parameters(signature, cases)?);
    Ok(entries)
}

/// The values that one place in the input takes, such as "a cell of `grid`", case by case.
struct Observed<'a> {
    by_case: Vec<Vec<&'a Value>>,
}

impl<'a> Observed<'a> {
    fn argument(cases: &'a [Vec<Value>], index: usize) -> Observed<'a> {
        Observed {
            by_case: cases
                .iter()
                .map(|case| Vec::from_iter(case.get(index)))
                .collect(),
        }
    }

    /// Returns the values of all the cases, without the nulls.
    fn values(&self) -> impl Iterator<Item = &'a Value> {
        self.by_case
            .iter()
            .flatten()
            .copied()
            .filter(|value| **value != Value::Null)
    }

    /// Returns what is inside these lists. `choose` picks the items that are wanted from each.
    fn inside(&self, choose: impl Fn(&'a [Value]) -> &'a [Value]) -> Observed<'a> {
        let mut by_case = Vec::new();
        for values in &self.by_case {
            let lists = values.iter().filter_map(|value| value.as_list());
            by_case.push(lists.flat_map(&choose).collect());
        }
        Observed { by_case }
    }

    fn items(&self) -> Observed<'a> {
        self.inside(|items| items)
    }

    fn field(&self, index: usize) -> Observed<'a> {
        self.inside(|items| items.get(index..=index).unwrap_or_default())
    }

    /// Returns the lengths of these lists or strings, case by case.
    fn lengths(&self) -> Vec<Vec<usize>> {
        let mut by_case = Vec::new();
        for values in &self.by_case {
            by_case.push(values.iter().filter_map(|value| length_of(value)).collect());
        }
        by_case
    }

    /// Returns each case's value, if in every case that is an integer which could be a length.
    fn as_lengths(&self) -> Option<Vec<usize>> {
        let mut lengths = Vec::new();
        for values in &self.by_case {
            lengths.push(usize::try_from(values.first()?.as_int()?).ok()?);
        }
        Some(lengths)
    }

    /// Finds a type for values whose parameter declares none.
    fn apparent_type(&self) -> Result<Type> {
        if self.values().any(|value| matches!(value, Value::Float(_))) {
            return Ok(Type::Float(String::new()));
        }
        match self.values().next() {
            Some(Value::Bool(_)) => Ok(Type::Bool),
            Some(Value::Int(_)) => Ok(Type::integer(128)),
            Some(Value::Str(_)) => Ok(Type::Str(String::new())),
            Some(Value::List(_)) => Ok(Type::list_of(Type::Any)),
            Some(_) => bail!("a declaration has no form for them"),
            None => bail!("no case shows one"),
        }
    }
}

fn length_of(value: &Value) -> Option<usize> {
    match value {
        Value::List(items) => Some(items.len()),
        Value::Str(text) => Some(text.chars().count()),
        _ => None,
    }
}

/// The length of a list that has just one length within each case.
struct SeenLength {
    by_case: Vec<usize>,
    /// The list stands for several, as the rows of a grid do.
    is_of_rows: bool,
}

struct NamedLength {
    by_case: Vec<usize>,
    name: String,
}

#[derive(Default)]
struct Guesser {
    seen: Vec<SeenLength>,
    named: Vec<NamedLength>,
}

impl Guesser {
    /// Puts the scalars before the lists, whose lengths may use them.
    fn guess_parameters(
        &mut self,
        signature: &Signature,
        cases: &[Vec<Value>],
    ) -> Result<Vec<GuessedEntry>> {
        self.seen.clear();
        let mut scalars = Vec::new();
        let mut lists = Vec::new();
        for (index, parameter) in signature.parameters.iter().enumerate() {
            if parameter.optional {
                continue;
            }
            let name = parameter.name.clone();
            let observed = Observed::argument(cases, index);
            let form = self.form(&parameter.kind, &observed).with_context(|| {
                format!(
                    "cannot guess the values of `{name}`; \
                     declare them under [input] in problem.toml"
                )
            })?;
            if form.starts_with(['[', '(']) || form.starts_with("string(") {
                lists.push(GuessedEntry { name, form });
            } else {
                scalars.push(GuessedEntry { name, form });
            }
        }
        scalars.extend(lists);
        Ok(scalars)
    }

    fn name_integer_parameters(&mut self, signature: &Signature, cases: &[Vec<Value>]) {
        for (index, parameter) in signature.parameters.iter().enumerate() {
            if !parameter.optional
                && let Some(by_case) = Observed::argument(cases, index).as_lengths()
            {
                self.named.push(NamedLength {
                    by_case,
                    name: parameter.name.clone(),
                });
            }
        }
    }

    /// Names the lengths that are shared and have no name yet, and returns their new entries.
    fn name_shared_lengths(&mut self, signature: &Signature) -> Vec<GuessedEntry> {
        let taken = signature.parameter_names();
        let mut free_names = NAMES_FOR_LENGTHS
            .into_iter()
            .filter(|name| !taken.contains(name));
        let mut entries = Vec::new();
        for SeenLength {
            by_case,
            is_of_rows,
        } in &self.seen
        {
            let uses = self
                .seen
                .iter()
                .filter(|other| other.by_case == *by_case)
                .count();
            if (*is_of_rows || uses > 1)
                && self.name_of(by_case).is_none()
                && let Some(name) = free_names.next()
            {
                let form = integer_range(by_case.iter().map(|&length| length as i128).collect());
                entries.push(GuessedEntry {
                    name: name.to_owned(),
                    form,
                });
                self.named.push(NamedLength {
                    by_case: by_case.clone(),
                    name: name.to_owned(),
                });
            }
        }
        entries
    }

    fn name_of(&self, by_case: &[usize]) -> Option<&str> {
        let named = self.named.iter().find(|named| named.by_case == by_case)?;
        Some(&named.name)
    }

    fn form(&mut self, kind: &Type, observed: &Observed) -> Result<String> {
        match kind {
            Type::Any => self.form(&observed.apparent_type()?, observed),
            Type::Option(inner) => self.form(inner, observed),
            Type::Bool => Ok("bool".to_owned()),
            Type::Float(_) => Ok(float_range(observed)),
            Type::Int { signed, .. } => Ok(match (observed.values().next(), signed) {
                (Some(_), _) => {
                    integer_range(observed.values().filter_map(Value::as_int).collect())
                }
                (None, true) => "-10..=10".to_owned(),
                (None, false) => "0..=10".to_owned(),
            }),
            Type::Char(_) => Ok(alphabet(observed)),
            Type::Str(_) => Ok(format!(
                "string({}, {})",
                alphabet(observed),
                self.length(observed)
            )),
            Type::Tuple(kinds) => self.tuple(kinds, observed),
            Type::Array(item, length) => Ok(format!(
                "[{}; {length}]",
                self.form(item, &observed.items())?
            )),
            Type::List(item) => self.list(item, observed),
            Type::ListNode | Type::TreeNode => self.list(&Type::integer(32), observed),
            Type::AnyOrNode | Type::Map(_) => bail!("a declaration has no form for them"),
        }
    }

    fn list(&mut self, item: &Type, observed: &Observed) -> Result<String> {
        let length = self.length(observed);
        Ok(format!(
            "[{}; {length}]",
            self.form(item, &observed.items())?
        ))
    }

    fn tuple(&mut self, kinds: &[Type], observed: &Observed) -> Result<String> {
        let mut fields = Vec::new();
        for (index, kind) in kinds.iter().enumerate() {
            fields.push(self.form(kind, &observed.field(index))?);
        }
        match &fields[..] {
            [only] => Ok(format!("({only},)")),
            _ => Ok(format!("({})", fields.join(", "))),
        }
    }

    fn length(&mut self, observed: &Observed) -> String {
        let lengths = observed.lengths();
        let distinct: BTreeSet<usize> = lengths.iter().flatten().copied().collect();
        let (Some(&least), Some(&most)) = (distinct.first(), distinct.last()) else {
            return format!("1..={SHORTEST_MAXIMUM_LENGTH}");
        };
        let is_of_rows = lengths.iter().any(|in_one_case| in_one_case.len() > 1);
        let by_case: Option<Vec<usize>> = lengths
            .iter()
            .map(|lengths| common_length(lengths))
            .collect();

        // The rows of a small square grid are no tuples, since their length is the grid's own.
        let is_seen_elsewhere = self
            .seen
            .iter()
            .any(|seen| Some(&seen.by_case) == by_case.as_ref());
        if is_of_rows && least == most && most <= WIDEST_TUPLE && !is_seen_elsewhere {
            return most.to_string();
        }
        if let Some(by_case) = by_case {
            self.seen.push(SeenLength {
                by_case: by_case.clone(),
                is_of_rows,
            });
            if let Some(name) = self.name_of(&by_case) {
                return name.to_owned();
            }
        }
        format!("{}..={}", least.min(1), most.max(SHORTEST_MAXIMUM_LENGTH))
    }
}

fn common_length(lengths: &[usize]) -> Option<usize> {
    let first = *lengths.first()?;
    if lengths.iter().all(|&length| length == first) {
        Some(first)
    } else {
        None
    }
}

/// Spans the numbers. Where they are all the same, the range is widened to reach 1.
fn integer_range(numbers: BTreeSet<i128>) -> String {
    let least = numbers.first().copied().unwrap_or(1);
    let most = numbers.last().copied().unwrap_or(1);
    if least == most {
        format!("{}..={}", least.min(1), most.max(1))
    } else {
        format!("{least}..={most}")
    }
}

/// Spans the numbers, and at least 0 to 1, with whole bounds.
fn float_range(observed: &Observed) -> String {
    let (mut least, mut most): (f64, f64) = (0.0, 1.0);
    for number in observed.values().filter_map(Value::to_f64) {
        least = least.min(number);
        most = most.max(number);
    }
    format!("{:.1}..={:.1}", least.floor(), most.ceil())
}

/// Gives a range if the characters are all letters of one case or all digits, and else lists them.
fn alphabet(observed: &Observed) -> String {
    let symbols: BTreeSet<char> = observed
        .values()
        .filter_map(Value::as_str)
        .flat_map(str::chars)
        .collect();
    let (Some(first), Some(last)) = (symbols.first(), symbols.last()) else {
        return "'a'..='z'".to_owned();
    };
    for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
        if class.contains(first) && class.contains(last) {
            return format!("'{first}'..='{last}'");
        }
    }
    let choices: Vec<String> = symbols
        .into_iter()
        .take(MOST_CHOICES)
        .map(character_literal)
        .collect();
    format!("one_of({})", choices.join(", "))
}

fn character_literal(symbol: char) -> String {
    if symbol.is_control() || symbol == '\'' || symbol == '\\' {
        Value::Str(symbol.to_string()).to_string()
    } else {
        format!("'{symbol}'")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::value;
    use pretty_assertions::assert_eq;

    /// Guesses for an untyped function `f(a, b)`. Each case is the list of its arguments.
    fn guess(cases: &[&str]) -> Vec<String> {
        let signature = Signature::untyped("f", &["a".to_owned(), "b".to_owned()]);
        let cases: Vec<_> = cases
            .iter()
            .map(|case| value(case).as_list().unwrap().to_vec())
            .collect();
        let entries = guess_declaration(&signature, &cases).unwrap();
        entries
            .iter()
            .map(|entry| format!("{} = {}", entry.name, entry.form))
            .collect()
    }

    #[test]
    fn a_length_that_equals_a_parameter_is_tied_to_it() {
        assert_eq!(
            guess(&["[[5], 1]", "[[7, 6, 5], 3]"]),
            ["b = 1..=3", "a = [5..=7; b]"]
        );
    }

    #[test]
    fn lengths_that_always_agree_share_a_name() {
        assert_eq!(
            guess(&["[[0.5], 'b']", "[[2, -1.5], 'ed']"]),
            [
                "n = 1..=2",
                "a = [-2.0..=2.0; n]",
                "b = string('b'..='e', n)"
            ]
        );
    }

    #[test]
    fn short_rows_keep_their_width_unless_the_grid_is_square() {
        assert_eq!(
            guess(&["[[[1, 2], [3, 4], [5, 6]], true]"]),
            ["b = bool", "a = [[1..=6; 2]; 1..=8]"]
        );
        assert_eq!(
            guess(&["[[[1, 2], [3, 4]], -4]"]),
            ["n = 1..=2", "b = -4..=1", "a = [[1..=4; n]; n]"]
        );
    }
}
