//! Makes a graph legal again after an edit has lowered its number of vertices or of edges.

use super::GraphForm;
use super::edges::{self, Edge, Ends, UnionFind, UsedPairs};
use crate::inputs::Interval;
use crate::inputs::generate::Repairer;

pub fn repair(
    form: &GraphForm,
    mut edges: Vec<Edge>,
    repairer: &mut Repairer,
) -> Option<Vec<Edge>> {
    let seen = edges::vertex_count(&edges);
    let allowed = form.vertices.evaluate_length(&repairer.scope)?;
    let vertices = usize::try_from(allowed.clamp(seen.max(1) as i128)).ok()?;
    if vertices > super::MAX_VERTICES {
        return None;
    }
    if seen > vertices {
        edges::remove_vertices(&mut edges, repairer.surplus(seen, vertices));
    }
    let mut counts = form.possible_edges(vertices)?;
    if let Some(declared) = &form.edges {
        counts = counts.overlap(declared.evaluate_length(&repairer.scope)?)?;
    }

    let mut used = UsedPairs::new(form.is_two_way());
    let mut groups = UnionFind::new(vertices);
    edges.retain(|edge| used.insert(edge.ends) && (groups.join(edge.ends) || !form.is_forest()));
    // An edge that is added gets the minimum weight.
    let weight = match &form.options.weight {
        Some(weight) => weight.rules().min_value(&mut repairer.scope),
        None => None,
    };
    let new_edge = |ends: Ends| Edge {
        ends,
        weight: weight.clone(),
    };
    if form.is_connected() {
        for vertex in 1..vertices {
            if groups.join([0, vertex]) && used.insert([0, vertex]) {
                edges.push(new_edge([0, vertex]));
            }
        }
    }

    let order = if form.options.directed && form.options.acyclic {
        edges::topological_order(&edges, vertices)?
    } else {
        (0..vertices).collect()
    };
    let forward = edges::pairs_by_distance(vertices).map(|ends| ends.map(|index| order[index]));
    let backward = edges::pairs_by_distance(vertices).map(|[from, to]| [to, from]);
    let mut candidates = forward.chain(backward);
    while (edges.len() as i128) < counts.min {
        let ends = candidates.next()?;
        if (groups.join(ends) || !form.is_forest()) && used.insert(ends) {
            edges.push(new_edge(ends));
        }
    }
    drop_surplus(form, &mut edges, vertices, counts, repairer);

    if let Some(form) = &form.options.weight {
        for edge in &mut edges {
            edge.weight = Some(form.rules().repair(edge.weight.take()?, repairer)?);
        }
    }
    Some(edges)
}

/// Drops edges until there are no more than are allowed. A connected graph keeps a spanning tree.
fn drop_surplus(
    form: &GraphForm,
    edges: &mut Vec<Edge>,
    vertices: usize,
    counts: Interval,
    repairer: &Repairer,
) {
    let max = usize::try_from(counts.max).unwrap_or(usize::MAX);
    let unwanted = repairer.surplus(edges.len(), max);
    let wanted = (0..unwanted.start).chain(unwanted.end..edges.len());
    let by_preference: Vec<usize> = wanted.chain(unwanted).collect();

    let mut is_kept = vec![false; edges.len()];
    let mut remaining = max;
    if form.is_connected() {
        let mut groups = UnionFind::new(vertices);
        for &index in &by_preference {
            is_kept[index] = groups.join(edges[index].ends);
        }
        remaining -= vertices.saturating_sub(1);
    }
    for index in by_preference {
        if remaining > 0 && !is_kept[index] {
            is_kept[index] = true;
            remaining -= 1;
        }
    }
    let mut is_kept = is_kept.into_iter();
    edges.retain(|_| is_kept.next() == Some(true));
}
