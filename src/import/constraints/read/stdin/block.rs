//! Reads a layout from a block of symbols, as AtCoder gives it:
//!
//! ```text
//! N M
//! A_1 A_2 … A_N
//! u_1 v_1
//! ⋮
//! u_M v_M
//! ```

use super::part::LayoutPart;
use crate::import::constraints::read::sections::Passage;
use crate::text::regex;

/// A name with its subscripts, such as `A_1_W`.
struct Symbol {
    name: String,
    subscripts: Vec<String>,
}

struct BlockRow {
    symbols: Vec<Symbol>,
    /// Whether it has dots, which stand for more symbols or more rows.
    has_dots: bool,
}

pub fn layout(lines: &[Passage]) -> Option<Vec<LayoutPart>> {
    let mut blocks: Vec<Vec<BlockRow>> = vec![Vec::new()];
    for line in lines {
        match read_row(&line.plain) {
            Some(row) => blocks.last_mut()?.push(row),
            None => blocks.push(Vec::new()),
        }
    }
    blocks.retain(|block| !block.is_empty());
    let mut parts = parts_of(blocks.first()?)?;
    // A second block gives the form of each test, for which the first has only a word.
    if let Some(LayoutPart::Rows { names, count }) = parts.last().cloned()
        && matches!(&names[..], [name] if regex!("(?i)^(case|test|query)").is_match(name))
    {
        let [_, test] = &blocks[..] else {
            return None;
        };
        parts.pop();
        parts.push(LayoutPart::Tests {
            count,
            parts: parts_of(test)?,
        });
    }
    Some(parts)
}

/// Returns `None` for a line of prose.
fn read_row(line: &str) -> Option<BlockRow> {
    let piece = regex!(r"^\s*(?:([A-Za-z]+\d?)((?:_(?:\{[^{}]*\}|\d+|[A-Za-z]))*)|[…⋮:.]+)");
    let mut row = BlockRow {
        symbols: Vec::new(),
        has_dots: false,
    };
    let mut rest = line.trim();
    while !rest.is_empty() {
        let found = piece.captures(rest)?;
        rest = &rest[found[0].len()..];
        let Some(name) = found.get(1) else {
            row.has_dots = true;
            continue;
        };
        let subscripts = found[2].split('_').skip(1);
        row.symbols.push(Symbol {
            name: name.as_str().to_owned(),
            subscripts: subscripts
                .map(|it| it.trim_matches(['{', '}']).to_owned())
                .collect(),
        });
    }
    let long_words = row
        .symbols
        .iter()
        .filter(|it| it.name.len() > 3 && it.subscripts.is_empty());
    if long_words.count() > 0 {
        None
    } else {
        Some(row)
    }
}

fn parts_of(rows: &[BlockRow]) -> Option<Vec<LayoutPart>> {
    let mut parts = Vec::new();
    let mut rest = rows;
    while let Some(first) = rest.first() {
        let is_alike = |row: &&BlockRow| {
            row.symbols
                .first()
                .is_none_or(|it| Some(&it.name) == first.symbols.first().map(|it| &it.name))
        };
        let (run, later) = rest.split_at(rest.iter().take_while(is_alike).count());
        rest = later;
        let last = run.last()?;
        parts.push(if run.iter().any(|row| row.symbols.is_empty()) {
            repeated(first, last)?
        } else if let [_] = run {
            single(first)?
        } else {
            return None;
        });
    }
    Some(parts)
}

fn single(row: &BlockRow) -> Option<LayoutPart> {
    let (first, last) = (row.symbols.first()?, row.symbols.last()?);
    if !row.has_dots {
        let names = row.symbols.iter().map(|it| {
            [std::slice::from_ref(&it.name), &it.subscripts]
                .concat()
                .join("_")
        });
        return Some(LayoutPart::Words(names.collect()));
    }
    if row.symbols.iter().any(|symbol| symbol.name != first.name) {
        return None;
    }
    Some(LayoutPart::List {
        name: first.name.clone(),
        count: count(first, last, 0)?,
    })
}

fn repeated(first: &BlockRow, last: &BlockRow) -> Option<LayoutPart> {
    let (start, end) = (first.symbols.first()?, last.symbols.last()?);
    if !first.has_dots {
        let names = first.symbols.iter().map(|symbol| symbol.name.clone());
        return Some(LayoutPart::Rows {
            names: names.collect(),
            count: count(start, end, 0)?,
        });
    }
    Some(LayoutPart::Grid {
        name: start.name.clone(),
        rows: count(start, end, 0)?,
        columns: count(start, end, 1)?,
    })
}

/// Returns how many values a subscript takes from one symbol to another.
fn count(first: &Symbol, last: &Symbol, subscript: usize) -> Option<String> {
    let end = last.subscripts.get(subscript)?;
    match first.subscripts.get(subscript)?.as_str() {
        "0" => Some(format!("{end}+1")),
        "1" => Some(end.clone()),
        "2" => Some(format!("{end}-1")),
        _ => None,
    }
}
