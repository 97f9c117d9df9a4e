//! Calls a Rust solution: a JSON list of arguments a line on standard input, and for each,
//! `NANOSECONDS JSON` appended to the results file. The runner has checked the arguments.
//!
//! What the generated `main` calls is never inlined, so that an edit does not compile it again.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::convert::TryInto;
use std::fmt::Write as _;
use std::io::Write as _;
use std::marker::PhantomData;
use std::time::Instant;

#[inline(never)]
pub fn serve(entry: fn(&mut Call)) {
    let run = move || {
        let setting = |name| std::env::var_os(name);
        let results = std::fs::File::create(setting("PREJUDGE_RESULTS").unwrap()).unwrap();
        let describes = setting("PREJUDGE_DESCRIBE").is_some();
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let lines = if describes {
            "[]"
        } else {
            Box::leak(text.into_boxed_str())
        };
        for line in lines.lines() {
            let mut call = Call {
                describes,
                input: Input(&line[1..]),
                output: String::new(),
                results: &results,
            };
            entry(&mut call);
            call.output.push('\n');
            call.results.write_all(call.output.as_bytes()).unwrap();
        }
    };
    // Only Linux lets the main thread's stack grow to any limit.
    if cfg!(target_os = "linux") {
        return run();
    }
    let stack = std::env::var("PREJUDGE_STACK").map_or(8 << 20, |size| size.parse().unwrap());
    if std::thread::Builder::new()
        .stack_size(stack)
        .spawn(run)
        .unwrap()
        .join()
        .is_err()
    {
        std::process::exit(101);
    }
}

pub struct Call<'a> {
    pub describes: bool,
    input: Input,
    output: String,
    results: &'a std::fs::File,
}

impl Call<'_> {
    #[inline(never)]
    pub fn describe(&mut self, parameters: &[String], result: String) {
        self.output = format!(
            r#"{{"parameters":[{}],"result":{}}}"#,
            parameters.join(","),
            result
        );
    }

    pub fn time<R>(&mut self, call: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = std::hint::black_box(std::hint::black_box(call)());
        self.results
            .write_all(format!("{} ", start.elapsed().as_nanos()).as_bytes())
            .unwrap();
        result
    }
}

/// Stands for one type of the signature, which inference fills in.
pub struct Slot<T>(PhantomData<T>);

impl<T> Clone for Slot<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slot<T> {}

impl<T: Wire> Slot<T> {
    pub fn new() -> Self {
        Slot(PhantomData)
    }

    #[inline(never)]
    pub fn kind(self) -> String {
        T::kind()
    }

    #[inline(never)]
    pub fn read(self, call: &mut Call) -> T {
        T::read(&mut call.input)
    }

    #[inline(never)]
    pub fn write(self, call: &mut Call, value: &T) {
        value.write(&mut call.output);
    }
}

/// What is left of a line of compact JSON.
pub struct Input(&'static str);

impl Input {
    /// Skips a separator, and then `text` if it comes next.
    fn eat(&mut self, text: &str) -> bool {
        self.0 = self.0.strip_prefix([',', ':']).unwrap_or(self.0);
        self.0
            .strip_prefix(text)
            .map(|rest| self.0 = rest)
            .is_some()
    }

    fn word(&mut self) -> &'static str {
        self.eat("");
        let end = self
            .0
            .bytes()
            .position(|byte| matches!(byte, b',' | b']' | b'}'))
            .unwrap();
        let (word, rest) = self.0.split_at(end);
        self.0 = rest;
        word
    }
}

pub trait Wire: Sized {
    fn kind() -> String;
    fn read(input: &mut Input) -> Self;
    fn write(&self, out: &mut String);
}

macro_rules! wire {
    ([$($generics:tt)*] $type:ty, $kind:expr,
     |$input:ident| $read:expr, |$value:ident, $out:ident| $write:expr) => {
        impl<$($generics)*> Wire for $type {
            fn kind() -> String {
                $kind
            }
            fn read($input: &mut Input) -> Self {
                $read
            }
            fn write(&self, $out: &mut String) {
                let $value = self;
                $write
            }
        }
    };
}

