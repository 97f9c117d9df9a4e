//! Finds which list a clause calls sorted or distinct.

use super::Predicates;
use crate::import::constraints::fact::{Fact, Place, Property, Quantity, Term};
use crate::import::constraints::grid;
use crate::import::constraints::inputs::Inputs;
use crate::import::constraints::read::phrases::Meaning;
use crate::import::constraints::read::subject::Subject;
use crate::inputs::{Comparison, PathStep};
use std::collections::BTreeSet;

impl Predicates {
    /// Finds the list that is sorted or distinct, and the column that is so, if it is only one.
    pub(super) fn list_and_column(
        &self,
        subject: &Subject,
        inputs: &Inputs,
    ) -> Option<(Place, Option<usize>)> {
        let key = self.objects.iter().find_map(|object| match object {
            (Meaning::By, Term::Of(Quantity::Value(key))) => Some(key),
            _ => None,
        });
        let place = key.unwrap_or(subject.place());
        let parameter = Place::parameter(place.root());
        match place.parent() {
            // As in "the integers in each row".
            None if inputs.has_items(&place.items())
                && self.has(Meaning::Numeric)
                && self.has(Meaning::Each) =>
            {
                Some((place.items(), None))
            }
            // Of a whole grid, it could mean the rows, the columns or all the cells.
            None if grid::has_grid_dimensions(place, inputs) => None,
            Some((list, PathStep::EachItem))
                if list == parameter
                    && subject.is_by_word
                    && grid::has_grid_dimensions(&list, inputs) =>
            {
                None
            }
            None if inputs.has_length(place) => Some((place.clone(), None)),
            None => None,
            Some((row, PathStep::Field(column))) => Some((row.parent()?.0, Some(column))),
            // "`rows[i]` is sorted" is about each row, and "the items of `rows` are" about all.
            Some(_)
                if inputs.has_items(place)
                    && !subject.is_by_word
                    && (!self.has(Meaning::Distinct)
                        || self.has(Meaning::MadeOf)
                        || self.has(Meaning::Strictly)) =>
            {
                Some((place.clone(), None))
            }
            Some((list, PathStep::EachItem)) => Some((list, None)),
        }
    }

    pub(super) fn distinct(
        &self,
        subject: &Subject,
        all: &[Subject],
        inputs: &Inputs,
    ) -> Option<Vec<Fact>> {
        let is_single = |it: &Subject| it.place().is_parameter() && !inputs.has_items(it.place());
        let is_column = |it: &Subject| matches!(it.place().parent(), Some((_, PathStep::Field(_))));
        if all.len() > 1
            && (all.iter().all(is_single) || all.iter().all(is_column))
            && !subject.is_by_word
        {
            let others = all.iter().take_while(|other| *other != subject);
            let differs = |other: &Subject| {
                Fact::Compare(other.to_term(), Comparison::Unequal, subject.to_term())
            };
            return Some(others.map(differs).collect());
        }
        let (list, column) = self.list_and_column(subject, inputs)?;
        // Nothing can declare that values differ across lists, or across the rows of a grid.
        let is_cell = subject.place().0[1..] == [PathStep::EachItem, PathStep::EachItem];
        let is_across_rows = is_cell && !subject.is_by_word;
        let is_across_lists =
            all.len() > 1 && !self.has(Meaning::Each) && !share_an_item(all, inputs);
        if is_across_rows || is_across_lists {
            return None;
        }
        Some(vec![Fact::Is(list, Property::Distinct(column))])
    }
}

/// Returns whether two of these lists have an item in common in some example.
fn share_an_item(lists: &[Subject], inputs: &Inputs) -> bool {
    let [first, second] = [0, 1].map(|index| inputs.by_case(&inputs.leaf(lists[index].place())));
    let mut cases = first.iter().zip(&second);
    cases.any(|(first, second)| {
        let seen: BTreeSet<String> = first.iter().map(|it| it.to_string()).collect();
        second.iter().any(|item| seen.contains(&item.to_string()))
    })
}
