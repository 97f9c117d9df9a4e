//! Reads and writes Rust values as JSON.
//!
//! prejudge writes compact JSON that fits the types, so the input is not validated. Its parser
//! accepts trailing commas, so every item is written with one.
//!
//! This is compiled with every solution, so what each one uses avoids the standard library's large
//! generic functions, such as `parse` and `join`.

use std::any::Any;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::convert::TryInto;
use std::fmt::Write;
use std::iter::FromIterator;

/// A type that a case can hold.
pub trait Wire: Sized {
    /// Describes the type in JSON, for prejudge.
    fn describe_type() -> String;
    fn read(input: &mut Input) -> Self;
    fn write(&self, out: &mut String);
}

/// The unread part of a line of JSON. Its per-item methods are inlined into list loops.
pub struct Input {
    rest: &'static str,
    /// The nodes of the call whose arguments are being read. Only a node's own file knows the type.
    pub nodes: Option<Box<dyn Any>>,
}

impl Input {
    pub fn new(line: &'static str) -> Input {
        Input {
            rest: line,
            nodes: None,
        }
    }

    pub fn is_at(&self, text: &str) -> bool {
        self.rest.starts_with(text)
    }

    /// Reads a table of nodes, and returns the id of its root and its rows.
    pub fn table<Row: Wire>(&mut self) -> (isize, Vec<Row>) {
        self.rest = self.rest.split_once('[').unwrap().1;
        let root = isize::read(self);
        let rows = read_rest_of_list(self);
        self.eat("}");
        (root, rows)
    }

    #[inline]
    fn skip_separator(&mut self) {
        if let [b',' | b':', ..] = self.rest.as_bytes() {
            self.rest = &self.rest[1..];
        }
    }

    /// Consumes `text` if it comes next, and returns whether it did.
    #[inline]
    pub fn eat(&mut self, text: &str) -> bool {
        self.skip_separator();
        match self.rest.strip_prefix(text) {
            Some(rest) => {
                self.rest = rest;
                true
            }
            None => false,
        }
    }

    /// Reads a number or a constant.
    #[inline]
    fn word(&mut self) -> &'static str {
        self.skip_separator();
        let end = self
            .rest
            .bytes()
            .position(|byte| matches!(byte, b',' | b']' | b'}'));
        let (word, rest) = self.rest.split_at(end.unwrap());
        self.rest = rest;
        word
    }
}