macro_rules! integers {
    ($($type:ident)*) => {$(
        wire!([] $type,
            format!(r#"{{"int":{{"name":"{}","signed":{},"bits":{}}}}}"#,
                stringify!($type), $type::MIN != 0, $type::BITS),
            |input| input.word().parse().unwrap(),
            |value, out| write!(out, "{}", value).unwrap());
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! floats {
    ($($type:ident)*) => {$(
        wire!([] $type, tagged("float", concat!('"', stringify!($type), '"')),
            |input| input.word().parse().unwrap(),
            |value, out| out.push_str(&format!("{:?}", value).replace("inf", "Infinity")));
    )*};
}
floats!(f32 f64);

macro_rules! tuples {
    ($(($($field:ident $index:tt),*))*) => {$(
        wire!([$($field: Wire),*] ($($field,)*),
            tagged("tuple", &format!("[{}]", [$($field::kind()),*].join(","))),
            |input| (input.eat("["), ($($field::read(input),)*), input.eat("]")).1,
            |value, out| {
                $(out.push(if $index == 0 { '[' } else { ',' }); value.$index.write(out);)*
                out.push(']');
            });
    )*};
}
tuples! {
    (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}

macro_rules! lists {
    ($($type:ty: $from_vec:expr),*) => {$(
        wire!([T: Wire] $type, tagged("list", &T::kind()),
            |input| $from_vec(read_list(input)),
            |value, out| write_list(value.iter(), out));
    )*};
}
lists! {
    Vec<T>: Vec::from, VecDeque<T>: VecDeque::from, Box<[T]>: Box::from,
    &[T]: Vec::leak, &mut [T]: Vec::leak
}

macro_rules! maps {
    ($($type:ident)*) => {$(
        wire!([T: Wire] $type<String, T>, tagged("map", &T::kind()),
            |input| {
                input.eat("{");
                let entry = || (!input.eat("}")).then(|| (read_string(input), T::read(input)));
                std::iter::from_fn(entry).collect()
            },
            |value, out| {
                out.push('{');
                for (key, item) in value {
                    write_string(key, out);
                    out.push(':');
                    item.write(out);
                    out.push(',');
                }
                out.push('}');
            });
    )*};
}
maps!(HashMap BTreeMap);

wire!([] bool, r#""bool""#.to_owned(), |input| input.word() == "true",
    |value, out| out.push_str(if *value { "true" } else { "false" }));
wire!([] char, tagged("char", "1114111"), |input| read_string(input).chars().next().unwrap(),
    |value, out| write_string(&value.to_string(), out));
wire!([] String, tagged("str", r#""String""#), |input| read_string(input),
    |value, out| write_string(value, out));
wire!(
    [] & str,
    tagged("str", r#""&str""#),
    |input| Box::leak(read_string(input).into_boxed_str()),
    |value, out| write_string(value, out)
);
wire!([T: Wire] &T, T::kind(), |input| Box::leak(Box::new(T::read(input))),
    |value, out| T::write(value, out));
wire!([T: Wire] &mut T, T::kind(), |input| Box::leak(Box::new(T::read(input))),
    |value, out| T::write(value, out));
wire!([T: Wire] Option<T>, tagged("option", &T::kind()),
|input| (!input.eat("null")).then(|| T::read(input)),
|value, out| match value {
    Some(inner) => inner.write(out),
    None => out.push_str("null"),
});
wire!([T: Wire, const N: usize] [T; N], tagged("array", &format!("[{},{}]", T::kind(), N)),
    |input| read_list(input).try_into().ok().unwrap(),
    |value, out| write_list(value.iter(), out));

fn tagged(tag: &str, json: &str) -> String {
    format!(r#"{{"{}":{}}}"#, tag, json)
}

fn read_list<T: Wire>(input: &mut Input) -> Vec<T> {
    input.eat("[");
    let mut items = Vec::new();
    while !input.eat("]") {
        items.push(T::read(input));
    }
    items
}

/// The runner's reader takes a trailing comma.
fn write_list<'a, T: Wire + 'a>(items: impl Iterator<Item = &'a T>, out: &mut String) {
    out.push('[');
    for item in items {
        item.write(out);
        out.push(',');
    }
    out.push(']');
}

fn read_string(input: &mut Input) -> String {
    input.eat("\"");
    let (mut text, mut symbols) = (String::new(), input.0.chars());
    loop {
        text.push(match symbols.next().unwrap() {
            '"' => break,
            '\\' => match symbols.next().unwrap() {
                'n' => '\n',
                't' => '\t',
                'r' => '\r',
                'b' => '\u{8}',
                'f' => '\u{c}',
                'u' => symbols
                    .by_ref()
                    .take(4)
                    .fold(0, |code, digit| {
                        code * 16 + digit.to_digit(16).unwrap() as u8
                    })
                    .into(),
                same => same,
            },
            plain => plain,
        });
    }
    input.0 = symbols.as_str();
    text
}

fn write_string(text: &str, out: &mut String) {
    out.push('"');
    for symbol in text.chars() {
        match symbol {
            '"' | '\\' | '\0'..='\u{1f}' => write!(out, "\\u{:04x}", symbol as u32).unwrap(),
            plain => out.push(plain),
        }
    }
    out.push('"');
}
