//! Tests what declarations mean, and what their errors say.

use crate::cases::Input;
use crate::inputs::forms::{FormMeasure, ScalarKind};
use crate::inputs::generate::InputSpec;
use crate::inputs::{Form, Recipient};
use crate::testing::{declaration, seeded, try_declaration, value};
use crate::value::Signature;
use pretty_assertions::assert_eq;
use proptest::prelude::*;

fn error(text: &str) -> String {
    format!("{:#}", try_declaration(text).unwrap_err())
}

fn last_form(text: &str) -> Form {
    declaration(text).entries().last().unwrap().form.clone()
}

fn extent(text: &str) -> (i128, i128) {
    let Some(FormMeasure::Integer(extent)) = last_form(text).rules().measure() else {
        panic!("{text} is no integer");
    };
    (extent.min, extent.max)
}

#[test]
fn bounds_follow_the_rules_of_arithmetic() {
    assert_eq!(
        extent("n = 1..=1e3\nk = -n..=2 * (n - 1) + 1_000"),
        (-1000, 2998)
    );
    assert_eq!(extent("k = -2^31..=2^2^3 - 1"), (-(1 << 31), 255));
    assert_eq!(extent("k = -7 / 2..=2 * 10^5 / 3"), (-4, 66_666));
    assert_eq!(
        extent("s = string('a', 2..=9)\nk = max(1, len(s))..=min(8, len(s), 20)"),
        (2, 8)
    );
}

#[test]
fn a_range_of_floats_gets_two_more_places_than_its_bounds() {
    let scale = |text| match last_form(text) {
        Form::Scalar(scalar) => scalar.kind,
        other => panic!("{other}"),
    };
    assert_eq!(
        scale("x = 0.5..=10^2"),
        ScalarKind::Decimal { scale: 1_000_000 }
    );
    assert_eq!(
        scale("y = 0..=1.0e-7"),
        ScalarKind::Decimal {
            scale: 1_000_000_000
        }
    );
    assert_eq!(
        last_form("x = min(0.5, 2) / 2..=10^2").to_string(),
        "0.25..=100.0"
    );
}

