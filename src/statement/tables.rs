//! Finds examples in a table, as Programmers gives them.
//!
//! Usually each example is a row, and there is a column for each argument and one for the result.
//! A table may also lie *sideways*, with a row for each of those and a column for each example.

use super::lines::{Line, LineKind};
use super::{Example, headed};
use crate::text::regex;
use crate::value::{Value, read_value};
use anyhow::{Context, Result, bail};

#[derive(Clone, Copy)]
struct Cell<'a> {
    text: &'a str,
    line_number: usize,
}

type Row<'a> = Vec<Cell<'a>>;

/// One argument, or the result, with its value in each example.
struct Column<'a> {
    header: &'a str,
    cells: Vec<Cell<'a>>,
}

struct Table<'a> {
    /// It comes straight after a heading such as "입출력 예".
    is_announced: bool,
    arguments: Vec<Column<'a>>,
    result: Column<'a>,
}

pub fn examples(lines: &[Line]) -> Result<Vec<Example>> {
    let mut tables = find_tables(lines);
    // Where the statement says which table has the examples, the others only explain.
    if tables.iter().any(|table| table.is_announced) {
        tables.retain(|table| table.is_announced);
    }
    let mut examples = Vec::new();
    for table in tables {
        examples.extend(table.examples()?);
    }
    Ok(examples)
}

fn find_tables(lines: &[Line]) -> Vec<Table<'_>> {
    let mut tables = Vec::new();
    let mut rows: Vec<Row> = Vec::new();
    let mut is_announced = false;
    for line in lines {
        match &line.kind {
            LineKind::Row(cells) => {
                rows.push(
                    cells
                        .iter()
                        .map(|text| Cell {
                            text,
                            line_number: line.number,
                        })
                        .collect(),
                );
            }
            LineKind::Text if line.words().is_empty() => {}
            kind => {
                tables.extend(Table::from_rows(&rows, is_announced));
                rows.clear();
                if *kind != LineKind::Boundary {
                    is_announced = line.announces_examples();
                }
            }
        }
    }
    tables.extend(Table::from_rows(&rows, is_announced));
    tables
}

impl<'a> Table<'a> {
    /// Returns `None` if the rows are not examples.
    fn from_rows(rows: &[Row<'a>], is_announced: bool) -> Option<Table<'a>> {
        if rows.len() < 2 {
            return None;
        }
        let mut columns = if lies_sideways(rows) {
            sideways_columns(rows)
        } else {
            upright_columns(rows)
        };
        columns.retain(|column| {
            !column.cells.is_empty() && !column.is_numbering() && !column.is_remarks()
        });

        // Where no header says "result", a table of examples has it last.
        let all_are_names = columns
            .iter()
            .all(|column| regex!(r"^[A-Za-z_]\w*$").is_match(column.header));
        match columns
            .iter()
            .rposition(|column| is_header_of_result(column.header))
        {
            Some(result_index) => columns.truncate(result_index + 1),
            None if is_announced && all_are_names => {}
            None => return None,
        }
        let result = columns.pop()?;
        if columns.is_empty() {
            return None;
        }
        Some(Table {
            is_announced,
            arguments: columns,
            result,
        })
    }

    fn examples(&self) -> Result<Vec<Example>> {
        if let [inputs] = &self.arguments[..]
            && headed::is_heading_of_example_output(self.result.header)
        {
            let pairs = inputs.cells.iter().zip(&self.result.cells);
            return Ok(pairs
                .map(|(input, output)| Example::for_program(input.text, output.text))
                .collect());
        }
        let names: Vec<String> = self
            .arguments
            .iter()
            .map(|column| column.header.to_owned())
            .collect();
        let argument_columns: Vec<Vec<Value>> = self
            .arguments
            .iter()
            .map(Column::values)
            .collect::<Result<_>>()?;
        let mut examples = Vec::new();
        for (index, result) in self.result.values()?.into_iter().enumerate() {
            let line = format!("line {}", self.result.cells[index].line_number);
            let mut arguments = Vec::new();
            for column in &argument_columns {
                match column.get(index) {
                    Some(argument) => arguments.push(argument.clone()),
                    None => bail!("{line}: a cell is missing"),
                }
            }
            examples.push(Example::for_function(names.clone(), arguments, result).context(line)?);
        }
        Ok(examples)
    }
}

fn is_header_of_result(header: &str) -> bool {
    let pattern = regex!(
        r"(?ix)
        ^ (result|return|answer|output|expected|출력|결과|결괏값|반환|기댓값|정답)
        [\w\x20]* (값|\(.*\))? $                 # as in `return value`, `결과 값` or `result(int)`
        "
    );
    pattern.is_match(header) || headed::is_heading_of_example_output(header)
}

/// Says whether each example is a column. A table lies sideways if the result is named at the start
/// of its last row, and not in its first.
fn lies_sideways(rows: &[Row]) -> bool {
    let first_row_names_result = rows[0].iter().any(|cell| is_header_of_result(cell.text));
    let last_row = &rows[rows.len() - 1];
    !first_row_names_result
        && last_row
            .first()
            .is_some_and(|cell| is_header_of_result(cell.text))
}

fn sideways_columns<'a>(rows: &[Row<'a>]) -> Vec<Column<'a>> {
    // The first row is a title, such as "name, value", unless it holds a value itself.
    let starts_with_value = rows[0]
        .get(1)
        .is_some_and(|cell| cell.text.starts_with(['[', '"']) || cell.text.parse::<f64>().is_ok());
    let rows = if starts_with_value { rows } else { &rows[1..] };
    let mut columns = Vec::new();
    for row in rows {
        if let Some((header, cells)) = row.split_first() {
            columns.push(Column {
                header: header.text,
                cells: cells.to_vec(),
            });
        }
    }
    columns
}

