//! Guesses how often a symbol occurs in a grid, such as one start and one exit.

use crate::import::constraints::fact::{Fact, Place, Property};
use crate::import::constraints::grid;
use crate::import::constraints::inputs::{Inputs, Kind};
use crate::inputs::{Comparison, cells_of};
use crate::value::Value;

/// Maximum number of different symbols in a grid. More kinds of value than that are data.
const MAX_SYMBOLS: usize = 8;

/// Minimum total of cells for a symbol that occurs once to be taken as deliberate.
const MIN_EVIDENCE_CELLS: usize = 9;

/// Returns a fact for each symbol that is in every case: it occurs exactly once, or at least once.
fn shared_counts(inputs: &Inputs, parameter: &Place) -> Vec<Fact> {
    let is_plain = matches!(
        inputs.kind(&inputs.leaf(parameter)),
        Kind::Text | Kind::Integer | Kind::Bool
    );
    if !is_plain || !inputs.has_length(parameter) || inputs.kind(parameter) == Kind::Tree {
        return Vec::new();
    }
    let values = inputs.values(parameter).into_iter();
    let cases: Vec<Vec<Value>> = values.map(|value| cells_of(value, true)).collect();
    let mut symbols: Vec<&Value> = Vec::new();
    for cell in cases.iter().flatten() {
        if !symbols.contains(&cell) {
            symbols.push(cell);
        }
        if symbols.len() > MAX_SYMBOLS {
            return Vec::new();
        }
    }
    let has_evidence = cases.iter().map(Vec::len).sum::<usize>() >= MIN_EVIDENCE_CELLS;
    let mut facts = Vec::new();
    for symbol in symbols {
        let counts = cases
            .iter()
            .map(|cells| cells.iter().filter(|it| *it == symbol).count());
        let comparison = match (counts.clone().min(), counts.max()) {
            (Some(1), Some(1)) if has_evidence => Comparison::Equal,
            (Some(1..), _) => Comparison::AtLeast,
            _ => continue,
        };
        facts.push(Fact::Is(
            parameter.clone(),
            Property::Holds(symbol.clone(), comparison, 1),
        ));
    }
    facts
}

/// Returns the markers of a grid of letters: those that every case has exactly once.
pub fn markers(inputs: &Inputs, parameter: &Place) -> Vec<Fact> {
    let grids = inputs.values(parameter);
    if !grid::has_text_cells(parameter, inputs) || grids.iter().all(|it| *it == grids[0]) {
        return Vec::new();
    }
    let mut facts = shared_counts(inputs, parameter);
    facts.retain(|fact| match fact {
        Fact::Is(_, Property::Holds(symbol, Comparison::Equal, _)) => {
            symbol.as_char().is_some_and(char::is_uppercase)
        }
        _ => false,
    });
    facts
}