fn tagged(tag: &str, json: &str) -> String {
    format!(r#"{{"{}":{}}}"#, tag, json)
}

macro_rules! wire_for_integers {
    ($($type:ident)*) => {$(
        impl Wire for $type {
            fn describe_type() -> String {
                let (name, signed, bits) = (stringify!($type), $type::MIN != 0, $type::BITS);
                let fields = format!(r#"{{"name":"{}","signed":{},"bits":{}}}"#, name, signed, bits);
                tagged("int", &fields)
            }

            fn read(input: &mut Input) -> Self {
                let word = input.word().as_bytes();
                let is_negative = word[0] == b'-';
                let mut number: $type = 0;
                for digit in &word[is_negative as usize..] {
                    number = number.wrapping_mul(10).wrapping_add((digit - b'0') as $type);
                }
                if is_negative { number.wrapping_neg() } else { number }
            }

            fn write(&self, out: &mut String) {
                write!(out, "{}", self).unwrap();
            }
        }
    )*};
}
wire_for_integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! wire_for_floats {
    ($($type:ident)*) => {$(
        impl Wire for $type {
            fn describe_type() -> String {
                tagged("float", concat!('"', stringify!($type), '"'))
            }

            fn read(input: &mut Input) -> Self {
                input.word().parse().unwrap()
            }

            fn write(&self, out: &mut String) {
                out.push_str(&format!("{:?}", self).replace("inf", "Infinity"));
            }
        }
    )*};
}
wire_for_floats!(f32 f64);

/// The result of a function that returns nothing.
impl Wire for () {
    fn describe_type() -> String {
        "null".to_owned()
    }

    fn read(_: &mut Input) -> Self {}

    fn write(&self, out: &mut String) {
        out.push_str("null");
    }
}

impl Wire for bool {
    fn describe_type() -> String {
        r#""bool""#.to_owned()
    }

    fn read(input: &mut Input) -> Self {
        input.word() == "true"
    }

    fn write(&self, out: &mut String) {
        out.push_str(if *self { "true" } else { "false" });
    }
}

impl Wire for char {
    fn describe_type() -> String {
        tagged("char", &u32::from(char::MAX).to_string())
    }

    fn read(input: &mut Input) -> Self {
        String::read(input).parse().unwrap()
    }

    fn write(&self, out: &mut String) {
        self.to_string().write(out);
    }
}

impl Wire for String {
    fn describe_type() -> String {
        tagged("str", r#""String""#)
    }

    fn read(input: &mut Input) -> Self {
        input.eat("\"");
        let mut text = String::new();
        let mut symbols = input.rest.chars();
        loop {
            match symbols.next().unwrap() {
                '"' => break,
                '\\' => text.push(read_escape(&mut symbols)),
                plain => text.push(plain),
            }
        }
        input.rest = symbols.as_str();
        text
    }

    fn write(&self, out: &mut String) {
        self.as_str().write(out);
    }
}

fn read_escape(symbols: &mut std::str::Chars) -> char {
    match symbols.next().unwrap() {
        'n' => '\n',
        't' => '\t',
        'r' => '\r',
        'b' => '\u{8}',
        'f' => '\u{c}',
        // prejudge uses this escape only for control codes.
        'u' => {
            let digits: String = symbols.take(4).collect();
            u8::from_str_radix(&digits, 16).unwrap().into()
        }
        same => same,
    }
}

impl Wire for &str {
    fn describe_type() -> String {
        tagged("str", r#""&str""#)
    }

    fn read(input: &mut Input) -> Self {
        Box::leak(String::read(input).into_boxed_str())
    }

    fn write(&self, out: &mut String) {
        out.push('"');
        for symbol in self.chars() {
            match symbol {
                '"' | '\\' | '\0'..='\u{1f}' => write!(out, "\\u{:04x}", symbol as u32).unwrap(),
                plain => out.push(plain),
            }
        }
        out.push('"');
    }
}

impl<T: Wire> Wire for Option<T> {
    fn describe_type() -> String {
        tagged("option", &T::describe_type())
    }

    fn read(input: &mut Input) -> Self {
        if input.eat("null") {
            None
        } else {
            Some(T::read(input))
        }
    }

    fn write(&self, out: &mut String) {
        match self {
            Some(inner) => inner.write(out),
            None => out.push_str("null"),
        }
    }
}

/// Implements `Wire` for references. The referent is leaked, so that it outlives any use.
macro_rules! wire_for_references {
    ($($type:ty),*) => {$(
        impl<T: Wire> Wire for $type {
            fn describe_type() -> String {
                T::describe_type()
            }

            fn read(input: &mut Input) -> Self {
                Box::leak(Box::new(T::read(input)))
            }

            fn write(&self, out: &mut String) {
                T::write(self, out);
            }
        }
    )*};
}
wire_for_references!(&T, &mut T);

/// Implements `Wire` for lists, each given with its conversion from a `Vec`.
macro_rules! wire_for_lists {
    ($($type:ty: $from_vec:expr),*) => {$(
        impl<T: Wire> Wire for $type {
            fn describe_type() -> String {
                tagged("list", &T::describe_type())
            }

            fn read(input: &mut Input) -> Self {
                $from_vec(read_list(input))
            }

            fn write(&self, out: &mut String) {
                write_list(self.iter(), out);
            }
        }
    )*};
}
wire_for_lists! {
    Vec<T>: Vec::from,
    VecDeque<T>: VecDeque::from,
    Box<[T]>: Box::from,
    &[T]: Vec::leak,
    &mut [T]: Vec::leak
}

impl<T: Wire, const N: usize> Wire for [T; N] {
    fn describe_type() -> String {
        tagged("array", &format!("[{},{}]", T::describe_type(), N))
    }

    fn read(input: &mut Input) -> Self {
        read_list(input).try_into().ok().unwrap()
    }

    fn write(&self, out: &mut String) {
        write_list(self.iter(), out);
    }
}

fn read_list<T: Wire>(input: &mut Input) -> Vec<T> {
    input.eat("[");
    read_rest_of_list(input)
}

fn read_rest_of_list<T: Wire>(input: &mut Input) -> Vec<T> {
    let mut items = Vec::new();
    while !input.eat("]") {
        items.push(T::read(input));
    }
    items
}

fn write_list<'a, T: Wire + 'a>(items: impl Iterator<Item = &'a T>, out: &mut String) {
    out.push('[');
    for item in items {
        item.write(out);
        out.push(',');
    }
    out.push(']');
}

/// Implements `Wire` for a tuple, with each field given as its type name and index.
macro_rules! wire_for_tuple {
    ($($field:ident $index:tt),*) => {
        impl<$($field: Wire),*> Wire for ($($field,)*) {
            fn describe_type() -> String {
                tagged("tuple", &format!("[{}]", [$($field::describe_type()),*].join(",")))
            }

            fn read(input: &mut Input) -> Self {
                input.eat("[");
                let tuple = ($($field::read(input),)*);
                input.eat("]");
                tuple
            }

            fn write(&self, out: &mut String) {
                out.push('[');
                $(
                    self.$index.write(out);
                    out.push(',');
                )*
                out.push(']');
            }
        }
    };
}
wire_for_tuple!(A 0);
wire_for_tuple!(A 0, B 1);
wire_for_tuple!(A 0, B 1, C 2);
wire_for_tuple!(A 0, B 1, C 2, D 3);
wire_for_tuple!(A 0, B 1, C 2, D 3, E 4);
wire_for_tuple!(A 0, B 1, C 2, D 3, E 4, F 5);

macro_rules! wire_for_maps {
    ($($type:ident)*) => {$(
        impl<T: Wire> Wire for $type<String, T> {
            fn describe_type() -> String {
                tagged("map", &T::describe_type())
            }

            fn read(input: &mut Input) -> Self {
                input.eat("{");
                let mut fields = Vec::new();
                while !input.eat("}") {
                    fields.push((String::read(input), T::read(input)));
                }
                Self::from_iter(fields)
            }

            fn write(&self, out: &mut String) {
                out.push('{');
                for (key, value) in self {
                    key.write(out);
                    out.push(':');
                    value.write(out);
                    out.push(',');
                }
                out.push('}');
            }
        }
    )*};
}
wire_for_maps!(HashMap BTreeMap);
