//! Finds examples in a table, as Programmers gives them.
//!
//! Usually each example is a row, and there is a column for each argument and one for the result. A
//! table may also lie sideways, with a row for each of those and a column for each example.

use super::Example;
use crate::cases::Quoting;
use crate::import::document::{Line, LineKind, SampleHeading, SampleStream};
use crate::text::regex;
use crate::value::{Value, read_value};
use anyhow::{Context, Result, bail};

#[derive(Clone, Copy)]
struct TableCell<'a> {
    text: &'a str,
    line_number: usize,
}

type TableRow<'a> = Vec<TableCell<'a>>;

/// One argument, or the result, with its value in each example.
struct Column<'a> {
    header: &'a str,
    cells: Vec<TableCell<'a>>,
}

/// Where a table stands in the statement.
#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    /// Straight after a heading such as "입출력 예".
    Announced,
    /// In an explanation, where a table holds no examples.
    InExplanation,
    Elsewhere,
}

struct ExampleTable<'a> {
    arguments: Vec<Column<'a>>,
    result: Column<'a>,
}

/// Some rows that follow one another.
struct Block<'a> {
    placement: Placement,
    rows: Vec<TableRow<'a>>,
}

/// Returns the examples of the tables that are placed so.
pub fn examples(lines: &[Line], placement: Placement) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    let blocks = find_blocks(lines);
    let first = blocks.iter().find(|block| block.placement == placement);
    for block in &blocks {
        // A later example may have a table of its own, below the explanation of an earlier one.
        let is_like_first = block.placement == Placement::InExplanation
            && first.is_some_and(|first| have_same_text(&first.rows[0], &block.rows[0]));
        if block.placement != placement && !is_like_first {
            continue;
        }
        for rows in split_stacked(&block.rows) {
            if let Some(table) = ExampleTable::from_rows(rows, placement) {
                examples.extend(table.examples()?);
            }
        }
    }
    Ok(examples)
}

fn find_blocks(lines: &[Line]) -> Vec<Block<'_>> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut placement = Placement::Elsewhere;
    let mut is_in_explanation = false;
    // The line above, not counting blank ones.
    let mut above = &LineKind::Text;
    let mut has_text_since_last_row = true;
    for line in lines {
        match &line.kind {
            LineKind::Row(cells) => {
                let line_number = line.number;
                let row: TableRow = cells
                    .iter()
                    .map(|text| TableCell { text, line_number })
                    .collect();
                // A page may close its table too early, and leave the last rows outside it.
                let is_stray = !has_text_since_last_row && row.iter().all(holds_a_value);
                match blocks.last_mut() {
                    Some(block) if is_stray || matches!(above, LineKind::Row(_)) => {
                        block.rows.push(row)
                    }
                    _ => blocks.push(Block {
                        placement,
                        rows: vec![row],
                    }),
                }
                has_text_since_last_row = false;
            }
            LineKind::Text if line.words().is_empty() => continue,
            LineKind::Boundary => {}
            LineKind::Text | LineKind::Code => {
                has_text_since_last_row = true;
                if line.starts_explanation() {
                    is_in_explanation = true;
                } else if line.announces_examples() && !line.words().contains('#') {
                    // Programmers numbers the parts of its explanation as "입출력 예 #1".
                    is_in_explanation = false;
                }
                placement = if is_in_explanation {
                    Placement::InExplanation
                } else if line.announces_examples() {
                    Placement::Announced
                } else {
                    Placement::Elsewhere
                };
            }
        }
        above = &line.kind;
    }
    blocks
}

/// Returns whether a cell is a value that no header would be.
fn holds_a_value(cell: &TableCell) -> bool {
    cell.text.starts_with(['[', '{', '"', '“'])
        || cell.text.parse::<f64>().is_ok_and(f64::is_finite)
        || matches!(cell.text, "true" | "false")
}

/// Splits rows into the tables that they are. Pasted text has nothing between two tables but a
/// blank line, so a sideways one ends with its result, and an upright one where its header repeats.
fn split_stacked<'a, 'b>(rows: &'b [TableRow<'a>]) -> Vec<&'b [TableRow<'a>]> {
    if lies_sideways(rows) {
        return rows
            .split_inclusive(|row| row.first().is_some_and(|cell| is_result_header(cell.text)))
            .collect();
    }
    rows.chunk_by(|_, row| !have_same_text(row, &rows[0]))
        .collect()
}

fn have_same_text(a: &TableRow, b: &TableRow) -> bool {
    a.iter()
        .map(|cell| cell.text)
        .eq(b.iter().map(|cell| cell.text))
}

