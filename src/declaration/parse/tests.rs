//! Tests what declarations mean, and what their errors say.

use crate::cases::Input;
use crate::declaration::{Interval, Recipient};
use crate::testing::{declaration, seeded, try_declaration, value};
use crate::value::{Signature, Value};
use pretty_assertions::assert_eq;
use proptest::prelude::*;

fn error(text: &str) -> String {
    format!("{:#}", try_declaration(text).unwrap_err())
}

#[test]
fn bounds_follow_the_rules_of_arithmetic() {
    let declared = declaration("n = 1..=1e3\nk = -n..=2 * (n - 1) + 1_000");
    assert_eq!(
        declared.entries[1].extent,
        Some(Interval {
            least: -1000,
            most: 2998
        })
    );
}

#[test]
fn a_range_of_floats_gets_two_more_places_than_its_bounds() {
    let declared = declaration("x = 0.5..=2\ny = 0..=1.0e-7");
    let decoded = declared.decode(&[Value::Int(500_000), Value::Int(1)]);
    assert_eq!(decoded, [Value::Float(0.5), Value::Float(1e-9)]);
}

#[test]
fn the_size_is_the_length_that_can_grow_the_most() {
    let sizes = |text| declaration(text).size_range();
    assert_eq!(
        sizes("n = 2..=50\nk = 1..=1e9\na = [0..=1; n]"),
        Some(2..=50)
    );
    assert_eq!(sizes("n = 2..=50\na = [[0..=1; 0..=70]; n]"), Some(1..=70));
    assert_eq!(sizes("k = 1..=1e9"), Some(1..=1_000_000_000));
    assert_eq!(sizes("a = [0..=1; 3]"), None);
}

#[test]
fn an_error_marks_its_place() {
    assert_eq!(
        error("nums = [1..9; 3]"),
        "line 1: write `..=`: both ends count\n  nums = \"[1..9; 3]\"\n            ^"
    );
}

#[test]
fn an_error_names_its_cause() {
    let rows = [
        (
            "size = 1..=3\na = [1..=9; sise]",
            "`sise` is not an earlier entry; did you mean `size`?",
        ),
        ("a = [9..=1; 3]", "this range is empty"),
        ("a = sortd([1..=9; 3])", "did you mean `sorted`?"),
        ("a = sorted(1..=9)", "`sorted` takes a list or a string"),
        (
            "n = 1..=1e6\na = [[0..=1; n]; n]",
            "could hold 1000000000001 values",
        ),
        ("s = string(1..=9, 3)", "a string is made of characters"),
        ("s = 'ab'..='z'", "expected one character"),
        ("b = bool\na = [1; b]", "`b` is not an integer"),
        ("a = [1; 1.5]", "expected a whole number"),
        ("a = [1; -1]", "a length cannot be negative"),
        (
            "x = 0.5 * 0.5",
            "only one factor of a product may be a fraction",
        ),
        ("x = 1..=1e38", "these bounds are too large"),
        ("x = 1 2", "expected the end"),
    ];
    for (text, cause) in rows {
        assert!(error(text).contains(cause), "{text} gave {}", error(text));
    }
}

#[test]
fn a_functions_arguments_become_a_programs_input_with_their_sizes_worked_out() {
    let declared = declaration("n = 1..=9\nedges = tree(n)\npairs = [1..=9; 2 * n]");
    let signature = Signature::untyped("f", &["pairs".to_owned(), "edges".to_owned()]);
    let convert = |pairs| {
        let arguments = Input::Arguments(vec![value(pairs), value("[[2, 1]]")]);
        declared
            .convert_input(
                &arguments,
                Recipient::Function(&signature),
                Recipient::Program,
            )
            .ok()
    };
    assert_eq!(
        convert("[5, 6, 7, 8]"),
        Some(Input::Text(b"2\n2 1\n5 6 7 8\n".to_vec()))
    );
    assert_eq!(convert("[5, 6]"), None);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_gives_a_form_or_an_error_with_its_place(
        form in r"(\[|\]|\(|\)|;|,|\.\.=|-|\*|n|9|1e30|0\.5|'a'|한|tree|string|sorted|one_of| ){0,12}",
    ) {
        if let Err(error) = try_declaration(&format!("n = 1..=9\nx = {form}")) {
            let message = format!("{error:#}");
            prop_assert!(message.starts_with("line 2: "), "{}", message);
        }
    }
}