#[test]
fn a_form_prints_as_it_is_written() {
    let forms = [
        "-100_000..=min(n * (n - 1) / 2, 2^n) - (n - 1)",
        "[{l: 1..=n, r: l..=n, rest: (bool,)}; 0..=9]",
        "sorted(distinct([(1..=9, 'a'..='z'); n], by = 0), by = 1, descending)",
        r#"string(one_of('a'..='z', "'", '"'), len(a))"#,
        "one_of(-1, 'up', (2, item_of(a)))",
        r"pattern('\d+(\.\d+)?')",
        "graph(n, 0..=9, connected, directed, acyclic, from = 0, weight = 0.5..=2.0)",
        "distinct(search_tree(1..=99; n))",
        "[[0..=1; index() + 1]; n]",
        "lines(distinct([{u: 1..=n, v: 1..=n; w: 0..=9}; n], by = (u, v)))",
        "{k: 1..=n, row: [0..=9; k];}",
        "distinct([[1..=99; n]; n], cells)",
        "parents(n, binary, from = 0, root = -1)",
        "tree(n, rooted)",
        r#"format("{:02}:{:02} {}", (0..=23, 0..=59, one_of('IN', 'OUT')))"#,
    ];
    for form in forms {
        let text = format!("n = 1..=9\na = permutation(n)\nx = {form}");
        assert_eq!(last_form(&text).to_string(), form);
    }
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
fn an_error_marks_its_position() {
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
        ("a = [1; 2]\nk = 1..=a", "its length is len(a)"),
        ("n = 1..=9\nk = len(n)", "`n` has no length"),
        ("n = 1..=9\nk = item_of(n)", "`n` is not a list"),
        (
            "a = [{l: 1..=r, r: 1..=9}; 2]",
            "`r` is not an earlier entry",
        ),
        ("a = format('{}{}', (1, 2))", "expected text with `{}`"),
        ("a = format('{} {}', (1,))", "a plain value for each `{}`"),
        ("a = distinct([1..=9; 3], cells)", "`cells` is for a grid"),
        ("a = [0..=1; 3]\nwhere a[0] < 1", "expected == or !="),
        ("a = {l: 1, l: 2}", "this record has `l` twice"),
        (
            "s = pattern('[a-')",
            "this pattern cannot be used: unclosed character class",
        ),
        (
            "e = tree(5, connected)",
            "expected one of these options: from, weight, directed",
        ),
        (
            "a = distinct([(1, 2); 1], by = id)",
            "expected a field of the list's items",
        ),
        ("a = [1; 2]\nk = total(a)", "`total` belongs in `where`"),
        (
            "size = 1..=9\nwhere sise < 5",
            "`sise` is not in [input]; did you mean `size`?",
        ),
        ("n = 1..=9\nwhere n = 5", "expected one of < <= == != >= >"),
        (
            "a = [{u: 1..=9}; 2]\nk = 1..=9\nwhere u != k",
            "the entries above it",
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
    fn any_text_gives_a_form_or_an_error_with_its_location(
        form in r"(\[|\]|\(|\)|\{|\}|;|:|,|\.\.=|-|\*|/|\^|=|n|a|9|1e30|0\.5|'a'|한|tree|graph|string|sorted|one_of|item_of|pattern|len|min|index|by|from| ){0,14}",
        condition in r"(n|x|a|total\(|sum\(|len\(|\)|<=|!=|==|<|9|0|%|/| ){1,7}",
    ) {
        let text = format!("n = 1..=9\na = [0..=3; n]\nx = {form}");
        if let Err(error) = try_declaration(&text) {
            let message = format!("{error:#}");
            prop_assert!(message.starts_with("line 3: "), "{}", message);
        }
        if let Err(error) = try_declaration(&format!("n = 1..=9\na = [0..=3; n]\nwhere {condition}x")) {
            let message = format!("{error:#}");
            prop_assert!(message.starts_with("line 3: "), "{}", message);
        }
    }

    #[test]
    fn any_form_that_parses_generates_legal_values_and_edits_them(form in any_form(), seed: u64) {
        if let Ok(declared) = try_declaration(&format!("n = 0..=4\na = [0..=3; n]\nx = {form}"))
            && let Some(values) = declared.generate(seed, InputSpec::edge_cases(3))
        {
            prop_assert!(declared.allows(&values), "{} generated {:?}", form, values);
            for edit in declared.simplifying_edits(&values).iter().step_by(37).take(8) {
                if let Some(edited) = edit.apply(&declared, &values) {
                    prop_assert!(declared.allows(&edited), "{} gave {:?}", form, edited);
                }
            }
        }
    }
}

/// Makes forms that are well nested, though often with no legal value.
fn any_form() -> impl Strategy<Value = String> {
    const LENGTH: &str = r"(0|1|2|n|n - 1|len\(a\))(\.\.=(3|n|n \* n|9 / n))?";
    let leaf = prop_oneof![
        r"(-2|0|n)\.\.=(1|n|2\^n|index\(\))|bool|'a'\.\.='c'|0\.5\.\.=2|item_of\(a\)",
        r"pattern\('(a|\[0-9\]|\(b\|\)|\.)(\*|\?|\{2\})?x?'\)",
        LENGTH.prop_map(|length| format!("string('a'..='c', {length})")),
        LENGTH.prop_map(|length| format!("permutation({length})")),
        (LENGTH, "(, from = 0)?(, directed)?").prop_map(|(n, more)| format!("tree({n}{more})")),
        (
            LENGTH,
            LENGTH,
            "(, connected)?(, directed)?(, acyclic)?(, ordered)?(, weight = 0..=n)?"
        )
            .prop_map(|(n, m, more)| format!("graph({n}, {m}{more})")),
    ];
    leaf.prop_recursive(3, 8, 2, |inner| {
        prop_oneof![
            (inner.clone(), LENGTH).prop_map(|(item, length)| format!("[{item}; {length}]")),
            ("binary|search", inner.clone(), LENGTH)
                .prop_map(|(kind, item, length)| format!("{kind}_tree({item}; {length})")),
            ("sorted|distinct", inner.clone()).prop_map(|(name, list)| format!("{name}({list})")),
            (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("{{n: {a}, b: {b}}}")),
            (inner.clone(), inner).prop_map(|(a, b)| format!("one_of({a}, {b})")),
        ]
    })
}
