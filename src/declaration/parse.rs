//! Reads a declaration. An error shows the entry with a mark under its place.

use super::{Declaration, Domain, Entry, List, Range, Spelling};
use crate::text::{regex, show, suggestion};
use crate::value::{Value, read_value};
use anyhow::{Context, Error, Result, anyhow, ensure};

/// The most scalars in one input.
const SIZE_LIMIT: i128 = 10_000_000;
/// Keeps the parser's recursion shallow.
const TOKEN_LIMIT: usize = 1000;
const NESTING_LIMIT: usize = 32;

impl Declaration {
    /// Each of `written` is where it stands, a name and its form. `text` lists the stdin lines.
    pub fn parse(
        written: &[(String, String, String)],
        text: Option<&[String]>,
    ) -> Result<Declaration> {
        let mut entries: Vec<Entry> = Vec::new();
        let mut total: i128 = 0;
        for (place, name, form) in written {
            let (domain, extent) = Parser::new(name, form, &entries)
                .whole()
                .with_context(|| place.clone())?;
            total = total.saturating_add(most_scalars(&domain, &entries));
            ensure!(
                total <= SIZE_LIMIT,
                "{place}: with `{name}` an input could hold {total} values, and \
                 the limit is {SIZE_LIMIT}; lower its lengths"
            );
            for size in domain
                .lengths()
                .into_iter()
                .flat_map(|length| [length.0.entries(), length.1.entries()].concat())
            {
                entries[size].is_size = true;
            }
            entries.push(Entry {
                name: name.clone(),
                domain,
                extent,
                is_size: false,
            });
        }
        let position = |name: &str| {
            let names = || entries.iter().map(|entry| &*entry.name);
            names().position(|other| other == name).with_context(|| {
                format!(
                    "`text` has `{name}`, which is not in [input]{}",
                    suggestion(name, names())
                )
            })
        };
        let lines = match text {
            Some(lines) => lines
                .iter()
                .map(|line| line.split_whitespace().map(position).collect())
                .collect::<Result<_>>()?,
            None => (0..entries.len()).map(|entry| vec![entry]).collect(),
        };
        Ok(Declaration { entries, lines })
    }
}

fn most_scalars(domain: &Domain, entries: &[Entry]) -> i128 {
    let each = match domain {
        Domain::Scalar(..) | Domain::Permutation(_) => 1,
        Domain::Tree(_) => 2,
        Domain::List(list) => most_scalars(&list.item, entries).max(1),
        Domain::Tuple(fields) => fields
            .iter()
            .map(|field| most_scalars(field, entries))
            .fold(0, i128::saturating_add),
    };
    domain
        .length()
        .map_or(Some(1), |length| Some(length.extent(entries)?.1.max(0)))
        .map_or(i128::MAX, |count| count.saturating_mul(each))
}

pub(super) struct Parser<'a> {
    name: &'a str,
    form: &'a str,
    /// Each with its offset.
    pub tokens: Vec<(usize, &'a str)>,
    pub next: usize,
    depth: usize,
    pub earlier: &'a [Entry],
}

impl<'a> Parser<'a> {
    fn new(name: &'a str, form: &'a str, earlier: &'a [Entry]) -> Parser<'a> {
        let token = regex!(concat!(
            // A range mark or a number.
            r"\.\.=?|\d[\d_]*(?:\.\d+)?(?:[eE][+-]?\d+)?",
            // Quoted text.
            r#"|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*""#,
            // A name, or any other sign.
            r"|[\w\x{80}-\x{10ffff}]+|\S",
        ));
        let tokens = token
            .find_iter(form)
            .map(|token| (token.start(), token.as_str()))
            .collect();
        Parser {
            name,
            form,
            tokens,
            next: 0,
            depth: 0,
            earlier,
        }
    }

    fn whole(mut self) -> Result<(Domain, Option<(i128, i128)>)> {
        ensure!(
            self.tokens.len() <= TOKEN_LIMIT,
            "`{}` is too long",
            self.name
        );
        let domain = self.domain()?;
        if self.next < self.tokens.len() {
            return Err(self.error(self.next, "expected the end"));
        }
        let extent = match &domain {
            Domain::Scalar(range, Spelling::Integer) => range.extent(self.earlier),
            Domain::Scalar(_, Spelling::Choice(values)) => {
                let numbers: Option<Vec<i128>> = values.iter().map(Value::as_int).collect();
                numbers.and_then(|numbers| {
                    numbers
                        .iter()
                        .copied()
                        .min()
                        .zip(numbers.iter().copied().max())
                })
            }
            _ => None,
        };
        Ok((domain, extent))
    }

    pub(super) fn error(&self, token: usize, cause: &str) -> Error {
        let offset = self
            .tokens
            .get(token)
            .map_or(self.form.len(), |token| token.0);
        let before = format!("{} = \"{}", self.name, &self.form[..offset]);
        anyhow!(
            "{cause}\n  {} = \"{}\"\n  {}^",
            self.name,
            self.form,
            " ".repeat(show::columns(&before))
        )
    }

    pub(super) fn peek(&self) -> &'a str {
        self.tokens.get(self.next).map_or("", |token| token.1)
    }

