//! What a function takes and returns, and whether a value fits it.

use super::Value;
use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A type as the drivers describe it. Scalars carry the name that the user's language gives them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Type {
    /// Unknown, as in Python and JavaScript.
    #[default]
    Any,
    /// Unknown, but it may be a node, so null and `[]` are the same.
    AnyOrNode,
    Bool,
    Int {
        name: String,
        signed: bool,
        bits: u32,
    },
    Float(String),
    /// One character, with the highest code point that the type holds.
    Char(u32),
    Str(String),
    List(Box<Type>),
    Array(Box<Type>, usize),
    Tuple(Vec<Type>),
    Option(Box<Type>),
    Map(Box<Type>),
    /// LeetCode's `ListNode`, spelt as a list.
    Linked,
    /// LeetCode's `TreeNode`, spelt level by level with nulls.
    Tree,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
    /// It has a default value, or stands for any number of arguments.
    pub optional: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// The last parameter repeats.
    pub variadic: bool,
    pub result: Type,
    /// It returns nothing, so its result is the first argument that it can change.
    pub in_place: bool,
}

impl Signature {
    pub fn untyped(name: &str, parameters: impl IntoIterator<Item = String>) -> Signature {
        let parameter = |name| Parameter {
            name,
            kind: Type::Any,
            optional: false,
        };
        let parameters = parameters.into_iter().map(parameter).collect();
        Signature {
            name: name.to_owned(),
            parameters,
            variadic: false,
            result: Type::Any,
            in_place: false,
        }
    }

    /// For a new problem with no statement.
    pub fn placeholder() -> Signature {
        let parameter = Parameter {
            name: "n".to_owned(),
            kind: Type::int("an integer", 32),
            optional: false,
        };
        Signature {
            result: parameter.kind.clone(),
            parameters: vec![parameter],
            ..Signature::untyped("solution", [])
        }
    }

    /// Takes one or more of any values.
    pub fn of_anything() -> Signature {
        Signature {
            variadic: true,
            ..Signature::untyped("solution", ["input".to_owned()])
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<&str> = self
            .parameters
            .iter()
            .map(|parameter| &*parameter.name)
            .collect();
        write!(f, "{}({})", self.name, names.join(", "))
    }
}

/// Where a value does not fit. The path is built on the way out, so success costs nothing.
struct Misfit {
    path_reversed: Vec<String>,
    cause: String,
}

impl Misfit {
    fn new(wanted: impl fmt::Display, found: &Value) -> Misfit {
        Misfit {
            path_reversed: Vec::new(),
            cause: format!("expected {wanted}, found {}", found.brief()),
        }
    }

    fn inside(mut self, index: impl fmt::Debug) -> Misfit {
        self.path_reversed.push(format!("[{index:?}]"));
        self
    }
}

impl Type {
    pub fn int(name: &str, bits: u32) -> Type {
        Type::Int {
            name: name.to_owned(),
            signed: true,
            bits,
        }
    }

    /// What LeetCode calls this type, if it is one of its own.
    pub fn node_name(&self) -> Option<&'static str> {
        match self {
            Type::Linked => Some("ListNode"),
            Type::Tree => Some("TreeNode"),
            _ => None,
        }
    }

    /// Checks `value`, and settles what its spelling left open: words, `{}`, and whole floats.
    /// An error names the place, starting from `root`.
    pub fn fit(&self, value: &mut Value, root: &str) -> Result<()> {
        self.settle(value).map_err(|misfit| {
            let path: String = misfit
                .path_reversed
                .iter()
                .rev()
                .map(String::as_str)
                .collect();
            anyhow!("{root}{path}: {}", misfit.cause)
        })
    }

