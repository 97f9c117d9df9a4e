//! Values as a program reads and prints them: words and lines, with no brackets.

use super::{Declaration, Domain, Spelling};
use crate::value::{Type, Value, read_value};

pub fn word(value: &Value) -> String {
    match value {
        Value::Str(text) => text.clone(),
        // Never with an exponent, which few programs expect.
        Value::Float(number) => number.to_string(),
        other => other.to_string(),
    }
}

/// A list on one line, and a list of lists a row a line, with no final line break.
pub fn lines(value: &Value) -> String {
    let Some(items) = value.as_list() else {
        return word(value);
    };
    let separator = if items.iter().all(Value::is_scalar) {
        " "
    } else {
        "\n"
    };
    items.iter().map(lines).collect::<Vec<_>>().join(separator)
}

/// The form for when there is no declaration: each list follows its length.
pub fn with_lengths(value: &Value, kind: &Type) -> String {
    match (value, kind) {
        (Value::List(items), Type::List(item) | Type::Array(item, _)) => {
            let length = matches!(kind, Type::List(_)).then(|| items.len().to_string());
            let separator = if items.iter().all(Value::is_scalar) {
                " "
            } else {
                "\n"
            };
            let body = items
                .iter()
                .map(|value| with_lengths(value, item))
                .collect::<Vec<_>>()
                .join(separator);
            length
                .into_iter()
                .chain([body])
                .collect::<Vec<_>>()
                .join("\n")
        }
        (Value::List(items), Type::Tuple(fields)) => items
            .iter()
            .zip(fields)
            .map(|(value, field)| with_lengths(value, field))
            .collect::<Vec<_>>()
            .join(" "),
        _ => word(value),
    }
}

/// Reads back what [`lines`] makes of a result. Strings in a list take a line each.
pub fn read_result(text: &str, kind: &Type) -> Option<Value> {
    let is_row = |kind: &Type| {
        matches!(
            kind,
            Type::List(_) | Type::Array(..) | Type::Tuple(_) | Type::Str(_)
        )
    };
    match kind {
        Type::Str(_) | Type::Char(_) => Some(Value::Str(
            text.strip_suffix('\n').unwrap_or(text).to_owned(),
        )),
        Type::List(item) | Type::Array(item, _) if is_row(item) => text
            .lines()
            .map(|line| read_row(line, item))
            .collect::<Option<_>>()
            .map(Value::List),
        _ => read_row(text, kind),
    }
}

fn read_row(text: &str, kind: &Type) -> Option<Value> {
    let words = text.split_whitespace();
    match kind {
        Type::Str(_) | Type::Char(_) => Some(Value::Str(text.to_owned())),
        Type::List(item) | Type::Array(item, _) => words
            .map(|word| read_row(word, item))
            .collect::<Option<_>>()
            .map(Value::List),
        Type::Tuple(fields) => words
            .zip(fields.iter().cycle())
            .map(|(word, field)| read_row(word, field))
            .collect::<Option<_>>()
            .map(Value::List),
        _ => read_value(text, 1)
            .ok()
            .and_then(|mut value| kind.fit(&mut value, "").ok().map(|()| value)),
    }
}

impl Declaration {
    pub(super) fn write_text(&self, values: &[Value]) -> String {
        let mut text = String::new();
        for line in &self.lines {
            let parts: Vec<String> = line.iter().map(|&entry| lines(&values[entry])).collect();
            // No rows make no lines, where an empty list of words is an empty line.
            if parts != [""] || !self.entries[line[0]].domain.has_rows() {
                text.extend([&parts.join(" "), "\n"]);
            }
        }
        text
    }

    pub(super) fn read_text(&self, text: &str) -> Option<Vec<Value>> {
        let mut reader = Reader(text);
        let (mut known, mut numbers) =
            (vec![None; self.entries.len()], vec![0; self.entries.len()]);
        for (&entry, is_alone) in self
            .lines
            .iter()
            .flat_map(|line| line.iter().map(|entry| (entry, line.len() == 1)))
        {
            let value = match &self.entries[entry].domain {
                Domain::List(list) if list.is_string && is_alone => {
                    Value::Str(reader.line().0.to_owned())
                }
                domain => reader.value(domain, &numbers)?,
            };
            numbers[entry] = value.as_int().unwrap_or(0);
            known[entry] = Some(value);
        }
        self.with_helpers(known).filter(|_| !reader.has_more())
    }
}

impl Domain {
    pub fn has_rows(&self) -> bool {
        matches!(self, Domain::Tree(_))
            || matches!(self, Domain::List(list) if !list.item.is_word())
    }

    /// For a list of any kind, what its items look like.
    pub fn item(&self) -> Option<Domain> {
        let number = Domain::Scalar(super::Range::between(0, 0), Spelling::Integer);
        match self {
            Domain::List(list) => Some(list.item.clone()),
            Domain::Permutation(_) => Some(number),
            Domain::Tree(_) => Some(Domain::Tuple(vec![number.clone(), number])),
            Domain::Scalar(..) | Domain::Tuple(_) => None,
        }
    }

    /// How many items it has, where earlier entries settle that.
    pub fn count(&self) -> Option<super::Expression> {
        let length = self.length()?.exact()?.clone();
        Some(if matches!(self, Domain::Tree(_)) {
            length.join('-', super::Expression::Number(1))
        } else {
            length
        })
    }
}

struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    fn has_more(&self) -> bool {
        !self.0.trim_start().is_empty()
    }

    /// Also moves past the end of the line, if this word is its last.
    fn word(&mut self) -> &'a str {
        let text = self.0.trim_start();
        let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        let rest = rest.trim_start_matches([' ', '\r']);
        self.0 = rest.strip_prefix('\n').unwrap_or(rest);
        word
    }

    fn line(&mut self) -> Reader<'a> {
        let (line, rest) = self.0.split_once('\n').unwrap_or((self.0, ""));
        self.0 = rest;
        Reader(line.trim_end_matches('\r'))
    }

    fn value(&mut self, domain: &Domain, numbers: &[i128]) -> Option<Value> {
        match domain {
            Domain::Scalar(_, Spelling::Integer) => self.word().parse().ok().map(Value::Int),
            Domain::Scalar(_, Spelling::Decimal(_)) => self.word().parse().ok().map(Value::Float),
            Domain::Scalar(_, Spelling::Choice(values)) => {
                let found = self.word();
                values.iter().find(|value| word(value) == found).cloned()
            }
            _ if domain.is_word() => Some(self.word())
                .filter(|word| !word.is_empty())
                .map(|word| Value::Str(word.to_owned())),
            Domain::Tuple(fields) => fields
                .iter()
                .map(|field| self.value(field, numbers))
                .collect::<Option<_>>()
                .map(Value::List),
            _ => {
                let item = domain.item()?;
                let all = |reader: &mut Reader| {
                    // Bounded, because a row of no items consumes nothing.
                    let most = reader.0.len();
                    let next = || reader.has_more().then(|| reader.value(&item, numbers));
                    std::iter::from_fn(next).take(most).collect::<Option<_>>()
                };
                match domain.count() {
                    Some(count) => (0..count.value(numbers)?.min(self.0.len() as i128 + 1))
                        .map(|_| self.value(&item, numbers))
                        .collect(),
                    None if domain.has_rows() => all(self),
                    None => all(&mut self.line()),
                }
                .map(Value::List)
            }
        }
    }
}
