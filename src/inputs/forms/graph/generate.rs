//! Generates a graph: a spanning tree of some shape, then the other edges, then the labels.
//!
//! Until the labels are shuffled, every edge of an acyclic graph goes from a lower vertex to a
//! higher one.

use super::edges::{Edge, Ends, UsedPairs, pairs_by_distance};
use super::{GraphForm, GraphOptions};
use crate::inputs::generate::{Generator, Shape};

pub fn generate(form: &GraphForm, generator: &mut Generator) -> Option<Vec<Edge>> {
    let vertices = generator.length(&form.vertices)?;
    let possible = form.possible_edges(vertices)?;
    let count = match &form.edges {
        Some(edges) => generator.size_within(edges, possible)?,
        None => possible.max,
    };
    let count = usize::try_from(count).ok()?;
    generator.reserve(vertices.max(count.saturating_mul(2)))?;

    let shape = generator.shape_or_any_of(&[Shape::Path, Shape::Star]);
    let mut pairs = Pairs {
        chosen: Vec::new(),
        used: UsedPairs::new(form.is_two_way()),
        count,
    };
    if form.options.binary && !is_deep(shape) {
        pairs.add_binary_tree(vertices, shape, generator);
    } else if form.is_connected() || form.is_forest() || is_deep(shape) || shape == Shape::Star {
        pairs.add_spanning_tree(vertices, shape, generator);
    }
    if is_deep(shape) {
        // Short edges keep the graph deep.
        pairs.add(pairs_by_distance(vertices));
    }
    pairs.add_at_random(vertices, form.is_two_way(), generator);

    let mut pairs = pairs.chosen;
    let mut labels: Vec<usize> = (0..vertices).collect();
    match shape {
        Shape::Ascending => {}
        Shape::Descending => labels.reverse(),
        _ => scramble(&mut pairs, &mut labels, &form.options, generator),
    }
    let mut pairs = pairs.into_iter();
    let outer_index = generator.scope.index;
    generator.sequence(count, |generator| {
        // A graph is no list, so `index()` in its weight is still that of the list around it.
        generator.scope.index = outer_index;
        let weight = match &form.options.weight {
            Some(weight) => Some(weight.rules().generate(generator)?),
            None => None,
        };
        let ends = pairs.next()?.map(|vertex| labels[vertex]);
        Some(Edge { ends, weight })
    })
}

fn is_deep(shape: Shape) -> bool {
    matches!(shape, Shape::Path | Shape::Ascending | Shape::Descending)
}

fn scramble(
    pairs: &mut [Ends],
    labels: &mut [usize],
    options: &GraphOptions,
    generator: &mut Generator,
) {
    // Solutions start from the first vertex, so half of the time it stays the end of a path.
    let kept = usize::from(generator.random.bool() || generator.wants_length() || options.binary);
    generator
        .random
        .shuffle(labels.get_mut(kept..).unwrap_or_default());
    generator.random.shuffle(pairs);
    if !options.directed {
        for ends in pairs {
            generator.random.shuffle(ends);
        }
    }
}

/// The edges so far. Adding stops once there are `count` of them.
struct Pairs {
    chosen: Vec<Ends>,
    used: UsedPairs,
    count: usize,
}

impl Pairs {
    fn add(&mut self, mut candidates: impl Iterator<Item = Ends>) {
        while self.chosen.len() < self.count
            && let Some(ends) = candidates.next()
        {
            if self.used.insert(ends) {
                self.chosen.push(ends);
            }
        }
    }

    fn add_spanning_tree(&mut self, vertices: usize, shape: Shape, generator: &mut Generator) {
        self.add((1..vertices).map(|vertex| match shape {
            Shape::Star => [0, vertex],
            _ if is_deep(shape) => [vertex - 1, vertex],
            _ => [generator.random.usize(..vertex), vertex],
        }));
    }

    /// Hangs each vertex in a free place. The nearest thing to a star is a complete tree.
    fn add_binary_tree(&mut self, vertices: usize, shape: Shape, generator: &mut Generator) {
        let mut free_places = vec![0, 0];
        self.add((1..vertices).map(|vertex| {
            if shape == Shape::Star {
                return [(vertex - 1) / 2, vertex];
            }
            let parent = free_places.swap_remove(generator.random.usize(..free_places.len()));
            free_places.extend([vertex, vertex]);
            [parent, vertex]
        }));
    }

    fn add_at_random(&mut self, vertices: usize, is_two_way: bool, generator: &mut Generator) {
        // Generating and rejecting would take too long to fill a dense graph.
        if self.count > vertices.saturating_mul(vertices) / 4 {
            let mut all: Vec<Ends> = pairs_by_distance(vertices).collect();
            if is_two_way {
                all.extend(pairs_by_distance(vertices).map(|[from, to]| [to, from]));
            }
            generator.random.shuffle(&mut all);
            return self.add(all.into_iter());
        }
        self.add(std::iter::repeat_with(|| {
            let mut ends = [
                generator.random.usize(..vertices),
                generator.random.usize(..vertices),
            ];
            if !is_two_way {
                ends.sort();
            }
            ends
        }));
    }
}
