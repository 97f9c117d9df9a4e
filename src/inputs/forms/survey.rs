//! What is collected by walking a form, or one of its values.

use crate::inputs::Bounds;
use crate::inputs::generate::Shape;
use std::collections::BTreeSet;

/// The lengths and shapes of a form and of all the forms inside it.
#[derive(Default)]
pub struct Survey<'a> {
    pub lengths: Vec<&'a Bounds>,
    pub shapes: BTreeSet<Shape>,
}

/// A declared length, and what it is in one value.
#[derive(PartialEq)]
pub struct SeenLength<'a> {
    pub declared: &'a Bounds,
    pub count: usize,
    /// Whether the true length may be greater, as when a graph's last vertices have no edges.
    pub is_lower_bound: bool,
}

impl<'a> SeenLength<'a> {
    /// Notes the length, unless it repeats the last one, as the rows of a grid do.
    pub(super) fn note(declared: &'a Bounds, count: usize, lengths: &mut Vec<SeenLength<'a>>) {
        let seen = SeenLength {
            declared,
            count,
            is_lower_bound: false,
        };
        if declared.exact().is_some() && lengths.last() != Some(&seen) {
            lengths.push(seen);
        }
    }
}