fn upright_columns<'a>(rows: &[Row<'a>]) -> Vec<Column<'a>> {
    let mut columns = Vec::new();
    for (index, header) in rows[0].iter().enumerate() {
        let cells = rows[1..]
            .iter()
            .map(|row| cell_or_blank(row, index))
            .collect();
        columns.push(Column {
            header: header.text,
            cells,
        });
    }
    columns
}

fn cell_or_blank<'a>(row: &Row<'a>, index: usize) -> Cell<'a> {
    match row.get(index) {
        Some(cell) => *cell,
        None => Cell {
            text: "",
            line_number: row.first().map_or(0, |cell| cell.line_number),
        },
    }
}

impl Column<'_> {
    /// Says whether this only numbers the examples, as 1, 2, 3 or #1, #2, #3 do.
    fn is_numbering(&self) -> bool {
        let header = regex!(
            r"(?i)^(|#|no\.?|example|case|test|예[제시]?|번호|순번|입출력 *예|테스트.*)( *번호)?$"
        );
        let counts_up = (1..).zip(&self.cells).all(|(number, cell)| {
            cell.text
                .trim_start_matches(|symbol: char| !symbol.is_ascii_digit())
                == number.to_string()
        });
        counts_up && header.is_match(self.header)
    }

    fn is_remarks(&self) -> bool {
        matches!(
            self.header.to_lowercase().as_str(),
            "설명" | "비고" | "해설" | "explanation"
        )
    }

    /// Reads the cells as values. If one cell is unquoted text, then `123` in the same column is
    /// text too.
    fn values(&self) -> Result<Vec<Value>> {
        let mut values = Vec::new();
        for cell in &self.cells {
            if cell.text.is_empty() {
                bail!(
                    "line {}: the cell under `{}` is empty",
                    cell.line_number,
                    self.header
                );
            }
            values.push(read_cell(cell)?);
        }
        if values.iter().any(|value| matches!(value, Value::Word(_))) {
            for (value, cell) in values.iter_mut().zip(&self.cells) {
                if !matches!(value, Value::Str(_)) {
                    *value = Value::Str(cell.text.to_owned());
                }
            }
        }
        Ok(values)
    }
}

/// Reads a cell as a value, or else as unquoted text. A broken list or string is an error.
fn read_cell(cell: &Cell) -> Result<Value> {
    let has_thousands_commas = regex!(r"^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$").is_match(cell.text);
    let text = if has_thousands_commas {
        cell.text.replace(',', "")
    } else {
        cell.text.to_owned()
    };
    match read_value(&text, cell.line_number) {
        Err(_) if !text.starts_with(['[', '{', '"', '“']) => Ok(Value::Word(text)),
        read => read,
    }
}
