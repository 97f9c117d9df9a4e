//! Tests what is guessed from some cases.

use super::guess;
use crate::testing::value;
use crate::value::Signature;
use pretty_assertions::assert_eq;

/// Guesses for an untyped function with these parameters. Each case is the list of its arguments.
fn guessed(parameters: &str, cases: &[&str]) -> String {
    let names = Vec::from_iter(parameters.split(' ').map(str::to_owned));
    let cases = Vec::from_iter(
        cases
            .iter()
            .map(|case| value(case).as_list().unwrap().to_vec()),
    );
    let text = guess(&Signature::untyped("f", &names), &cases)
        .unwrap()
        .to_settings();
    let lines = text.lines().filter(|line| line.contains('='));
    Vec::from_iter(lines).join("; ").replace('"', "")
}

#[test]
fn a_length_is_tied_to_a_parameter_or_another_length_that_it_always_equals() {
    assert_eq!(
        guessed("a b", &["[[5], 1]", "[[7, 5, 5], 3]"]),
        "b = 1..=3; a = [5..=7; b]"
    );
    assert_eq!(
        guessed("a b", &["[[0.5], 'b']", "[[2, -1.5], 'ed']"]),
        "n = 1..=8; a = [-2.0..=2.0; n]; b = string('b'..='e', n)"
    );
}

#[test]
fn rows_keep_their_width_unless_the_grid_is_square() {
    assert_eq!(
        guessed(
            "rows",
            &["[[[11, 2, 30], [15, -6, 70]]]", "[[[10, 20, 90]]]"]
        ),
        "where = [b != a]; rows = [{a: 10..=15, b: -6..=20, c: 30..=90}; 1..=8]"
    );
    assert_eq!(
        guessed("grid", &["[[[1, 2], [3, 4]]]"]),
        "n = 1..=8; grid = [[1..=4; n]; n]"
    );
    assert_eq!(
        guessed("rows", &["[[[7], [3, 8], [8, 0, 0]]]"]),
        "rows = [[0..=8; index() + 1]; 1..=8]"
    );
}

#[test]
fn order_distinctness_and_an_index_within_a_length_are_kept() {
    assert_eq!(
        guessed("a at", &["[[-4, 10, 90], 2]", "[[50], 0]"]),
        "n = 1..=8; at = 0..=n - 1; a = sorted(distinct([-4..=90; n]))"
    );
    assert_eq!(
        guessed("spans", &["[[[10, 30], [10, 30], [-2, 60]]]"]),
        "spans = [{a: -2..=59, b: a + 1..=60}; 1..=8]"
    );
}

#[test]
fn strings_keep_their_pattern() {
    assert_eq!(
        guessed("times", &["[['09:30', '17:05']]"]),
        "times = [pattern('(09|17):(05|30)'); 1..=8]"
    );
    assert_eq!(
        guessed("s", &["['1 -2 3']", "['3 1']"]),
        r"s = pattern('(\\-2|1|3)( (\\-2|1|3)){1,2}')"
    );
}

#[test]
fn commands_keep_their_own_arguments_and_a_grid_its_markers() {
    assert_eq!(
        guessed("steps", &["[['put 4', 'pop', 'put 17', 'put 5', 'pop']]"]),
        "steps = [pattern('pop|put (17|4|5)'); 1..=8]"
    );
    let map = guessed(
        "map",
        &["[['S.#', '#..']]", "[['.#.', '..S', '###', '...']]"],
    );
    assert!(map.starts_with("where = [count(map, 'S') == 1]; "), "{map}");
}

#[test]
fn a_null_is_left_out_of_the_guess() {
    assert_eq!(guessed("limit", &["[null]", "[4]", "[9]"]), "limit = 4..=9");
}

#[test]
fn trees_are_told_from_lists() {
    assert_eq!(
        guessed("root", &["[[20, 10, 40, null, 15]]"]),
        "root = distinct(search_tree(10..=40; 1..=8))"
    );
    assert_eq!(
        guessed(
            "n edges",
            &["[4, [[1, 2], [3, 1], [3, 4]]]", "[2, [[2, 1]]]"]
        ),
        "n = 2..=4; edges = tree(n)"
    );
}