    fn settle(&self, value: &mut Value) -> Result<(), Misfit> {
        let is_list = matches!(
            self,
            Type::List(_) | Type::Array(..) | Type::Tuple(_) | Type::Linked | Type::Tree
        );
        let fits = match (self, &mut *value) {
            (Type::Int { signed, bits, .. }, Value::Int(number)) => {
                let above = number
                    .checked_shr(bits - u32::from(*signed))
                    .unwrap_or(*number >> 127);
                above == 0 || (*signed && above == -1)
            }
            (Type::Int { signed, bits, .. }, Value::Big(digits)) => {
                !signed && *bits == 128 && digits.parse::<u128>().is_ok()
            }
            // A spreadsheet writes 3 as 3.0. Past 2^53 a float may already have lost digits.
            (Type::Int { .. }, Value::Float(number))
                if number.fract() == 0.0 && number.abs() < 9e15 =>
            {
                return self.settle_as(Value::Int(*number as i128), value);
            }
            (Type::Float(_), Value::Int(number)) => {
                return self.settle_as(Value::Float(*number as f64), value);
            }
            (Type::Float(_), Value::Big(text) | Value::Word(text)) => match text.parse() {
                Ok(number) => return self.settle_as(Value::Float(number), value),
                Err(_) => false,
            },
            (Type::Any | Type::Str(_) | Type::Char(_), Value::Word(text)) => {
                return self.settle_as(Value::Str(std::mem::take(text)), value);
            }
            (Type::Char(highest), Value::Str(text)) => {
                let mut symbols = text.chars();
                symbols
                    .next()
                    .is_some_and(|symbol| u32::from(symbol) <= *highest)
                    && symbols.next().is_none()
            }
            (Type::Str(_), number) if number.is_scalar() && !matches!(number, Value::Str(_)) => {
                return Err(Misfit::new(format!("{self} (put text in quotes)"), number));
            }
            (Type::Linked | Type::Tree, Value::Int(_)) => {
                return Err(Misfit::new(
                    "a list (naming a node by its value is not supported)",
                    value,
                ));
            }
            (Type::Option(_), Value::Null) => true,
            (Type::Option(inner), _) => return inner.settle(value),
            (_, Value::Map(entries)) if is_list && entries.is_empty() => {
                return self.settle_as(Value::List(Vec::new()), value);
            }
            (Type::Linked | Type::Tree | Type::AnyOrNode, Value::Null) => {
                return self.settle_as(Value::List(Vec::new()), value);
            }
            (Type::AnyOrNode, _) => return Type::Any.settle(value),
            (Type::Any, Value::List(items)) => return settle_untyped(items),
            (Type::List(item), Value::List(items)) => return settle_each(items, |_| item),
            (Type::Array(item, length), Value::List(items)) if items.len() == *length => {
                return settle_each(items, |_| item);
            }
            (Type::Tuple(fields), Value::List(items)) if items.len() == fields.len() => {
                return settle_each(items, |index| &fields[index]);
            }
            (Type::Linked, Value::List(items)) => {
                let item = Type::int("an integer", 32);
                return settle_each(items, |_| &item);
            }
            (Type::Tree, Value::List(items)) => return settle_tree(items),
            (Type::Any | Type::Map(_), Value::Map(entries)) => {
                let item = if let Type::Map(item) = self {
                    item
                } else {
                    self
                };
                return entries.iter_mut().try_for_each(|(key, value)| {
                    item.settle(value).map_err(|misfit| misfit.inside(key))
                });
            }
            (Type::Any, _)
            | (Type::Bool, Value::Bool(_))
            | (Type::Float(_), Value::Float(_))
            | (Type::Str(_), Value::Str(_)) => true,
            _ => false,
        };
        if fits {
            Ok(())
        } else {
            Err(Misfit::new(self, value))
        }
    }

    fn settle_as(&self, meant: Value, value: &mut Value) -> Result<(), Misfit> {
        *value = meant;
        self.settle(value)
    }
}

fn settle_each<'a>(items: &mut [Value], kind: impl Fn(usize) -> &'a Type) -> Result<(), Misfit> {
    let mut items = items.iter_mut().enumerate();
    items.try_for_each(|(index, item)| {
        kind(index)
            .settle(item)
            .map_err(|misfit| misfit.inside(index))
    })
}

/// With no type to go by, a word among numbers is more likely a slip than a string.
fn settle_untyped(items: &mut [Value]) -> Result<(), Misfit> {
    match items.iter().position(|item| matches!(item, Value::Word(_))) {
        Some(index) if items.iter().any(Value::is_number) => {
            Err(Misfit::new("a number or quoted text", &items[index]).inside(index))
        }
        _ => settle_each(items, |_| &Type::Any),
    }
}

fn settle_tree(items: &mut Vec<Value>) -> Result<(), Misfit> {
    while items.pop_if(|last| *last == Value::Null).is_some() {}
    let node = Type::Option(Box::new(Type::int("an integer or null", 32)));
    settle_each(items, |_| &node)?;
    let mut places = 1;
    for (index, item) in items
        .iter()
        .enumerate()
        .filter(|(_, item)| **item != Value::Null)
    {
        if index >= places {
            return Err(Misfit::new("no node here, where it has no parent", item).inside(index));
        }
        places += 2;
    }
    Ok(())
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Any | Type::AnyOrNode => f.write_str("any value"),
            Type::Bool => f.write_str("true or false"),
            Type::Int { name, .. } | Type::Float(name) | Type::Str(name) => f.write_str(name),
            Type::Char(..0x80) => f.write_str("one ASCII character"),
            Type::Char(_) => f.write_str("one character"),
            Type::List(item) => write!(f, "a list of {item}"),
            Type::Array(item, length) => write!(f, "a list of {length} × {item}"),
            Type::Tuple(fields) => {
                let fields: Vec<String> = fields.iter().map(Type::to_string).collect();
                write!(f, "({})", fields.join(", "))
            }
            Type::Option(inner) => write!(f, "{inner} or null"),
            Type::Map(item) => write!(f, "an object of {item}"),
            Type::Linked => f.write_str("a ListNode, written as a list"),
            Type::Tree => f.write_str("a TreeNode, written as a list"),
        }
    }
}
