//! Reads a layout from sentences, as Codeforces gives it.
//!
//! For example: "The first line contains an integer n (1 ≤ n ≤ 100). The second line contains n
//! integers a_1, a_2, …, a_n."
//!
//! The constraints stand in parentheses within those sentences, or in sentences of their own.

use super::part::LayoutPart;
use crate::import::constraints::read::sections::Passage;
use crate::text::regex;

/// Reads the layout. Also adds to `constraints` all that the sentences say besides the layout.
pub fn layout(lines: &[Passage], constraints: &mut Vec<Passage>) -> Option<Vec<LayoutPart>> {
    let mut parts = Vec::new();
    let mut counts_tests = false;
    for sentence in lines.iter().flat_map(Passage::sentences) {
        let Some(found) = line_pattern().captures(&sentence.plain) else {
            if !is_about_layout_only(&sentence.plain) {
                constraints.push(sentence);
            }
            continue;
        };
        let formula = regex!(r"\(((?:[^()]|\([^()]*\))*[<>=](?:[^()]|\([^()]*\))*)\)");
        for inside in formula.captures_iter(&found["contents"]) {
            constraints.push(Passage::new(inside[1].trim()));
        }
        let words = formula.replace_all(&found["contents"], "");
        let dash = regex!(r"—| - |, (where|denoting|representing)\b").find(&words);
        let (contents, meaning) = words.split_at(dash.map_or(words.len(), |it| it.start()));
        let part = part_of(contents, found.name("count").map(|it| it.as_str().trim()))?;
        for plain in qualities(contents, meaning, &part) {
            let written = sentence.written.clone();
            constraints.push(Passage { written, plain });
        }
        if parts.is_empty() {
            counts_tests = regex!("(?i)number of (test|queries|sets of input)").is_match(&words);
        }
        parts.push(part);
    }
    if let [LayoutPart::Words(names), next, ..] = &parts[..]
        && let [count] = &names[..]
        && counts_tests
        && !matches!(next, LayoutPart::Rows { count: rows, .. } if rows == count)
    {
        let count = count.clone();
        let test = parts.split_off(1);
        parts.push(LayoutPart::Tests { count, parts: test });
    }
    Some(parts)
}

pub fn gives_line(sentence: &str) -> bool {
    line_pattern().is_match(sentence)
}

fn line_pattern() -> &'static regex_lite::Regex {
    regex!(
        r"(?x)
        (?i: (?: (?: next | following | then ) \s (?<count> \(? [\w\s+*-]{1,9}? \)? ) \s lines \b
               | \b line \b | ^ each \s test \s case \s consists )
             (?: .{0,40}? \b (?: contains? | consists? \s of | has | have | there \s (?:is|are) )
               | \s (?: of | with ) ) \b )
        (?<contents> .*
             \b (?: integers? | numbers? | strings? | characters? | sequence | palindrome ) \b .* )"
    )
}

fn is_about_layout_only(sentence: &str) -> bool {
    let pattern = regex!(
        r"(?ix) ^ (?: each \s test \s (?: contains | consists \s of ) \s (?: multiple | several )
        | (?: the \s )? descriptions? \s of .* follows? | then .* follow \. $ )"
    );
    pattern.is_match(sentence)
}

/// Reads what a line contains. `rows` says how many such lines there are, unless it is one.
fn part_of(contents: &str, rows: Option<&str>) -> Option<LayoutPart> {
    let series = regex!(
        r"(?x) (?<count> \b (?: \d*[a-zA-Z] | \d+ ) (?: \s? [-+*] \s? \w+ )? ) \s
        (?: [a-z-]{3,} \s )* (?: integers | numbers | characters ) \b
        (?: .*? \b (?<name> [a-zA-Z] ) (?: _\w+ | \d | i ) \b )?"
    );
    let names = names_in(contents);
    let series = series.captures(contents);
    Some(
        match (
            series.filter(|it| it["count"].parse() != Ok(names.len())),
            rows,
        ) {
            (Some(found), rows) => {
                let name = found.name("name").map_or("a", |it| it.as_str()).to_owned();
                let count = found["count"].to_owned();
                match rows {
                    Some(rows) => LayoutPart::Grid {
                        name,
                        rows: rows.to_owned(),
                        columns: count,
                    },
                    None => LayoutPart::List { name, count },
                }
            }
            (None, _) if names.is_empty() => return None,
            (None, Some(rows)) => LayoutPart::Rows {
                names,
                count: rows.to_owned(),
            },
            (None, None) => LayoutPart::Words(names),
        },
    )
}

/// Finds the names in "two integers n and k" or "a string s", without any subscript `i`.
fn names_in(contents: &str) -> Vec<String> {
    let list = regex!(
        r"(?x) (?: integers? | numbers? | strings? | test \s cases | sequence | palindrome ) :? \s+
        ( (?: [a-zA-Z] (?: _?\w )? \b \s* (?: ,\s*and\s | ,\s* | and\s )? \s* )+ )"
    );
    let mut names = Vec::new();
    for found in list.captures_iter(contents) {
        for word in regex!(r"\w+").find_iter(&found[1]).map(|it| it.as_str()) {
            if !["and", "of", "is", "in"].contains(&word) {
                let bare = word.strip_suffix("_i").or(word.strip_suffix('i'));
                names.push(bare.filter(|it| !it.is_empty()).unwrap_or(word).to_owned());
            }
        }
    }
    names
}

/// Restates as clauses whatever else a line's sentence says of its values, as in "n distinct
/// integers" or "a string s of length n". A word that the reader does not know then leaves the
/// sentence unread.
fn qualities(contents: &str, meaning: &str, part: &LayoutPart) -> Vec<String> {
    let (subject, count) = match part {
        LayoutPart::Words(names) | LayoutPart::Rows { names, .. } => (names.join(", "), ""),
        LayoutPart::List { name, count }
        | LayoutPart::Grid {
            name,
            columns: count,
            ..
        } => (format!("{name}_i"), count.as_str()),
        LayoutPart::Tests { .. } => return Vec::new(),
    };
    // The count and the names are layout, up to where the sentence turns to a length.
    let turn = regex!(r"\b(of|consisting|with)\b").find(contents);
    let (head, tail) = contents.split_at(turn.map_or(contents.len(), |it| it.start()));
    let layout_word = regex!(
        r"(?x) \b (?: one | two | three | four | five | six | single | and | (?: of \s )? test \s cases
        | [a-zA-Z] (?: _\S+ | \d+ | [a-z] )? ) \b | […,:]"
    );
    let head = head.replacen(count, "", 1);
    let mut said = layout_word.replace_all(&head, " ").into_owned();
    if !regex!(r"^of test").is_match(tail) {
        said += &tail.replace(&format!("of {count} characters"), "consisting of");
    }
    let mut clauses = vec![format!("{subject} is {said}")];

    let restricts = regex!(
        r"(?x) permutation | distinct | different | unique | sorted | \b order \b | power | prime
        | palindrom | each \s (?: a | is ) \b | \b not \b | guarantee | connected"
    );
    let only_names_a_size = regex!(r"^\W*the (length|number|size) of [^,]*$").is_match(meaning);
    if only_names_a_size {
        return clauses;
    }
    if meaning.contains("edge of the tree") || meaning.contains("edges of the tree") {
        clauses.push("the edges form a tree".to_owned());
    } else if meaning.contains("permutation") && matches!(part, LayoutPart::List { .. }) {
        clauses.push(format!("{subject} are distinct"));
    } else if restricts.is_match(meaning) {
        clauses.push(format!("{subject} {meaning}"));
    }
    clauses
}
