//! Reads a layout from sentences, as Codeforces gives it: "The first line contains an integer n
//! (1 ≤ n ≤ 100). The second line contains n integers a_1, a_2, …, a_n."
//!
//! The constraints stand in parentheses within those sentences, or in sentences of their own.

use super::Part;
use crate::constraints::read::sections::{self, Passage};
use crate::text::regex;

/// Also adds to `constraints` all that the sentences say besides the layout.
pub fn layout(lines: &[Passage], constraints: &mut Vec<Passage>) -> Option<Vec<Part>> {
    let mut parts = Vec::new();
    let mut tests_start = None;
    for sentence in lines
        .iter()
        .flat_map(|line| sections::sentences(&line.plain))
    {
        let Some(found) = line_pattern().captures(sentence) else {
            if !is_about_layout_only(sentence) {
                constraints.push(Passage::new(sentence));
            }
            continue;
        };
        let (contents, meaning) =
            match regex!(r"—| - |, (where|denoting|representing)\b").find(&found["contents"]) {
                Some(dash) => found["contents"].split_at(dash.start()),
                None => (&found["contents"], ""),
            };
        let formula = regex!(r"\(((?:[^()]|\([^()]*\))*[<>=](?:[^()]|\([^()]*\))*)\)");
        for inside in formula.captures_iter(&found["contents"]) {
            constraints.push(Passage::new(inside[1].trim()));
        }
        let contents = formula.replace_all(contents, "");
        let part = part_of(&contents, found.name("count").map(|it| it.as_str().trim()))?;
        constraints.extend(further_constraint(&contents, &part));
        parts.push(part);
        let counts_tests = regex!(r"(?i)number of (test ?cases|tests|queries)|^ *the number of");
        let is_test_count =
            counts_tests.is_match(meaning) || regex!("(?i)number of test").is_match(&contents);
        if parts.len() == 1
            && is_test_count
            && matches!(&parts[0], Part::Words(names) if names.len() == 1)
        {
            tests_start = Some(1);
        }
    }
    if let (Some(start), Some(Part::Words(names))) = (tests_start, parts.first().cloned())
        && !matches!(parts.get(start), Some(Part::Rows { count, .. }) if *count == names[0])
    {
        let count = names[0].clone();
        let test = parts.split_off(start);
        parts.push(Part::Tests { count, parts: test });
    }
    Some(parts)
}

fn line_pattern() -> &'static regex_lite::Regex {
    regex!(
        r"(?x)
        (?i: (?: (?: next | following | then ) \s (?<count> \(? [\w\s+*-]{1,9}? \)? ) \s lines \b
               | \b line \b | ^ each \s test \s case \s consists )
             .{0,40}? \b (?: contains? | consists? \s of | has | have | there \s (?:is|are) | of ) \b )
        (?<contents> .* \b (?: integers? | numbers? | strings? | characters? ) \b .* )"
    )
}

fn is_about_layout_only(sentence: &str) -> bool {
    regex!(
        r"(?i)^(each test (contains|consists of) (multiple|several)|(the )?descriptions? of .* follows?|then .* follow\.$)"
    )
    .is_match(sentence)
}

/// Reads what a line contains. `rows` says how many such lines there are, unless it is one.
fn part_of(contents: &str, rows: Option<&str>) -> Option<Part> {
    let series = regex!(
        r"(?<count>\b(?:\d*[a-zA-Z]|\d+)(?: ?[-+*] ?\w+)?) (?:[a-z-]{4,} )*(?:integers|numbers|characters)\b(?:.*?\b(?<name>[a-zA-Z])(?:_\w+|\d|i)\b)?"
    );
    let names = names_in(contents);
    let is_series = series
        .captures(contents)
        .filter(|it| it["count"].parse() != Ok(names.len()));
    Some(match (is_series, rows) {
        (Some(found), rows) => {
            let name = found.name("name").map_or("a", |it| it.as_str()).to_owned();
            let count = found["count"].to_owned();
            match rows {
                Some(rows) => Part::Grid {
                    name,
                    rows: rows.to_owned(),
                    columns: count,
                },
                None => Part::List { name, count },
            }
        }
        (None, _) if names.is_empty() => return None,
        (None, Some(rows)) => Part::Rows {
            names,
            count: rows.to_owned(),
        },
        (None, None) => Part::Words(names),
    })
}

/// Finds the names in "two integers n and k" or "a string s", without any subscript `i`.
fn names_in(contents: &str) -> Vec<String> {
    let list = regex!(
        r"(?:integers?|numbers?|strings?|test cases):? +((?:[a-zA-Z](?:_?\w)?\b *(?:, *and |, *|and )? *)+)"
    );
    let mut names = Vec::new();
    for found in list.captures_iter(contents) {
        for word in regex!(r"\w+").find_iter(&found[1]).map(|it| it.as_str()) {
            if !["and", "of", "is", "in"].contains(&word) {
                let bare = word
                    .strip_suffix("_i")
                    .or(word.strip_suffix('i').filter(|it| !it.is_empty()));
                names.push(bare.unwrap_or(word).to_owned());
            }
        }
    }
    names
}

/// Keeps what a line's sentence says of its values in words, as in "n distinct integers" or "a
/// string s of length n, consisting of lowercase letters".
fn further_constraint(contents: &str, part: &Part) -> Option<Passage> {
    let name = part.entry_names().pop()?;
    if let Some(found) = regex!(r"(binary )?string (\w)\b(.*)").captures(contents) {
        let kind = found.get(1).map_or("", |it| it.as_str());
        let rest = found[3].trim_matches([' ', '.']);
        return Some(Passage::new(&format!(
            "{} is a {kind}string {rest}",
            &found[2]
        )));
    }
    let adjectives = regex!(r"\b(distinct|different|positive|non-negative|even|odd|permutation)\b");
    let found: Vec<&str> = adjectives
        .find_iter(contents)
        .map(|it| it.as_str())
        .collect();
    match part {
        _ if found.is_empty() => None,
        Part::List { .. } => Some(Passage::new(&format!(
            "the integers of {name} are {}",
            found.join(" ")
        ))),
        Part::Words(names) | Part::Rows { names, .. } => Some(Passage::new(&format!(
            "{} are {}",
            names.join(", "),
            found.join(" ")
        ))),
        _ => Some(Passage::new(contents.trim())),
    }
}
