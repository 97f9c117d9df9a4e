//! Tests the parser on every notation, and on arbitrary bytes.

use super::*;
use crate::testing::seeded;
use crate::text::encoding::decode;
use crate::value::Type;
use fastrand::Rng;
use pretty_assertions::assert_eq;
use proptest::prelude::*;

fn any_value() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::Bool),
        any::<i8>().prop_map(|number| Value::Int(number.into())),
        any::<i128>().prop_map(Value::Int),
        "-?[1-9][0-9]{40}".prop_map(Value::Big),
        (prop::num::f64::NORMAL | prop::num::f64::INFINITE).prop_map(Value::Float),
        r#"([a-c \x00-\x1f\\'"“”‘’\u{a0}한😀,/=\[\]{}()]|//|True){0,8}"#.prop_map(Value::Str),
    ];
    scalar.prop_recursive(4, 30, 5, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..5).prop_map(Value::list),
            prop::collection::btree_map("[a-c: ]{0,3}", inner, 0..3).prop_map(Value::Map),
        ]
    })
}

fn any_bytes() -> impl Strategy<Value = Vec<u8>> {
    let nearly_values = r#"[\[\]{}()"'“\\,:=/ \n\tu0-9a.e-]{0,20}"#;
    prop_oneof![any::<Vec<u8>>(), nearly_values.prop_map(String::into_bytes)]
}

fn pick<T: Copy>(random: &mut Rng, options: &[T]) -> T {
    options[random.usize(..options.len())]
}

/// Formats a value, choosing a random notation at every token.
fn written(value: &Value, random: &mut Rng) -> String {
    let text = match value {
        Value::Null => pick(random, &["null", "None"]).to_owned(),
        Value::Bool(true) => pick(random, &["true", "True"]).to_owned(),
        Value::Bool(false) => pick(random, &["false", "False"]).to_owned(),
        Value::Str(_) => quoted(&value.to_string(), random),
        // Empty braces are a map, and nested empty parentheses a word, until a type says more.
        Value::List(items) if items.is_empty() => "[]".to_owned(),
        Value::List(items) => {
            let (open, close) = pick(random, &[('[', ']'), ('(', ')'), ('{', '}')]);
            let items = items.iter().map(|item| written(item, random)).collect();
            format!("{open}{}{close}", joined(items, random))
        }
        Value::Map(fields) => {
            let mut parts = Vec::new();
            for (key, field) in fields {
                parts.push(format!("{key:?}:{}", written(field, random)));
            }
            format!("{{{}}}", joined(parts, random))
        }
        number => number.to_string(),
    };
    let space = pick(random, &["", " ", "\u{a0}", "\t", "\n", " // a \"note]\n"]);
    format!("{space}{text}{space}")
}

fn quoted(json: &str, random: &mut Rng) -> String {
    let (open, close) = pick(random, &[('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')]);
    if open == '"' {
        return json.to_owned();
    }
    let inside = json[1..json.len() - 1].replace(close, &format!("\\{close}"));
    format!("{open}{inside}{close}")
}

fn joined(parts: Vec<String>, random: &mut Rng) -> String {
    let mut text = parts.join(pick(random, &[",", " ,"]));
    if !parts.is_empty() && random.bool() {
        text.push(',');
    }
    text
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_value_in_any_notation_and_encoding_reads_back(
        value in any_value(),
        seed: u64,
        encoding in 0..3,
    ) {
        let text = written(&value, &mut Rng::with_seed(seed));
        let as_on_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let bytes = match encoding {
            0 => text.into_bytes(),
            1 => as_on_windows.into_bytes(),
            _ => as_on_windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        };
        prop_assert_eq!(read_value(&decode(&bytes).unwrap(), 1).unwrap(), value);
    }

    #[test]
    fn any_bytes_give_values_that_read_back_or_an_error_that_says_where(bytes in any_bytes()) {
        match decode(&bytes).and_then(|text| read_arguments(&text, 1)) {
            Ok(arguments) => {
                for argument in arguments {
                    let json = argument.value.to_string();
                    prop_assert_eq!(read_value(&json, 1).unwrap().to_string(), json);
                }
            }
            Err(error) => {
                let message = error.to_string();
                prop_assert!(message.contains("line ") || message.contains("UTF-"));
            }
        }
    }
}

#[test]
fn escapes_give_their_characters() {
    let read = read_value(r#""\x41\u00e9\ud83d\ude00\/""#, 1).unwrap();
    assert_eq!(read, Value::Str("Aé😀/".to_owned()));
}

fn error_of(text: &str) -> String {
    let integers = Type::list_of(Type::integer(32));
    let result = read_value(text, 1).and_then(|mut value| integers.fit(&mut value, "v"));
    result.unwrap_err().to_string()
}

#[test]
fn ambiguous_text_is_rejected() {
    assert_eq!(error_of("[1 2]"), "line 1: expected `,` or `]`, found `2]`");
    assert_eq!(
        error_of("[1,000]"),
        "v[1]: expected an integer, found \"000\""
    );
    assert_eq!(error_of("[1,,2]"), "line 1: expected a value, found `,2]`");
    assert_eq!(error_of("[1.5]"), "v[0]: expected an integer, found 1.5");
    assert_eq!(
        error_of("{a: 1,\na: 2}"),
        "line 2: the key \"a\" is given twice"
    );
    assert_eq!(
        error_of(r#""C:\data""#),
        r#"line 1: expected an escape such as \n (a backslash is \\), found `\data"`"#
    );
}
