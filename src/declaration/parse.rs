//! Reads a declaration. An error shows the entry with a mark under its place.

use super::{Declaration, Domain, Entry, Expression, List, Range, Spelling};
use crate::text::{regex, show, suggestion};
use crate::value::{Value, read_value};
use anyhow::{Context, Error, Result, anyhow, ensure};

/// The most scalars in one input.
const SIZE_LIMIT: i128 = 10_000_000;
/// Keeps the parser's recursion shallow.
const TOKEN_LIMIT: usize = 1000;
const NESTING_LIMIT: usize = 32;
/// Leaves room to subtract any two values.
const NUMBER_LIMIT: i128 = i128::MAX / 4;

impl Declaration {
    /// Each of `written` is where it stands, a name and its form. `text` lists the stdin lines.
    pub fn parse(
        written: &[(String, String, String)],
        text: Option<&[String]>,
    ) -> Result<Declaration> {
        let mut entries: Vec<Entry> = Vec::new();
        let mut total: i128 = 0;
        for (place, name, form) in written {
            let (domain, extent) =
                Parser::new(name, form, &entries).whole().with_context(|| place.clone())?;
            total = total.saturating_add(most_scalars(&domain, &entries));
            ensure!(
                total <= SIZE_LIMIT,
                "{place}: with `{name}` an input could hold {total} values, and the limit is {SIZE_LIMIT}; lower its lengths"
            );
            for size in domain
                .lengths()
                .into_iter()
                .flat_map(|length| [length.0.entries(), length.1.entries()].concat())
            {
                entries[size].is_size = true;
            }
            entries.push(Entry { name: name.clone(), domain, extent, is_size: false });
        }
        let position = |name: &str| {
            let names = || entries.iter().map(|entry| &*entry.name);
            names().position(|other| other == name).with_context(|| {
                format!("`text` has `{name}`, which is not in [input]{}", suggestion(name, names()))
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
        Domain::Tuple(fields) => {
            fields.iter().map(|field| most_scalars(field, entries)).fold(0, i128::saturating_add)
        }
    };
    domain
        .length()
        .map_or(Some(1), |length| Some(length.extent(entries)?.1.max(0)))
        .map_or(i128::MAX, |count| count.saturating_mul(each))
}

struct Parser<'a> {
    name: &'a str,
    form: &'a str,
    /// Each with its offset.
    tokens: Vec<(usize, &'a str)>,
    next: usize,
    depth: usize,
    earlier: &'a [Entry],
}

impl<'a> Parser<'a> {
    fn new(name: &'a str, form: &'a str, earlier: &'a [Entry]) -> Parser<'a> {
        let token = regex!(
            r#"\.\.=?|\d[\d_]*(?:\.\d+)?(?:[eE][+-]?\d+)?|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[\w\x{80}-\x{10ffff}]+|\S"#
        );
        let tokens = token.find_iter(form).map(|token| (token.start(), token.as_str())).collect();
        Parser { name, form, tokens, next: 0, depth: 0, earlier }
    }

    fn whole(mut self) -> Result<(Domain, Option<(i128, i128)>)> {
        ensure!(self.tokens.len() <= TOKEN_LIMIT, "`{}` is too long", self.name);
        let domain = self.domain()?;
        if self.next < self.tokens.len() {
            return Err(self.error(self.next, "expected the end"));
        }
        let extent = match &domain {
            Domain::Scalar(range, Spelling::Integer) => range.extent(self.earlier),
            Domain::Scalar(_, Spelling::Choice(values)) => {
                let numbers: Option<Vec<i128>> = values.iter().map(Value::as_int).collect();
                numbers.and_then(|numbers| {
                    numbers.iter().copied().min().zip(numbers.iter().copied().max())
                })
            }
            _ => None,
        };
        Ok((domain, extent))
    }

    fn error(&self, token: usize, cause: &str) -> Error {
        let offset = self.tokens.get(token).map_or(self.form.len(), |token| token.0);
        let before = format!("{} = \"{}", self.name, &self.form[..offset]);
        anyhow!(
            "{cause}\n  {} = \"{}\"\n  {}^",
            self.name,
            self.form,
            " ".repeat(show::columns(&before))
        )
    }

    fn peek(&self) -> &'a str {
        self.tokens.get(self.next).map_or("", |token| token.1)
    }

    fn eat(&mut self, token: &str) -> bool {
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
    fn within<T>(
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
            ("(", _) if self.opens_tuple() => {
                self.within("(", ")", |parser| parser.separated(Self::domain)).map(Domain::Tuple)
            }
            ("bool", _) => {
                self.expect("bool").map(|()| choice(vec![Value::Bool(false), Value::Bool(true)]))
            }
            (name, Some("(")) if name.starts_with(char::is_alphabetic) => {
                self.next += 1;
                self.within("(", ")", |parser| parser.call(name, start))
            }
            _ => self.scalar(),
        }
    }

    /// Whether this parenthesis holds a comma of its own, unlike that of `(n - 1) * 2`.
    fn opens_tuple(&self) -> bool {
        let depths = self.tokens[self.next..].iter().scan(0, |depth, (_, token)| {
            *depth += i32::from(["(", "["].contains(token)) - i32::from([")", "]"].contains(token));
            Some((*depth, *token))
        });
        depths.take_while(|(depth, _)| *depth > 0).any(|found| found == (1, ","))
    }

    fn call(&mut self, name: &str, start: usize) -> Result<Domain> {
        match name {
            "string" => self.list(",", true),
            "one_of" => self.separated(Self::literal).map(choice),
            "permutation" => self.range(1).map(Domain::Permutation),
            "tree" => self.range(1).map(Domain::Tree),
            "sorted" | "distinct" => match self.domain()? {
                Domain::List(mut list) => {
                    *if name == "sorted" { &mut list.sorted } else { &mut list.distinct } = true;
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
                        ["string", "one_of", "permutation", "tree", "sorted", "distinct"]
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
        if length.extent(self.earlier).is_some_and(|(_, most)| most < 0) {
            return Err(self.error(start, "a length cannot be negative"));
        }
        Ok(Domain::List(Box::new(List { item, length, is_string, sorted: false, distinct: false })))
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

    fn scalar(&mut self) -> Result<Domain> {
        let own = self.tokens[self.next..]
            .iter()
            .map(|token| token.1)
            .take_while(|token| ![",", ";", "]"].contains(token));
        let places = own
            .filter(|token| {
                token.starts_with(|first: char| first.is_ascii_digit()) && token.contains('.')
            })
            .map(decimal_places)
            .max();
        let spelling = match places {
            _ if self.peek().starts_with(['\'', '"']) => Spelling::Character,
            Some(places) => Spelling::Decimal(10_i128.pow((places + 2).clamp(6, 20))),
            None => Spelling::Integer,
        };
        let scale = if let Spelling::Decimal(scale) = spelling { scale } else { 1 };
        Ok(Domain::Scalar(self.range(scale)?, spelling))
    }

    /// A single bound is a range of one. Its ends are multiplied by `scale`.
    fn range(&mut self, scale: i128) -> Result<Range> {
        let start = self.next;
        let low = self.sum(scale)?;
        if self.peek() == ".." {
            return Err(self.error(self.next, "write `..=`: both ends count"));
        }
        let range = Range(low.clone(), if self.eat("..=") { self.sum(scale)? } else { low });
        match range.extent(self.earlier) {
            Some((low, high)) if low > high => Err(self.error(start, "this range is empty")),
            Some((low, high)) if -NUMBER_LIMIT < low && high < NUMBER_LIMIT => Ok(range),
            _ => Err(self.error(start, "these bounds are too large")),
        }
    }

    fn sum(&mut self, scale: i128) -> Result<Expression> {
        let mut sum = self.product(scale)?;
        while let Some(operator) =
            ['+', '-'].into_iter().find(|operator| self.eat(&operator.to_string()))
        {
            sum = sum.join(operator, self.product(scale)?);
        }
        Ok(sum)
    }

    /// Only one factor takes the scale: the one with a point, or else the first.
    fn product(&mut self, scale: i128) -> Result<Expression> {
        let mut factors = vec![self.factor(scale)?];
        while self.eat("*") {
            factors.push(self.factor(scale)?);
        }
        let scaled = factors.iter().filter(|(_, is_scaled)| *is_scaled).count();
        if scaled > 1 && scale > 1 {
            return Err(self.error(self.next - 1, "only one factor of a product may be a fraction"));
        }
        let factors = factors
            .into_iter()
            .map(|(factor, _)| factor)
            .chain((scaled == 0 && scale > 1).then_some(Expression::Number(scale)));
        Ok(factors
            .reduce(|product, factor| product.join('*', factor))
            .unwrap_or(Expression::Number(1)))
    }

    /// Also says whether it has been multiplied by `scale`.
    fn factor(&mut self, scale: i128) -> Result<(Expression, bool)> {
        if self.eat("-") {
            return self
                .factor(scale)
                .map(|(factor, is_scaled)| (Expression::Number(0).join('-', factor), is_scaled));
        }
        if self.peek() == "(" {
            return Ok((self.within("(", ")", |parser| parser.sum(scale))?, true));
        }
        let (at, token) = (self.next, self.peek());
        self.next += 1;
        let number = match token.chars().next() {
            Some('0'..='9') if token.contains('.') => {
                let scaled = token
                    .replace('_', "")
                    .parse::<f64>()
                    .ok()
                    .filter(|_| scale > 1)
                    .map(|number| (number * scale as f64).round() as i128);
                return scaled
                    .map(|number| (Expression::Number(number), true))
                    .ok_or_else(|| self.error(at, "expected a whole number"));
            }
            Some('0'..='9') => whole_number(&token.replace('_', "")).ok_or_else(|| {
                self.error(
                    at,
                    "expected a whole number of up to 37 digits; a fraction needs a point",
                )
            })?,
            Some('\'' | '"') => match read_value(token, 1) {
                Ok(Value::Str(text)) if text.chars().count() == 1 => {
                    text.chars().map(|symbol| i128::from(u32::from(symbol))).sum()
                }
                _ => {
                    return Err(
                        self.error(at, "expected one character; for words, use one_of(...)")
                    );
                }
            },
            Some(first) if first.is_alphabetic() || first == '_' => {
                return self.entry(token, at).map(|entry| (entry, false));
            }
            _ => {
                return Err(
                    self.error(at, "expected a number, an earlier name, or a form such as 1..=9")
                );
            }
        };
        Ok((Expression::Number(number), false))
    }

    fn entry(&self, name: &str, at: usize) -> Result<Expression> {
        let names = || self.earlier.iter().map(|entry| &*entry.name);
        match names().position(|other| other == name) {
            Some(entry) if self.earlier[entry].extent.is_some() => Ok(Expression::Entry(entry)),
            Some(_) => Err(self.error(at, &format!("`{name}` is not an integer"))),
            None => Err(self.error(
                at,
                &format!("`{name}` is not an earlier entry{}", suggestion(name, names())),
            )),
        }
    }
}

fn choice(values: Vec<Value>) -> Domain {
    Domain::Scalar(Range::between(0, values.len() as i128 - 1), Spelling::Choice(values))
}

/// Also `1e9`.
fn whole_number(token: &str) -> Option<i128> {
    let (digits, exponent) = token.split_once(['e', 'E']).unwrap_or((token, "0"));
    digits.parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(exponent.parse().ok()?)?)
}

fn decimal_places(token: &str) -> u32 {
    let plain = token.parse::<f64>().map(|number| number.to_string()).unwrap_or_default();
    plain.split_once('.').map_or(0, |(_, fraction)| fraction.len() as u32)
}
