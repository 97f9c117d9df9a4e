//! Examples in a table: a row each, or on its side, a column each.

use super::Example;
use super::lines::{Kind, Line};
use super::samples;
use crate::text::regex;
use crate::value::{Value, read_value};
use anyhow::{Context, Result, ensure};

/// A cell's text, and its line.
type Cell<'a> = (&'a str, usize);

struct Table<'a> {
    /// It comes straight after a heading such as "입출력 예".
    is_announced: bool,
    /// Each starts with its header. The result's is the last.
    columns: Vec<Vec<Cell<'a>>>,
}

pub fn examples(lines: &[Line]) -> Result<Vec<Example>> {
    let mut tables: Vec<Table> = Vec::new();
    let (mut rows, mut is_announced): (Vec<Vec<Cell>>, bool) = (Vec::new(), false);
    let end = Line::edge(0);
    for line in lines.iter().chain([&end]) {
        match &line.kind {
            Kind::Row(cells) => {
                rows.push(cells.iter().map(|cell| (&**cell, line.number)).collect())
            }
            Kind::Text if line.words().is_empty() => {}
            other => {
                tables.extend(Table::of(std::mem::take(&mut rows), is_announced));
                if *other != Kind::Edge {
                    is_announced = line.announces_examples();
                }
            }
        }
    }
    if tables.iter().any(|table| table.is_announced) {
        tables.retain(|table| table.is_announced);
    }
    let found: Result<Vec<_>> = tables.iter().map(Table::examples).collect();
    Ok(found?.into_iter().flatten().collect())
}

fn is_result(header: &str) -> bool {
    regex!(concat!(
        r"(?i)^(result|return|answer|output|expected",
        r"|출력|결과|결괏값|반환|기댓값|정답)[\w ]*(값|\(.*\))?$",
    ))
    .is_match(header)
        || samples::is_output_heading(header)
}

impl<'a> Table<'a> {
    /// `None` if the rows are not examples.
    fn of(rows: Vec<Vec<Cell<'a>>>, is_announced: bool) -> Option<Table<'a>> {
        let [header, _, ..] = &rows[..] else {
            return None;
        };
        let is_on_its_side = !header.iter().any(|cell| is_result(cell.0))
            && rows.last()?.first().is_some_and(|cell| is_result(cell.0));
        let mut columns: Vec<Vec<Cell>> = if is_on_its_side {
            let has_title = !header.get(1).is_some_and(|cell| {
                cell.0.starts_with(['[', '"']) || cell.0.parse::<f64>().is_ok()
            });
            rows[usize::from(has_title)..].to_vec()
        } else {
            let cell = |row: &Vec<Cell<'a>>, index: usize| {
                row.get(index)
                    .copied()
                    .unwrap_or(("", row.first().map_or(0, |cell| cell.1)))
            };
            (0..header.len())
                .map(|index| rows.iter().map(|row| cell(row, index)).collect())
                .collect()
        };
        let is_numbering = |column: &[Cell]| {
            let counts_up = (1..).zip(&column[1..]).all(|(number, cell)| {
                cell.0
                    .trim_start_matches(|symbol: char| !symbol.is_ascii_digit())
                    == number.to_string()
            });
            counts_up
                && regex!(concat!(
                    r"(?i)^(|#|no\.?|example|case|test",
                    r"|예[제시]?|번호|순번|입출력 *예|테스트.*)( *번호)?$",
                ))
                .is_match(column[0].0)
        };
        columns.retain(|column| {
            column.len() > 1
                && !is_numbering(column)
                && !regex!(r"(?i)^(설명|비고|해설|explanation)$").is_match(column[0].0)
        });
        let are_names = columns
            .iter()
            .all(|column| regex!(r"^[A-Za-z_]\w*$").is_match(column[0].0));
        let last = columns
            .iter()
            .rposition(|column| is_result(column[0].0))
            .or(columns
                .len()
                .checked_sub(1)
                .filter(|_| is_announced && are_names))?;
        columns.truncate(last + 1);
        (last > 0).then_some(Table {
            is_announced,
            columns,
        })
    }

    fn examples(&self) -> Result<Vec<Example>> {
        let Some((results, arguments)) = self.columns.split_last() else {
            return Ok(Vec::new());
        };
        if let ([inputs], true) = (arguments, samples::is_output_heading(results[0].0)) {
            return Ok(inputs
                .iter()
                .zip(results)
                .skip(1)
                .map(|(input, output)| Example::of_text(input.0, output.0))
                .collect());
        }
        let names: Vec<String> = arguments
            .iter()
            .map(|column| column[0].0.to_owned())
            .collect();
        let columns: Vec<Vec<Value>> = self
            .columns
            .iter()
            .map(|column| values(column))
            .collect::<Result<_>>()?;
        let example = |(index, (_, line)): (usize, &Cell)| {
            let row: Option<Vec<Value>> = columns
                .iter()
                .map(|column| column.get(index).cloned())
                .collect();
            let example = row
                .and_then(|mut row| Some((row.pop()?, row)))
                .context("a cell is missing");
            example
                .and_then(|(result, row)| Example::of_call(names.clone(), row, result))
                .with_context(|| format!("line {line}"))
        };
        results[1..].iter().enumerate().map(example).collect()
    }
}

/// If one cell is unquoted text, then `123` in the same column is text too.
fn values(column: &[Cell]) -> Result<Vec<Value>> {
    let read = |&(text, line): &Cell| {
        ensure!(
            !text.is_empty(),
            "line {line}: the cell under `{}` is empty",
            column[0].0
        );
        let is_grouped = regex!(r"^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$").is_match(text);
        match read_value(
            &if is_grouped {
                text.replace(',', "")
            } else {
                text.to_owned()
            },
            line,
        ) {
            Ok(Value::Word(_)) => Ok(None),
            Err(_) if !text.starts_with(['[', '{', '"', '“']) => Ok(None),
            read => read.map(Some),
        }
    };
    let cells: Vec<Option<Value>> = column[1..].iter().map(read).collect::<Result<_>>()?;
    let is_text = cells.contains(&None);
    let settle = |(value, cell): (Option<Value>, &Cell)| {
        value
            .filter(|value| !is_text || matches!(value, Value::Str(_)))
            .unwrap_or_else(|| Value::Str(cell.0.to_owned()))
    };
    Ok(cells.into_iter().zip(&column[1..]).map(settle).collect())
}
