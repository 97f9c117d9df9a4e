//! The reader, on every spelling and on any bytes.

use super::*;
use crate::text::encoding::decode;
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn value() -> impl Strategy<Value = Value> {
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
        let list = prop::collection::vec(inner.clone(), 0..5).prop_map(Value::List);
        prop_oneof![
            list,
            prop::collection::btree_map("[a-c: ]{0,3}", inner, 0..3).prop_map(Value::Map)
        ]
    })
}

/// Chooses a spelling afresh at every token.
fn spelt(value: &Value, random: &mut fastrand::Rng) -> String {
    let mut pick = |options: &[&'static str]| options[random.usize(..options.len())];
    let space = pick(&["", " ", "\u{a0}", "\t", "\n", " // a \"note]\n"]);
    let (comma, last) = (pick(&[",", " ,"]), pick(&["", ","]));
    let joined = |items: Vec<String>| items.join(comma) + if items.is_empty() { "" } else { last };
    let text = match value {
        Value::Null => pick(&["null", "None"]).to_owned(),
        Value::Bool(truth) => pick(if *truth {
            &["true", "True"]
        } else {
            &["false", "False"]
        })
        .to_owned(),
        Value::Str(_) => {
            let (open, close) = pick(&["\" \"", "' '", "“ ”", "‘ ’"])
                .split_once(' ')
                .unwrap();
            let json = value.to_string();
            let inside = &json[1..json.len() - 1];
            format!(
                "{open}{}{close}",
                if close == "\"" {
                    inside.to_owned()
                } else {
                    inside.replace(close, &format!("\\{close}"))
                }
            )
        }
        Value::List(items) => {
            // Empty braces are an object, and bare nested parentheses a word, until a type says more.
            let (open, close) = pick(if items.is_empty() {
                &["[]"]
            } else {
                &["[]", "()", "{}"]
            })
            .split_at(1);
            format!(
                "{open}{}{close}",
                joined(items.iter().map(|item| spelt(item, random)).collect())
            )
        }
        Value::Map(entries) => format!(
            "{{{}}}",
            joined(
                entries
                    .iter()
                    .map(|(key, item)| format!("{key:?}:{}", spelt(item, random)))
                    .collect()
            )
        ),
        number => number.to_string(),
    };
    format!("{space}{text}{space}")
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        cases: 1000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_value_in_any_spelling_and_encoding_reads_back(value in value(), seed: u64, encoding in 0..3) {
        let text = spelt(&value, &mut fastrand::Rng::with_seed(seed));
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let bytes = match encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            _ => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        };
        prop_assert_eq!(read_value(&decode(bytes).unwrap(), 1).unwrap(), value);
    }

    #[test]
    fn any_bytes_give_values_that_read_back_or_an_error_that_says_where(
        bytes in prop_oneof![any::<Vec<u8>>(), r#"[\[\]{}()"'“\\,:=/ \n\tu0-9a.e-]{0,20}"#.prop_map(String::into_bytes)],
    ) {
        match decode(bytes).and_then(|text| read_items(&text, 1)) {
            Ok(items) => for Item { value, .. } in items {
                prop_assert_eq!(read_value(&value.to_string(), 1).unwrap().to_string(), value.to_string());
            },
            Err(error) => prop_assert!(["line ", "UTF-"].iter().any(|place| error.to_string().contains(place))),
        }
    }
}

#[test]
fn what_could_mean_two_things_is_refused() {
    let integers = Type::List(Box::new(Type::int("i32", 32)));
    let read = |text| {
        read_value(text, 1)
            .and_then(|mut value| integers.fit(&mut value, "v"))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(read("[1 2]"), "line 1: expected `,` or `]`, found `2]`");
    assert_eq!(read("[1,000]"), "v[1]: expected i32, found \"000\"");
    assert_eq!(read("[1,,2]"), "line 1: expected a value, found `,2]`");
    assert_eq!(read("[1.5]"), "v[0]: expected i32, found 1.5");
    assert_eq!(
        read("{a: 1,\na: 2}"),
        "line 2: the key \"a\" is given twice"
    );
    assert_eq!(
        read(r#""C:\data""#),
        r#"line 1: expected an escape such as \n (a backslash is \\), found `\data"`"#
    );
}
