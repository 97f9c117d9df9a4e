//! Moves a form into another scope, by looking up again the names that it refers to.

use super::{Field, Form, ListForm, RecordForm};
use crate::inputs::{Bounds, Expression, SymbolTable};

impl Form {
    /// Returns this form with its names bound to those in `names`, or `None` if one is not in
    /// scope. Conditions on the fields of its records are not carried over, so list them first.
    pub fn rebound(&self, names: &mut SymbolTable) -> Option<Form> {
        let mut form = self.clone();
        form.rebind(names)?;
        Some(form)
    }

    fn rebind(&mut self, names: &mut SymbolTable) -> Option<()> {
        match self {
            Form::Literal(_) | Form::Pattern(_) => {}
            Form::Scalar(scalar) => rebind_bounds(&mut scalar.bounds, names)?,
            Form::Permutation(permutation) => rebind_bounds(&mut permutation.length, names)?,
            Form::List(list) => rebind_list(list, names)?,
            Form::BinaryTree(tree) => rebind_list(&mut tree.values, names)?,
            Form::Record(record) => *record = RecordForm::rebound(&record.fields, names)?,
            Form::Format(format) => {
                format.record = RecordForm::rebound(&format.record.fields, names)?;
            }
            Form::Parents(parents) => rebind_bounds(&mut parents.tree.vertices, names)?,
            Form::Choice(choice) => {
                for option in &mut choice.options {
                    option.rebind(names)?;
                }
            }
            Form::String(string) => {
                string.character.rebind(names)?;
                rebind_bounds(&mut string.length, names)?;
            }
            Form::ItemOf(item_of) => {
                let slot = names.slot_of(&item_of.list.text)?;
                item_of.list = names.whole(slot);
                item_of.item = names.item_form(slot)?.clone();
            }
            Form::Graph(graph) => {
                rebind_bounds(&mut graph.vertices, names)?;
                if let Some(edges) = &mut graph.edges {
                    rebind_bounds(edges, names)?;
                }
                if let Some(weight) = &mut graph.options.weight {
                    weight.rebind(names)?;
                }
            }
        }
        Some(())
    }
}

impl RecordForm {
    /// Builds a record from fields of another scope, as [`Form::rebound`] does for one form. Each
    /// field may also refer to those before it.
    pub fn rebound(fields: &[Field], names: &mut SymbolTable) -> Option<RecordForm> {
        let first_slot = names.next_slot();
        let rebound = fields.iter().map(|field| {
            let form = field.form.rebound(names)?;
            names.push(&field.name, &form);
            Some(Field::new(&field.name, form))
        });
        let rebound: Option<Vec<Field>> = rebound.collect();
        names.truncate(first_slot);
        Some(RecordForm::new(rebound?, first_slot))
    }
}

fn rebind_list(list: &mut ListForm, names: &mut SymbolTable) -> Option<()> {
    list.item.rebind(names)?;
    rebind_bounds(&mut list.length, names)
}

fn rebind_bounds(bounds: &mut Bounds, names: &SymbolTable) -> Option<()> {
    rebind_expression(&mut bounds.low, names)?;
    rebind_expression(&mut bounds.high, names)
}

fn rebind_expression(expression: &mut Expression, names: &SymbolTable) -> Option<()> {
    match expression {
        Expression::Number(_) | Expression::Index => {}
        Expression::Integer(name) | Expression::Length(name) => {
            *expression = names.measure(names.slot_of(&name.text)?)?;
        }
        Expression::Operation(left, _, right) => {
            rebind_expression(left, names)?;
            rebind_expression(right, names)?;
        }
        // Only a condition may use a total.
        Expression::Total(_) => return None,
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::declaration;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_rebound_form_equals_the_one_parsed_in_the_new_scope() {
        let form = "[{k: 1..=n, s: string('a', k..=len(a)), x: item_of(a), e: tree(k)}; n]";
        let old = declaration(&format!("n = 1..=9\na = [0..=3; n]\nf = {form}"));
        let new = declaration(&format!("z = 0\na = [5; 2..=4]\nn = 1..=2\nf = {form}"));
        let (expected, earlier) = new.entries().split_last().unwrap();
        let moved = &old.entries()[2].form;

        let mut names = SymbolTable::default();
        for entry in earlier {
            assert_eq!(moved.rebound(&mut names), None);
            names.push(&entry.name, &entry.form);
        }
        assert_eq!(moved.rebound(&mut names), Some(expected.form.clone()));
    }
}