impl<'a> ExampleTable<'a> {
    /// Returns `None` if the rows are not examples.
    fn from_rows(rows: &[TableRow<'a>], placement: Placement) -> Option<ExampleTable<'a>> {
        if rows.len() < 2 {
            return None;
        }
        let mut columns = if lies_sideways(rows) {
            sideways_columns(rows)
        } else {
            upright_columns(rows)
        };
        columns.retain(|column| {
            !column.cells.is_empty() && !column.is_numbering() && !column.is_explanation()
        });

        // Where no header says "result", a table of examples has it last.
        let all_are_names = columns.iter().all(|column| {
            column
                .header
                .starts_with(|first: char| first.is_alphabetic() || first == '_')
        });
        match columns
            .iter()
            .rposition(|column| is_result_header(column.header))
        {
            Some(result_index) => columns.truncate(result_index + 1),
            None if placement == Placement::Announced && all_are_names => {}
            None => return None,
        }
        let result = columns.pop()?;
        if columns.is_empty() {
            return None;
        }
        Some(ExampleTable {
            arguments: columns,
            result,
        })
    }

    /// Returns how the table writes its strings, if it has any.
    fn quoting(&self) -> Option<Quoting> {
        let mut quoting = None;
        for column in self.arguments.iter().chain([&self.result]) {
            for cell in &column.cells {
                if cell.text.contains(['"', '“', '\'']) {
                    return Some(Quoting::Quoted);
                }
                if matches!(read_cell(cell), Ok(Value::Word(_))) {
                    quoting = Some(Quoting::Unquoted);
                }
            }
        }
        quoting
    }

    fn examples(&self) -> Result<Vec<Example>> {
        if let [inputs] = &self.arguments[..]
            && is_sample_output(self.result.header)
        {
            let pairs = inputs.cells.iter().zip(&self.result.cells);
            return Ok(pairs
                .map(|(input, output)| Example::for_program(input.text, output.text))
                .collect());
        }
        let names: Vec<String> = self
            .arguments
            .iter()
            .map(|column| column.name().to_owned())
            .collect();
        let argument_columns: Vec<Vec<Value>> = self
            .arguments
            .iter()
            .map(Column::values)
            .collect::<Result<_>>()?;
        let strings = self.quoting();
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
            let example = Example::for_function(names.clone(), arguments, result).context(line)?;
            examples.push(Example { strings, ..example });
        }
        Ok(examples)
    }
}

fn is_sample_output(header: &str) -> bool {
    SampleHeading::read(header)
        .is_some_and(|it| it.stream == SampleStream::Output && it.is_numbered_or_named)
}

fn is_result_header(header: &str) -> bool {
    let pattern = regex!(
        r"(?ix)
        ^ (result|return|answer|output|expected|출력|결과|결괏값|반환|기댓값|정답)
        [\w\x20]* (값|\(.*\))? $                 # as in `return value`, `결과 값` or `result(int)`
        "
    );
    pattern.is_match(header) || is_sample_output(header)
}

/// Returns whether each example is a column. A table lies sideways if the result is named at the
/// start of its last row, and not in its first.
fn lies_sideways(rows: &[TableRow]) -> bool {
    let first_row_names_result = rows[0].iter().any(|cell| is_result_header(cell.text));
    let last_row = &rows[rows.len() - 1];
    !first_row_names_result
        && last_row
            .first()
            .is_some_and(|cell| is_result_header(cell.text))
}

fn sideways_columns<'a>(rows: &[TableRow<'a>]) -> Vec<Column<'a>> {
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

fn upright_columns<'a>(rows: &[TableRow<'a>]) -> Vec<Column<'a>> {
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

fn cell_or_blank<'a>(row: &TableRow<'a>, index: usize) -> TableCell<'a> {
    match row.get(index) {
        Some(cell) => *cell,
        None => TableCell {
            text: "",
            line_number: row.first().map_or(0, |cell| cell.line_number),
        },
    }
}

impl Column<'_> {
    /// Returns the parameter's name, which a header such as "개수(count)" has in brackets.
    fn name(&self) -> &str {
        let pattern = regex!(r"^[^A-Za-z(]*\( *(?<name>[A-Za-z_]\w*) *\)$");
        match pattern
            .captures(self.header)
            .and_then(|found| found.name("name"))
        {
            Some(name) => name.as_str(),
            None => self.header,
        }
    }

    /// Returns whether this only numbers the examples, as 1, 2, 3 or #1, #2, #3 do.
    fn is_numbering(&self) -> bool {
        let header = regex!(
            r"(?i)^(|#|no\.?|example|case|test|예[제시]?|번호|순번|입출력 *예|테스트.*)( *번호)?$"
        );
        let counts_up = (1..).zip(&self.cells).all(|(number, cell)| {
            cell.text
                .trim_start_matches(|ch: char| !ch.is_ascii_digit())
                == number.to_string()
        });
        counts_up && header.is_match(self.header)
    }

    fn is_explanation(&self) -> bool {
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
fn read_cell(cell: &TableCell) -> Result<Value> {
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