    pub(super) fn eat(&mut self, token: &str) -> bool {
        let found = self.peek() == token;
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) {
            Ok(())
        } else {
            Err(self.error(self.next, &format!("expected `{token}`")))
        }
    }

    /// `open`, whatever `inner` reads, and `close`.
    pub(super) fn within<T>(
        &mut self,
        open: &str,
        close: &str,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.expect(open)?;
        if self.depth == NESTING_LIMIT {
            return Err(self.error(self.next, "this is nested too deep"));
        }
        self.depth += 1;
        let value = inner(self)?;
        self.depth -= 1;
        self.expect(close).map(|()| value)
    }

    fn separated<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") && self.peek() != ")" {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn domain(&mut self) -> Result<Domain> {
        let start = self.next;
        match (self.peek(), self.tokens.get(start + 1).map(|token| token.1)) {
            ("[", _) => self.within("[", "]", |parser| parser.list(";", false)),
            ("(", _) if self.opens_tuple() => self
                .within("(", ")", |parser| parser.separated(Self::domain))
                .map(Domain::Tuple),
            ("bool", _) => self
                .expect("bool")
                .map(|()| choice(vec![Value::Bool(false), Value::Bool(true)])),
            (name, Some("(")) if name.starts_with(char::is_alphabetic) => {
                self.next += 1;
                self.within("(", ")", |parser| parser.call(name, start))
            }
            _ => self.scalar(),
        }
    }

    /// Whether this parenthesis holds a comma of its own, unlike that of `(n - 1) * 2`.
    fn opens_tuple(&self) -> bool {
        let depths = self.tokens[self.next..]
            .iter()
            .scan(0, |depth, (_, token)| {
                *depth +=
                    i32::from(["(", "["].contains(token)) - i32::from([")", "]"].contains(token));
                Some((*depth, *token))
            });
        depths
            .take_while(|(depth, _)| *depth > 0)
            .any(|found| found == (1, ","))
    }

    fn call(&mut self, name: &str, start: usize) -> Result<Domain> {
        match name {
            "string" => self.list(",", true),
            "one_of" => self.separated(Self::literal).map(choice),
            "permutation" => self.range(1).map(Domain::Permutation),
            "tree" => self.range(1).map(Domain::Tree),
            "sorted" | "distinct" => match self.domain()? {
                Domain::List(mut list) => {
                    *if name == "sorted" {
                        &mut list.sorted
                    } else {
                        &mut list.distinct
                    } = true;
                    Ok(Domain::List(list))
                }
                _ => Err(self.error(start + 2, &format!("`{name}` takes a list or a string"))),
            },
            _ => Err(self.error(
                start,
                &format!(
                    "there is no form `{name}`{}",
                    suggestion(
                        name,
                        [
                            "string",
                            "one_of",
                            "permutation",
                            "tree",
                            "sorted",
                            "distinct"
                        ]
                    )
                ),
            )),
        }
    }

    fn list(&mut self, separator: &str, is_string: bool) -> Result<Domain> {
        let start = self.next;
        let item = self.domain()?;
        let is_character =
            |value: &Value| matches!(value, Value::Str(text) if text.chars().count() == 1);
        match &item {
            Domain::Scalar(_, Spelling::Character) => {}
            Domain::Scalar(_, Spelling::Choice(values)) if values.iter().all(is_character) => {}
            _ if is_string => {
                return Err(self.error(
                    start,
                    "a string is made of characters, such as 'a'..='z' or one_of('(', ')')",
                ));
            }
            _ => {}
        }
        self.expect(separator)?;
        let start = self.next;
        let length = self.range(1)?;
        if length
            .extent(self.earlier)
            .is_some_and(|(_, most)| most < 0)
        {
            return Err(self.error(start, "a length cannot be negative"));
        }
        Ok(Domain::List(Box::new(List {
            item,
            length,
            is_string,
            sorted: false,
            distinct: false,
        })))
    }

    fn literal(&mut self) -> Result<Value> {
        let sign = if self.eat("-") { "-" } else { "" };
        let value = read_value(&format!("{sign}{}", self.peek()), 1)
            .ok()
            .filter(|value| !matches!(value, Value::Word(_)));
        let value = value.ok_or_else(|| {
            self.error(self.next, "expected a number, quoted text, true or false")
        })?;
        self.next += 1;
        Ok(value)
    }
}

fn choice(values: Vec<Value>) -> Domain {
    Domain::Scalar(
        Range::between(0, values.len() as i128 - 1),
        Spelling::Choice(values),
    )
}
