//! What is collected by walking a form, or one of its values.

use crate::inputs::Bounds;
use crate::inputs::generate::Shape;
use std::collections::BTreeSet;

/// What a form and those inside it have in all.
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
    /// The true length may be greater, as where a graph's last vertices have no edges.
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
